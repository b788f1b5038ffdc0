/* A triangle of a mesh. */
#ifndef CAROM_GEOMETRY_TRIANGLE_H
#define CAROM_GEOMETRY_TRIANGLE_H

#include <carom/base.h>

typedef struct carom_triangle {
    vec3s corners[3];
    vec3s normal;
    /* For the edge from corner i to the next: the unit vector that leaves it at right angles along the neighbouring
     * triangle. Zero for an edge that has no neighbour. */
    vec3s wings[3];
    uint32_t index; /* as the user numbered it */
    /* No wider than the rounding of its corners, so its normal is noise. It only keeps rays from slipping through. */
    bool sliver;
} carom_triangle;

#endif
