/* The solver's inner loops. The sources in wide/ are compiled once for each SIMD level. One lane handles one whole
 * body or constraint and no lane ever reads another, so every level gives the same bits. */
#ifndef CAROM_PHYSICS_SOLVER_KERNELS_H
#define CAROM_PHYSICS_SOLVER_KERNELS_H

#include "physics/state.h"

enum { CAROM_MAX_LANES = 16 };

/* Constraints of one kind share a layout and a kernel, and so can share a bundle of lanes. */
typedef enum carom_link_kind {
    CAROM_LINK_ROUND, /* a plain ball on another, or on something static, with no bounce */
    CAROM_LINK_ONE_POINT,
    CAROM_LINK_TWO_POINTS,
    CAROM_LINK_FOUR_POINTS,
    CAROM_LINK_ROLLING, /* any contact with rolling resistance */
    CAROM_LINK_BALL,
    CAROM_LINK_LIMITED_BALL,
    CAROM_LINK_HINGE,
    CAROM_LINK_SLIDER,
    CAROM_LINK_FIXED,
    CAROM_LINK_ROD,
    CAROM_LINK_SPRING, /* or a distance joint with limits, which is a spring of no stiffness */
    CAROM_LINK_WHEEL,  /* of a vehicle */
    CAROM_LINK_COUNT,
} carom_link_kind;

/* A wheel counts, since it too has no manifold. */
static inline bool carom_is_joint_kind(unsigned kind) {
    return kind >= CAROM_LINK_BALL;
}

static inline carom_link_kind carom_kind_of_manifold(const carom_manifold *manifold) {
    if (manifold->rolling > 0) return CAROM_LINK_ROLLING;
    if (manifold->count == 1) return CAROM_LINK_ONE_POINT;
    return manifold->count == 2 ? CAROM_LINK_TWO_POINTS : CAROM_LINK_FOUR_POINTS;
}

/* A constraint between two rows of a group's bodies. Row 0 stands for everything that is not moving. */
typedef struct carom_solver_link {
    uint32_t a, b;
    uint32_t item; /* the cell of a manifold, or an index into the step's joints */
    uint8_t kind, color;
} carom_solver_link;

/* Consecutive links of one kind and colour, at most one for each lane. */
typedef struct carom_bundle {
    uint32_t first_link;
    uint32_t line; /* where its data starts, in cache lines */
    uint8_t count, kind;
} carom_bundle;

/* What every sweep reads and writes of a body: one cache line, in fours for loading and transposing. */
typedef struct carom_body_row {
    _Alignas(CAROM_CACHE_LINE) float velocity[4];
    float spin[4];
    float shift[4], turn[4]; /* the sums of the two above over the substeps so far */
} carom_body_row;

/* What constraints read of a body when they are set up. */
typedef struct carom_mass_row {
    _Alignas(CAROM_CACHE_LINE) float rotation[4];
    union {
        float acceleration[3]; /* until the first substep; zero for a body that is held up */
        float swing[3]; /* after it: the cross product of a slender body's long axis before and after the last one */
    };
    float inverse_mass;
    float inertia_diagonal[3]; /* of the inverse, in world axes: xx yy zz */
    uint32_t struck_until;     /* the last round of this substep's bounces that must look at it again */
    float inertia_products[4]; /* xy xz yz */
} carom_mass_row;

static inline vec3s carom_row_vector(const float row[3]) {
    return v3(row[0], row[1], row[2]);
}

/* The spin that an angular impulse causes. */
static inline vec3s carom_spin_from(const carom_mass_row *mass, vec3s torque) {
    const float *products = mass->inertia_products;
    const vec3s across =
        v3(products[0] * torque.y + products[1] * torque.z, products[0] * torque.x + products[2] * torque.z,
           products[1] * torque.x + products[2] * torque.y);
    return v3_add(v3_mul(carom_row_vector(mass->inertia_diagonal), torque), across);
}

/* A damped spring in the form of an implicit step (Catto, "Soft Constraints", 2011). */
typedef struct carom_softness {
    float bias_rate;  /* the speed at which an error is pushed out, for each metre of it */
    float mass_scale; /* the share of a rigid correction that is made; the rest of the old impulse leaks away */
} carom_softness;

/* One group of bodies on its way through a step. */
typedef struct carom_solver {
    const carom_state *now;
    const vec3s *field_forces, *field_torques; /* by slot, or NULL */
    const uint32_t *joint_slots;
    carom_motion *next_motions;
    carom_cells *cells;
    carom_joint_load *joint_loads;
    struct carom_vehicle_draft *vehicles;

    const uint32_t *members; /* the slot of row i + 1 */
    size_t member_count;
    const carom_solver_link *links;
    const carom_bundle *bundles;
    bool follows_turning; /* something needs `masses` to be up to date in every substep */
    bool contacts_follow; /* bodies turn or slide fast, so contacts keep up with each move before they relax */
    bool violent;         /* see CAROM_TRAIT_VIOLENT */

    uint32_t bounce_round; /* within the substep, from 0 */

    float h; /* the length of a substep */
    carom_softness contact_softness, ground_softness, joint_softness;

    float overlap_forgiven; /* the share of an unexplained overlap that is left for later steps */

    carom_body_row *rows;
    carom_mass_row *masses;
    void *body_lanes;
    unsigned char *constraint_lanes;
} carom_solver;

typedef enum carom_body_pass {
    CAROM_BODIES_LOAD,
    CAROM_BODIES_ACCELERATE,
    CAROM_BODIES_MOVE,
    CAROM_BODIES_STORE,
} carom_body_pass;

typedef enum carom_pass {
    CAROM_PASS_PREPARE, /* once a step */
    CAROM_PASS_BOUNCE,  /* contacts: reflect the impacts that fall within this substep */
    CAROM_PASS_AIM,     /* joints: take the bodies' new poses */
    CAROM_PASS_WARM,    /* apply the last substep's impulses again */
    CAROM_PASS_PUSH,    /* correct the impulses, and push errors of position out */
    CAROM_PASS_RELAX,   /* correct them again without the push, so that it does not become momentum */
    CAROM_PASS_STORE,   /* once a step */
} carom_pass;

typedef struct carom_kernels {
    carom_simd level;
    uint32_t lanes;
    size_t (*body_bundle_size)(void);
    size_t (*constraint_bundle_size)(carom_link_kind kind);

    /* Both take a range of bundles. The second is true if anything bounced. */
    void (*sweep_bodies)(const carom_solver *solver, carom_body_pass pass, size_t begin, size_t end);
    bool (*sweep_constraints)(const carom_solver *solver, carom_pass pass, size_t begin, size_t end);

    const struct carom_structure_kernels *structures;
} carom_kernels;

/* NULL if this build or this CPU lacks the level. */
const carom_kernels *carom_kernels_for(carom_simd level);

/* What gravity, the host and the force generators do to a body's centre. */
static inline vec3s carom_acceleration(const carom_state *state, const vec3s *field_forces, uint32_t slot) {
    if (!carom_is(state, slot, CAROM_DYNAMIC)) return v3_zero();
    const vec3s gravity = state->ledger.settings.gravity;
    if (!field_forces && !carom_is(state, slot, CAROM_PUSHED)) return gravity;
    vec3s force = state->records.items[slot].force;
    if (field_forces) force = v3_add(force, field_forces[slot]);
    return v3_add_scaled(gravity, force, state->dynamics.items[slot].inverse_mass);
}

static inline vec3s carom_torque(const carom_state *state, const vec3s *field_torques, uint32_t slot) {
    const vec3s own = carom_is(state, slot, CAROM_PUSHED) ? state->records.items[slot].torque : v3_zero();
    return field_torques ? v3_add(own, field_torques[slot]) : own;
}

/* What is left of a velocity after `h` seconds of damping: a rational form of exp(-rate h), stable at any rate. */
static inline float carom_decay(float rate, float h) {
    const float x = rate * h;
    return 1 / (1 + x * (1 + 0.5f * x));
}

#endif
