/* The smallest sphere rests on at most four of the points. Starting from one, we take the point farthest outside and
 * find the smallest sphere around it and the present supports, until none is outside. The radius grows each time, so
 * this ends, in practice within a few dozen passes over the points. This is the method of Elzinga and Hearn. */
#include "geometry/region_sphere.h"

#include "geometry/double3.h"

enum { MAX_SUPPORTS = 4 };

typedef struct ball {
    double3 supports[MAX_SUPPORTS];
    int support_count;
    double3 center;
    double radius2;
} ball;

/* Through a volatile, because GCC 12's vectoriser leaves out the rounding when the result is widened again. */
static float narrow(double value) {
    const volatile float rounded = (float)value;
    return rounded;
}

/* Finds the weights of `edges` whose sum is as far from each edge's end as from their common start, by elimination
 * on their Gram matrix. False if the edges are not independent. */
static bool solve_weights(const double3 *edges, int count, double *weights) {
    double gram[MAX_SUPPORTS - 1][MAX_SUPPORTS - 1] = {{0}};
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < count; column++) {
            gram[row][column] = d3_dot(edges[row], edges[column]);
        }
        weights[row] = gram[row][row] / 2;
    }
    for (int pivot = 0; pivot < count; pivot++) {
        if (gram[pivot][pivot] <= 1e-14 * d3_length2(edges[pivot])) return false;
        for (int row = 0; row < count; row++) {
            if (row == pivot) continue;
            const double factor = gram[row][pivot] / gram[pivot][pivot];
            for (int column = 0; column < count; column++) {
                gram[row][column] -= factor * gram[pivot][column];
            }
            weights[row] -= factor * weights[pivot];
        }
    }
    for (int row = 0; row < count; row++) {
        weights[row] /= gram[row][row];
    }
    return true;
}

/* Puts the ball's surface through all its supports. False unless the centre lies among them, which is what makes it
 * their smallest ball. */
static bool rest_on_supports(ball *candidate) {
    const double slack = 1e-12;
    const int count = candidate->support_count - 1;
    double3 edges[MAX_SUPPORTS - 1] = {{0}};
    double weights[MAX_SUPPORTS - 1] = {0};
    for (int i = 0; i < count; i++) {
        edges[i] = d3_sub(candidate->supports[i + 1], candidate->supports[0]);
    }
    if (!solve_weights(edges, count, weights)) return false;

    double3 offset = {0};
    double total = 0;
    for (int i = 0; i < count; i++) {
        if (weights[i] < -slack) return false;
        offset = d3_add_scaled(offset, edges[i], weights[i]);
        total += weights[i];
    }
    candidate->center = d3_add(candidate->supports[0], offset);
    candidate->radius2 = d3_length2(offset);
    return total <= 1 + slack;
}

/* The smallest ball around a set is the largest of those around its subsets. Choosing by size needs no test of
 * whether a point is inside, which is where points on one circle or sphere upset other methods. */
static ball grow_to(const ball *old, double3 outside) {
    ball best = *old;
    for (unsigned subset = 1; subset < 1U << old->support_count; subset++) {
        if (subset == (1U << MAX_SUPPORTS) - 1) continue;
        ball candidate = {.supports = {outside}, .support_count = 1};
        for (int i = 0; i < old->support_count; i++) {
            if (subset & (1U << i)) candidate.supports[candidate.support_count++] = old->supports[i];
        }
        if (rest_on_supports(&candidate) && candidate.radius2 > best.radius2) best = candidate;
    }
    return best;
}

static vec3s farthest_from(double3 center, const vec3s *points, size_t count) {
    size_t farthest = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const double3 offset = d3_sub(d3_from(points[i]), center);
        const double distance2 = d3_length2(offset);
        if (distance2 > most) {
            most = distance2;
            farthest = i;
        }
    }
    return points[farthest];
}

carom_sphere carom_smallest_sphere(const vec3s *points, size_t count) {
    ball best = {.supports = {d3_from(points[0])}, .support_count = 1, .center = d3_from(points[0])};
    for (;;) {
        const ball grown = grow_to(&best, d3_from(farthest_from(best.center, points, count)));
        if (grown.radius2 <= best.radius2) break;
        best = grown;
    }

    const vec3s center = v3(narrow(best.center.x), narrow(best.center.y), narrow(best.center.z));
    const double reach2 = precise_distance2(center, farthest_from(d3_from(center), points, count));
    const float radius = (float)sqrt(reach2);
    return (carom_sphere){center, (double)radius * radius < reach2 ? nextafterf(radius, INFINITY) : radius};
}
