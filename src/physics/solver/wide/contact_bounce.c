/* Elastic impacts. Each is resolved by itself, at the moment within the substep when its gap closes, and from the
 * speed at that moment. One after another they carry a blow along a row of balls and conserve energy exactly, which
 * solving them all at once would not.
 *
 * In a violent group, impacts with no bounce go this way too. Left to the solver, their impulses would be warm-started,
 * and throw the bodies back as a spring would. */
#include "physics/solver/wide/contact_lanes.h"

enum { FLAT_LANDING_ROUNDS = 8 };

typedef struct impact {
    wide_mask points[4];     /* which ones strike */
    wide changes[4];         /* in their speeds */
    wide_mask lanes, shared; /* where any point strikes, and where several do */
    wide time;               /* of the first to strike, from the start of the substep */
    wide speed;
} impact;

KERNEL wide speed_at(const contact_lanes *c, int point, const twists *v) {
    return dot(c->normal, relative_linear(v)) + angular_part(&c->points[point].levers, v);
}

KERNEL impact find_impact(const carom_solver *solver, const contact_lanes *c, const twists *v, const twists *shifts,
                          int count) {
    const float h = solver->h;
    const wide slowest = pick(c->restitution > 0, slowest_impact(solver, c->normal, c->fall), splat(SLOWEST_ABSORBED));
    const wide_mask concerned = c->restitution > (solver->violent ? -1.0f : 0.0f);
    impact hit = {.time = splat(h)};
    for (int i = 0; i < count; i++) {
        const point_row *point = &c->points[i];
        const wide gap = gap_after(c, point, shifts);
        const wide speed = speed_at(c, i, v);

        /* The substep will move at this speed, which is the true one at its middle. */
        const wide mean_speed = speed + c->fall * h;
        const wide time = lesser(positive_part(gap) * inverse(-mean_speed), splat(h));
        const wide striking_speed = mean_speed + c->fall * (time - 0.5f * h);

        hit.points[i] = concerned & (gap + mean_speed * h < 0) & (striking_speed < -slowest) & (speed < 0);
        hit.changes[i] = -(1 + c->restitution) * striking_speed;
        hit.shared |= hit.lanes & hit.points[i];
        hit.lanes |= hit.points[i];
        hit.time = pick(hit.points[i], lesser(hit.time, time), hit.time);
        hit.speed = pick(hit.points[i], greater(hit.speed, -striking_speed), hit.speed);
    }
    return hit;
}

KERNEL void strike(const contact_lanes *c, int point, wide impulse, twists *v) {
    apply_linear(v, &c->ends, scale(c->normal, impulse));
    apply_angular(v, &c->points[point].levers, impulse);
}

/* A few rounds settle how the points share the blow, if not exactly. Its size is then set so that the work comes
 * out right all the same, and no energy is made. */
KERNEL void share_blow(const contact_lanes *c, const impact *hit, const twists *before, wide impulses[4], int count) {
    wide targets[4];
    for (int i = 0; i < count; i++) {
        targets[i] = speed_at(c, i, before) + hit->changes[i];
    }
    twists v = *before;
    for (int round = 0; round < (count == 1 ? 1 : FLAT_LANDING_ROUNDS); round++) {
        const wide_mask unsettled = round == 0 ? hit->lanes : hit->shared;
        if (!any(unsettled)) break;
        for (int i = 0; i < count; i++) {
            const wide wanted = c->points[i].mass * (targets[i] - speed_at(c, i, &v));
            const wide change = only(hit->points[i] & unsettled, greater(wanted, -impulses[i]));
            impulses[i] += change;
            strike(c, i, change, &v);
        }
    }
    if (count == 1) return;
    wide wanted = splat(0);
    wide reached = splat(0);
    for (int i = 0; i < count; i++) {
        wanted += impulses[i] * hit->changes[i];
        reached += impulses[i] * (speed_at(c, i, &v) - speed_at(c, i, before));
    }
    for (int i = 0; i < count; i++) {
        impulses[i] *= wanted * inverse(reached);
    }
}

/* Returns the impulse along the normal. */
KERNEL wide reflect(const contact_lanes *c, const impact *hit, twists *v, int count) {
    wide impulses[4] = {0};
    share_blow(c, hit, v, impulses, count);
    wide total = splat(0);
    for (int i = 0; i < count; i++) {
        strike(c, i, impulses[i], v);
        total += impulses[i];
    }
    wide slide_impulses[2] = {0};
    resist_sliding(c, v, total, slide_impulses);
    return total;
}

/* The substep moves a body at its new velocity throughout, so it starts from where that path would have begun. */
KERNEL void take_velocity(const impact *hit, wide3 after, wide3 *velocity, wide3 *shift) {
    *shift = pick3(hit->lanes, add_scaled(*shift, sub(*velocity, after), hit->time), *shift);
    *velocity = pick3(hit->lanes, after, *velocity);
}

KERNEL bool bounce(const carom_solver *solver, contact_lanes *c, carom_link_kind kind) {
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    twists shifts = read_twists(solver, &c->ends, SHIFTS);
    impact hit = find_impact(solver, c, &v, &shifts, points_in(kind));
    if (!any(hit.lanes)) return false;
    note_struck(solver, &c->ends, hit.lanes);
    if (solver->violent) {
        follow_sliding(c, hit.lanes, add_scaled(relative_linear(&shifts), relative_linear(&v), hit.time),
                       points_in(kind));
        hit = find_impact(solver, c, &v, &shifts, points_in(kind));
    }
    const end_mass a = read_mass(solver, c->ends.a);
    const end_mass b = read_mass(solver, c->ends.b);
    follow_turning(c, &a, &b, hit.lanes, points_in(kind));
    twists after = v;
    c->total = pick(hit.lanes, c->total + reflect(c, &hit, &after, points_in(kind)), c->total);
    c->speed = pick(hit.lanes, greater(c->speed, hit.speed), c->speed);
    take_velocity(&hit, after.linear_a, &v.linear_a, &shifts.linear_a);
    take_velocity(&hit, after.angular_a, &v.angular_a, &shifts.angular_a);
    take_velocity(&hit, after.linear_b, &v.linear_b, &shifts.linear_b);
    take_velocity(&hit, after.angular_b, &v.angular_b, &shifts.angular_b);
    write_twists(solver, &c->ends, VELOCITIES, &v);
    write_twists(solver, &c->ends, SHIFTS, &shifts);
    return true;
}

bool AT_LEVEL(carom_bounce_contacts)(const carom_solver *solver, const carom_bundle *bundle) {
    contact_lanes *c = lanes_of(solver, bundle);
    return (solver->violent || any(c->restitution > 0)) && may_strike(solver, &c->ends) &&
           FOR_CONTACT_KIND(bundle->kind, bounce, solver, c);
}
