#include "app/window/editor/picture.h"

#include <glad/gl.h>

#include "app/window/editor/looks.h"
#include "app/window/markers.h"
#include "editor/core/record.h"
#include "geometry/vector.h"

static const float DOT_WIDTH = 7, SELECTED_DOT_WIDTH = 10; /* points */
static const uint32_t DOT_COLOR = 0x8fc1ff;

/* FNV-1a. */
static uint64_t mix(uint64_t hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3u;
    }
    return hash;
}

#define MIX(hash, value) mix(hash, &(value), sizeof(value))

void carom_picture_release(carom_picture *picture) {
    if (picture->framebuffer) glDeleteFramebuffers(1, &picture->framebuffer);
    if (picture->pixels) glDeleteRenderbuffers(1, &picture->pixels);
    *picture = (carom_picture){0};
}

static void bind(carom_picture *picture, int width, int height) {
    if (picture->width != width || picture->height != height) {
        carom_picture_release(picture);
        picture->width = width;
        picture->height = height;
        glGenRenderbuffers(1, &picture->pixels);
        glBindRenderbuffer(GL_RENDERBUFFER, picture->pixels);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
        glGenFramebuffers(1, &picture->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture->pixels);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
}

/* The gaps between the views are drawn only when they move. */
static void clear_if_rearranged(carom_picture *picture, const carom_studio *studio) {
    const uint64_t arrangement = MIX(MIX(1, studio->layout.views), studio->views.four);
    if (arrangement == picture->arrangement) return;
    picture->arrangement = arrangement;
    glClearColor(0.07f, 0.086f, 0.114f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static uint64_t hash_of_scene(const carom_studio *studio) {
    const carom_sandbox *sandbox = studio->sandbox;
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    const uint64_t changes[] = {carom_editor_revision(studio->editor), studio->scene_changes, studio->testing,
                                sandbox->report.steps};
    uint64_t hash = mix(MIX(1, changes), selection, count * sizeof *selection);
    if (sandbox->display.markers[CAROM_MARKER_PROBE]) hash = MIX(hash, sandbox->pointer);
    return MIX(MIX(hash, sandbox->display), sandbox->launcher.raised);
}

static void highlight(carom_renderer *renderer, carom_thing thing) {
    if (carom_kind_among(thing.kind, CAROM_BODILY_KINDS)) {
        carom_renderer_highlight_body(renderer, CAROM_HANDLE(carom_body, thing));
    } else if (thing.kind == CAROM_KIND_MODEL) {
        carom_renderer_highlight_instance(renderer, CAROM_HANDLE(carom_instance, thing));
    } else if (thing.kind == CAROM_KIND_PARTICLE) {
        carom_renderer_highlight_particle(renderer, CAROM_HANDLE(carom_particle, thing));
    } else if (thing.kind == CAROM_KIND_STICK) {
        carom_renderer_highlight_stick(renderer, CAROM_HANDLE(carom_stick, thing));
    }
}

static void highlight_if_selected(const carom_editor *editor, carom_renderer *renderer, carom_thing thing) {
    if (carom_editor_is_selected(editor, carom_scene_id_of(carom_editor_scene(editor), thing)))
        highlight(renderer, thing);
}

/* A placed structure is seen only as its members. */
static void highlight_members(const carom_editor *editor, carom_renderer *renderer) {
    const carom_world *world = carom_scene_world(carom_editor_scene(editor));
    for (carom_particle at = {0}; (at = carom_particle_next(world, at)).generation;) {
        highlight_if_selected(editor, renderer, CAROM_THING(CAROM_KIND_PARTICLE, at));
    }
    for (carom_stick at = {0}; (at = carom_stick_next(world, at)).generation;) {
        highlight_if_selected(editor, renderer, CAROM_THING(CAROM_KIND_STICK, at));
    }
}

static void highlight_selection(const carom_editor *editor, carom_renderer *renderer) {
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(editor, &count);
    for (size_t i = 0; i < count; i++) {
        highlight(renderer, carom_scene_thing_of(carom_editor_scene(editor), selection[i]));
    }
    if (carom_editor_count_selected(editor, CAROM_KIND_STRUCTURE) > 0) highlight_members(editor, renderer);
}

static carom_rectangle in_pixels(const carom_studio *studio, carom_ui_rect rect) {
    const float scale = studio->viewport.content_scale;
    const int x = (int)lroundf(rect.x * scale), y = (int)lroundf(rect.y * scale);
    return (carom_rectangle){x, y, (int)lroundf((rect.x + rect.width) * scale) - x,
                             (int)lroundf((rect.y + rect.height) * scale) - y};
}

/* A particle may be smaller than a pixel, so each of the design's own gets a dot, just in front of it. */
static void add_dots(const carom_studio *studio, carom_renderer *renderer, carom_view_name name) {
    const carom_scene *scene = carom_editor_scene(studio->editor);
    const carom_lens lens = carom_view_lens(studio, name);
    for (carom_walk at = {0};
         carom_walk_next(carom_editor_design(studio->editor), CAROM_BIT(CAROM_KIND_PARTICLE), &at);) {
        const carom_particle particle = CAROM_HANDLE(carom_particle, carom_scene_thing_of(scene, at.id));
        const bool selected = carom_editor_is_selected(studio->editor, at.id);
        carom_particle_info info;
        if (!carom_particle_get(carom_scene_world(scene), particle, &info, NULL)) continue;
        const vec3s place = carom_scene_particle_position(scene, particle, 0);
        const vec3s ahead = lens.orthographic ? lens.forward : v3_unit_or(v3_sub(place, lens.position), lens.forward);
        const float width = selected ? SELECTED_DOT_WIDTH : DOT_WIDTH;
        const uint32_t color = selected ? CAROM_COLOR_SELECTED : info.desc.pinned ? CAROM_COLOR_ERROR : DOT_COLOR;
        carom_renderer_add_point(renderer, v3_add_scaled(place, ahead, -2 * info.desc.radius),
                                 (carom_mark_style){color, selected, width * studio->viewport.content_scale});
    }
}

static bool draw_view(const carom_studio *studio, carom_renderer *renderer, carom_view_name name) {
    const carom_camera camera = carom_view_camera(studio, name);
    const carom_rectangle pixels = in_pixels(studio, studio->views.all[name].rect);
    carom_renderer_set_viewport(renderer, &pixels);
    if (name != CAROM_VIEW_PERSPECTIVE) {
        carom_render_options options = carom_renderer_options(renderer);
        options.held_model = NULL;
        options.omitted = (carom_body){0};
        carom_renderer_set_options(renderer, &options);
    }
    if (studio->testing) {
        carom_markers_draw(studio->sandbox, &camera, renderer);
    } else {
        add_dots(studio, renderer, name);
    }
    return carom_scene_render(renderer, carom_studio_scene(studio), &camera);
}

static bool draw_changed_views(carom_picture *picture, const carom_studio *studio, carom_renderer *renderer) {
    const uint64_t scene = MIX(hash_of_scene(studio), picture->arrangement);
    bool drawn = true;
    for (carom_view_name name = 0; name < CAROM_VIEW_COUNT; name++) {
        const carom_ui_rect rect = studio->views.all[name].rect;
        const carom_camera camera = carom_view_camera(studio, name);
        const uint64_t subject = MIX(MIX(scene, camera), rect);
        if (subject != picture->subjects[name] && rect.width >= 1 && rect.height >= 1) {
            drawn &= draw_view(studio, renderer, name);
        }
        picture->subjects[name] = subject;
    }
    return drawn;
}

bool carom_picture_draw(carom_picture *picture, const carom_studio *studio, carom_renderer *renderer) {
    const int width = studio->viewport.pixel_width, height = studio->viewport.pixel_height;
    bind(picture, width, height);
    clear_if_rearranged(picture, studio);
    if (!studio->testing) highlight_selection(studio->editor, renderer);
    const bool drawn = draw_changed_views(picture, studio, renderer);
    carom_renderer_clear_highlights(renderer);
    carom_renderer_set_viewport(renderer, NULL);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return drawn;
}
