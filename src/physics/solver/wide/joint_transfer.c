/* From joints to lanes at the start of a step, and back at its end. */
#include <string.h>

#include "physics/solver/wide/joint_lanes.h"

#define UNLIMITED 1e12f

/* A joint that is about to break gives way, instead of first stopping whatever hit it. */
static const float yield_over_break_force = 4;

/* Shorter substeps make a joint stiffer. The stretch that it had would then hold far more energy than went into it,
 * so most of that stretch is forgiven, and only taken up over about this many seconds. */
static const float forgiveness_time = 0.4f;

size_t AT_LEVEL(carom_joint_bundle_size)(carom_link_kind kind) {
    return sizeof(joint_lanes) + (size_t)rows_in(form_of(kind)) * sizeof(joint_row);
}

/* Row 0 has no rotation of its own, so a body that it stands for is described as it is turned now. */
KERNEL vec3s anchor_of(const carom_state *now, const carom_joint_state *joint, int end, uint32_t row) {
    const uint32_t slot = joint->bodies[end];
    const vec3s anchor = v3_sub(joint->frames[end].position, now->colliders.items[slot].center);
    return row != 0 ? anchor : quat_rotate(now->motions.items[slot].rotation, anchor);
}

KERNEL versors frame_of(const carom_state *now, const carom_joint_state *joint, int end, uint32_t row) {
    const versors frame = joint->frames[end].rotation;
    return row != 0 ? frame : quat_mul(now->motions.items[joint->bodies[end]].rotation, frame);
}

static void prepare_axis(joint_axis *axis, int lane, carom_limits limits, const carom_joint_load *load, int index,
                         float h) {
    axis->low[lane] = limits.enabled ? limits.low : -UNLIMITED;
    axis->high[lane] = limits.enabled ? limits.high : UNLIMITED;
    axis->drive_impulse[lane] = load->axes[index].drive * h;
    axis->low_impulse[lane] = load->axes[index].low * h;
    axis->high_impulse[lane] = load->axes[index].high * h;
}

static void prepare_lane(const carom_solver *solver, joint_lanes *j, int lane, const carom_solver_link *link) {
    const carom_state *now = solver->now;
    const carom_joint_state *joint = &now->joints.items[solver->joint_slots[link->item]];
    const joint_form form = form_of(link->kind);
    const float h = solver->h;

    set_lane3(&j->anchor_a, lane, anchor_of(now, joint, 0, link->a));
    set_lane3(&j->anchor_b, lane, anchor_of(now, joint, 1, link->b));
    set_lane3(&j->offset, lane,
              carom_offset(&now->motions.items[joint->bodies[0]], &now->motions.items[joint->bodies[1]]));
    j->strongest[lane] = joint->break_force > 0 ? yield_over_break_force * joint->break_force * h : FLT_MAX;
    for (int i = 0; i < form.fixed_rows; i++) {
        j->rows[i].impulse[lane] = joint->load.rows[i] * h;
        j->rows[i].forgiven[lane] = joint->load.forgiven[i];
    }
    if (h < joint->load.h) j->to_forgive[lane] = 1 - square(h / joint->load.h);
    if (link->kind == CAROM_LINK_BALL) return;

    set_lane4(&j->frame_a, lane, frame_of(now, joint, 0, link->a));
    set_lane4(&j->frame_b, lane, frame_of(now, joint, 1, link->b));
    j->length[lane] = joint->length;
    j->stiffness[lane] = joint->stiffness;
    j->damping[lane] = joint->damping;
    if (form.axes == 0) return;

    prepare_axis(&j->axes[0], lane, joint->limits, &joint->load, 0, h);
    j->axes[0].motor_speed[lane] = joint->motor.speed;
    j->axes[0].motor_limit[lane] = joint->motor.max_force * h;
    j->rows[form.fixed_rows].position[lane] = joint->load.position;
    if (link->kind == CAROM_LINK_LIMITED_BALL) {
        j->axes[0].low[lane] = -UNLIMITED;
        prepare_axis(&j->axes[1], lane, joint->twist, &joint->load, 1, h);
    }
}

static void prepare(const carom_solver *solver, const carom_bundle *bundle) {
    joint_lanes *j = lanes_of(solver, bundle);
    const carom_solver_link *links = &solver->links[bundle->first_link];
    const joint_form form = form_of(bundle->kind);
    memset(j, 0, bundle->kind == CAROM_LINK_BALL ? offsetof(joint_lanes, frame_a) : sizeof *j);
    for (int i = 0; i < rows_in(form); i++) {
        j->rows[i].impulse = j->rows[i].position = j->rows[i].forgiven = splat(0);
    }
    set_ends(&j->ends, links, bundle->count);
    for (int lane = 0; lane < bundle->count; lane++) {
        prepare_lane(solver, j, lane, &links[lane]);
    }
}

static void store(const carom_solver *solver, const carom_bundle *bundle) {
    const joint_lanes *j = lanes_of(solver, bundle);
    const joint_form form = form_of(bundle->kind);
    const float kept = carom_decay(1 / forgiveness_time, solver->now->ledger.settings.timestep);
    const float per_substep = 1 / solver->h;
    const wide force = length(j->total_force) / solver->now->ledger.settings.timestep;
    const wide torque = length(j->total_torque) / solver->now->ledger.settings.timestep;
    for (int lane = 0; lane < bundle->count; lane++) {
        carom_joint_load *load = &solver->joint_loads[solver->links[bundle->first_link + (uint32_t)lane].item];
        *load = (carom_joint_load){.h = solver->h, .force = force[lane], .torque = torque[lane]};
        for (int i = 0; i < form.fixed_rows; i++) {
            load->rows[i] = j->rows[i].impulse[lane] * per_substep;
            load->forgiven[i] = j->rows[i].forgiven[lane] * kept;
        }
        for (int i = 0; i < form.axes; i++) {
            load->axes[i].drive = j->axes[i].drive_impulse[lane] * per_substep;
            load->axes[i].low = j->axes[i].low_impulse[lane] * per_substep;
            load->axes[i].high = j->axes[i].high_impulse[lane] * per_substep;
        }
        if (form.axes > 0) load->position = j->rows[form.fixed_rows].position[lane];
    }
}

void AT_LEVEL(carom_transfer_joints)(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle) {
    if (pass == CAROM_PASS_PREPARE) {
        prepare(solver, bundle);
    } else {
        store(solver, bundle);
    }
}
