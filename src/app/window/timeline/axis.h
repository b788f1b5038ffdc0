/* A range of numbers laid along the window, and round places for its ticks. */
#ifndef CAROM_WINDOW_AXIS_H
#define CAROM_WINDOW_AXIS_H

#include <carom/design.h>

typedef struct carom_axis {
    double low, high;
    float from, to; /* where those two lie, in points */
} carom_axis;

float carom_axis_place(const carom_axis *axis, double value);
double carom_axis_value(const carom_axis *axis, float place);

void carom_axis_zoom(carom_axis *axis, double about, double factor); /* which multiplies the length of its range */
void carom_axis_slide(carom_axis *axis, double by, double end);      /* and fits the range between zero and `end` */

/* Ticks lie at `spacing` times each whole number from `first` to `last`. */
typedef struct carom_ticks {
    double spacing; /* one, two or five times a power of ten */
    int64_t first, last;
} carom_ticks;

carom_ticks carom_axis_ticks(const carom_axis *axis, float least_gap);
carom_label carom_tick_label(const carom_ticks *ticks, int64_t tick);

/* How much time an axis shows of a run so long. It grows in jumps, so that what is drawn mostly stands still. */
double carom_time_span(double duration);

#endif
