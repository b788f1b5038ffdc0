/* The two bodies at the ends of each lane's constraint, and the rows through which a constraint acts on them. */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_ENDS_H
#define CAROM_PHYSICS_SOLVER_WIDE_ENDS_H

#include "physics/solver/kernels.h"
#include "physics/solver/wide/algebra.h"

/* The start of every bundle of constraints. Unused lanes join row 0 to itself. */
typedef struct ends {
    uint32_t a[LANES], b[LANES];
    wide inverse_mass_a, inverse_mass_b;
} ends;

/* The velocities of both bodies, or how far they have moved. */
typedef struct twists {
    wide3 linear_a, angular_a;
    wide3 linear_b, angular_b;
} twists;

typedef struct end_mass {
    wide4 rotation;
    union {
        wide3 acceleration, swing; /* as in carom_mass_row */
    };
    wide inverse_mass;
    wide_symmetric inverse_inertia;
} end_mass;

/* The angular half of a constraint's row: the torques of a unit impulse, and the spins that they cause. */
typedef struct levers {
    wide3 arm_a, arm_b;
    wide3 spin_a, spin_b;
} levers;

KERNEL void *lanes_of(const carom_solver *solver, const carom_bundle *bundle) {
    return solver->constraint_lanes + (size_t)bundle->line * CAROM_CACHE_LINE;
}

KERNEL void set_ends(ends *out, const carom_solver_link *links, int count) {
    for (int lane = 0; lane < LANES; lane++) {
        out->a[lane] = lane < count ? links[lane].a : 0;
        out->b[lane] = lane < count ? links[lane].b : 0;
    }
}

/* Left to itself, GCC works out the lanes' addresses in vectors, and keeps them there from one access to the next.
 * Moving them out again costs more than reading each number anew, which `volatile` makes it do. */
typedef const volatile uint32_t row_numbers[LANES];

KERNEL wide8 gather_half_row(const carom_solver *solver, row_numbers rows, size_t offset) {
    const void *places[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        places[lane] = &solver->rows[rows[lane]];
    }
    return gather_twice(places, offset);
}

KERNEL wide3 gather_row(const carom_solver *solver, row_numbers rows, size_t offset) {
    return xyz(gather_half_row(solver, rows, offset).first);
}

/* Many lanes and threads have row 0 at once, so what would go there is thrown away. Which lanes have it is
 * unpredictable, so the choice is made without a branch. */
KERNEL void scatter_rows(const carom_solver *solver, row_numbers rows, size_t offset, wide3 linear, wide3 angular) {
    carom_body_row discarded;
    carom_body_row *const tables[2] = {&discarded, solver->rows};
    void *places[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t row = rows[lane];
        places[lane] = &tables[row != 0][row];
    }
    scatter_twice(places, offset, (wide8){with_w(linear, linear.z), with_w(angular, angular.z)});
}

enum { VELOCITIES = offsetof(carom_body_row, velocity), SHIFTS = offsetof(carom_body_row, shift) };

KERNEL twists read_twists(const carom_solver *solver, const ends *e, size_t which) {
    const wide8 a = gather_half_row(solver, e->a, which);
    const wide8 b = gather_half_row(solver, e->b, which);
    return (twists){xyz(a.first), xyz(a.second), xyz(b.first), xyz(b.second)};
}

KERNEL void write_twists(const carom_solver *solver, const ends *e, size_t which, const twists *t) {
    scatter_rows(solver, e->a, which, t->linear_a, t->angular_a);
    scatter_rows(solver, e->b, which, t->linear_b, t->angular_b);
}

KERNEL end_mass read_mass(const carom_solver *solver, row_numbers rows) {
    const void *places[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        places[lane] = &solver->masses[rows[lane]];
    }
    const wide8 motion = gather_twice(places, offsetof(carom_mass_row, rotation));
    const wide8 inertia = gather_twice(places, offsetof(carom_mass_row, inertia_diagonal));
    return (end_mass){
        .rotation = motion.first,
        .acceleration = xyz(motion.second),
        .inverse_mass = motion.second.w,
        .inverse_inertia = {xyz(inertia.first), xyz(inertia.second)},
    };
}

KERNEL levers levers_of(wide3 arm_a, wide3 arm_b, const end_mass *a, const end_mass *b) {
    return (levers){arm_a, arm_b, transform(&a->inverse_inertia, arm_a), transform(&b->inverse_inertia, arm_b)};
}

/* How much a unit impulse on one row changes the speed along another, by turning the bodies. */
KERNEL wide coupling(const levers *first, const levers *second) {
    return dot(first->arm_a, second->spin_a) + dot(first->arm_b, second->spin_b);
}

KERNEL wide3 relative_linear(const twists *t) {
    return sub(t->linear_b, t->linear_a);
}

KERNEL wide angular_part(const levers *l, const twists *t) {
    return dot(l->arm_b, t->angular_b) - dot(l->arm_a, t->angular_a);
}

/* Impulses act on b, and in reverse on a. */
KERNEL void apply_linear(twists *t, const ends *e, wide3 impulse) {
    t->linear_a = sub_scaled(t->linear_a, impulse, e->inverse_mass_a);
    t->linear_b = add_scaled(t->linear_b, impulse, e->inverse_mass_b);
}

KERNEL void apply_angular(twists *t, const levers *l, wide impulse) {
    t->angular_a = sub_scaled(t->angular_a, l->spin_a, impulse);
    t->angular_b = add_scaled(t->angular_b, l->spin_b, impulse);
}

/* The kernels of this level. */
size_t AT_LEVEL(carom_body_bundle_size)(void);
size_t AT_LEVEL(carom_round_bundle_size)(void);
size_t AT_LEVEL(carom_contact_bundle_size)(carom_link_kind kind);
size_t AT_LEVEL(carom_joint_bundle_size)(carom_link_kind kind);
void AT_LEVEL(carom_sweep_bodies)(const carom_solver *solver, carom_body_pass pass, size_t begin, size_t end);
bool AT_LEVEL(carom_sweep_round_contacts)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle);
void AT_LEVEL(carom_transfer_contacts)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle);
void AT_LEVEL(carom_solve_contacts)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle);
void AT_LEVEL(carom_follow_contacts)(const carom_solver *solver, const carom_bundle *bundle);
bool AT_LEVEL(carom_bounce_contacts)(const carom_solver *solver, const carom_bundle *bundle);
void AT_LEVEL(carom_transfer_joints)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle);
void AT_LEVEL(carom_aim_joints)(const carom_solver *solver, const carom_bundle *bundle);
void AT_LEVEL(carom_solve_joints)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle);

#endif
