/* What a world knows about a vehicle, and what the files in this folder share. */
#ifndef CAROM_PHYSICS_VEHICLE_VEHICLE_H
#define CAROM_PHYSICS_VEHICLE_VEHICLE_H

#include <carom/route.h>

#include "physics/state.h"

/* Defaults and the springs' preload are for this gravity, whatever the world's. */
#define CAROM_EARTH_GRAVITY 9.81f

/* What a wheel and the ground do to each other. The first two act along the ground's normal. */
typedef enum carom_wheel_row {
    CAROM_WHEEL_SPRING,
    CAROM_WHEEL_STOP,
    CAROM_WHEEL_ROLL,
    CAROM_WHEEL_SIDE,
    CAROM_WHEEL_ROWS,
} carom_wheel_row;

typedef struct carom_wheel_state {
    float forces[CAROM_WHEEL_ROWS]; /* in the last substep */
    vec3s strayed;                  /* on a structure: see carom_solve_wheel_prop() */
    float rise, angle, spin;
    float load, slip, friction;
    vec3s point, normal;
    carom_body ground;
    carom_spot spot;
    uint64_t rank; /* of its footing; zero in the air */
} carom_wheel_state;

/* What the computer driver keeps in mind. */
typedef struct carom_driver_memory {
    float swerve;         /* how far to the right of the route it is keeping, to pass a rival */
    float nearest;        /* that it has been to the next waypoint; zero if it has only just set out for it */
    float fruitless_time; /* since it last came nearer */
    float stalled_time, helpless_time;
    float reversing_time; /* that is left */
    float wary_time;      /* for which it still looks out for what stalled it */
    float detour_side;    /* by which it is going round that: 1 the right, -1 the left, 0 undecided */
} carom_driver_memory;

/* The part of a vehicle that a step changes. */
typedef struct carom_drive {
    carom_controls controls;
    float steering;  /* follows the control, as fast as a steering wheel turns */
    float curvature; /* that the wheels are set for, to the right, 1/m */
    carom_route_progress progress;
    double lap_began;
    bool has_visited;  /* the waypoint before the next */
    bool was_put_back; /* and has visited none since */
    carom_driver_memory memory;
    vec3s escape; /* what is left of its way out of something that it is trapped in */
    carom_wheel_state wheels[CAROM_MAX_WHEELS];
} carom_drive;

typedef struct carom_vehicle_state {
    uint32_t slot; /* of the chassis */
    bool standard;
    uint32_t wheel_count, driven_count;
    carom_wheel_desc wheels[CAROM_MAX_WHEELS];
    carom_tuning tuning;
    carom_driver driver;
    float length, width;
    float ride_height; /* of the chassis's origin above level ground */
    float pivot;       /* the z, in the chassis's frame, of the axle that does not steer */
    float wheelbase;
    carom_pose home;
    carom_slice route;  /* in the state's waypoints */
    float route_extent; /* the diagonal of its bounds */
    carom_drive drive;
} carom_vehicle_state;

/* NULL for a body that is no vehicle. */
static inline carom_vehicle_state *carom_vehicle_in(const carom_state *state, uint32_t slot) {
    const uint32_t number = state->records.items[slot].vehicle;
    return number > 0 ? &state->vehicles.items[number - 1] : NULL;
}

/* The same from a handle, with an error. */
carom_vehicle_state *carom_find_vehicle(const carom_world *world, carom_body vehicle, carom_error *error);

static inline bool carom_has_driver(const carom_vehicle_state *vehicle) {
    return vehicle->driver.enabled && vehicle->route.count >= 2;
}

/* Its size against the standard car's. */
static inline float carom_vehicle_scale(const carom_vehicle_state *vehicle) {
    return vehicle->length / 4;
}

static inline float carom_spring_frequency(const carom_vehicle_state *vehicle) {
    return 2 * CAROM_PI * vehicle->tuning.spring_rate;
}

/* How far a wheel hangs below its place at rest when it bears nothing. */
static inline float carom_wheel_droop(const carom_vehicle_state *vehicle) {
    return CAROM_EARTH_GRAVITY / square(carom_spring_frequency(vehicle));
}

static inline vec3s carom_heading_of(versors rotation) {
    return quat_rotate(rotation, v3(0, 0, -1));
}

/* As seen from above. */
static inline vec3s carom_flatten(vec3s vector) {
    return v3(vector.x, 0, vector.z);
}

/* For queries that see what its chassis would meet. */
carom_query_filter carom_chassis_filter(const carom_state *state, const carom_vehicle_state *vehicle);

/* build.c: lays out a new vehicle's wheels and works out all that follows from them. */
bool carom_check_vehicle(const char *what, const carom_vehicle_desc *desc, carom_error *error);
bool carom_check_tuning(const char *what, carom_tuning tuning, carom_error *error);
bool carom_check_controls(const char *what, carom_controls controls, carom_error *error);
carom_vehicle_state carom_build_vehicle(const carom_vehicle_desc *desc, const carom_shape *shape);
carom_mass carom_chassis_mass(const carom_vehicle_state *vehicle, const carom_shape *shape, float mass);
carom_tuning carom_complete_tuning(const carom_vehicle_state *vehicle, carom_tuning tuning, float mass);
carom_driver carom_complete_driver(const carom_vehicle_state *vehicle, carom_driver driver);

/* steering.c */
float carom_full_lock(const carom_vehicle_state *vehicle, float speed); /* as a curvature */
void carom_turn_steering(const carom_vehicle_state *vehicle, carom_drive *drive, float speed, float dt);
vec3s carom_wheel_heading(const carom_vehicle_state *vehicle, uint32_t wheel, float curvature); /* chassis's frame */

/* route.c. An index may be past the last waypoint, and goes round the loop. */
static inline vec3s carom_waypoint(const carom_state *state, const carom_vehicle_state *vehicle, uint32_t index) {
    return state->waypoints.items[vehicle->route.first + index % vehicle->route.count];
}
static inline vec3s carom_waypoint_before(const carom_state *state, const carom_vehicle_state *vehicle,
                                          uint32_t index) {
    return carom_waypoint(state, vehicle, index + vehicle->route.count - 1);
}
static inline float carom_visiting_radius(const carom_vehicle_state *vehicle) {
    return min_of(vehicle->driver.waypoint_radius, vehicle->route_extent / 4);
}
void carom_erase_route(carom_state *state, carom_vehicle_state *vehicle);
void carom_visit_waypoints(const carom_state *state, const carom_vehicle_state *vehicle, vec3s position, double time,
                           carom_drive *drive);

/* Gives up on the next waypoint, and so on this lap. */
void carom_skip_waypoint(const carom_vehicle_state *vehicle, carom_drive *drive);

/* driver.c: sets the controls. False if the vehicle is beyond its help, and must be put back. */
bool carom_drive_vehicle(const carom_world *world, const carom_vehicle_state *vehicle, carom_drive *drive);

/* detour.c: the aim if the way to it is clear, or else one to that `side` of it. It settles a side that is zero. */
vec3s carom_find_detour(const carom_world *world, const carom_vehicle_state *vehicle, vec3s aim, float *side);

/* traffic.c: what other vehicles, and characters, call for. */
typedef struct carom_traffic {
    float swerve; /* -1 to 1, to the right */
    float speed_limit;
} carom_traffic;

carom_traffic carom_watch_traffic(const carom_world *world, const carom_vehicle_state *vehicle, vec3s course,
                                  float braking);

/* trap.c: true if the chassis, which ended the step at `speed`, is on its way out of a trap, and so goes to `pose`. */
bool carom_escape_trap(const carom_world *world, const carom_vehicle_state *vehicle, float speed, carom_drive *drive,
                       carom_pose *pose);

/* reset.c: counts a reset in `drive`, and returns where the chassis is to go. */
carom_pose carom_put_back(const carom_world *world, const carom_vehicle_state *vehicle, carom_drive *drive);

#endif
