/* The shapes that can be launched. */
#ifndef CAROM_WINDOW_MISSILE_H
#define CAROM_WINDOW_MISSILE_H

#include <carom/shape.h>

typedef enum carom_missile {
    CAROM_MISSILE_SPHERE,
    CAROM_MISSILE_BOX,
    CAROM_MISSILE_CAPSULE,
    CAROM_MISSILE_CYLINDER,
    CAROM_MISSILE_HULL,
    CAROM_MISSILE_COMPOUND,
    CAROM_MISSILE_COUNT,
} carom_missile;

const char *carom_missile_name(carom_missile missile);

/* About as big as a sphere of that radius, and within twice the radius of its origin. Returns NULL on failure. */
carom_shape *carom_missile_create_shape(carom_missile missile, float radius, carom_error *error);

#endif
