/* What the searches for distance and for depth share: the set of all a - b for two cores, and simplices within it.
 * It holds the origin if they overlap. They work in doubles, because a simplex may join a 2 km floor to a 1 mm part. */
#ifndef CAROM_GEOMETRY_SIMPLEX_H
#define CAROM_GEOMETRY_SIMPLEX_H

#include "geometry/convex.h"
#include "geometry/double3.h"

typedef struct carom_difference {
    const carom_convex *a, *b;
    const carom_frame *frame_a, *frame_b;
    double tolerance; /* a length */
} carom_difference;

typedef struct carom_difference_point {
    double3 at; /* on_a - on_b */
    double3 on_a;
} carom_difference_point;

typedef struct carom_simplex {
    carom_difference_point corners[4];
    uint32_t count;
} carom_simplex;

carom_difference_point carom_difference_support(const carom_difference *difference, double3 direction);

/* Returns the simplex's point nearest the origin, and drops the corners that are not needed to span it. All four are
 * left if the origin is inside. */
carom_difference_point carom_simplex_shrink(carom_simplex *simplex);

/* The shortest way out of the difference from the origin. */
typedef struct carom_way_out {
    double3 direction;
    carom_difference_point exit;
} carom_way_out;

/* `simplex` must hold or touch the origin. */
carom_way_out carom_difference_way_out(const carom_difference *difference, carom_simplex simplex);

#endif
