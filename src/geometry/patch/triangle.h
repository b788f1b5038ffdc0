/* A triangle with its three corners and sides in lanes. The fourth lane repeats the first. */
#ifndef CAROM_GEOMETRY_PATCH_TRIANGLE_H
#define CAROM_GEOMETRY_PATCH_TRIANGLE_H

#include "geometry/float4.h"

typedef struct carom_wide_triangle {
    vec3x4 corners, sides; /* side i runs from corner i to the next */
    vec3x4 normal;         /* the same in every lane */
} carom_wide_triangle;

/* Each lane gets what belongs to the next corner. */
static inline vec3x4 triangle_next(vec3x4 a) {
    return (vec3x4){__builtin_shufflevector(a.x, a.x, 1, 2, 0, 1), __builtin_shufflevector(a.y, a.y, 1, 2, 0, 1),
                    __builtin_shufflevector(a.z, a.z, 1, 2, 0, 1)};
}

static inline vec3x4 triangle_corners(const vec3s *corners) {
    const vec3s a = corners[0], b = corners[1], c = corners[2];
    return (vec3x4){{a.x, b.x, c.x, a.x}, {a.y, b.y, c.y, a.y}, {a.z, b.z, c.z, a.z}};
}

/* One with no area gets some normal, and is as good as its sides. */
static inline carom_wide_triangle triangle_spanning(vec3x4 corners) {
    const vec3x4 sides = v3x4_sub(triangle_next(corners), corners), area = v3x4_cross(sides, triangle_next(sides));
    const vec3s normal = v3_unit_or(v3x4_get(&area, 0), v3(0, 1, 0));
    return (carom_wide_triangle){corners, sides, v3x4_all(normal)};
}

/* How far a point is beyond each side, times the side's length. */
static inline float4 triangle_overhang(const carom_wide_triangle *triangle, vec3x4 point) {
    return v3x4_dot(v3x4_cross(triangle->sides, triangle->normal), v3x4_sub(point, triangle->corners));
}

static inline float triangle_height(const carom_wide_triangle *triangle, vec3x4 point) {
    return v3x4_dot(triangle->normal, v3x4_sub(point, triangle->corners))[0];
}

#endif
