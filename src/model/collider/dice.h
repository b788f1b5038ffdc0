/* Seeded random numbers, the same on every machine. */
#ifndef CAROM_MODEL_COLLIDER_DICE_H
#define CAROM_MODEL_COLLIDER_DICE_H

#include "geometry/vector.h"

typedef struct carom_dice {
    uint64_t state;
} carom_dice;

/* Knuth's linear congruential generator. */
static inline uint32_t dice_bits(carom_dice *dice) {
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(dice->state >> 32);
}

/* From 0 up to 1. */
static inline float dice_share(carom_dice *dice) {
    return (float)(dice_bits(dice) >> 8) * 0x1p-24f;
}

/* A point in the cube from -1 to 1. */
static inline vec3s dice_vector(carom_dice *dice) {
    vec3s vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.raw[axis] = 2 * dice_share(dice) - 1;
    }
    return vector;
}

#endif
