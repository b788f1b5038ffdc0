/* The view of a world that queries work from: which bodies are near, and where each one's shape is. */
#ifndef CAROM_PHYSICS_LOOKUP_H
#define CAROM_PHYSICS_LOOKUP_H

#include <carom/body.h>

#include "geometry/vector.h"

typedef struct carom_placed_shape {
    carom_body body;
    const carom_shape *shape;
    carom_frame frame; /* of the shape, measured from the `origin` that the lookup was given, to keep precision */
    uint32_t layers;
    bool sensor;
} carom_placed_shape;

/* Returns the fraction of the travel that is still of interest: the present one to go on, or below zero to stop. */
typedef float carom_lookup_visitor(const carom_placed_shape *placed, float fraction, void *user);

/* Visits every body that `box`, measured from `origin`, may meet as it moves by `travel` (which may be zero), and
 * some that it does not. The order varies with the world's history, so ties must be broken by slot. */
void carom_world_lookup(const carom_world *world, vec3s origin, carom_aabb box, vec3s travel,
                        carom_lookup_visitor *visit, void *user);

/* False for a stale handle. */
bool carom_world_place(const carom_world *world, vec3s origin, carom_body body, carom_placed_shape *placed);

#endif
