/* Force generators: laws that act on bodies and particles. A new kind is one carom_force_type. docs/toys.md gives
 * the laws in full. */
#ifndef CAROM_FORCE_H
#define CAROM_FORCE_H

#include <carom/event.h>

CAROM_BEGIN_DECLS

typedef struct carom_force {
    uint32_t slot, generation;
} carom_force; /* all zero: no force */

static inline bool carom_force_equal(carom_force a, carom_force b) {
    return a.slot == b.slot && a.generation == b.generation;
}

/* What a body has that a particle has not. */
typedef struct carom_bulk {
    const carom_shape *shape;
    vec3s center; /* of mass, in the shape's frame */
    versors rotation;
    vec3s angular_velocity; /* rad/s, world axes */
    mat3s inertia;          /* kg m^2, about the centre, in the shape's axes */
} carom_bulk;

/* Every body and then every particle in the world, static and sleeping ones too, frozen at one instant. */
typedef struct carom_force_field {
    size_t count, body_count;
    const vec3s *positions; /* of the centres of mass */
    const vec3s *velocities;
    const float *masses;    /* zero for what forces do not move */
    const float *entrained; /* kg of fluid that moves with each in this step; see carom_loads */
    const float *charges;
    const float *radii; /* of the spheres about the positions that hold them */

    const carom_body *bodies; /* these two go up to body_count */
    const carom_bulk *bulks;
    const carom_particle *particles; /* particles[k] has the index body_count + k */

    size_t charged_count;
    const uint32_t *charged; /* the indices of those that have a charge */

    double time;    /* s */
    float timestep; /* s */
    vec3s gravity;
    const carom_world *world; /* as the step found it, for reading anything else */
} carom_force_field;

/* The index of the body, or else of the particle. It is `count` if neither is there. */
size_t carom_force_field_find(const carom_force_field *field, carom_body body, carom_particle particle);

/* What generators add to, by the field's indices. */
typedef struct carom_loads {
    vec3s *forces;  /* N */
    vec3s *torques; /* N m, about the centres of mass; for bodies only */

    /* kg of fluid that is to move with each in the next step. It adds inertia but no weight. Only a `held` force may
     * add to this. */
    float *entrained;
} carom_loads;

#define CAROM_FORCE_MAX_PARAMETERS 96

typedef struct carom_force_type {
    const char *name;
    size_t parameters_size; /* up to CAROM_FORCE_MAX_PARAMETERS bytes of plain data */

    /* Adds to the loads from index `begin` up to `end`. It is called for several ranges at once on different threads,
     * and several times a step, so it must depend on its arguments alone. */
    void (*apply)(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads);

    /* Returns why the parameters are refused, or NULL if they are sound. May itself be NULL. */
    const char *(*check)(const void *parameters);

    /* It is evaluated once a step even for bodies in free flight, and not at each stage of their integrator. */
    bool held;

    /* For a force that changes with age; otherwise NULL. Takes the parameters through one step. Returning false ends
     * the force: it is removed, and the step raises `event`. */
    bool (*age)(void *parameters, float timestep, carom_event *event);
} carom_force_type;

/* A uniform acceleration, on top of the world's own gravity. */
typedef struct carom_gravity {
    vec3s acceleration;
} carom_gravity;
extern const carom_force_type carom_force_gravity;

/* Like charges repel with strength * q1 * q2 / r^2. */
typedef struct carom_magnetic {
    float strength;
} carom_magnetic;
extern const carom_force_type carom_force_magnetic;

/* Everything accelerates towards a point at strength / r^2. */
typedef struct carom_attractor {
    vec3s position;
    float strength;
} carom_attractor;
extern const carom_force_type carom_force_attractor;

/* Water up to a level. It lifts with the weight of the volume displaced, at that volume's centre. */
typedef struct carom_water {
    float level;       /* the height of its surface, m */
    float density;     /* kg/m^3 */
    float drag;        /* 1/s: the rate at which something that floats takes on the water's motion, at low speeds */
    vec3s current;     /* m/s */
    carom_aabb region; /* there is water only in here; all zero: everywhere */
} carom_water;
extern const carom_force_type carom_force_water;

#define CAROM_DEFAULT_WATER_DENSITY 1000.0f
#define CAROM_DEFAULT_WATER_DRAG 2.0f

/* Moving air. It drags with density * area * speed^2 / 2, by the area that faces it. */
typedef struct carom_wind {
    vec3s velocity;    /* the mean, m/s */
    float gusts;       /* how far the velocity strays from that, as a share of its size */
    float density;     /* kg/m^3 */
    carom_aabb region; /* it blows only in here; all zero: everywhere */
} carom_wind;
extern const carom_force_type carom_force_wind;

#define CAROM_DEFAULT_GUSTS 0.3f
#define CAROM_DEFAULT_AIR_DENSITY 1.2f

/* The air's velocity at a place and a time, gusts included. */
vec3s carom_wind_velocity(const carom_wind *wind, vec3s position, double time);

/* A whirlwind in a cylinder. It gathers things of any mass onto a funnel, and carries them round and up. */
typedef struct carom_vortex {
    vec3s position;       /* of its foot */
    vec3s axis;           /* from the foot towards the top; zero: up */
    float radius, height; /* m */
    float speed;          /* round the axis, anticlockwise seen from the top, m/s */
    float pull;           /* towards the funnel, m/s */
    float lift;           /* along the axis at the foot, m/s; it fades to none at the top */
    float drag;           /* 1/s: the rate at which things take on that flow */
} carom_vortex;
extern const carom_force_type carom_force_vortex;

/* At the origin, and strong enough to lift things against the Earth's gravity. */
carom_vortex carom_default_vortex(void);

/* The radius of the funnel at a height above the foot. */
float carom_vortex_funnel(const carom_vortex *vortex, float height);

/* A place on a body, or else a particle, or else a fixed point. A force whose body or particle has been removed does
 * nothing. */
typedef struct carom_anchor {
    carom_body body;
    carom_particle particle;
    vec3s point; /* in the frame of the body's shape; with neither handle, in the world; unused for a particle */
} carom_anchor;

/* Where an anchor is in the world. False if its body or particle has been removed. */
bool carom_anchor_position(const carom_world *world, const carom_anchor *anchor, vec3s *position);

/* A coil that pulls with stiffness * (distance - length). */
typedef struct carom_spring {
    carom_anchor a, b;
    float length;    /* at rest, m */
    float stiffness; /* N/m */
    float damping;   /* N s/m */
} carom_spring;
extern const carom_force_type carom_force_spring;

/* A steady force on one body or particle. */
typedef struct carom_push {
    carom_anchor on;
    vec3s force; /* N */
    bool turns;  /* `force` is in the body's own axes, as a rocket's thrust is */
} carom_push;
extern const carom_force_type carom_force_push;

/* One blast, in the step that begins when its fuse has run out. That step raises CAROM_EVENT_EXPLOSION and removes
 * the force. What it reaches gets impulse * area * (1 - distance / radius)^2, less as that nears its `speed`. */
typedef struct carom_bomb {
    vec3s position;
    float radius;  /* m; nothing further away feels it */
    float impulse; /* N s for each square metre that faces it, at no distance */
    float speed;   /* of the blast, m/s: however light a thing is, it is thrown no faster */
    float fuse;    /* s; it counts down */
} carom_bomb;
extern const carom_force_type carom_force_bomb;

/* At the origin with no fuse, and strong enough to scatter wooden crates. */
carom_bomb carom_default_bomb(void);

/* A shorthand that adds a bomb as a force. With no fuse, it goes off in the next step. */
bool carom_explode(carom_world *world, const carom_bomb *bomb, carom_error *error);

/* Copies the parameters. `type` must outlive the world and its snapshots. Returns the zero handle on failure. */
carom_force carom_force_create(carom_world *world, const carom_force_type *type, const void *parameters,
                               carom_error *error);
bool carom_force_remove(carom_world *world, carom_force force, carom_error *error);
bool carom_force_set_parameters(carom_world *world, carom_force force, const void *parameters, carom_error *error);

bool carom_force_exists(const carom_world *world, carom_force force);
size_t carom_force_count(const carom_world *world);

/* The force in the next slot after `force`. Start from the zero handle, which is also returned at the end. */
carom_force carom_force_next(const carom_world *world, carom_force force);

/* Both return NULL for a stale handle. The parameters are valid until the world next changes. */
const carom_force_type *carom_force_type_of(const carom_world *world, carom_force force);
const void *carom_force_parameters(const carom_world *world, carom_force force);

CAROM_END_DECLS
#endif
