/* A bundle of contacts. Each has a row for every point along the normal, and one set of friction rows at the centre
 * of pressure. The rows stay fixed through the step, and the gaps follow from how far the bodies have moved. */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_CONTACT_LANES_H
#define CAROM_PHYSICS_SOLVER_WIDE_CONTACT_LANES_H

#include "physics/solver/wide/normal_row.h"

typedef struct point_row {
    levers levers;
    wide mass; /* zero for a point that the lane's manifold lacks */
    wide gap;  /* as the step began */
    wide impulse;
    wide twist_arm; /* its friction's leverage against twisting */
} point_row;

/* Resists turning about an axis. */
typedef struct turn_row {
    wide3 spin_a, spin_b;
    wide impulse;
} turn_row;

typedef struct turn_rows {
    turn_row twist;
    wide twist_mass;
    /* Only with rolling resistance: */
    turn_row rolls[2];
    wide roll_mass, rolling;
} turn_rows;

typedef struct contact_lanes {
    ends ends;
    wide3 normal, tangents[2];
    levers slides[2];
    wide slide_impulses[2];
    wide slide_mass, friction;
    wide total; /* of the impulses along the normal */
    wide restitution;
    wide fall; /* the acceleration of the gap, from outside forces */
    wide speed;
    wide_mask wild; /* where contacts follow: a slender body swung far in the last substep */

    /* Only in a violent group: */
    wide3 agreed_shift; /* the relative shift at which the anchors on the two bodies are at the same place */
    wide_mask slides_over_a, slides_over_b; /* whose anchors follow the other's; neither if one body is fixed */

    point_row points[]; /* followed by turn_rows, if there are several points */
} contact_lanes;

KERNEL int points_in(carom_link_kind kind) {
    if (kind == CAROM_LINK_ONE_POINT) return 1;
    return kind == CAROM_LINK_TWO_POINTS ? 2 : 4;
}

KERNEL turn_rows *turn_rows_of(contact_lanes *c, carom_link_kind kind) {
    return (turn_rows *)&c->points[points_in(kind)];
}

KERNEL wide gap_after(const contact_lanes *c, const point_row *point, const twists *shifts) {
    return point->gap + dot(c->normal, relative_linear(shifts)) + angular_part(&point->levers, shifts);
}

KERNEL wide3 in_plane(const contact_lanes *c, const wide amounts[2]) {
    return add_scaled(scale(c->tangents[0], amounts[0]), c->tangents[1], amounts[1]);
}

/* The larger eigenvalue of a symmetric 2 x 2 matrix. */
KERNEL wide larger_eigenvalue(wide first, wide second, wide across) {
    const wide half_difference = 0.5f * (first - second);
    return 0.5f * (first + second) + root(half_difference * half_difference + across * across);
}

/* The least mass that sliding meets in any direction. */
KERNEL wide slide_mass_of(const contact_lanes *c) {
    const levers *slides = c->slides;
    const wide angular = larger_eigenvalue(coupling(&slides[0], &slides[0]), coupling(&slides[1], &slides[1]),
                                           coupling(&slides[0], &slides[1]));
    return inverse(c->ends.inverse_mass_a + c->ends.inverse_mass_b + angular);
}

KERNEL void refresh_levers(levers *l, wide_mask lanes, const end_mass *a, const end_mass *b) {
    l->spin_a = pick3(lanes, transform(&a->inverse_inertia, l->arm_a), l->spin_a);
    l->spin_b = pick3(lanes, transform(&b->inverse_inertia, l->arm_b), l->spin_b);
}

/* An impulse that is worked out with the inertia that a body had before it turned conserves neither energy nor
 * angular momentum. */
KERNEL void follow_turning(contact_lanes *c, const end_mass *a, const end_mass *b, wide_mask lanes, int count) {
    const wide linear = a->inverse_mass + b->inverse_mass;
    for (int i = 0; i < count; i++) {
        point_row *point = &c->points[i];
        refresh_levers(&point->levers, lanes, a, b);
        point->mass =
            pick(lanes & (point->mass > 0), inverse(linear + coupling(&point->levers, &point->levers)), point->mass);
    }
    refresh_levers(&c->slides[0], lanes, a, b);
    refresh_levers(&c->slides[1], lanes, a, b);
    c->slide_mass = pick(lanes, slide_mass_of(c), c->slide_mass);
}

KERNEL void move_anchors(levers *l, wide3 direction, wide3 by, wide_mask on_a, wide_mask on_b) {
    const wide3 change = cross(by, direction);
    l->arm_a = pick3(on_a, add(l->arm_a, change), l->arm_a);
    l->arm_b = pick3(on_b, sub(l->arm_b, change), l->arm_b);
}

/* Keeps the two anchors of each point together as the bodies slide past each other. Equal and opposite impulses at
 * different places would make angular momentum. */
KERNEL void follow_sliding(contact_lanes *c, wide_mask lanes, wide3 shift, int count) {
    const wide3 apart = sub(shift, c->agreed_shift);
    const wide3 along = sub_scaled(apart, c->normal, dot(apart, c->normal));
    const wide_mask on_a = lanes & c->slides_over_a;
    const wide_mask on_b = lanes & c->slides_over_b;
    for (int i = 0; i < count; i++) {
        move_anchors(&c->points[i].levers, c->normal, along, on_a, on_b);
    }
    move_anchors(&c->slides[0], c->tangents[0], along, on_a, on_b);
    move_anchors(&c->slides[1], c->tangents[1], along, on_a, on_b);
    c->agreed_shift = pick3(lanes, shift, c->agreed_shift);
}

/* In a wild swing the last impulses are no guide, and could add energy. From nothing, each only takes it away. */
KERNEL void forget_if_wild(contact_lanes *c, bool uncounted, carom_link_kind kind) {
    for (int i = 0; i < points_in(kind); i++) {
        if (uncounted) c->total += only(c->wild, c->points[i].impulse);
        c->points[i].impulse = pick(c->wild, splat(0), c->points[i].impulse);
    }
    c->slide_impulses[0] = pick(c->wild, splat(0), c->slide_impulses[0]);
    c->slide_impulses[1] = pick(c->wild, splat(0), c->slide_impulses[1]);
    if (kind == CAROM_LINK_ONE_POINT) return;
    turn_row *twist = &turn_rows_of(c, kind)->twist;
    twist->impulse = pick(c->wild, splat(0), twist->impulse);
}

/* Changes a pair of impulses to stop two speeds, as far as a circle of radius `limit` allows. Both directions share
 * one mass, so that what is left opposes the slip exactly, whichever way it points. */
KERNEL void resist_in_circle(const wide speeds[2], wide mass, wide limit, wide impulses[2], wide changes[2]) {
    const wide wanted[2] = {impulses[0] - mass * speeds[0], impulses[1] - mass * speeds[1]};
    const wide size = root(wanted[0] * wanted[0] + wanted[1] * wanted[1]);
    const wide allowed = pick(size > limit, limit / size, splat(1));
    for (int i = 0; i < 2; i++) {
        changes[i] = wanted[i] * allowed - impulses[i];
        impulses[i] = wanted[i] * allowed;
    }
}

KERNEL void apply_slide(const contact_lanes *c, twists *v, const wide impulses[2]) {
    apply_linear(v, &c->ends, in_plane(c, impulses));
    apply_angular(v, &c->slides[0], impulses[0]);
    apply_angular(v, &c->slides[1], impulses[1]);
}

KERNEL void resist_sliding(const contact_lanes *c, twists *v, wide normal_impulse, wide impulses[2]) {
    wide speeds[2];
    wide changes[2];
    for (int i = 0; i < 2; i++) {
        speeds[i] = dot(c->tangents[i], relative_linear(v)) + angular_part(&c->slides[i], v);
    }
    resist_in_circle(speeds, c->slide_mass, c->friction * normal_impulse, impulses, changes);
    apply_slide(c, v, changes);
}

/* Calls `kernel` with the bundle's kind as a constant, last. */
#define FOR_CONTACT_KIND(kind, kernel, ...)                                                                            \
    ((kind) == CAROM_LINK_ONE_POINT     ? kernel(__VA_ARGS__, CAROM_LINK_ONE_POINT)                                    \
     : (kind) == CAROM_LINK_FOUR_POINTS ? kernel(__VA_ARGS__, CAROM_LINK_FOUR_POINTS)                                  \
     : (kind) == CAROM_LINK_TWO_POINTS  ? kernel(__VA_ARGS__, CAROM_LINK_TWO_POINTS)                                   \
                                        : kernel(__VA_ARGS__, CAROM_LINK_ROLLING))

#endif
