/* The joints that take part in a step, and what becomes of them. */
#include "physics/solver/substeps.h"
#include "physics/step.h"

static carom_link_kind kind_of(const carom_joint_state *joint) {
    switch (joint->type) {
    case CAROM_JOINT_BALL:
        return joint->limits.enabled || joint->twist.enabled ? CAROM_LINK_LIMITED_BALL : CAROM_LINK_BALL;
    case CAROM_JOINT_HINGE:
        return CAROM_LINK_HINGE;
    case CAROM_JOINT_SLIDER:
        return CAROM_LINK_SLIDER;
    case CAROM_JOINT_FIXED:
        return CAROM_LINK_FIXED;
    case CAROM_JOINT_DISTANCE:
        return joint->limits.enabled || joint->motor.max_force > 0 ? CAROM_LINK_SPRING : CAROM_LINK_ROD;
    default:
        return CAROM_LINK_SPRING;
    }
}

static uint16_t traits_of(const carom_state *now, const carom_joint_state *joint) {
    const bool driven = joint->motor.max_force > 0 && joint->motor.speed != 0;
    const bool loose = carom_is(now, joint->bodies[0], CAROM_DYNAMIC) && carom_is(now, joint->bodies[1], CAROM_DYNAMIC);
    const bool powered = joint->motor.max_force > 0 || joint->stiffness > 0;
    return (uint16_t)(CAROM_TRAIT_JOINTED | (driven ? CAROM_TRAIT_DRIVEN : 0) | (loose ? 0 : CAROM_TRAIT_HANGING) |
                      (powered ? CAROM_TRAIT_POWERED : 0));
}

/* Before a joint has borne anything, expect the weight of its heavier body. */
static float first_need(const carom_state *now, const carom_joint_state *joint) {
    float heaviest = 0;
    for (int end = 0; end < 2; end++) {
        const uint32_t slot = joint->bodies[end];
        if (carom_is(now, slot, CAROM_DYNAMIC)) heaviest = max_of(heaviest, now->records.items[slot].mass);
    }
    return carom_need_of_joint(now, joint, heaviest * v3_length(now->ledger.settings.gravity), 0);
}

static bool find_joints_of_awake_bodies(carom_step *step) {
    const carom_state *now = step->now;
    step->keys.count = 0;
    if (!carom_reserve(step->heap, &step->keys, 2 * now->ledger.joint_count)) return false;
    for (size_t i = 0; now->ledger.joint_count > 0 && i < step->next.awake.count; i++) {
        const uint32_t slot = step->next.awake.items[i];
        if (!carom_is(now, slot, CAROM_DYNAMIC)) continue;
        for (uint32_t index = now->records.items[slot].first_joint; index != CAROM_NONE;) {
            const carom_joint_state *joint = &now->joints.items[index];
            if (!joint->broken) carom_append(&step->keys, index);
            index = joint->next[joint->bodies[1] == slot];
        }
    }
    return carom_sort_unique_keys(step->heap, &step->keys, &step->scratch);
}

bool carom_list_active_joints(carom_step *step) {
    carom_plan *plan = &step->plan;
    if (!plan->joints_stale) return true;
    if (!find_joints_of_awake_bodies(step) || !carom_renew(step->heap, &plan->joint_slots, step->keys.count) ||
        !carom_renew(step->heap, &plan->joints, step->keys.count) ||
        !carom_renew(step->heap, &step->next.joint_loads, step->keys.count)) {
        return false;
    }
    for (size_t i = 0; i < plan->joints.count; i++) {
        const carom_joint_state *joint = &step->now->joints.items[step->keys.items[i]];
        plan->joint_slots.items[i] = (uint32_t)step->keys.items[i];
        plan->joints.items[i] = (carom_active_joint){
            .a = joint->bodies[0],
            .b = joint->bodies[1],
            .kind = (uint8_t)kind_of(joint),
            .need = carom_pack_need(joint->load.substeps > 0 ? joint->load.substeps : first_need(step->now, joint)),
            .traits = traits_of(step->now, joint),
        };
    }
    plan->joints_stale = false;
    return true;
}

static bool breaks(const carom_joint_state *joint, const carom_joint_load *load) {
    return joint->break_force > 0 && load->force > joint->break_force;
}

static carom_island *island_of_joint(carom_step *step, size_t active) {
    const carom_active_joint *joint = &step->plan.joints.items[active];
    return carom_island_between(step, joint->a, joint->b);
}

typedef struct review {
    carom_step *step;
    atomic_bool any_broke;
} review;

static void review_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    review *job = context;
    carom_step *step = job->step;
    for (size_t i = begin; i < end; i++) {
        const carom_joint_state *joint = &step->now->joints.items[step->plan.joint_slots.items[i]];
        carom_joint_load *load = &step->next.joint_loads.items[i];
        const float heeded = carom_heeded_share(island_of_joint(step, i), load->force);
        const float need = carom_need_of_joint(step->now, joint, heeded * load->force, heeded * load->torque);
        load->substeps = max_of(need, FLT_MIN);
        step->plan.joints.items[i].need = carom_pack_need(load->substeps);
        if (breaks(joint, load)) atomic_store_explicit(&job->any_broke, true, memory_order_relaxed);
    }
}

static carom_event event_of(const carom_step *step, size_t active, carom_event_type type) {
    const uint32_t slot = step->plan.joint_slots.items[active];
    const carom_joint_state *joint = &step->now->joints.items[slot];
    return (carom_event){
        .type = type,
        .a = carom_handle_of(step->now, joint->bodies[0]),
        .b = carom_handle_of(step->now, joint->bodies[1]),
        .joint = {slot, joint->generation},
    };
}

static bool report_breaks(carom_step *step) {
    for (size_t i = 0; i < step->plan.joints.count; i++) {
        const uint32_t slot = step->plan.joint_slots.items[i];
        if (!breaks(&step->now->joints.items[slot], &step->next.joint_loads.items[i])) continue;
        if (!carom_add_item(step->heap, &step->next.broken_joints, slot) ||
            !carom_add_item(step->heap, &step->next.events, event_of(step, i, CAROM_EVENT_JOINT_BREAK))) {
            return false;
        }
        /* Its bodies must get the chance to fall. */
        island_of_joint(step, i)->driven = true;
    }
    return true;
}

static bool report_overload(carom_step *step) {
    const carom_plan *plan = &step->plan;
    size_t worst = 0;
    for (size_t i = 1; i < plan->joints.count; i++) {
        if (plan->joints.items[i].need > plan->joints.items[worst].need) worst = i;
    }
    const float need = step->next.joint_loads.items[worst].substeps;
    if (!carom_is_overloaded(step->now, island_of_joint(step, worst), need)) return true;
    carom_event event = event_of(step, worst, CAROM_EVENT_OVERLOAD);
    event.substeps = carom_round_substeps(need);
    return carom_add_item(step->heap, &step->next.events, event);
}

bool carom_review_joints(carom_step *step) {
    step->next.broken_joints.count = 0;
    if (step->plan.joints.count == 0) return true;
    review job = {.step = step};
    carom_pool_run(step->pool, step->plan.joints.count, 512, review_run, &job);
    return (!atomic_load(&job.any_broke) || report_breaks(step)) && report_overload(step);
}
