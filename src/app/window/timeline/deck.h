/* The deck is the timeline as the window shows it: a bar to play and to rewind with, the plots under it, and the saving
 * of what they show. It lies in the studio's dock, or along the foot of the window while the studio is closed. */
#ifndef CAROM_WINDOW_DECK_H
#define CAROM_WINDOW_DECK_H

#include "app/report/trace.h"
#include "app/window/editor/studio.h"
#include "app/window/timeline/axis.h"

enum { CAROM_DECK_BAR_HEIGHT = 36 };

/* A replay of the run that saves something at each step. It takes many frames of the window. */
typedef struct carom_reel {
    enum { CAROM_REEL_NONE, CAROM_REEL_FRAMES, CAROM_REEL_TRACE } kind;
    carom_path path; /* of the frames' folder, or of the trace */
    carom_trace trace;
    uint64_t step, end, cursor; /* the next to save, the last, and where to return to */
    size_t saved;
} carom_reel;

typedef struct carom_deck {
    carom_studio *studio;
    bool shown; /* while the studio is closed */

    /* What the timeline's plots were made from. */
    const carom_scene *plotted_scene;
    uint64_t plotted_revision;
    bool has_plots;

    size_t first_chart, chart_count; /* the first in view, and of all */
    bool hovering;                   /* over a chart, whose legends then read the values at `hover_time` */
    double hover_time;
    bool zoomed; /* the charts show the range of `zoom`, and not the whole run */
    carom_axis zoom;
    double followed_time;

    int screenshot_in;          /* frames, for the menu that asked for it to close */
    carom_path screenshot_path; /* empty: one that is free */
    carom_reel reel;
} carom_deck;

/* Nothing may be moved afterwards. End it after the sandbox is closed. */
void carom_deck_start(carom_deck *deck, carom_studio *studio);
void carom_deck_end(carom_deck *deck);

/* Between the studio's update and the sandbox's, whose viewport it ends above the deck. */
void carom_deck_update(carom_deck *deck, const carom_intent *intent);

/* Lays it out if the studio is closed, and returns the part of the window that is left. */
carom_ui_rect carom_deck_show_alone(carom_deck *deck);

/* Whether it has more to do with no further event. */
bool carom_deck_busy(const carom_deck *deck);

static inline carom_timeline *carom_deck_timeline(const carom_deck *deck) {
    return &deck->studio->sandbox->timeline;
}

double carom_deck_timestep(const carom_deck *deck);
double carom_deck_time(const carom_deck *deck); /* of the timeline's cursor */
void carom_deck_seek_time(carom_deck *deck, double time);

/* ---- The parts, each in the file of its name ---- */

void carom_bar_show(carom_deck *deck, carom_ui_rect rect);
void carom_charts_show(carom_deck *deck, carom_ui_rect rect);

void carom_plot_menu_show(carom_deck *deck);
void carom_plot_menu_remove(carom_deck *deck, const carom_id *plots, size_t count);

void carom_exports_show_menu(carom_deck *deck);
void carom_exports_update(carom_deck *deck);
void carom_exports_cancel(carom_deck *deck);

/* Whether the scene is ready to be drawn alone, and saved with carom_exports_save_frame(). */
bool carom_exports_want_frame(const carom_deck *deck);
void carom_exports_save_frame(carom_deck *deck, const carom_renderer *renderer);
void carom_exports_after_drawing(carom_deck *deck, const carom_renderer *renderer);

#endif
