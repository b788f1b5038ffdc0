/* The bare shape of a convex hull, as qhull finds it: which points are vertices, and which of them ring each face. */
#ifndef CAROM_GEOMETRY_HULL_OUTLINE_H
#define CAROM_GEOMETRY_HULL_OUTLINE_H

#include "base/memory.h"
#include "geometry/vector.h"

typedef struct carom_ring {
    const uint32_t *corners; /* vertex indices, anticlockwise from outside, the lowest first */
    uint32_t count;
} carom_ring;

typedef struct carom_outline {
    CAROM_ARRAY(vec3s) vertices;   /* in the order given */
    CAROM_ARRAY(carom_ring) rings; /* sorted by their corners */
    carom_indices corners;         /* what the rings point into */
    float resolution;              /* lengths below this are lost in the rounding of the points */
} carom_outline;

/* `outline` starts as all zero, and is to be freed whether or not this succeeds. */
bool carom_outline_find(carom_heap *heap, const vec3s *points, size_t count, carom_outline *outline,
                        carom_error *error);
void carom_outline_free(carom_heap *heap, carom_outline *outline);

bool carom_fail_flat_hull(carom_error *error);

#endif
