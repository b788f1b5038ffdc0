/* Where the line origin + fraction * travel meets a shape. The fractions may be of any size or sign. */
#ifndef CAROM_GEOMETRY_RAY_H
#define CAROM_GEOMETRY_RAY_H

#include "geometry/convex.h"

/* The stretch of a line that is in or on a solid. With no travel it is endless. */
typedef struct carom_span {
    double enter, leave;
    vec3s normal; /* where it enters */
} carom_span;

/* False if the line misses. A triangle is not a solid, and is always missed. */
bool carom_line_through_convex(const carom_convex *convex, vec3s origin, vec3s travel, carom_span *span);

/* Watertight: a line cannot pass between triangles that share an edge or a corner. False if it misses, or runs
 * parallel to the triangle. */
bool carom_line_through_triangle(const vec3s corners[3], vec3s origin, vec3s travel, double *fraction);

#endif
