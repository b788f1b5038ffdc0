/* A balanced tree of boxes with eight children to a node (an R-tree: Guttman, 1984).
 *
 * Edits are cheap and wear it down; once it is worn it is rebuilt from scratch. Nothing in a step depends on its
 * shape, only on the boxes in it. */
#ifndef CAROM_PHYSICS_BROAD_TREE_H
#define CAROM_PHYSICS_BROAD_TREE_H

#include "base/pool.h"
#include "geometry/aabb.h"
#include "physics/broad/select.h"

enum { CAROM_TREE_WIDTH = 8, CAROM_TREE_MAX_HEIGHT = 24 };

typedef struct carom_tree_node {
    _Alignas(16) float min[3][CAROM_TREE_WIDTH]; /* unused places hold an empty box */
    float max[3][CAROM_TREE_WIDTH];
    uint32_t children[CAROM_TREE_WIDTH]; /* items at height 0, otherwise nodes */
    uint32_t parent;                     /* its place above: node * width + child; or the next free node */
    uint32_t count, height;
} carom_tree_node;

/* All zero is an empty tree. */
typedef struct carom_tree {
    CAROM_ARRAY(carom_tree_node) nodes;
    carom_indices places; /* by item: node * width + child, or CAROM_NONE */
    uint32_t root, free_node, free_count;
    size_t item_count;
    size_t wear;
    bool ever_built;
} carom_tree;

/* Where the items' boxes are kept: the box of item i is `stride` * i bytes after `first`. */
typedef struct carom_box_table {
    const carom_aabb *first;
    size_t stride;
} carom_box_table;

static inline carom_aabb carom_box_of(carom_box_table table, uint32_t item) {
    return *(const carom_aabb *)((const char *)table.first + item * table.stride);
}

void carom_tree_free(carom_heap *heap, carom_tree *tree);

/* Makes room for `insertions` more items, all numbered below `item_limit`, so that inserting cannot fail. */
bool carom_tree_reserve(carom_heap *heap, carom_tree *tree, size_t insertions, size_t item_limit);

void carom_tree_insert(carom_tree *tree, uint32_t item, carom_aabb box);
void carom_tree_remove(carom_tree *tree, uint32_t item);
void carom_tree_move(carom_tree *tree, uint32_t item, carom_aabb box);
void carom_tree_move_many(carom_tree *tree, carom_pool *pool, const uint32_t *items, size_t count,
                          carom_box_table boxes);

static inline bool carom_tree_has(const carom_tree *tree, uint32_t item) {
    return item < tree->places.count && tree->places.items[item] != CAROM_NONE;
}

bool carom_tree_is_worn(const carom_tree *tree);

/* Lists the items in `entries`, which has room for them all. */
void carom_tree_list(const carom_tree *tree, carom_tree_entry *entries);

/* Replaces the contents with the items of `entries`, whose centres it fills in. All are numbered below a limit given
 * to carom_tree_reserve(), and they include every item that the tree has now. */
bool carom_tree_build(carom_heap *heap, carom_tree *tree, carom_pool *pool, carom_tree_entry *entries, size_t count,
                      carom_box_table boxes);

/* Visits the items that `box` meets as it moves by `travel`. `visit` returns the fraction of the travel that is still
 * of interest, or below zero to stop; so does this function. */
float carom_tree_cast(const carom_tree *tree, carom_aabb box, vec3s travel, float fraction,
                      float (*visit)(uint32_t item, float fraction, void *user), void *user);

void carom_tree_visit(const carom_tree *tree, void (*visit)(carom_aabb box, uint32_t depth, bool leaf, void *user),
                      void *user);

#endif
