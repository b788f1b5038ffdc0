/* Convex polyhedra, with coplanar faces merged. */
#ifndef CAROM_GEOMETRY_HULL_H
#define CAROM_GEOMETRY_HULL_H

#include "base/memory.h"
#include "geometry/vector.h"

typedef struct carom_hull_face {
    vec3s normal;
    float offset;          /* normal . x = offset on the face */
    uint32_t first, count; /* its run in `corners`, anticlockwise from outside */
} carom_hull_face;

typedef struct carom_hull {
    uint32_t vertex_count, face_count;
    const vec3s *vertices;
    const carom_hull_face *faces;
    const uint32_t *corners; /* vertex indices */
} carom_hull;

/* Returns NULL, with the cause, if the points are not finite or span no volume. */
carom_hull *carom_hull_create(carom_heap *heap, const vec3s *points, size_t count, carom_error *error);
void carom_hull_destroy(carom_heap *heap, carom_hull *hull);

#endif
