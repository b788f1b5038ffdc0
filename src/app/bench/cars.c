/* Computer-driven cars, in fours on circuits that lie side by side. */
#include <carom/driving.h>

#include "app/bench/workload.h"
#include "geometry/vector.h"

enum { CARS_TO_A_CIRCUIT = 4, CORNERS = 8, CIRCUIT_PITCH = 80 };

static const vec3s octagon[CORNERS] = {
    {{-30, 0, -12}}, {{-12, 0, -30}}, {{12, 0, -30}}, {{30, 0, -12}},
    {{30, 0, 12}},   {{12, 0, 30}},   {{-12, 0, 30}}, {{-30, 0, 12}},
};

static void add_car(carom_site *site, vec3s middle, int place) {
    if (carom_site_failed(site)) return;
    vec3s route[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        route[i] = v3_add(v3(middle.x, 0, middle.z), octagon[i]);
    }
    const vec3s on_grid = v3(place % 2 ? 2 : -2, 0.6f, 6 * (float)(1 + place));
    const carom_vehicle_desc desc = {.position = v3_add(route[0], on_grid)};
    const carom_body car = carom_scene_add_vehicle(site->scene, &desc, NULL, &site->error);
    carom_world *world = carom_scene_world(site->scene);
    if (car.generation != 0 && carom_route_set(world, car, route, CORNERS, &site->error)) {
        carom_route_set_driver(world, car, (carom_driver){.enabled = true}, &site->error);
    }
}

static void build_cars(carom_site *site) {
    const int circuits = (int)max_of(roundf(50 * site->size), 1);
    const int side = (int)ceilf(sqrtf((float)circuits));
    carom_site_floor(site, (float)((side + 1) * CIRCUIT_PITCH));
    for (int i = 0; i < CARS_TO_A_CIRCUIT * circuits; i++) {
        add_car(site, carom_lattice_point(i / CARS_TO_A_CIRCUIT, side, CIRCUIT_PITCH), i % CARS_TO_A_CIRCUIT);
    }
}

static carom_fault check_cars(const carom_outcome *outcome) {
    const carom_world *world = carom_scene_world(outcome->site->scene);
    size_t stranded = 0;
    for (carom_body car = {0}; (car = carom_vehicle_next(world, car)).generation != 0;) {
        carom_route_info route = {0};
        carom_route_get(world, car, &route, NULL);
        const bool upright = quat_rotate(carom_body_pose(world, car).rotation, v3(0, 1, 0)).y > 0.9f;
        const bool got_on = route.progress.laps > 0 || route.progress.next > 2;
        stranded += !upright || route.progress.resets > 0 || (outcome->complete && !got_on);
    }
    return stranded > 0 ? carom_fault_say("%zu cars came to grief", stranded) : (carom_fault){0};
}

const carom_workload carom_cars_workload = {
    "cars", "computer-driven cars on circuits", .steps = 600, .build = build_cars, .check = check_cars,
};
