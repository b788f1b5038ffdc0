/* Making, changing and removing vehicles. */
#include <string.h>

#include "physics/edit/edit.h"
#include "physics/vehicle/fleet.h"
#include "physics/vehicle/vehicle.h"

/* Bodywork glances off a wall, where a crate would catch on it. */
static const carom_material bodywork = {.friction = 0.2f};

carom_vehicle_state *carom_find_vehicle(const carom_world *world, carom_body vehicle, carom_error *error) {
    if (!carom_check_body(world, vehicle, error)) return NULL;
    carom_vehicle_state *found = carom_vehicle_in(&world->state, vehicle.slot);
    if (!found) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s: it is not a vehicle",
                        carom_mention_of(&world->state, vehicle.slot).text);
    }
    return found;
}

static carom_controls within_range(carom_controls controls) {
    return (carom_controls){clamp_to(controls.throttle, -1, 1), clamp_to(controls.steering, -1, 1),
                            clamp_to(controls.brake, 0, 1), controls.handbrake};
}

static carom_body add_vehicle(carom_world *world, const carom_vehicle_desc *desc, carom_shape *shape,
                              carom_error *error) {
    carom_state *state = &world->state;
    const float mass = desc->mass > 0 ? desc->mass : CAROM_DEFAULT_VEHICLE_MASS;
    carom_vehicle_state vehicle = carom_build_vehicle(desc, shape);
    vehicle.tuning = carom_complete_tuning(&vehicle, desc->tuning, mass);
    vehicle.drive.controls = within_range(desc->controls);

    const carom_mass spread = carom_chassis_mass(&vehicle, shape, mass);
    const carom_body_desc body = {
        .shape = shape,
        .name = desc->name,
        .position = desc->position,
        .rotation = desc->rotation,
        .velocity = desc->velocity,
        .angular_velocity = desc->angular_velocity,
        .distribution = &spread,
        .material = &bodywork,
        .filter = desc->filter,
        .user = desc->user,
    };
    const carom_body chassis = carom_body_create(world, &body, error);
    if (!carom_body_exists(world, chassis)) return chassis;
    vehicle.slot = chassis.slot;
    carom_append(&state->vehicles, vehicle);
    state->records.items[chassis.slot].vehicle = (uint32_t)state->vehicles.count;
    return chassis;
}

carom_body carom_vehicle_create(carom_world *world, const carom_vehicle_desc *desc, carom_error *error) {
    const carom_body none = {0};
    const bool named = desc->name && desc->name[0] != '\0';
    if (!carom_check_vehicle(named ? desc->name : "vehicle", desc, error)) return none;
    if (!carom_reserve_more(&world->heap, &world->state.vehicles, 1)) {
        carom_fail_memory(error, "adding a vehicle");
        return none;
    }
    carom_shape *shape =
        desc->shape ? carom_shape_retain(desc->shape) : carom_vehicle_standard_shape(&world->heap.allocator, error);
    if (!shape) return none;
    const carom_body chassis = add_vehicle(world, desc, shape, error);
    carom_shape_release(shape);
    return chassis;
}

void carom_forget_vehicle(carom_state *state, uint32_t slot) {
    carom_vehicle_state *vehicle = carom_vehicle_in(state, slot);
    if (!vehicle) return;
    carom_erase_route(state, vehicle);
    state->records.items[slot].vehicle = 0;
    const carom_vehicle_state *end = &state->vehicles.items[--state->vehicles.count];
    memmove(vehicle, vehicle + 1, (size_t)(end - vehicle) * sizeof *vehicle);
    for (; vehicle < end; vehicle++) {
        state->records.items[vehicle->slot].vehicle--;
    }
}

bool carom_vehicle_set_controls(carom_world *world, carom_body vehicle, carom_controls controls, carom_error *error) {
    carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found || !carom_check_controls(carom_mention_of(&world->state, vehicle.slot).text, controls, error)) {
        return false;
    }
    /* A host that holds the brake on in every frame must not keep the vehicle awake. */
    if (carom_controls_equal(found->drive.controls, within_range(controls))) return true;
    if (!carom_body_wake(world, vehicle, error)) return false;
    found->drive.controls = within_range(controls);
    return true;
}

bool carom_vehicle_set_tuning(carom_world *world, carom_body vehicle, carom_tuning tuning, carom_error *error) {
    carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found || !carom_check_tuning(carom_mention_of(&world->state, vehicle.slot).text, tuning, error) ||
        !carom_body_wake(world, vehicle, error)) {
        return false;
    }
    found->tuning = carom_complete_tuning(found, tuning, world->state.records.items[vehicle.slot].mass);
    return true;
}

void carom_wake_vehicles_in(carom_world *world, carom_aabb box) {
    const carom_state *state = &world->state;
    for (size_t i = 0; i < state->vehicles.count; i++) {
        const carom_vehicle_state *vehicle = &state->vehicles.items[i];
        const float reach = fabsf(vehicle->ride_height) + vehicle->length / 2;
        if (aabb_overlap(aabb_grow(state->travels.items[vehicle->slot].box, reach), box)) {
            carom_wake_body(world, vehicle->slot);
        }
    }
}
