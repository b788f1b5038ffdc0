/* One Gauss-Seidel update of a bundle of joints. */
#include "physics/solver/wide/joint_lanes.h"

enum { MOST_ROWS = CAROM_JOINT_ROWS };

KERNEL wide axis_impulse(const joint_axis *axis) {
    return axis->drive_impulse + axis->low_impulse - axis->high_impulse;
}

KERNEL wide row_impulse(const joint_lanes *j, joint_form form, int row) {
    return row < form.fixed_rows ? j->rows[row].impulse : axis_impulse(&j->axes[row - form.fixed_rows]);
}

KERNEL void apply_rows(const joint_lanes *j, joint_form form, const wide *impulses, twists *v) {
    wide3 linear = zero3();
    for (int i = 0; i < rows_in(form); i++) {
        if (row_pushes(form, i)) linear = add_scaled(linear, j->rows[i].direction, impulses[i]);
        apply_angular(v, &j->rows[i].levers, impulses[i]);
    }
    apply_linear(v, &j->ends, linear);
}

KERNEL void warm(const carom_solver *solver, const joint_lanes *j, carom_link_kind kind) {
    const joint_form form = form_of(kind);
    wide impulses[MOST_ROWS];
    for (int i = 0; i < rows_in(form); i++) {
        impulses[i] = row_impulse(j, form, i);
    }
    twists v = read_twists(solver, &j->ends, VELOCITIES);
    apply_rows(j, form, impulses, &v);
    write_twists(solver, &j->ends, VELOCITIES, &v);
}

/* Hooke's law, taken at the start of the substep, which adds no damping of its own. Only a spring too stiff for the
 * substep to follow is taken at the end, where it is stable. */
KERNEL wide spring_impulse(const joint_lanes *j, const joint_row *row, wide speed, float h) {
    const wide look_ahead = only(j->stiffness * h * h > 0.5f * row->mass, j->stiffness * h);
    const wide drag = h * (j->damping + look_ahead);
    const wide before = j->axes[0].drive_impulse;
    const wide shortfall = -h * j->stiffness * (row->position - j->length) - drag * speed - before;
    return before + shortfall / (1 + drag * inverse(row->mass));
}

/* The speed at which a limit may be approached; negative beyond it. */
KERNEL wide approach_allowed(const carom_softness *soft, float h, wide room) {
    return room * pick(room > 0, splat(1 / h), splat(soft->bias_rate));
}

/* The change in a limit's impulse. `room` and `speed` are measured away from the limit. */
KERNEL wide limit_change(const carom_softness *soft, float h, wide mass, wide room, wide speed, wide *impulse) {
    const wide_mask open = room > 0;
    const wide bias = approach_allowed(soft, h, room);
    const wide scaling = pick(open, splat(1), splat(soft->mass_scale));
    const wide change = greater(-mass * scaling * (speed + bias) - (1 - scaling) * *impulse, -*impulse);
    *impulse += change;
    return change;
}

/* Returns the change in the impulse along an axis. The limits come last, so that they win. */
KERNEL wide solve_axis(const carom_solver *solver, const carom_softness *soft, joint_lanes *j, int index, wide speed,
                       carom_link_kind kind) {
    joint_axis *axis = &j->axes[index];
    const joint_row *row = &j->rows[form_of(kind).fixed_rows + index];
    const wide mobility = inverse(row->mass);

    /* A motor stops at a limit by itself, since a strong one would otherwise bend the limit back. */
    const wide slowest = -approach_allowed(soft, solver->h, row->position - axis->low);
    const wide fastest = approach_allowed(soft, solver->h, axis->high - row->position);
    const wide target = lesser(greater(axis->motor_speed, slowest), fastest);
    wide drive = within(axis->drive_impulse + row->mass * (target - speed), axis->motor_limit);
    if (kind == CAROM_LINK_SPRING) drive = pick(axis->motor_limit > 0, drive, spring_impulse(j, row, speed, solver->h));
    wide change = drive - axis->drive_impulse;
    axis->drive_impulse = drive;

    change += limit_change(soft, solver->h, row->mass, row->position - axis->low, speed + mobility * change,
                           &axis->low_impulse);
    change -= limit_change(soft, solver->h, row->mass, axis->high - row->position, -(speed + mobility * change),
                           &axis->high_impulse);
    return change;
}

/* Keeps the force within what the joint can bear. */
KERNEL void accumulate(joint_lanes *j, joint_form form, wide *changes) {
    wide force2 = splat(0);
    for (int i = 0; i < form.pushing_rows; i++) {
        const wide impulse = j->rows[i].impulse + changes[i];
        force2 += impulse * impulse;
    }
    const wide_mask yielding = force2 > j->strongest * j->strongest;
    if (any(yielding)) {
        const wide kept = j->strongest / root(force2);
        for (int i = 0; i < form.fixed_rows; i++) {
            changes[i] = pick(yielding, (j->rows[i].impulse + changes[i]) * kept - j->rows[i].impulse, changes[i]);
        }
    }
    for (int i = 0; i < form.fixed_rows; i++) {
        j->rows[i].impulse += changes[i];
    }
}

KERNEL void tally(joint_lanes *j, joint_form form) {
    for (int i = 0; i < rows_in(form); i++) {
        if (row_pushes(form, i)) {
            j->total_force = add_scaled(j->total_force, j->rows[i].direction, row_impulse(j, form, i));
        } else {
            j->total_torque = add_scaled(j->total_torque, j->rows[i].levers.arm_b, row_impulse(j, form, i));
        }
    }
}

KERNEL void solve(const carom_solver *solver, joint_lanes *j, bool pushing, carom_link_kind kind) {
    static const carom_softness rigid = {.mass_scale = 1};
    const carom_softness *soft = pushing ? &solver->joint_softness : &rigid;
    const joint_form form = form_of(kind);
    twists v = read_twists(solver, &j->ends, VELOCITIES);

    /* Forward: each row's speed once the fixed rows before it hold. */
    wide speeds[MOST_ROWS];
    for (int i = 0; i < rows_in(form); i++) {
        const joint_row *row = &j->rows[i];
        speeds[i] = angular_part(&row->levers, &v) + row->drift;
        if (row_pushes(form, i)) speeds[i] += dot(row->direction, relative_linear(&v));
        if (i < form.fixed_rows) speeds[i] += soft->bias_rate * (row->position - row->forgiven);
        for (int k = 0; k < i && k < form.fixed_rows; k++) {
            speeds[i] -= row->below[k] * speeds[k];
        }
    }

    /* Backward: the axes choose their impulses, and the fixed rows answer them. */
    wide changes[MOST_ROWS];
    for (int i = 0; i < form.axes; i++) {
        changes[form.fixed_rows + i] = solve_axis(solver, soft, j, i, speeds[form.fixed_rows + i], kind);
    }
    for (int i = form.fixed_rows - 1; i >= 0; i--) {
        changes[i] = -soft->mass_scale * j->rows[i].mass * speeds[i];
        for (int k = i + 1; k < rows_in(form); k++) {
            changes[i] -= j->rows[k].below[i] * changes[k];
        }
    }
    for (int i = 0; i < form.fixed_rows; i++) {
        changes[i] -= (1 - soft->mass_scale) * j->rows[i].impulse;
    }

    accumulate(j, form, changes);
    apply_rows(j, form, changes, &v);
    write_twists(solver, &j->ends, VELOCITIES, &v);
    if (!pushing) tally(j, form);
}

void AT_LEVEL(carom_solve_joints)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    joint_lanes *j = lanes_of(solver, bundle);
    if (pass == CAROM_PASS_WARM) {
        FOR_JOINT_KIND(bundle->kind, warm, solver, j)
    } else {
        FOR_JOINT_KIND(bundle->kind, solve, solver, j, pass == CAROM_PASS_PUSH)
    }
}
