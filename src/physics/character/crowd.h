/* What the rest of the engine calls to keep its characters going. */
#ifndef CAROM_PHYSICS_CHARACTER_CROWD_H
#define CAROM_PHYSICS_CHARACTER_CROWD_H

#include "physics/character/state.h"
#include "physics/world.h"

/* Before a step: finds where each character goes, and acts as a host would, by giving its body the velocity that takes
 * it there and by putting forces on what it pushes. False when out of memory. */
bool carom_plan_strides(carom_world *world);

/* After it, one or the other. The forces stay for when the step is tried again, and are not given twice. */
void carom_commit_strides(carom_world *world);
void carom_abandon_strides(carom_world *world);

/* For a body that is being removed, and may be a character's. */
void carom_forget_character(carom_state *state, uint32_t slot);

/* NULL for a body that is no character's. */
static inline carom_character_state *carom_character_in(const carom_state *state, uint32_t slot) {
    const uint32_t number = state->records.items[slot].character;
    return number > 0 ? &state->characters.items[number - 1] : NULL;
}

#endif
