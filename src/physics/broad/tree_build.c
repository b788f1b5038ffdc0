/* Building a tree from scratch. The items are ordered by splitting them again and again along their longest side,
 * always at a whole number of full nodes, and then packed in that order from the leaves up. */
#include "physics/broad/tree_node.h"

enum { MAX_SPANS = 64, SMALL_SPAN = 512 };

typedef struct span {
    carom_tree_entry *entries;
    size_t count;
} span;

typedef struct tree_builder {
    carom_tree *tree;
    carom_tree_entry *entries;
    size_t count;
    carom_box_table boxes;
    span spans[MAX_SPANS], halves[MAX_SPANS];
} tree_builder;

static carom_tree_entry *list_below(const carom_tree *tree, uint32_t index, carom_tree_entry *entries) {
    const carom_tree_node *node = &tree->nodes.items[index];
    for (uint32_t child = 0; child < node->count; child++) {
        if (node->height == 0) {
            (entries++)->item = node->children[child];
        } else {
            entries = list_below(tree, node->children[child], entries);
        }
    }
    return entries;
}

void carom_tree_list(const carom_tree *tree, carom_tree_entry *entries) {
    if (tree->item_count > 0) list_below(tree, tree->root, entries);
}

static void find_centers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const tree_builder *builder = context;
    for (size_t i = begin; i < end; i++) {
        builder->entries[i].center = aabb_center(carom_box_of(builder->boxes, builder->entries[i].item));
    }
}

static void halve(span all, span halves[2]) {
    size_t full_child = 1;
    while (full_child * CAROM_TREE_WIDTH < all.count) {
        full_child *= CAROM_TREE_WIDTH;
    }
    const size_t first = carom_run_count(all.count, full_child) / 2 * full_child;

    /* A sample is enough to tell which side is longest. */
    carom_aabb centers = aabb_empty();
    for (size_t i = 0; i < all.count; i += 1 + all.count / 64) {
        centers = aabb_include(centers, all.entries[i].center);
    }
    carom_select_lowest(all.entries, all.count, aabb_longest_axis(centers), first);
    halves[0] = (span){all.entries, first};
    halves[1] = (span){all.entries + first, all.count - first};
}

static void order(span all) {
    if (all.count <= CAROM_TREE_WIDTH) return;
    span halves[2];
    halve(all, halves);
    order(halves[0]);
    order(halves[1]);
}

static void halve_spans(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    tree_builder *builder = context;
    for (size_t i = begin; i < end; i++) {
        halve(builder->spans[i], &builder->halves[2 * i]);
    }
}

static void order_spans(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const tree_builder *builder = context;
    for (size_t i = begin; i < end; i++) {
        order(builder->spans[i]);
    }
}

static void order_entries(tree_builder *builder, carom_pool *pool) {
    size_t spans = 1;
    builder->spans[0] = (span){builder->entries, builder->count};
    for (; spans < MAX_SPANS && builder->count / spans > SMALL_SPAN; spans *= 2) {
        carom_pool_run(pool, spans, 1, halve_spans, builder);
        memcpy(builder->spans, builder->halves, 2 * spans * sizeof(span));
    }
    carom_pool_run(pool, spans, 1, order_spans, builder);
}

static void pack_leaves(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const tree_builder *builder = context;
    for (size_t i = begin; i < end; i++) {
        const uint32_t index = (uint32_t)(i / CAROM_TREE_WIDTH);
        const uint32_t item = builder->entries[i].item;
        if (i % CAROM_TREE_WIDTH == 0) node_clear(&builder->tree->nodes.items[index], 0);
        tree_attach(builder->tree, index, item, carom_box_of(builder->boxes, item));
    }
}

static void pack_branches(carom_tree *tree) {
    uint32_t first = 0;
    for (uint32_t height = 1; tree->nodes.count - first > 1; height++) {
        const uint32_t end = (uint32_t)tree->nodes.count;
        for (uint32_t index = first; index < end; index++) {
            if ((index - first) % CAROM_TREE_WIDTH == 0) node_clear(&tree->nodes.items[tree->nodes.count++], height);
            tree_attach(tree, (uint32_t)tree->nodes.count - 1, index, node_bounds(&tree->nodes.items[index]));
        }
        first = end;
    }
    tree->root = first;
}

/* Inserting many items one by one, as loading a scene does, leaves far more nodes than a packed tree needs. */
static bool make_room(carom_heap *heap, carom_tree *tree, size_t nodes) {
    const bool bloated = !tree->ever_built && tree->nodes.capacity > 1024;
    if (!bloated) return carom_reserve(heap, &tree->nodes, nodes);
    carom_tree fitted = {0};
    if (!carom_reserve(heap, &fitted.nodes, nodes)) return false;
    carom_swap(&tree->nodes, &fitted.nodes);
    carom_tree_free(heap, &fitted);
    return true;
}

bool carom_tree_build(carom_heap *heap, carom_tree *tree, carom_pool *pool, carom_tree_entry *entries, size_t count,
                      carom_box_table boxes) {
    if (!make_room(heap, tree, count / (CAROM_TREE_WIDTH - 1) + CAROM_TREE_MAX_HEIGHT)) return false;
    tree_builder builder = {.tree = tree, .entries = entries, .count = count, .boxes = boxes};
    carom_pool_run(pool, count, 2048, find_centers, &builder);
    order_entries(&builder, pool);
    carom_pool_run(pool, count, (size_t)256 * CAROM_TREE_WIDTH, pack_leaves, &builder);
    tree->nodes.count = carom_run_count(count, CAROM_TREE_WIDTH);
    pack_branches(tree);
    tree->item_count = count;
    tree->free_count = 0;
    tree->wear = 0;
    tree->ever_built = true;
    return true;
}
