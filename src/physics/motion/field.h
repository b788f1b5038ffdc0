/* The world as force generators see it. It is only built when there are any. */
#ifndef CAROM_PHYSICS_MOTION_FIELD_H
#define CAROM_PHYSICS_MOTION_FIELD_H

#include "base/pool.h"
#include "physics/state.h"

typedef struct carom_field {
    CAROM_ARRAY(carom_body) bodies;
    CAROM_ARRAY(vec3s) positions, velocities, forces;
    CAROM_ARRAY(float) masses, charges;
    carom_indices charged;

    carom_indices index_of;            /* by slot */
    CAROM_ARRAY(vec3s) forces_by_slot; /* as the step began */
} carom_field;

void carom_field_free(carom_heap *heap, carom_field *field);

/* Puts every body where its present velocity takes it in `time` seconds. */
void carom_field_extrapolate(carom_field *field, const carom_state *now, float time);

/* Fills `forces` from the positions and velocities, `time` seconds into the step. */
void carom_field_evaluate(carom_field *field, const carom_state *now, carom_pool *pool, float time);

#endif
