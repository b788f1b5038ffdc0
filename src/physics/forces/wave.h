#ifndef CAROM_PHYSICS_FORCES_WAVE_H
#define CAROM_PHYSICS_FORCES_WAVE_H

#include <math.h>

/* Close to a sine, with a period of 1. */
static inline float carom_wave(double phase) {
    const float from_middle = 2 * (float)(phase - floor(phase)) - 1;
    return 4 * from_middle * (fabsf(from_middle) - 1);
}

#endif
