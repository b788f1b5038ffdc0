/* The second phase of a step: the draft becomes the state. */
#include "physics/character/crowd.h"
#include "physics/vehicle/fleet.h"
#include "physics/world.h"

bool carom_reserve_commit(carom_world *world) {
    carom_state *state = &world->state;
    const carom_draft *next = &world->step.next;
    const size_t slots = state->flags.count;
    const size_t woken = next->awake.count - world->moving.item_count;
    return carom_reserve_more(&world->heap, &state->free_slots, state->retired.count) &&
           carom_tree_reserve(&world->heap, &world->moving, woken, slots) &&
           carom_tree_reserve(&world->heap, &world->still, next->sleepers.count, slots) &&
           carom_reserve_dormitory(world) && carom_reserve_beds(world);
}

/* What the host did before this step has now had its effect. */
static void forget_edits(carom_state *state) {
    for (size_t i = 0; i < state->reboxed.count; i++) {
        carom_set_flags(state, state->reboxed.items[i], CAROM_REBOXED | CAROM_EDITED, false);
    }
    for (size_t i = 0; i < state->pushed.count; i++) {
        carom_body_record *record = &state->records.items[state->pushed.items[i]];
        record->force = record->torque = v3_zero();
        carom_set_flags(state, state->pushed.items[i], CAROM_PUSHED, false);
    }
    for (size_t i = 0; i < state->retired.count; i++) {
        carom_append(&state->free_slots, state->retired.items[i]);
    }
    state->pushed.count = state->retired.count = 0;
    state->ledger.roster_stale = false;
}

static void copy_joint_loads(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_world *world = context;
    for (size_t i = begin; i < end; i++) {
        world->state.joints.items[world->step.plan.joint_slots.items[i]].load = world->step.next.joint_loads.items[i];
    }
}

static void commit_joints(carom_world *world) {
    carom_step *step = &world->step;
    carom_state *state = &world->state;
    carom_pool_run(step->pool, step->plan.joints.count, 1024, copy_joint_loads, world);
    for (size_t i = 0; i < step->next.broken_joints.count; i++) {
        state->joints.items[step->next.broken_joints.items[i]].broken = true;
        step->plan.joints_stale = true;
    }
}

static void commit_field_forces(carom_world *world) {
    carom_state *state = &world->state;
    const vec3s *forces = carom_field_forces(&world->step);
    for (size_t i = 0; forces && i < state->awake.count; i++) {
        state->records.items[state->awake.items[i]].field_force = forces[state->awake.items[i]];
    }
}

/* The bodies of a broken joint collide again, so their pair must be found. */
static void release_broken_pairs(carom_world *world) {
    carom_state *state = &world->state;
    const carom_indices *broken = &world->step.next.broken_joints;
    for (size_t i = 0; i < broken->count; i++) {
        const carom_joint_state *joint = &state->joints.items[broken->items[i]];
        const uint32_t slot = joint->bodies[carom_is(state, joint->bodies[1], CAROM_DYNAMIC)];
        if (!carom_is(state, slot, CAROM_REBOXED)) carom_append(&state->reboxed, slot);
        carom_set_flags(state, slot, CAROM_REBOXED | CAROM_EDITED, true);
    }
}

static void commit_boxes(carom_world *world) {
    carom_state *state = &world->state;
    for (size_t i = 0; i < state->reboxed.count; i++) {
        carom_set_flags(state, state->reboxed.items[i], CAROM_REBOXED, true);
    }
    if (state->reboxed.count == 0) return;
    carom_tree_move_many(&world->moving, world->step.pool, state->reboxed.items, state->reboxed.count,
                         carom_boxes_of(state));
}

void carom_commit(carom_world *world) {
    carom_state *state = &world->state;
    carom_draft *next = &world->step.next;
    forget_edits(state);

    carom_swap(&state->motions, &next->motions);
    carom_swap(&state->travels, &next->travels);
    carom_swap(&state->awake, &next->awake);
    carom_swap(&state->reboxed, &next->reboxed);
    carom_swap(&state->pairs, &next->pairs);
    carom_swap(&state->cells, &next->cells);
    carom_swap(&state->events, &next->events);

    commit_joints(world);
    carom_commit_vehicles(world);
    carom_commit_strides(world);
    carom_commit_structures(world);
    commit_field_forces(world);
    carom_commit_entrained(world);
    carom_wake_roused(world);
    commit_boxes(world);
    release_broken_pairs(world);
    carom_put_to_sleep(world);

    carom_age_forces(state);
    state->ledger.steps++;
    state->ledger.time += state->ledger.settings.timestep;
}
