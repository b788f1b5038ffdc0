#include "app/window/timeline/chart.h"

#include <math.h>
#include <string.h>

#include "app/app.h"
#include "app/window/editor/looks.h"

static const uint32_t COLORS[] = {0x6cb8ff, 0xffa94d, 0x5fd68b, 0xff7ae0, 0xffe14d, 0x4de3d0, 0xb995ff, 0xff6b6b};
static const carom_ui_style SCALE = {CAROM_UI_SMALL, CAROM_COLOR_DIM};
static const float LEVEL_GAP = 18, TIME_GAP = 52, LABEL_GAP = 5;
static const double NEGLIGIBLE = 1e-4; /* of a vector's largest component */

enum { MOST_POINTS = 1024 };

/* ---- What it shows ---- */

typedef struct stretch {
    size_t first, end;
} stretch;

/* The samples in view, and one more each way so that lines reach the edges. */
static stretch in_view(const carom_chart *chart, const carom_plots *plots, size_t column) {
    const size_t count = column == SIZE_MAX ? 0 : carom_plots_sample_count(plots);
    if (count == 0) return (stretch){0};
    const size_t first = carom_plots_nearest(plots, chart->time.low);
    const size_t last = carom_plots_nearest(plots, chart->time.high);
    return (stretch){first > 0 ? first - 1 : 0, last + 1 < count ? last + 2 : count};
}

static void take_in_column(const carom_chart *chart, carom_chart_line *line, const carom_plots *plots, size_t column) {
    const stretch samples = in_view(chart, plots, column);
    for (size_t i = samples.first; i < samples.end; i++) {
        const double value = (double)carom_plots_sample(plots, i).values[column];
        if (!isfinite(value)) continue;
        if (value < line->low) line->low = value;
        if (value > line->high) line->high = value;
    }
}

static carom_chart_line line_of(const carom_chart *chart, const carom_curve *curve, size_t column) {
    const size_t before = chart->last_plots ? carom_plots_find(chart->last_plots, curve->title.text) : SIZE_MAX;
    carom_chart_line line = {curve, column, before, .low = INFINITY, .high = -INFINITY};
    take_in_column(chart, &line, chart->plots, line.now);
    take_in_column(chart, &line, chart->last_plots, line.before);
    return line;
}

static double size_of(const carom_chart_line *line) {
    return fmax(0, fmax(-line->low, line->high));
}

/* Motion along one axis gets one line, and not that and two of zero. */
static void add_plot(carom_chart *chart, const carom_curve *curves, size_t first, size_t components) {
    carom_chart_line lines[3];
    double largest = 0;
    for (size_t i = 0; i < components; i++) {
        lines[i] = line_of(chart, &curves[first + i], first + i);
        largest = fmax(largest, size_of(&lines[i]));
    }
    for (size_t i = 0; i < components && chart->line_count < CAROM_MOST_LINES; i++) {
        if (largest > 0 ? size_of(&lines[i]) < NEGLIGIBLE * largest : i > 0) continue;
        lines[i].color = COLORS[chart->line_count % CAROM_COUNT(COLORS)];
        chart->lines[chart->line_count++] = lines[i];
    }
}

/* A value that barely changes is shown from zero. Magnified, its rounding would look like a trend. */
static void fit_range(carom_chart *chart) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < chart->line_count; i++) {
        low = fmin(low, chart->lines[i].low);
        high = fmax(high, chart->lines[i].high);
    }
    if (!(high - low > 1e-3 * fmax(fabs(low), fabs(high)))) {
        low = fmin(low, 0);
        high = fmax(high, 0);
    }
    const double margin = high > low ? 0.08 * (high - low) : 1;
    chart->value.low = low - margin;
    chart->value.high = high + margin;
}

void carom_chart_gather(carom_chart *chart) {
    size_t count = 0;
    const carom_curve *curves = carom_plots_curves(chart->plots, &count);
    for (size_t i = 0; i < count; i++) {
        if (curves[i].component > 0 || strcmp(carom_curve_unit(&curves[i]), chart->unit) != 0) continue;
        add_plot(chart, curves, i, curves[i].field->type == CAROM_VALUE_VECTOR ? 3 : 1);
    }
    fit_range(chart);
}

float carom_chart_value(const carom_plots *plots, size_t column, double time) {
    const size_t count = column == SIZE_MAX ? 0 : carom_plots_sample_count(plots);
    if (count == 0) return NAN;
    const carom_sample sample = carom_plots_sample(plots, carom_plots_nearest(plots, time));
    const double interval = carom_plots_sample(plots, count - 1).time / (double)count;
    return time <= sample.time + 2 * interval ? sample.values[column] : NAN;
}

/* ---- Drawing ---- */

static void draw_rule(const carom_chart *chart, carom_ui_rect rule, bool is_zero) {
    carom_ui_draw_rect(chart->ui, rule, 0, (carom_ui_pen){carom_ui_faded(0xffffff, is_zero ? 0.3f : 0.08f), 0});
}

float carom_chart_scale_width(const carom_chart *chart) {
    const carom_ticks levels = carom_axis_ticks(&chart->value, LEVEL_GAP);
    float width = 0;
    for (int64_t tick = levels.first; tick <= levels.last; tick++) {
        width = fmaxf(width, carom_ui_text_width(chart->ui, SCALE.font, carom_tick_label(&levels, tick).text));
    }
    return width + LABEL_GAP;
}

carom_ui_rect carom_chart_field(const carom_chart *chart) {
    const carom_axis *time = &chart->time, *value = &chart->value;
    return (carom_ui_rect){time->from, value->to, time->to - time->from, value->from - value->to};
}

void carom_chart_draw_axes(const carom_chart *chart) {
    const carom_axis *time = &chart->time, *value = &chart->value;
    const carom_ui_rect field = carom_chart_field(chart);
    carom_ui_draw_rect(chart->ui, field, 0, (carom_ui_pen){CAROM_COLOR_DARK, 0});

    const carom_ticks levels = carom_axis_ticks(value, LEVEL_GAP);
    for (int64_t tick = levels.first; tick <= levels.last; tick++) {
        const float y = carom_axis_place(value, (double)tick * levels.spacing);
        draw_rule(chart, (carom_ui_rect){field.x, y, field.width, 1}, tick == 0);
        carom_ui_draw_text(chart->ui, SCALE, xy(field.x - LABEL_GAP, y), xy(1, 0.5f),
                           carom_tick_label(&levels, tick).text);
    }
    const carom_ticks times = carom_axis_ticks(time, TIME_GAP);
    for (int64_t tick = times.first; tick <= times.last; tick++) {
        const float x = carom_axis_place(time, (double)tick * times.spacing);
        draw_rule(chart, (carom_ui_rect){x, field.y, 1, field.height}, tick == 0);
        const carom_label label = carom_worded("%s s", carom_tick_label(&times, tick).text);
        carom_ui_draw_text(chart->ui, SCALE, xy(x, value->from + 2), xy(0.5f, 0), label.text);
    }
}

/* Of the samples from `first` that share a column of the screen, draws on the least and the greatest in their order, so
 * that no peak is lost however long the run. Returns the index of the next. */
static size_t add_extremes(const carom_chart *chart, const carom_plots *plots, size_t column, size_t first,
                           vec2s *points) {
    const double until =
        carom_axis_value(&chart->time, carom_axis_place(&chart->time, carom_plots_sample(plots, first).time) + 1);
    carom_sample least = carom_plots_sample(plots, first), greatest = least;
    size_t next = first + 1;
    for (; next < carom_plots_sample_count(plots); next++) {
        const carom_sample sample = carom_plots_sample(plots, next);
        if (sample.time >= until || !isfinite(sample.values[column])) break;
        if (sample.values[column] < least.values[column]) least = sample;
        if (sample.values[column] > greatest.values[column]) greatest = sample;
    }
    for (int i = 0; i < 2; i++) {
        const carom_sample *sample = (least.step <= greatest.step) == (i == 0) ? &least : &greatest;
        points[i] = xy(carom_axis_place(&chart->time, sample->time),
                       carom_axis_place(&chart->value, (double)sample->values[column]));
    }
    return next;
}

static void draw_column(const carom_chart *chart, const carom_plots *plots, size_t column, carom_ui_pen pen) {
    vec2s points[MOST_POINTS];
    size_t count = 0;
    const stretch samples = in_view(chart, plots, column);
    for (size_t i = samples.first; i < samples.end;) {
        const bool is_gap = !isfinite(carom_plots_sample(plots, i).values[column]);
        if (count > 0 && (is_gap || count + 2 > MOST_POINTS)) {
            carom_ui_draw_polyline(chart->ui, points, count, pen);
            points[0] = points[count - 1];
            count = is_gap ? 0 : 1;
        }
        if (is_gap) {
            i++;
            continue;
        }
        i = add_extremes(chart, plots, column, i, &points[count]);
        count += points[count].x == points[count + 1].x ? 1 : 2;
    }
    if (count > 1) carom_ui_draw_polyline(chart->ui, points, count, pen);
}

/* The first line is the thickest, since it is often a total that another runs along. */
void carom_chart_draw_lines(const carom_chart *chart) {
    carom_ui_begin_clip(chart->ui, carom_chart_field(chart));
    for (size_t i = 0; i < chart->line_count; i++) {
        const carom_chart_line *line = &chart->lines[i];
        draw_column(chart, chart->last_plots, line->before, (carom_ui_pen){carom_ui_faded(line->color, 0.35f), 1.5f});
    }
    for (size_t i = 0; i < chart->line_count; i++) {
        const carom_chart_line *line = &chart->lines[i];
        draw_column(chart, chart->plots, line->now, (carom_ui_pen){line->color, i == 0 ? 3 : 1.5f});
    }
    carom_ui_end_clip();
}

void carom_chart_draw_cursor(const carom_chart *chart, double time, uint32_t color) {
    if (time < chart->time.low || time > chart->time.high) return;
    const float x = carom_axis_place(&chart->time, time);
    const carom_ui_rect rule = {x, chart->value.to, 1, chart->value.from - chart->value.to};
    carom_ui_draw_rect(chart->ui, rule, 0, (carom_ui_pen){color, 0});
    for (size_t i = 0; i < chart->line_count; i++) {
        const float value = carom_chart_value(chart->plots, chart->lines[i].now, time);
        if (!isfinite(value)) continue;
        const vec2s point = xy(x + 0.5f, carom_axis_place(&chart->value, (double)value));
        carom_ui_draw_circle(chart->ui, point, 3, (carom_ui_pen){chart->lines[i].color, 0});
    }
}
