#ifndef CAROM_PHYSICS_FORCES_INVERSE_SQUARE_H
#define CAROM_PHYSICS_FORCES_INVERSE_SQUARE_H

#include "geometry/vector.h"

/* The direction of `offset` over its length squared. Within a micrometre there is no direction to speak of, and so
 * no force. */
static inline vec3s carom_inverse_square(vec3s offset) {
    const float distance2 = v3_length2(offset);
    return distance2 > 1e-12f ? v3_scale(offset, 1 / (distance2 * sqrtf(distance2))) : v3_zero();
}

#endif
