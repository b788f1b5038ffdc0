/* One convex shape moving in a straight line, without turning, towards another. */
#ifndef CAROM_GEOMETRY_SWEEP_H
#define CAROM_GEOMETRY_SWEEP_H

#include "geometry/distance.h"

typedef struct carom_sweep {
    const carom_convex *mover, *target;
    const carom_frame *start, *target_frame;
    vec3s travel;
    float skin; /* an overlap no deeper than this is only a touch */
} carom_sweep;

typedef struct carom_impact {
    float fraction;
    vec3s point;  /* on the target */
    vec3s normal; /* out of the target */
    bool started_inside;
} carom_impact;

/* Whether the shapes so much as touch on the way. */
bool carom_sweep_touches(const carom_sweep *sweep);

/* Finds the first touch, if it comes by the fraction `limit` and the mover would go on to sink deeper than the skin. */
bool carom_sweep_impact(const carom_sweep *sweep, float limit, carom_impact *impact);

#endif
