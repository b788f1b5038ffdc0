/* Putting a vehicle back on its wheels. */
#include "physics/edit/edit.h"
#include "physics/vehicle/vehicle.h"

enum { ROWS_TRIED = 4, TIERS_TRIED = 6 };

static const vec3s sky = {{0, 1, 0}};

/* A level heading, and then the tilt that takes the sky to `up`. Both go by the half-way vector. */
static versors rotation_facing(vec3s heading, vec3s up) {
    const bool backwards = heading.z > 0.9999f;
    const versors yaw = backwards ? (versors){{0, 1, 0, 0}} : quat_unit((versors){{0, -heading.x, 0, 1 - heading.z}});
    return quat_unit(quat_mul(quat_unit((versors){{up.z, 0, -up.x, 1 + up.y}}), yaw));
}

carom_query_filter carom_chassis_filter(const carom_state *state, const carom_vehicle_state *vehicle) {
    return (carom_query_filter){.mask = state->colliders.items[vehicle->slot].filter.mask,
                                .ignore = carom_handle_of(state, vehicle->slot),
                                .structures = true};
}

/* Stands the vehicle on what is below a place. If that is nothing, or too steep, it is left level in the air. */
static bool stand(const carom_world *world, const carom_vehicle_state *vehicle, vec3s place, vec3s heading,
                  carom_pose *pose) {
    const carom_query_filter filter = carom_chassis_filter(&world->state, vehicle);
    const vec3s above = v3_add_scaled(place, sky, vehicle->length / 3);
    carom_hit hit;
    const bool found = carom_cast_ray(world, above, v3_scale(sky, -3 * vehicle->length), &filter, &hit) &&
                       !hit.started_inside && hit.normal.y > 0.7f && !carom_vehicle_exists(world, hit.body);
    const vec3s up = found ? hit.normal : sky;
    const float height = vehicle->ride_height + carom_wheel_droop(vehicle);
    *pose = (carom_pose){v3_add_scaled(found ? hit.point : place, up, height), rotation_facing(heading, up)};
    return found;
}

static bool is_free(const carom_world *world, const carom_vehicle_state *vehicle, carom_pose pose) {
    const carom_query_filter filter = carom_chassis_filter(&world->state, vehicle);
    return carom_overlap_shape(world, world->state.colliders.items[vehicle->slot].shape, pose, &filter, NULL, 0) == 0;
}

/* Tries the place, each side of it and rows behind it, as on a starting grid; failing that, the air above. */
static carom_pose free_pose_near(const carom_world *world, const carom_vehicle_state *vehicle, vec3s place,
                                 vec3s heading) {
    static const float sides[] = {0, 1.3f, -1.3f};
    carom_pose pose;
    for (int i = 0; i < 3 * ROWS_TRIED; i++) {
        const int row = i / 3;
        const vec3s behind = v3_add_scaled(place, heading, -1.2f * vehicle->length * (float)row);
        const vec3s beside = v3_add_scaled(behind, v3_cross(heading, sky), sides[i % 3] * vehicle->width);
        if (stand(world, vehicle, beside, heading, &pose) && is_free(world, vehicle, pose)) return pose;
    }
    stand(world, vehicle, place, heading, &pose);
    for (int tier = 0; tier < TIERS_TRIED && !is_free(world, vehicle, pose); tier++) {
        pose.position.y += vehicle->length / 4;
    }
    return pose;
}

static bool is_over_something(const carom_world *world, const carom_vehicle_state *vehicle, vec3s place) {
    const carom_query_filter filter = carom_chassis_filter(&world->state, vehicle);
    const carom_shape *shape = world->state.colliders.items[vehicle->slot].shape;
    const carom_pose above = {v3_add_scaled(place, sky, vehicle->length / 3), quat_identity()};
    return carom_cast_shape(world, shape, above, v3_scale(sky, -100 * vehicle->length), &filter, NULL);
}

static vec3s level_heading(versors rotation) {
    return v3_unit_or(carom_flatten(carom_heading_of(rotation)), v3(0, 0, -1));
}

static carom_pose pose_to_resume(const carom_world *world, const carom_vehicle_state *vehicle,
                                 const carom_drive *drive) {
    const carom_state *state = &world->state;
    const carom_pose present = carom_pose_of(state, vehicle->slot);
    const vec3s heading = level_heading(present.rotation);

    /* A waypoint over nothing would only start another fall, so the one before it serves. */
    for (uint32_t back = 0; drive->has_visited && back < vehicle->route.count; back++) {
        const uint32_t next = drive->progress.next + vehicle->route.count - back;
        const vec3s last = carom_waypoint_before(state, vehicle, next);
        if (!is_over_something(world, vehicle, last)) continue;
        const vec3s onward = v3_sub(carom_waypoint(state, vehicle, next), last);
        return free_pose_near(world, vehicle, last, v3_unit_or(carom_flatten(onward), heading));
    }
    carom_pose pose;
    if (stand(world, vehicle, present.position, heading, &pose)) {
        return free_pose_near(world, vehicle, present.position, heading);
    }
    return free_pose_near(world, vehicle, vehicle->home.position, level_heading(vehicle->home.rotation));
}

carom_pose carom_put_back(const carom_world *world, const carom_vehicle_state *vehicle, carom_drive *drive) {
    const carom_pose pose = pose_to_resume(world, vehicle, drive);
    drive->progress.resets++;
    drive->was_put_back = true;
    drive->steering = drive->curvature = 0;
    drive->escape = v3_zero();
    drive->memory = (carom_driver_memory){0};
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        drive->wheels[i] = (carom_wheel_state){.rise = -carom_wheel_droop(vehicle)};
    }
    return pose;
}

bool carom_vehicle_reset(carom_world *world, carom_body vehicle, carom_error *error) {
    carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found) return false;
    carom_drive drive = found->drive;
    if (!carom_body_set_pose(world, vehicle, carom_put_back(world, found, &drive), error)) return false;
    found->drive = drive;
    carom_motion *motion = &world->state.motions.items[vehicle.slot];
    motion->velocity = motion->spin = v3_zero();
    carom_refresh_body(world, vehicle.slot);
    return true;
}
