/* What the functions that change particles, sticks and cages have in common. */
#ifndef CAROM_PHYSICS_STRUCTURE_EDIT_H
#define CAROM_PHYSICS_STRUCTURE_EDIT_H

#include "physics/edit/edit.h"

/* So that a strand's number, which is twice a slot and one more bit, leaves the top bit free. */
enum { CAROM_MOST_STRUCTURE_SLOTS = 1 << 29 };

bool carom_check_particle(const carom_world *world, carom_particle particle, carom_error *error);

/* Fails if a slot other than `slot` has that name. */
bool carom_check_label(const carom_labels *labels, const char *what, const char *name, uint32_t slot,
                       carom_error *error);

/* Has a particle, and all that sleeps with it, join the next step. */
void carom_wake_particle(carom_world *world, uint32_t slot);

/* Wakes two particles, which may be the same, and the bodies that may be resting on what lies between them. */
void carom_disturb_strand(carom_world *world, uint32_t a, uint32_t b, float radius);

/* Takes a stick out of its particles' lists and frees its slot. */
void carom_unlink_stick(carom_world *world, uint32_t slot);

void carom_remove_cages_of(carom_structure_state *state, uint32_t particle);

/* The slot that the next particle or stick will take. */
static inline uint32_t carom_vacant_slot(const carom_indices *free_slots, size_t slots) {
    return free_slots->count > 0 ? free_slots->items[free_slots->count - 1] : (uint32_t)slots;
}

#endif
