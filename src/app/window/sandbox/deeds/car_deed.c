#include "app/window/sandbox/deeds/car_deed.h"

static bool add_car(carom_scene *scene, carom_pose pose, carom_body *added, carom_error *error) {
    const carom_vehicle_desc desc = {.position = pose.position, .rotation = pose.rotation, .controls.brake = 1};
    *added = carom_scene_add_vehicle(scene, &desc, NULL, error);
    if (added->generation == 0) return false;
    carom_world *world = carom_scene_world(scene);
    if (carom_vehicle_reset(world, *added, error) &&
        carom_route_set_progress(world, *added, (carom_route_progress){0}, error)) {
        return true;
    }
    carom_scene_remove_entity(scene, *added, NULL);
    return false;
}

static bool set_driver(carom_world *world, carom_body vehicle, bool enabled, carom_error *error) {
    carom_route_info route;
    if (!carom_route_get(world, vehicle, &route, error)) return false;
    route.driver.enabled = enabled;
    return carom_route_set_driver(world, vehicle, route.driver, error);
}

bool carom_car_deed_carry_out(carom_scene *scene, const carom_car_deed *deed, carom_body *vehicle, carom_error *error) {
    carom_world *world = carom_scene_world(scene);
    *vehicle = deed->vehicle;
    switch (deed->act) {
    case CAROM_CAR_ADD:
        return add_car(scene, deed->pose, vehicle, error);
    case CAROM_CAR_CONTROL:
        return carom_vehicle_set_controls(world, deed->vehicle, deed->controls, error);
    case CAROM_CAR_RESET:
        return carom_vehicle_reset(world, deed->vehicle, error);
    case CAROM_CAR_HAND_OVER:
    case CAROM_CAR_TAKE_OVER:
        return set_driver(world, deed->vehicle, deed->act == CAROM_CAR_HAND_OVER, error);
    case CAROM_CAR_ADD_WAYPOINT:
        return carom_route_add(world, deed->vehicle, deed->pose.position, error);
    case CAROM_CAR_REMOVE_WAYPOINT:
        return carom_route_remove_last(world, deed->vehicle, error);
    case CAROM_CAR_CLEAR_ROUTE:
        return carom_route_clear(world, deed->vehicle, error);
    }
    return false;
}
