/* Convex hulls in a plane. */
#ifndef CAROM_GEOMETRY_FIT_RIM_H
#define CAROM_GEOMETRY_FIT_RIM_H

#include "geometry/double3.h"

typedef struct carom_flat_point {
    double x, y;
    size_t index; /* of the point that it is the shadow of */
} carom_flat_point;

/* Finds the corners of the hull of the points' shadows on the plane of `x_axis` and `y_axis`, anticlockwise, and
 * returns their number. A corner must stand out by more than `tolerance`. Needs at least one point; `spare` has room
 * for `count` items and `rim` for twice as many. */
size_t carom_find_rim(const vec3s *points, size_t count, double3 x_axis, double3 y_axis, double tolerance,
                      carom_flat_point *spare, carom_flat_point *rim);

#endif
