/* A step in progress. It reads the frozen state and writes a draft of the next, which only the commit makes real.
 * Its arrays are kept from step to step, so a steady step allocates nothing. */
#ifndef CAROM_PHYSICS_STEP_H
#define CAROM_PHYSICS_STEP_H

#include <stdatomic.h>

#include "base/sort.h"
#include "physics/broad/tree.h"
#include "physics/motion/field.h"
#include "physics/solver/plan.h"
#include "physics/structure/step.h"

/* What the step has found out about an awake body. */
typedef enum carom_verdict {
    CAROM_VERDICT_REBOXED = 1 << 0,
    CAROM_VERDICT_DROWSY = 1 << 1,
    CAROM_VERDICT_NOT_FINITE = 1 << 2,
    CAROM_VERDICT_STRAYED = 1 << 3, /* only until it has been swept */
} carom_verdict;

/* What the plan needs of a wheel that is on or near a body. */
typedef struct carom_wheel_link {
    uint32_t ground, chassis, item;
    uint8_t need, traits;
} carom_wheel_link;

typedef struct carom_fleet_draft {
    CAROM_ARRAY(struct carom_vehicle_draft) vehicles; /* those that are awake */
    carom_bytes drafted;                              /* for each of the state's: whether it is among them */
    CAROM_ARRAY(carom_wheel_link) links;
} carom_fleet_draft;

/* The next state. */
typedef struct carom_draft {
    /* By slot. For a body that is not awake these always equal the state's, so the commit can swap whole arrays. */
    carom_motions motions;
    carom_travels travels;

    carom_indices awake;  /* the state's and those that this step wakes, in slot order */
    carom_bytes verdicts; /* for each of them */
    carom_indices roused; /* the sleeping islands that this step wakes */
    carom_pairs pairs;
    carom_cells cells;
    CAROM_ARRAY(carom_joint_load) joint_loads; /* for each of the plan's joints */
    carom_indices broken_joints;
    carom_fleet_draft fleet;
    CAROM_ARRAY(struct carom_stride) strides; /* for each character */
    carom_events events;

    carom_indices reboxed;
    carom_indices sleepers;     /* the bodies that fall asleep, island after island */
    carom_indices island_sizes; /* of those islands */
} carom_draft;

/* What one run of a parallel loop over pairs has to tell. */
typedef struct carom_run_tally {
    uint32_t count;
    uint32_t worst_pair;
    float worst_overload;
} carom_run_tally;

/* Replaces each run's count with the sum of those before it, and returns the sum of all. */
static inline size_t carom_sum_tallies(carom_run_tally *runs, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t own = runs[i].count;
        runs[i].count = (uint32_t)total;
        total += own;
    }
    return total;
}

/* Of bodies, and again of strands. Things heaped at one spot make pairs by the square of their number. */
enum { CAROM_MOST_PAIRS = 20000000 };

typedef struct carom_step {
    const carom_world *world; /* for queries, which see the frozen state */
    const carom_state *now;
    const carom_tree *moving; /* the awake bodies */
    const carom_tree *still;  /* the rest */
    carom_heap *heap;
    carom_pool *pool;
    uint32_t threads;
    const carom_kernels *kernels;
    float dt;

    carom_draft next;

    carom_bytes is_roused;  /* by sleeping island; all zero between steps */
    size_t settled_rousals; /* how many of `roused` have had their pairs looked for */
    bool first_round;       /* of looking for pairs */
    bool crowded;           /* it was given up for having more than CAROM_MOST_PAIRS */
    carom_indices seekers;  /* the bodies whose pairs this round looks for */
    carom_keys keys;
    carom_pairs spare_pairs;
    CAROM_ARRAY(carom_run_tally) tallies;
    atomic_size_t cells_used;
    size_t manifold_count;
    atomic_bool touched_sleeper, easing;
    carom_field_store field;
    carom_plan plan;
    carom_structure_step structures;
    carom_indices fliers;        /* the bodies in free flight, when there is a field */
    CAROM_ARRAY(vec3s) nudges;   /* by node: the moves that ease overlaps */
    carom_indices strays;        /* places in the draft's `awake` */
    CAROM_ARRAY(vec3s) setbacks; /* for each of them */
    carom_bytes scratch;         /* working memory that each stage takes over from the last */
} carom_step;

/* The stages, in order. Each is false when out of memory, or crowded. */
bool carom_begin_draft(carom_step *step);
bool carom_evaluate_forces(carom_step *step);
bool carom_find_pairs(carom_step *step);
bool carom_update_contacts(carom_step *step);
bool carom_rouse_touched(carom_step *step);
bool carom_list_active_joints(carom_step *step);
bool carom_find_islands(carom_step *step);
bool carom_group_islands(carom_step *step);
bool carom_color_groups(carom_step *step);
bool carom_solve_islands(carom_step *step);
bool carom_fly_free_bodies(carom_step *step);
bool carom_ease_overlaps(carom_step *step);
bool carom_settle_bodies(carom_step *step);
bool carom_review_contacts(carom_step *step);
bool carom_review_joints(carom_step *step);
bool carom_review_forces(carom_step *step);
bool carom_choose_sleepers(carom_step *step);

/* Gives each island its substeps. carom_group_islands() begins with this. */
void carom_choose_substeps(carom_step *step);

/* Takes one group of bodies through all its substeps, in `memory` of carom_group_bytes(). With a pool, its threads
 * share the work. */
void carom_solve_group(carom_step *step, const carom_group *group, const uint32_t *members, unsigned char *memory,
                       carom_pool *pool);
size_t carom_group_bytes(const carom_kernels *kernels, const carom_group *group);

/* Brings a sleeping island into the draft, unless it is there already. */
void carom_rouse(carom_step *step, uint32_t island);

/* Adds the bodies of the islands roused since the last call to the draft's awake bodies and to the seekers. */
bool carom_enlist_roused(carom_step *step);

/* Of a contact or a joint that takes part in the step. */
static inline carom_island *carom_island_between(const carom_step *step, uint32_t a, uint32_t b) {
    return carom_island_of(&step->plan, carom_dynamic_end(step->now, a, b));
}

static inline const vec3s *carom_field_forces(const carom_step *step) {
    return step->now->ledger.force_count > 0 ? step->field.forces_by_slot.items : NULL;
}

static inline const vec3s *carom_particle_forces(const carom_step *step) {
    return step->now->ledger.force_count > 0 ? step->field.particle_forces.items : NULL;
}

static inline const vec3s *carom_field_torques(const carom_step *step) {
    return step->now->ledger.force_count > 0 ? step->field.torques_by_slot.items : NULL;
}

#endif
