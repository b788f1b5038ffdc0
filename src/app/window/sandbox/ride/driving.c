#include "app/window/sandbox/ride/driving.h"

#include <stdio.h>
#include <string.h>

#include "app/window/sandbox/ride/arrival.h"
#include "base/error.h"
#include "geometry/aabb.h"

static const float WALKING_PACE = 0.7f; /* m/s, below which the pedals change between forwards and reverse */

static const carom_world *world_of(const carom_sandbox *sandbox) {
    return carom_scene_world(sandbox->scene);
}

static bool act(carom_sandbox *sandbox, carom_car_deed deed, carom_error *error) {
    deed.vehicle = sandbox->ride.body;
    return carom_do(carom_sandbox_doer(sandbox), &(carom_deed){CAROM_DEED_CAR, .car = deed}, NULL, error);
}

static carom_route_info route_of(const carom_sandbox *sandbox, carom_body vehicle) {
    carom_route_info route = {0};
    carom_route_get(world_of(sandbox), vehicle, &route, NULL);
    return route;
}

static bool computer_drives(const carom_sandbox *sandbox, carom_body vehicle) {
    const carom_route_info route = route_of(sandbox, vehicle);
    return carom_computer_drives(&route);
}

static bool locate(const carom_sandbox *sandbox, carom_quarry *quarry) {
    carom_body_info body;
    const carom_body car = sandbox->ride.body;
    if (!carom_vehicle_exists(world_of(sandbox), car) || !carom_body_get(world_of(sandbox), car, &body, NULL)) {
        return false;
    }
    const vec3s size = aabb_size(carom_shape_bounds(body.shape, (carom_pose){0}));
    *quarry = (carom_quarry){
        .body = car,
        .focus = v3_add(body.center, v3(0, 1.1f * size.y, 0)),
        .velocity = body.velocity,
        .heading = quat_rotate(body.pose.rotation, v3(0, 0, -1)),
        .distance = 1.7f * v3_length(size),
    };
    return true;
}

/* Pushing against the way that it rolls brakes it. Left alone at a standstill, it holds itself, even on a hill. */
static carom_controls controls_for(carom_stick_input stick, float speed) {
    carom_controls controls = {.throttle = stick.forward, .steering = stick.right, .handbrake = stick.hold};
    const bool rolling = fabsf(speed) > WALKING_PACE;
    if (rolling && stick.forward * speed < 0) {
        controls.throttle = 0;
        controls.brake = fabsf(stick.forward);
    }
    if (!rolling && stick.forward == 0) controls.brake = 1;
    return controls;
}

static bool put_back(carom_sandbox *sandbox, carom_error *error) {
    if (!act(sandbox, (carom_car_deed){.act = CAROM_CAR_RESET}, error)) return false;
    carom_scene_keep_poses(sandbox->scene);
    return true;
}

static bool control(carom_sandbox *sandbox, carom_stick_input stick, carom_error *error) {
    if (carom_ride_has_fallen_off(sandbox) && !put_back(sandbox, error)) return false;
    if (route_of(sandbox, sandbox->ride.body).driver.enabled) {
        if (computer_drives(sandbox, sandbox->ride.body) && stick.forward == 0 && stick.right == 0) return true;
        if (!act(sandbox, (carom_car_deed){.act = CAROM_CAR_TAKE_OVER}, error)) return false;
    }
    carom_vehicle_info car;
    if (!carom_vehicle_get(world_of(sandbox), sandbox->ride.body, &car, error)) return false;
    const carom_controls wanted = controls_for(stick, car.speed);
    return carom_controls_equal(wanted, car.controls) ||
           act(sandbox, (carom_car_deed){CAROM_CAR_CONTROL, .controls = wanted}, error);
}

static bool leave(carom_sandbox *sandbox, carom_error *error) {
    return computer_drives(sandbox, sandbox->ride.body) ||
           act(sandbox, (carom_car_deed){CAROM_CAR_CONTROL, .controls.brake = 1}, error);
}

static bool toggle_driver(carom_sandbox *sandbox, carom_error *error) {
    const carom_route_info route = route_of(sandbox, sandbox->ride.body);
    if (carom_computer_drives(&route)) return act(sandbox, (carom_car_deed){.act = CAROM_CAR_TAKE_OVER}, error);
    return carom_route_check(route.points, route.point_count, error) &&
           act(sandbox, (carom_car_deed){.act = CAROM_CAR_HAND_OVER}, error);
}

/* On the road, if that is near below. */
static bool drop_waypoint(carom_sandbox *sandbox, carom_error *error) {
    carom_quarry car;
    if (!locate(sandbox, &car)) return true;
    vec3s point = carom_body_pose(world_of(sandbox), car.body).position;
    const carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .ignore = car.body};
    carom_hit hit;
    if (carom_cast_ray(world_of(sandbox), point, v3(0, -car.distance / 4, 0), &filter, &hit)) point = hit.point;
    return act(sandbox, (carom_car_deed){CAROM_CAR_ADD_WAYPOINT, .pose.position = point}, error);
}

typedef struct route_path {
    char text[sizeof((carom_sandbox *)NULL)->name + sizeof CAROM_ROUTE_EXTENSION];
} route_path;

/* In the current folder, since the scene's own may not be the user's to write in. */
static route_path route_path_of(const carom_sandbox *sandbox) {
    const char *extension = strrchr(sandbox->name, '.');
    const size_t stem = extension ? (size_t)(extension - sandbox->name) : strlen(sandbox->name);
    route_path path;
    (void)snprintf(path.text, sizeof path.text, "%.*s" CAROM_ROUTE_EXTENSION, (int)stem, sandbox->name);
    return path;
}

static bool save_route(carom_sandbox *sandbox, const char *path, carom_error *error) {
    if (!carom_route_save(world_of(sandbox), sandbox->ride.body, path, error)) return false;
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Saved the route as %s, in the current folder", path);
    return true;
}

/* Point by point, so that doing the deeds again does not need the file. */
bool carom_driving_load_route(carom_sandbox *sandbox, const char *path, carom_error *error) {
    if (sandbox->ride.kind != &carom_driving) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: get into a car first, to give it this route", path);
    }
    size_t count;
    vec3s *points = carom_route_file_read(path, &count, error);
    bool loaded = points && act(sandbox, (carom_car_deed){.act = CAROM_CAR_CLEAR_ROUTE}, error);
    for (size_t i = 0; loaded && i < count; i++) {
        loaded = act(sandbox, (carom_car_deed){CAROM_CAR_ADD_WAYPOINT, .pose.position = points[i]}, error);
    }
    free(points);
    if (loaded) carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Loaded the route in %s", path);
    return loaded;
}

static bool obey(carom_sandbox *sandbox, carom_action action, carom_error *error) {
    switch (action) {
    case CAROM_ACTION_PUT_BACK:
        return put_back(sandbox, error);
    case CAROM_ACTION_COMPUTER_DRIVES:
        return toggle_driver(sandbox, error);
    case CAROM_ACTION_DROP_WAYPOINT:
        return drop_waypoint(sandbox, error);
    case CAROM_ACTION_DELETE:
        return act(sandbox, (carom_car_deed){.act = CAROM_CAR_REMOVE_WAYPOINT}, error);
    case CAROM_ACTION_CLEAR_ROUTE:
        return act(sandbox, (carom_car_deed){.act = CAROM_CAR_CLEAR_ROUTE}, error);
    case CAROM_ACTION_SAVE_ROUTE:
        return save_route(sandbox, route_path_of(sandbox).text, error);
    case CAROM_ACTION_LOAD_ROUTE:
        return carom_driving_load_route(sandbox, route_path_of(sandbox).text, error);
    default:
        return true;
    }
}

const carom_ride_kind carom_driving = {.locate = locate, .control = control, .obey = obey, .leave = leave};

static bool is_idle(const carom_world *world, carom_body vehicle) {
    carom_route_info route;
    return carom_route_get(world, vehicle, &route, NULL) && !carom_computer_drives(&route);
}

/* Facing away from the camera. */
static carom_pose place_for_new_car(const carom_sandbox *sandbox) {
    const float half_yaw = sandbox->flight.camera.yaw / 2;
    return (carom_pose){v3_add(carom_ground_in_view(sandbox, 1), v3(0, 1, 0)),
                        {{0, sinf(half_yaw), 0, cosf(half_yaw)}}};
}

bool carom_driving_get_in(carom_sandbox *sandbox, carom_error *error) {
    static const carom_mount vehicles = {carom_vehicle_exists, carom_vehicle_next, is_idle};
    carom_ride_leave(sandbox); /* so that no one stands where a new car goes */
    carom_outcome found = {.body = carom_mount_in_view(sandbox, &vehicles)};
    if (found.body.generation == 0) {
        const carom_deed deed = {CAROM_DEED_CAR, .car = {CAROM_CAR_ADD, .pose = place_for_new_car(sandbox)}};
        if (!carom_do(carom_sandbox_doer(sandbox), &deed, &found, error)) return false;
        carom_scene_keep_poses(sandbox->scene);
    }
    carom_ride_enter(sandbox, &carom_driving, found.body);
    return true;
}
