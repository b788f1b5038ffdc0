/* Force generators: laws that act on many bodies at once. A new kind is one carom_force_type. */
#ifndef CAROM_FORCE_H
#define CAROM_FORCE_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

typedef struct carom_force {
    uint32_t slot, generation;
} carom_force; /* all zero: no force */

/* Every body in the world, static and sleeping ones too, frozen at one instant. */
typedef struct carom_force_field {
    size_t count;
    const carom_body *bodies;
    const vec3s *positions; /* of the centres of mass */
    const vec3s *velocities;
    const float *masses; /* zero unless dynamic */
    const float *charges;
    size_t charged_count;
    const uint32_t *charged; /* the indices of the bodies that have a charge */
    double time;             /* s */
} carom_force_field;

#define CAROM_FORCE_MAX_PARAMETERS 64

typedef struct carom_force_type {
    const char *name;
    size_t parameters_size; /* up to CAROM_FORCE_MAX_PARAMETERS bytes of plain data */

    /* Adds to forces[i], in newtons, for i from `begin` up to `end`. It is called for several ranges at once on
     * different threads, and several times a step, so it must depend on its arguments alone. */
    void (*apply)(const void *parameters, const carom_force_field *field, size_t begin, size_t end, vec3s *forces);

    /* Returns why the parameters are refused, or NULL if they are sound. May itself be NULL. */
    const char *(*check)(const void *parameters);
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

/* Every body accelerates towards a point at strength / r^2. */
typedef struct carom_attractor {
    vec3s position;
    float strength;
} carom_attractor;
extern const carom_force_type carom_force_attractor;

/* Copies the parameters. `type` must outlive the world and its snapshots. Returns the zero handle on failure. */
carom_force carom_force_create(carom_world *world, const carom_force_type *type, const void *parameters,
                               carom_error *error);
bool carom_force_remove(carom_world *world, carom_force force, carom_error *error);
bool carom_force_set_parameters(carom_world *world, carom_force force, const void *parameters, carom_error *error);

/* The force in the next slot after `force`. Start from the zero handle, which is also returned at the end. */
carom_force carom_force_next(const carom_world *world, carom_force force);

/* Both return NULL for a stale handle. The parameters are valid until the world next changes. */
const carom_force_type *carom_force_type_of(const carom_world *world, carom_force force);
const void *carom_force_parameters(const carom_world *world, carom_force force);

CAROM_END_DECLS
#endif
