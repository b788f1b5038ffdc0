#include "geometry/fit/sample.h"

/* Extremes are taken towards the points of a lattice that runs this far each way: 98 directions. */
enum { LATTICE_REACH = 2 };

typedef struct extremes {
    size_t lowest, highest;
    double width;
} extremes;

static extremes find_extremes(const vec3s *points, size_t count, double3 direction) {
    extremes found = {0};
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double height = d3_dot(d3_from(points[i]), direction);
        if (height < low) {
            low = height;
            found.lowest = i;
        }
        if (height > high) {
            high = height;
            found.highest = i;
        }
    }
    found.width = high - low;
    return found;
}

/* The longest step from `start` to a point, leaving out any part along `ignored`, which is of unit length or zero. */
static double3 longest_step(const vec3s *points, size_t count, double3 start, double3 ignored) {
    double3 longest = {0};
    for (size_t i = 0; i < count; i++) {
        const double3 whole = d3_sub(d3_from(points[i]), start);
        const double3 step = d3_add_scaled(whole, ignored, -d3_dot(whole, ignored));
        if (d3_length2(step) > d3_length2(longest)) longest = step;
    }
    return longest;
}

/* After Barequet and Har-Peled, "Efficiently Approximating the Minimum-Volume Bounding Box of a Point Set", 2001. */
static void find_axes(const vec3s *points, size_t count, double3 axes[3]) {
    const double3 nothing = {0}, first = d3_from(points[0]);
    const double3 end = d3_add(first, longest_step(points, count, first, nothing));
    const double3 length = longest_step(points, count, end, nothing);
    axes_around(d3_unit(length), axes);

    const double3 normal = d3_cross(axes[0], longest_step(points, count, end, axes[0]));
    if (d3_length(normal) <= DBL_EPSILON * d3_length(length) / FLT_EPSILON) return;
    axes[2] = d3_unit(normal);
    axes[1] = d3_cross(axes[2], axes[0]);
}

bool carom_fit_sample_add(carom_fit_sample *sample, vec3s point) {
    const vec3s offset = v3_sub(point, sample->origin);
    if (sample->count == CAROM_SAMPLE_CAPACITY) return false;
    for (size_t i = 0; i < sample->count; i++) {
        if (v3_is_zero(v3_sub(sample->points[i], offset))) return false;
    }
    sample->points[sample->count++] = offset;
    return true;
}

bool carom_fit_sample_add_extremes(carom_fit_sample *sample, const vec3s *points, size_t count, double3 direction) {
    const extremes found = find_extremes(points, count, direction);
    const bool added_lowest = carom_fit_sample_add(sample, points[found.lowest]);
    return carom_fit_sample_add(sample, points[found.highest]) || added_lowest;
}

/* Of the lattice points on one line through the middle, this is true of only one. */
static bool is_new_direction(int x, int y, int z) {
    const int leading = x != 0 ? x : (y != 0 ? y : z);
    return leading > 0 && (x % 2 != 0 || y % 2 != 0 || z % 2 != 0);
}

static void add_lattice_extremes(carom_fit_sample *sample, const vec3s *points, size_t count) {
    /* Stretching the lattice spreads the sample as evenly over a needle or a sheet as over a ball. */
    double3 steps[3];
    for (int i = 0; i < 3; i++) {
        const double width = find_extremes(points, count, sample->axes[i]).width;
        steps[i] = d3_scale(sample->axes[i], 1 / fmax(width, 1e-4 * sample->length));
    }
    for (int x = 0; x <= LATTICE_REACH; x++) {
        for (int y = -LATTICE_REACH; y <= LATTICE_REACH; y++) {
            for (int z = -LATTICE_REACH; z <= LATTICE_REACH; z++) {
                if (!is_new_direction(x, y, z)) continue;
                const double3 across = d3_add_scaled(d3_scale(steps[1], y), steps[2], z);
                carom_fit_sample_add_extremes(sample, points, count, d3_add_scaled(across, steps[0], x));
            }
        }
    }
}

void carom_fit_sample_take(carom_fit_sample *sample, const vec3s *points, size_t count) {
    find_axes(points, count, sample->axes);
    const extremes ends = find_extremes(points, count, sample->axes[0]);
    sample->origin = v3_add(v3_scale(points[ends.lowest], 0.5f), v3_scale(points[ends.highest], 0.5f));
    sample->length = ends.width;
    sample->count = 0;
    carom_fit_sample_add(sample, points[ends.lowest]);
    if (sample->length > 0) add_lattice_extremes(sample, points, count);
}
