/* The eigenvectors of a symmetric matrix, by Jacobi's method. */
#include "geometry/principal_axes.h"

enum { JACOBI_SWEEPS = 12 };

/* One of Jacobi's rotations: zeroes the element (p, q) of a symmetric matrix, and turns the axes with it. */
static void rotate_away(double matrix[3][3], double axes[3][3], int p, int q) {
    if (fabs(matrix[p][q]) <= 1e-12 * (fabs(matrix[p][p]) + fabs(matrix[q][q]))) return;
    const double theta = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    const double tangent = (theta < 0 ? -1 : 1) / (fabs(theta) + sqrt(theta * theta + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;
    const int r = 3 - p - q;
    const double with_p = matrix[r][p];
    const double with_q = matrix[r][q];
    matrix[p][p] -= tangent * matrix[p][q];
    matrix[q][q] += tangent * matrix[p][q];
    matrix[p][q] = matrix[q][p] = 0;
    matrix[r][p] = matrix[p][r] = cosine * with_p - sine * with_q;
    matrix[r][q] = matrix[q][r] = sine * with_p + cosine * with_q;
    for (int i = 0; i < 3; i++) {
        const double along_p = axes[p][i];
        axes[p][i] = cosine * along_p - sine * axes[q][i];
        axes[q][i] = sine * along_p + cosine * axes[q][i];
    }
}

void carom_principal_axes(const mat3s *inertia, float moments[3], vec3s axes[3]) {
    double matrix[3][3];
    double found[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < 9; i++) {
        matrix[i / 3][i % 3] = 0.5 * ((double)inertia->raw[i / 3][i % 3] + (double)inertia->raw[i % 3][i / 3]);
    }
    for (int i = 0; i < 3 * JACOBI_SWEEPS; i++) {
        rotate_away(matrix, found, i % 3, (i + 1) % 3);
    }
    for (int i = 0; i < 3; i++) {
        int place = i;
        for (; place > 0 && moments[place - 1] > (float)matrix[i][i]; place--) {
            moments[place] = moments[place - 1];
            axes[place] = axes[place - 1];
        }
        moments[place] = (float)matrix[i][i];
        axes[place] = v3((float)found[i][0], (float)found[i][1], (float)found[i][2]);
    }
}
