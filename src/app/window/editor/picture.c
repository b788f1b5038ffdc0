#include "app/window/editor/picture.h"

#include <glad/gl.h>

#include "app/window/markers.h"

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

static void highlight_selection(const carom_studio *studio, carom_renderer *renderer) {
    size_t count = 0;
    const carom_id *selection = carom_editor_selection(studio->editor, &count);
    for (size_t i = 0; i < count; i++) {
        const carom_thing thing = carom_scene_thing_of(carom_studio_scene(studio), selection[i]);
        if (thing.kind == CAROM_KIND_BODY || thing.kind == CAROM_KIND_CHARACTER || thing.kind == CAROM_KIND_VEHICLE) {
            carom_renderer_highlight_body(renderer, CAROM_HANDLE(carom_body, thing));
        }
        if (thing.kind == CAROM_KIND_MODEL)
            carom_renderer_highlight_instance(renderer, CAROM_HANDLE(carom_instance, thing));
        if (thing.kind == CAROM_KIND_PARTICLE)
            carom_renderer_highlight_particle(renderer, CAROM_HANDLE(carom_particle, thing));
        if (thing.kind == CAROM_KIND_STICK) carom_renderer_highlight_stick(renderer, CAROM_HANDLE(carom_stick, thing));
    }
}

static carom_rectangle in_pixels(const carom_studio *studio, carom_ui_rect rect) {
    const float scale = studio->viewport.content_scale;
    const int x = (int)lroundf(rect.x * scale), y = (int)lroundf(rect.y * scale);
    return (carom_rectangle){x, y, (int)lroundf((rect.x + rect.width) * scale) - x,
                             (int)lroundf((rect.y + rect.height) * scale) - y};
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
    if (studio->testing) carom_markers_draw(studio->sandbox, &camera, renderer);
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
    if (!studio->testing) highlight_selection(studio, renderer);
    const bool drawn = draw_changed_views(picture, studio, renderer);
    carom_renderer_clear_highlights(renderer);
    carom_renderer_set_viewport(renderer, NULL);

    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return drawn;
}
