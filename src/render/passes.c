/* The passes of a frame, in order. */
#include "render/renderer.h"

/* The host may have drawn anything in between. */
static void reset_state(void) {
    glDisable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    glDisable(GL_STENCIL_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_PROGRAM_POINT_SIZE);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glCullFace(GL_BACK);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void release_state(void) {
    glBindSampler(CAROM_UNIT_BASE, 0);
    glBindSampler(CAROM_UNIT_EMISSIVE, 0);
    glActiveTexture(GL_TEXTURE0);
    glBindVertexArray(0);
    glUseProgram(0);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_CLAMP);
}

static void bind_part(const carom_view *view, GLuint framebuffer, int left, int bottom) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(left, bottom, view->width, view->height);
    glScissor(left, bottom, view->width, view->height);
}

/* The targets are as large as the host's framebuffer, and a view uses their bottom left corner. */
static void bind_target(const carom_renderer *renderer, GLuint framebuffer) {
    bind_part(&renderer->view, framebuffer, 0, 0);
}

static void bind_picture(const carom_renderer *renderer) {
    const carom_targets *targets = &renderer->targets;
    bind_target(renderer, targets->multisampled ? targets->multisampled : targets->picture.framebuffer);
}

static void cover_screen(carom_renderer *renderer, carom_program_name program) {
    glDisable(GL_CULL_FACE);
    glUseProgram(renderer->programs[program].id);
    glBindVertexArray(renderer->empty_vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    renderer->stats.draw_calls++;
}

static void draw_shadows(carom_renderer *renderer) {
    /* What lies sunward of a map is flattened onto it instead of being cut off. */
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 4);
    const size_t casters = renderer->options.wireframe ? 0 : renderer->batches.count;
    for (int cascade = 0; cascade < renderer->shadows.count; cascade++) {
        const mat4s sun = carom_shadows_begin_cascade(&renderer->shadows, cascade);
        for (size_t i = 0; i < casters; i++) {
            carom_draw_shadow_of(renderer, renderer->batches.items[i], &sun);
        }
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_occlusion(carom_renderer *renderer, const carom_lens *lens) {
    const carom_targets *targets = &renderer->targets;
    bind_target(renderer, targets->depth.framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (size_t i = 0; i < renderer->batches.count; i++) {
        const carom_batch *batch = renderer->batches.items[i];
        carom_draw_depth_of(renderer, batch, &lens->projection, batch->first, batch->seen.count);
    }

    carom_bind_texture(CAROM_UNIT_DEPTH, GL_TEXTURE_2D, targets->depth.texture);
    bind_target(renderer, targets->noisy_occlusion.framebuffer);
    cover_screen(renderer, CAROM_PROGRAM_OCCLUSION);

    carom_bind_texture(CAROM_UNIT_OCCLUSION, GL_TEXTURE_2D, targets->noisy_occlusion.texture);
    bind_target(renderer, targets->occlusion.framebuffer);
    cover_screen(renderer, CAROM_PROGRAM_OCCLUSION_BLUR);
}

static void draw_batches(carom_renderer *renderer, bool blending) {
    for (size_t i = 0; i < renderer->batches.count; i++) {
        const carom_batch *batch = renderer->batches.items[i];
        if (carom_batch_blends(batch) == blending) {
            carom_draw_surface_of(renderer, batch, batch->first, batch->seen.count);
        }
    }
}

/* The camera never rolls, so the horizon is a row of pixels. From beneath the ground, all is sky. */
static void draw_backdrop(carom_renderer *renderer) {
    const carom_view *view = &renderer->view;
    const float height = (float)view->height;
    const float horizon = 0.5f * height - view->axes.forward.y / (max_of(view->axes.up.y, 1e-6f) * view->pixel_angle);
    const int ground_rows = view->eye.y > renderer->ground_level ? (int)clamp_to(horizon + 0.5f, 0, height) : 0;
    glScissor(0, 0, view->width, ground_rows);
    cover_screen(renderer, CAROM_PROGRAM_GROUND);
    glScissor(0, ground_rows, view->width, view->height - ground_rows);
    cover_screen(renderer, CAROM_PROGRAM_SKY);
    glScissor(0, 0, view->width, view->height);
}

/* Shading is what a software renderer is slow at. With the depths of models laid first, it shades each pixel once. */
static void lay_depth(carom_renderer *renderer, const carom_batch *batch, const carom_lens *lens, size_t first,
                      size_t count) {
    if (renderer->budget.full || renderer->options.wireframe || !batch->material || carom_batch_blends(batch)) return;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    carom_draw_depth_of(renderer, batch, &lens->projection, first, count);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void draw_scene(carom_renderer *renderer, const carom_lens *lens) {
    const carom_targets *targets = &renderer->targets;
    const bool flat = renderer->view.orthographic;
    carom_bind_texture(CAROM_UNIT_SHADOW, GL_TEXTURE_2D_ARRAY, renderer->shadows.texture);
    carom_bind_texture(CAROM_UNIT_OCCLUSION, GL_TEXTURE_2D, targets->occlusion.texture);
    bind_picture(renderer);
    glClearColor(0.16f, 0.175f, 0.2f, 1);
    glClear(GL_DEPTH_BUFFER_BIT | (flat ? GL_COLOR_BUFFER_BIT : 0));
    for (size_t i = 0; i < renderer->batches.count; i++) {
        const carom_batch *batch = renderer->batches.items[i];
        lay_depth(renderer, batch, lens, batch->first, batch->seen.count);
    }
    draw_batches(renderer, false);
    if (!flat) draw_backdrop(renderer);
    draw_batches(renderer, true);
    carom_draw_effects(renderer);
}

/* Draws the silhouettes of what is highlighted apart, and then a line around them over the picture. */
static void draw_highlights(carom_renderer *renderer, const carom_lens *lens) {
    bind_target(renderer, renderer->targets.depth.framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (size_t i = 0; i < renderer->batches.count; i++) {
        carom_draw_highlights_of(renderer, renderer->batches.items[i], &lens->projection);
    }
    bind_picture(renderer);
    carom_bind_texture(CAROM_UNIT_DEPTH, GL_TEXTURE_2D, renderer->targets.depth.texture);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    cover_screen(renderer, CAROM_PROGRAM_HIGHLIGHT);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

/* Returns the number of draw calls. */
static size_t draw_around_balls(carom_renderer *renderer, carom_region_type type) {
    if (!renderer->volumes.around_balls ||
        !carom_volumes_list_for(&renderer->volumes, renderer->options.volumes, type, CAROM_REGION_SPHERE)) {
        return 0;
    }
    const uint32_t colors[] = {carom_volume_color(type, false), carom_volume_color(type, true)};
    size_t draw_calls = 0;
    glBindBuffer(GL_ARRAY_BUFFER, renderer->placement_buffer);
    for (int i = CAROM_PRIMITIVE_FINE_SPHERE; i <= CAROM_PRIMITIVE_IMPOSTOR; i++) {
        const carom_batch *balls = &renderer->primitives[i];
        if (balls->seen.count == 0) continue;
        carom_wires_draw_around(carom_volume_wire_kind(type), balls->first, balls->seen.count, colors,
                                &renderer->wire_meshes, renderer->programs);
        draw_calls++;
    }
    return draw_calls;
}

static void draw_wires(carom_renderer *renderer) {
    carom_render_stats *stats = &renderer->stats;
    stats->volume_draw_calls = carom_wire_set_draw(&renderer->volumes.wires, renderer->volume_buffer,
                                                   &renderer->wire_meshes, renderer->programs);
    stats->volume_draw_calls += draw_around_balls(renderer, CAROM_REGION_AABB);
    stats->volume_draw_calls += draw_around_balls(renderer, CAROM_REGION_SPHERE);
    glUseProgram(renderer->programs[CAROM_PROGRAM_OUTLINE].id);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->outline_buffer);
    stats->volume_draw_calls += carom_outlines_draw(&renderer->outlines);
    stats->draw_calls += stats->volume_draw_calls;
    glDisable(GL_CULL_FACE);
    stats->draw_calls +=
        carom_wire_set_draw(&renderer->marks, renderer->mark_buffer, &renderer->wire_meshes, renderer->programs);
}

/* With a depth buffer and a near plane of its own, so that neither the scene nor the scene's scale can cut it. */
static void draw_held_model(carom_renderer *renderer, const carom_scene *scene) {
    const carom_look *look = renderer->held_look;
    const float near_plane = 0.02f * look->model->sphere.radius;
    const carom_lens lens = {.projection = carom_view_projection(&renderer->view, near_plane, 0), .held = true};
    carom_send_frame_uniforms(renderer, scene, &lens);
    glClear(GL_DEPTH_BUFFER_BIT);
    for (size_t i = 0; i < look->batches.count; i++) {
        lay_depth(renderer, &look->batches.items[i], &lens, renderer->held_placement, 1);
    }
    for (int blending = 0; blending < 2; blending++) {
        for (size_t i = 0; i < look->batches.count; i++) {
            const carom_batch *batch = &look->batches.items[i];
            if (carom_batch_blends(batch) == blending) {
                carom_draw_surface_of(renderer, batch, renderer->held_placement, 1);
            }
        }
    }
}

static void present(carom_renderer *renderer, GLuint destination) {
    const carom_targets *targets = &renderer->targets;
    if (targets->multisampled) {
        const int width = renderer->view.width, height = renderer->view.height;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets->picture.framebuffer);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    const carom_rectangle *part = &renderer->viewport;
    bind_part(&renderer->view, destination, part->x, renderer->height - part->y - part->height);
    glDisable(GL_DEPTH_TEST);
    carom_bind_texture(CAROM_UNIT_PICTURE, GL_TEXTURE_2D, targets->picture.texture);
    cover_screen(renderer, CAROM_PROGRAM_PRESENT);
}

static mat4s projection_for(const carom_renderer *renderer, const carom_camera *camera) {
    const carom_view *view = &renderer->view;
    if (view->orthographic) return carom_view_flat_projection(view, renderer->extent.casters);
    const float near_plane =
        camera->near_plane > 0 ? camera->near_plane : carom_view_near_plane(view, &renderer->extent);
    return carom_view_projection(view, near_plane, camera->far_plane);
}

void carom_draw_frame(carom_renderer *renderer, const carom_scene *scene, const carom_camera *camera,
                      GLuint destination) {
    const bool flat = renderer->view.orthographic;
    const carom_lens lens = {
        .projection = projection_for(renderer, camera),
        .occlusion = renderer->budget.full && !renderer->options.wireframe && !flat,
    };
    if (!flat) carom_shadows_fit(&renderer->shadows, &renderer->budget, &renderer->view, &renderer->extent);
    carom_send_frame_uniforms(renderer, scene, &lens);

    reset_state();
    if (!flat) draw_shadows(renderer);
    if (flat) glEnable(GL_DEPTH_CLAMP); /* marks may lie beyond the depths of the scene */
    if (lens.occlusion) draw_occlusion(renderer, &lens);
    draw_scene(renderer, &lens);
    if (renderer->highlights.any) draw_highlights(renderer, &lens);
    draw_wires(renderer);
    if (renderer->held_look && !flat) draw_held_model(renderer, scene);
    present(renderer, destination);
    release_state();
}
