/* Any shape as a list of convex pieces: its parts, or its triangles. */
#ifndef CAROM_PHYSICS_QUERY_PIECE_H
#define CAROM_PHYSICS_QUERY_PIECE_H

#include "geometry/mesh_walk.h"
#include "physics/shape/shape.h"

typedef struct carom_piece {
    carom_convex convex;
    carom_frame frame; /* in the shape's frame */
    float thickness;
    uint32_t part, triangle; /* as a user numbers them */
} carom_piece;

static inline uint32_t carom_piece_count(const carom_shape *shape) {
    return shape->mesh ? shape->mesh->triangle_count : shape->part_count;
}

carom_piece carom_piece_at(const carom_shape *shape, uint32_t index);

/* A search among the pieces of a shape, by a probe in the shape's frame. It finds some that the probe misses, and may
 * find a triangle twice. */
typedef struct carom_piece_walk {
    const carom_shape *shape;
    bool finished; /* with the only piece of a shape that has no tree */
    union {
        carom_mesh_ranked_walk triangles;
        carom_ranked_walk parts;
    };
} carom_piece_walk;

void carom_piece_walk_begin(carom_piece_walk *walk, const carom_shape *shape, const carom_probe *probe);
bool carom_piece_walk_next(carom_piece_walk *walk, float limit, uint32_t *index);

#endif
