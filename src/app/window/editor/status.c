/* The status line, and the page of keys. */
#include "app/window/editor/commands.h"

static const carom_ui_style DIM = {CAROM_UI_BODY, CAROM_COLOR_DIM};

static carom_label placing_hint(const carom_studio *studio) {
    const carom_placing *placing = &studio->tools.placing;
    const char *name = placing->variant ? placing->variant : carom_kind_describe(placing->kind)->name;
    const size_t ends = carom_tools_ends_needed(&studio->tools);
    size_t selected = 0;
    carom_editor_selection(studio->editor, &selected);
    if (ends == 0) return carom_worded("Click to place the %s. Shift places several. Esc stops.", name);
    if (ends == 1) return carom_worded("Click what the %s should act on. Esc stops.", name);
    return carom_worded("Click the %s of the things that the %s joins. Esc stops.", selected ? "second" : "first",
                        name);
}

static carom_label hint(carom_studio *studio) {
    const carom_binding *keys = studio->input->keymap.bindings;
    if (studio->testing && carom_stick_count(carom_scene_world(studio->sandbox->scene)) > 0) {
        return carom_worded("Blue sticks are stretched and red ones squeezed. Drag things about, take a push with %s, "
                            "or return with %s.",
                            keys[CAROM_ACTION_TAKE_PUSH].label, keys[CAROM_ACTION_RESET].label);
    }
    if (studio->testing) {
        return carom_worded("Drag things about. %s launches, %s takes a toy, and %s or any edit returns to the design.",
                            keys[CAROM_ACTION_LAUNCH].label, keys[CAROM_ACTION_TAKE_BOMB].label,
                            keys[CAROM_ACTION_RESET].label);
    }
    const carom_tool tool = studio->tools.tool;
    if (studio->tools.doing == CAROM_DOING_GIZMO) return carom_worded("Ctrl switches snapping. Esc cancels.");
    if (tool == CAROM_TOOL_PLACE) return placing_hint(studio);
    if (carom_corners_showing(studio))
        return carom_worded("Drag a numbered point. Fold the list to work on the whole body again.");

    size_t selected = 0;
    carom_editor_selection(studio->editor, &selected);
    const carom_tool described = selected > 0 || tool == CAROM_TOOL_STICKS ? tool : CAROM_TOOL_SELECT;
    const char *navigation = studio->views.active == CAROM_VIEW_PERSPECTIVE
                                 ? "Middle drag orbits, with Shift it pans, and right drag looks."
                                 : "Middle or right drag pans, and the wheel zooms.";
    return carom_worded("%s   %s", carom_command_offer(studio, (carom_order)(CAROM_DO_SELECT + described)).help,
                        navigation);
}

static size_t count_broken(const carom_scene *scene, carom_kind kind) {
    size_t count = 0;
    for (carom_thing thing = carom_thing_next(scene, kind, (carom_thing){0}); thing.kind;
         thing = carom_thing_next(scene, kind, thing)) {
        carom_value broken;
        count += carom_thing_get(scene, thing, "broken", &broken, NULL) && broken.flag;
    }
    return count;
}

static carom_label test_tally(const carom_sandbox *sandbox, const carom_stats *stats) {
    const carom_label times = carom_worded("Time %.2f s  ·  Step %.2f ms", stats->time, sandbox->timings.step);
    const size_t broken =
        count_broken(sandbox->scene, CAROM_KIND_STICK) + count_broken(sandbox->scene, CAROM_KIND_JOINT);
    return broken > 0 ? carom_worded("%s  ·  Broken %zu", times.text, broken) : times;
}

static carom_label tally(const carom_studio *studio) {
    const carom_stats stats = carom_world_stats(carom_scene_world(carom_studio_scene(studio)));
    if (studio->testing) return test_tally(studio->sandbox, &stats);
    return carom_worded("Bodies %zu  ·  Particles %zu  ·  Sticks %zu", stats.bodies, stats.particles, stats.sticks);
}

void carom_status_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    const carom_sandbox *sandbox = studio->sandbox;
    const bool slowed = sandbox->running && carom_clock_overloaded(&sandbox->clock);
    const char *mode = !studio->testing ? "DESIGN" : slowed ? "OVERLOADED" : sandbox->running ? "RUNNING" : "PAUSED";
    const uint32_t color = !studio->testing   ? CAROM_COLOR_ACCENT
                           : slowed           ? CAROM_COLOR_ERROR
                           : sandbox->running ? CAROM_COLOR_GOOD
                                              : CAROM_COLOR_WARNING;
    carom_ui_label(ui, (carom_ui_style){CAROM_UI_SMALL, color}, 0, mode);
    carom_ui_beside(ui, 14);

    const carom_label numbers = tally(studio);
    const float room = carom_ui_room(ui).width - carom_ui_text_width(ui, DIM.font, numbers.text) - 16;
    carom_ui_label(ui, DIM, fmaxf(room, 1), hint(studio).text);
    carom_ui_beside(ui, 14);
    carom_ui_label(ui, DIM, 0, numbers.text);
}

static void heading(const carom_ui *ui, const char *text) {
    carom_ui_text(ui, (carom_ui_style){CAROM_UI_SMALL, CAROM_COLOR_DIM}, 0, text);
}

static void list_keys(carom_studio *studio, const char *title, carom_order first, carom_order last) {
    heading(studio->ui, title);
    for (carom_order order = first; order <= last; order++) {
        const carom_offer offer = carom_command_offer(studio, order);
        const carom_ui_key key = {offer.key.text, offer.label, 96, offer.on ? CAROM_COLOR_ACCENT : 0, offer.possible};
        if (*offer.key.text && carom_ui_key_cap(studio->ui, &key)) carom_command_do(studio, order);
    }
    carom_ui_space(studio->ui, 0, 4);
}

static void list_gestures(const carom_ui *ui) {
    static const char *const GESTURES[][2] = {
        {"Click, drag", "Select; Shift adds"},
        {"Right click", "A menu"},
        {"Middle drag", "Orbit, or pan a flat view"},
        {"Alt drag", "The same"},
        {"Shift middle", "Pan"},
        {"Right drag", "Look, or pan a flat view"},
        {"Wheel", "Zoom to the pointer"},
        {"Esc", "Cancel, or deselect"},
    };
    heading(ui, "POINTER");
    for (size_t i = 0; i < CAROM_COUNT(GESTURES); i++) {
        carom_ui_key_cap(ui, &(carom_ui_key){GESTURES[i][0], GESTURES[i][1], .caption_at = 96});
    }
    carom_ui_space(ui, 0, 4);
}

static const float ROOM_FOR_THREE_COLUMNS = 740; /* points */

void carom_shortcuts_show(carom_studio *studio) {
    const carom_ui *ui = studio->ui;
    const bool narrow = carom_ui_window(ui).width < ROOM_FOR_THREE_COLUMNS;
    const bool fits_the_views = studio->layout.views.width >= ROOM_FOR_THREE_COLUMNS;
    const carom_ui_panel panel = {.id = "shortcuts",
                                  .within = fits_the_views ? studio->layout.views : carom_ui_window(ui),
                                  .anchor = {0.5f, 0.5f},
                                  .align = {0.5f, 0.5f},
                                  .clickable = true,
                                  .scrolls = true};
    carom_ui_begin_panel(ui, &panel);
    carom_ui_begin_group();
    list_keys(studio, "TOOLS", CAROM_DO_SELECT, CAROM_DO_LOCAL_AXES);
    list_keys(studio, "STRUCTURE", CAROM_DO_CONNECT, CAROM_DO_FASTEN);
    list_keys(studio, "TEST", CAROM_DO_RUN, CAROM_DO_KEEP);
    if (!narrow) carom_ui_next_column(ui);
    list_keys(studio, "EDIT", CAROM_DO_UNDO, CAROM_DO_DESELECT);
    list_keys(studio, "FILE", CAROM_DO_NEW, CAROM_DO_QUIT);
    carom_ui_next_column(ui);
    list_gestures(ui);
    list_keys(studio, "VIEW", CAROM_DO_PERSPECTIVE, CAROM_DO_HELP);
    carom_ui_end_group();
    carom_ui_end_panel();
}
