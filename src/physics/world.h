#ifndef CAROM_PHYSICS_WORLD_H
#define CAROM_PHYSICS_WORLD_H

#include "physics/step.h"

struct carom_world {
    carom_state state;

    /* All else follows from the state, or does not affect results. */
    carom_tree moving, still;
    carom_step step;
    carom_stats last_step;
    carom_heap heap;
};

/* Reserves all that the commit needs, so that it cannot fail. */
bool carom_reserve_commit(carom_world *world);
void carom_commit(carom_world *world);

/* The commit's dealings with the dormitory. */
bool carom_reserve_dormitory(carom_world *world);
void carom_wake_roused(carom_world *world);
void carom_put_to_sleep(carom_world *world);

static inline carom_tree *carom_tree_of(carom_world *world, uint32_t slot) {
    return carom_is(&world->state, slot, CAROM_AWAKE) ? &world->moving : &world->still;
}

static inline carom_box_table carom_boxes_of(const carom_state *state) {
    return (carom_box_table){&state->travels.items->box, sizeof(carom_travel)};
}

/* Room to list the items of a tree that is to be rebuilt, in the step's scratch memory. */
static inline bool carom_borrow_tree_entries(carom_world *world, size_t count, carom_tree_entry **entries) {
    const bool success = carom_renew(&world->heap, &world->step.scratch, count * sizeof **entries);
    *entries = (carom_tree_entry *)world->step.scratch.items;
    return success;
}

/* Keeps the draft's copy of a body equal to the state's. */
static inline void carom_mirror(carom_world *world, uint32_t slot) {
    world->step.next.motions.items[slot] = world->state.motions.items[slot];
    world->step.next.travels.items[slot] = world->state.travels.items[slot];
}

#endif
