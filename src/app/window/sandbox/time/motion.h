/* How things moved in recent steps, for drawing forces and trails. None of it affects a run. */
#ifndef CAROM_WINDOW_MOTION_H
#define CAROM_WINDOW_MOTION_H

#include <carom/thing.h>

#include "base/memory.h"

enum { CAROM_TRAIL_STEPS = 240 };

/* A dynamic body, or a particle that is not pinned. */
typedef struct carom_mover {
    carom_thing thing;
    vec3s center, velocity;
    float mass;
    vec3s force; /* the mean of all that acted on it in the last step */
} carom_mover;

typedef struct carom_trail_piece {
    uint64_t step;
    vec3s from, to;
} carom_trail_piece;

/* All zero is ready to use. */
typedef struct carom_motion {
    carom_heap heap;
    uint64_t since, step; /* where the trails begin, and what `movers` describe */
    CAROM_ARRAY(carom_mover) movers;
    CAROM_ARRAY(carom_trail_piece) trails; /* oldest first */
} carom_motion;

/* Start from the zero mover. False at the end. */
bool carom_mover_next(const carom_world *world, carom_mover *mover);

/* Call these on either side of a step. What there is no memory for is not drawn. */
void carom_motion_before_step(carom_motion *motion, const carom_world *world);
void carom_motion_after_step(carom_motion *motion, const carom_world *world);

bool carom_motion_covers(const carom_motion *motion, uint64_t from, uint64_t to); /* has the trails of those steps */
void carom_motion_free(carom_motion *motion);

#endif
