/* Turns wall time into fixed steps. It reads no clock of its own: the caller says how much time has passed. */
#ifndef CAROM_WINDOW_CLOCK_H
#define CAROM_WINDOW_CLOCK_H

#include <stdbool.h>

/* Once a frame has spent this many seconds on steps it takes no more, so that the window keeps answering. */
#define CAROM_STEP_BUDGET 0.05

/* A gap between frames longer than this many seconds is a stall, and is not caught up on. */
#define CAROM_LONGEST_FRAME 0.5

/* All zero is a clock at rest. */
typedef struct carom_clock {
    double timestep;
    double owed;           /* s of wall time that no step has covered yet */
    double passed, missed; /* s of recent wall time and the part of it that was given up, both fading with age */
} carom_clock;

/* A frame is begin, then a step for as long as take_step says so, then end. */
void carom_clock_begin_frame(carom_clock *clock, double elapsed, double timestep);
bool carom_clock_take_step(carom_clock *clock, double spent); /* `spent`: s on this frame's steps so far */
void carom_clock_end_frame(carom_clock *clock);

/* Where to draw between the last two steps, from 0 to 1. */
float carom_clock_blend(const carom_clock *clock);

/* Simulated seconds for each recent second of wall time. */
double carom_clock_pace(const carom_clock *clock);
bool carom_clock_overloaded(const carom_clock *clock);

#endif
