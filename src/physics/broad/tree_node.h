/* Operations on one node of a tree, and the overlap query, which is inlined into its callers. */
#ifndef CAROM_PHYSICS_BROAD_TREE_NODE_H
#define CAROM_PHYSICS_BROAD_TREE_NODE_H

#include <string.h>

#include "physics/broad/tree.h"

static inline carom_aabb node_child_box(const carom_tree_node *node, uint32_t child) {
    return (carom_aabb){v3(node->min[0][child], node->min[1][child], node->min[2][child]),
                        v3(node->max[0][child], node->max[1][child], node->max[2][child])};
}

static inline void node_set_child_box(carom_tree_node *node, uint32_t child, carom_aabb box) {
    for (int axis = 0; axis < 3; axis++) {
        node->min[axis][child] = box.min.raw[axis];
        node->max[axis][child] = box.max.raw[axis];
    }
}

static inline carom_aabb node_bounds(const carom_tree_node *node) {
    carom_aabb box = aabb_empty();
    for (uint32_t child = 0; child < CAROM_TREE_WIDTH; child++) {
        box = aabb_union(box, node_child_box(node, child));
    }
    return box;
}

static inline void node_clear(carom_tree_node *node, uint32_t height) {
    *node = (carom_tree_node){.parent = CAROM_NONE, .height = height};
    for (uint32_t child = 0; child < CAROM_TREE_WIDTH; child++) {
        node_set_child_box(node, child, aabb_empty());
    }
}

/* Puts an item or a node in a place, and tells it where it is. */
static inline void tree_place(carom_tree *tree, uint32_t index, uint32_t child, uint32_t what, carom_aabb box) {
    carom_tree_node *node = &tree->nodes.items[index];
    node->children[child] = what;
    node_set_child_box(node, child, box);
    uint32_t *place = node->height == 0 ? &tree->places.items[what] : &tree->nodes.items[what].parent;
    *place = index * CAROM_TREE_WIDTH + child;
}

static inline void tree_attach(carom_tree *tree, uint32_t index, uint32_t what, carom_aabb box) {
    tree_place(tree, index, tree->nodes.items[index].count++, what, box);
}

typedef float tree_quad __attribute__((vector_size(16), may_alias));
typedef int32_t tree_quad_mask __attribute__((vector_size(16)));

/* One bit for each child that overlaps the box. */
static inline uint32_t node_overlaps(const carom_tree_node *node, const carom_aabb *box) {
    tree_quad_mask bits = {0};
    for (int first = 0; first < CAROM_TREE_WIDTH; first += 4) {
        tree_quad_mask hit = (tree_quad_mask){1, 2, 4, 8} << first;
        for (int axis = 0; axis < 3; axis++) {
            hit &= *(const tree_quad *)&node->min[axis][first] <= box->max.raw[axis];
            hit &= *(const tree_quad *)&node->max[axis][first] >= box->min.raw[axis];
        }
        bits |= hit;
    }
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return (uint32_t)(bits[0] | bits[1]) & ((1U << node->count) - 1);
}

/* Visits the items whose boxes overlap `box`. */
static inline void carom_tree_query(const carom_tree *tree, carom_aabb box, void (*visit)(uint32_t item, void *user),
                                    void *user) {
    if (tree->item_count == 0) return;
    uint32_t pending[CAROM_TREE_MAX_HEIGHT * CAROM_TREE_WIDTH];
    size_t count = 0;
    pending[count++] = tree->root;
    while (count > 0) {
        const carom_tree_node *node = &tree->nodes.items[pending[--count]];
        for (uint32_t hits = node_overlaps(node, &box); hits != 0; hits &= hits - 1) {
            const uint32_t child = node->children[__builtin_ctz(hits)];
            if (node->height == 0) {
                visit(child, user);
            } else {
                pending[count++] = child;
            }
        }
    }
}

#endif
