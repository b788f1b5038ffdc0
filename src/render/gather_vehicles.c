/* Vehicles: their wheels, the standard car's bodywork, and their routes. */
#include "render/gather.h"

enum { ROUTE_COLOR = 0xFFC83D, START_COLOR = 0xF2F5F9 };

static bool add_part(carom_gathering *gather, carom_built_in part, carom_drawable drawable) {
    drawable.model = carom_renderer_built_in(gather->renderer, part);
    return drawable.model && carom_gather_decoration(gather, &drawable);
}

static bool add_wheel(carom_gathering *gather, carom_drawable chassis, const carom_wheel_info *wheel) {
    chassis.pose = pose_compose(chassis.pose, wheel->pose);
    chassis.scale = v3(wheel->desc.width, wheel->desc.radius, wheel->desc.radius);
    return add_part(gather, CAROM_CAR_WHEEL, chassis);
}

static bool add_vehicle(carom_gathering *gather, carom_body body) {
    carom_entity_info entity;
    carom_vehicle_info vehicle;
    if (!carom_scene_get_entity(gather->scene, body, &entity, NULL) || entity.hidden ||
        !carom_vehicle_get(gather->world, body, &vehicle, NULL)) {
        return true;
    }
    carom_drawable chassis = {
        .pose = carom_scene_body_pose(gather->scene, body, gather->blend),
        .scale = v3_all(1),
        .color = v3_all(1),
        .body = body,
    };
    for (size_t i = 0; i < vehicle.wheel_count; i++) {
        if (!add_wheel(gather, chassis, &vehicle.wheels[i])) return false;
    }
    if (!carom_vehicle_is_standard(gather->world, body) || entity.instance.generation != 0) return true;
    if (!add_part(gather, CAROM_CAR_TRIM, chassis)) return false;
    chassis.color = entity.color;
    return add_part(gather, CAROM_CAR_PAINT, chassis);
}

/* A thin line a little above the road, with an arrowhead at each waypoint. */
static bool add_route(carom_gathering *gather, const carom_route_info *route) {
    const float size = route->driver.waypoint_radius / 20;
    const carom_paint paint = carom_plain_paint(ROUTE_COLOR);
    for (size_t i = 0; i < route->point_count; i++) {
        const vec3s from = v3_add(route->points[i], v3(0, size, 0));
        const vec3s to = v3_add(route->points[(i + 1) % route->point_count], v3(0, size, 0));
        const float width = max_of(size, 4 * carom_gather_pixel_at(gather, from));
        const vec3s tip = v3_add_scaled(from, v3_unit_or(v3_sub(to, from), v3(0, 1, 0)), 3 * width);
        if (!carom_gather_cone(gather, from, tip, width, i == 0 ? carom_plain_paint(START_COLOR) : paint) ||
            (route->point_count > 1 && !carom_gather_rod(gather, from, to, size / 10, paint))) {
            return false;
        }
    }
    return true;
}

static bool is_same_route(const carom_route_info *a, const carom_route_info *b) {
    if (a->point_count != b->point_count) return false;
    return a->point_count == 0 || memcmp(a->points, b->points, a->point_count * sizeof *a->points) == 0;
}

bool carom_gather_vehicles(carom_gathering *gather) {
    carom_route_info last = {0};
    for (carom_body body = {0}; (body = carom_vehicle_next(gather->world, body)).generation != 0;) {
        carom_route_info route;
        if (!add_vehicle(gather, body)) return false;
        if (!carom_route_get(gather->world, body, &route, NULL) || is_same_route(&route, &last)) continue;
        if (!add_route(gather, &route)) return false;
        last = route;
    }
    return true;
}
