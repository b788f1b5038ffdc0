/* The rotation that best carries some vectors onto others. */
#ifndef CAROM_GEOMETRY_BEST_ROTATION_H
#define CAROM_GEOMETRY_BEST_ROTATION_H

#include "geometry/vector.h"

/* All zero to begin with. */
typedef struct carom_rotation_fit {
    double sums[3][3]; /* of from[row] * to[column] */
} carom_rotation_fit;

/* Longer vectors count for more. */
static inline void carom_rotation_fit_add(carom_rotation_fit *fit, vec3s from, vec3s to) {
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            fit->sums[row][column] += (double)from.raw[row] * to.raw[column];
        }
    }
}

/* Where several fit equally well, as when the vectors lie in one line, it is the shortest turn of them. */
versors carom_best_rotation(const carom_rotation_fit *fit);

#endif
