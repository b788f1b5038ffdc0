/* One chart: the curves that share a unit, over their axes. */
#ifndef CAROM_WINDOW_CHART_H
#define CAROM_WINDOW_CHART_H

#include <carom/plot.h>

#include "app/window/timeline/axis.h"
#include "app/window/ui/canvas.h"

enum { CAROM_MOST_LINES = 32 };

typedef struct carom_chart_line {
    const carom_curve *curve;
    size_t now, before; /* its column in this run and in the last; the latter may be SIZE_MAX */
    double low, high;   /* over both; `low` is above `high` if it has no values */
    uint32_t color;
} carom_chart_line;

typedef struct carom_chart {
    const carom_ui *ui;
    const carom_plots *plots, *last_plots; /* the latter may be NULL */
    const char *unit;
    carom_chart_line lines[CAROM_MOST_LINES];
    size_t line_count;
    carom_axis time, value;
} carom_chart;

/* Finds the lines of the chart's unit, and the range of their values over that of the time axis. */
void carom_chart_gather(carom_chart *chart);

float carom_chart_scale_width(const carom_chart *chart); /* of its labels; the value axis must be placed */

/* These need both axes to be placed. */
carom_ui_rect carom_chart_field(const carom_chart *chart);
void carom_chart_draw_axes(const carom_chart *chart);
void carom_chart_draw_lines(const carom_chart *chart);
void carom_chart_draw_cursor(const carom_chart *chart, double time, uint32_t color);

/* At the sample nearest to a time. NaN if there is no such column, or the run did not last so long. */
float carom_chart_value(const carom_plots *plots, size_t column, double time);

static inline const char *carom_curve_unit(const carom_curve *curve) {
    return curve->field->unit ? curve->field->unit : "";
}

#endif
