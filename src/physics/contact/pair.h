/* Pairs of bodies that are near each other, and the manifolds in which they touch. */
#ifndef CAROM_PHYSICS_CONTACT_PAIR_H
#define CAROM_PHYSICS_CONTACT_PAIR_H

#include "base/memory.h"
#include "geometry/vector.h"

typedef struct carom_manifold_point {
    vec3s anchor_a; /* from a's centre of mass to its surface, in world axes */
    float gap;      /* along the normal; negative where they overlap */
    vec3s anchor_b;
    float force; /* in the last substep, to start the next step from */
} carom_manifold_point;

/* Up to four points that share a normal. */
typedef struct carom_manifold {
    vec3s normal; /* from a towards b */
    float friction;
    vec3s friction_force; /* on b, in the last substep */
    float twist_torque;
    float restitution;
    float impulse;   /* along the normal, over the whole step */
    float speed;     /* of approach */
    float incidence; /* the cosine between the approach and the normal */
    float rolling;   /* the torque that resists rolling, for each newton along the normal */
    uint32_t count;
    uint32_t features[2]; /* of a and b: the part of a compound, or the triangle of a mesh */
    carom_manifold_point points[];
} carom_manifold;

/* Manifolds vary in length, so they lie end to end in an array of cells. */
typedef struct carom_cell {
    _Alignas(16) unsigned char bytes[sizeof(carom_manifold_point)];
} carom_cell;
typedef CAROM_ARRAY(carom_cell) carom_cells;

static inline uint32_t carom_manifold_cells(uint32_t points) {
    return (uint32_t)(sizeof(carom_manifold) / sizeof(carom_cell)) + points;
}

static inline carom_manifold *carom_manifold_at(const carom_cells *cells, uint32_t cell) {
    return (carom_manifold *)&cells->items[cell];
}

/* GCC takes a function that only prefetches to have no effect, and drops the calls to it unless they are inlined. */
#define CAROM_PREFETCHER static inline __attribute__((always_inline)) void

CAROM_PREFETCHER carom_prefetch_manifold(const carom_cells *cells, uint32_t cell) {
    __builtin_prefetch(&cells->items[cell]);
    __builtin_prefetch(&cells->items[cell + 2]);
}

static inline carom_manifold *carom_manifold_after(const carom_manifold *manifold) {
    return (carom_manifold *)&manifold->points[manifold->count];
}

/* How far the deepest point overlaps; negative if none does. */
static inline float carom_depth_of(const carom_manifold *manifold) {
    float gap = manifold->points[0].gap;
    for (uint32_t i = 1; i < manifold->count; i++) {
        gap = min_of(gap, manifold->points[i].gap);
    }
    return -gap;
}

/* The cells that `count` manifolds take up. */
static inline uint32_t carom_run_cells(const carom_manifold *manifold, uint32_t count) {
    uint32_t cells = 0;
    for (; count > 0; count--, manifold = carom_manifold_after(manifold)) {
        cells += carom_manifold_cells(manifold->count);
    }
    return cells;
}

typedef enum carom_pair_flag {
    CAROM_PAIR_DEAD = 1 << 0,     /* to be dropped from the list */
    CAROM_PAIR_TOUCHING = 1 << 1, /* as the events last had it */
    CAROM_PAIR_SENSOR = 1 << 2,   /* one of the two is a sensor, so it has no manifolds */
    CAROM_PAIR_EASING = 1 << 4,   /* they were placed inside each other, and are being eased apart */
    CAROM_PAIR_VETTED = 1 << 5,   /* their filters and joints let them meet */
    CAROM_PAIR_DORMANT = 1 << 6,  /* its manifolds are still in the dormitory */
    CAROM_PAIR_BOUNCY = 1 << 7,
    CAROM_PAIR_VIOLENT = 1 << 8, /* one is far heavier than the other, or they meet fast for their size */

    CAROM_PAIR_SWINGING = 1 << 9, /* they meet fast, and one is slender */

    /* These last for one step. */
    CAROM_PAIR_UPDATED = 1 << 10,
    CAROM_PAIR_CHANGED = 1 << 11, /* it began or ceased to touch */
    CAROM_PAIR_HIT = 1 << 12,
    CAROM_PAIR_OVERLAPPED = 1 << 13, /* as the step began, whatever gaps the solver left */
    CAROM_PAIR_PASSING_FLAGS = CAROM_PAIR_UPDATED | CAROM_PAIR_CHANGED | CAROM_PAIR_HIT | CAROM_PAIR_OVERLAPPED,
} carom_pair_flag;

typedef struct carom_pair {
    uint32_t a, b; /* slots; a is the lower */
    uint32_t cell; /* of its first manifold */
    union {
        float slack;   /* how much further they can move against each other before it must be looked at again */
        float overlap; /* instead, while they are being eased apart: how deep they are */
    };
    uint32_t manifold_count;
    uint16_t flags;
    uint8_t kind;     /* of constraint, for its first manifold */
    uint8_t substeps; /* what its load calls for, on the scale of solver/substeps.h */
} carom_pair;
typedef CAROM_ARRAY(carom_pair) carom_pairs;

static inline uint64_t carom_pair_key(uint32_t a, uint32_t b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static inline uint64_t carom_key_of(const carom_pair *pair) {
    return (uint64_t)pair->a << 32 | pair->b;
}

/* The pair with a key, if a list that is not empty has it; otherwise some other pair. */
static inline carom_pair *carom_pair_near_key(const carom_pairs *pairs, uint64_t key) {
    size_t low = 0;
    for (size_t span = pairs->count; span > 1; span -= span / 2) {
        if (carom_key_of(&pairs->items[low + span / 2]) <= key) low += span / 2;
    }
    return &pairs->items[low];
}

static inline void carom_set_pair_flags(carom_pair *pair, unsigned flags, bool on) {
    pair->flags = (uint16_t)(on ? pair->flags | flags : pair->flags & ~flags);
}

/* Bodies get contact points while they are still this far apart. It scales with the thinner of the two, so that
 * dice behave as crates do. */
static inline float carom_contact_margin(float thickness) {
    return min_of(0.02f * thickness, 0.05f);
}

/* Closer than this counts as touching. */
static inline float carom_contact_slop(float margin) {
    return 0.1f * margin;
}

#endif
