/* Points on triangles, given as the weights of their corners. */
#ifndef CAROM_MODEL_COLLIDER_TRIANGLE_H
#define CAROM_MODEL_COLLIDER_TRIANGLE_H

#include "geometry/vector.h"

/* Along the normal, and as long as the area. */
static inline vec3s triangle_area_vector(const vec3s corners[3]) {
    return v3_scale(v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0])), 0.5f);
}

static inline float triangle_area(const vec3s corners[3]) {
    return v3_length(triangle_area_vector(corners));
}

static inline vec3s triangle_point(const vec3s corners[3], vec3s weights) {
    const vec3s along_first = v3_add_scaled(corners[0], v3_sub(corners[1], corners[0]), weights.y);
    return v3_add_scaled(along_first, v3_sub(corners[2], corners[0]), weights.z);
}

/* Any run of indices covers a triangle evenly (Roberts's R2 sequence, in fixed point). */
static inline vec3s triangle_spread(uint32_t index) {
    const float across = sqrtf((float)((index * 0xC13FA9A9u + 0x80000000u) >> 8) * 0x1p-24f);
    const float along = (float)((index * 0x91E10DA5u + 0x80000000u) >> 8) * 0x1p-24f;
    return v3(1 - across, across * (1 - along), across * along);
}

/* The place nearest to `point` (Ericson, Real-Time Collision Detection, 5.1.5). */
static inline vec3s triangle_nearest(const vec3s corners[3], vec3s point) {
    const vec3s ab = v3_sub(corners[1], corners[0]), ac = v3_sub(corners[2], corners[0]);
    const vec3s from_a = v3_sub(point, corners[0]), from_b = v3_sub(point, corners[1]);
    const vec3s from_c = v3_sub(point, corners[2]);
    const double a1 = v3_dot(ab, from_a), a2 = v3_dot(ac, from_a);
    if (a1 <= 0 && a2 <= 0) return v3(1, 0, 0);
    const double b1 = v3_dot(ab, from_b), b2 = v3_dot(ac, from_b);
    if (b1 >= 0 && b2 <= b1) return v3(0, 1, 0);
    const double c1 = v3_dot(ab, from_c), c2 = v3_dot(ac, from_c);
    if (c2 >= 0 && c1 <= c2) return v3(0, 0, 1);

    const double a = b1 * c2 - c1 * b2, b = c1 * a2 - a1 * c2, c = a1 * b2 - b1 * a2;
    if (c <= 0 && a1 > 0 && b1 <= 0) {
        const float t = (float)(a1 / (a1 - b1));
        return v3(1 - t, t, 0);
    }
    if (b <= 0 && a2 > 0 && c2 <= 0) {
        const float t = (float)(a2 / (a2 - c2));
        return v3(1 - t, 0, t);
    }
    if (a <= 0 && b2 > b1 && c1 >= c2) {
        const float t = (float)((b2 - b1) / (b2 - b1 + c1 - c2));
        return v3(0, 1 - t, t);
    }
    const double total = fabs(a) + fabs(b) + fabs(c);
    if (total == 0) return v3(1, 0, 0);
    return v3((float)(fabs(a) / total), (float)(fabs(b) / total), (float)(fabs(c) / total));
}

/* Deals out evenly spaced samples along a run of triangles, in proportion to their areas. */
typedef struct carom_dealer {
    double per_area; /* samples */
    double owed;     /* starts between 0 and 1 */
} carom_dealer;

static inline uint32_t dealer_share(carom_dealer *dealer, float area) {
    dealer->owed += dealer->per_area * area;
    const uint32_t share = (uint32_t)dealer->owed;
    dealer->owed -= share;
    return share;
}

#endif
