/* The sandbox's run as something to move about in and to measure: its history, with the user's deeds for inputs, and
 * its plots. */
#ifndef CAROM_WINDOW_TIMELINE_H
#define CAROM_WINDOW_TIMELINE_H

#include <carom/history.h>
#include <carom/plot.h>

#include "app/window/sandbox/deeds/deed.h"
#include "app/window/sandbox/input/keymap.h"
#include "app/window/sandbox/time/motion.h"

/* Of the default budget, this much goes to each of the two sets of plots, and the rest to the history. */
#define CAROM_PLOTS_BUDGET (CAROM_DEFAULT_HISTORY_BUDGET / 16)

enum { CAROM_SPEED_COUNT = 5 };

/* A move that may take several frames: a seek to `from`, every step from there to `to`, and then a seek to `goal`. */
typedef struct carom_journey {
    enum { CAROM_JOURNEY_NONE, CAROM_JOURNEY_OUT, CAROM_JOURNEY_THROUGH, CAROM_JOURNEY_BACK } leg;
    uint64_t from, to, goal;
    bool sampling; /* for plots that were added late */
} carom_journey;

/* All zero keeps no history. */
typedef struct carom_timeline {
    bool enabled;
    carom_history *history; /* NULL until the run has a step or a deed */
    carom_journey journey;
    uint32_t slowness; /* below CAROM_SPEED_COUNT */
    carom_motion motion;
    carom_plots *plots, *last_plots; /* of this run and the one before; either may be NULL */
} carom_timeline;

struct carom_sandbox;

carom_history_span carom_timeline_span(const carom_timeline *timeline);
bool carom_timeline_replaying(const carom_timeline *timeline); /* a recorded future lies ahead */
size_t carom_timeline_size(const carom_timeline *timeline);    /* bytes, of CAROM_DEFAULT_HISTORY_BUDGET */
double carom_timeline_speed(uint32_t slowness);

static inline bool carom_timeline_travelling(const carom_timeline *timeline) {
    return timeline->journey.leg != CAROM_JOURNEY_NONE;
}

/* The step that it is at, or is on its way to. */
uint64_t carom_timeline_cursor(const carom_timeline *timeline);

bool carom_timeline_step(struct carom_sandbox *sandbox, carom_error *error);

/* Pauses, and sets out for a step. A long way is covered over the next frames. */
void carom_timeline_seek(struct carom_sandbox *sandbox, uint64_t step);
void carom_timeline_obey(struct carom_sandbox *sandbox, carom_action action);
void carom_timeline_travel(struct carom_sandbox *sandbox); /* once a frame */

/* Measures a design's plots from now on, replaying the run so far for any that are new. `scene` is built from the
 * design, and is the sandbox's unless there is no run. */
void carom_timeline_plot(struct carom_sandbox *sandbox, const carom_design *design, const carom_scene *scene);

/* Forgets the recorded future, so that the run goes on without what the user did there. */
void carom_timeline_cut(struct carom_sandbox *sandbox);

/* Cuts off any recorded future, and logs a deed that carom_do() is about to carry out. */
bool carom_timeline_note_deed(struct carom_sandbox *sandbox, const carom_deed *deed, carom_error *error);

/* After a change that cannot be replayed, the history starts again at the present. */
void carom_timeline_forget_past(struct carom_sandbox *sandbox);

void carom_timeline_end_run(carom_timeline *timeline); /* its plots become `last_plots` */
void carom_timeline_forget_last_run(carom_timeline *timeline);

#endif
