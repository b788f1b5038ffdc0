/* Which bodies meet which. */
#ifndef CAROM_PHYSICS_CONTACT_FILTER_H
#define CAROM_PHYSICS_CONTACT_FILTER_H

#include "physics/state.h"

/* One of two bodies, given by their flags, must be able to respond; or be a sensor that a kinematic body can trip. */
static inline bool carom_types_meet(unsigned a, unsigned b) {
    if (a & b & CAROM_SENSOR) return false;
    return ((a | b) & CAROM_DYNAMIC) || (((a | b) & CAROM_KINEMATIC) && ((a | b) & CAROM_SENSOR));
}

static inline bool carom_filters_meet(carom_filter a, carom_filter b) {
    return (a.layers & b.mask) != 0 && (b.layers & a.mask) != 0;
}

/* Both of the above, and no joint between them forbids it. */
bool carom_may_meet(const carom_state *now, uint32_t a, uint32_t b);

#endif
