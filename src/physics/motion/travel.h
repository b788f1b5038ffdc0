/* Measuring and foreseeing how far bodies move. */
#ifndef CAROM_PHYSICS_MOTION_TRAVEL_H
#define CAROM_PHYSICS_MOTION_TRAVEL_H

#include "physics/state.h"

/* The axis times the angle of the shortest turn from one rotation to another. The arctangent is a Pade approximant,
 * which is 1% out at half a turn and far better below. */
static inline vec3s carom_turn_between(versors from, versors to) {
    const versors q = quat_mul(to, quat_inverse(from));
    const vec3s tangent = v3_scale(v3(q.x, q.y, q.z), (q.w < 0 ? -1.0f : 1.0f) / (1 + fabsf(q.w)));
    const float t2 = v3_length2(tangent);
    return v3_scale(tangent, 4 * (15 + 4 * t2) / (15 + 9 * t2));
}

/* The part of a turn that changes the space which a body fills. */
static inline vec3s carom_visible_turn(const carom_collider *collider, versors rotation, vec3s turn) {
    if (collider->radius > 0) return v3_zero();
    if (!collider->solid_of_revolution) return turn;
    const vec3s axis = quat_rotate(rotation, v3(0, 1, 0));
    return v3_add_scaled(turn, axis, -v3_dot(turn, axis));
}

/* The furthest that a turn can carry any of a body's surface into new space. */
static inline float carom_turn_reach(const carom_collider *collider, versors rotation, vec3s turn) {
    if (collider->radius > 0) return 0;
    return min_of(v3_length(carom_visible_turn(collider, rotation, turn)), 2) * collider->reach;
}

/* Sets where a body is expected to go in the next step. If its box does not suit that, or `renew` is set, gives it a
 * new one and returns true. */
bool carom_foresee(const carom_collider *collider, const carom_motion *motion, vec3s acceleration, float dt, bool renew,
                   carom_travel *travel);

/* The same for a body that is not going to move, whose box needs no room to spare. */
void carom_foresee_rest(const carom_collider *collider, const carom_motion *motion, carom_travel *travel);

#endif
