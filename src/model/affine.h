/* An affine map, in double precision so that a chain of nodes loses nothing. */
#ifndef CAROM_MODEL_AFFINE_H
#define CAROM_MODEL_AFFINE_H

#include <carom/base.h>

typedef struct carom_affine {
    double rows[3][4];
} carom_affine;

/* `inner` first. */
static inline carom_affine affine_compose(const carom_affine *outer, const carom_affine *inner) {
    carom_affine both = {0};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            for (int k = 0; k < 3; k++) {
                both.rows[row][column] += outer->rows[row][k] * inner->rows[k][column];
            }
        }
        both.rows[row][3] += outer->rows[row][3];
    }
    return both;
}

static inline double affine_coordinate(const carom_affine *map, int axis, vec3s point) {
    const double *row = map->rows[axis];
    return row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3];
}

static inline vec3s affine_apply(const carom_affine *map, vec3s point) {
    vec3s placed;
    for (int axis = 0; axis < 3; axis++) {
        placed.raw[axis] = (float)affine_coordinate(map, axis, point);
    }
    return placed;
}

static inline double affine_cofactor(const carom_affine *map, int row, int column) {
    const double *next = map->rows[(row + 1) % 3], *last = map->rows[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] - next[(column + 2) % 3] * last[(column + 1) % 3];
}

static inline bool affine_is_mirrored(const carom_affine *map) {
    double determinant = 0;
    for (int column = 0; column < 3; column++) {
        determinant += map->rows[0][column] * affine_cofactor(map, 0, column);
    }
    return determinant < 0;
}

#endif
