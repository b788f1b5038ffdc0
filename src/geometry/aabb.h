/* Axis-aligned boxes. */
#ifndef CAROM_GEOMETRY_AABB_H
#define CAROM_GEOMETRY_AABB_H

#include "geometry/vector.h"

/* Overlaps nothing, and leaves any box unchanged in a union. */
static inline carom_aabb aabb_empty(void) {
    return (carom_aabb){v3_all(FLT_MAX), v3_all(-FLT_MAX)};
}
static inline carom_aabb aabb_around(vec3s center, vec3s half) {
    return (carom_aabb){v3_sub(center, half), v3_add(center, half)};
}
static inline vec3s aabb_center(carom_aabb box) {
    return v3_scale(v3_add(box.min, box.max), 0.5f);
}
static inline vec3s aabb_size(carom_aabb box) {
    return v3_sub(box.max, box.min);
}
static inline carom_aabb aabb_union(carom_aabb a, carom_aabb b) {
    return (carom_aabb){v3_min(a.min, b.min), v3_max(a.max, b.max)};
}
static inline carom_aabb aabb_intersection(carom_aabb a, carom_aabb b) { /* inside out if they are apart */
    return (carom_aabb){v3_max(a.min, b.min), v3_min(a.max, b.max)};
}
static inline carom_aabb aabb_include(carom_aabb box, vec3s point) {
    return aabb_union(box, (carom_aabb){point, point});
}
static inline carom_aabb aabb_grow(carom_aabb box, float margin) {
    return (carom_aabb){v3_sub(box.min, v3_all(margin)), v3_add(box.max, v3_all(margin))};
}
static inline carom_aabb aabb_move(carom_aabb box, vec3s by) {
    return (carom_aabb){v3_add(box.min, by), v3_add(box.max, by)};
}

/* All that the box passes through on its way. */
static inline carom_aabb aabb_sweep(carom_aabb box, vec3s travel) {
    return aabb_union(box, aabb_move(box, travel));
}

static inline bool aabb_overlap(carom_aabb a, carom_aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
           b.min.z <= a.max.z;
}

/* Whether `box` meets `other` anywhere as it moves by `travel`. */
static inline bool aabb_meets_on_way(carom_aabb box, vec3s travel, carom_aabb other) {
    if (!aabb_overlap(aabb_sweep(box, travel), other)) return false;
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(travel.raw[axis]) < 1e-18f) continue;
        const float first = (other.min.raw[axis] - box.max.raw[axis]) / travel.raw[axis];
        const float last = (other.max.raw[axis] - box.min.raw[axis]) / travel.raw[axis];
        enter = max_of(enter, min_of(first, last));
        leave = min_of(leave, max_of(first, last));
    }
    return enter <= leave + 4 * FLT_EPSILON;
}

static inline bool aabb_contains(carom_aabb outer, carom_aabb inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/* The size of the largest coordinate, which is what rounding goes by. */
static inline float aabb_magnitude(carom_aabb box) {
    return max_of(v3_magnitude(box.min), v3_magnitude(box.max));
}

static inline int aabb_longest_axis(carom_aabb box) {
    const vec3s size = aabb_size(box);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

/* Half of the surface area, which is what a tree's cost goes by. */
static inline float aabb_half_area(carom_aabb box) {
    const vec3s size = aabb_size(box);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* The box that encloses `box` once it is placed in `frame`. */
static inline carom_aabb aabb_in_frame(carom_aabb box, const carom_frame *frame) {
    const vec3s half = v3_scale(aabb_size(box), 0.5f);
    vec3s reach = v3_zero();
    for (int i = 0; i < 3; i++) {
        reach = v3_add_scaled(reach, v3_abs(frame->axes.col[i]), half.raw[i]);
    }
    return aabb_around(frame_to_world(frame, aabb_center(box)), reach);
}

#endif
