/* From a description to a vehicle: its checks, its defaults and its wheels. */
#include "base/count.h"
#include "physics/edit/edit.h"
#include "physics/shape/shape.h"
#include "physics/vehicle/vehicle.h"

carom_shape *carom_vehicle_standard_shape(const carom_allocator *allocator, carom_error *error) {
    /* The right half. The nose and the tail are cut away below, to clear the foot of a ramp. */
    static const vec3s half[] = {
        {{0.9f, -0.355f, -1.35f}}, {{0.9f, -0.355f, 1.35f}}, {{0.78f, -0.2f, -2}},   {{0.8f, -0.18f, 2}},
        {{0.78f, 0.08f, -2}},      {{0.8f, 0.28f, 2}},       {{0.9f, 0.2f, -1.35f}}, {{0.9f, 0.28f, 1.35f}},
        {{0.6f, 0.72f, -0.1f}},    {{0.6f, 0.72f, 0.9f}},
    };
    enum { HALF = CAROM_COUNT(half) };
    vec3s points[2 * HALF];
    for (size_t i = 0; i < HALF; i++) {
        points[i] = half[i];
        points[HALF + i] = v3(-half[i].x, half[i].y, half[i].z);
    }
    const carom_shape_desc desc = {
        .type = CAROM_SHAPE_HULL, .points = points, .point_count = CAROM_COUNT(points), .allocator = allocator};
    return carom_shape_create(&desc, error);
}

bool carom_check_tuning(const char *what, carom_tuning tuning, carom_error *error) {
    return carom_check_not_negative(what, "engine_force", tuning.engine_force, error) &&
           carom_check_not_negative(what, "brake_force", tuning.brake_force, error) &&
           carom_check_not_negative(what, "top_speed", tuning.top_speed, error) &&
           carom_check_not_negative(what, "turning_radius", tuning.turning_radius, error) &&
           carom_check_not_negative(what, "grip", tuning.grip, error) &&
           carom_check_not_negative(what, "spring_rate", tuning.spring_rate, error) &&
           carom_check_not_negative(what, "damping_ratio", tuning.damping_ratio, error) &&
           carom_check_not_negative(what, "travel", tuning.travel, error);
}

bool carom_check_controls(const char *what, carom_controls controls, carom_error *error) {
    return carom_check_finite(what, "throttle", controls.throttle, error) &&
           carom_check_finite(what, "steering", controls.steering, error) &&
           carom_check_finite(what, "brake", controls.brake, error);
}

static bool check_wheels(const char *what, const carom_vehicle_desc *desc, carom_error *error) {
    if (desc->wheel_count < 1 || desc->wheel_count > CAROM_MAX_WHEELS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: it has %zu wheels; it must have from 1 to %d", what,
                          desc->wheel_count, CAROM_MAX_WHEELS);
    }
    for (const carom_wheel_desc *wheel = desc->wheels; wheel < desc->wheels + desc->wheel_count; wheel++) {
        if (!carom_check_vector(what, "a wheel's position", wheel->position, error) ||
            !carom_check_positive(what, "a wheel's radius", wheel->radius, error) ||
            !carom_check_positive(what, "a wheel's width", wheel->width, error)) {
            return false;
        }
    }
    return true;
}

bool carom_check_vehicle(const char *what, const carom_vehicle_desc *desc, carom_error *error) {
    return (!desc->shape || carom_check_type(what, CAROM_BODY_DYNAMIC, desc->shape, error)) &&
           carom_check_not_negative(what, "mass", desc->mass, error) && carom_check_tuning(what, desc->tuning, error) &&
           carom_check_controls(what, desc->controls, error) && (!desc->wheels || check_wheels(what, desc, error));
}

/* Front left, front right, rear left, rear right: in the standard car's proportions. */
static void fit_wheels(carom_vehicle_state *vehicle, carom_aabb bounds) {
    const vec3s middle = v3_scale(v3_add(bounds.min, bounds.max), 0.5f);
    const float radius = 0.35f * carom_vehicle_scale(vehicle);
    const float width = 0.7f * radius;
    const float half_track = max_of(vehicle->width / 2 - 0.4f * width, 1.5f * radius);
    const float half_base = 0.325f * vehicle->length;
    vehicle->wheel_count = 4;
    for (uint32_t i = 0; i < 4; i++) {
        const bool front = i < 2;
        vehicle->wheels[i] = (carom_wheel_desc){
            .position = v3(middle.x + (i % 2 == 0 ? -half_track : half_track), bounds.min.y + 0.3f * radius,
                           middle.z + (front ? -half_base : half_base)),
            .radius = radius,
            .width = width,
            .steers = front,
            .driven = true,
            .handbrake = !front,
        };
    }
}

static vec3s middle_of_wheels(const carom_vehicle_state *vehicle) {
    vec3s sum = v3_zero();
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        sum = v3_add(sum, vehicle->wheels[i].position);
    }
    return v3_scale(sum, 1 / (float)vehicle->wheel_count);
}

static void measure_wheels(carom_vehicle_state *vehicle) {
    float fixed_sum = 0;
    float fixed_count = 0;
    vehicle->ride_height = -FLT_MAX;
    for (const carom_wheel_desc *wheel = vehicle->wheels; wheel < vehicle->wheels + vehicle->wheel_count; wheel++) {
        vehicle->ride_height = max_of(vehicle->ride_height, wheel->radius - wheel->position.y);
        vehicle->driven_count += wheel->driven;
        if (wheel->steers) continue;
        fixed_sum += wheel->position.z;
        fixed_count++;
    }
    vehicle->pivot = fixed_count > 0 ? fixed_sum / fixed_count : middle_of_wheels(vehicle).z;
    vehicle->wheelbase = vehicle->length / 4;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        vehicle->wheelbase = max_of(vehicle->wheelbase, fabsf(vehicle->wheels[i].position.z - vehicle->pivot));
    }
}

carom_vehicle_state carom_build_vehicle(const carom_vehicle_desc *desc, const carom_shape *shape) {
    const vec3s size = aabb_size(shape->bounds);
    carom_vehicle_state vehicle = {
        .standard = !desc->shape,
        .length = max_of(size.x, size.z),
        .width = size.x,
        .home = {desc->position, quat_unit(desc->rotation)},
    };
    if (desc->wheels) {
        for (; vehicle.wheel_count < desc->wheel_count; vehicle.wheel_count++) {
            vehicle.wheels[vehicle.wheel_count] = desc->wheels[vehicle.wheel_count];
        }
    } else {
        fit_wheels(&vehicle, shape->bounds);
    }
    measure_wheels(&vehicle);
    vehicle.driver = carom_complete_driver(&vehicle, (carom_driver){0});
    return vehicle;
}

/* Amid the wheels, equal springs hold it level. Just above their axles, it slides before it rolls over. */
carom_mass carom_chassis_mass(const carom_vehicle_state *vehicle, const carom_shape *shape, float mass) {
    carom_mass spread = carom_mass_scaled(carom_shape_mass(shape, 1), mass);
    spread.center = middle_of_wheels(vehicle);
    spread.center.y += 0.2f * vehicle->wheels[0].radius;
    return spread;
}

static float or_default(float value, float fallback) {
    return value > 0 ? value : fallback;
}

/* A model moves as the real thing does if its speeds and times go with the square root of its scale. */
carom_tuning carom_complete_tuning(const carom_vehicle_state *vehicle, carom_tuning tuning, float mass) {
    const float scale = carom_vehicle_scale(vehicle);
    return (carom_tuning){
        .engine_force = or_default(tuning.engine_force, 5 * mass),
        .brake_force = or_default(tuning.brake_force, 12 * mass),
        .top_speed = or_default(tuning.top_speed, 40 * sqrtf(scale)),
        .turning_radius = or_default(tuning.turning_radius, 4.5f * scale),
        .grip = or_default(tuning.grip, 1.2f),
        .spring_rate = or_default(tuning.spring_rate, 1.6f / sqrtf(scale)),
        .damping_ratio = or_default(tuning.damping_ratio, 0.55f),
        .travel = or_default(tuning.travel, 0.4f * vehicle->wheels[0].radius),
    };
}

carom_driver carom_complete_driver(const carom_vehicle_state *vehicle, carom_driver driver) {
    driver.cruise_speed = or_default(driver.cruise_speed, 25 * sqrtf(carom_vehicle_scale(vehicle)));
    driver.waypoint_radius = or_default(driver.waypoint_radius, vehicle->length);
    return driver;
}
