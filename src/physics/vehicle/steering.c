/* From the steering control to where each wheel points. It is all in curvatures, which needs no trigonometry. */
#include "physics/vehicle/vehicle.h"

static const float seconds_to_full_lock = 0.2f;

/* At speed, full lock asks for this share of the tyres' grip, and this much more angle to make up for their slip. */
static const float grip_at_full_lock = 0.9f;
static const float slip_allowance = 0.02f; /* rad */

float carom_full_lock(const carom_vehicle_state *vehicle, float speed) {
    const float acceleration = grip_at_full_lock * vehicle->tuning.grip * CAROM_EARTH_GRAVITY;
    const float at_speed = acceleration / (square(speed) + 1e-6f) + slip_allowance / vehicle->wheelbase;
    return min_of(1 / vehicle->tuning.turning_radius, at_speed);
}

void carom_turn_steering(const carom_vehicle_state *vehicle, carom_drive *drive, float speed, float dt) {
    const float most = dt / (seconds_to_full_lock * sqrtf(carom_vehicle_scale(vehicle)));
    drive->steering = clamp_to(drive->controls.steering, drive->steering - most, drive->steering + most);
    drive->curvature = drive->steering * carom_full_lock(vehicle, speed);
}

/* Every wheel's axle points at the centre of the turn, so that none scrubs (Ackermann's geometry). */
vec3s carom_wheel_heading(const carom_vehicle_state *vehicle, uint32_t wheel, float curvature) {
    const carom_wheel_desc *desc = &vehicle->wheels[wheel];
    const vec3s ahead = v3(0, 0, -1);
    if (!desc->steers) return ahead;
    const float along = max_of(1 - curvature * desc->position.x, 0.1f);
    return v3_unit_or(v3(curvature * (vehicle->pivot - desc->position.z), 0, -along), ahead);
}
