/* Forces, torques and impulses from the host. */
#include "physics/edit/edit.h"

static bool begin(carom_world *world, carom_body body, const char *field, vec3s value, const vec3s *point,
                  carom_error *error) {
    if (!carom_check_body(world, body, error)) return false;

    /* Its name is only worth looking up for a message. */
    if (!carom_check_vector("", field, value, NULL) || (point && !carom_check_vector("", "point", *point, NULL))) {
        const carom_mention what = carom_mention_of(&world->state, body.slot);
        return carom_check_vector(what.text, field, value, error) && point &&
               carom_check_vector(what.text, "point", *point, error);
    }
    return carom_reserve_edit(world, error);
}

static vec3s moment_about_center(const carom_world *world, carom_body body, vec3s force, const vec3s *point) {
    const carom_motion *motion = &world->state.motions.items[body.slot];
    return point ? v3_cross(v3_sub(v3_sub(*point, motion->position), motion->fine), force) : v3_zero();
}

static bool has_effect(const carom_world *world, uint32_t slot, vec3s linear, vec3s angular) {
    return carom_is(&world->state, slot, CAROM_DYNAMIC) && !(v3_is_zero(linear) && v3_is_zero(angular));
}

static void push(carom_world *world, uint32_t slot, vec3s force, vec3s torque) {
    carom_state *state = &world->state;
    if (!has_effect(world, slot, force, torque)) return;
    carom_body_record *record = &state->records.items[slot];
    record->force = v3_add(record->force, force);
    record->torque = v3_add(record->torque, torque);
    if (!carom_is(state, slot, CAROM_PUSHED)) carom_append(&state->pushed, slot);
    carom_set_flags(state, slot, CAROM_PUSHED, true);
    carom_wake_body(world, slot);
    carom_refresh_body(world, slot);
}

static bool kick(carom_world *world, carom_body body, vec3s impulse, vec3s angular_impulse, carom_error *error) {
    if (!has_effect(world, body.slot, impulse, angular_impulse)) return true;
    const carom_dynamics *dynamics = &world->state.dynamics.items[body.slot];
    const carom_motion *motion = &world->state.motions.items[body.slot];
    const vec3s light = quat_rotate(motion->rotation, dynamics->light_axis);
    const vec3s heavy = quat_rotate(motion->rotation, dynamics->heavy_axis);
    vec3s spin = v3_add_scaled(motion->spin, angular_impulse, dynamics->middle);
    spin = v3_add_scaled(spin, light, dynamics->light_extra * v3_dot(light, angular_impulse));
    spin = v3_add_scaled(spin, heavy, dynamics->heavy_extra * v3_dot(heavy, angular_impulse));
    return carom_body_set_velocity(world, body, v3_add_scaled(motion->velocity, impulse, dynamics->inverse_mass), spin,
                                   error);
}

bool carom_body_add_force(carom_world *world, carom_body body, vec3s force, const vec3s *point, carom_error *error) {
    if (!begin(world, body, "force", force, point, error)) return false;
    push(world, body.slot, force, moment_about_center(world, body, force, point));
    return true;
}

bool carom_body_add_torque(carom_world *world, carom_body body, vec3s torque, carom_error *error) {
    if (!begin(world, body, "torque", torque, NULL, error)) return false;
    push(world, body.slot, v3_zero(), torque);
    return true;
}

bool carom_body_add_impulse(carom_world *world, carom_body body, vec3s impulse, const vec3s *point,
                            carom_error *error) {
    return begin(world, body, "impulse", impulse, point, error) &&
           kick(world, body, impulse, moment_about_center(world, body, impulse, point), error);
}

bool carom_body_add_angular_impulse(carom_world *world, carom_body body, vec3s impulse, carom_error *error) {
    return begin(world, body, "angular impulse", impulse, NULL, error) && kick(world, body, v3_zero(), impulse, error);
}
