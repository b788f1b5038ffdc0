/* The key help. Its caps show the user's own layout, light up for what is switched on, and can be clicked. */
#include <stdio.h>

#include "app/window/markers.h"
#include "app/window/overlay.h"

static const char *const MISSILE_CAPTIONS[CAROM_MISSILE_COUNT] = {"Sphere",   "Box",  "Capsule",
                                                                  "Cylinder", "Hull", "Compound"};
static const char *const MARKER_CAPTIONS[CAROM_MARKER_COUNT] = {
    "Contacts", "Joints", "Centres of mass", "Velocities", "Sleep", "Broad-phase tree", "Ray probe",
};

/* Caps one under another, with their captions in line, or else side by side. */
typedef struct list {
    const carom_overlay *overlay;
    float caption_at;
} list;

static const char *label_of(const list *in, carom_action action) {
    return in->overlay->input->keymap.bindings[action].label;
}

static uint32_t lit_if(bool on) {
    return on ? CAROM_COLOR_ACCENT : 0;
}

static void command(const list *in, carom_action action, const char *caption, uint32_t lit) {
    const carom_ui_key key = {label_of(in, action), caption, in->caption_at, lit, .clickable = true};
    if (carom_ui_key_cap(in->overlay->ui, &key)) carom_input_press(in->overlay->input, action);
}

static void gesture(const list *in, const char *label, const char *caption) {
    carom_ui_key_cap(in->overlay->ui, &(carom_ui_key){label, caption, in->caption_at, .clickable = false});
}

static void keys(const list *in, carom_action first, carom_action last, const char *caption) {
    char labels[4 * sizeof(carom_binding)];
    size_t length = 0;
    for (carom_action action = first; action <= last; action++) {
        length += (size_t)snprintf(labels + length, sizeof labels - length, "%s%s", action == first ? "" : " ",
                                   label_of(in, action));
    }
    gesture(in, labels, caption);
}

static void heading(const list *in, const char *text, bool first) {
    if (!first) carom_ui_space(in->overlay->ui, 0, 5);
    carom_ui_text(in->overlay->ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_DIM}, 0, text);
}

static void missile(const list *in, carom_missile kind) {
    const bool chosen = in->overlay->sandbox->launcher.missile == kind;
    command(in, (carom_action)(CAROM_ACTION_CHOOSE_SPHERE + kind), MISSILE_CAPTIONS[kind], lit_if(chosen));
}

static void show_controls(const list *in) {
    const carom_sandbox *sandbox = in->overlay->sandbox;
    heading(in, "SIMULATE", true);
    command(in, CAROM_ACTION_PHYSICS, "Run or pause", lit_if(sandbox->running));
    command(in, CAROM_ACTION_STEP, "One step", 0);
    command(in, CAROM_ACTION_RESET, "Back to the start", 0);
    command(in, CAROM_ACTION_LAUNCH, "Launch; hold to stream", 0);
    gesture(in, "1 to 6", "Choose the shape");
    gesture(in, "Left drag", "Move a body");
    heading(in, "CAMERA", false);
    keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Fly");
    keys(in, CAROM_ACTION_DOWN, CAROM_ACTION_UP, "Down and up");
    gesture(in, "Shift", "Faster");
    gesture(in, "Right drag", "Look");
    gesture(in, "Wheel", "Zoom");
    command(in, CAROM_ACTION_HOME, "First view", 0);
    heading(in, "WINDOW", false);
    gesture(in, "Drop", "Open a model or scene");
    command(in, CAROM_ACTION_WORKSHOP, "Collider workshop", lit_if(in->overlay->in_workshop));
    command(in, CAROM_ACTION_HELP, "Close this help", 0);
    command(in, CAROM_ACTION_QUIT, "Quit", 0);
}

static const char *kind_caption(uint32_t volume_kind) {
    switch (volume_kind) {
    case CAROM_SHOW_AABB:
        return "Kind: aligned boxes";
    case CAROM_SHOW_SPHERE:
        return "Kind: spheres";
    case CAROM_SHOW_OBB:
        return "Kind: oriented boxes";
    case CAROM_SHOW_CAPSULE:
        return "Kind: capsules";
    case CAROM_SHOW_HULL:
        return "Kind: convex hulls";
    default:
        return "Kind: as chosen";
    }
}

static void show_settings(const list *in) {
    const carom_display *display = &in->overlay->sandbox->display;
    const char *normals = display->normals == CAROM_SHOW_FACE_NORMALS ? "Face normals" : "Vertex normals";
    heading(in, "DRAW", true);
    command(in, CAROM_ACTION_WIREFRAME, "Wireframe", lit_if(display->wireframe));
    command(in, CAROM_ACTION_FILLED, "Filled", lit_if(!display->wireframe));
    command(in, CAROM_ACTION_VOLUMES, "Bounding volumes", lit_if(!display->hide_volumes));
    command(in, CAROM_ACTION_VOLUME_KIND, kind_caption(display->volume_kind), 0);
    command(in, CAROM_ACTION_VOLUME_SCOPE, "Around whole models", lit_if(display->whole_models));
    command(in, CAROM_ACTION_NORMALS, normals, lit_if(display->normals != 0));
    command(in, CAROM_ACTION_TEXTURES, "Textures", lit_if(!display->hide_textures));
    command(in, CAROM_ACTION_FLASHLIGHT, "Flashlight", lit_if(display->flashlight));
    heading(in, "SHOW", false);
    for (carom_marker marker = 0; marker < CAROM_MARKER_COUNT; marker++) {
        const uint32_t lit = display->markers[marker] ? carom_marker_color(marker) : 0;
        command(in, (carom_action)(CAROM_ACTION_SHOW_CONTACTS + marker), MARKER_CAPTIONS[marker], lit);
    }
    command(in, CAROM_ACTION_TIMINGS, "Time by stage", lit_if(display->timings));
}

static void show_help(const carom_overlay *overlay) {
    const carom_ui_panel panel = {.id = "help",
                                  .anchor = {1, 0},
                                  .align = {1, 0},
                                  .offset = {-CAROM_PANEL_MARGIN, CAROM_PANEL_MARGIN},
                                  .clickable = true};
    carom_ui_begin_panel(overlay->ui, &panel);
    carom_ui_begin_group();
    show_controls(&(list){overlay, .caption_at = 80});
    carom_ui_end_group();
    carom_ui_beside(overlay->ui, 24);
    carom_ui_begin_group();
    show_settings(&(list){overlay, .caption_at = 34});
    carom_ui_end_group();
    carom_ui_end_panel();
}

static void show_hints(const list *in) {
    const carom_ui *ui = in->overlay->ui;
    command(in, CAROM_ACTION_PHYSICS, in->overlay->sandbox->running ? "Pause" : "Run", 0);
    carom_ui_beside(ui, 18);
    command(in, CAROM_ACTION_LAUNCH, "Launch", 0);
    carom_ui_beside(ui, 18);
    keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Fly");
    carom_ui_beside(ui, 18);
    gesture(in, in->overlay->in_workshop ? "Drag" : "Right drag", in->overlay->in_workshop ? "Orbit" : "Look");
    carom_ui_beside(ui, 18);
    command(in, CAROM_ACTION_WORKSHOP, in->overlay->in_workshop ? "Leave" : "Workshop", 0);
    carom_ui_beside(ui, 18);
    command(in, CAROM_ACTION_HELP, "Help", 0);
}

static void show_missiles(const list *in) {
    for (carom_missile kind = 0; kind < CAROM_MISSILE_COUNT; kind++) {
        if (kind > 0) carom_ui_beside(in->overlay->ui, 18);
        missile(in, kind);
    }
}

static void show_bar(const carom_overlay *overlay, bool shooting) {
    const carom_ui_panel bar = {.id = shooting ? "missiles" : "hints",
                                .anchor = {0.5f, 1},
                                .align = {0.5f, 1},
                                .offset = {-carom_overlay_shift(overlay), -CAROM_PANEL_MARGIN},
                                .clickable = true};
    const list side_by_side = {.overlay = overlay};
    carom_ui_begin_panel(overlay->ui, &bar);
    if (shooting) {
        show_missiles(&side_by_side);
    } else {
        show_hints(&side_by_side);
    }
    carom_ui_end_panel();
}

void carom_overlay_show_keys(const carom_overlay *overlay) {
    const bool shooting = overlay->sandbox->launcher.shown_for > 0;
    const bool help = overlay->sandbox->display.help;
    if (shooting || !help) show_bar(overlay, shooting);
    if (help) show_help(overlay);
}
