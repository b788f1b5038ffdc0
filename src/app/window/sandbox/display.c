#include "app/window/sandbox/display.h"

#include <carom/render.h>

#include "base/count.h"

/* What follows `flags` in a cycle, or its first if they are not in it. */
static uint32_t next_in(const uint32_t *cycle, size_t count, uint32_t flags) {
    for (size_t i = 0; i + 1 < count; i++) {
        if (cycle[i] == flags) return cycle[i + 1];
    }
    return cycle[0];
}

static void show_next_volume_kind(carom_display *display) {
    static const uint32_t KINDS[] = {CAROM_SHOW_AABB,    CAROM_SHOW_SPHERE, CAROM_SHOW_OBB,
                                     CAROM_SHOW_CAPSULE, CAROM_SHOW_HULL,   CAROM_SHOW_CHOSEN};
    display->volume_kind = next_in(KINDS, CAROM_COUNT(KINDS), display->volume_kind);
    display->hide_volumes = false;
}

static void show_next_normals(carom_display *display) {
    static const uint32_t KINDS[] = {0, CAROM_SHOW_VERTEX_NORMALS, CAROM_SHOW_FACE_NORMALS};
    display->normals = next_in(KINDS, CAROM_COUNT(KINDS), display->normals);
}

/* The setting that an action turns on and off, if that is all it does. */
static bool *toggled_by(carom_display *display, carom_action action) {
    if (action >= CAROM_ACTION_SHOW_CONTACTS && action <= CAROM_ACTION_SHOW_PROBE) {
        return &display->markers[action - CAROM_ACTION_SHOW_CONTACTS];
    }
    bool *const settings[CAROM_ACTION_COUNT] = {
        [CAROM_ACTION_HELP] = &display->help,
        [CAROM_ACTION_TIMINGS] = &display->timings,
        [CAROM_ACTION_VOLUMES] = &display->hide_volumes,
        [CAROM_ACTION_VOLUME_SCOPE] = &display->whole_models,
        [CAROM_ACTION_FLASHLIGHT] = &display->flashlight,
        [CAROM_ACTION_TEXTURES] = &display->hide_textures,
    };
    return settings[action];
}

void carom_display_obey(carom_display *display, carom_action action) {
    bool *setting = toggled_by(display, action);
    if (setting) *setting = !*setting;
    if (action == CAROM_ACTION_WIREFRAME) display->wireframe = true;
    if (action == CAROM_ACTION_FILLED) display->wireframe = false;
    if (action == CAROM_ACTION_VOLUME_KIND) show_next_volume_kind(display);
    if (action == CAROM_ACTION_NORMALS) show_next_normals(display);
    if (action == CAROM_ACTION_DISMISS) display->help = false;
}
