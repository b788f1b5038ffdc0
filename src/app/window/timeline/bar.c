/* The bar: buttons that play and step, the track with its marks, and the menus. */
#include <inttypes.h>
#include <math.h>

#include "app/window/editor/looks.h"
#include "app/window/markers.h"
#include "app/window/timeline/axis.h"
#include "app/window/timeline/deck.h"
#include "app/window/ui/popups.h"

static const float MARGIN = 8, GAP = 2, SPEED_WIDTH = 72, CLOCK_WIDTH = 70, MENU_WIDTH = 72, MARK_WIDTH = 9;
static const float SHORTEST_TRACK = 200;
static const carom_ui_style SCALE = {CAROM_UI_SMALL, CAROM_COLOR_DIM};

#define PLAY_ICON "M 4.5 2.5 L 13.5 8 L 4.5 13.5 F"
#define PAUSE_ICON "M 3.5 3 L 6.5 3 L 6.5 13 L 3.5 13 F M 9.5 3 L 12.5 3 L 12.5 13 L 9.5 13 F"
#define BACK_ICON "M 9 4 L 9 12 L 3 8 F M 12 4 L 12 12"
#define FORWARD_ICON "M 7 4 L 13 8 L 7 12 F M 4 4 L 4 12"
#define PREVIOUS_ICON "M 4.5 4.5 L 8 8 L 4.5 11.5 L 1 8 F M 14 4 L 10.5 8 L 14 12"
#define NEXT_ICON "M 11.5 4.5 L 15 8 L 11.5 11.5 L 8 8 F M 2 4 L 5.5 8 L 2 12"
#define CUT_ICON "O 4.5 12 2 O 11.5 12 2 M 5.7 10.3 L 11.5 2 M 10.3 10.3 L 4.5 2"
#define PLOT_ICON "M 2.5 2.5 L 2.5 13.5 L 14 13.5 M 4.5 11 L 7.5 6 L 10 9 L 13.5 4"
#define SHOW_ICON "M 1.5 8 L 5 4.5 L 11 4.5 L 14.5 8 L 11 11.5 L 5 11.5 Z D 8 8 1.8"
#define EXPORT_ICON "M 8 2 L 8 10 M 5 7 L 8 10 L 11 7 M 3 10.5 L 3 13.5 L 13 13.5 L 13 10.5"

static const char *key_of(const carom_deck *deck, carom_action action) {
    return deck->studio->input->keymap.bindings[action].label;
}

static void key_button(carom_deck *deck, carom_action action, const char *label, const char *icon, bool usable) {
    const carom_ui *ui = deck->studio->ui;
    const carom_ui_button button = {label, icon, .disabled = !usable, .flat = true, .icon_only = true};
    if (carom_ui_push_button(ui, &button)) carom_input_press(deck->studio->input, action);
    carom_ui_tooltip(ui, label, key_of(deck, action), NULL);
    carom_ui_beside(ui, GAP);
}

static void show_transport(carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const carom_history_span span = carom_timeline_span(timeline);
    const bool running = deck->studio->sandbox->running, has_past = span.present > span.start;
    key_button(deck, CAROM_ACTION_PREVIOUS_MARK, "Previous mark", PREVIOUS_ICON, has_past);
    key_button(deck, CAROM_ACTION_STEP_BACK, "Step back", BACK_ICON, has_past);
    key_button(deck, CAROM_ACTION_PHYSICS, running ? "Pause the run" : "Play", running ? PAUSE_ICON : PLAY_ICON, true);
    key_button(deck, CAROM_ACTION_STEP, "Step forward", FORWARD_ICON, true);
    key_button(deck, CAROM_ACTION_NEXT_MARK, "Next mark", NEXT_ICON, carom_timeline_replaying(timeline));

    const carom_ui *ui = deck->studio->ui;
    const carom_ui_button cut = {"Forget what follows", CUT_ICON, .disabled = !carom_timeline_replaying(timeline),
                                 .flat = true, .icon_only = true};
    if (carom_ui_push_button(ui, &cut)) carom_timeline_cut(deck->studio->sandbox);
    carom_ui_tooltip(ui, cut.label, NULL, "The run then goes on from here without what you did later.");
    carom_ui_beside(ui, GAP);
}

static carom_label speed_caption(uint32_t slowness) {
    return carom_worded("%g×", carom_timeline_speed(slowness));
}

static void show_speeds(carom_deck *deck) {
    const carom_ui *ui = deck->studio->ui;
    carom_timeline *timeline = carom_deck_timeline(deck);
    if (!carom_ui_begin_combo(ui, "Slow motion", speed_caption(timeline->slowness).text, SPEED_WIDTH)) {
        carom_ui_tooltip(ui, "Slow motion", key_of(deck, CAROM_ACTION_SLOW_MOTION), NULL);
        return;
    }
    for (uint32_t slowness = 0; slowness < CAROM_SPEED_COUNT; slowness++) {
        const carom_label caption = speed_caption(slowness);
        if (carom_ui_menu_item(ui, &(carom_ui_item){caption.text, .ticked = slowness == timeline->slowness})) {
            timeline->slowness = slowness;
        }
    }
    carom_ui_end_dropdown();
}

/* ---- The track ---- */

typedef struct track {
    carom_deck *deck;
    const carom_ui *ui;
    carom_axis time;
    double timestep;
    float rail; /* its height in the window */
} track;

static float place_of(const track *on, uint64_t step) {
    return carom_axis_place(&on->time, (double)step * on->timestep);
}

static void draw_rail(const track *on, float from, float to, uint32_t color) {
    if (to > from)
        carom_ui_draw_rect(on->ui, (carom_ui_rect){from, on->rail - 2, to - from, 4}, 2, (carom_ui_pen){color, 0});
}

static void draw_scale(const track *on) {
    const carom_ticks ticks = carom_axis_ticks(&on->time, 56);
    for (int64_t tick = ticks.first; tick <= ticks.last; tick++) {
        const float x = carom_axis_place(&on->time, (double)tick * ticks.spacing);
        carom_ui_draw_rect(on->ui, (carom_ui_rect){x, on->rail + 3, 1, 3}, 0, (carom_ui_pen){CAROM_COLOR_DIM, 0});
        const carom_label label = carom_worded("%s s", carom_tick_label(&ticks, tick).text);
        carom_ui_draw_text(on->ui, SCALE, xy(x, on->rail + 6), xy(0.5f, 0), label.text);
    }
}

static void show_mark(const track *on, const carom_history_mark *mark, size_t number) {
    const bool explosion = mark->type == CAROM_EVENT_EXPLOSION;
    const float x = place_of(on, mark->step), y = on->rail - 8, half = MARK_WIDTH / 2;
    const carom_label label = carom_worded("Mark %zu", number);
    const carom_ui_touch touch = carom_ui_area(on->ui, label.text, (carom_ui_rect){x - half, y - 6, MARK_WIDTH, 12});
    if (touch.pressed[CAROM_UI_LEFT]) carom_timeline_seek(on->deck->studio->sandbox, mark->step);

    const char *what = explosion                               ? "explosion"
                       : mark->type == CAROM_EVENT_JOINT_BREAK ? "broken joint"
                                                               : "broken stick";
    const carom_label title = carom_worded("%" PRIu32 " %s%s at %.2f s", mark->count, what, mark->count > 1 ? "s" : "",
                                           (double)mark->step * on->timestep);
    carom_ui_tooltip(on->ui, title.text, NULL, NULL);
    const uint32_t color = touch.hovered ? CAROM_COLOR_TEXT : explosion ? CAROM_COLOR_WARNING : CAROM_COLOR_ERROR;
    const vec2s diamond[] = {xy(x, y - half), xy(x + half, y), xy(x, y + half), xy(x - half, y)};
    carom_ui_draw_polygon(on->ui, diamond, CAROM_COUNT(diamond), (carom_ui_pen){color, 0});
}

/* Where marks crowd, the first stands for those that it would cover. */
static void show_marks(const track *on, const carom_history *history) {
    float free_from = -INFINITY;
    size_t count = 0, shown = 0;
    for (size_t i = 0; carom_history_marks(history, &count) && i < count; i++) {
        const carom_history_mark mark = carom_history_marks(history, &count)[i];
        if (place_of(on, mark.step) < free_from) continue;
        free_from = place_of(on, mark.step) + MARK_WIDTH;
        show_mark(on, &mark, ++shown);
    }
}

static void show_track(carom_deck *deck, carom_ui_rect rect) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const carom_history_span span = carom_timeline_span(timeline);
    track on = {deck, deck->studio->ui, .timestep = carom_deck_timestep(deck), .rail = rect.y + 15};
    on.time = (carom_axis){0, carom_time_span((double)span.end * on.timestep), rect.x + 20, rect.x + rect.width - 20};
    if (on.time.to <= on.time.from) return;

    if (timeline->history) show_marks(&on, timeline->history);
    const carom_ui_touch touch = carom_ui_area(on.ui, "Timeline", rect);
    if (touch.held[CAROM_UI_LEFT]) carom_deck_seek_time(deck, carom_axis_value(&on.time, touch.pointer.x));
    if (touch.hovered && touch.wheel != 0) {
        carom_deck_seek_time(deck, ((double)carom_timeline_cursor(timeline) + copysign(1, touch.wheel)) * on.timestep);
    }

    const float earliest = place_of(&on, span.earliest);
    draw_rail(&on, on.time.from, on.time.to, CAROM_COLOR_DARK);
    draw_rail(&on, earliest, place_of(&on, span.end), carom_ui_faded(CAROM_COLOR_ACCENT, 0.35f));
    draw_rail(&on, earliest, place_of(&on, span.present), CAROM_COLOR_ACCENT);
    draw_scale(&on);
    const vec2s knob = xy(place_of(&on, carom_timeline_cursor(timeline)), on.rail);
    carom_ui_draw_circle(on.ui, knob, touch.hovered ? 6 : 5, (carom_ui_pen){CAROM_COLOR_TEXT, 0});
}

static void show_clock(const carom_deck *deck, carom_ui_rect rect) {
    const carom_ui *ui = deck->studio->ui;
    const carom_stats stats = carom_world_stats(carom_scene_world(deck->studio->sandbox->scene));
    const carom_label step = carom_worded("step %" PRIu64, stats.steps);
    const float right = rect.x + rect.width;
    carom_ui_draw_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_TEXT}, xy(right, rect.y + 2), xy(1, 0),
                       carom_worded("%.3f s", stats.time).text);
    carom_ui_draw_text(ui, SCALE, xy(right, rect.y + 21), xy(1, 0), step.text);
    carom_ui_name_place(ui, step.text, rect);
}

/* ---- Menus ---- */

static void marker_item(carom_deck *deck, carom_marker marker, const char *label) {
    const carom_action action = (carom_action)(CAROM_ACTION_SHOW_CONTACTS + marker);
    const carom_ui_item item = {label, key_of(deck, action), .ticked = deck->studio->sandbox->display.markers[marker]};
    if (carom_ui_menu_item(deck->studio->ui, &item)) carom_input_press(deck->studio->input, action);
}

static void show_markers_menu(carom_deck *deck) {
    marker_item(deck, CAROM_MARKER_VELOCITIES, "Velocity arrows");
    marker_item(deck, CAROM_MARKER_FORCES, "Net force arrows");
    marker_item(deck, CAROM_MARKER_TRAILS, "Trails");
    marker_item(deck, CAROM_MARKER_CONTACTS, "Contacts");
}

/* Narrower than MENU_WIDTH, it has only its icon. */
static bool end_button(const carom_ui *ui, carom_ui_button button) {
    button.icon_only = button.width < MENU_WIDTH;
    const bool pushed = carom_ui_push_button(ui, &button);
    if (button.icon_only) carom_ui_tooltip(ui, button.label, NULL, NULL);
    return pushed;
}

static void menu_button(carom_deck *deck, const char *label, const char *icon, float width,
                        void (*show)(carom_deck *)) {
    const carom_ui *ui = deck->studio->ui;
    if (carom_ui_begin_dropdown(ui, label, end_button(ui, (carom_ui_button){label, icon, width, .flat = true}))) {
        show(deck);
        carom_ui_end_dropdown();
    }
    carom_ui_beside(ui, GAP);
}

static void show_menus(carom_deck *deck, float width) {
    menu_button(deck, "Plot", PLOT_ICON, width, carom_plot_menu_show);
    menu_button(deck, "Show", SHOW_ICON, width, show_markers_menu);
    const carom_ui_button stop = {"Stop", EXPORT_ICON, width, .fill = CAROM_COLOR_WARNING};
    if (deck->reel.kind == CAROM_REEL_NONE) {
        menu_button(deck, "Export", EXPORT_ICON, width, carom_exports_show_menu);
    } else if (end_button(deck->studio->ui, stop)) {
        carom_exports_cancel(deck);
    }
}

/* As the bar narrows, the menus give up their labels, and then the clock its place. */
void carom_bar_show(carom_deck *deck, carom_ui_rect rect) {
    const carom_ui *ui = deck->studio->ui;
    const float top = rect.y + (rect.height - CAROM_UI_CONTROL_HEIGHT) / 2;
    carom_ui_move_to(ui, rect.x + MARGIN, top);
    show_transport(deck);
    const float speeds = carom_ui_room(ui).x + MARGIN;
    carom_ui_move_to(ui, speeds, top);
    show_speeds(deck);

    const float clock = speeds + SPEED_WIDTH, end = rect.x + rect.width - MARGIN;
    const float spare = end - clock - CLOCK_WIDTH - SHORTEST_TRACK;
    const float menu_width = spare >= 3 * MENU_WIDTH ? MENU_WIDTH : CAROM_UI_CONTROL_HEIGHT;
    const bool has_clock = spare >= 3 * menu_width;
    const float start = has_clock ? clock + CLOCK_WIDTH + MARGIN : clock;
    const float menus = fmaxf(start, end - 3 * (menu_width + GAP));
    if (has_clock) show_clock(deck, (carom_ui_rect){clock, rect.y, CLOCK_WIDTH, rect.height});
    show_track(deck, (carom_ui_rect){start, rect.y, menus - start, rect.height});
    carom_ui_move_to(ui, menus, top);
    show_menus(deck, menu_width);
}
