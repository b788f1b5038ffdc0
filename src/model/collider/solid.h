/* The solid that a surface bounds, even a surface with cracks, missing faces or the wrong winding, and how far any
 * point is from it. */
#ifndef CAROM_MODEL_COLLIDER_SOLID_H
#define CAROM_MODEL_COLLIDER_SOLID_H

#include "geometry/box_tree.h"
#include "model/collider/lattice.h"

typedef struct carom_solid {
    const carom_surface *surface;
    carom_box_tree tree;
    carom_indices triangles; /* in the tree's order */
    carom_lattice lattice;
    /* For each node, once it has been asked about: the plane that touches the surface where that is nearest,
     * as its normal and then its offset. All zero inside. */
    CAROM_ARRAY(float4) tangents;
    uint32_t last_nearest; /* a first guess for the next search */
} carom_solid;

/* `solid` starts as all zero, and is to be freed whether or not this succeeds. False when out of memory. */
bool carom_solid_build(carom_heap *heap, const carom_surface *surface, carom_solid *solid);
void carom_solid_free(carom_heap *heap, carom_solid *solid);

/* Exactly the nearest point of the surface. */
vec3s carom_solid_nearest(carom_solid *solid, vec3s point);

/* A quick estimate of how far outside a point is; 0 inside. It is exact over flat faces, however thin the wall. Above
 * zero, `outwards` gets the direction in which it grows. */
float carom_solid_distance(carom_solid *solid, vec3s point, vec3s *outwards);

#endif
