/* The structures' inner loops. The sources in wide/ are compiled once for each SIMD level, as the rigid solver's are,
 * and give the same bits at all of them. */
#ifndef CAROM_PHYSICS_STRUCTURE_KERNELS_H
#define CAROM_PHYSICS_STRUCTURE_KERNELS_H

#include "physics/structure/strands.h"
#include "physics/structure/touch.h"

/* What every substep reads and writes of a particle. Measuring from where it began the step keeps strains precise. */
typedef struct carom_particle_row {
    _Alignas(32) vec3s shift;
    float inverse_mass;
    vec3s velocity;
    float zero;
} carom_particle_row;

/* What a substep does to a particle's velocity before any constraint. */
typedef struct carom_particle_drive {
    _Alignas(16) vec3s kick;
    float decay;
} carom_particle_drive;

typedef enum carom_batch_kind {
    CAROM_BATCH_RODS, /* plain sticks */
    CAROM_BATCH_STICKS,
    CAROM_BATCH_GROUND,
    CAROM_BATCH_PAIRS,
} carom_batch_kind;

/* Constraints of one kind and colour, at most one for each lane. */
typedef struct carom_batch {
    uint32_t first; /* in the list of items: the slots of sticks, or indices of touches */
    uint32_t line;  /* where its data starts, in cache lines */
    uint8_t count, kind;
} carom_batch;

/* A stick as the step leaves it. */
typedef struct carom_stick_outcome {
    carom_stick_load load;
    float yielded; /* the change in its rest length */
} carom_stick_outcome;

/* One group of particles on its way through a step. */
typedef struct carom_structure_solver {
    const carom_state *now;
    const float *crowding;  /* by particle */
    const float *tugging;   /* by particle */
    const uint32_t *row_of; /* by particle */
    const float *backing;   /* by row: the mass that a blow may have behind it; zero if nothing may be crushed */
    const uint32_t *items;
    const carom_batch *batches;
    carom_particle_row *rows;
    const carom_particle_drive *drives; /* by row */
    unsigned char *lanes;
    carom_structure_touch *touches;
    carom_stick_outcome *outcomes; /* by stick */

    uint32_t substeps;
    float h;           /* the length of one */
    float done;        /* how many have been taken */
    float creep_ratio; /* what a constraint gives in the end, over what it gives at once */
    float creep_pace;  /* the share of the way there that it goes in a substep */
} carom_structure_solver;

typedef enum carom_batch_pass {
    CAROM_BATCH_PREPARE,
    CAROM_BATCH_SOLVE, /* once in each substep */
    CAROM_BATCH_STORE,
} carom_batch_pass;

/* Two strands that may meet in this step, and where they are nearest as it begins. */
typedef struct carom_strand_pair {
    const carom_strand_entry *entries[2]; /* the lower number first */
    float shares[2];
    vec3s normal;
    float gap;
} carom_strand_pair;

typedef void carom_pair_visitor(const carom_strand_pair *pair, void *user);

struct carom_structure_kernels {
    size_t (*batch_size)(carom_batch_kind kind);
    void (*sweep_batches)(const carom_structure_solver *solver, carom_batch_pass pass, size_t begin, size_t end);

    /* For a range of rows: ends the last substep, if there has been one, and begins the next, if there is one. */
    void (*advance_particles)(const carom_structure_solver *solver, size_t begin, size_t end);

    /* Both take a range of the nodes of a level; the second writes their bounds into the level above. */
    void (*fit_leaves)(carom_strand_tree *tree, const carom_forecast *forecasts, uint32_t begin, uint32_t end);
    void (*fit_parents)(carom_strand_tree *tree, uint32_t level, uint32_t begin, uint32_t end);

    /* Finds the pairs whose earlier entry is in a range of leaves. Kin make no pair. */
    void (*find_pairs)(const carom_strand_tree *tree, const carom_forecast *forecasts, uint32_t begin, uint32_t end,
                       carom_pair_visitor *visit, void *user);
};

/* An overlap is eased out at no more than this many radii a second, which gives next to no velocity. */
#define CAROM_EASING_RATE 2.0f

#endif
