/* Vehicles. A vehicle is a rigid body, its chassis, that stands on sprung wheels. It has the body's handle, so all of
 * body.h applies to it, and removing the body removes the vehicle. Only its damping is not the host's to set: that
 * is how the air drags on it. Unrotated, it faces -Z. docs/vehicles.md has more. */
#ifndef CAROM_VEHICLE_H
#define CAROM_VEHICLE_H

#include <carom/query.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_WHEELS 8
#define CAROM_DEFAULT_VEHICLE_MASS 1200.0f

/* What a person, a script or the computer driver does to a vehicle. Values beyond their range count as its end. */
typedef struct carom_controls {
    float throttle; /* -1 to 1; reverse has half the force */
    float steering; /* -1 is full left and 1 full right; full lock is less at speed, as the tyres' grip allows */
    float brake;    /* 0 to 1, on every wheel, without locking it */
    bool handbrake; /* locks the wheels that have one */
} carom_controls;

static inline bool carom_controls_equal(carom_controls a, carom_controls b) {
    return a.throttle == b.throttle && a.steering == b.steering && a.brake == b.brake && a.handbrake == b.handbrake;
}

typedef struct carom_wheel_desc {
    vec3s position; /* of its centre in the chassis's frame, when the vehicle stands on level ground on Earth */
    float radius, width;
    bool steers, driven, handbrake;
} carom_wheel_desc;

/* Zero means the default, which follows the vehicle's mass and size. Those given are for the standard car. */
typedef struct carom_tuning {
    float engine_force;   /* N; 6,000 */
    float brake_force;    /* N; 14,400 */
    float top_speed;      /* m/s, at which drag matches the engine; 40 */
    float turning_radius; /* m, at full lock; 4.5 */
    float grip;           /* the tyres' friction, combined with the ground's as a body's is; 1.2 */
    float spring_rate;    /* Hz, at which the chassis bobs; 1.6 */
    float damping_ratio;  /* of that bobbing; 0.55 */
    float travel;         /* m that a wheel can rise before its hard stop; 0.14 */
} carom_tuning;

typedef struct carom_vehicle_desc {
    carom_shape *shape; /* of the chassis; NULL: the standard car's, 4 m long, with its origin 0.6 m above the road */
    const char *name;   /* copied; may be NULL */
    vec3s position;
    versors rotation; /* zero: unrotated */
    vec3s velocity, angular_velocity;
    float mass;                     /* kg; zero: CAROM_DEFAULT_VEHICLE_MASS. Its centre is low, amid the wheels. */
    const carom_wheel_desc *wheels; /* copied; NULL: four, at the corners of the shape */
    size_t wheel_count;
    carom_tuning tuning;
    carom_controls controls;
    const carom_filter *filter; /* of the chassis and the wheels; NULL: on the first layer, meeting all */
    uint64_t user;
} carom_vehicle_desc;

typedef struct carom_wheel_info {
    carom_wheel_desc desc;
    carom_pose pose; /* in the chassis's frame: sprung, steered and rolled. Its axle is X. */
    float steering;  /* rad, to the right */
    float spin;      /* rad/s, rolling forwards */
    float rise;      /* m above its place at rest */

    /* Of the last step. All are zero in the air. */
    bool grounded;
    carom_body ground; /* zero on a structure */
    carom_spot spot;
    vec3s point, normal; /* where it touches */
    float load;          /* N, along the normal */
    float slip;          /* m/s at which the tread slides over the ground */
} carom_wheel_info;

typedef struct carom_vehicle_info {
    carom_tuning tuning; /* with the defaults filled in */
    carom_controls controls;
    float speed; /* m/s along its heading; below zero in reverse */
    size_t wheel_count;
    carom_wheel_info wheels[CAROM_MAX_WHEELS];
} carom_vehicle_info;

/* Returns the chassis, or the zero handle on failure. */
carom_body carom_vehicle_create(carom_world *world, const carom_vehicle_desc *desc, carom_error *error);

bool carom_vehicle_exists(const carom_world *world, carom_body vehicle);      /* false for any other body */
bool carom_vehicle_is_standard(const carom_world *world, carom_body vehicle); /* it was made with no shape */
size_t carom_vehicle_count(const carom_world *world);

/* The vehicle that was made after this one, which must still exist. Start from the zero handle, which is also
 * returned at the end. */
carom_body carom_vehicle_next(const carom_world *world, carom_body vehicle);

bool carom_vehicle_get(const carom_world *world, carom_body vehicle, carom_vehicle_info *info, carom_error *error);

/* The controls stay as they are set. While the computer drives, it sets them itself in every step. */
bool carom_vehicle_set_controls(carom_world *world, carom_body vehicle, carom_controls controls, carom_error *error);
bool carom_vehicle_set_tuning(carom_world *world, carom_body vehicle, carom_tuning tuning, carom_error *error);

/* Puts it upright and at rest at the last waypoint that it visited, facing the next, or beside that if something is
 * in the way. With none it is righted where it is or, if there is no ground below, where it was made. */
bool carom_vehicle_reset(carom_world *world, carom_body vehicle, carom_error *error);

/* The standard car's chassis. Returns NULL on failure; the caller holds one reference. */
carom_shape *carom_vehicle_standard_shape(const carom_allocator *allocator, carom_error *error);

CAROM_END_DECLS
#endif
