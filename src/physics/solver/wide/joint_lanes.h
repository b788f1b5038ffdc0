/* A bundle of joints. Every kind is a list of rows: first those that hold a coordinate fixed, then those along the
 * axes on which limits, motors and springs act. The fixed rows are solved together and exactly, and each axis sees
 * the mass that is left once they hold. */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_JOINT_LANES_H
#define CAROM_PHYSICS_SOLVER_WIDE_JOINT_LANES_H

#include "physics/solver/wide/ends.h"

typedef struct joint_row {
    wide3 direction; /* of the force; unused in a row that only turns */
    levers levers;
    wide position; /* of its coordinate, as the substep began; a fixed row's should be zero */
    wide forgiven; /* of a fixed row's error */
    wide drift;    /* the mean speed that the coordinate gains over the substep because its path is curved */
    wide mass;
    wide impulse;
    wide below[CAROM_JOINT_ROWS - 1]; /* its row of L, where L D L^T is the coupling between the rows */
} joint_row;

typedef struct joint_axis {
    wide low, high;
    wide motor_speed, motor_limit;
    wide drive_impulse, low_impulse, high_impulse;
} joint_axis;

typedef struct joint_lanes {
    ends ends;
    wide3 anchor_a, anchor_b;        /* from the centres of mass, in the frames that the rows' rotations apply to */
    wide3 offset;                    /* between the centres, as the step began */
    wide3 total_force, total_torque; /* as impulses */
    wide to_forgive;                 /* the share of the errors that the first substep is to forgive */
    wide strongest;                  /* the largest impulse that it passes on in a substep */
    wide4 frame_a, frame_b;
    wide length, stiffness, damping;
    joint_axis axes[CAROM_JOINT_AXES];
    joint_row rows[];
} joint_lanes;

/* Which rows a kind has. The rows that push come before those that only turn, except for an axis that pushes. */
typedef struct joint_form {
    int pushing_rows, fixed_rows, axes;
    bool axis_pushes;
} joint_form;

KERNEL joint_form form_of(carom_link_kind kind) {
    switch (kind) {
    case CAROM_LINK_BALL:
        return (joint_form){.pushing_rows = 3, .fixed_rows = 3};
    case CAROM_LINK_LIMITED_BALL:
        return (joint_form){.pushing_rows = 3, .fixed_rows = 3, .axes = 2};
    case CAROM_LINK_HINGE:
        return (joint_form){.pushing_rows = 3, .fixed_rows = 5, .axes = 1};
    case CAROM_LINK_SLIDER:
        return (joint_form){.pushing_rows = 2, .fixed_rows = 5, .axes = 1, .axis_pushes = true};
    case CAROM_LINK_FIXED:
        return (joint_form){.pushing_rows = 3, .fixed_rows = 6};
    case CAROM_LINK_ROD:
        return (joint_form){.pushing_rows = 1, .fixed_rows = 1};
    default:
        return (joint_form){.axes = 1, .axis_pushes = true};
    }
}

KERNEL int rows_in(joint_form form) {
    return form.fixed_rows + form.axes;
}

KERNEL bool row_pushes(joint_form form, int row) {
    return row < form.pushing_rows || (row >= form.fixed_rows && form.axis_pushes);
}

/* Runs `kernel` with the bundle's kind as a constant, last. */
#define JOINT_CASE(constant, kernel, ...)                                                                              \
    case constant:                                                                                                     \
        kernel(__VA_ARGS__, constant);                                                                                 \
        break
#define FOR_JOINT_KIND(kind, ...)                                                                                      \
    switch (kind) {                                                                                                    \
        JOINT_CASE(CAROM_LINK_BALL, __VA_ARGS__);                                                                      \
        JOINT_CASE(CAROM_LINK_LIMITED_BALL, __VA_ARGS__);                                                              \
        JOINT_CASE(CAROM_LINK_HINGE, __VA_ARGS__);                                                                     \
        JOINT_CASE(CAROM_LINK_SLIDER, __VA_ARGS__);                                                                    \
        JOINT_CASE(CAROM_LINK_FIXED, __VA_ARGS__);                                                                     \
        JOINT_CASE(CAROM_LINK_ROD, __VA_ARGS__);                                                                       \
        JOINT_CASE(CAROM_LINK_SPRING, __VA_ARGS__);                                                                    \
    default:                                                                                                           \
        break;                                                                                                         \
    }

#endif
