/* Routes, and a vehicle's progress along its own. All routes' waypoints lie end to end in one array. */
#include <string.h>

#include "physics/edit/edit.h"
#include "physics/vehicle/vehicle.h"

static bool are_equal(vec3s a, vec3s b) {
    return v3_is_zero(v3_sub(a, b));
}

bool carom_route_check(const vec3s *points, size_t count, carom_error *error) {
    bool differ = false;
    for (size_t i = 0; i < count; i++) {
        if (!carom_check_vector("route", "a waypoint", points[i], error)) return false;
        differ |= !are_equal(points[i], points[0]);
    }
    if (differ) return true;
    const char *cause = count == 0 ? "it is empty" : count == 1 ? "it has one point" : "all its points are the same";
    return carom_fail(error, CAROM_ERROR_INVALID, "route: %s; it needs at least two different points", cause);
}

bool carom_route_get(const carom_world *world, carom_body vehicle, carom_route_info *info, carom_error *error) {
    const carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found) return false;
    const carom_state *state = &world->state;
    *info = (carom_route_info){
        .points = found->route.count > 0 ? &state->waypoints.items[found->route.first] : NULL,
        .point_count = found->route.count,
        .driver = found->driver,
        .progress = found->drive.progress,
    };
    info->progress.lap_time = info->progress.lapping ? (float)(state->ledger.time - found->drive.lap_began) : 0;
    return true;
}

void carom_erase_route(carom_state *state, carom_vehicle_state *vehicle) {
    const carom_slice gone = vehicle->route;
    if (gone.count == 0) return;
    vec3s *first = &state->waypoints.items[gone.first];
    state->waypoints.count -= gone.count;
    memmove(first, first + gone.count, (state->waypoints.count - gone.first) * sizeof *first);
    vehicle->route = (carom_slice){0};
    for (size_t i = 0; i < state->vehicles.count; i++) {
        carom_slice *other = &state->vehicles.items[i].route;
        if (other->first > gone.first) other->first -= gone.count;
    }
}

static void start_afresh(const carom_state *state, carom_vehicle_state *vehicle, bool has_visited) {
    carom_aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < vehicle->route.count; i++) {
        bounds = aabb_union(bounds, aabb_around(carom_waypoint(state, vehicle, i), v3_zero()));
    }
    vehicle->route_extent = vehicle->route.count > 0 ? v3_length(aabb_size(bounds)) : 0;
    carom_drive *drive = &vehicle->drive;
    drive->progress = (carom_route_progress){.resets = drive->progress.resets};
    drive->memory = (carom_driver_memory){0};
    drive->has_visited = has_visited && vehicle->route.count > 0;
    drive->was_put_back = false;
}

typedef CAROM_ARRAY(vec3s) point_list;

static void append_if_new(point_list *list, vec3s point) {
    if (list->count == 0 || !are_equal(list->items[list->count - 1], point)) carom_append(list, point);
}

/* The new route is `points` and then `last`, if there is one. The points may be the world's own. */
static bool replace_route(carom_world *world, carom_vehicle_state *vehicle, const vec3s *points, size_t count,
                          const vec3s *last, carom_error *error) {
    carom_state *state = &world->state;
    if (!carom_reserve_edit(world, error)) return false;
    point_list kept = {0};
    const bool fits = count < CAROM_NONE / 2 - state->waypoints.count && carom_reserve(&world->heap, &kept, count + 1);
    for (size_t i = 0; fits && i < count; i++) {
        append_if_new(&kept, points[i]);
    }
    if (fits && last) append_if_new(&kept, *last);
    if (kept.count > 1 && are_equal(kept.items[0], kept.items[kept.count - 1])) kept.count--;

    const bool success = fits && carom_reserve_more(&world->heap, &state->waypoints, kept.count);
    if (success) {
        if (carom_has_driver(vehicle) && kept.count < 2) vehicle->drive.controls = (carom_controls){0};
        carom_erase_route(state, vehicle);
        if (kept.count > 0) vehicle->route = (carom_slice){(uint32_t)state->waypoints.count, (uint32_t)kept.count};
        for (size_t i = 0; i < kept.count; i++) {
            carom_append(&state->waypoints, kept.items[i]);
        }
        carom_wake_body(world, vehicle->slot);
    }
    carom_free(&world->heap, &kept);
    return success || carom_fail_memory(error, "changing a route");
}

bool carom_route_set(carom_world *world, carom_body vehicle, const vec3s *points, size_t count, carom_error *error) {
    carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found || !carom_route_check(points, count, error) ||
        !replace_route(world, found, points, count, NULL, error)) {
        return false;
    }
    start_afresh(&world->state, found, false);
    return true;
}

/* Drops some points from the end of a route, and may add one. */
static bool amend_route(carom_world *world, carom_body vehicle, size_t dropped, const vec3s *added,
                        carom_error *error) {
    carom_route_info route;
    if (!carom_route_get(world, vehicle, &route, error)) return false;
    carom_vehicle_state *found = carom_vehicle_in(&world->state, vehicle.slot);
    const size_t count = route.point_count > dropped ? route.point_count - dropped : 0;
    if (!replace_route(world, found, route.points, count, added, error)) return false;
    start_afresh(&world->state, found, true);
    return true;
}

bool carom_route_add(carom_world *world, carom_body vehicle, vec3s point, carom_error *error) {
    return carom_check_vector("route", "a waypoint", point, error) && amend_route(world, vehicle, 0, &point, error);
}

bool carom_route_remove_last(carom_world *world, carom_body vehicle, carom_error *error) {
    return amend_route(world, vehicle, 1, NULL, error);
}

bool carom_route_clear(carom_world *world, carom_body vehicle, carom_error *error) {
    return amend_route(world, vehicle, SIZE_MAX, NULL, error);
}

bool carom_route_set_driver(carom_world *world, carom_body vehicle, carom_driver driver, carom_error *error) {
    carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found) return false;
    const carom_mention what = carom_mention_of(&world->state, vehicle.slot);
    if (!carom_check_not_negative(what.text, "cruise_speed", driver.cruise_speed, error) ||
        !carom_check_not_negative(what.text, "waypoint_radius", driver.waypoint_radius, error) ||
        !carom_body_wake(world, vehicle, error)) {
        return false;
    }
    if (carom_has_driver(found) && !driver.enabled) found->drive.controls = (carom_controls){0};
    found->driver = carom_complete_driver(found, driver);
    found->drive.memory = (carom_driver_memory){0};
    return true;
}

bool carom_route_set_progress(carom_world *world, carom_body vehicle, carom_route_progress progress,
                              carom_error *error) {
    carom_vehicle_state *found = carom_find_vehicle(world, vehicle, error);
    if (!found) return false;
    const carom_mention what = carom_mention_of(&world->state, vehicle.slot);
    if (progress.next > 0 && progress.next >= found->route.count) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: its next waypoint is number %u from 0, but its route has %u",
                          what.text, progress.next, found->route.count);
    }
    if (!carom_check_not_negative(what.text, "lap_time", progress.lap_time, error) ||
        !carom_check_not_negative(what.text, "last_lap", progress.last_lap, error) ||
        !carom_check_not_negative(what.text, "best_lap", progress.best_lap, error)) {
        return false;
    }
    found->drive.progress = progress;
    found->drive.lap_began = world->state.ledger.time - progress.lap_time;
    found->drive.has_visited = found->route.count > 0 && (progress.lapping || progress.next > 0);
    found->drive.memory.nearest = 0;
    return true;
}

static void cross_start_line(carom_drive *drive, double time) {
    carom_route_progress *progress = &drive->progress;
    if (progress->lapping) {
        progress->laps++;
        progress->last_lap = (float)(time - drive->lap_began);
        if (progress->best_lap == 0 || progress->last_lap < progress->best_lap) progress->best_lap = progress->last_lap;
    }
    progress->lapping = true;
    drive->lap_began = time;
}

/* A waypoint on a bridge is not visited from below. One under the ground is visited from above, however deep. */
static bool is_at(const carom_vehicle_state *vehicle, vec3s position, vec3s waypoint) {
    const vec3s offset = v3_sub(waypoint, position);
    return v3_length(carom_flatten(offset)) <= carom_visiting_radius(vehicle) &&
           offset.y <= max_of(vehicle->driver.waypoint_radius, vehicle->length);
}

static void pass_waypoint(const carom_vehicle_state *vehicle, carom_drive *drive) {
    drive->progress.next = (drive->progress.next + 1) % vehicle->route.count;
    drive->has_visited = true;
    drive->was_put_back = false;
    drive->memory.nearest = 0;
}

void carom_visit_waypoints(const carom_state *state, const carom_vehicle_state *vehicle, vec3s position, double time,
                           carom_drive *drive) {
    const uint32_t *next = &drive->progress.next;
    for (uint32_t i = 1; i < vehicle->route.count; i++) {
        if (!is_at(vehicle, position, carom_waypoint(state, vehicle, *next))) return;
        if (*next == 0) cross_start_line(drive, time);
        pass_waypoint(vehicle, drive);
    }
}

void carom_skip_waypoint(const carom_vehicle_state *vehicle, carom_drive *drive) {
    pass_waypoint(vehicle, drive);
    drive->progress.lapping = false;
}
