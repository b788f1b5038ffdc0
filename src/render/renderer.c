#include "render/renderer.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "model/built_in.h"

static bool load_opengl(carom_gl_loader loader, carom_error *error) {
    if (!loader) return carom_fail(error, CAROM_ERROR_INVALID, "a renderer needs a loader for OpenGL's functions");
    if (!gladLoadGL(loader)) return carom_fail(error, CAROM_ERROR_SYSTEM, "no OpenGL context is current");
    if (GLAD_GL_VERSION_3_3) return true;
    return carom_fail(error, CAROM_ERROR_SYSTEM, "OpenGL 3.3 is needed, but the driver has %s",
                      (const char *)glGetString(GL_VERSION));
}

static bool create_objects(carom_renderer *renderer, carom_error *error) {
    if (!carom_programs_create(renderer->programs, &renderer->budget, error)) return false;
    for (carom_primitive i = 0; i < CAROM_PRIMITIVE_COUNT; i++) {
        if (!carom_primitive_create(&renderer->primitives[i], i)) return carom_fail_memory(error, "making a renderer");
    }
    if (!carom_outlines_create(&renderer->outlines)) return carom_fail_memory(error, "making a renderer");
    carom_wire_meshes_create(&renderer->wire_meshes);
    carom_skinning_create(&renderer->skinning);
    carom_samplers_create(&renderer->samplers, &renderer->budget);
    carom_shadows_create(&renderer->shadows, &renderer->budget);
    glGenBuffers(1, &renderer->placement_buffer);
    glGenBuffers(1, &renderer->outline_buffer);
    glGenBuffers(1, &renderer->volume_buffer);
    glGenBuffers(1, &renderer->mark_buffer);
    glGenBuffers(1, &renderer->uniform_buffer);
    glGenVertexArrays(1, &renderer->empty_vertex_array);
    return true;
}

carom_renderer *carom_renderer_create(const carom_renderer_desc *desc, carom_error *error) {
    if (!load_opengl(desc ? desc->loader : NULL, error)) return NULL;
    carom_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        carom_fail_memory(error, "making a renderer");
        return NULL;
    }
    renderer->device = (const char *)glGetString(GL_RENDERER);
    renderer->budget = carom_budget_for(desc->quality, renderer->device);
    renderer->looks.budget = &renderer->budget;
    if (create_objects(renderer, error)) return renderer;
    carom_renderer_destroy(renderer);
    return NULL;
}

const carom_model *carom_renderer_built_in(carom_renderer *renderer, carom_built_in which) {
    static const char *const names[CAROM_BUILT_IN_COUNT] = {
        "car_paint.glb",    "car_trim.glb",    "car_wheel.glb",        "figure_suit.glb",    "figure_gear.glb",
        "figure_thigh.glb", "figure_shin.glb", "figure_upper_arm.glb", "figure_forearm.glb",
    };
    if (!renderer->built_ins[which]) renderer->built_ins[which] = carom_model_load_built_in(names[which], NULL);
    return renderer->built_ins[which];
}

void carom_renderer_destroy(carom_renderer *renderer) {
    if (!renderer) return;
    carom_heap *heap = &renderer->heap;
    for (int part = 0; part < CAROM_BUILT_IN_COUNT; part++) {
        carom_model_release(renderer->built_ins[part]);
    }
    carom_look_cache_destroy(&renderer->looks, heap);
    for (int i = 0; i < CAROM_PRIMITIVE_COUNT; i++) {
        carom_batch_destroy(&renderer->primitives[i], heap);
    }
    carom_programs_destroy(renderer->programs);
    carom_wire_meshes_destroy(&renderer->wire_meshes);
    carom_skinning_destroy(&renderer->skinning, heap);
    carom_samplers_destroy(&renderer->samplers);
    carom_shadows_destroy(&renderer->shadows);
    carom_targets_destroy(&renderer->targets);
    glDeleteBuffers(1, &renderer->placement_buffer);
    glDeleteBuffers(1, &renderer->outline_buffer);
    glDeleteBuffers(1, &renderer->volume_buffer);
    glDeleteBuffers(1, &renderer->mark_buffer);
    glDeleteBuffers(1, &renderer->uniform_buffer);
    glDeleteVertexArrays(1, &renderer->empty_vertex_array);
    carom_wire_set_free(&renderer->marks, heap);
    carom_highlights_free(&renderer->highlights, heap);
    carom_volumes_free(&renderer->volumes, heap);
    carom_outlines_destroy(&renderer->outlines, heap);
    carom_free(heap, &renderer->lattice.beads);
    carom_free(heap, &renderer->lattice.struts);
    carom_free(heap, &renderer->effects.list);
    carom_free(heap, &renderer->figures);
    carom_free(heap, &renderer->batches);
    free(renderer);
}

void carom_renderer_resize(carom_renderer *renderer, int width, int height) {
    renderer->width = width;
    renderer->height = height;
    carom_renderer_set_viewport(renderer, NULL);
}

static int clamp_int(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

void carom_renderer_set_viewport(carom_renderer *renderer, const carom_rectangle *viewport) {
    const carom_rectangle whole = {0, 0, renderer->width, renderer->height};
    renderer->viewport = viewport ? *viewport : whole;
    renderer->viewport.width = clamp_int(renderer->viewport.width, 0, whole.width);
    renderer->viewport.height = clamp_int(renderer->viewport.height, 0, whole.height);
}

carom_render_options carom_renderer_options(const carom_renderer *renderer) {
    return renderer->options;
}

void carom_renderer_set_options(carom_renderer *renderer, const carom_render_options *options) {
    renderer->options = *options;
}

carom_render_stats carom_renderer_stats(const carom_renderer *renderer) {
    carom_render_stats stats = renderer->stats;
    stats.quality = renderer->budget.full ? CAROM_QUALITY_FULL : CAROM_QUALITY_PLAIN;
    stats.device = renderer->device;
    for (size_t i = 0; i < renderer->looks.looks.count; i++) {
        stats.gpu_meshes += renderer->looks.looks.items[i]->batches.count;
        stats.gpu_textures += renderer->looks.looks.items[i]->textures.count;
    }
    return stats;
}

const carom_error *carom_renderer_error(const carom_renderer *renderer) {
    return &renderer->error;
}

static void add_mark(carom_renderer *renderer, carom_wire_kind kind, carom_wire wire) {
    if (!carom_add_item(&renderer->heap, &renderer->marks.kinds[kind], wire)) renderer->marks_lost = true;
}

void carom_renderer_add_line(carom_renderer *renderer, vec3s from, vec3s to, carom_mark_style style) {
    add_mark(renderer, style.width > 0 ? CAROM_WIRE_RIBBON : CAROM_WIRE_LINE, carom_wire_between(from, to, style));
}

void carom_renderer_add_box(carom_renderer *renderer, carom_aabb box, carom_mark_style style) {
    add_mark(renderer, CAROM_WIRE_BOX, carom_wire_between(box.min, box.max, style));
}

void carom_renderer_add_point(carom_renderer *renderer, vec3s point, carom_mark_style style) {
    add_mark(renderer, CAROM_WIRE_POINT, carom_wire_between(point, point, style));
}

static void lay_ground(carom_renderer *renderer, const carom_scene *scene, float lowest) {
    renderer->grounded_scene = scene;
    renderer->ground_level = min_of(min_of(lowest, 0), carom_water_bed(carom_scene_world(scene)));
}

void carom_renderer_place_ground(carom_renderer *renderer, const carom_scene *scene) {
    carom_aabb bounds;
    lay_ground(renderer, scene, carom_scene_bounds(scene, &bounds) ? bounds.min.y : 0);
}

static bool prepare_wires(carom_renderer *renderer) {
    const double start = carom_clock_ms();
    renderer->stats.volumes = renderer->outlines.volume_count;
    if (!carom_volumes_finish(&renderer->volumes, &renderer->heap, renderer->options.late_overlaps, &renderer->stats)) {
        return false;
    }
    renderer->stats.overlap_ms = carom_clock_ms() - start;
    carom_wire_set_send(&renderer->volumes.wires, renderer->volume_buffer);
    carom_wire_set_move(&renderer->marks, v3_negate(renderer->view.eye));
    carom_wire_set_send(&renderer->marks, renderer->mark_buffer);
    return true;
}

static bool prepare_held_model(carom_renderer *renderer) {
    const carom_model *model = renderer->options.held_model;
    renderer->held_look = model ? carom_look_cache_get(&renderer->looks, &renderer->heap, model, NULL) : NULL;
    return renderer->held_look || !model;
}

static bool prepare(carom_renderer *renderer, const carom_scene *scene) {
    const double start = carom_clock_ms();
    if (!carom_volumes_begin(&renderer->volumes, renderer->options.late_overlaps)) return false;
    if (!carom_gather_scene(renderer, scene) || !prepare_held_model(renderer) || !prepare_wires(renderer)) return false;
    carom_look_cache_sweep(&renderer->looks, &renderer->heap);
    if (scene != renderer->grounded_scene || carom_world_stats(carom_scene_world(scene)).steps == 0) {
        lay_ground(renderer, scene, renderer->extent.lowest);
    }
    if (!carom_list_effects(renderer, scene) || !carom_queue_batches(renderer)) return false;
    renderer->stats.prepare_ms = carom_clock_ms() - start;
    return true;
}

static double time_shown(const carom_world *world, float lag) {
    return carom_world_stats(world).time - (double)(clamp_to(lag, 0, 1) * carom_world_settings(world).timestep);
}

static bool render(carom_renderer *renderer, const carom_scene *scene, const carom_camera *camera, GLuint destination) {
    carom_error *error = &renderer->error;
    if (!carom_targets_fit(&renderer->targets, &renderer->budget, renderer->width, renderer->height, error)) {
        return false;
    }
    renderer->view = carom_view_from(camera, renderer->viewport.width, renderer->viewport.height);
    renderer->time = time_shown(carom_scene_world(scene), renderer->options.lag);
    if (!prepare(renderer, scene)) return carom_fail_memory(error, "preparing a frame");
    carom_draw_frame(renderer, scene, camera, destination);
    return !renderer->marks_lost || carom_fail_memory(error, "adding marks to a frame");
}

bool carom_scene_render(carom_renderer *renderer, const carom_scene *scene, const carom_camera *camera) {
    GLint destination = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &destination);
    renderer->stats = (carom_render_stats){0};

    const bool has_area = renderer->viewport.width > 0 && renderer->viewport.height > 0;
    const bool complete = !has_area || render(renderer, scene, camera, (GLuint)destination);

    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)destination);
    carom_empty_batches(renderer);
    carom_outlines_clear(&renderer->outlines);
    carom_wire_set_clear(&renderer->marks);
    renderer->marks_lost = false;
    return complete;
}
