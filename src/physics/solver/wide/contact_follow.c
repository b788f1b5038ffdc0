/* Keeping contacts in step with bodies that turn or slide too fast for fixed rows. */
#include "physics/solver/wide/contact_lanes.h"

/* In radians for each substep. */
static const float gentle_swing = 0.0005f;
static const float wild_swing = 0.005f;

KERNEL wide3 swung(wide3 swing, wide3 v) {
    const wide3 across = cross(swing, v);
    const wide cosine = root(positive_part(1 - dot(swing, swing)));
    return add_scaled(add(v, across), cross(swing, across), 1 / (1 + cosine));
}

KERNEL void swing_levers(levers *l, const end_mass *a, const end_mass *b) {
    l->arm_a = swung(a->swing, l->arm_a);
    l->arm_b = swung(b->swing, l->arm_b);
}

/* A torque that stayed put while a slender body swung would come to act about its long axis, and spin it wildly. */
KERNEL void follow_swinging(contact_lanes *c, const twists *shifts, const end_mass *a, const end_mass *b,
                            carom_link_kind kind) {
    const wide swing2 = dot(a->swing, a->swing) + dot(b->swing, b->swing);
    c->wild = (wide_mask){0};
    if (!any(swing2 > 0)) return;
    for (int i = 0; i < points_in(kind); i++) {
        point_row *point = &c->points[i];
        const wide before = angular_part(&point->levers, shifts);
        swing_levers(&point->levers, a, b);
        point->gap += before - angular_part(&point->levers, shifts);
    }
    swing_levers(&c->slides[0], a, b);
    swing_levers(&c->slides[1], a, b);

    c->wild = swing2 > wild_swing * wild_swing;
    forget_if_wild(c, true, kind);
    if (kind == CAROM_LINK_ONE_POINT) return;

    /* Twisting is about the normal whatever the body does, so its last impulse may be far too strong by now. */
    turn_rows *turns = turn_rows_of(c, kind);
    const wide_mask swinging = swing2 > 0;
    turns->twist.spin_a = pick3(swinging, transform(&a->inverse_inertia, c->normal), turns->twist.spin_a);
    turns->twist.spin_b = pick3(swinging, transform(&b->inverse_inertia, c->normal), turns->twist.spin_b);
    turns->twist_mass =
        pick(swinging, inverse(dot(add(turns->twist.spin_a, turns->twist.spin_b), c->normal)), turns->twist_mass);
    turns->twist.impulse = only(swing2 < gentle_swing * gentle_swing, turns->twist.impulse);
}

KERNEL void follow(const carom_solver *solver, contact_lanes *c, carom_link_kind kind) {
    const twists shifts = read_twists(solver, &c->ends, SHIFTS);
    const end_mass a = read_mass(solver, c->ends.a);
    const end_mass b = read_mass(solver, c->ends.b);
    follow_swinging(c, &shifts, &a, &b, kind);

    /* Until a point is reached, its anchors are already where they will be then. */
    wide load = splat(0);
    for (int i = 0; i < points_in(kind); i++) {
        load += c->points[i].impulse;
    }
    if (solver->violent) follow_sliding(c, load > 0, relative_linear(&shifts), points_in(kind));
    follow_turning(c, &a, &b, splat(0) == 0, points_in(kind));
}

void AT_LEVEL(carom_follow_contacts)(const carom_solver *solver, const carom_bundle *bundle) {
    FOR_CONTACT_KIND(bundle->kind, follow, solver, lanes_of(solver, bundle));
}
