/* How a contact point's impulse along its normal is corrected. The scheme of a soft pass, a move and a rigid pass in
 * each substep is Catto's ("Solver2D", 2024). */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_NORMAL_ROW_H
#define CAROM_PHYSICS_SOLVER_WIDE_NORMAL_ROW_H

#include "physics/solver/wide/ends.h"

#define FASTEST_PUSH 3.0f /* m/s: overlapping bodies part no faster */

#define SLOWEST_ABSORBED 0.1f /* m/s */

typedef struct normal_row {
    wide mass, impulse;
    wide gap, speed; /* now */
} normal_row;

typedef struct wide_softness {
    wide bias_rate, mass_scale;
} wide_softness;

KERNEL wide_softness softness_between(const carom_solver *solver, const ends *e) {
    const wide_mask grounded = (e->inverse_mass_a == 0) | (e->inverse_mass_b == 0);
    const carom_softness *ground = &solver->ground_softness;
    const carom_softness *usual = &solver->contact_softness;
    return (wide_softness){pick(grounded, splat(ground->bias_rate), splat(usual->bias_rate)),
                           pick(grounded, splat(ground->mass_scale), splat(usual->mass_scale))};
}

/* The gap that a point is to work with in this step. Short substeps make a very stiff spring, which would turn an
 * overlap that it did not cause into a leap. So of what is deeper than its load explains, it sees only a share. */
KERNEL wide working_gap(const carom_solver *solver, const ends *e, normal_row row) {
    if (solver->overlap_forgiven == 0) return row.gap;
    const wide_softness soft = softness_between(solver, e);
    const wide sag = row.impulse * (1 - soft.mass_scale) * inverse(row.mass * soft.mass_scale * soft.bias_rate);
    return row.gap + solver->overlap_forgiven * positive_part(-row.gap - sag);
}

/* An open point may close its gap within the substep, and no more. A closed one is a stiff spring. */
KERNEL wide pushing_change(const carom_solver *solver, const ends *e, normal_row row) {
    const wide_softness soft = softness_between(solver, e);
    const wide_mask open = row.gap > 0;
    const wide bias = pick(open, row.gap * (1 / solver->h), greater(row.gap * soft.bias_rate, splat(-FASTEST_PUSH)));
    const wide scaling = pick(open, splat(1), soft.mass_scale);
    return -row.mass * scaling * (row.speed + bias) - (1 - scaling) * row.impulse;
}

/* A point that has not been reached is left alone. Braking for it now would take the speed out of a bounce, or stop
 * a body for something that it was going to miss in the next step. */
KERNEL wide relaxing_change(const carom_solver *solver, normal_row row) {
    const wide_mask reached = (row.gap <= 0) | (row.impulse > 0);
    return only(reached, -row.mass * (row.speed + positive_part(row.gap) * (1 / solver->h)));
}

/* Contacts only push. */
KERNEL wide normal_change(const carom_solver *solver, const ends *e, normal_row row, bool pushing) {
    return greater(pushing ? pushing_change(solver, e, row) : relaxing_change(solver, row), -row.impulse);
}

/* Slower impacts are left to the solver, or a resting body would hop. The limit scales with what presses the two
 * together, against Earth's gravity, so that slow billiard balls still bounce. `fall` is the gap's acceleration. */
KERNEL wide slowest_impact(const carom_solver *solver, wide3 normal, wide fall) {
    const carom_settings *settings = &solver->now->ledger.settings;
    const wide pressing = greater(magnitude(dot(normal, splat3(settings->gravity))), -fall);
    return settings->bounce_speed * greater(pressing / 9.81f, splat(0.02f));
}

/* An impact can set off another only at its own two bodies, so later rounds of bounces pass over the rest. */
KERNEL void note_struck(const carom_solver *solver, const ends *e, wide_mask lanes) {
    for (int lane = 0; lane < LANES; lane++) {
        if (!lanes[lane]) continue;
        if (e->a[lane] != 0) solver->masses[e->a[lane]].struck_until = solver->bounce_round + 1;
        if (e->b[lane] != 0) solver->masses[e->b[lane]].struck_until = solver->bounce_round + 1;
    }
}

KERNEL bool may_strike(const carom_solver *solver, const ends *e) {
    if (solver->bounce_round == 0) return true;
    bool struck = false;
    for (int lane = 0; lane < LANES; lane++) {
        struck |= solver->masses[e->a[lane]].struck_until >= solver->bounce_round;
        struck |= solver->masses[e->b[lane]].struck_until >= solver->bounce_round;
    }
    return struck;
}

/* The cosine between the relative velocity and the reversed normal, fading to zero as the bodies come to rest. */
KERNEL wide incidence_of(wide3 velocity, wide3 normal) {
    return -dot(velocity, normal) / (length(velocity) + 5e-4f);
}

KERNEL carom_manifold *manifold_in(const carom_solver *solver, const carom_bundle *bundle, int lane) {
    return carom_manifold_at(solver->cells, solver->links[bundle->first_link + (uint32_t)lane].item);
}

#endif
