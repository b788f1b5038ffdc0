/* Working out a character's stride from the frozen state. */
#ifndef CAROM_PHYSICS_CHARACTER_STRIDE_H
#define CAROM_PHYSICS_CHARACTER_STRIDE_H

#include "physics/character/crowd.h"

void carom_find_stride(const carom_world *world, const carom_character_state *character, carom_stride *stride);

#endif
