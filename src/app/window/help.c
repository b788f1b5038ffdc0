/* The key help. Its caps show the user's own layout, light up for what is switched on, and can be clicked. */
#include <float.h>
#include <stdio.h>

#include "app/window/markers.h"
#include "app/window/overlay.h"
#include "app/window/sandbox/driving.h"
#include "app/window/sandbox/walking.h"

static const float ROOM_FOR_EVERY_HINT = 920; /* points */

static const char *const MISSILE_CAPTIONS[CAROM_MISSILE_COUNT] = {"Sphere",   "Box",  "Capsule",
                                                                  "Cylinder", "Hull", "Compound"};
static const struct {
    const char *caption, *usage;
} TOYS[CAROM_TOY_COUNT] = {
    [CAROM_TOY_BOMB] = {"Bomb", "Click to set off a bomb."},
    [CAROM_TOY_VORTEX] = {"Vortex", "Click to raise a vortex, and drag to lead it about."},
    [CAROM_TOY_WATER] = {"Water", "Click to flood the scene, and drag up or down to set the level."},
    [CAROM_TOY_WIND] = {"Wind", "Drag the way the wind should blow: further is stronger."},
    [CAROM_TOY_SPRING] = {"Spring", "Drag from one thing to another, or to a point in the air."},
    [CAROM_TOY_PUSH] = {"Push", "Hold on a thing to push it, and drag to aim. Made while paused, a push stays."},
};
static const char *const MARKER_CAPTIONS[CAROM_MARKER_COUNT] = {
    "Contacts", "Joints", "Centres of mass",  "Velocities", "Net forces",
    "Trails",   "Sleep",  "Broad-phase tree", "Ray probe",
};

static const float ROOM_FOR_ALL_HINTS = 1000; /* points */

static const float CAP_GAP = 18, BAR_EDGES = 30, ROOM_FOR_HELP = 80; /* points */

/* Caps side by side, as many as there is room for. */
typedef struct bar {
    float room;
    bool begun;
} bar;

/* Caps one under another, with their captions in line, or else in a bar. */
typedef struct list {
    const carom_overlay *overlay;
    float caption_at;
    bar *bar;
} list;

static const char *label_of(const list *in, carom_action action) {
    return in->overlay->input->keymap.bindings[action].label;
}

static uint32_t lit_if(bool on) {
    return on ? CAROM_COLOR_ACCENT : 0;
}

static bool cap(const list *in, const carom_ui_key *key) {
    const carom_ui *ui = in->overlay->ui;
    if (in->bar) {
        in->bar->room -= carom_ui_key_cap_width(ui, key) + (in->bar->begun ? CAP_GAP : 0);
        if (in->bar->room < 0) return false;
        if (in->bar->begun) carom_ui_beside(ui, CAP_GAP);
        in->bar->begun = true;
    }
    return carom_ui_key_cap(ui, key);
}

static void command(const list *in, carom_action action, const char *caption, uint32_t lit) {
    const carom_ui_key key = {label_of(in, action), caption, in->caption_at, lit, .clickable = true};
    if (cap(in, &key)) carom_input_press(in->overlay->input, action);
}

static void gesture(const list *in, const char *label, const char *caption) {
    cap(in, &(carom_ui_key){label, caption, in->caption_at, .clickable = false});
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
    const carom_launcher *launcher = &in->overlay->sandbox->launcher;
    const bool chosen = !launcher->ray && launcher->missile == kind;
    command(in, (carom_action)(CAROM_ACTION_CHOOSE_SPHERE + kind), MISSILE_CAPTIONS[kind], lit_if(chosen));
}

static void show_toys(const list *in) {
    for (carom_toy toy = CAROM_TOY_BOMB; toy < CAROM_TOY_COUNT; toy++) {
        const carom_action action = (carom_action)(CAROM_ACTION_TAKE_BOMB + (toy - CAROM_TOY_BOMB));
        command(in, action, TOYS[toy].caption, lit_if(in->overlay->sandbox->toybox.toy == toy));
    }
    command(in, CAROM_ACTION_CLEAR_TOYS, "Clear", 0);
}

static void show_driving(const list *in) {
    heading(in, "DRIVE", false);
    command(in, CAROM_ACTION_DRIVE, "Get in or out", lit_if(in->overlay->sandbox->ride.kind == &carom_driving));
    gesture(in, "Arrows", "Drive");
    gesture(in, "Shift", "Handbrake");
    command(in, CAROM_ACTION_PUT_BACK, "Put the car back", 0);
    command(in, CAROM_ACTION_COMPUTER_DRIVES, "Computer drives", 0);
    command(in, CAROM_ACTION_DROP_WAYPOINT, "Drop a waypoint", 0);
    command(in, CAROM_ACTION_DELETE, "Remove the last", 0);
    command(in, CAROM_ACTION_CLEAR_ROUTE, "Clear the route", 0);
    keys(in, CAROM_ACTION_SAVE_ROUTE, CAROM_ACTION_LOAD_ROUTE, "Save and load it");
}

static void show_walking(const list *in) {
    const carom_ride *ride = &in->overlay->sandbox->ride;
    heading(in, "WALK", false);
    command(in, CAROM_ACTION_WALK, "Go on foot, or stop", lit_if(ride->kind == &carom_walking));
    keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Walk");
    gesture(in, "Shift", "Run");
    gesture(in, label_of(in, CAROM_ACTION_LAUNCH), "Jump");
    gesture(in, "Click", "Fire");
    command(in, CAROM_ACTION_VIEW, "First person", lit_if(ride->foot.first_person));
    command(in, CAROM_ACTION_PUT_BACK, "Back to your start", 0);
    gesture(in, label_of(in, CAROM_ACTION_DISMISS), "Free the pointer");
}

static void show_timeline(const list *in) {
    heading(in, "TIMELINE", true);
    command(in, CAROM_ACTION_TIMELINE, "Show it, with plots", 0);
    command(in, CAROM_ACTION_STEP_BACK, "One step back", 0);
    command(in, CAROM_ACTION_PREVIOUS_MARK, "Previous mark", 0);
    command(in, CAROM_ACTION_NEXT_MARK, "Next mark", 0);
    command(in, CAROM_ACTION_SLOW_MOTION, "Slow motion", lit_if(in->overlay->sandbox->timeline.slowness > 0));
    command(in, CAROM_ACTION_SCREENSHOT, "Screenshot", 0);
}

static void show_controls(const list *in) {
    const carom_sandbox *sandbox = in->overlay->sandbox;
    heading(in, "SIMULATE", true);
    command(in, CAROM_ACTION_PHYSICS, "Run or pause", lit_if(sandbox->running));
    command(in, CAROM_ACTION_STEP, "One step", 0);
    command(in, CAROM_ACTION_RESET, "Back to the start", 0);
    command(in, CAROM_ACTION_LAUNCH, "Launch; hold to stream", 0);
    gesture(in, "1 to 6", "Choose the shape");
    command(in, CAROM_ACTION_CHOOSE_RAY, "Or an instant ray", lit_if(sandbox->launcher.ray));
    gesture(in, "Left drag", "Move a thing");
    heading(in, "CAMERA", false);
    keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Fly");
    keys(in, CAROM_ACTION_DOWN, CAROM_ACTION_UP, "Down and up");
    gesture(in, "Shift", "Faster");
    gesture(in, "Right drag", "Look");
    gesture(in, "Wheel", "Zoom");
    command(in, CAROM_ACTION_HOME, "First view", 0);
    heading(in, "WINDOW", false);
    gesture(in, "Drop", "Open a model or scene");
    command(in, CAROM_ACTION_EDITOR, "Editor", lit_if(in->overlay->in_studio));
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
    const list timeline = {overlay, .caption_at = 70};
    show_timeline(&timeline);
    show_walking(&timeline);
    carom_ui_end_group();
    carom_ui_beside(overlay->ui, 24);
    carom_ui_begin_group();
    const list toys = {overlay, .caption_at = 62};
    heading(&toys, "TOYS", true);
    show_toys(&toys);
    show_driving(&toys);
    carom_ui_end_group();
    carom_ui_beside(overlay->ui, 24);
    carom_ui_begin_group();
    show_controls(&(list){overlay, .caption_at = 80});
    carom_ui_end_group();
    carom_ui_beside(overlay->ui, 24);
    carom_ui_begin_group();
    show_settings(&(list){overlay, .caption_at = 40});
    carom_ui_end_group();
    carom_ui_end_panel();
}

static void end_with_help(const list *in) {
    in->bar->room = FLT_MAX;
    command(in, CAROM_ACTION_HELP, "Help", 0);
}

static void show_hints(const list *in) {
    command(in, CAROM_ACTION_PHYSICS, in->overlay->sandbox->running ? "Pause" : "Run", 0);
    command(in, CAROM_ACTION_LAUNCH, "Launch", 0);
    command(in, CAROM_ACTION_TAKE_BOMB, "Toys", 0);
    command(in, CAROM_ACTION_DRIVE, "Drive", 0);
    if (in->overlay->area.width >= ROOM_FOR_EVERY_HINT) {
        command(in, CAROM_ACTION_WALK, "Walk", 0);
    }
    keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Fly");
    gesture(in, in->overlay->in_workshop ? "Drag" : "Right drag", in->overlay->in_workshop ? "Orbit" : "Look");
    if (!in->overlay->in_workshop && in->overlay->area.width >= ROOM_FOR_ALL_HINTS) {
        command(in, CAROM_ACTION_TIMELINE, "Rewind", 0);
    }
    command(in, CAROM_ACTION_EDITOR, in->overlay->in_workshop ? "Leave" : "Editor", 0);
    end_with_help(in);
}

static void show_driving_hints(const list *in) {
    gesture(in, "Arrows", "Drive");
    gesture(in, "Shift", "Handbrake");
    command(in, CAROM_ACTION_PUT_BACK, "Put back", 0);
    command(in, CAROM_ACTION_DRIVE, "Get out", 0);
    command(in, CAROM_ACTION_DROP_WAYPOINT, "Waypoint", 0);
    command(in, CAROM_ACTION_COMPUTER_DRIVES, "Computer drives", 0);
    end_with_help(in);
}

static void show_walking_hints(const list *in) {
    const carom_sandbox *sandbox = in->overlay->sandbox;
    keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Walk");
    gesture(in, label_of(in, CAROM_ACTION_LAUNCH), "Jump");
    gesture(in, "Click", "Fire");
    command(in, CAROM_ACTION_VIEW, "View", 0);
    if (carom_walking_holds_pointer(sandbox)) {
        gesture(in, label_of(in, CAROM_ACTION_DISMISS), "Pointer");
    }
    command(in, CAROM_ACTION_WALK, "Fly", 0);
    end_with_help(in);
}

static void show_missiles(const list *in) {
    command(in, CAROM_ACTION_CHOOSE_RAY, "Ray", lit_if(in->overlay->sandbox->launcher.ray));
    for (carom_missile kind = 0; kind < CAROM_MISSILE_COUNT; kind++) {
        missile(in, kind);
    }
}

static void show_toy_in_hand(const list *in) {
    show_toys(in);
    command(in, CAROM_ACTION_DISMISS, "Put away", 0);
    heading(in, TOYS[in->overlay->sandbox->toybox.toy].usage, true);
}

static void show_bar(const carom_overlay *overlay, bool shooting) {
    const bool playing = overlay->sandbox->toybox.toy != CAROM_TOY_NONE;
    const carom_ui_panel panel = {.id = shooting  ? "missiles"
                                        : playing ? "toys"
                                                  : "hints",
                                  .within = overlay->area,
                                  .anchor = {0.5f, 1},
                                  .align = {0.5f, 1},
                                  .offset = {-carom_overlay_shift(overlay), -CAROM_PANEL_MARGIN},
                                  .clickable = true};
    const float width = overlay->area.width - 2 * carom_overlay_shift(overlay) - BAR_EDGES;
    const list side_by_side = {overlay, .bar = &(bar){.room = width - (shooting || playing ? 0 : ROOM_FOR_HELP)}};
    carom_ui_begin_panel(overlay->ui, &panel);
    if (shooting) {
        show_missiles(&side_by_side);
    } else if (playing) {
        show_toy_in_hand(&side_by_side);
    } else if (overlay->sandbox->ride.kind == &carom_driving) {
        show_driving_hints(&side_by_side);
    } else if (overlay->sandbox->ride.kind == &carom_walking) {
        show_walking_hints(&side_by_side);
    } else {
        show_hints(&side_by_side);
    }
    carom_ui_end_panel();
}

bool carom_overlay_has_bar(const carom_overlay *overlay) {
    const carom_sandbox *sandbox = overlay->sandbox;
    const bool busy = sandbox->toybox.toy != CAROM_TOY_NONE || sandbox->ride.kind;
    return sandbox->launcher.shown_for > 0 || (!sandbox->display.help && (busy || !overlay->in_studio));
}

void carom_overlay_show_keys(const carom_overlay *overlay) {
    if (carom_overlay_has_bar(overlay)) show_bar(overlay, overlay->sandbox->launcher.shown_for > 0);
    if (overlay->sandbox->display.help) show_help(overlay);
}
