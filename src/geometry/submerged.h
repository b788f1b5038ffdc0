/* How a convex shape stands in a fluid: how much of it is under a surface, and how much of it faces a stream. */
#ifndef CAROM_GEOMETRY_SUBMERGED_H
#define CAROM_GEOMETRY_SUBMERGED_H

#include "geometry/convex.h"

typedef struct carom_displacement {
    float volume;
    vec3s moment; /* the volume times its centre */
} carom_displacement;

/* The part of the shape where normal . x is less than the plane's offset. All is in the shape's frame. */
carom_displacement carom_convex_below(const carom_convex *convex, carom_plane plane);

/* The area of its shadow along a unit direction in its frame. */
float carom_convex_shadow(const carom_convex *convex, vec3s direction);

#endif
