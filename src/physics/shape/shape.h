/* What a shape is inside: a triangle mesh, or a list of convex parts. */
#ifndef CAROM_PHYSICS_SHAPE_H
#define CAROM_PHYSICS_SHAPE_H

#include <stdatomic.h>

#include <carom/shape.h>

#include "geometry/convex.h"
#include "geometry/mesh.h"

typedef struct carom_part {
    carom_convex convex;
    carom_frame frame; /* in the shape's frame; the identity unless the shape is a compound */
    carom_aabb bounds; /* in the shape's frame */
    vec3s center;      /* of its volume, in the shape's frame */
    float thickness;   /* its least width, or close to that */
} carom_part;

struct carom_shape {
    carom_shape_type type;
    uint32_t part_count; /* zero for a mesh */
    const carom_part *parts;
    carom_mesh_tree *mesh;
    carom_aabb bounds;
    float thickness;      /* of the thinnest part; FLT_MAX for a mesh, which sets no scale of its own */
    carom_mass unit_mass; /* at a density of 1 */

    carom_hull *hull;         /* of a hull shape; a compound borrows those of its parts */
    carom_box_tree part_tree; /* over the parts of a compound */
    uint32_t *part_order;     /* the part that each of the tree's items stands for */
    carom_shape_desc desc;    /* owns its arrays, and a reference to each shape in them */
    carom_shape *next_unused; /* links the shapes that one release is about to free */

    atomic_size_t references;
    carom_heap heap;
};

/* The greatest distance from `center` to any point of the shape. */
float carom_shape_reach(const carom_shape *shape, vec3s center);

/* A box around the shape in a frame: the tightest for convex shapes. */
carom_aabb carom_shape_bounds_in(const carom_shape *shape, const carom_frame *frame);

/* Visits the parts whose bounds overlap `box`, always in the same order, until `visit` returns false. */
void carom_shape_query_parts(const carom_shape *shape, carom_aabb box, bool (*visit)(uint32_t part, void *user),
                             void *user);

/* Whether a point in a convex shape's frame is inside it, or within `tolerance` of its surface. */
bool carom_convex_covers(const carom_convex *convex, vec3s point, float tolerance);

/* Whether a point in the shape's frame is inside it, or within `tolerance` of its surface. A mesh has no inside. */
bool carom_shape_covers(const carom_shape *shape, vec3s point, float tolerance);

#endif
