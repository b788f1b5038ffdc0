#include "scene/script/library/series.h"

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846

/* Constants in parts that are short enough for their multiples to be exact, after Cody and Waite. */
#define HALF_PI_HIGH 0x1.921fb544p0
#define HALF_PI_MIDDLE 0x1.0b4611a6p-34
#define HALF_PI_LOW 0x1.3198a2e037073p-69
#define LOG_2_HIGH 0x1.62e42feep-1
#define LOG_2_LOW 0x1.a39ef35793c76p-33

/* The sine of the angle plus a number of quarter turns. */
static double shifted_sine(double angle, unsigned quarters) {
    if (!isfinite(angle)) return NAN;
    if (fabs(angle) > 1e6) angle = fmod(angle, 2 * PI);
    const double whole = floor(angle / (PI / 2) + 0.5);
    const double rest = angle - whole * HALF_PI_HIGH - whole * HALF_PI_MIDDLE - whole * HALF_PI_LOW;
    quarters += (unsigned)(int)whole;

    const bool cosine = quarters % 2 == 1;
    double sum = 1;
    for (int n = cosine ? 20 : 21; n > 1; n -= 2) {
        sum = 1 - sum * rest * rest / (n * (n - 1));
    }
    if (!cosine) sum *= rest;
    return quarters % 4 < 2 ? sum : -sum;
}

double carom_series_sin(double angle) {
    return shifted_sine(angle, 0);
}

double carom_series_cos(double angle) {
    return shifted_sine(angle, 1);
}

/* 1 + x/3 + x^2/5 + ..., for x within 0.18 of zero. */
static double odd_reciprocal_series(double x) {
    double sum = 0;
    for (int n = 43; n > 0; n -= 2) {
        sum = 1.0 / n + x * sum;
    }
    return sum;
}

/* For a slope from 0 to 1. */
static double arc_tangent(double slope) {
    const bool steep = slope > 0.4142; /* then measure from the diagonal */
    const double rest = steep ? (slope - 1) / (slope + 1) : slope;
    return (steep ? PI / 4 : 0) + rest * odd_reciprocal_series(-rest * rest);
}

double carom_series_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    const double across = fabs(x), up = fabs(y);
    double angle = up == 0 ? 0 : PI / 4;
    if (up < across) angle = arc_tangent(up / across);
    if (up > across) angle = PI / 2 - arc_tangent(across / up);
    return copysign(signbit(x) ? PI - angle : angle, y);
}

double carom_series_exp(double x) {
    if (isnan(x)) return x;
    if (fabs(x) > 800) return x > 0 ? INFINITY : 0;
    const double doublings = floor(x / LOG_2_HIGH + 0.5);
    const double rest = x - doublings * LOG_2_HIGH - doublings * LOG_2_LOW;
    double sum = 1;
    for (int n = 15; n > 0; n--) {
        sum = 1 + sum * rest / n;
    }
    return ldexp(sum, (int)doublings);
}

double carom_series_log(double x) {
    if (x == 0) return -INFINITY;
    if (x < 0) return NAN;
    if (!isfinite(x)) return x;
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < 0.7071) {
        rest *= 2;
        doublings--;
    }
    const double ratio = (rest - 1) / (rest + 1);
    return doublings * LOG_2_HIGH + (doublings * LOG_2_LOW + 2 * ratio * odd_reciprocal_series(ratio * ratio));
}
