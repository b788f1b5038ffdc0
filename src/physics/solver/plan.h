/* The solver's work for one step.
 *
 * An island is a set of bodies that constraints connect. Islands with the same number of substeps are packed into
 * groups small enough to stay in one core's cache. Within a group, the constraints are coloured so that no two of
 * one colour move the same body, and those can then be solved in any order, in lanes and on threads. */
#ifndef CAROM_PHYSICS_SOLVER_PLAN_H
#define CAROM_PHYSICS_SOLVER_PLAN_H

#include "base/pool.h"
#include "physics/solver/kernels.h"

/* Constraints that find no colour, because a body has more than this many, are solved one by one at the end. */
enum { CAROM_COLORS = 32 };

/* A body in an island. A moving kinematic body has one for each of its constraints, so that it joins no islands. */
typedef struct carom_node {
    uint32_t slot;
    uint32_t parent;                  /* while islands are being found; then the island */
    uint32_t row;                     /* while islands are being found, how many constraints it has answered for */
    uint8_t contact_need, joint_need; /* packed */
    uint16_t traits;
} carom_node;

typedef enum carom_trait {
    CAROM_TRAIT_BOUNCY = 1 << 0,
    CAROM_TRAIT_JOINTED = 1 << 1,
    CAROM_TRAIT_DRIVEN = 1 << 2,   /* by a motor or a kinematic body, however slowly */
    CAROM_TRAIT_VIOLENT = 1 << 3,  /* it has a violent pair, and is small enough to be given extra care */
    CAROM_TRAIT_SWINGING = 1 << 4, /* a slender body may turn fast in it */
    CAROM_TRAIT_HANGING = 1 << 5,  /* a joint ties it to something that is not dynamic */
    CAROM_TRAIT_GROUNDED = 1 << 6, /* it touches something that stays where it is */
    CAROM_TRAIT_TIED = 1 << 7,     /* a structure touches it */
    CAROM_TRAIT_POWERED = 1 << 8,  /* a spring or a motor can load it from within */
} carom_trait;

typedef struct carom_island {
    carom_slice members;
    uint32_t link_count;
    uint32_t group;
    uint32_t substeps;

    uint32_t drowsy_count;
    float lasting_need; /* follows a rising need at once and a falling one slowly, so that stiffness does not flicker */
    carom_aabb extent;
    float mass;          /* of all its bodies */
    float frailty;       /* the most inverse mass over thickness of a body that has just been placed */
    float outside_force; /* the sizes of all forces on its bodies, and of those that would stop them within a step */
    uint8_t contact_need, joint_need;
    uint16_t traits;
    bool large; /* too large to be given the substeps that it needs */
    bool driven, falls_asleep;
} carom_island;

/* A stretch of a group's links whose bodies fit in the cache, and which is swept in all its colours before the next.
 * Only a huge group has several. All places are in the group's bundles. */
typedef struct carom_section {
    uint32_t begin, end;
    uint32_t color_count;
    uint32_t color_ends[CAROM_COLORS]; /* those past the last are the uncoloured */
} carom_section;

typedef struct carom_group {
    carom_slice members, links;
    uint32_t substeps;
    uint16_t traits;
    carom_slice sections;
    uint32_t first_bundle, bundle_count;
    size_t lines;            /* of constraint data */
    uint32_t structures;     /* the group of them that is tied to it, */
    uint32_t structure_size; /* if this, the number of their constraints, is above zero */
} carom_group;

/* What the plan needs of a joint between bodies that are awake. */
typedef struct carom_active_joint {
    uint32_t a, b;
    uint8_t kind, need;
    uint16_t traits;
} carom_active_joint;

typedef struct carom_plan {
    carom_indices joint_slots;
    CAROM_ARRAY(carom_active_joint) joints;
    bool joints_stale;

    carom_indices node_of; /* by slot; all CAROM_NONE between steps */
    CAROM_ARRAY(carom_node) nodes;
    CAROM_ARRAY(carom_island) islands;
    CAROM_ARRAY(carom_group) groups;
    carom_indices members;     /* slots, group after group and island after island */
    carom_indices used_colors; /* one word for each member */
    CAROM_ARRAY(carom_solver_link) links;
    carom_solver_link *grouped_links; /* in the step's scratch memory: by group, but not yet by colour */
    CAROM_ARRAY(carom_bundle) bundles;
    CAROM_ARRAY(carom_section) sections;
    uint32_t most_substeps;
} carom_plan;

void carom_plan_free(carom_heap *heap, carom_plan *plan);
void carom_plan_clear(carom_plan *plan);

/* NULL for a body that is in none. */
static inline carom_island *carom_island_of(const carom_plan *plan, uint32_t slot) {
    const uint32_t node = plan->node_of.items[slot];
    return node == CAROM_NONE ? NULL : &plan->islands.items[plan->nodes.items[node].parent];
}

#endif
