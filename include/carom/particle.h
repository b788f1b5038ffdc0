/* Particles: small balls that do not turn, which sticks join into structures. They share the world's step with the
 * rigid bodies, and push on them. Every change wakes the particle's whole structure. */
#ifndef CAROM_PARTICLE_H
#define CAROM_PARTICLE_H

#include <carom/body.h>

CAROM_BEGIN_DECLS

typedef struct carom_particle {
    uint32_t slot, generation;
} carom_particle; /* all zero: no particle */

static inline bool carom_particle_equal(carom_particle a, carom_particle b) {
    return a.slot == b.slot && a.generation == b.generation;
}

#define CAROM_DEFAULT_PARTICLE_MASS 1.0f
#define CAROM_DEFAULT_PARTICLE_RADIUS 0.05f

/* Start from carom_default_particle(), since zero is a real value for most of these. */
typedef struct carom_particle_desc {
    const char *name; /* a label to find it by; copied; NULL or empty: none. No two particles may share one. */
    vec3s position, velocity;
    float mass;     /* kg */
    float radius;   /* m */
    float drag;     /* the rate at which its velocity decays, 1/s */
    float friction; /* a pair uses the square root of the product */
    float charge;   /* read by forces */
    bool pinned;    /* nothing moves it: it keeps the velocity that it is given */
    carom_filter filter;
    carom_body body; /* it is fastened to this body at `position`, and passes through it; zero: to none */
    uint64_t user;
} carom_particle_desc;

carom_particle_desc carom_default_particle(void);

typedef struct carom_particle_info {
    carom_particle_desc desc; /* as it is now; `name` is never NULL, and is valid until the world next changes */
    vec3s reaction;           /* N: the mean force with which its pin or its body held it in the last step */
    bool asleep;
} carom_particle_info;

/* Returns the zero handle on failure. */
carom_particle carom_particle_create(carom_world *world, const carom_particle_desc *desc, carom_error *error);

/* Removes its sticks too. */
bool carom_particle_remove(carom_world *world, carom_particle particle, carom_error *error);

bool carom_particle_exists(const carom_world *world, carom_particle particle);
size_t carom_particle_count(const carom_world *world);

/* The particle in the next slot after `particle`. Start from the zero handle, which is also returned at the end. */
carom_particle carom_particle_next(const carom_world *world, carom_particle particle);

/* The zero handle if no particle has that label. */
carom_particle carom_particle_find(const carom_world *world, const char *name);

bool carom_particle_get(const carom_world *world, carom_particle particle, carom_particle_info *info,
                        carom_error *error);

/* Changes any of its fields: get them, edit them, and set them. Those left as they were keep every bit. */
bool carom_particle_set(carom_world *world, carom_particle particle, const carom_particle_desc *desc,
                        carom_error *error);

/* Shorthands for single readings. A stale handle reads as at rest at the origin. */
vec3s carom_particle_position(const carom_world *world, carom_particle particle);
vec3s carom_particle_velocity(const carom_world *world, carom_particle particle);

/* How its surroundings have turned since its sticks were made: the rotation that best carries those sticks, as they
 * were placed, to where they are. Where they lie in one line it is the shortest such turn, and with none it is none. */
versors carom_particle_rotation(const carom_world *world, carom_particle particle);

/* Forces add up and act throughout the next step; impulses act at once. A pinned particle is moved by neither. */
bool carom_particle_add_force(carom_world *world, carom_particle particle, vec3s force, carom_error *error);
bool carom_particle_add_impulse(carom_world *world, carom_particle particle, vec3s impulse, carom_error *error);

CAROM_END_DECLS
#endif
