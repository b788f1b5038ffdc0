/* A point on a strand and a point on a body. */
#include "physics/structure/prop.h"

static vec3s between_ends(const carom_grip *grip, vec3s a, vec3s b) {
    return v3_add_scaled(a, v3_sub(b, a), grip->share);
}

static vec3s at_arm(const carom_grip *grip, const float linear[4], const float angular[4]) {
    return v3_add(carom_row_vector(linear), v3_cross(carom_row_vector(angular), grip->arm));
}

vec3s carom_grip_shift(const carom_grip *grip) {
    return v3_sub(between_ends(grip, grip->ends[0]->shift, grip->ends[1]->shift),
                  at_arm(grip, grip->body->shift, grip->body->turn));
}

vec3s carom_grip_velocity(const carom_grip *grip) {
    return v3_sub(between_ends(grip, grip->ends[0]->velocity, grip->ends[1]->velocity),
                  at_arm(grip, grip->body->velocity, grip->body->spin));
}

float carom_grip_mobility(const carom_grip *grip, vec3s direction) {
    const vec3s torque = v3_cross(grip->arm, direction);
    return grip->ends[0]->inverse_mass * square(1 - grip->share) + grip->ends[1]->inverse_mass * square(grip->share) +
           grip->mass->inverse_mass + v3_dot(torque, carom_spin_from(grip->mass, torque));
}

void carom_grip_push(carom_grip *grip, vec3s impulse) {
    for (int end = 0; end < 2; end++) {
        carom_particle_row *row = grip->ends[end];
        row->velocity =
            v3_add_scaled(row->velocity, impulse, row->inverse_mass * (end ? grip->share : 1 - grip->share));
    }
    const vec3s spin = carom_spin_from(grip->mass, v3_cross(grip->arm, impulse));
    for (int axis = 0; axis < 3; axis++) {
        grip->body->velocity[axis] -= impulse.raw[axis] * grip->mass->inverse_mass;
        grip->body->spin[axis] -= spin.raw[axis];
    }
    grip->impulse = v3_add(grip->impulse, impulse);
}
