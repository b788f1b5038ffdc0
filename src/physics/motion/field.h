/* The world as force generators see it. It is only built when there are any. */
#ifndef CAROM_PHYSICS_MOTION_FIELD_H
#define CAROM_PHYSICS_MOTION_FIELD_H

#include "base/pool.h"
#include "physics/state.h"

typedef struct carom_field_store {
    /* By index: the bodies, and then the particles. */
    CAROM_ARRAY(carom_body) bodies;
    CAROM_ARRAY(carom_bulk) bulks;
    CAROM_ARRAY(carom_particle) particles;
    CAROM_ARRAY(vec3s) positions, velocities, forces, torques;
    CAROM_ARRAY(vec3s) held_forces; /* the part of the bodies' forces that comes from held generators */
    CAROM_ARRAY(float) masses, charges, radii;
    CAROM_ARRAY(float) entrained, next_entrained;
    carom_indices charged;
    carom_indices cage_of; /* the whole cage that a particle is part of, or CAROM_NONE */

    /* By slot. The loads are those to be held throughout the step. */
    carom_indices index_of, index_of_particle;
    CAROM_ARRAY(vec3s) forces_by_slot, torques_by_slot, particle_forces;

    bool staged; /* some generator is not held, so free bodies must evaluate it at each stage */
} carom_field_store;

void carom_field_free(carom_heap *heap, carom_field_store *field);

/* Lists the bodies and particles, each where a force that is held over the step should see it. */
bool carom_field_gather(carom_field_store *field, const carom_state *now, carom_heap *heap);

/* Puts everything where its present velocity takes it in `time` seconds. */
void carom_field_extrapolate(carom_field_store *field, const carom_state *now, float time);

/* Fills the bodies' `forces` from the positions and velocities, `time` seconds into the step. */
void carom_field_evaluate(carom_field_store *field, const carom_state *now, carom_pool *pool, float time);

/* The commit's part: takes the forces that change with age through the step. */
void carom_age_forces(carom_state *state);

/* The commit's part: gives what is awake the fluid that the generators have asked for. */
void carom_commit_entrained(carom_world *world);

/* For when the last generator goes. */
void carom_shed_entrained(carom_world *world);

/* Whether a force from the generators has changed enough to wake what fell asleep under it. */
bool carom_force_wakes(vec3s before, vec3s now, vec3s weight);

/* What floats may sleep, but only below this speed in m/s, since it bobs slowly about its true depth. */
#define CAROM_QUIET_SPEED_AFLOAT 5e-4f

/* Whether a force from the generators holds up a weight. */
static inline bool carom_is_afloat(vec3s force, vec3s weight) {
    return -v3_dot(force, weight) > 0.99f * v3_length2(weight);
}

#endif
