/* The two ways to search a mesh, whichever index it has. Both name a triangle by its place in the mesh's array. */
#ifndef CAROM_GEOMETRY_MESH_WALK_H
#define CAROM_GEOMETRY_MESH_WALK_H

#include "geometry/mesh.h"

/* Finds the triangles that touch a box, and some that are only near it: each once, in ascending order. */
typedef struct carom_mesh_overlap_walk {
    bool by_cells;
    union {
        carom_overlap_walk boxes;
        carom_cell_overlap_walk cells;
    };
} carom_mesh_overlap_walk;

static inline void carom_mesh_overlap_walk_begin(carom_mesh_overlap_walk *walk, const carom_mesh_tree *mesh,
                                                 carom_aabb box) {
    walk->by_cells = mesh->index != CAROM_INDEX_BVH;
    if (walk->by_cells) {
        carom_cell_overlap_walk_begin(&walk->cells, &mesh->cells, box);
    } else {
        carom_overlap_walk_begin(&walk->boxes, &mesh->tree, box);
    }
}

static inline bool carom_mesh_overlap_walk_next(carom_mesh_overlap_walk *walk, uint32_t *item) {
    return walk->by_cells ? carom_cell_overlap_walk_next(&walk->cells, item)
                          : carom_overlap_walk_next(&walk->boxes, item);
}

/* Finds the triangles that a probe ranks within a limit, roughly the best first. One may come more than once. */
typedef struct carom_mesh_ranked_walk {
    bool by_cells;
    union {
        carom_ranked_walk boxes;
        carom_cell_ranked_walk cells;
    };
} carom_mesh_ranked_walk;

static inline void carom_mesh_ranked_walk_begin(carom_mesh_ranked_walk *walk, const carom_mesh_tree *mesh,
                                                const carom_probe *probe) {
    walk->by_cells = mesh->index != CAROM_INDEX_BVH;
    if (walk->by_cells) {
        carom_cell_ranked_walk_begin(&walk->cells, &mesh->cells, probe);
    } else {
        carom_ranked_walk_begin(&walk->boxes, &mesh->tree, probe);
    }
}

static inline bool carom_mesh_ranked_walk_next(carom_mesh_ranked_walk *walk, float limit, uint32_t *item) {
    return walk->by_cells ? carom_cell_ranked_walk_next(&walk->cells, limit, item)
                          : carom_ranked_walk_next(&walk->boxes, limit, item);
}

#endif
