#include "physics/vehicle/garage.h"

void begin_on_floor(const char *name) {
    lab_begin((lab_setup){.friction = CAROM_DEFAULT_FRICTION, .sleep = true}, "%s", name);
    lab_fix(lab_box(4000, 2, 4000), v3(0, -1, 0), quat_identity());
}

carom_body add_vehicle(carom_vehicle_desc desc) {
    carom_error error;
    const carom_body car = carom_vehicle_create(lab_world(), &desc, &error);
    if (!carom_vehicle_exists(lab_world(), car)) fail_msg("%s", error.message);
    return car;
}

carom_body add_car(float x, float z, float yaw) {
    return add_vehicle((carom_vehicle_desc){.position = v3(x, CAR_HEIGHT, z), .rotation = lab_turn(v3(0, 1, 0), yaw)});
}

void control(carom_body car, carom_controls controls) {
    assert_true(carom_vehicle_set_controls(lab_world(), car, controls, NULL));
}

void hold_speed(carom_body car, float speed, float steering) {
    control(car, (carom_controls){.throttle = speed - car_info(car).speed, .steering = steering});
}

void hand_to_driver(carom_body car, const vec3s *points, size_t count) {
    assert_true(carom_route_set(lab_world(), car, points, count, NULL));
    assert_true(carom_route_set_driver(lab_world(), car, (carom_driver){.enabled = true}, NULL));
}

carom_vehicle_info car_info(carom_body car) {
    carom_vehicle_info info;
    assert_true(carom_vehicle_get(lab_world(), car, &info, NULL));
    return info;
}

carom_route_info route_info(carom_body car) {
    carom_route_info info;
    assert_true(carom_route_get(lab_world(), car, &info, NULL));
    return info;
}

vec3s car_place(carom_body car) {
    return carom_body_pose(lab_world(), car).position;
}

float uprightness(carom_body car) {
    return quat_rotate(carom_body_pose(lab_world(), car).rotation, v3(0, 1, 0)).y;
}

void lay_figure_of_eight(vec3s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float angle = 2 * CAROM_PI * (float)i / (float)count;
        points[i] = v3(40 * sinf(2 * angle), 0, -70 * sinf(angle));
    }
}
