/* What the sticks around a particle make of moving air. */
#ifndef CAROM_PHYSICS_FORCES_SAIL_H
#define CAROM_PHYSICS_FORCES_SAIL_H

#include <carom/force.h>

typedef struct carom_sail {
    float area;   /* m^2, seen square on */
    vec3s caught; /* the part of the flow that it resists: across a rope, or along the normal of a cloth */
} carom_sail;

/* False for a body, and for a particle that is in no cage and has no stick that collides. */
bool carom_find_sail(const carom_force_field *field, size_t index, vec3s flow, carom_sail *sail);

#endif
