/* The help, which lists every key. */
#include "app/window/markers.h"
#include "app/window/overlay/caps.h"
#include "app/window/sandbox/ride/driving.h"
#include "app/window/sandbox/ride/walking.h"

static const float ROOM_FOR_FOUR_COLUMNS = 920; /* points */

static const char *const MARKER_CAPTIONS[CAROM_MARKER_COUNT] = {
    "Contacts", "Joints", "Centres of mass",  "Velocities", "Net forces",
    "Trails",   "Sleep",  "Broad-phase tree", "Ray probe",
};

static void show_driving(const carom_cap_list *in) {
    carom_cap_heading(in, "DRIVE", false);
    carom_cap_command(in, CAROM_ACTION_DRIVE, "Get in or out",
                      carom_lit_if(in->overlay->sandbox->ride.kind == &carom_driving));
    carom_cap_gesture(in, "Arrows", "Drive");
    carom_cap_gesture(in, "Shift", "Handbrake");
    carom_cap_command(in, CAROM_ACTION_PUT_BACK, "Put the car back", 0);
    carom_cap_command(in, CAROM_ACTION_COMPUTER_DRIVES, "Computer drives", 0);
    carom_cap_command(in, CAROM_ACTION_DROP_WAYPOINT, "Drop a waypoint", 0);
    carom_cap_command(in, CAROM_ACTION_DELETE, "Remove the last", 0);
    carom_cap_command(in, CAROM_ACTION_CLEAR_ROUTE, "Clear the route", 0);
    carom_cap_keys(in, CAROM_ACTION_SAVE_ROUTE, CAROM_ACTION_LOAD_ROUTE, "Save and load it");
}

static void show_walking(const carom_cap_list *in) {
    const carom_ride *ride = &in->overlay->sandbox->ride;
    carom_cap_heading(in, "WALK", false);
    carom_cap_command(in, CAROM_ACTION_WALK, "Go on foot, or stop", carom_lit_if(ride->kind == &carom_walking));
    carom_cap_keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Walk");
    carom_cap_gesture(in, "Shift", "Run");
    carom_cap_keys(in, CAROM_ACTION_LAUNCH, CAROM_ACTION_LAUNCH, "Jump");
    carom_cap_gesture(in, "Click", "Fire");
    carom_cap_command(in, CAROM_ACTION_VIEW, "First person", carom_lit_if(ride->foot.first_person));
    carom_cap_command(in, CAROM_ACTION_PUT_BACK, "Back to your start", 0);
    carom_cap_keys(in, CAROM_ACTION_DISMISS, CAROM_ACTION_DISMISS, "Free the pointer");
}

static void show_toys_and_driving(const carom_overlay *overlay, bool first) {
    const carom_cap_list *in = &(carom_cap_list){overlay, .caption_at = 62};
    carom_cap_heading(in, "TOYS", first);
    carom_cap_toys(in);
    show_driving(in);
}

static void show_timeline_and_walking(const carom_overlay *overlay, bool first) {
    const carom_cap_list *in = &(carom_cap_list){overlay, .caption_at = 70};
    carom_cap_heading(in, "TIMELINE", first);
    carom_cap_command(in, CAROM_ACTION_TIMELINE, "Show it, with plots", 0);
    carom_cap_command(in, CAROM_ACTION_STEP_BACK, "One step back", 0);
    carom_cap_command(in, CAROM_ACTION_PREVIOUS_MARK, "Previous mark", 0);
    carom_cap_command(in, CAROM_ACTION_NEXT_MARK, "Next mark", 0);
    carom_cap_command(in, CAROM_ACTION_SLOW_MOTION, "Slow motion",
                      carom_lit_if(in->overlay->sandbox->timeline.slowness > 0));
    carom_cap_command(in, CAROM_ACTION_SCREENSHOT, "Screenshot", 0);
    show_walking(in);
}

static void show_controls(const carom_cap_list *in) {
    const carom_sandbox *sandbox = in->overlay->sandbox;
    carom_cap_heading(in, "SIMULATE", true);
    carom_cap_command(in, CAROM_ACTION_PHYSICS, "Run or pause", carom_lit_if(sandbox->running));
    carom_cap_command(in, CAROM_ACTION_STEP, "One step", 0);
    carom_cap_command(in, CAROM_ACTION_RESET, "Back to the start", 0);
    carom_cap_command(in, CAROM_ACTION_LAUNCH, "Launch; hold to stream", 0);
    carom_cap_gesture(in, "1 to 6", "Choose the shape");
    carom_cap_command(in, CAROM_ACTION_CHOOSE_RAY, "Or an instant ray", carom_lit_if(sandbox->launcher.ray));
    carom_cap_gesture(in, "Left drag", "Move a thing");
    carom_cap_heading(in, "CAMERA", false);
    carom_cap_keys(in, CAROM_ACTION_FORWARD, CAROM_ACTION_RIGHT, "Fly");
    carom_cap_keys(in, CAROM_ACTION_DOWN, CAROM_ACTION_UP, "Down and up");
    carom_cap_gesture(in, "Shift", "Faster");
    carom_cap_gesture(in, "Right drag", "Look");
    carom_cap_gesture(in, "Wheel", "Zoom");
    carom_cap_command(in, CAROM_ACTION_HOME, "First view", 0);
    carom_cap_heading(in, "WINDOW", false);
    carom_cap_gesture(in, "Drop", "Open a model or scene");
    carom_cap_command(in, CAROM_ACTION_EDITOR, "Editor", carom_lit_if(in->overlay->in_studio));
    carom_cap_command(in, CAROM_ACTION_WORKSHOP, "Collider workshop", carom_lit_if(in->overlay->in_workshop));
    carom_cap_command(in, CAROM_ACTION_HELP, "Close this help", 0);
    carom_cap_command(in, CAROM_ACTION_QUIT, "Quit", 0);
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

static void show_settings(const carom_cap_list *in) {
    const carom_display *display = &in->overlay->sandbox->display;
    const char *normals = display->normals == CAROM_SHOW_FACE_NORMALS ? "Face normals" : "Vertex normals";
    carom_cap_heading(in, "DRAW", true);
    carom_cap_command(in, CAROM_ACTION_WIREFRAME, "Wireframe", carom_lit_if(display->wireframe));
    carom_cap_command(in, CAROM_ACTION_FILLED, "Filled", carom_lit_if(!display->wireframe));
    carom_cap_command(in, CAROM_ACTION_VOLUMES, "Bounding volumes", carom_lit_if(!display->hide_volumes));
    carom_cap_command(in, CAROM_ACTION_VOLUME_KIND, kind_caption(display->volume_kind), 0);
    carom_cap_command(in, CAROM_ACTION_VOLUME_SCOPE, "Around whole models", carom_lit_if(display->whole_models));
    carom_cap_command(in, CAROM_ACTION_NORMALS, normals, carom_lit_if(display->normals != 0));
    carom_cap_command(in, CAROM_ACTION_TEXTURES, "Textures", carom_lit_if(!display->hide_textures));
    carom_cap_command(in, CAROM_ACTION_FLASHLIGHT, "Flashlight", carom_lit_if(display->flashlight));
    carom_cap_heading(in, "SHOW", false);
    for (carom_marker marker = 0; marker < CAROM_MARKER_COUNT; marker++) {
        const uint32_t lit = display->markers[marker] ? carom_marker_color(marker) : 0;
        carom_cap_command(in, (carom_action)(CAROM_ACTION_SHOW_CONTACTS + marker), MARKER_CAPTIONS[marker], lit);
    }
    carom_cap_command(in, CAROM_ACTION_TIMINGS, "Time by stage", carom_lit_if(display->timings));
}

/* In a narrow window the first column goes under the last, and the second under the third. */
void carom_overlay_show_help(const carom_overlay *overlay) {
    const carom_ui *ui = overlay->ui;
    const carom_ui_panel panel = {.id = "help",
                                  .anchor = {1, 0},
                                  .align = {1, 0},
                                  .offset = {-CAROM_PANEL_MARGIN, CAROM_PANEL_MARGIN},
                                  .clickable = true,
                                  .scrolls = true};
    const bool narrow = carom_ui_window(ui).width < ROOM_FOR_FOUR_COLUMNS;
    carom_ui_begin_panel(ui, &panel);
    carom_ui_begin_group();
    if (!narrow) {
        show_timeline_and_walking(overlay, true);
        carom_ui_next_column(ui);
        show_toys_and_driving(overlay, true);
        carom_ui_next_column(ui);
    }
    show_controls(&(carom_cap_list){overlay, .caption_at = 80});
    if (narrow) show_toys_and_driving(overlay, false);
    carom_ui_next_column(ui);
    show_settings(&(carom_cap_list){overlay, .caption_at = 40});
    if (narrow) show_timeline_and_walking(overlay, false);
    carom_ui_end_group();
    carom_ui_end_panel();
}
