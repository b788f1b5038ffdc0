/* Elastic impacts. Each is resolved by itself, at the moment within the substep when its gap closes, and from the
 * speed at that moment. One after another they carry a blow along a row of balls and conserve energy exactly, which
 * solving them all at once would not.
 *
 * In a violent group, impacts with no bounce go this way too. Left to the solver, their impulses would be warm-started,
 * and throw the bodies back as a spring would. */
#include "physics/solver/wide/contact_lanes.h"

enum { FLAT_LANDING_ROUNDS = 8 };

typedef struct impact {
    wide_mask points[4]; /* which ones strike */
    wide targets[4];     /* their speeds afterwards */
    wide_mask lanes;
    wide time; /* of the first to strike, from the start of the substep */
    wide speed;
} impact;

KERNEL impact find_impact(const carom_solver *solver, const contact_lanes *c, const twists *v, const twists *shifts,
                          int count) {
    const float h = solver->h;
    const wide slowest = pick(c->restitution > 0, slowest_impact(solver, c->normal, c->fall), splat(SLOWEST_ABSORBED));
    const wide_mask concerned = c->restitution > (solver->absorbs ? -1.0f : 0.0f);
impact hit = {.time = splat(h)};
    for (int i = 0; i < count; i++) {
        const point_row *point = &c->points[i];
        const wide gap = gap_after(c, point, shifts);
        const wide speed = dot(c->normal, relative_linear(v)) + angular_part(&point->levers, v);

        /* The substep will move at this speed, which is the true one at its middle. */
        const wide mean_speed = speed + c->fall * h;
        const wide time = lesser(positive_part(gap) * inverse(-mean_speed), splat(h));
        const wide striking_speed = mean_speed + c->fall * (time - 0.5f * h);

        hit.points[i] = concerned & (gap + mean_speed * h < 0) & (striking_speed < -slowest) & (speed < 0);
        hit.targets[i] = speed - (1 + c->restitution) * striking_speed;
        hit.lanes |= hit.points[i];
        hit.time = pick(hit.points[i], lesser(hit.time, time), hit.time);
        hit.speed = pick(hit.points[i], greater(hit.speed, -striking_speed), hit.speed);
    }
    return hit;
}

/* Returns the impulse along the normal. */
KERNEL wide reflect(const contact_lanes *c, const impact *hit, twists *v, int count) {
    wide impulses[4] = {0};
    wide total = splat(0);
    for (int round = 0; round < (count == 1 ? 1 : FLAT_LANDING_ROUNDS); round++) {
        for (int i = 0; i < count; i++) {
            const point_row *point = &c->points[i];
            const wide speed = dot(c->normal, relative_linear(v)) + angular_part(&point->levers, v);
            const wide change = only(hit->points[i], greater(point->mass * (hit->targets[i] - speed), -impulses[i]));
            impulses[i] += change;
            total += change;
            apply_linear(v, &c->ends, scale(c->normal, change));
            apply_angular(v, &point->levers, change);
        }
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

KERNEL bool bounce(const carom_solver *solver, contact_lanes *c, carom_kind kind) {
    twists v = read_twists(solver, &c->ends, VELOCITIES);
    twists shifts = read_twists(solver, &c->ends, SHIFTS);
    const impact hit = find_impact(solver, c, &v, &shifts, points_in(kind));
    if (!any(hit.lanes)) return false;

    follow_turning(solver, c, hit.lanes, points_in(kind));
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
    return (solver->absorbs || any(c->restitution > 0)) && FOR_CONTACT_KIND(bundle->kind, bounce, solver, c);
}
