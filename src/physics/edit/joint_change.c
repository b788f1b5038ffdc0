/* Making, changing and removing joints. */
#include "physics/edit/edit.h"

static const char *const joint_names[] = {"ball joint",  "hinge joint",    "slider joint",
                                          "fixed joint", "distance joint", "spring"};

static bool has_two_anchors(carom_joint_type type) {
    return type == CAROM_JOINT_DISTANCE || type == CAROM_JOINT_SPRING;
}

static bool refuse(carom_joint_type type, const char *cause, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: %s", joint_names[type], cause);
}

static bool check_limits(carom_joint_type type, const char *field, carom_limits limits, carom_error *error) {
    if (!limits.enabled) return true;
    if (type == CAROM_JOINT_FIXED) return refuse(type, "it cannot have limits", error);
    if (fabsf(limits.low) < 1e9f && fabsf(limits.high) < 1e9f && limits.low <= limits.high) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: %s are %g to %g; they must be finite, with the low one first",
                      joint_names[type], field, (double)limits.low, (double)limits.high);
}

static bool check_motor(carom_joint_type type, carom_motor motor, carom_error *error) {
    const bool can_have_one = type == CAROM_JOINT_HINGE || type == CAROM_JOINT_SLIDER || type == CAROM_JOINT_DISTANCE;
    return carom_check_finite(joint_names[type], "the motor's speed", motor.speed, error) &&
           carom_check_not_negative(joint_names[type], "the motor's strength", motor.max_force, error) &&
           (can_have_one || motor.max_force == 0 || refuse(type, "it cannot have a motor", error));
}

static bool check_place(const carom_joint_desc *desc, carom_error *error) {
    const char *what = joint_names[desc->type];
    if (desc->frames) {
        return carom_check_pose(what, desc->frames->a, error) && carom_check_pose(what, desc->frames->b, error) &&
               carom_check_finite(what, "its position", desc->frames->position, error);
    }
    const bool needs_axis = desc->type == CAROM_JOINT_HINGE || desc->type == CAROM_JOINT_SLIDER ||
                            (desc->type == CAROM_JOINT_BALL && (desc->limits.enabled || desc->twist.enabled));
    return carom_check_vector(what, "anchor", desc->anchor, error) &&
           carom_check_vector(what, "anchor_b", desc->anchor_b, error) &&
           carom_check_vector(what, "axis", desc->axis, error) &&
           (!needs_axis || v3_length2(desc->axis) > 1e-30f || refuse(desc->type, "its axis has no length", error));
}

static bool check_desc(const carom_world *world, const carom_joint_desc *desc, carom_error *error) {
    if ((unsigned)desc->type > CAROM_JOINT_SPRING) {
        return carom_fail(error, CAROM_ERROR_INVALID, "joint: %d is not a type of joint", (int)desc->type);
    }
    const char *what = joint_names[desc->type];
    if (!carom_body_exists(world, desc->a) || !carom_body_exists(world, desc->b)) {
        return carom_fail(error, CAROM_ERROR_STALE, "%s: body %s is not in this world; its handle is stale", what,
                          carom_body_exists(world, desc->a) ? "b" : "a");
    }
    if (desc->a.slot == desc->b.slot) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: it joins %s to itself", what,
                          carom_mention_of(&world->state, desc->a.slot).text);
    }
    if (desc->twist.enabled && desc->type != CAROM_JOINT_BALL) {
        return refuse(desc->type, "it cannot have twist limits", error);
    }
    return check_place(desc, error) && check_limits(desc->type, "limits", desc->limits, error) &&
           check_limits(desc->type, "twist limits", desc->twist, error) &&
           check_motor(desc->type, desc->motor, error) &&
           (!desc->length || carom_check_not_negative(what, "length", *desc->length, error)) &&
           carom_check_not_negative(what, "stiffness", desc->stiffness, error) &&
           carom_check_not_negative(what, "damping", desc->damping, error) &&
           carom_check_not_negative(what, "break_force", desc->break_force, error);
}

/* The shortest rotation that takes X to an axis. */
static versors rotation_onto(vec3s axis) {
    axis = v3_unit_or(axis, v3(1, 0, 0));
    const float across2 = square(axis.y) + square(axis.z);
    if (axis.x < 0 && across2 < 1e-12f) return (versors){{0, 1, 0, 0}};

    /* 1 + x, in a form that keeps its precision when the axis is nearly reversed. */
    const float w = axis.x >= 0 ? 1 + axis.x : across2 / (1 - axis.x);
    return quat_unit((versors){{0, -axis.z, axis.y, w}});
}

static carom_pose frame_on(const carom_state *state, uint32_t slot, vec3s anchor, versors rotation) {
    const carom_motion *motion = &state->motions.items[slot];
    const vec3s arm = quat_unrotate(motion->rotation, v3_sub(v3_sub(anchor, motion->position), motion->fine));
    return (carom_pose){v3_add(arm, state->colliders.items[slot].center),
                        quat_unit(quat_mul(quat_inverse(motion->rotation), rotation))};
}

static carom_joint_state joint_from(const carom_state *state, const carom_joint_desc *desc) {
    const bool is_spring = desc->type == CAROM_JOINT_SPRING;
    carom_joint_state joint = {
        .bodies = {desc->a.slot, desc->b.slot},
        .type = desc->type,
        .live = true,
        .broken = desc->broken,
        .collide = desc->collide,
        .stiffness = is_spring ? desc->stiffness : 0,
        .damping = is_spring ? desc->damping : 0,
        .break_force = desc->break_force,
        .limits = desc->limits,
        .twist = desc->twist,
        .motor = desc->motor,
        .user = desc->user,
    };
    if (desc->frames) {
        joint.frames[0] = (carom_pose){desc->frames->a.position, quat_unit(desc->frames->a.rotation)};
        joint.frames[1] = (carom_pose){desc->frames->b.position, quat_unit(desc->frames->b.rotation)};
        joint.load.position = desc->type == CAROM_JOINT_HINGE ? desc->frames->position : 0;
    } else {
        const versors rotation = rotation_onto(desc->axis);
        joint.frames[0] = frame_on(state, desc->a.slot, desc->anchor, rotation);
        joint.frames[1] =
            frame_on(state, desc->b.slot, has_two_anchors(desc->type) ? desc->anchor_b : desc->anchor, rotation);
    }
    if (has_two_anchors(desc->type)) {
        joint.length = desc->length ? *desc->length : v3_length(carom_joint_gap(state, &joint));
    }
    return joint;
}

/* Wakes both bodies. Only a dynamic one is disturbed, since the ground may carry any number of sleepers. */
static void disturb_ends(carom_world *world, const carom_joint_state *joint) {
    for (int end = 0; end < 2; end++) {
        if (carom_is(&world->state, joint->bodies[end], CAROM_DYNAMIC)) carom_disturb(world, joint->bodies[end]);
    }
}

carom_joint carom_joint_create(carom_world *world, const carom_joint_desc *desc, carom_error *error) {
    carom_state *state = &world->state;
    if (!check_desc(world, desc, error) || !carom_reserve_edit(world, error)) return (carom_joint){0};
    const bool reused = state->free_joints.count > 0;
    if (!reused && !carom_add_item(&world->heap, &state->joints, (carom_joint_state){0})) {
        carom_fail_memory(error, "adding a joint");
        return (carom_joint){0};
    }
    const uint32_t index =
        reused ? state->free_joints.items[--state->free_joints.count] : (uint32_t)state->joints.count - 1;
    carom_joint_state joint = joint_from(state, desc);
    joint.generation = carom_next_generation(state->joints.items[index].generation);
    disturb_ends(world, &joint);
    for (int end = 0; end < 2; end++) {
        uint32_t *first = &state->records.items[joint.bodies[end]].first_joint;
        joint.next[end] = *first;
        *first = index;
    }
    state->joints.items[index] = joint;
    state->ledger.joint_count++;
    return (carom_joint){index, joint.generation};
}

void carom_unlink_joint(carom_world *world, uint32_t index) {
    carom_state *state = &world->state;
    carom_joint_state *joint = &state->joints.items[index];
    for (int end = 0; end < 2; end++) {
        uint32_t *link = &state->records.items[joint->bodies[end]].first_joint;
        while (*link != index) {
            carom_joint_state *other = &state->joints.items[*link];
            link = &other->next[other->bodies[1] == joint->bodies[end]];
        }
        *link = joint->next[end];
    }
    disturb_ends(world, joint);
    joint->live = false;
    carom_append(&state->free_joints, index);
    state->ledger.joint_count--;
}

bool carom_joint_remove(carom_world *world, carom_joint joint, carom_error *error) {
    if (!carom_check_joint(world, joint, error) || !carom_reserve_edit(world, error)) return false;
    carom_unlink_joint(world, joint.slot);
    return true;
}

static void wake_ends(carom_world *world, const carom_joint_state *joint) {
    carom_wake_body(world, joint->bodies[0]);
    carom_wake_body(world, joint->bodies[1]);
    world->step.plan.joints_stale = true;
}

bool carom_joint_set_limits(carom_world *world, carom_joint joint, carom_limits limits, carom_error *error) {
    if (!carom_check_joint(world, joint, error)) return false;
    carom_joint_state *found = &world->state.joints.items[joint.slot];
    if (!check_limits(found->type, "limits", limits, error) || !carom_reserve_edit(world, error)) return false;
    found->limits = limits;
    wake_ends(world, found);
    return true;
}

bool carom_joint_set_motor(carom_world *world, carom_joint joint, carom_motor motor, carom_error *error) {
    if (!carom_check_joint(world, joint, error)) return false;
    carom_joint_state *found = &world->state.joints.items[joint.slot];
    if (!check_motor(found->type, motor, error) || !carom_reserve_edit(world, error)) return false;
    found->motor = motor;
    wake_ends(world, found);
    return true;
}
