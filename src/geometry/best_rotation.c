/* The best rotation is the leading eigenvector of a 4 x 4 matrix (Horn, "Closed-form solution of absolute orientation
 * using unit quaternions", 1987). Squaring that matrix over and over leaves only the leading eigenspace. */
#include "geometry/best_rotation.h"

enum { SQUARINGS = 13, W = 3 };

typedef struct matrix4 {
    double at[4][4];
} matrix4;

/* For a symmetric matrix. The result is scaled so that it neither overflows nor vanishes. */
static matrix4 squared(const matrix4 *m) {
    const double scale = 1 / (m->at[0][0] + m->at[1][1] + m->at[2][2] + m->at[3][3]);
    matrix4 result;
    for (int row = 0; row < 4; row++) {
        for (int column = row; column < 4; column++) {
            const double *a = m->at[row], *b = m->at[column];
            const double sum = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
            result.at[row][column] = result.at[column][row] = sum * scale * scale;
        }
    }
    return result;
}

versors carom_best_rotation(const carom_rotation_fit *fit) {
    const double(*s)[3] = fit->sums;
    double norm2 = 0;
    for (int i = 0; i < 9; i++) {
        norm2 += s[i / 3][i % 3] * s[i / 3][i % 3];
    }
    if (!(norm2 > 0)) return quat_identity();

    const double lift = sqrt(3 * norm2); /* enough that no eigenvalue is negative */
    matrix4 m = {{
        {lift + s[0][0] - s[1][1] - s[2][2], s[0][1] + s[1][0], s[2][0] + s[0][2], s[1][2] - s[2][1]},
        {s[0][1] + s[1][0], lift - s[0][0] + s[1][1] - s[2][2], s[1][2] + s[2][1], s[2][0] - s[0][2]},
        {s[2][0] + s[0][2], s[1][2] + s[2][1], lift - s[0][0] - s[1][1] + s[2][2], s[0][1] - s[1][0]},
        {s[1][2] - s[2][1], s[2][0] - s[0][2], s[0][1] - s[1][0], lift + s[0][0] + s[1][1] + s[2][2]},
    }};
    for (int i = 0; i < SQUARINGS; i++) {
        m = squared(&m);
    }

    /* The last row is what is left of no rotation at all. Of half a turn, nothing is. */
    int best = W;
    for (int row = 0; row < W && m.at[W][W] < 1e-6; row++) {
        if (m.at[row][row] > m.at[best][best]) best = row;
    }
    const double *q = m.at[best];
    return quat_unit((versors){{(float)q[0], (float)q[1], (float)q[2], (float)q[3]}});
}
