#include "physics/state.h"

#include "physics/character/state.h"
#include "physics/vehicle/vehicle.h"

/* Applies `each` to the name of every array in the state. */
#define FOR_EVERY_ARRAY(each)                                                                                          \
    each(flags);                                                                                                       \
    each(motions);                                                                                                     \
    each(travels);                                                                                                     \
    each(colliders);                                                                                                   \
    each(dynamics);                                                                                                    \
    each(records);                                                                                                     \
    each(names);                                                                                                       \
    each(awake);                                                                                                       \
    each(reboxed);                                                                                                     \
    each(pushed);                                                                                                      \
    each(free_slots);                                                                                                  \
    each(retired);                                                                                                     \
    each(pairs);                                                                                                       \
    each(cells);                                                                                                       \
    each(dormitory.islands);                                                                                           \
    each(dormitory.bodies);                                                                                            \
    each(dormitory.pairs);                                                                                             \
    each(dormitory.cells);                                                                                             \
    each(dormitory.waking);                                                                                            \
    each(joints);                                                                                                      \
    each(free_joints);                                                                                                 \
    each(forces);                                                                                                      \
    each(characters);                                                                                                  \
    each(vehicles);                                                                                                    \
    each(waypoints);                                                                                                   \
    each(structures.motions);                                                                                          \
    each(structures.particles);                                                                                        \
    each(structures.sticks);                                                                                           \
    each(structures.stick_records);                                                                                    \
    each(structures.cages);                                                                                            \
    each(structures.particle_labels.text);                                                                             \
    each(structures.particle_labels.entries);                                                                          \
    each(structures.particle_labels.buckets);                                                                          \
    each(structures.stick_labels.text);                                                                                \
    each(structures.stick_labels.entries);                                                                             \
    each(structures.stick_labels.buckets);                                                                             \
    each(structures.free_particles);                                                                                   \
    each(structures.free_sticks);                                                                                      \
    each(structures.beds);                                                                                             \
    each(structures.touches);                                                                                          \
    each(events)

static void free_arrays(carom_heap *heap, carom_state *state) {
#define FREE(array) carom_free(heap, &state->array)
    FOR_EVERY_ARRAY(FREE);
#undef FREE
    *state = (carom_state){0};
}

bool carom_state_copy(carom_heap *heap, carom_state *copy, const carom_state *state) {
    bool complete = true;
#define COPY(array) complete &= carom_assign(heap, &copy->array, &state->array)
    FOR_EVERY_ARRAY(COPY);
#undef COPY
    if (!complete) {
        free_arrays(heap, copy);
        return false;
    }
    copy->ledger = state->ledger;
    for (uint32_t slot = 0; slot < copy->flags.count; slot++) {
        if (carom_is(copy, slot, CAROM_LIVE)) carom_shape_retain(copy->colliders.items[slot].shape);
    }
    return true;
}

void carom_state_free(carom_heap *heap, carom_state *state) {
    for (uint32_t slot = 0; slot < state->flags.count; slot++) {
        if (carom_is(state, slot, CAROM_LIVE)) carom_shape_release(state->colliders.items[slot].shape);
    }
    free_arrays(heap, state);
}
