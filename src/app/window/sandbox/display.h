/* How the user has asked for the scene to be shown. */
#ifndef CAROM_WINDOW_DISPLAY_H
#define CAROM_WINDOW_DISPLAY_H

#include <stdint.h>

#include "app/window/sandbox/input/keymap.h"

/* What can be marked on top of the scene. */
typedef enum carom_marker {
    CAROM_MARKER_CONTACTS,
    CAROM_MARKER_JOINTS,
    CAROM_MARKER_CENTERS,
    CAROM_MARKER_VELOCITIES,
    CAROM_MARKER_FORCES,
    CAROM_MARKER_TRAILS,
    CAROM_MARKER_SLEEP,
    CAROM_MARKER_TREE,
    CAROM_MARKER_PROBE,
    CAROM_MARKER_COUNT,
} carom_marker;

typedef struct carom_display {
    bool wireframe, hide_textures, flashlight;
    bool hide_volumes, whole_models;
    uint32_t volume_kind, normals; /* CAROM_SHOW_ flags */
    bool markers[CAROM_MARKER_COUNT];
    bool help, timings;
} carom_display;

/* Ignores an action that does not concern it. */
void carom_display_obey(carom_display *display, carom_action action);

#endif
