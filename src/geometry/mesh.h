/* Triangle meshes, with a tree over their triangles. */
#ifndef CAROM_GEOMETRY_MESH_H
#define CAROM_GEOMETRY_MESH_H

#include <carom/shape.h>

#include "geometry/box_tree.h"
#include "geometry/index/cell_tree.h"
#include "geometry/triangle.h"

typedef struct carom_mesh_tree {
    carom_box_tree tree;
    carom_triangle *triangles; /* in the tree's order */
    uint32_t triangle_count;

    carom_mesh_index index;
    carom_cell_tree cells; /* searched in place of `tree`, unless the index is the BVH */
    double index_build_ms;
} carom_mesh_tree;

/* Neighbours are found by position, so vertices need not be shared. Triangles with no area are left out. */
carom_mesh_tree *carom_mesh_tree_create(carom_heap *heap, const vec3s *vertices, size_t vertex_count,
                                        const uint32_t *indices, size_t triangle_count, carom_error *error);
void carom_mesh_tree_destroy(carom_heap *heap, carom_mesh_tree *mesh);

/* A new mesh is searched through its BVH. This may change that, once. False when out of memory. */
bool carom_mesh_tree_choose_index(carom_mesh_tree *mesh, carom_heap *heap, carom_mesh_index index);

/* Visits the triangles that touch `box` and some more whose boxes do, slivers aside, always in the same order, until
 * `visit` returns false. */
void carom_mesh_tree_query(const carom_mesh_tree *mesh, carom_aabb box,
                           bool (*visit)(const carom_triangle *triangle, void *user), void *user);

#endif
