/* To water and air, a whole cage is a closed box, whose corners share what it meets. */
#ifndef CAROM_PHYSICS_FORCES_CRATE_H
#define CAROM_PHYSICS_FORCES_CRATE_H

#include <carom/force.h>

#include "geometry/convex.h"

/* A cage as one of its particles sees it. */
typedef struct carom_crate {
    carom_convex box;  /* round the outsides of the corners */
    carom_frame frame; /* about that particle, in world axes */
    vec3s reach;       /* from the middle to the corners' centres, along each axis */
    vec3s corner;      /* which one the particle is: -1 or 1 along each axis, or zero for the centre */
    float mass;        /* of all nine */
} carom_crate;

/* False unless the index is that of a particle in a whole cage. */
bool carom_find_crate(const carom_force_field *field, size_t index, carom_crate *crate);

/* The share that the particle takes of a load at a point in the box's frame. The shares have the load's moment. */
float carom_crate_share(const carom_crate *crate, vec3s point);

#endif
