/* The computer driver. It steers along the arc to a point some way ahead on the route (pure pursuit: Coulter, 1992),
 * and goes no faster than lets it brake for every bend in sight. It has only the controls that a person has.
 * Times and speeds are for the standard car; `tempo` scales them to others. */
#include "physics/vehicle/vehicle.h"
#include "physics/world.h"

/* The shares of the tyres' grip that it plans to use, and that it uses before it slows in a bend. */
static const float cornering_share = 0.55f;
static const float braking_share = 0.5f;
static const float most_cornering_share = 0.7f;

static const float look_ahead_time = 0.45f;
static const float crawl_speed = 2;
static const float speed_for_full_pedal = 1.5f; /* of error */
static const float swerve_speed = 2;

static const float stall_speed = 0.4f;
static const float seconds_to_stall = 1;
static const float seconds_in_reverse = 1.6f;
static const float seconds_wary = 12;
static const float seconds_helpless = 3;
static const float seconds_fruitless = 15;

/* How things stand, as seen from above. */
typedef struct outlook {
    const carom_state *state;
    const carom_vehicle_state *vehicle;
    uint32_t next;
    vec3s position, heading, right;
    vec3s to_next;
    float speed;
    float grip; /* as an acceleration */
    float radius;
    float tempo, dt;
} outlook;

static float grip_of(const carom_state *state, const carom_vehicle_state *vehicle) {
    float friction = 0;
    float load = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        friction += vehicle->drive.wheels[i].friction * vehicle->drive.wheels[i].load;
        load += vehicle->drive.wheels[i].load;
    }
    return (load > 0 ? friction / load : sqrtf(vehicle->tuning.grip)) * v3_length(state->ledger.settings.gravity);
}

static outlook look_around(const carom_state *state, const carom_vehicle_state *vehicle) {
    const carom_motion *motion = &state->motions.items[vehicle->slot];
    const vec3s forward = carom_heading_of(motion->rotation);
    const vec3s heading = v3_unit_or(carom_flatten(forward), v3(0, 0, -1));
    const uint32_t next = vehicle->drive.progress.next;
    return (outlook){
        .state = state,
        .vehicle = vehicle,
        .next = next,
        .position = motion->position,
        .heading = heading,
        .right = v3_cross(heading, v3(0, 1, 0)),
        .to_next = carom_flatten(v3_sub(carom_waypoint(state, vehicle, next), motion->position)),
        .speed = v3_dot(motion->velocity, forward),
        .grip = grip_of(state, vehicle),
        .radius = carom_visiting_radius(vehicle),
        .tempo = sqrtf(carom_vehicle_scale(vehicle)),
        .dt = state->ledger.settings.timestep,
    };
}

static vec3s waypoint(const outlook *view, uint32_t index) {
    return carom_waypoint(view->state, view->vehicle, index);
}

/* The way from a waypoint to the place `distance` along the route from it, which may be backwards. */
static vec3s follow_route(const outlook *view, uint32_t index, float distance) {
    const uint32_t count = view->vehicle->route.count;
    const uint32_t stride = distance > 0 ? 1 : count - 1;
    const vec3s start = waypoint(view, index);
    vec3s place = start;
    float left = fabsf(distance);
    for (uint32_t legs = 0; legs < count && left > 0; legs++) {
        index = (index + stride) % count;
        const vec3s leg = v3_sub(waypoint(view, index), place);
        const float length = v3_length(leg);
        place = v3_add_scaled(place, leg, left < length ? left / length : 1);
        left -= length;
    }
    return v3_sub(place, start);
}

/* How near a straight drive to `aim` comes to the next waypoint. */
static float miss_of(const outlook *view, vec3s aim) {
    const float share = clamp_to(v3_dot(view->to_next, aim) / max_of(v3_length2(aim), 1e-12f), 0, 1);
    return v3_length(v3_add_scaled(view->to_next, aim, -share));
}

static float look_ahead_of(const outlook *view) {
    return 1.2f * view->vehicle->length + look_ahead_time * view->tempo * fabsf(view->speed);
}

/* The way to the point to steer for. Near a waypoint that is round the bend, as far as still passes close to it. */
static vec3s choose_aim(const outlook *view, bool has_visited) {
    const float look_ahead = look_ahead_of(view);
    float beyond = look_ahead - v3_length(view->to_next);
    if (beyond <= 0) {
        const vec3s last = carom_waypoint_before(view->state, view->vehicle, view->next);
        const vec3s leg = has_visited ? carom_flatten(v3_sub(waypoint(view, view->next), last)) : view->to_next;
        const vec3s direction = v3_unit_or(leg, view->heading);
        const float along = v3_dot(view->to_next, direction);
        const float astray = v3_length(v3_add_scaled(view->to_next, direction, -along));
        return v3_add_scaled(view->to_next, direction, -max_of(along - max_of(look_ahead, 2 * astray), 0));
    }
    for (int tries = 0; tries < 8; tries++) {
        const vec3s aim = v3_add(view->to_next, carom_flatten(follow_route(view, view->next, beyond)));
        if (miss_of(view, aim) < 0.6f * view->radius) return aim;
        beyond *= 0.7f;
    }
    return view->to_next;
}

/* To the right. A point that is behind calls for the tightest turn. One that is far off is turned to as briskly as one
 * at the look-ahead, or the vehicle would come out of a sharp bend in a wide sweep. */
static float curvature_towards(const outlook *view, vec3s aim) {
    const float aside = v3_dot(aim, view->right);
    const float tightest = 1 / view->vehicle->tuning.turning_radius;
    if (v3_dot(aim, view->heading) < 0) return aside < 0 ? -tightest : tightest;
    const float distance = v3_length(aim);
    return clamp_to(2 * aside / max_of(distance * min_of(distance, look_ahead_of(view)), 1e-12f), -tightest, tightest);
}

/* Of the arc that rounds a waypoint. The bend is measured over a stretch of the route, so that it comes out the same
 * from few points as from many. */
static float bend_radius(const outlook *view, uint32_t index, vec3s arriving) {
    const float stretch = 3 * view->vehicle->length;
    const vec3s leaving = follow_route(view, index, stretch);
    const float cosine = v3_dot(v3_unit_or(arriving, view->heading), v3_unit_or(leaving, view->heading));
    const float half_tangent = sqrtf(max_of(1 - cosine, 1e-6f) / max_of(1 + cosine, 1e-6f));
    return max_of(0.6f * stretch / half_tangent, view->vehicle->tuning.turning_radius);
}

static float speed_for_bends(const outlook *view, bool has_visited) {
    const carom_vehicle_state *vehicle = view->vehicle;
    const float braking = braking_share * view->grip;
    float limit2 = square(vehicle->driver.cruise_speed);
    float distance = v3_length(view->to_next);
    for (uint32_t i = 0; i < vehicle->route.count; i++) {
        const uint32_t index = view->next + i;
        const float shed2 = 2 * braking * max_of(distance - 1.5f * vehicle->length, 0);
        if (shed2 >= limit2) break;
        const bool joining = i == 0 && !has_visited;
        const vec3s arriving = joining ? view->to_next : v3_negate(follow_route(view, index, -3 * vehicle->length));
        limit2 = min_of(limit2, shed2 + cornering_share * view->grip * bend_radius(view, index, arriving));
        distance += v3_length(v3_sub(waypoint(view, index + 1), waypoint(view, index)));
    }
    return sqrtf(limit2);
}

static carom_controls controls_for(const outlook *view, float speed, float curvature) {
    const float sense = speed < 0 ? -1.0f : 1.0f;
    const float pedal = sense * (speed - view->speed) / (speed_for_full_pedal * view->tempo);
    const bool wrong_way = sense * view->speed < -stall_speed * view->tempo;
    return (carom_controls){
        .throttle = wrong_way ? 0 : sense * clamp_to(pedal, 0, 1),
        .steering = clamp_to(curvature / carom_full_lock(view->vehicle, view->speed), -1, 1),
        .brake = wrong_way ? 1 : clamp_to(-pedal / 2, 0, 1),
    };
}

/* The waypoint is so deep inside the tightest circle that going round would never reach it. */
static bool is_too_tight(const outlook *view) {
    const float radius = 1.1f * view->vehicle->tuning.turning_radius;
    const float side = v3_dot(view->to_next, view->right) < 0 ? -radius : radius;
    return v3_length(v3_add_scaled(view->to_next, view->right, -side)) < radius - 0.8f * view->radius;
}

static bool should_reverse(const outlook *view, carom_driver_memory *memory) {
    const float beat = view->dt / view->tempo;
    if (memory->reversing_time > 0) {
        memory->reversing_time -= beat;
        return true;
    }
    const bool stalled = fabsf(view->speed) < stall_speed * view->tempo;
    memory->stalled_time = stalled ? memory->stalled_time + beat : 0;
    if (memory->stalled_time > seconds_to_stall) {
        memory->wary_time = seconds_wary;
        memory->detour_side = 0;
    }
    if (memory->stalled_time > seconds_to_stall || is_too_tight(view)) {
        memory->reversing_time = seconds_in_reverse;
        memory->stalled_time = 0;
    }
    return false;
}

static bool has_hope(const outlook *view, carom_driver_memory *memory) {
    const carom_vehicle_state *vehicle = view->vehicle;
    const float beat = view->dt / view->tempo;
    uint32_t wheels_down = 0;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++) {
        wheels_down += vehicle->drive.wheels[i].load > 0;
    }
    memory->helpless_time = 2 * wheels_down < vehicle->wheel_count ? memory->helpless_time + beat : 0;

    const float distance = v3_length(view->to_next);
    memory->fruitless_time += beat;
    if (memory->nearest == 0 || distance < memory->nearest - vehicle->length / 4) {
        memory->nearest = max_of(distance, FLT_MIN);
        memory->fruitless_time = 0;
    }
    return memory->helpless_time < seconds_helpless && memory->fruitless_time < seconds_fruitless;
}

/* Moves the aim aside, no further than still passes within reach of the waypoints. */
static vec3s swerve(const outlook *view, vec3s aim, float direction, carom_driver_memory *memory) {
    const float wanted = direction * min_of(1.5f * view->vehicle->width, 0.7f * view->radius);
    const float most = swerve_speed * view->tempo * view->dt * (direction == 0 ? 0.5f : 1);
    memory->swerve = clamp_to(wanted, memory->swerve - most, memory->swerve + most);
    const vec3s moved = v3_add_scaled(aim, v3_cross(v3_unit_or(aim, view->heading), v3(0, 1, 0)), memory->swerve);
    const bool near_waypoint = v3_length2(view->to_next) < v3_length2(moved);
    return near_waypoint && miss_of(view, moved) > 0.85f * view->radius ? aim : moved;
}

bool carom_drive_vehicle(const carom_world *world, const carom_vehicle_state *vehicle, carom_drive *drive) {
    const outlook view = look_around(&world->state, vehicle);
    vec3s aim = choose_aim(&view, drive->has_visited);
    if (drive->memory.wary_time > 0) {
        drive->memory.wary_time -= view.dt / view.tempo;
        aim = carom_find_detour(world, vehicle, aim, &drive->memory.detour_side);
    }
    const float crawl = crawl_speed * view.tempo;
    if (should_reverse(&view, &drive->memory)) {
        const float lock = 1 / vehicle->tuning.turning_radius;
        drive->controls = controls_for(&view, -2 * crawl, v3_dot(aim, view.right) < 0 ? lock : -lock);
    } else {
        const carom_traffic traffic = carom_watch_traffic(world, vehicle, view.heading, braking_share * view.grip);
        const float curvature = curvature_towards(&view, swerve(&view, aim, traffic.swerve, &drive->memory));
        const float in_this_bend = sqrtf(most_cornering_share * view.grip / max_of(fabsf(curvature), 1e-6f));
        const float speed = min_of(speed_for_bends(&view, drive->has_visited), in_this_bend);
        drive->controls = controls_for(&view, min_of(speed, max_of(traffic.speed_limit, crawl)), curvature);
    }
    return has_hope(&view, &drive->memory);
}
