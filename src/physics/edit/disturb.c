/* Keeping the trees, the lists and the sleepers in line with an edit. */
#include "physics/broad/tree_node.h"
#include "physics/edit/edit.h"
#include "physics/motion/travel.h"
#include "physics/vehicle/fleet.h"

bool carom_reserve_edit(carom_world *world, carom_error *error) {
    carom_heap *heap = &world->heap;
    carom_state *state = &world->state;
    const size_t slots = state->flags.count + 1;
    const bool reserved =
        carom_reserve(heap, &state->reboxed, slots) && carom_reserve_more(heap, &state->pushed, 1) &&
        carom_reserve_more(heap, &state->awake, 1) && carom_reserve_more(heap, &state->free_slots, 1) &&
        carom_reserve_more(heap, &state->retired, 1) && carom_reserve(heap, &state->free_joints, state->joints.count) &&
        carom_reserve(heap, &state->dormitory.waking, state->dormitory.islands.count) &&
        carom_tree_reserve(heap, &world->moving, 1, slots) && carom_tree_reserve(heap, &world->still, 1, slots);
    return reserved || carom_fail_memory(error, "changing the world");
}

static void wake_island(carom_dormitory *dormitory, uint32_t index) {
    carom_sleeping_island *island = &dormitory->islands.items[index];
    if (island->waking || island->gone) return;
    island->waking = true;
    carom_append(&dormitory->waking, index);
}

void carom_wake_body(carom_world *world, uint32_t slot) {
    carom_state *state = &world->state;
    state->travels.items[slot].quiet_time = 0;
    if (state->records.items[slot].island != CAROM_NONE) {
        wake_island(&state->dormitory, state->records.items[slot].island);
    }
}

void carom_wake_all(carom_world *world) {
    for (uint32_t slot = 0; slot < world->state.flags.count; slot++) {
        carom_wake_body(world, slot);
    }
    for (size_t i = 0; i < world->state.structures.beds.count; i++) {
        carom_bed *bed = &world->state.structures.beds.items[i];
        bed->stirred = bed->in_use;
    }
}

static void list_as_reboxed(carom_state *state, uint32_t slot) {
    if (!carom_is(state, slot, CAROM_REBOXED)) carom_append(&state->reboxed, slot);
    carom_set_flags(state, slot, CAROM_REBOXED, true);
}

static void wake_neighbour(uint32_t slot, void *world) {
    carom_wake_body(world, slot);
}

void carom_wake_within(carom_world *world, carom_aabb box) {
    const carom_state *state = &world->state;
    if (state->dormitory.islands.count > 0) carom_tree_query(&world->still, box, wake_neighbour, world);

    if (state->ledger.steps > 0) carom_wake_vehicles_in(world, box);

    /* A body that is about to fall asleep would do so in mid-air, if a short step gave it too little speed. */
    if (state->ledger.settings.sleep && state->ledger.steps > 0) {
        carom_tree_query(&world->moving, box, wake_neighbour, world);
    }
    for (size_t i = 0; i < state->structures.beds.count; i++) {
        carom_bed *bed = &state->structures.beds.items[i];
        bed->stirred |= bed->in_use && aabb_overlap(bed->box, box);
    }
}

static void wake_around(carom_world *world, uint32_t slot) {
    const carom_state *state = &world->state;
    carom_wake_body(world, slot);
    if (!carom_is(state, slot, CAROM_SENSOR)) carom_wake_within(world, state->travels.items[slot].box);
    for (uint32_t index = state->records.items[slot].first_joint; index != CAROM_NONE;) {
        const carom_joint_state *joint = &state->joints.items[index];
        const int end = joint->bodies[1] == slot;
        carom_wake_body(world, joint->bodies[1 - end]);
        index = joint->next[end];
    }
}

void carom_disturb(carom_world *world, uint32_t slot) {
    wake_around(world, slot);
    list_as_reboxed(&world->state, slot);
    carom_set_flags(&world->state, slot, CAROM_EDITED, true);
    world->step.plan.joints_stale = true;
}

static bool should_be_awake(const carom_state *state, uint32_t slot) {
    if (carom_is(state, slot, CAROM_DYNAMIC)) return state->records.items[slot].island == CAROM_NONE;
    const carom_motion *motion = &state->motions.items[slot];
    return !v3_is_zero(motion->velocity) || !v3_is_zero(motion->spin);
}

static bool foresee(carom_state *state, uint32_t slot, bool renew) {
    const carom_collider *collider = &state->colliders.items[slot];
    const carom_motion *motion = &state->motions.items[slot];
    carom_travel *travel = &state->travels.items[slot];
    if (!carom_is(state, slot, CAROM_DYNAMIC | CAROM_AWAKE)) {
        carom_foresee_rest(collider, motion, travel);
        return true;
    }
    const vec3s field = state->ledger.force_count > 0 ? state->records.items[slot].field_force : v3_zero();
    const vec3s acceleration = v3_add_scaled(carom_acceleration(state, NULL, slot), field, collider->inverse_mass);
    return carom_foresee(collider, motion, acceleration, state->ledger.settings.timestep, renew, travel);
}

void carom_refresh_body(carom_world *world, uint32_t slot) {
    carom_state *state = &world->state;
    const bool awake = should_be_awake(state, slot);
    const bool switches = awake != carom_is(state, slot, CAROM_AWAKE);
    if (switches) {
        if (carom_tree_has(carom_tree_of(world, slot), slot)) carom_tree_remove(carom_tree_of(world, slot), slot);
        if (awake) carom_append(&state->awake, slot);
        carom_set_flags(state, slot, CAROM_AWAKE, awake);
        state->ledger.roster_stale = true;
    }

    carom_tree *tree = carom_tree_of(world, slot);
    if (foresee(state, slot, switches || carom_is(state, slot, CAROM_EDITED))) {
        if (carom_tree_has(tree, slot)) {
            carom_tree_move(tree, slot, state->travels.items[slot].box);
        } else {
            carom_tree_insert(tree, slot, state->travels.items[slot].box);
        }
        list_as_reboxed(state, slot);
    }
    carom_mirror(world, slot);

    /* Pairs at rest are not watched, so a support that starts, stops or arrives must say so. */
    if (!carom_is(state, slot, CAROM_DYNAMIC) && (switches || carom_is(state, slot, CAROM_EDITED))) {
        carom_disturb(world, slot);
    }
}
