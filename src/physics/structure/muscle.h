/* The swing of a muscle's length. */
#ifndef CAROM_PHYSICS_STRUCTURE_MUSCLE_H
#define CAROM_PHYSICS_STRUCTURE_MUSCLE_H

#include "physics/structure/state.h"

static inline bool carom_is_muscle(const carom_stick_state *stick) {
    return stick->muscle.amplitude > 0 && stick->muscle.frequency > 0;
}

/* The rest length at a time. The sine is a series, good to 1e-8, because libm's differs between machines. */
static inline float carom_length_at(const carom_stick_state *stick, double time) {
    if (stick->muscle.amplitude == 0) return stick->length;
    const double whole_turn = 6.283185307179586;
    const double turns = stick->muscle.frequency * time + stick->muscle.phase / whole_turn;
    const double angle = whole_turn * (turns - floor(turns + 0.5));
    double series = 1;
    for (int power = 19; power > 1; power -= 2) {
        series = 1 - angle * angle / (power * (power - 1)) * series;
    }
    return (float)(stick->length * (1 + stick->muscle.amplitude * angle * series));
}

#endif
