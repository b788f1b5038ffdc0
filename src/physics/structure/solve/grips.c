/* The touches that push on bodies. Many may share one body, so they are solved in turn. */
#include "physics/structure/solve/blow.h"
#include "physics/structure/solve/run.h"

static const float fastest_refastening = 3; /* m/s, when a body has been moved away from its particle */

/* ---- Contacts ---- */

static float overlap_of(const carom_structure_touch *touch, vec3s shift) {
    return -(touch->gap + touch->memory.allowance + touch->forgiven + v3_dot(touch->normal, shift));
}

static vec3s sideways(const carom_structure_touch *touch, vec3s vector) {
    return v3_add_scaled(vector, touch->normal, -v3_dot(touch->normal, vector));
}

/* Friction pulls back to where the two last held, within its cone. One mobility for both directions keeps it against
 * the sliding. */
static void rub(carom_grip *grip, carom_structure_touch *touch, vec3s shift, float most_impulse, float h) {
    const vec3s strayed =
        sideways(touch, v3_add_scaled(v3_add(touch->memory.slip, shift), carom_grip_velocity(grip), h));
    const vec3s first = v3_perpendicular(touch->normal);
    const float give =
        h * max_of(carom_grip_mobility(grip, first), carom_grip_mobility(grip, v3_cross(touch->normal, first)));
    const float held = min_of(most_impulse * give / (v3_length(strayed) + FLT_MIN), 1);
    touch->memory.slip = v3_add_scaled(touch->memory.slip, strayed, held - 1);
    carom_grip_push(grip, v3_scale(strayed, -held / (1.5f * give)));
}

/* Returns the depth that is left. It stops half way into the strand, or the body would go through. */
static float crush(const carom_structure_solver *solver, carom_structure_touch *touch, float depth, float mobility) {
    const float blow = depth - CAROM_BLOW_RATIO * touch->memory.squeeze - CAROM_BLOW_STRAIN * touch->radius;
    const float backing = solver->backing[solver->row_of[touch->ends[0]]];
    if (blow <= 0 || backing == 0 || touch->forgiven >= touch->radius / 2) return depth;
    const float relief = blow * CAROM_CRUSH_RATE / (CAROM_CRUSH_RATE + sqrtf(backing * mobility));
    touch->forgiven += relief;
    return depth - relief;
}

/* Like a stick, it creeps under its load, which takes the bounce out of a heavy body on light particles. */
static void press(const carom_structure_solver *solver, carom_grip *grip, carom_structure_touch *touch) {
    const vec3s shift = carom_grip_shift(grip);
    const float depth = max_of(overlap_of(touch, v3_add_scaled(shift, carom_grip_velocity(grip), solver->h)), 0);
    const float creep = (solver->creep_ratio * depth - touch->forgiven) * solver->creep_pace;
    touch->forgiven += max_of(creep, -CAROM_EASING_RATE * touch->radius * solver->h);
    if (depth == 0) {
        touch->memory.slip = v3_negate(shift);
        return;
    }
    const float mobility = carom_grip_mobility(grip, touch->normal);
    const float impulse = crush(solver, touch, depth, mobility) / (mobility * solver->h);
    carom_grip_push(grip, v3_scale(touch->normal, impulse));
    if (touch->friction > 0) rub(grip, touch, shift, 1.5f * touch->friction * impulse, solver->h);
}

/* ---- Fastenings. Their `offset` is the error that they began with, less what is forgiven. ---- */

/* Turns the arm with the body, and returns the error. */
static vec3s follow_anchor(const carom_state *now, carom_grip *grip, const carom_structure_touch *touch) {
    const float *q = grip->mass->rotation;
    const versors before = now->motions.items[carom_touch_other(touch)].rotation;
    grip->arm = quat_rotate((versors){{q[0], q[1], q[2], q[3]}}, quat_unrotate(before, touch->arm));
    const vec3s moved = v3_add(carom_row_vector(grip->body->shift), v3_sub(grip->arm, touch->arm));
    return v3_add(v3_sub(grip->ends[0]->shift, moved), v3_sub(touch->offset, touch->memory.slip));
}

static void hold(const carom_structure_solver *solver, carom_grip *grip, carom_structure_touch *touch) {
    const float h = solver->h;
    const vec3s spin = carom_row_vector(grip->body->spin);
    vec3s error = follow_anchor(solver->now, grip, touch);
    error = v3_add_scaled(error, v3_cross(spin, v3_cross(spin, grip->arm)), -0.5f * h * h);
    for (int axis = 0; axis < 3; axis++) {
        vec3s direction = v3_zero();
        direction.raw[axis] = 1;
        const float stretch = error.raw[axis] + h * carom_grip_velocity(grip).raw[axis];
        carom_grip_push(grip, v3_scale(direction, -stretch / (carom_grip_mobility(grip, direction) * h)));
        float *forgiven = &touch->memory.slip.raw[axis];
        const float creep = (solver->creep_ratio * stretch - *forgiven) * solver->creep_pace;
        *forgiven += clamp_to(creep, -fastest_refastening * h, fastest_refastening * h);
    }
}

/* During the step a fastening's `slip` is what it forgives, and between steps it is the error that bears its load. */
static void sweep_fastening(const carom_structure_solver *solver, carom_batch_pass pass, carom_grip *grip,
                            carom_structure_touch *touch) {
    if (pass == CAROM_BATCH_PREPARE) {
        touch->memory.slip = v3_sub(touch->offset, touch->memory.slip);
    } else if (pass == CAROM_BATCH_SOLVE) {
        hold(solver, grip, touch);
    } else {
        touch->memory.slip = follow_anchor(solver->now, grip, touch);
    }
}

/* ---- All of them ---- */

/* A body that is in no island keeps its velocity, whatever pulls on it. */
static void stand_in(const carom_motion *motion, float time, carom_body_row *row, carom_mass_row *mass) {
    const versors rotation = quat_mul(quat_from_turn(v3_scale(motion->spin, time)), motion->rotation);
    *mass = (carom_mass_row){.rotation = {rotation.x, rotation.y, rotation.z, rotation.w}};
    *row = (carom_body_row){0};
    for (int axis = 0; axis < 3; axis++) {
        row->velocity[axis] = motion->velocity.raw[axis];
        row->spin[axis] = motion->spin.raw[axis];
        row->shift[axis] = motion->velocity.raw[axis] * time;
    }
}

static void sweep_grip(const carom_structure_run *run, carom_batch_pass pass, carom_grip *grip,
                       carom_structure_touch *touch) {
    if (touch->kind == CAROM_TOUCH_FASTENING) {
        sweep_fastening(&run->solver, pass, grip, touch);
    } else if (touch->kind == CAROM_TOUCH_PROP) {
        const carom_prop *prop = &run->step->structures.props.items[touch->ends[2]];
        if (pass == CAROM_BATCH_SOLVE) prop->solve(grip, &run->solver, prop->user);
    } else if (pass == CAROM_BATCH_SOLVE) {
        press(&run->solver, grip, touch);
    } else if (pass == CAROM_BATCH_STORE) {
        const vec3s shift = carom_grip_shift(grip);
        touch->memory.squeeze = max_of(overlap_of(touch, shift), 0);
        touch->memory.slip = sideways(touch, v3_add(touch->memory.slip, shift));
    }
}

void carom_sweep_grips(const carom_structure_run *run, carom_batch_pass pass) {
    const carom_structure_solver *solver = &run->solver;
    const carom_plan *plan = &run->step->plan;
    const uint32_t end = run->group->items.first + run->group->items.count;
    for (uint32_t i = end - run->group->grip_count; i < end; i++) {
        carom_structure_touch *touch = &solver->touches[solver->items[i]];
        const uint32_t body = carom_touch_other(touch);
        carom_body_row own_row;
        carom_mass_row own_mass;
        carom_grip grip = {
            .ends = {&solver->rows[solver->row_of[touch->ends[0]]], &solver->rows[solver->row_of[touch->ends[1]]]},
            .share = touch->shares[0],
            .body = &own_row,
            .mass = &own_mass,
            .arm = touch->arm,
            .impulse = touch->impulse,
        };
        if (carom_is(solver->now, body, CAROM_DYNAMIC)) {
            const uint32_t row = plan->nodes.items[plan->node_of.items[body]].row;
            grip.body = &run->bodies->rows[row];
            grip.mass = &run->bodies->masses[row];
        } else {
            stand_in(&solver->now->motions.items[body], solver->done * solver->h, &own_row, &own_mass);
        }
        sweep_grip(run, pass, &grip, touch);
        touch->impulse = grip.impulse;
    }
}
