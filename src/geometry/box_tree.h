/* A tree of boxes that is built once and never changes. Each node holds the boxes of its four children side by side,
 * so that one vector comparison tests them all. Walks allocate nothing. */
#ifndef CAROM_GEOMETRY_BOX_TREE_H
#define CAROM_GEOMETRY_BOX_TREE_H

#include "base/memory.h"
#include "geometry/aabb.h"
#include "geometry/float4.h"

enum {
    CAROM_BOX_TREE_WIDTH = 4,
    CAROM_BOX_TREE_MAX_ITEMS = 1 << 28,
    CAROM_BOX_TREE_MAX_DEPTH = 52,
    CAROM_BOX_TREE_STACK = (CAROM_BOX_TREE_WIDTH - 1) * CAROM_BOX_TREE_MAX_DEPTH + CAROM_BOX_TREE_WIDTH + 1,
};

typedef struct carom_box_node {
    float4 min[3], max[3];                  /* by axis; inside out for a lane with no child */
    int32_t children[CAROM_BOX_TREE_WIDTH]; /* above zero a node; below zero the complement of an item; zero none */
} carom_box_node;

static inline carom_aabb carom_box_in_lane(const carom_box_node *node, int lane) {
    return (carom_aabb){v3(node->min[0][lane], node->min[1][lane], node->min[2][lane]),
                        v3(node->max[0][lane], node->max[1][lane], node->max[2][lane])};
}

typedef struct carom_box_tree {
    CAROM_ARRAY(carom_box_node) nodes; /* the root comes first */
    carom_aabb bounds;
} carom_box_tree;

typedef struct carom_box_item {
    carom_aabb box;
    uint32_t id;
} carom_box_item;

/* Takes from 1 to CAROM_BOX_TREE_MAX_ITEMS items, and reorders them so that neighbours in space lie together. Walks
 * name an item by its place in that order. False when out of memory. */
bool carom_box_tree_build(carom_box_tree *tree, carom_heap *heap, carom_box_item *items, uint32_t count);
void carom_box_tree_free(carom_box_tree *tree, carom_heap *heap);

/* A walk over the items that overlap a box, in their order. */
typedef struct carom_overlap_walk {
    const carom_box_node *nodes;
    carom_aabb box;
    uint32_t visited; /* nodes, so far */
    uint32_t height;
    int32_t stack[CAROM_BOX_TREE_STACK];
} carom_overlap_walk;

static inline void carom_overlap_walk_begin(carom_overlap_walk *walk, const carom_box_tree *tree, carom_aabb box) {
    walk->nodes = tree->nodes.items;
    walk->box = box;
    walk->visited = 0;
    walk->height = 1;
    walk->stack[0] = 0;
}

static inline bool carom_overlap_walk_next(carom_overlap_walk *walk, uint32_t *item) {
    uint32_t height = walk->height;
    while (height > 0) {
        const int32_t top = walk->stack[--height];
        if (top < 0) {
            walk->height = height;
            *item = (uint32_t)~top;
            return true;
        }
        walk->visited++;
        const carom_box_node *node = &walk->nodes[top];
        const carom_aabb *box = &walk->box;
        const int4 overlaps = (node->min[0] <= box->max.x) & (node->max[0] >= box->min.x) &
                              (node->min[1] <= box->max.y) & (node->max[1] >= box->min.y) &
                              (node->min[2] <= box->max.z) & (node->max[2] >= box->min.z);

        /* Writing every child and keeping only some avoids branches that no predictor could learn. */
        for (int lane = CAROM_BOX_TREE_WIDTH - 1; lane >= 0; lane--) {
            walk->stack[height] = node->children[lane];
            height += (uint32_t)(overlaps[lane] & (node->children[lane] != 0));
        }
    }
    walk->height = 0;
    return false;
}

/* What a search looks for. It gives each box a rank, and the lowest is the most promising. */
typedef struct carom_probe {
    enum {
        CAROM_PROBE_SWEEP,    /* the rank is the fraction of `travel` at which `box` arrives */
        CAROM_PROBE_DISTANCE, /* the rank is the distance from `box` */
    } kind;
    carom_aabb box;
    vec3s travel;
} carom_probe;

/* Always finite, so that a probe which lies in the plane of a box's side gives zero there and not NaN. */
static inline vec3s carom_probe_inverse_travel(const carom_probe *probe) {
    vec3s inverse;
    for (int axis = 0; axis < 3; axis++) {
        inverse.raw[axis] = fabsf(probe->travel.raw[axis]) > 1e-30f ? 1 / probe->travel.raw[axis] : 1e30f;
    }
    return inverse;
}

/* A walk that takes the best-ranked child first. Rounding may add items to it, but never takes one away. */
typedef struct carom_ranked_walk {
    const carom_box_node *nodes;
    carom_probe probe;
    vec3s inverse_travel;
    uint32_t visited; /* nodes, so far */
    uint32_t height;
    struct carom_ranked_child {
        int32_t child;
        float rank;
    } stack[CAROM_BOX_TREE_STACK];
} carom_ranked_walk;

void carom_ranked_walk_begin(carom_ranked_walk *walk, const carom_box_tree *tree, const carom_probe *probe);

/* Finds another item whose rank is at most `limit`, which may fall from one call to the next. */
bool carom_ranked_walk_next(carom_ranked_walk *walk, float limit, uint32_t *item);

#endif
