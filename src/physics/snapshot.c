#include <carom/snapshot.h>

#include "base/error.h"
#include "physics/world.h"

struct carom_snapshot {
    carom_state state;
    carom_heap heap;
};

carom_snapshot *carom_snapshot_take(const carom_world *world, carom_error *error) {
    carom_heap heap = carom_heap_on(&world->heap.allocator);
    carom_snapshot *snapshot = carom_allocate(&heap, sizeof *snapshot);
    if (snapshot) {
        *snapshot = (carom_snapshot){.heap = heap};
        if (carom_state_copy(&snapshot->heap, &snapshot->state, &world->state)) return snapshot;
    }
    carom_snapshot_destroy(snapshot);
    carom_fail_memory(error, "taking a snapshot");
    return NULL;
}

void carom_snapshot_destroy(carom_snapshot *snapshot) {
    if (!snapshot) return;
    carom_state_free(&snapshot->heap, &snapshot->state);
    carom_release(&snapshot->heap, snapshot, sizeof *snapshot);
}

size_t carom_snapshot_size(const carom_snapshot *snapshot) {
    return snapshot->heap.used;
}

static bool build_tree(carom_world *world, const carom_state *state, bool awake, carom_tree *tree) {
    carom_tree_entry *entries;
    if (!carom_borrow_tree_entries(world, state->flags.count, &entries) ||
        !carom_tree_reserve(&world->heap, tree, 0, state->flags.count)) {
        return false;
    }
    size_t count = 0;
    for (uint32_t slot = 0; slot < state->flags.count; slot++) {
        const bool belongs = carom_is(state, slot, CAROM_LIVE) && carom_is(state, slot, CAROM_AWAKE) == awake;
        if (belongs) entries[count++].item = slot;
    }
    return count == 0 || carom_tree_build(&world->heap, tree, world->step.pool, entries, count, carom_boxes_of(state));
}

bool carom_snapshot_restore(const carom_snapshot *snapshot, carom_world *world, carom_error *error) {
    carom_heap *heap = &world->heap;
    carom_draft *next = &world->step.next;
    const size_t slots = snapshot->state.flags.count;

    /* Everything is built beside the present world, which is only let go once nothing can fail. */
    carom_state state = {0};
    carom_tree moving = {0};
    carom_tree still = {0};
    if (!carom_state_copy(heap, &state, &snapshot->state) || !build_tree(world, &state, true, &moving) ||
        !build_tree(world, &state, false, &still) || !carom_reserve(heap, &next->motions, slots) ||
        !carom_reserve(heap, &next->travels, slots)) {
        carom_state_free(heap, &state);
        carom_tree_free(heap, &moving);
        carom_tree_free(heap, &still);
        return carom_fail_memory(error, "restoring a snapshot");
    }

    carom_state_free(heap, &world->state);
    carom_tree_free(heap, &world->moving);
    carom_tree_free(heap, &world->still);
    world->state = state;
    world->moving = moving;
    world->still = still;
    next->motions.count = next->travels.count = slots;
    for (uint32_t slot = 0; slot < slots; slot++) {
        carom_mirror(world, slot);
    }
    world->step.plan.joints_stale = world->step.structures.layout_stale = true;
    return true;
}
