/* The charts side by side, each with its title and its legend. */
#include <math.h>
#include <string.h>

#include "app/window/editor/looks.h"
#include "app/window/timeline/chart.h"
#include "app/window/timeline/deck.h"
#include "app/window/ui/popups.h"

static const float MARGIN = 10, TITLE_HEIGHT = 24, LEAST_SCALE_WIDTH = 30, SCALE_HEIGHT = 18, ROW_HEIGHT = 16;
static const float NARROWEST_CHART = 230, LOWEST_CHART = 90, USUAL_CHART = 170, LEGEND_WIDTH = 210;
static const carom_ui_style TEXT = {CAROM_UI_SMALL, CAROM_COLOR_TEXT}, DIM = {CAROM_UI_SMALL, CAROM_COLOR_DIM};

static const double ZOOM_PER_NOTCH = 1.4;

enum { MOST_CHARTS = 16, FEWEST_STEPS_IN_VIEW = 8 };

static carom_label title_of(const carom_chart *chart) {
    const carom_field *field = chart->lines[0].curve->field;
    bool alike = true;
    for (size_t i = 1; i < chart->line_count; i++) {
        alike &= strcmp(chart->lines[i].curve->field->name, field->name) == 0;
    }
    const carom_label name = carom_caption_of(alike                           ? field->name
                                              : strcmp(chart->unit, "J") == 0 ? "energy"
                                                                              : "values");
    return *chart->unit ? carom_worded("%s (%s)", name.text, carom_unit_caption(chart->unit).text) : name;
}

/* To five figures of the chart's range, so that rounding reads as the zero that it is. */
static carom_label reading(const carom_chart *chart, float value) {
    if (!isfinite(value)) return carom_worded("-");
    const double size = fmax(fabs(chart->value.low), fabs(chart->value.high));
    const double grain = pow(10, floor(log10(size)) - 4);
    return carom_worded("%.7g", round((double)value / grain) * grain + 0.0);
}

static void show_legend_row(const carom_chart *chart, const carom_chart_line *line, double time, carom_ui_rect row) {
    const carom_ui *ui = chart->ui;
    const float middle = row.y + row.height / 2;
    float right = row.x + row.width;
    carom_label before = {""};
    if (line->before != SIZE_MAX) {
        before = carom_worded(" (%s)", reading(chart, carom_chart_value(chart->last_plots, line->before, time)).text);
        carom_ui_draw_text(ui, DIM, xy(right, middle), xy(1, 0.5f), before.text);
        right -= carom_ui_text_width(ui, CAROM_UI_SMALL, before.text);
    }
    const carom_label now = reading(chart, carom_chart_value(chart->plots, line->now, time));
    carom_ui_draw_text(ui, TEXT, xy(right, middle), xy(1, 0.5f), now.text);
    right -= carom_ui_text_width(ui, CAROM_UI_SMALL, now.text) + 6;

    carom_ui_draw_rect(ui, (carom_ui_rect){row.x, middle - 1.5f, 10, 3}, 1, (carom_ui_pen){line->color, 0});
    carom_ui_begin_clip(ui, (carom_ui_rect){row.x, row.y, fmaxf(0, right - row.x), row.height});
    carom_ui_draw_text(ui, DIM, xy(row.x + 15, middle), xy(0, 0.5f), line->curve->title.text);
    carom_ui_end_clip();
    carom_ui_name_place(ui, carom_worded("%.200s = %s%s", line->curve->title.text, now.text, before.text).text, row);
}

/* The lines for which the legend has no room are in its tooltip. */
static void show_the_rest(const carom_chart *chart, size_t first, double time, carom_ui_rect row) {
    const carom_label more = carom_worded("and %zu more", chart->line_count - first);
    carom_ui_draw_text(chart->ui, DIM, xy(row.x + 15, row.y + row.height / 2), xy(0, 0.5f), more.text);
    if (!carom_ui_area(chart->ui, more.text, row).hovered) return;
    char list[CAROM_MOST_LINES * 128] = "";
    for (size_t i = first, length = 0; i < chart->line_count; i++) {
        const carom_chart_line *line = &chart->lines[i];
        const carom_label value = reading(chart, carom_chart_value(chart->plots, line->now, time));
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%.100s: %.20s", i > first ? "\n" : "",
                                   line->curve->title.text, value.text);
    }
    carom_ui_tooltip(chart->ui, more.text, NULL, list);
}

/* Along the foot of `rect`, of which it takes at most half. Returns its height. */
static float show_legend(const carom_chart *chart, double time, carom_ui_rect rect) {
    const size_t columns = (size_t)fmaxf(1, floorf(rect.width / LEGEND_WIDTH));
    const size_t most_rows = (size_t)fmaxf(1, floorf(rect.height / 2 / ROW_HEIGHT));
    const size_t wanted_rows = (chart->line_count + columns - 1) / columns;
    const size_t rows = wanted_rows < most_rows ? wanted_rows : most_rows;
    const size_t shown = wanted_rows > rows ? rows * columns - 1 : chart->line_count;
    const float width = fminf((rect.width + MARGIN) / (float)columns, 1.3f * LEGEND_WIDTH);
    const float height = (float)rows * ROW_HEIGHT;
    for (size_t i = 0; i <= shown && i < chart->line_count; i++) {
        const size_t row = i / columns;
        const carom_ui_rect cell = {rect.x + (float)(i % columns) * width,
                                    rect.y + rect.height - height + (float)row * ROW_HEIGHT, width - MARGIN,
                                    ROW_HEIGHT};
        if (i < shown) {
            show_legend_row(chart, &chart->lines[i], time, cell);
        } else {
            show_the_rest(chart, shown, time, cell);
        }
    }
    return height;
}

static void show_title(carom_deck *deck, const carom_chart *chart, double time, carom_ui_rect rect) {
    const carom_ui *ui = chart->ui;
    const float middle = rect.y + TITLE_HEIGHT / 2, button = rect.x + rect.width - CAROM_UI_CONTROL_HEIGHT;
    const bool compared = chart->lines[0].before != SIZE_MAX;
    const carom_label title = title_of(chart);
    const carom_label moment = carom_worded("at %.3f s%s", time, compared ? " (last run: faint)" : "");
    const float moment_at = button - 6 - carom_ui_text_width(ui, CAROM_UI_SMALL, moment.text);
    carom_ui_draw_text(ui, (carom_ui_style){CAROM_UI_BODY, CAROM_COLOR_TEXT}, xy(rect.x, middle), xy(0, 0.5f),
                       title.text);
    if (rect.x + carom_ui_text_width(ui, CAROM_UI_BODY, title.text) + 6 < moment_at) {
        carom_ui_draw_text(ui, DIM, xy(moment_at, middle), xy(0, 0.5f), moment.text);
    }

    const carom_label label = carom_worded("Remove %s", title.text);
    carom_ui_move_to(ui, button, rect.y);
    const carom_ui_button cross = {label.text, "M 5 5 L 11 11 M 11 5 L 5 11", CAROM_UI_CONTROL_HEIGHT, .flat = true,
                                   .icon_only = true};
    const bool removing = carom_ui_push_button(ui, &cross);
    carom_ui_tooltip(ui, "Remove this chart", NULL, NULL);
    if (!removing) return;
    carom_id plots[CAROM_MOST_LINES];
    for (size_t i = 0; i < chart->line_count; i++) {
        plots[i] = chart->lines[i].curve->plot;
    }
    carom_plot_menu_remove(deck, plots, chart->line_count);
}

static double duration_of(const carom_plots *plots) {
    const size_t count = plots ? carom_plots_sample_count(plots) : 0;
    return count > 0 ? carom_plots_sample(plots, count - 1).time : 0;
}

static double whole_time(const carom_timeline *timeline) {
    return carom_time_span(fmax(duration_of(timeline->plots), duration_of(timeline->last_plots)));
}

/* The wheel zooms all the charts about the pointer, and the middle button slides them. */
static void navigate(carom_deck *deck, carom_axis time, const carom_ui_touch *touch) {
    const bool zooming = touch->hovered && touch->wheel != 0, sliding = touch->held[CAROM_UI_MIDDLE];
    if (!zooming && !sliding) return;
    const double pointed = carom_axis_value(&time, touch->pointer.x);
    const double dragged = sliding ? pointed - carom_axis_value(&time, touch->pointer.x + touch->moved.x) : 0;
    const double closest = FEWEST_STEPS_IN_VIEW * carom_deck_timestep(deck) / (time.high - time.low);
    const double whole = whole_time(carom_deck_timeline(deck));
    if (zooming) carom_axis_zoom(&time, pointed, fmax(closest, pow(ZOOM_PER_NOTCH, -touch->wheel)));
    carom_axis_slide(&time, dragged, whole);
    deck->zoomed = time.high - time.low < whole;
    deck->zoom = time;
}

/* A zoomed view turns the page when the run's cursor moves out of it. */
static carom_axis time_in_view(carom_deck *deck) {
    const double whole = whole_time(carom_deck_timeline(deck)), now = carom_deck_time(deck);
    carom_axis *zoom = &deck->zoom;
    const bool left_behind = now != deck->followed_time && (now < zoom->low || now > zoom->high);
    deck->followed_time = now;
    deck->zoomed &= zoom->high - zoom->low < whole;
    if (!deck->zoomed) return (carom_axis){.high = whole};
    carom_axis_slide(zoom, left_behind ? now - (3 * zoom->low + zoom->high) / 4 : 0, whole);
    return *zoom;
}

/* Returns the time that the pointer is on, or NaN. */
static double show_chart(carom_deck *deck, carom_chart *chart, carom_ui_rect rect) {
    const double now = carom_deck_time(deck), read_at = deck->hovering ? deck->hover_time : now;
    carom_chart_gather(chart);
    show_title(deck, chart, read_at, rect);
    const float legend = show_legend(chart, read_at, rect);
    chart->value.to = rect.y + TITLE_HEIGHT;
    chart->value.from = fmaxf(rect.y + rect.height - legend - SCALE_HEIGHT, chart->value.to + 1);
    chart->time.from = rect.x + ceilf(fmaxf(LEAST_SCALE_WIDTH, carom_chart_scale_width(chart)));
    chart->time.to = rect.x + rect.width - MARGIN;

    carom_chart_draw_axes(chart);
    carom_chart_draw_lines(chart);
    if (deck->hovering) carom_chart_draw_cursor(chart, deck->hover_time, carom_ui_faded(0xffffff, 0.35f));
    carom_chart_draw_cursor(chart, now, CAROM_COLOR_TEXT);

    const carom_ui_touch touch = carom_ui_area(chart->ui, title_of(chart).text, carom_chart_field(chart));
    const double timestep = carom_deck_timestep(deck);
    const double inside =
        fmax(chart->time.low, fmin(carom_axis_value(&chart->time, touch.pointer.x), chart->time.high));
    const double pointed = timestep * round(inside / timestep);
    navigate(deck, chart->time, &touch);
    if (!touch.held[CAROM_UI_LEFT]) return touch.hovered ? pointed : (double)NAN;
    carom_deck_seek_time(deck, pointed);
    deck->followed_time = carom_deck_time(deck);
    return NAN;
}

static size_t list_units(const carom_plots *plots, const char **units) {
    size_t curve_count = 0, count = 0;
    const carom_curve *curves = carom_plots_curves(plots, &curve_count);
    for (size_t i = 0; i < curve_count && count < MOST_CHARTS; i++) {
        size_t same = 0;
        while (same < count && strcmp(units[same], carom_curve_unit(&curves[i])) != 0) {
            same++;
        }
        if (same == count) units[count++] = carom_curve_unit(&curves[i]);
    }
    return count;
}

static void show_hint(const carom_ui *ui, carom_ui_rect rect, const char *hint) {
    if (rect.height < ROW_HEIGHT) return;
    carom_ui_draw_text(ui, DIM, xy(rect.x + rect.width / 2, rect.y + rect.height / 2), xy(0.5f, 0.5f), hint);
}

static bool page_button(const carom_ui *ui, const char *label, const char *icon, bool usable, vec2s place) {
    carom_ui_move_to(ui, place.x, place.y);
    const carom_ui_button button = {label, icon, CAROM_UI_CONTROL_HEIGHT, .disabled = !usable, .icon_only = true};
    const bool pushed = carom_ui_push_button(ui, &button);
    carom_ui_tooltip(ui, label, NULL, NULL);
    return pushed;
}

/* Of `count` charts there is room for `shown`, and a new one comes into view. The buttons go at the right of `rect`. */
static void choose_first_chart(carom_deck *deck, size_t count, size_t shown, carom_ui_rect rect) {
    const size_t last = count - shown;
    if (deck->first_chart > last || count == deck->chart_count + 1) deck->first_chart = last;
    deck->chart_count = count;
    if (last == 0) return;
    const carom_ui *ui = deck->studio->ui;
    const float x = rect.x + rect.width, middle = roundf(rect.y + rect.height / 2);
    const bool back = page_button(ui, "Earlier charts", "M 10 4 L 6 8 L 10 12", deck->first_chart > 0,
                                  xy(x, middle - CAROM_UI_CONTROL_HEIGHT - 2));
    const bool on = page_button(ui, "More charts", "M 6 4 L 10 8 L 6 12", deck->first_chart < last, xy(x, middle + 2));
    deck->first_chart = deck->first_chart + on - back;
}

static void show_grid(carom_deck *deck, const char *const *units, size_t count, size_t columns, carom_ui_rect rect) {
    const carom_timeline *timeline = carom_deck_timeline(deck);
    const size_t rows = (count + columns - 1) / columns;
    const float width = (rect.width - MARGIN) / (float)columns, height = rect.height / (float)rows;
    const carom_axis time = time_in_view(deck);
    double hover_time = NAN;
    for (size_t i = 0; i < count; i++) {
        const size_t row = i / columns;
        carom_chart chart = {deck->studio->ui, timeline->plots, timeline->last_plots, units[i], .time = time};
        const carom_ui_rect cell = {roundf(rect.x + MARGIN + (float)(i % columns) * width),
                                    roundf(rect.y + (float)row * height), width - 2 * MARGIN, height - MARGIN / 2};
        carom_ui_begin_numbered_scope(i);
        hover_time = fmax(hover_time, show_chart(deck, &chart, cell));
        carom_ui_end_scope();
    }
    deck->hovering = !isnan(hover_time);
    deck->hover_time = hover_time;
}

static size_t how_many_fit(float room, float each, size_t most) {
    return (size_t)fmaxf(1, fminf(floorf(room / each), (float)most));
}

void carom_charts_show(carom_deck *deck, carom_ui_rect rect) {
    const carom_plots *plots = carom_deck_timeline(deck)->plots;
    const char *units[MOST_CHARTS];
    const size_t count = plots ? list_units(plots, units) : 0;
    if (count == 0 || rect.height < LOWEST_CHART) {
        show_hint(deck->studio->ui, rect,
                  count == 0 ? "Choose Plot to measure energy, momentum or any value of the selection."
                             : "Drag the top edge of this pane up to see the plots.");
        return;
    }
    const size_t columns = how_many_fit(rect.width, NARROWEST_CHART, count);
    const size_t rows = how_many_fit(rect.height, USUAL_CHART, (count + columns - 1) / columns);
    const size_t shown = count < rows * columns ? count : rows * columns;
    if (shown < count) rect.width -= CAROM_UI_CONTROL_HEIGHT + MARGIN / 2;
    choose_first_chart(deck, count, shown, rect);
    show_grid(deck, units + deck->first_chart, shown, (shown + rows - 1) / rows, rect);
}
