/* Reading vehicles. */
#include "physics/vehicle/fleet.h"
#include "physics/vehicle/vehicle.h"

bool carom_vehicle_exists(const carom_world *world, carom_body vehicle) {
    return carom_body_exists(world, vehicle) && carom_vehicle_in(&world->state, vehicle.slot);
}

bool carom_vehicle_is_standard(const carom_world *world, carom_body vehicle) {
    return carom_vehicle_exists(world, vehicle) && carom_vehicle_in(&world->state, vehicle.slot)->standard;
}

size_t carom_vehicle_count(const carom_world *world) {
    return world->state.vehicles.count;
}

carom_body carom_vehicle_next(const carom_world *world, carom_body vehicle) {
    const carom_state *state = &world->state;
    const bool starting = vehicle.generation == 0;
    if (!starting && !carom_vehicle_exists(world, vehicle)) return (carom_body){0};

    /* Records count from 1, so the number of one vehicle is the index of the next. */
    const size_t index = starting ? 0 : state->records.items[vehicle.slot].vehicle;
    return index < state->vehicles.count ? carom_handle_of(state, state->vehicles.items[index].slot) : (carom_body){0};
}

/* In two halves, which keeps within the range of the series. */
static versors rotation_about(vec3s axis, float angle) {
    const versors half = quat_from_turn(v3_scale(axis, angle / 2));
    return quat_mul(half, half);
}

/* Scripts may steer by what they read here, so it too avoids libm: an angle halved twice suits a Pade approximant. */
static float angle_of(vec3s heading) {
    const float half = heading.x / (1 - heading.z);
    const float quarter = half / (1 + sqrtf(1 + square(half)));
    return 4 * quarter * (15 + 4 * square(quarter)) / (15 + 9 * square(quarter));
}

static carom_wheel_info wheel_info(const carom_vehicle_state *vehicle, uint32_t index) {
    const carom_wheel_desc *desc = &vehicle->wheels[index];
    const carom_wheel_state *wheel = &vehicle->drive.wheels[index];
    const float steering = angle_of(carom_wheel_heading(vehicle, index, vehicle->drive.curvature));
    return (carom_wheel_info){
        .desc = *desc,
        .pose = {v3_add(desc->position, v3(0, wheel->rise, 0)),
                 quat_mul(rotation_about(v3(0, -1, 0), steering), rotation_about(v3(-1, 0, 0), wheel->angle))},
        .steering = steering,
        .spin = wheel->spin,
        .rise = wheel->rise,
        .grounded = wheel->load > 0,
        .ground = wheel->ground,
        .spot = wheel->spot,
        .point = wheel->point,
        .normal = wheel->normal,
        .load = wheel->load,
        .slip = wheel->slip,
    };
}

bool carom_vehicle_get(const carom_world *world, carom_body vehicle, carom_vehicle_info *info, carom_error *error) {
    const carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found) return false;
    const carom_motion *motion = &world->state.motions.items[vehicle.slot];
    *info = (carom_vehicle_info){
        .tuning = found->tuning,
        .controls = found->drive.controls,
        .speed = v3_dot(motion->velocity, carom_heading_of(motion->rotation)),
        .wheel_count = found->wheel_count,
    };
    for (uint32_t i = 0; i < found->wheel_count; i++) {
        info->wheels[i] = wheel_info(found, i);
    }
    return true;
}

uint64_t carom_hash_vehicles(const carom_state *state, uint64_t hash,
                             uint64_t (*mix)(uint64_t hash, const void *floats, size_t size)) {
    for (size_t i = 0; i < state->vehicles.count; i++) {
        const carom_vehicle_state *vehicle = &state->vehicles.items[i];
        const carom_drive *drive = &vehicle->drive;
        const float numbers[] = {
            drive->controls.throttle,
            drive->controls.steering,
            drive->controls.brake,
            drive->controls.handbrake,
            drive->steering,
            v3_length2(drive->escape),
            (float)drive->progress.next,
            (float)drive->progress.laps,
            (float)drive->progress.resets,
        };
        hash = mix(mix(hash, numbers, sizeof numbers), &drive->memory, sizeof drive->memory);
        for (uint32_t k = 0; k < vehicle->wheel_count; k++) {
            hash = mix(hash, drive->wheels[k].forces, sizeof drive->wheels[k].forces);
        }
    }
    return hash;
}
