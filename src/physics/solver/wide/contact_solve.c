/* One Gauss-Seidel update of a bundle of contacts. The scheme of a soft pass, a move and a rigid pass in each
 * substep is Catto's ("Solver2D", 2024). */
#include "physics/solver/wide/contact_lanes.h"

static const float fastest_push = 3; /* m/s: overlapping bodies part no faster */

KERNEL void apply_turn(twists *v, const turn_row *row, wide impulse) {
    v->angular_a = sub_scaled(v->angular_a, row->spin_a, impulse);
    v->angular_b = add_scaled(v->angular_b, row->spin_b, impulse);
}

KERNEL void warm(const carom_solver *solver, contact_lanes *c, carom_kind kind) {
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    wide total = splat(0);
    for (int i = 0; i < points_in(kind); i++) {
        apply_angular(&v, &c->points[i].levers, c->points[i].impulse);
        total += c->points[i].impulse;
    }
    apply_linear(&v, &c->ends, scale(c->normal, total));
    apply_slide(c, &v, c->slide_impulses);

    const turn_rows *turns = turn_rows_of(c, kind);
    if (kind != CAROM_KIND_ONE_POINT) apply_turn(&v, &turns->twist, turns->twist.impulse);
    for (int i = 0; kind == CAROM_KIND_ROLLING && i < 2; i++) {
        apply_turn(&v, &turns->rolls[i], turns->rolls[i].impulse);
    }
    write_twists(solver, &c->ends, VELOCITIES, &v);
}

/* An open point may close its gap within the substep, and no more. A closed one is a stiff spring. */
KERNEL wide pushing_change(const carom_solver *solver, const contact_lanes *c, const point_row *point, wide gap,
                           wide speed) {
    const wide_mask grounded = (c->ends.inverse_mass_a == 0) | (c->ends.inverse_mass_b == 0);
    const carom_softness *ground = &solver->ground_softness;
    const carom_softness *usual = &solver->contact_softness;
    const wide bias_rate = pick(grounded, splat(ground->bias_rate), splat(usual->bias_rate));
    const wide mass_scale = pick(grounded, splat(ground->mass_scale), splat(usual->mass_scale));

    const wide_mask open = gap > 0;
    const wide bias = pick(open, gap * (1 / solver->h), greater(gap * bias_rate, splat(-fastest_push)));
    const wide scaling = pick(open, splat(1), mass_scale);
    return -point->mass * scaling * (speed + bias) - (1 - scaling) * point->impulse;
}

KERNEL wide relaxing_change(const carom_solver *solver, const contact_lanes *c, const point_row *point, wide gap,
                            wide speed) {
    /* Braking for the next substep's gap would take the speed out of a bounce. */
    const wide_mask due_to_bounce = (c->restitution > 0) & (gap > 0) & (point->impulse == 0);
    return only(~due_to_bounce, -point->mass * (speed + positive_part(gap) * (1 / solver->h)));
}

KERNEL void resist_turning(contact_lanes *c, twists *v, wide normal_impulse, carom_kind kind) {
    turn_rows *turns = turn_rows_of(c, kind);
    wide limit = splat(0);
    for (int i = 0; i < points_in(kind); i++) {
        limit += c->friction * c->points[i].twist_arm * c->points[i].impulse;
    }
    if (kind == CAROM_KIND_ROLLING) {
        const wide3 spin = sub(v->angular_b, v->angular_a);
        const wide speeds[2] = {dot(c->tangents[0], spin), dot(c->tangents[1], spin)};
        wide impulses[2] = {turns->rolls[0].impulse, turns->rolls[1].impulse};
        wide changes[2];
        resist_in_circle(speeds, turns->roll_mass, turns->rolling * normal_impulse, impulses, changes);
        for (int i = 0; i < 2; i++) {
            turns->rolls[i].impulse = impulses[i];
            apply_turn(v, &turns->rolls[i], changes[i]);
        }
        limit += turns->rolling * normal_impulse;
    }
    const wide speed = dot(c->normal, sub(v->angular_b, v->angular_a));
    const wide impulse = within(turns->twist.impulse - turns->twist_mass * speed, limit);
    apply_turn(v, &turns->twist, impulse - turns->twist.impulse);
    turns->twist.impulse = impulse;
}

KERNEL void solve(const carom_solver *solver, contact_lanes *c, bool pushing, carom_kind kind) {
    const twists shifts = read_twists(solver, &c->ends, SHIFTS);
    wide gaps[4];
    for (int i = 0; i < points_in(kind); i++) {
        gaps[i] = gap_after(c, &c->points[i], &shifts);
    }

    /* All points push along the one normal, so the linear part is a single number until the end. */
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    const wide mobility = c->ends.inverse_mass_a + c->ends.inverse_mass_b;
    const wide linear_speed = dot(c->normal, relative_linear(&v));
    wide added = splat(0);
    wide total = splat(0);
    for (int i = 0; i < points_in(kind); i++) {
        point_row *point = &c->points[i];
        const wide speed = linear_speed + mobility * added + angular_part(&point->levers, &v);
        const wide wanted = pushing ? pushing_change(solver, c, point, gaps[i], speed)
                                    : relaxing_change(solver, c, point, gaps[i], speed);
        const wide change = greater(wanted, -point->impulse);
        point->impulse += change;
        apply_angular(&v, &point->levers, change);
        added += change;
        total += point->impulse;
    }
    apply_linear(&v, &c->ends, scale(c->normal, added));

    if (kind != CAROM_KIND_ONE_POINT) resist_turning(c, &v, total, kind);
    resist_sliding(c, &v, total, c->slide_impulses);
    if (!pushing) c->total += total;
    write_twists(solver, &c->ends, VELOCITIES, &v);
}

void AT_LEVEL(carom_solve_contacts)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    contact_lanes *c = lanes_of(solver, bundle);
    if (pass == CAROM_PASS_WARM) {
        FOR_CONTACT_KIND(bundle->kind, warm, solver, c);
    } else if (pass == CAROM_PASS_PUSH) {
        FOR_CONTACT_KIND(bundle->kind, solve, solver, c, true);
    } else {
        FOR_CONTACT_KIND(bundle->kind, solve, solver, c, false);
    }
}
