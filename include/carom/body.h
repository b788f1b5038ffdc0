/* Rigid bodies. Every change wakes the body and whatever rested on it. */
#ifndef CAROM_BODY_H
#define CAROM_BODY_H

#include <carom/shape.h>
#include <carom/world.h>

CAROM_BEGIN_DECLS

/* All zero: no body. A slot is reused after its body is removed; the generation tells the two apart. */
typedef struct carom_body {
    uint32_t slot, generation;
} carom_body;

static inline bool carom_body_equal(carom_body a, carom_body b) {
    return a.slot == b.slot && a.generation == b.generation;
}

typedef enum carom_body_type {
    CAROM_BODY_DYNAMIC,   /* moved by forces and contacts */
    CAROM_BODY_STATIC,    /* does not move */
    CAROM_BODY_KINEMATIC, /* keeps the velocity it is given, whatever it meets */
} carom_body_type;

typedef struct carom_material {
    float friction;           /* a pair uses the square root of the product */
    float restitution;        /* 0 to 1; a pair uses the larger */
    float rolling_resistance; /* torque over normal force and radius; a pair uses the larger */
} carom_material;

#define CAROM_DEFAULT_FRICTION 0.6f
#define CAROM_DEFAULT_DENSITY 1000.0f
#define CAROM_ALL_LAYERS UINT32_MAX

/* Two bodies meet when each one's mask has a layer of the other. */
typedef struct carom_filter {
    uint32_t layers, mask;
} carom_filter;

/* The rate at which velocity decays, in 1/s. */
typedef struct carom_damping {
    float linear, angular;
} carom_damping;

typedef struct carom_body_desc {
    carom_shape *shape; /* required; the body takes its own reference */
    carom_body_type type;
    const char *name;               /* copied, for error messages; may be NULL */
    vec3s position;                 /* of the shape's origin */
    versors rotation;               /* zero: unrotated */
    vec3s velocity;                 /* of the centre of mass */
    vec3s angular_velocity;         /* world axes */
    float mass;                     /* kg; zero: from the density */
    float density;                  /* kg/m^3; zero: CAROM_DEFAULT_DENSITY */
    const carom_mass *distribution; /* replaces the two above and the shape's centre and inertia; may be NULL */
    const carom_material *material; /* NULL: default friction, no bounce, no rolling resistance */
    const carom_filter *filter;     /* NULL: on the first layer, meeting all */
    carom_damping damping;
    float charge; /* read by forces */
    bool sensor;  /* reports overlaps and pushes nothing */
    uint64_t user;
} carom_body_desc;

/* All that there is to read about a body. */
typedef struct carom_body_info {
    carom_shape *shape; /* borrowed */
    carom_body_type type;
    const char *name; /* never NULL; valid until the world next changes */
    carom_pose pose;  /* of the shape's origin */
    vec3s center;     /* of mass, in the world */
    vec3s velocity, angular_velocity;
    carom_mass mass; /* what it has when dynamic */
    carom_material material;
    carom_filter filter;
    carom_damping damping;
    float charge;
    bool sensor;
    bool asleep; /* only ever true of a dynamic body */
    uint64_t user;
} carom_body_info;

/* Returns the zero handle on failure. */
carom_body carom_body_create(carom_world *world, const carom_body_desc *desc, carom_error *error);

/* Removes the body's joints too. */
bool carom_body_remove(carom_world *world, carom_body body, carom_error *error);

bool carom_body_exists(const carom_world *world, carom_body body);
size_t carom_body_count(const carom_world *world);

/* The body in the next slot after `body`. Start from the zero handle, which is also returned at the end. */
carom_body carom_body_next(const carom_world *world, carom_body body);

bool carom_body_get(const carom_world *world, carom_body body, carom_body_info *info, carom_error *error);

/* Shorthands for single readings. A stale handle reads as at rest at the origin. */
carom_shape *carom_body_shape(const carom_world *world, carom_body body); /* borrowed; NULL if stale */
carom_pose carom_body_pose(const carom_world *world, carom_body body);
vec3s carom_body_velocity(const carom_world *world, carom_body body);
vec3s carom_body_angular_velocity(const carom_world *world, carom_body body);
vec3s carom_body_angular_momentum(const carom_world *world, carom_body body); /* about its centre of mass */
float carom_body_kinetic_energy(const carom_world *world, carom_body body);
bool carom_body_asleep(const carom_world *world, carom_body body);

/* Where the body in a slot is. */
typedef struct carom_body_place {
    versors rotation;
    vec3s position;
    uint32_t generation; /* of its handle; zero, and the rest undefined, if the slot is free */
} carom_body_place;

/* Every body's slot is below this. */
size_t carom_body_slot_count(const carom_world *world);

/* Reads up to `count` slots from `first` on, several times as fast as asking for each body, and returns how many there
 * were. `shapes` may be NULL; they are borrowed. */
size_t carom_body_read_places(const carom_world *world, size_t first, size_t count, carom_body_place *places,
                              carom_shape **shapes);

bool carom_body_set_pose(carom_world *world, carom_body body, carom_pose pose, carom_error *error);
bool carom_body_set_velocity(carom_world *world, carom_body body, vec3s velocity, vec3s angular_velocity,
                             carom_error *error);
bool carom_body_set_type(carom_world *world, carom_body body, carom_body_type type, carom_error *error);
/* Keeps the mass, and spreads it over the new shape. */
bool carom_body_set_shape(carom_world *world, carom_body body, carom_shape *shape, carom_error *error);
/* Scales the inertia with it. */
bool carom_body_set_mass(carom_world *world, carom_body body, float mass, carom_error *error);
bool carom_body_set_distribution(carom_world *world, carom_body body, const carom_mass *mass, carom_error *error);
bool carom_body_set_material(carom_world *world, carom_body body, carom_material material, carom_error *error);
bool carom_body_set_filter(carom_world *world, carom_body body, carom_filter filter, carom_error *error);
bool carom_body_set_damping(carom_world *world, carom_body body, carom_damping damping, carom_error *error);
bool carom_body_set_charge(carom_world *world, carom_body body, float charge, carom_error *error);
bool carom_body_wake(carom_world *world, carom_body body, carom_error *error);

/* Forces and torques add up and act throughout the next step; impulses act at once. `point` is in the world, and
 * NULL means the centre of mass. Static and kinematic bodies ignore all four. */
bool carom_body_add_force(carom_world *world, carom_body body, vec3s force, const vec3s *point, carom_error *error);
bool carom_body_add_torque(carom_world *world, carom_body body, vec3s torque, carom_error *error);
bool carom_body_add_impulse(carom_world *world, carom_body body, vec3s impulse, const vec3s *point, carom_error *error);
bool carom_body_add_angular_impulse(carom_world *world, carom_body body, vec3s impulse, carom_error *error);

CAROM_END_DECLS
#endif
