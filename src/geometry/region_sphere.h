/* The smallest sphere around a set of points. */
#ifndef CAROM_GEOMETRY_REGION_SPHERE_H
#define CAROM_GEOMETRY_REGION_SPHERE_H

#include <carom/region.h>

static inline double precise_distance2(vec3s a, vec3s b) {
    const double x = (double)a.x - b.x, y = (double)a.y - b.y, z = (double)a.z - b.z;
    return x * x + y * y + z * z;
}

/* Needs at least one point. The radius is rounded up, so that by `precise_distance2` every point is inside. */
carom_sphere carom_smallest_sphere(const vec3s *points, size_t count);

#endif
