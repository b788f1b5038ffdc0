/* Constraints between a body and a place on a structure, which are solved one at a time in the substeps of both. */
#ifndef CAROM_PHYSICS_STRUCTURE_PROP_H
#define CAROM_PHYSICS_STRUCTURE_PROP_H

#include "physics/solver/kernels.h"
#include "physics/structure/kernels.h"

/* A point on a strand and a point on a body. Motions are the strand's relative to the body's, and an impulse acts on
 * the strand, and in reverse on the body. */
typedef struct carom_grip {
    carom_particle_row *ends[2];
    float share;
    carom_body_row *body;
    const carom_mass_row *mass;
    vec3s arm;     /* from the body's centre of mass */
    vec3s impulse; /* all that it has been given */
} carom_grip;

vec3s carom_grip_shift(const carom_grip *grip); /* since the step began */
vec3s carom_grip_velocity(const carom_grip *grip);
float carom_grip_mobility(const carom_grip *grip, vec3s direction); /* the speed that a unit impulse gives along it */
void carom_grip_push(carom_grip *grip, vec3s impulse);

/* A constraint of another part of the engine, such as a wheel that stands on a stick. To add one, push it onto the
 * step's `structures.props` before its touches are found. It wakes the structure. */
typedef struct carom_prop {
    uint32_t strand;
    float share;
    uint32_t body; /* the slot of a dynamic body that is awake */
    vec3s arm;
    uint32_t number; /* tells apart the props between one strand and one body */

    /* Called once in each substep, after the velocities have been given their accelerations and before they move
     * anything. Nothing is warm-started and no later pass corrects it. As a stick does, a rigid constraint should
     * push by what its whole error would be at the end of the substep, which makes it a very stiff spring. */
    void (*solve)(carom_grip *grip, const carom_structure_solver *solver, void *user);
    void *user;
} carom_prop;

#endif
