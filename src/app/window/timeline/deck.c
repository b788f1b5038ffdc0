#include "app/window/timeline/deck.h"

#include <math.h>

static const float HEIGHT_WITH_PLOTS = 250;

double carom_deck_timestep(const carom_deck *deck) {
    return (double)carom_world_settings(carom_scene_world(deck->studio->sandbox->scene)).timestep;
}

void carom_deck_seek_time(carom_deck *deck, double time) {
    carom_sandbox *sandbox = deck->studio->sandbox;
    const double end = (double)carom_timeline_span(&sandbox->timeline).end;
    const uint64_t step = (uint64_t)fmin(end, fmax(0, round(time / carom_deck_timestep(deck))));
    if (sandbox->running || step != carom_timeline_cursor(&sandbox->timeline)) carom_timeline_seek(sandbox, step);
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
    if (has_plots != deck->has_plots) studio->dock.height = has_plots ? HEIGHT_WITH_PLOTS : CAROM_DECK_BAR_HEIGHT;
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
    carom_timeline_forget_last_run(carom_deck_timeline(deck));
}

void carom_deck_update(carom_deck *deck, const carom_intent *intent) {
    for (size_t i = 0; i < intent->press_count; i++) {
        const carom_action action = intent->presses[i];
        if (action == CAROM_ACTION_SCREENSHOT) deck->screenshot_in = 1;
        if (action == CAROM_ACTION_DISMISS) deck->film.end = 0;
        if (deck->studio->open || deck->studio->workshop->open) continue;
        if (action == CAROM_ACTION_TIMELINE) deck->shown = !deck->shown;
        deck->shown |= action == CAROM_ACTION_SLOW_MOTION || action == CAROM_ACTION_STEP_BACK ||
                       action == CAROM_ACTION_PREVIOUS_MARK || action == CAROM_ACTION_NEXT_MARK;
    }
    follow_design(deck);
}

carom_ui_rect carom_deck_show_alone(carom_deck *deck) {
    carom_studio *studio = deck->studio;
    carom_ui_rect rest = carom_ui_window(studio->ui);
    if (!deck->shown || studio->open || studio->workshop->open) return rest;
    const float height = roundf(fmaxf(CAROM_DECK_BAR_HEIGHT, fminf(studio->dock.height, rest.height / 2)));
    rest.height -= height;
    const carom_ui_pane pane = {"deck", {0, rest.height, rest.width, height}, {8, 6}, CAROM_COLOR_PANE};
    carom_ui_begin_pane(studio->ui, &pane);
    show(studio, pane.rect, deck);
    carom_ui_end_pane();
    return rest;
}

bool carom_deck_busy(const carom_deck *deck) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    return (carom_timeline_travelling(timeline) && !deck->studio->workshop->open) || deck->film.rolling ||
           deck->screenshot_in > 0;
}
