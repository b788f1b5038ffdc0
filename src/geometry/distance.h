/* The nearest points of two convex shapes. */
#ifndef CAROM_GEOMETRY_DISTANCE_H
#define CAROM_GEOMETRY_DISTANCE_H

#include "geometry/convex.h"

typedef struct carom_nearest {
    float distance; /* negative where they overlap: the depth of the shortest way out */
    vec3s normal;   /* unit, from a towards b */
    vec3s on_a, on_b;
} carom_nearest;

/* The results are in the coordinates that both frames are given in. */
carom_nearest carom_convex_nearest(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                                   const carom_frame *frame_b);

/* The same for a caller who needs less. The distance may be off by `tolerance`. If it is above `far`, it may instead be
 * the separation along the normal, which is at least four fifths of it, and then the points are only
 * near the nearest. */
carom_nearest carom_convex_nearest_roughly(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                                           const carom_frame *frame_b, float tolerance, float far);

#endif
