#include "geometry/box_tree.h"

void carom_ranked_walk_begin(carom_ranked_walk *walk, const carom_box_tree *tree, const carom_probe *probe) {
    const float rounding = 4 * FLT_EPSILON * (aabb_magnitude(probe->box) + aabb_magnitude(tree->bounds));
    walk->nodes = tree->nodes.items;
    walk->probe = *probe;
    walk->probe.box = aabb_grow(probe->box, rounding);
    walk->inverse_travel = carom_probe_inverse_travel(probe);
    walk->visited = 0;
    walk->height = 1;
    walk->stack[0] = (struct carom_ranked_child){.child = 0, .rank = 0};
}

/* The slab test. A box that is never met ranks at infinity. */
static float4 arrivals(const carom_ranked_walk *walk, const carom_box_node *node) {
    const float4 never = f4_all(INFINITY);
    float4 enter = {0};
    float4 leave = never;
    for (int axis = 0; axis < 3; axis++) {
        const float inverse = walk->inverse_travel.raw[axis];
        const float4 at_min = (node->min[axis] - walk->probe.box.max.raw[axis]) * inverse;
        const float4 at_max = (node->max[axis] - walk->probe.box.min.raw[axis]) * inverse;
        enter = f4_max(enter, inverse > 0 ? at_min : at_max);
        leave = f4_min(leave, inverse > 0 ? at_max : at_min);
    }
    return f4_select(enter <= leave, enter, never);
}

static float4 distances(const carom_ranked_walk *walk, const carom_box_node *node) {
    const float4 zero = {0};
    float4 sum = zero;
    for (int axis = 0; axis < 3; axis++) {
        const float4 above = node->min[axis] - walk->probe.box.max.raw[axis];
        const float4 below = walk->probe.box.min.raw[axis] - node->max[axis];
        const float4 gap = f4_max(f4_max(above, below), zero);
        sum += gap * gap;
    }
    return f4_sqrt(sum);
}

/* Leaves the best on top. */
static void push_children(carom_ranked_walk *walk, const carom_box_node *node, float limit) {
    const float4 ranks = walk->probe.kind == CAROM_PROBE_SWEEP ? arrivals(walk, node) : distances(walk, node);
    const uint32_t base = walk->height;
    for (int lane = 0; lane < CAROM_BOX_TREE_WIDTH; lane++) {
        if (!(ranks[lane] <= limit) || node->children[lane] == 0) continue;
        uint32_t place = walk->height++;
        for (; place > base && walk->stack[place - 1].rank < ranks[lane]; place--) {
            walk->stack[place] = walk->stack[place - 1];
        }
        walk->stack[place] = (struct carom_ranked_child){node->children[lane], ranks[lane]};
    }
}

bool carom_ranked_walk_next(carom_ranked_walk *walk, float limit, uint32_t *item) {
    while (walk->height > 0) {
        const struct carom_ranked_child top = walk->stack[--walk->height];
        if (top.rank > limit) continue;
        if (top.child < 0) {
            *item = (uint32_t)~top.child;
            return true;
        }
        walk->visited++;
        push_children(walk, &walk->nodes[top.child], limit);
    }
    return false;
}
