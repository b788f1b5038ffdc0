/* Builds the tree from the top down, by the surface area heuristic over bins (Wald, "On fast Construction of
 * SAH-based Bounding Volume Hierarchies", 2007). */
#include "geometry/box_tree.h"

enum {
    BINS = 8,
    /* Below this depth every run is halved, which keeps the whole within CAROM_BOX_TREE_MAX_DEPTH. */
    DEEPEST_HEURISTIC = CAROM_BOX_TREE_MAX_DEPTH - 28,
};

/* Items that lie together. */
typedef struct run {
    uint32_t first, count;
    carom_aabb box;
} run;

/* A run that waits to become a node. */
typedef struct task {
    run items;
    uint32_t parent, lane, depth;
} task;

/* Equal slices of the span of some items' centres along one axis. */
typedef struct slicing {
    int axis;
    float start, bins_per_metre;
} slicing;

typedef struct cut {
    slicing slices;
    int first_right; /* a bin */
    float cost;
} cut;

static run run_of(const carom_box_item *items, uint32_t first, uint32_t count) {
    run result = {first, count, aabb_empty()};
    for (uint32_t i = first; i < first + count; i++) {
        result.box = aabb_union(result.box, items[i].box);
    }
    return result;
}

static int bin_of(const slicing *slices, const carom_box_item *item) {
    const float center = (item->box.min.raw[slices->axis] + item->box.max.raw[slices->axis]) * 0.5f;
    return (int)clamp_to((center - slices->start) * slices->bins_per_metre, 0, BINS - 1);
}

/* Counting nodes rather than items favours cuts that leave the lowest nodes full. */
static float cost_of(run side) {
    const uint32_t nodes = (side.count + CAROM_BOX_TREE_WIDTH - 1) / CAROM_BOX_TREE_WIDTH;
    return aabb_half_area(side.box) * (float)nodes;
}

static run joined(run a, run b) {
    return (run){.count = a.count + b.count, .box = aabb_union(a.box, b.box)};
}

static void improve_cut(const carom_box_item *items, run whole, slicing slices, cut *best) {
    run bins[BINS];
    for (int bin = 0; bin < BINS; bin++) {
        bins[bin] = (run){.box = aabb_empty()};
    }
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        run *bin = &bins[bin_of(&slices, &items[i])];
        *bin = joined(*bin, (run){.count = 1, .box = items[i].box});
    }

    run right_of[BINS];
    right_of[BINS - 1] = bins[BINS - 1];
    for (int bin = BINS - 2; bin > 0; bin--) {
        right_of[bin] = joined(bins[bin], right_of[bin + 1]);
    }
    run left = bins[0];
    for (int bin = 1; bin < BINS && right_of[bin].count > 0; bin++) {
        const float cost = cost_of(left) + cost_of(right_of[bin]);
        if (left.count > 0 && cost < best->cost) *best = (cut){slices, bin, cost};
        left = joined(left, bins[bin]);
    }
}

/* False if nothing tells the items apart. */
static bool find_cut(const carom_box_item *items, run whole, cut *best) {
    carom_aabb centers = aabb_empty();
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        centers = aabb_include(centers, aabb_center(items[i].box));
    }
    const vec3s span = aabb_size(centers);

    /* An axis along which the items hardly spread seldom has the best cut. */
    const float least_span = max_of(0.25f * v3_magnitude(span), 1e-30f);
    *best = (cut){.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        if (span.raw[axis] < least_span) continue;
        improve_cut(items, whole, (slicing){axis, centers.min.raw[axis], BINS / span.raw[axis]}, best);
    }
    return best->cost < INFINITY;
}

/* Returns how many items end up on the left. */
static uint32_t partition(carom_box_item *items, run whole, const cut *where) {
    uint32_t boundary = whole.first;
    for (uint32_t i = whole.first; i < whole.first + whole.count; i++) {
        if (bin_of(&where->slices, &items[i]) >= where->first_right) continue;
        const carom_box_item item = items[i];
        items[i] = items[boundary];
        items[boundary++] = item;
    }
    return boundary - whole.first;
}

/* The run with the most area of those too long for one node, or `count` if there is none. */
static uint32_t widest_long_run(const run *runs, uint32_t count) {
    uint32_t widest = count;
    for (uint32_t i = 0; i < count; i++) {
        if (runs[i].count <= CAROM_BOX_TREE_WIDTH) continue;
        if (widest == count || aabb_half_area(runs[i].box) > aabb_half_area(runs[widest].box)) widest = i;
    }
    return widest;
}

/* Shares a node's items among its children, in order, and returns how many children that takes. */
static uint32_t divide(carom_box_item *items, const task *job, run children[CAROM_BOX_TREE_WIDTH]) {
    if (job->items.count <= CAROM_BOX_TREE_WIDTH) {
        for (uint32_t i = 0; i < job->items.count; i++) {
            children[i] = run_of(items, job->items.first + i, 1);
        }
        return job->items.count;
    }

    children[0] = job->items;
    uint32_t count = 1;
    for (; count < CAROM_BOX_TREE_WIDTH; count++) {
        const uint32_t widest = widest_long_run(children, count);
        if (widest == count) break;

        const run whole = children[widest];
        cut where;
        const bool found = job->depth < DEEPEST_HEURISTIC && find_cut(items, whole, &where);
        const uint32_t left = found ? partition(items, whole, &where) : whole.count / 2;
        for (uint32_t i = count; i > widest + 1; i--) {
            children[i] = children[i - 1];
        }
        children[widest] = run_of(items, whole.first, left);
        children[widest + 1] = run_of(items, whole.first + left, whole.count - left);
    }
    return count;
}

/* Children that are nodes themselves are linked in when they are made. */
static carom_box_node node_over(const run *children, uint32_t count) {
    carom_box_node node = {0};
    for (uint32_t lane = 0; lane < CAROM_BOX_TREE_WIDTH; lane++) {
        const carom_aabb box = lane < count ? children[lane].box : aabb_empty();
        for (int axis = 0; axis < 3; axis++) {
            node.min[axis][lane] = box.min.raw[axis];
            node.max[axis][lane] = box.max.raw[axis];
        }
        if (lane < count && children[lane].count == 1) node.children[lane] = ~(int32_t)children[lane].first;
    }
    return node;
}

static bool add_nodes(carom_box_tree *tree, carom_heap *heap, carom_box_item *items, run all) {
    task stack[CAROM_BOX_TREE_STACK];
    uint32_t height = 0;
    stack[height++] = (task){.items = all};
    while (height > 0) {
        const task job = stack[--height];
        const uint32_t index = (uint32_t)tree->nodes.count;
        run children[CAROM_BOX_TREE_WIDTH];
        const uint32_t count = divide(items, &job, children);
        if (!carom_add_item(heap, &tree->nodes, node_over(children, count))) return false;
        if (index > 0) tree->nodes.items[job.parent].children[job.lane] = (int32_t)index;

        for (uint32_t lane = count; lane-- > 0;) {
            if (children[lane].count > 1) stack[height++] = (task){children[lane], index, lane, job.depth + 1};
        }
    }
    return true;
}

bool carom_box_tree_build(carom_box_tree *tree, carom_heap *heap, carom_box_item *items, uint32_t count) {
    const run all = run_of(items, 0, count);
    *tree = (carom_box_tree){.bounds = all.box};
    if (carom_reserve(heap, &tree->nodes, count / 3) && add_nodes(tree, heap, items, all)) return true;
    carom_box_tree_free(tree, heap);
    return false;
}

void carom_box_tree_free(carom_box_tree *tree, carom_heap *heap) {
    carom_free(heap, &tree->nodes);
}
