/* Boxes and triangles in the four-wide form of a hull, so that the searches for hulls serve them too. */
#ifndef CAROM_GEOMETRY_PATCH_BLOCKS_H
#define CAROM_GEOMETRY_PATCH_BLOCKS_H

#include "geometry/convex.h"

typedef struct carom_hull_stand_in {
    carom_hull hull;
    vec3x4 vertices[2];
    carom_face_block faces[2];
    carom_edge_block edges[3];
} carom_hull_stand_in;

/* Returns a hull itself, or else fills the stand-in. That has only the counts, the blocks, the centre and the inner
 * radius. Its faces are numbered as the shape's are. */
const carom_hull *carom_blocks_of(const carom_convex *polyhedron, carom_hull_stand_in *stand_in);

#endif
