/* The studio is the editor as the window shows it: views, tools, panels and dialogs around a carom_editor.
 *
 * It owns the design whether or not it is open, and the sandbox always plays with a scene built from that. While it
 * is open it shows either the design or a test run, which is that same sandbox in one of its views. */
#ifndef CAROM_WINDOW_STUDIO_H
#define CAROM_WINDOW_STUDIO_H

#include "app/window/editor/dialogs.h"
#include "app/window/editor/tools.h"
#include "app/window/editor/view.h"
#include "app/window/overlay/overlay.h"
#include "app/window/workshop/workshop.h"
#include "editor/inspect.h"

/* A pane along the bottom, which the user can resize. Without `show` there is none. */
typedef struct carom_dock {
    void (*show)(carom_studio *studio, carom_ui_rect rect, void *user);
    void *user;
    float height;
} carom_dock;

typedef struct carom_studio_layout {
    float outliner_width, properties_width;
    carom_ui_rect toolbar, outliner, views, properties, dock, status;
} carom_studio_layout;

typedef struct carom_outliner {
    char search[128];
    uint32_t folded; /* kinds */
    carom_id anchor; /* the row last clicked, where a range starts */
    carom_id followed;
} carom_outliner;

/* A drag on a property's label or in its colour picker. */
typedef struct carom_slide {
    bool active;
    float start;
    carom_property waiting; /* with its new value, if so many are selected that it is set only on letting go */
} carom_slide;

/* The one list among the properties whose items are showing. */
typedef struct carom_unfolded_list {
    const carom_field *field; /* NULL: none */
    size_t first;             /* on the page */
} carom_unfolded_list;

struct carom_studio {
    carom_editor *editor;
    carom_sandbox *sandbox;
    carom_workshop *workshop;
    const carom_ui *ui;
    carom_input *input;

    bool open, testing;
    bool other_hide_volumes;  /* the setting of whichever of the studio and the sandbox is not showing */
    uint64_t staged_revision; /* of the design that the sandbox's scene was built from */
    uint64_t scene_changes;   /* raise it for a change that is no step or edit, so that the views are drawn again */
    carom_viewport viewport;  /* of the whole window; kept up to date by the owner */
    vec2s pointer;            /* points */
    bool menu_asked;          /* by a right click, in this pass */

    carom_studio_layout layout;
    carom_views views;
    carom_tools tools;
    carom_outliner outliner;
    carom_slide slide;
    carom_error refusal; /* of the last value that was tried in a field */
    carom_unfolded_list unfolded;
    carom_dialogs dialogs;
    carom_dock dock;
};

/* Opens a file, or the demo if `path` is NULL, and fills the sandbox. Nothing may be moved afterwards. */
bool carom_studio_start(carom_studio *studio, carom_sandbox *sandbox, const char *path, carom_error *error);
void carom_studio_end(carom_studio *studio); /* the sandbox stays, with the latest design or run */

/* Obeys what is meant for the studio, and leaves in `intent` what is meant for the sandbox. */
void carom_studio_update(carom_studio *studio, carom_intent *intent, double elapsed);

/* Call it often with a steady clock, also while the window is idle. */
void carom_studio_autosave(carom_studio *studio, double seconds);

/* Lays out whatever of it is showing. */
void carom_studio_show(carom_studio *studio);

static inline bool carom_studio_showing(const carom_studio *studio) {
    return studio->open && !studio->workshop->open;
}

static inline bool carom_studio_designing(const carom_studio *studio) {
    return carom_studio_showing(studio) && !studio->testing;
}

/* The scene in the views. */
const carom_scene *carom_studio_scene(const carom_studio *studio);

/* Gives the sandbox a fresh scene of the design, and so ends any run. */
bool carom_studio_stage(carom_studio *studio);
void carom_studio_set_open(carom_studio *studio, bool open);

/* Takes up a design that has just been opened. */
bool carom_studio_welcome(carom_studio *studio);

/* Shows the error unless `done`, which it returns. */
bool carom_studio_check(carom_studio *studio, bool done, const carom_error *error);

/* ---- The parts, each in the file of its name ---- */

void carom_menus_show(carom_studio *studio);
void carom_menus_show_at_pointer(carom_studio *studio, bool opening);
void carom_toolbar_show(carom_studio *studio);
void carom_outliner_show(carom_studio *studio);
void carom_properties_show(carom_studio *studio);
void carom_status_show(carom_studio *studio);
void carom_shortcuts_show(carom_studio *studio);

#endif
