/* The structures' part of a step.
 *
 * Structures that touch each other make a cluster. Clusters with the same number of substeps are packed into groups.
 * A cluster that touches dynamic bodies ties them into one island, and goes through that island's substeps with it. */
#ifndef CAROM_PHYSICS_STRUCTURE_STEP_H
#define CAROM_PHYSICS_STRUCTURE_STEP_H

#include <stdatomic.h>

#include "base/sort.h"
#include "physics/structure/prop.h"

typedef struct carom_step carom_step;

typedef struct carom_cluster {
    carom_slice structures; /* in the step's `clustered` */
    uint32_t particle_count, stick_count, touch_count;
    uint32_t body; /* one of the dynamic bodies that it touches, or CAROM_NONE */
    uint32_t substeps, group;
    float mass; /* of its particles and of those bodies */
    float frailty;
    float need;       /* in substeps */
    float quiet_time; /* as in a particle */
    bool fresh;
    bool supported; /* something outside it can push on it */
    bool driven;    /* by a muscle, or by something that moves whatever it meets */

} carom_cluster;

/* Batches that can be solved in any order, unless they are `serial`. */
typedef struct carom_phase {
    uint32_t end;
    bool serial;
} carom_phase;

typedef struct carom_structure_group {
    carom_slice clusters; /* in the step's `grouped` */
    carom_slice rows;
    carom_slice items; /* its sticks, then its touches that go in lanes, then those that grip bodies */
    uint32_t stick_count, grip_count;
    carom_slice phases;
    uint32_t first_batch, batch_count;
    uint32_t substeps;
    bool large; /* too large to be given the substeps that it needs */
    bool tied;  /* it is solved with a group of bodies */
} carom_structure_group;

typedef struct carom_tie {
    uint32_t a, b; /* the slots of two dynamic bodies, which may be the same */
} carom_tie;

typedef struct carom_structure_step {
    /* These follow from the state, and last from step to step. */
    carom_structure_layout layout;
    carom_strand_tree tree;
    bool layout_stale;                     /* an edit has changed what is joined to what, or what collides */
    bool boxes_stale;                      /* an edit has moved a particle */
    bool at_rest;                          /* the tree was fitted with every particle asleep */
    float drift;                           /* how far a particle may be outside its bounds in the tree */
    CAROM_ARRAY(carom_forecast) forecasts; /* by particle */

    carom_bytes roused; /* by bed */
    bool any_awake;
    CAROM_ARRAY(carom_prop) props;
    carom_structure_touches found; /* in no order */
    atomic_size_t found_count;     /* which may be more than there was room for */
    carom_structure_touches touches;

    carom_indices cluster_of; /* by structure; CAROM_NONE if it sleeps */
    CAROM_ARRAY(carom_cluster) clusters;
    carom_indices clustered; /* structures */
    CAROM_ARRAY(carom_tie) ties;
    CAROM_ARRAY(carom_structure_group) groups;
    carom_indices grouped; /* clusters */

    carom_indices members;      /* by row: the particle */
    carom_indices row_of;       /* by particle */
    CAROM_ARRAY(float) backing; /* by row */
    carom_indices items;
    CAROM_ARRAY(carom_batch) batches;
    CAROM_ARRAY(carom_phase) phases;
    CAROM_ARRAY(carom_particle_row) rows;
    CAROM_ARRAY(carom_particle_drive) drives;
    carom_bytes lanes;

    /* The draft. */
    CAROM_ARRAY(carom_particle_motion) motions; /* by row */
    CAROM_ARRAY(carom_stick_outcome) outcomes;  /* by stick */
    carom_indices broken;                       /* sticks */
    carom_touch_memories memories;
} carom_structure_step;

void carom_structure_step_free(carom_heap *heap, carom_structure_step *own);

/* The stages, in order. Each is false when out of memory. */
bool carom_begin_structures(carom_step *step);
bool carom_find_structure_touches(carom_step *step); /* again whenever more bodies have woken */
bool carom_find_clusters(carom_step *step);
bool carom_group_clusters(carom_step *step); /* once the islands have their groups */
bool carom_batch_structures(carom_step *step);
bool carom_solve_structures(carom_step *step); /* those that are not tied */
bool carom_settle_structures(carom_step *step);
bool carom_review_structures(carom_step *step);
bool carom_reserve_beds(carom_world *world);
void carom_commit_structures(carom_world *world);

/* A particle whose motion is no longer finite, or CAROM_NONE. */
uint32_t carom_find_unsound_particle(const carom_structure_step *own);

void carom_right_cages(carom_structure_state *state, bool *moved);

static inline bool carom_bed_is_roused(const carom_structure_step *own, uint32_t bed) {
    return bed == CAROM_NONE || own->roused.items[bed];
}

static inline bool carom_is_drowsy(const carom_cluster *cluster) {
    return cluster->quiet_time >= 0.5f;
}

static inline carom_cluster *carom_cluster_with(const carom_structure_step *own, uint32_t particle) {
    return &own->clusters.items[own->cluster_of.items[own->layout.structure_of.items[particle]]];
}

static inline const carom_structure *carom_structure_in(const carom_structure_step *own, const carom_cluster *cluster,
                                                        uint32_t index) {
    return &own->layout.structures.items[own->clustered.items[cluster->structures.first + index]];
}

/* A cluster's particles are in consecutive rows. */
static inline carom_slice carom_rows_of(const carom_structure_step *own, const carom_cluster *cluster) {
    const uint32_t particle = own->layout.particles.items[carom_structure_in(own, cluster, 0)->particles.first];
    return (carom_slice){own->row_of.items[particle], cluster->particle_count};
}

/* From a body's centre of mass, with no loss of precision when they are close. */
static inline vec3s carom_offset_to_particle(const carom_motion *body, const carom_particle_motion *particle) {
    return v3_add(v3_sub(particle->position, body->position), v3_sub(particle->fine, body->fine));
}

/* As the step begins. */
static inline float carom_closing_speed(const carom_state *now, const carom_structure_touch *touch) {
    const carom_particle_motion *motions = now->structures.motions.items;
    vec3s velocities[2];
    for (int side = 0; side < 2; side++) {
        const vec3s a = motions[touch->ends[2 * side]].velocity;
        velocities[side] =
            v3_add_scaled(a, v3_sub(motions[touch->ends[2 * side + 1]].velocity, a), touch->shares[side]);
    }
    if (!carom_touch_is_pair(touch)) {
        const carom_motion *body = &now->motions.items[carom_touch_other(touch)];
        velocities[1] = v3_add(body->velocity, v3_cross(body->spin, touch->arm));
    }
    return v3_dot(touch->normal, v3_sub(velocities[1], velocities[0]));
}

/* What gravity, the host and the force generators do to a particle. `field_forces` is by particle, or NULL. */
static inline vec3s carom_particle_acceleration(const carom_state *now, const vec3s *field_forces, uint32_t slot) {
    const carom_particle_motion *motion = &now->structures.motions.items[slot];
    if (motion->inverse_mass == 0) return v3_zero();
    vec3s force = motion->pushed ? now->structures.particles.items[slot].force : v3_zero();
    if (field_forces) force = v3_add(force, field_forces[slot]);
    return v3_add_scaled(now->ledger.settings.gravity, force, motion->inverse_mass);
}

#endif
