/* Setting a joint's rows for the poses that its bodies have reached.
 *
 * Holding an anchor's velocity along the tangent of its path would drain a pendulum's energy. So each row is given
 * the drift that the curve of the path causes, and then holds its coordinate at the end of the substep, as SHAKE
 * does (Ryckaert, Ciccotti and Berendsen, 1977). */
#include "physics/solver/wide/joint_lanes.h"

/* How the two ends of a joint stand. */
typedef struct stance {
    end_mass a, b;
    twists v;
    wide half_h;
    wide3 arm_a, arm_b; /* from each centre of mass to its anchor */
    wide3 gap;          /* from a's anchor to b's */
    wide4 frame_a, frame_b;
    wide4 relative; /* b's frame as seen from a's */
} stance;

KERNEL wide3 unit_axis(int index) {
    return splat3(v3(index == 0, index == 1, index == 2));
}

/* The mean velocity over a substep that a point of a spinning body gains towards the axis. It fades out for a body
 * that turns too far in a substep for the estimate to hold. */
KERNEL wide3 curving(const stance *s, wide3 spin, wide3 arm) {
    const wide half_angle2 = dot(spin, spin) * s->half_h * s->half_h;
    return scale(cross(spin, cross(spin, arm)), s->half_h / (1 + 16 * half_angle2 * half_angle2));
}

KERNEL wide3 anchor_velocity(const stance *s, wide3 arm_a) {
    return add(relative_linear(&s->v), sub(cross(s->v.angular_b, s->arm_b), cross(s->v.angular_a, arm_a)));
}

KERNEL void set_pushing(joint_row *row, const stance *s, wide3 direction, wide3 arm_a, wide position, wide drift) {
    row->direction = direction;
    row->levers = levers_of(cross(arm_a, direction), cross(s->arm_b, direction), &s->a, &s->b);
    row->position = position;
    row->drift = drift;
}

/* The axis turns with a. */
KERNEL void set_turning(joint_row *row, const stance *s, wide3 axis, wide position) {
    row->levers = levers_of(axis, axis, &s->a, &s->b);
    row->position = position;
    row->drift = s->half_h * dot(cross(s->v.angular_a, axis), s->v.angular_b);
}

KERNEL void aim_shared_anchor(joint_row rows[3], const stance *s) {
    const wide3 drift = sub(curving(s, s->v.angular_b, s->arm_b), curving(s, s->v.angular_a, s->arm_a));
    set_pushing(&rows[0], s, unit_axis(0), s->arm_a, s->gap.x, drift.x);
    set_pushing(&rows[1], s, unit_axis(1), s->arm_a, s->gap.y, drift.y);
    set_pushing(&rows[2], s, unit_axis(2), s->arm_a, s->gap.z, drift.z);
}

KERNEL void aim_distance(joint_row *row, const stance *s, wide rest_length) {
    const wide distance = length(s->gap);
    const wide3 direction = pick3(distance > 1e-9f, scale(s->gap, inverse(distance)), unit_axis(1));
    const wide3 curve = sub(curving(s, s->v.angular_b, s->arm_b), curving(s, s->v.angular_a, s->arm_a));
    const wide3 across = cross(anchor_velocity(s, s->arm_a), direction);
    const wide sideways2 = dot(across, across) * s->half_h;
    const wide swing = sideways2 * inverse(root(distance * distance + 4 * sideways2 * s->half_h));
    set_pushing(row, s, direction, s->arm_a, distance - rest_length, dot(direction, curve) + swing);
}

/* Along one of a's axes, at the point of a where b's anchor is. */
KERNEL void aim_along(joint_row *row, const stance *s, int axis) {
    const wide3 direction = rotate(s->frame_a, unit_axis(axis));
    const wide3 arm_a = add(s->arm_a, s->gap);
    const wide3 curve = sub(curving(s, s->v.angular_b, s->arm_b), curving(s, s->v.angular_a, arm_a));
    const wide coriolis = 2 * s->half_h * dot(cross(s->v.angular_a, direction), anchor_velocity(s, arm_a));
    set_pushing(row, s, direction, arm_a, dot(direction, s->gap), dot(direction, curve) + coriolis);
}

KERNEL void aim_no_turning(joint_row rows[3], const stance *s) {
    const wide twice = pick(s->relative.w < 0, splat(-2), splat(2));
    set_turning(&rows[0], s, rotate(s->frame_a, unit_axis(0)), twice * s->relative.x);
    set_turning(&rows[1], s, rotate(s->frame_a, unit_axis(1)), twice * s->relative.y);
    set_turning(&rows[2], s, rotate(s->frame_a, unit_axis(2)), twice * s->relative.z);
}

/* About the joint's axis, within half a turn either way. */
KERNEL wide twist_angle(const stance *s) {
    return 2 * angle_of(pick(s->relative.w < 0, -s->relative.x, s->relative.x), magnitude(s->relative.w));
}

KERNEL void aim_hinge(joint_row rows[3], const stance *s) {
    const wide3 axis_of_b = rotate(s->relative, unit_axis(0));
    set_turning(&rows[0], s, rotate(s->frame_a, unit_axis(1)), -axis_of_b.z);
    set_turning(&rows[1], s, rotate(s->frame_a, unit_axis(2)), axis_of_b.y);

    /* Adding and taking away 1.5 x 2^23 rounds to a whole number: the turns that keep the angle continuous. */
    const float rounder = 12582912.0f;
    const wide angle = twist_angle(s);
    const wide turns = ((rows[2].position - angle) / (2 * CAROM_PI) + rounder) - rounder;
    set_turning(&rows[2], s, rotate(s->frame_a, unit_axis(0)), angle + 2 * CAROM_PI * turns);
}

KERNEL void aim_swing_and_twist(joint_row rows[2], const stance *s) {
    const wide3 axis_a = rotate(s->frame_a, unit_axis(0));
    const wide3 axis_b = rotate(s->frame_b, unit_axis(0));
    const wide3 across = cross(axis_a, axis_b);
    const wide sine = length(across);
    const wide cosine = dot(axis_a, axis_b);
    set_turning(&rows[0], s, scale(across, only(sine > 1e-6f, 1 / sine)), angle_of(sine, cosine));
    set_turning(&rows[1], s, scale(add(axis_a, axis_b), 1 / greater(1 + cosine, splat(0.1f))), twist_angle(s));
    rows[0].drift = rows[1].drift = splat(0);
}

KERNEL wide row_coupling(const joint_lanes *j, joint_form form, int first, int second) {
    const wide angular = coupling(&j->rows[first].levers, &j->rows[second].levers);
    /* The directions of a joint's rows are at right angles to each other. */
    if (first != second || !row_pushes(form, first)) return angular;
    return angular + j->ends.inverse_mass_a + j->ends.inverse_mass_b;
}

KERNEL void factor(joint_lanes *j, joint_form form) {
    for (int i = 0; i < rows_in(form); i++) {
        joint_row *row = &j->rows[i];
        const wide alone = row_coupling(j, form, i, i);
        wide left = alone;
        wide couplings[CAROM_JOINT_ROWS];
        for (int k = 0; k < i && k < form.fixed_rows; k++) {
            couplings[k] = row_coupling(j, form, i, k);
            for (int m = 0; m < k; m++) {
                couplings[k] -= couplings[m] * j->rows[k].below[m];
            }
            row->below[k] = couplings[k] * j->rows[k].mass;
            left -= couplings[k] * row->below[k];
        }
        /* What is left below this is rounding error, and the iterations make up the difference. */
        row->mass = inverse(greater(left, 1e-6f * alone));
    }
}

KERNEL void forgive(joint_lanes *j, joint_form form) {
    if (!any(j->to_forgive > 0)) return;
    for (int i = 0; i < form.fixed_rows; i++) {
        j->rows[i].forgiven += j->to_forgive * (j->rows[i].position - j->rows[i].forgiven);
    }
    j->to_forgive = splat(0);
}

KERNEL void aim(const carom_solver *solver, joint_lanes *j, carom_link_kind kind) {
    stance s;
    s.a = read_mass(solver, j->ends.a);
    s.b = read_mass(solver, j->ends.b);
    s.v = read_twists(solver, &j->ends, VELOCITIES);
    s.half_h = splat(0.5f * solver->h);
    s.arm_a = rotate(s.a.rotation, j->anchor_a);
    s.arm_b = rotate(s.b.rotation, j->anchor_b);
    const twists shifts = read_twists(solver, &j->ends, SHIFTS);
    s.gap = add(add(j->offset, sub(s.arm_b, s.arm_a)), relative_linear(&shifts));
    j->ends.inverse_mass_a = s.a.inverse_mass;
    j->ends.inverse_mass_b = s.b.inverse_mass;
    if (kind != CAROM_LINK_BALL) {
        s.frame_a = compose(s.a.rotation, j->frame_a);
        s.frame_b = compose(s.b.rotation, j->frame_b);
        s.relative = compose(conjugate(s.frame_a), s.frame_b);
    }

    if (form_of(kind).pushing_rows == 3) aim_shared_anchor(j->rows, &s);
    if (kind == CAROM_LINK_LIMITED_BALL) aim_swing_and_twist(&j->rows[3], &s);
    if (kind == CAROM_LINK_HINGE) aim_hinge(&j->rows[3], &s);
    if (kind == CAROM_LINK_FIXED) aim_no_turning(&j->rows[3], &s);
    if (kind == CAROM_LINK_ROD) aim_distance(&j->rows[0], &s, j->length);
    if (kind == CAROM_LINK_SPRING) aim_distance(&j->rows[0], &s, splat(0));
    if (kind == CAROM_LINK_SLIDER) {
        aim_along(&j->rows[0], &s, 1);
        aim_along(&j->rows[1], &s, 2);
        aim_no_turning(&j->rows[2], &s);
        aim_along(&j->rows[5], &s, 0);
    }
    forgive(j, form_of(kind));
    factor(j, form_of(kind));
}

void AT_LEVEL(carom_aim_joints)(const carom_solver *solver, const carom_bundle *bundle) {
    FOR_JOINT_KIND(bundle->kind, aim, solver, lanes_of(solver, bundle))
}
