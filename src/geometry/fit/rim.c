/* Andrew's monotone chain. */
#include "geometry/fit/rim.h"

#include <stdlib.h>

static int compare_points(const void *first, const void *second) {
    const carom_flat_point *a = first, *b = second;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    if (a->y != b->y) return a->y < b->y ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Above zero if the path turns left at `b`. */
static double turn_at(carom_flat_point a, carom_flat_point b, carom_flat_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The first `fixed` corners stay. Returns the new length. */
static size_t extend_chain(carom_flat_point *chain, size_t length, size_t fixed, carom_flat_point next) {
    while (length > fixed && turn_at(chain[length - 2], chain[length - 1], next) <= 0) {
        length--;
    }
    chain[length] = next;
    return length + 1;
}

/* Whether `b` is within `tolerance` of the segment from `a` to `c`. */
static bool lies_between(carom_flat_point a, carom_flat_point b, carom_flat_point c, double tolerance) {
    const double3 span = {c.x - a.x, c.y - a.y, 0}, offset = {b.x - a.x, b.y - a.y, 0};
    const double share = d3_length2(span) > 0 ? d3_dot(offset, span) / d3_length2(span) : 0;
    return d3_length(d3_add_scaled(offset, span, -fmin(fmax(share, 0), 1))) <= tolerance;
}

static size_t drop_blunt_corners(carom_flat_point *rim, size_t count, double tolerance) {
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (!lies_between(rim[kept - 1], rim[i], rim[(i + 1) % count], tolerance)) rim[kept++] = rim[i];
    }
    if (kept > 2 && lies_between(rim[kept - 1], rim[0], rim[1], tolerance)) rim[0] = rim[--kept];
    return kept;
}

size_t carom_find_rim(const vec3s *points, size_t count, double3 x_axis, double3 y_axis, double tolerance,
                      carom_flat_point *spare, carom_flat_point *rim) {
    for (size_t i = 0; i < count; i++) {
        spare[i] = (carom_flat_point){d3_dot(d3_from(points[i]), x_axis), d3_dot(d3_from(points[i]), y_axis), i};
    }
    qsort(spare, count, sizeof *spare, compare_points);

    rim[0] = spare[0];
    size_t length = 1;
    for (size_t i = 1; i < count; i++) {
        length = extend_chain(rim, length, 1, spare[i]);
    }
    const size_t lower_length = length;
    for (size_t i = count - 1; i > 0; i--) {
        length = extend_chain(rim, length, lower_length, spare[i - 1]);
    }
    if (length > 1) length--; /* it ends where it began */
    return tolerance > 0 ? drop_blunt_corners(rim, length, tolerance) : length;
}
