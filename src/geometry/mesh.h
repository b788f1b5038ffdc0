/* Triangle meshes, with a tree over their triangles. */
#ifndef CAROM_GEOMETRY_MESH_H
#define CAROM_GEOMETRY_MESH_H

#include "geometry/box_tree.h"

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

typedef struct carom_mesh_tree {
    carom_box_tree tree;
    carom_triangle *triangles; /* in the tree's order */
    uint32_t triangle_count;
} carom_mesh_tree;

/* Neighbours are found by position, so vertices need not be shared. Triangles with no area are left out. */
carom_mesh_tree *carom_mesh_tree_create(carom_heap *heap, const vec3s *vertices, size_t vertex_count,
                                        const uint32_t *indices, size_t triangle_count, carom_error *error);
void carom_mesh_tree_destroy(carom_heap *heap, carom_mesh_tree *mesh);

/* Visits the triangles whose boxes overlap `box`, slivers aside, always in the same order, until `visit` returns
 * false. */
void carom_mesh_tree_query(const carom_mesh_tree *mesh, carom_aabb box,
                           bool (*visit)(const carom_triangle *triangle, void *user), void *user);

#endif
