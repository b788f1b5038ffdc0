/* Whether a triangle meets a box or another triangle. Touching counts. */
#ifndef CAROM_GEOMETRY_TRIANGLE_OVERLAP_H
#define CAROM_GEOMETRY_TRIANGLE_OVERLAP_H

#include "geometry/aabb.h"

static inline carom_aabb triangle_bounds(const vec3s corners[3]) {
    return aabb_include(aabb_include((carom_aabb){corners[0], corners[0]}, corners[1]), corners[2]);
}

bool carom_triangle_meets_box(const vec3s corners[3], carom_aabb box);
bool carom_triangles_meet(const vec3s a[3], const vec3s b[3]);

#endif
