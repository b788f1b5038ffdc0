/* Reading a body. */
#include <cglm/struct.h>

#include "physics/edit/edit.h"

bool carom_body_exists(const carom_world *world, carom_body body) {
    const carom_state *state = &world->state;
    return body.slot < state->flags.count && carom_is(state, body.slot, CAROM_LIVE) &&
           state->colliders.items[body.slot].generation == body.generation;
}

size_t carom_body_count(const carom_world *world) {
    return world->state.ledger.body_count;
}

carom_body carom_body_next(const carom_world *world, carom_body body) {
    const carom_state *state = &world->state;
    for (size_t slot = body.generation == 0 ? 0 : (size_t)body.slot + 1; slot < state->flags.count; slot++) {
        if (carom_is(state, (uint32_t)slot, CAROM_LIVE)) return carom_handle_of(state, (uint32_t)slot);
    }
    return (carom_body){0};
}

bool carom_body_get(const carom_world *world, carom_body body, carom_body_info *info, carom_error *error) {
    if (!carom_check_body(world, body, error)) return false;
    const carom_state *state = &world->state;
    const carom_body_record *record = &state->records.items[body.slot];
    const carom_collider *collider = &state->colliders.items[body.slot];
    const carom_motion *motion = &state->motions.items[body.slot];
    *info = (carom_body_info){
        .shape = collider->shape,
        .type = carom_type_of(state, body.slot),
        .name = record->name == CAROM_NONE ? "" : &state->names.items[record->name],
        .pose = carom_pose_of(state, body.slot),
        .center = motion->position,
        .velocity = motion->velocity,
        .angular_velocity = motion->spin,
        .mass = carom_mass_of(state, body.slot),
        .material = collider->material,
        .filter = collider->filter,
        .damping = state->dynamics.items[body.slot].damping,
        .charge = record->charge,
        .sensor = carom_is(state, body.slot, CAROM_SENSOR),
        .asleep = carom_body_asleep(world, body),
        .user = record->user,
    };
    return true;
}

carom_shape *carom_body_shape(const carom_world *world, carom_body body) {
    return carom_body_exists(world, body) ? world->state.colliders.items[body.slot].shape : NULL;
}

carom_pose carom_body_pose(const carom_world *world, carom_body body) {
    return carom_body_exists(world, body) ? carom_pose_of(&world->state, body.slot)
                                          : (carom_pose){.rotation = quat_identity()};
}

vec3s carom_body_velocity(const carom_world *world, carom_body body) {
    return carom_body_exists(world, body) ? world->state.motions.items[body.slot].velocity : v3_zero();
}

vec3s carom_body_angular_velocity(const carom_world *world, carom_body body) {
    return carom_body_exists(world, body) ? world->state.motions.items[body.slot].spin : v3_zero();
}

vec3s carom_body_angular_momentum(const carom_world *world, carom_body body) {
    if (!carom_body_exists(world, body)) return v3_zero();
    const carom_motion *motion = &world->state.motions.items[body.slot];
    const mat3s inertia = world->state.records.items[body.slot].inertia;
    return quat_rotate(motion->rotation, glms_mat3_mulv(inertia, quat_unrotate(motion->rotation, motion->spin)));
}

float carom_body_kinetic_energy(const carom_world *world, carom_body body) {
    if (!carom_body_exists(world, body)) return 0;
    const carom_motion *motion = &world->state.motions.items[body.slot];
    const float mass = world->state.records.items[body.slot].mass;
    return 0.5f *
           (mass * v3_length2(motion->velocity) + v3_dot(motion->spin, carom_body_angular_momentum(world, body)));
}

bool carom_body_asleep(const carom_world *world, carom_body body) {
    if (!carom_body_exists(world, body)) return false;
    const uint32_t island = world->state.records.items[body.slot].island;
    return island != CAROM_NONE && !world->state.dormitory.islands.items[island].waking;
}
