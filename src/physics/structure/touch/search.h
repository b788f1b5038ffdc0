/* Finding the touches of a step. */
#ifndef CAROM_PHYSICS_STRUCTURE_TOUCH_SEARCH_H
#define CAROM_PHYSICS_STRUCTURE_TOUCH_SEARCH_H

#include "physics/step.h"

/* Adds to the step's `found`, from any thread. */
static inline void carom_add_touch(carom_structure_step *own, const carom_structure_touch *touch) {
    const size_t place = atomic_fetch_add_explicit(&own->found_count, 1, memory_order_relaxed);
    if (place < own->found.capacity) own->found.items[place] = *touch;
}

static inline bool carom_particle_is_awake(const carom_step *step, uint32_t slot) {
    return carom_bed_is_roused(&step->structures, step->now->structures.motions.items[slot].bed);
}

/* Whether a body takes part in this step. */
static inline bool carom_body_is_awake(const carom_step *step, uint32_t slot) {
    const uint32_t island = step->now->records.items[slot].island;
    return carom_is(step->now, slot, CAROM_AWAKE) || (island != CAROM_NONE && step->is_roused.items[island]);
}

static inline bool carom_is_fastened_to(const carom_state *now, uint32_t particle, uint32_t body) {
    return carom_body_equal(now->structures.particles.items[particle].body, carom_handle_of(now, body));
}

static inline float carom_strand_friction(const carom_structure_state *state, const uint32_t ends[2]) {
    return (state->particles.items[ends[0]].friction + state->particles.items[ends[1]].friction) / 2;
}

/* Adds the touches of an entry's strand, and of the particles that it answers for, with one body. */
void carom_touch_body(carom_step *step, const carom_strand_entry *entry, uint32_t body);

/* Sorts what was found into the step's touches, and gives each its history. */
bool carom_gather_touches(carom_step *step);

#endif
