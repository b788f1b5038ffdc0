#include "app/window/timeline/axis.h"

#include <math.h>

#include "app/app.h"
#include "app/window/editor/looks.h"

float carom_axis_place(const carom_axis *axis, double value) {
    return axis->from + (axis->to - axis->from) * (float)((value - axis->low) / (axis->high - axis->low));
}

double carom_axis_value(const carom_axis *axis, float place) {
    return axis->low + (axis->high - axis->low) * (double)((place - axis->from) / (axis->to - axis->from));
}

/* The least that is one of `leads` times a power of ten, and not below `value`. */
static double round_up(double value, const double *leads, size_t count) {
    const double power = pow(10, floor(log10(value)));
    for (size_t i = 0; i < count; i++) {
        if (leads[i] * power >= value) return leads[i] * power;
    }
    return 10 * power;
}

carom_ticks carom_axis_ticks(const carom_axis *axis, float least_gap) {
    static const double LEADS[] = {1, 2, 5};
    const double gaps = fmax(1, (double)(fabsf(axis->to - axis->from) / least_gap));
    const double spacing = round_up((axis->high - axis->low) / gaps, LEADS, CAROM_COUNT(LEADS));
    return (carom_ticks){spacing, (int64_t)ceil(axis->low / spacing - 1e-9),
                         (int64_t)floor(axis->high / spacing + 1e-9)};
}

carom_label carom_tick_label(const carom_ticks *ticks, int64_t tick) {
    return carom_worded("%.7g", (double)tick * ticks->spacing);
}

void carom_axis_zoom(carom_axis *axis, double about, double factor) {
    axis->low = about + (axis->low - about) * factor;
    axis->high = about + (axis->high - about) * factor;
}

void carom_axis_slide(carom_axis *axis, double by, double end) {
    const double length = fmin(axis->high - axis->low, end);
    axis->low = fmax(0, fmin(axis->low + by, end - length));
    axis->high = axis->low + length;
}

double carom_time_span(double duration) {
    static const double LEADS[] = {1, 1.5, 2, 3, 4, 6, 8};
    return round_up(fmax(0.9999 * duration, 1), LEADS, CAROM_COUNT(LEADS));
}
