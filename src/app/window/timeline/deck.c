#include "app/window/timeline/deck.h"

#include <math.h>

static const float HEIGHT_WITH_PLOTS = 250, EDGE = 4;

double carom_deck_timestep(const carom_deck *deck) {
    return (double)carom_world_settings(carom_scene_world(deck->studio->sandbox->scene)).timestep;
}

double carom_deck_time(const carom_deck *deck) {
    return (double)carom_timeline_cursor(carom_deck_timeline(deck)) * carom_deck_timestep(deck);
}

void carom_deck_seek_time(carom_deck *deck, double time) {
    carom_sandbox *sandbox = deck->studio->sandbox;
    const double end = (double)carom_timeline_span(&sandbox->timeline).end;
    const uint64_t step = (uint64_t)fmin(end, fmax(0, round(time / carom_deck_timestep(deck))));
    if (sandbox->running || step != carom_timeline_cursor(&sandbox->timeline)) carom_timeline_seek(sandbox, step);
}

static float window_height(const carom_studio *studio) {
    const carom_viewport *viewport = &studio->viewport;
    return carom_viewport_visible(viewport) ? (float)viewport->pixel_height / viewport->content_scale : INFINITY;
}

static void follow_design(carom_deck *deck) {
    carom_studio *studio = deck->studio;
    const carom_design *design = carom_editor_design(studio->editor);
    const uint64_t revision = carom_editor_revision(studio->editor);
    const bool is_staged = studio->staged_revision == revision;
    const carom_scene *scene = is_staged ? studio->sandbox->scene : carom_editor_scene(studio->editor);
    if (carom_deck_timeline(deck)->plots && scene == deck->plotted_scene && revision == deck->plotted_revision) return;
    deck->plotted_scene = scene;
    deck->plotted_revision = revision;
    carom_timeline_plot(studio->sandbox, design, scene);

    const bool has_plots = carom_design_count(design, CAROM_KIND_PLOT) > 0;
    const float height = has_plots ? fminf(HEIGHT_WITH_PLOTS, 0.4f * window_height(studio)) : CAROM_DECK_BAR_HEIGHT;
    if (has_plots != deck->has_plots) studio->dock.height = height;
    deck->shown |= has_plots && !deck->has_plots;
    deck->has_plots = has_plots;
}

static void show(carom_studio *studio, carom_ui_rect rect, void *user) {
    (void)studio;
    follow_design(user); /* the run may have just been ended */
    const float below = rect.height - CAROM_DECK_BAR_HEIGHT;
    carom_bar_show(user, (carom_ui_rect){rect.x, rect.y, rect.width, CAROM_DECK_BAR_HEIGHT});
    carom_charts_show(user, (carom_ui_rect){rect.x, rect.y + CAROM_DECK_BAR_HEIGHT, rect.width, below});
}

void carom_deck_start(carom_deck *deck, carom_studio *studio) {
    *deck = (carom_deck){.studio = studio};
    studio->dock = (carom_dock){show, deck, CAROM_DECK_BAR_HEIGHT};
    studio->sandbox->timeline.enabled = true;
}

void carom_deck_end(carom_deck *deck) {
    carom_exports_cancel(deck);
    carom_timeline_forget_last_run(carom_deck_timeline(deck));
}

/* In points; zero unless it lies along the foot of the window by itself. */
static float height_alone(const carom_deck *deck) {
    const carom_studio *studio = deck->studio;
    if (!deck->shown || studio->open || studio->workshop->open || !carom_viewport_visible(&studio->viewport)) return 0;
    return floorf(fminf(fmaxf(CAROM_DECK_BAR_HEIGHT, studio->dock.height), 0.6f * window_height(studio)));
}

static void end_view_above(carom_viewport *viewport, float height) {
    viewport->height -= (int)(height * carom_viewport_units_per_point(viewport));
    viewport->pixel_height -= (int)(height * viewport->content_scale);
}

void carom_deck_update(carom_deck *deck, const carom_intent *intent) {
    for (size_t i = 0; i < intent->press_count; i++) {
        const carom_action action = intent->presses[i];
        if (action == CAROM_ACTION_SCREENSHOT) deck->screenshot_in = 1;
        if (action == CAROM_ACTION_DISMISS) carom_exports_cancel(deck);
        if (deck->studio->open || deck->studio->workshop->open) continue;
        if (action == CAROM_ACTION_TIMELINE) deck->shown = !deck->shown;
        deck->shown |= action == CAROM_ACTION_SLOW_MOTION || action == CAROM_ACTION_STEP_BACK ||
                       action == CAROM_ACTION_PREVIOUS_MARK || action == CAROM_ACTION_NEXT_MARK;
    }
    follow_design(deck);
    carom_exports_update(deck);
    if (height_alone(deck) > 0) end_view_above(&deck->studio->sandbox->viewport, height_alone(deck));
}

carom_ui_rect carom_deck_show_alone(carom_deck *deck) {
    carom_studio *studio = deck->studio;
    const carom_ui_rect window = carom_ui_window(studio->ui);
    const float height = height_alone(deck);
    if (height == 0) return window;
    const carom_ui_rect rest = {0, 0, window.width, window.height - height};
    const carom_ui_pane pane = {"dock", {0, rest.height, rest.width, height}, {8, 6}, CAROM_COLOR_PANE};
    carom_ui_begin_pane(studio->ui, &pane);
    float place = 0;
    if (carom_ui_splitter(studio->ui, "Dock edge", (carom_ui_rect){0, rest.height, rest.width, EDGE}, &place)) {
        studio->dock.height = window.height - place;
    }
    show(studio, pane.rect, deck);
    carom_ui_end_pane();
    return rest;
}

bool carom_deck_busy(const carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    return (carom_timeline_travelling(timeline) && !deck->studio->workshop->open) ||
           deck->reel.kind != CAROM_REEL_NONE || deck->screenshot_in > 0;
}
