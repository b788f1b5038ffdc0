/* Changing what a body is and where it is. */
#include "physics/edit/edit.h"
#include "physics/shape/shape.h"

/* What every change starts with. Sets how messages refer to the body. */
static bool begin(carom_world *world, carom_body body, carom_mention *what, carom_error *error) {
    if (!carom_check_body(world, body, error)) return false;
    *what = carom_mention_of(&world->state, body.slot);
    return carom_reserve_edit(world, error);
}

/* Wakes what was around the body as well as what is around it now. */
static void refit(carom_world *world, uint32_t slot, carom_mass mass) {
    carom_disturb(world, slot);
    carom_fit_body(&world->state, slot, &mass);
    carom_refresh_body(world, slot);
}

bool carom_body_set_pose(carom_world *world, carom_body body, carom_pose pose, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) || !carom_check_pose(what.text, pose, error)) return false;
    carom_place_body(&world->state, body.slot, pose);
    refit(world, body.slot, carom_mass_of(&world->state, body.slot));
    return true;
}

bool carom_body_set_velocity(carom_world *world, carom_body body, vec3s velocity, vec3s angular_velocity,
                             carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) ||
        !carom_check_velocity(what.text, carom_type_of(&world->state, body.slot), velocity, angular_velocity, error)) {
        return false;
    }
    carom_motion *motion = &world->state.motions.items[body.slot];
    const bool stays_put = !carom_is(&world->state, body.slot, CAROM_DYNAMIC | CAROM_AWAKE) && v3_is_zero(velocity) &&
                           v3_is_zero(angular_velocity);
    if (stays_put) return true;
    motion->velocity = velocity;
    motion->spin = angular_velocity;
    carom_wake_body(world, body.slot);
    carom_refresh_body(world, body.slot);
    return true;
}

bool carom_body_set_type(carom_world *world, carom_body body, carom_body_type type, carom_error *error) {
    carom_state *state = &world->state;
    carom_mention what;
    if (!begin(world, body, &what, error)) return false;
    const carom_mass mass = carom_mass_of(state, body.slot);
    if (!carom_check_type(what.text, type, state->colliders.items[body.slot].shape, error) ||
        (type == CAROM_BODY_DYNAMIC && !carom_check_mass(what.text, &mass, error))) {
        return false;
    }
    carom_motion *motion = &state->motions.items[body.slot];
    carom_wake_body(world, body.slot);
    carom_set_type(state, body.slot, type);
    if (type == CAROM_BODY_STATIC) motion->velocity = motion->spin = v3_zero();
    refit(world, body.slot, mass);
    return true;
}

bool carom_body_set_shape(carom_world *world, carom_body body, carom_shape *shape, carom_error *error) {
    carom_state *state = &world->state;
    carom_mention what;
    if (!begin(world, body, &what, error) ||
        !carom_check_type(what.text, carom_type_of(state, body.slot), shape, error)) {
        return false;
    }
    /* A body that was a mesh may have no mass to keep. */
    const float own = state->records.items[body.slot].mass;
    const carom_mass mass =
        own > 0 ? carom_mass_scaled(carom_shape_mass(shape, 1), own) : carom_shape_mass(shape, CAROM_DEFAULT_DENSITY);
    if (carom_is(state, body.slot, CAROM_DYNAMIC) && !carom_check_mass(what.text, &mass, error)) return false;

    carom_collider *collider = &state->colliders.items[body.slot];
    carom_shape *old = collider->shape;
    collider->shape = carom_shape_retain(shape);
    carom_shape_release(old);
    refit(world, body.slot, mass);
    return true;
}

bool carom_body_set_mass(carom_world *world, carom_body body, float mass, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) || !carom_check_positive(what.text, "mass", mass, error)) return false;
    const carom_mass scaled = carom_mass_scaled(carom_mass_of(&world->state, body.slot), mass);
    return carom_body_set_distribution(world, body, &scaled, error);
}

bool carom_body_set_distribution(carom_world *world, carom_body body, const carom_mass *mass, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) || !carom_check_mass(what.text, mass, error)) return false;
    refit(world, body.slot, *mass);
    return true;
}

bool carom_body_set_material(carom_world *world, carom_body body, carom_material material, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) || !carom_check_material(what.text, material, error)) return false;
    world->state.colliders.items[body.slot].material = material;
    carom_disturb(world, body.slot);
    return true;
}

bool carom_body_set_filter(carom_world *world, carom_body body, carom_filter filter, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error)) return false;
    world->state.colliders.items[body.slot].filter = filter;
    carom_disturb(world, body.slot);
    return true;
}

bool carom_body_set_damping(carom_world *world, carom_body body, carom_damping damping, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) || !carom_check_damping(what.text, damping, error)) return false;
    world->state.dynamics.items[body.slot].damping = damping;
    world->state.colliders.items[body.slot].damped = damping.linear > 0;
    carom_wake_body(world, body.slot);
    return true;
}

bool carom_body_set_charge(carom_world *world, carom_body body, float charge, carom_error *error) {
    carom_mention what;
    if (!begin(world, body, &what, error) || !carom_check_finite(what.text, "charge", charge, error)) return false;
    world->state.records.items[body.slot].charge = charge;
    carom_wake_body(world, body.slot);
    return true;
}

bool carom_body_wake(carom_world *world, carom_body body, carom_error *error) {
    if (!carom_check_body(world, body, error) || !carom_reserve_edit(world, error)) return false;
    carom_wake_body(world, body.slot);
    return true;
}
