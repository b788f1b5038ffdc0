/* Sticks: massless links that keep two particles a distance apart. */
#ifndef CAROM_STICK_H
#define CAROM_STICK_H

#include <carom/particle.h>

CAROM_BEGIN_DECLS

typedef struct carom_stick {
    uint32_t slot, generation;
} carom_stick; /* all zero: no stick */

static inline bool carom_stick_equal(carom_stick a, carom_stick b) {
    return a.slot == b.slot && a.generation == b.generation;
}

typedef enum carom_stick_limit {
    CAROM_STICK_EXACT, /* pushes and pulls */
    CAROM_STICK_MIN,   /* only pushes: its length is the least distance */
    CAROM_STICK_MAX,   /* only pulls, as a cord does */
} carom_stick_limit;

/* The rest length is length * (1 + amplitude * sin(2 pi * frequency * t + phase)) at the world's time t. */
typedef struct carom_muscle {
    float amplitude; /* from 0 up to but not including 1 */
    float frequency; /* Hz */
    float phase;     /* rad */
} carom_muscle;

/* Zero is the default of every field but the two particles. */
typedef struct carom_stick_desc {
    carom_particle a, b;
    const char *name; /* a label to find it by; copied; NULL or empty: none. No two sticks may share one. */
    float length;     /* at rest, m; zero: as placed */
    carom_stick_limit limit;
    float compliance;  /* m/N, one over the stiffness; zero: rigid */
    float damping;     /* N s/m, beside the spring; it has no effect on a rigid stick */
    float break_force; /* N, in tension or compression; zero: it never breaks */
    float yield_force; /* N; past it the stick gives way, and its `length` changes for good; zero: it never yields */
    carom_muscle muscle;
    float radius; /* for collisions, m; zero: that of the smaller of its particles */
    bool ghost;   /* it collides with nothing */
    bool broken;  /* a broken stick holds and meets nothing, and stays until it is removed */
    uint64_t user;
} carom_stick_desc;

typedef struct carom_stick_info {
    carom_stick_desc desc; /* as it is now; `name` is never NULL, and is valid until the world next changes */
    vec3s ends[2];         /* where a and b are */
    float radius;          /* the one in use */
    float force;           /* N, tension positive: the mean over the last step, kept during sleep */
} carom_stick_info;

/* Returns the zero handle on failure. */
carom_stick carom_stick_create(carom_world *world, const carom_stick_desc *desc, carom_error *error);
bool carom_stick_remove(carom_world *world, carom_stick stick, carom_error *error);

bool carom_stick_exists(const carom_world *world, carom_stick stick);
size_t carom_stick_count(const carom_world *world);

/* The stick in the next slot after `stick`. Start from the zero handle, which is also returned at the end. */
carom_stick carom_stick_next(const carom_world *world, carom_stick stick);

/* The next of one particle's sticks after `stick`, in the same manner. */
carom_stick carom_stick_next_at(const carom_world *world, carom_particle particle, carom_stick stick);

/* The zero handle if no stick has that label. */
carom_stick carom_stick_find(const carom_world *world, const char *name);

bool carom_stick_get(const carom_world *world, carom_stick stick, carom_stick_info *info, carom_error *error);

/* Changes any of its fields: get them, edit them, and set them. A new length is reached over the next step. */
bool carom_stick_set(carom_world *world, carom_stick stick, const carom_stick_desc *desc, carom_error *error);

/* A shorthand. A stale handle reads as zero. */
float carom_stick_force(const carom_world *world, carom_stick stick);

CAROM_END_DECLS
#endif
