/* The structures' part of a step. */
#ifndef CAROM_PHYSICS_STRUCTURE_STEP_H
#define CAROM_PHYSICS_STRUCTURE_STEP_H

#include "physics/state.h"

typedef struct carom_structure_step {
    bool layout_stale; /* an edit has changed what is joined to what, or what collides */
    bool boxes_stale;  /* an edit has moved a particle */
} carom_structure_step;

void carom_right_cages(carom_structure_state *state);

#endif
