/* Reading where many bodies are, as a host does for every frame that it draws. */
#include "base/prefetch.h"
#include "physics/edit/edit.h"

size_t carom_body_slot_count(const carom_world *world) {
    return world->state.flags.count;
}

static void read_place(const carom_state *state, uint32_t slot, carom_body_place *place) {
    const carom_collider *collider = &state->colliders.items[slot];
    const carom_motion *motion = &state->motions.items[slot];
    const bool live = carom_is(state, slot, CAROM_LIVE);
    place->rotation = motion->rotation;
    place->position = motion->position;
    place->generation = live ? collider->generation : 0;
    if (live && !v3_is_zero(collider->center)) place->position = carom_pose_of(state, slot).position;
}

size_t carom_body_read_places(const carom_world *world, size_t first, size_t count, carom_body_place *places,
                              carom_shape **shapes) {
    const carom_state *state = &world->state;
    if (first >= state->flags.count) return 0;
    if (count > state->flags.count - first) count = state->flags.count - first;
    for (size_t i = 0; i < count; i++) {
        carom_prefetch_ahead(&state->motions, first + i);
        carom_prefetch_ahead(&state->colliders, first + i);
        read_place(state, (uint32_t)(first + i), &places[i]);
        if (shapes) shapes[i] = state->colliders.items[first + i].shape;
    }
    return count;
}
