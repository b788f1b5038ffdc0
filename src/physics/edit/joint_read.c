/* Reading a joint. */
#include "physics/edit/edit.h"

bool carom_joint_exists(const carom_world *world, carom_joint joint) {
    if (joint.slot >= world->state.joints.count) return false;
    const carom_joint_state *found = &world->state.joints.items[joint.slot];
    return found->live && found->generation == joint.generation;
}

bool carom_check_joint(const carom_world *world, carom_joint joint, carom_error *error) {
    return carom_joint_exists(world, joint) || carom_fail_stale("joint", joint.slot, joint.generation, error);
}

size_t carom_joint_count(const carom_world *world) {
    return world->state.ledger.joint_count;
}

carom_joint carom_joint_next(const carom_world *world, carom_joint joint) {
    const carom_state *state = &world->state;
    for (size_t slot = joint.generation == 0 ? 0 : (size_t)joint.slot + 1; slot < state->joints.count; slot++) {
        if (state->joints.items[slot].live) return (carom_joint){(uint32_t)slot, state->joints.items[slot].generation};
    }
    return (carom_joint){0};
}

/* One end's frame in the world's axes, measured from its body's centre of mass. */
static carom_pose end_of(const carom_state *state, const carom_joint_state *joint, int end) {
    const uint32_t slot = joint->bodies[end];
    const versors rotation = state->motions.items[slot].rotation;
    const vec3s arm = v3_sub(joint->frames[end].position, state->colliders.items[slot].center);
    return (carom_pose){quat_rotate(rotation, arm), quat_mul(rotation, joint->frames[end].rotation)};
}

vec3s carom_joint_gap(const carom_state *state, const carom_joint_state *joint) {
    const vec3s offset = carom_offset(&state->motions.items[joint->bodies[0]], &state->motions.items[joint->bodies[1]]);
    return v3_add(offset, v3_sub(end_of(state, joint, 1).position, end_of(state, joint, 0).position));
}

static float coordinate_of(const carom_state *state, const carom_joint_state *joint, versors a, versors b) {
    const versors relative = quat_mul(quat_inverse(a), b);
    switch (joint->type) {
    case CAROM_JOINT_BALL:
        return 2 * atan2f(hypotf(relative.y, relative.z), hypotf(relative.x, relative.w));
    case CAROM_JOINT_HINGE: {
        /* The solver counts the whole turns. Within rounding its count is the angle, and then it keeps its bits. */
        const float beyond = remainderf(2 * atan2f(relative.x, relative.w) - joint->load.position, 2 * CAROM_PI);
        return joint->load.position + (fabsf(beyond) < 1e-6f ? 0 : beyond);
    }
    case CAROM_JOINT_SLIDER:
        return quat_unrotate(a, carom_joint_gap(state, joint)).x;
    case CAROM_JOINT_FIXED:
        return 0;
    default:
        return v3_length(carom_joint_gap(state, joint));
    }
}

bool carom_joint_get(const carom_world *world, carom_joint joint, carom_joint_info *info, carom_error *error) {
    if (!carom_check_joint(world, joint, error)) return false;
    const carom_state *state = &world->state;
    const carom_joint_state *found = &state->joints.items[joint.slot];
    const carom_pose a = end_of(state, found, 0);
    const carom_pose b = end_of(state, found, 1);
    const float position = coordinate_of(state, found, a.rotation, b.rotation);
    *info = (carom_joint_info){
        .type = found->type,
        .a = carom_handle_of(state, found->bodies[0]),
        .b = carom_handle_of(state, found->bodies[1]),
        .anchor = v3_add(state->motions.items[found->bodies[0]].position, a.position),
        .anchor_b = v3_add(state->motions.items[found->bodies[1]].position, b.position),
        .axis = quat_rotate(a.rotation, v3(1, 0, 0)),
        .frames = {found->frames[0], found->frames[1], position},
        .position = position,
        .length = found->length,
        .stiffness = found->stiffness,
        .damping = found->damping,
        .limits = found->limits,
        .twist = found->twist,
        .motor = found->motor,
        .break_force = found->break_force,
        .force = found->load.force,
        .torque = found->load.torque,
        .collide = found->collide,
        .broken = found->broken,
        .user = found->user,
    };
    return true;
}
