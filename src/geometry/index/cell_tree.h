/* A tree that divides space, where a BVH divides the triangles: an octree, or a quadtree with BSP trees in its leaves.
 * The two differ only in how they split a cell, and share their nodes and their walks. A triangle is listed in every
 * leaf that it passes through. Walks allocate nothing. */
#ifndef CAROM_GEOMETRY_INDEX_CELL_TREE_H
#define CAROM_GEOMETRY_INDEX_CELL_TREE_H

#include "geometry/box_tree.h"
#include "geometry/triangle.h"

enum {
    CAROM_CELL_MAX_CHILDREN = 8,
    CAROM_CELL_MAX_LEVEL = 28,
    CAROM_CELL_STACK = (CAROM_CELL_MAX_CHILDREN - 1) * CAROM_CELL_MAX_LEVEL + 1,
    CAROM_CELL_BATCH = 128,
};

typedef struct carom_space_cell {
    carom_aabb box;
    vec3s normal; /* if not zero, the cell is only the part of its box where normal . x <= offset */
    float offset;
    uint32_t first;                   /* of its children in `cells`, or for a leaf of its triangles in `items` */
    uint32_t child_count, item_count; /* one of them is zero */
    uint32_t lowest, highest;         /* of the triangles in it */
} carom_space_cell;

typedef struct carom_cell_tree {
    CAROM_ARRAY(carom_space_cell) cells; /* the root comes first */
    carom_indices items;                 /* places in `triangles`, ascending within a leaf */
    const carom_triangle *triangles;
    float rounding; /* how far a triangle may stray into a cell that does not list it */
} carom_cell_tree;

/* The triangles that pass through a cell which is about to be split. */
typedef struct carom_cell_contents {
    const carom_cell_tree *tree;
    const uint32_t *items;
    size_t count;
    uint32_t level;
} carom_cell_contents;

typedef struct carom_cell_split {
    carom_space_cell children[CAROM_CELL_MAX_CHILDREN]; /* only their boxes and planes */
    uint32_t count;
} carom_cell_split;

/* Proposes children for a cell, and sets bit k of sides[i] if child k takes item i. False to leave it a leaf. */
typedef bool carom_cell_splitter(const carom_space_cell *cell, const carom_cell_contents *contents,
                                 carom_cell_split *split, uint8_t *sides);

carom_cell_splitter carom_split_octree, carom_split_quadtree_bsp;

/* Halves a cell along each axis whose bit is set in `axes`. */
void carom_halve_cell(const carom_space_cell *cell, unsigned axes, const carom_cell_contents *contents,
                      carom_cell_split *split, uint8_t *sides);

/* `tree` starts as all zero, borrows the triangles, and is to be freed whether or not this succeeds. The root's box
 * must hold them all. False when out of memory. */
bool carom_cell_tree_build(carom_cell_tree *tree, carom_heap *heap, const carom_triangle *triangles, uint32_t count,
                           carom_aabb root, carom_cell_splitter *splitter);
void carom_cell_tree_free(carom_cell_tree *tree, carom_heap *heap);

/* A walk over the triangles that touch a box, and a few more whose bounds do. Each comes once, in ascending order as
 * from a BVH, so that contacts are made in the same order whatever the index. */
typedef struct carom_cell_overlap_walk {
    const carom_cell_tree *tree;
    carom_aabb box;
    uint32_t visited;
    uint32_t taken, count;
    uint32_t batch[CAROM_CELL_BATCH];
} carom_cell_overlap_walk;

void carom_cell_overlap_walk_begin(carom_cell_overlap_walk *walk, const carom_cell_tree *tree, carom_aabb box);
bool carom_cell_overlap_walk_next(carom_cell_overlap_walk *walk, uint32_t *item);

/* As carom_ranked_walk, except that a triangle may come more than once. */
typedef struct carom_cell_ranked_walk {
    const carom_cell_tree *tree;
    carom_probe probe;
    vec3s inverse_travel;
    uint32_t visited;
    uint32_t next_item, end_item; /* what is left of the present leaf */
    uint32_t height;
    struct carom_ranked_cell {
        uint32_t cell;
        float rank, leave; /* a sweep is in the cell from one fraction to the other */
    } stack[CAROM_CELL_STACK];
} carom_cell_ranked_walk;

void carom_cell_ranked_walk_begin(carom_cell_ranked_walk *walk, const carom_cell_tree *tree, const carom_probe *probe);
bool carom_cell_ranked_walk_next(carom_cell_ranked_walk *walk, float limit, uint32_t *item);

#endif
