#include "app/window/sandbox/time/clock.h"

#include <math.h>

static const double MEMORY = 1.0; /* s over which the pace is judged */
static const double OVERLOADED_PACE = 0.9;

void carom_clock_begin_frame(carom_clock *clock, double elapsed, double timestep) {
    const double counted = fmin(elapsed, CAROM_LONGEST_FRAME);
    const double kept = exp(-elapsed / MEMORY);
    clock->timestep = timestep;
    clock->owed += counted;
    clock->passed = clock->passed * kept + elapsed;
    clock->missed = clock->missed * kept + (elapsed - counted);
}

bool carom_clock_take_step(carom_clock *clock, double spent) {
    if (clock->owed < clock->timestep || spent >= CAROM_STEP_BUDGET) return false;
    clock->owed -= clock->timestep;
    return true;
}

void carom_clock_end_frame(carom_clock *clock) {
    /* Steps carried over would make the next frame later still, so they are given up and the scene runs slower. */
    const double remainder = fmod(clock->owed, clock->timestep);
    clock->missed += clock->owed - remainder;
    clock->owed = remainder;
}

float carom_clock_blend(const carom_clock *clock) {
    return clock->timestep > 0 ? (float)(clock->owed / clock->timestep) : 1;
}

double carom_clock_pace(const carom_clock *clock) {
    return clock->passed > 0 ? fmax(0, 1 - clock->missed / clock->passed) : 1;
}

bool carom_clock_overloaded(const carom_clock *clock) {
    return carom_clock_pace(clock) < OVERLOADED_PACE;
}
