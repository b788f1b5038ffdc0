/* One Gauss-Seidel update of a bundle of contacts. */
#include "physics/solver/wide/contact_lanes.h"

KERNEL void apply_turn(twists *v, const turn_row *row, wide impulse) {
    v->angular_a = sub_scaled(v->angular_a, row->spin_a, impulse);
    v->angular_b = add_scaled(v->angular_b, row->spin_b, impulse);
}

KERNEL void warm(const carom_solver *solver, contact_lanes *c, carom_link_kind kind) {
    if (solver->contacts_follow) forget_if_wild(c, false, kind);
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    wide total = splat(0);
    for (int i = 0; i < points_in(kind); i++) {
        apply_angular(&v, &c->points[i].levers, c->points[i].impulse);
        total += c->points[i].impulse;
    }
    apply_linear(&v, &c->ends, scale(c->normal, total));
    apply_slide(c, &v, c->slide_impulses);

    const turn_rows *turns = turn_rows_of(c, kind);
    if (kind != CAROM_LINK_ONE_POINT) apply_turn(&v, &turns->twist, turns->twist.impulse);
    for (int i = 0; kind == CAROM_LINK_ROLLING && i < 2; i++) {
        apply_turn(&v, &turns->rolls[i], turns->rolls[i].impulse);
    }
    write_twists(solver, &c->ends, VELOCITIES, &v);
}

KERNEL void resist_turning(contact_lanes *c, twists *v, wide normal_impulse, carom_link_kind kind) {
    turn_rows *turns = turn_rows_of(c, kind);
    wide limit = splat(0);
    for (int i = 0; i < points_in(kind); i++) {
        limit += c->friction * c->points[i].twist_arm * c->points[i].impulse;
    }
    if (kind == CAROM_LINK_ROLLING) {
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

KERNEL void solve(const carom_solver *solver, contact_lanes *c, bool pushing, carom_link_kind kind) {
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
        const normal_row row = {point->mass, point->impulse, gaps[i], speed};
        const wide change = normal_change(solver, &c->ends, row, pushing);
        point->impulse += change;
        apply_angular(&v, &point->levers, change);
        added += change;
        total += point->impulse;
    }
    apply_linear(&v, &c->ends, scale(c->normal, added));

    if (kind != CAROM_LINK_ONE_POINT) resist_turning(c, &v, total, kind);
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
