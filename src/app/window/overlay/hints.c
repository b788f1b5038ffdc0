/* The bar of keys along the foot of the window: the few that matter for what the user is doing. */
#include <float.h>

#include "app/window/overlay/caps.h"
#include "app/window/sandbox/ride/driving.h"
#include "app/window/sandbox/ride/walking.h"

/* In points. A window that is narrower than one of the first two goes without that hint. */
static const float ROOM_FOR_WALK = 920, ROOM_FOR_REWIND = 1000;
static const float BAR_EDGES = 30, ROOM_FOR_HELP = 80;

static const char *const MISSILE_CAPTIONS[CAROM_MISSILE_COUNT] = {"Sphere",   "Box",  "Capsule",
                                                                  "Cylinder", "Hull", "Compound"};

static void end_with_help(const carom_cap_list *in) {
    in->bar->room = FLT_MAX;
    carom_cap_command(in, CAROM_ACTION_HELP, "Help", 0);
}

static void show_hints(const carom_cap_list *in) {
    carom_cap_command(in, CAROM_ACTION_PHYSICS, in->overlay->sandbox->running ? "Pause" : "Run", 0);
    carom_cap_command(in, CAROM_ACTION_LAUNCH, "Launch", 0);
    carom_cap_command(in, CAROM_ACTION_TAKE_BOMB, "Toys", 0);
    carom_cap_command(in, CAROM_ACTION_DRIVE, "Drive", 0);
    if (in->overlay->area.width >= ROOM_FOR_WALK) {
        carom_cap_command(in, CAROM_ACTION_WALK, "Walk", 0);
    }
    carom_cap_keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Fly");
    carom_cap_gesture(in, in->overlay->in_workshop ? "Drag" : "Right drag",
                      in->overlay->in_workshop ? "Orbit" : "Look");
    if (!in->overlay->in_workshop && in->overlay->area.width >= ROOM_FOR_REWIND) {
        carom_cap_command(in, CAROM_ACTION_TIMELINE, "Rewind", 0);
    }
    carom_cap_command(in, CAROM_ACTION_EDITOR, in->overlay->in_workshop ? "Leave" : "Editor", 0);
    end_with_help(in);
}

static void show_driving_hints(const carom_cap_list *in) {
    carom_cap_gesture(in, "Arrows", "Drive");
    carom_cap_gesture(in, "Shift", "Handbrake");
    carom_cap_command(in, CAROM_ACTION_PUT_BACK, "Put back", 0);
    carom_cap_command(in, CAROM_ACTION_DRIVE, "Get out", 0);
    carom_cap_command(in, CAROM_ACTION_DROP_WAYPOINT, "Waypoint", 0);
    carom_cap_command(in, CAROM_ACTION_COMPUTER_DRIVES, "Computer drives", 0);
    end_with_help(in);
}

static void show_walking_hints(const carom_cap_list *in) {
    const carom_sandbox *sandbox = in->overlay->sandbox;
    carom_cap_keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Walk");
    carom_cap_keys(in, CAROM_ACTION_LAUNCH, CAROM_ACTION_LAUNCH, "Jump");
    carom_cap_gesture(in, "Click", "Fire");
    carom_cap_command(in, CAROM_ACTION_VIEW, "View", 0);
    if (carom_walking_holds_pointer(sandbox)) {
        carom_cap_keys(in, CAROM_ACTION_DISMISS, CAROM_ACTION_DISMISS, "Pointer");
    }
    carom_cap_command(in, CAROM_ACTION_WALK, "Fly", 0);
    end_with_help(in);
}

static void missile(const carom_cap_list *in, carom_missile kind) {
    const carom_launcher *launcher = &in->overlay->sandbox->launcher;
    const bool chosen = !launcher->ray && launcher->missile == kind;
    carom_cap_command(in, (carom_action)(CAROM_ACTION_CHOOSE_SPHERE + kind), MISSILE_CAPTIONS[kind],
                      carom_lit_if(chosen));
}

static void show_missiles(const carom_cap_list *in) {
    carom_cap_command(in, CAROM_ACTION_CHOOSE_RAY, "Ray", carom_lit_if(in->overlay->sandbox->launcher.ray));
    for (carom_missile kind = 0; kind < CAROM_MISSILE_COUNT; kind++) {
        missile(in, kind);
    }
}

static void show_toy_in_hand(const carom_cap_list *in) {
    carom_cap_toys(in);
    carom_cap_command(in, CAROM_ACTION_DISMISS, "Put away", 0);
    carom_cap_heading(in, carom_toy_usage(in->overlay->sandbox->toybox.toy), true);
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
    const carom_cap_list side_by_side = {
        overlay, .bar = &(carom_cap_bar){.room = width - (shooting || playing ? 0 : ROOM_FOR_HELP)}};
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
    if (overlay->sandbox->display.help) carom_overlay_show_help(overlay);
}
