#include "geometry/index/cell_tree.h"

#include <string.h>

/* Long triangles that meet in a point can never be parted, and every split would copy them. So the leaves may list
 * this many times the triangles in all, and a cell shares out its allowance among its children. */
#define LISTINGS_PER_TRIANGLE 8.0

typedef struct builder {
    carom_cell_tree *tree;
    carom_heap *heap;
    carom_cell_splitter *splitter;
    carom_indices pending; /* a stack of the lists of the cells under way */
    carom_bytes sides;     /* for the list being split */
} builder;

/* A cell whose box is known, and whose triangles are a run of `pending`. */
typedef struct task {
    uint32_t cell, level;
    size_t first, count;
    double allowance;
} task;

static bool make_leaf(builder *work, task job) {
    carom_cell_tree *tree = work->tree;
    if (!carom_reserve_more(work->heap, &tree->items, job.count)) return false;
    tree->cells.items[job.cell].first = (uint32_t)tree->items.count;
    tree->cells.items[job.cell].item_count = (uint32_t)job.count;
    memcpy(tree->items.items + tree->items.count, work->pending.items + job.first, job.count * sizeof(uint32_t));
    tree->items.count += job.count;
    return true;
}

/* Returns how many listings the children would have, or zero if the cell is to be a leaf. */
static size_t propose_split(builder *work, task job, carom_cell_split *split) {
    const carom_cell_contents contents = {work->tree, work->pending.items + job.first, job.count, job.level};
    if (job.level == CAROM_CELL_MAX_LEVEL) return 0;
    if (!work->splitter(&work->tree->cells.items[job.cell], &contents, split, work->sides.items)) return 0;
    size_t listings = 0;
    for (size_t i = 0; i < job.count; i++) {
        listings += (size_t)__builtin_popcount(work->sides.items[i]);
    }
    return (double)listings <= job.allowance ? listings : 0;
}

/* Adds the children that take any triangle, and returns their number. There must be room for them and their lists. */
static uint32_t add_children(builder *work, task job, const carom_cell_split *split, task *tasks) {
    uint32_t added = 0;
    for (uint32_t child = 0; child < split->count; child++) {
        const size_t first = work->pending.count;
        for (size_t i = 0; i < job.count; i++) {
            if (work->sides.items[i] & (1U << child)) carom_append(&work->pending, work->pending.items[job.first + i]);
        }
        if (work->pending.count == first) continue;
        tasks[added++] =
            (task){(uint32_t)work->tree->cells.count, job.level + 1, first, work->pending.count - first, 0};
        carom_append(&work->tree->cells, split->children[child]);
    }
    return added;
}

static bool grow(builder *work, task job) {
    carom_cell_tree *tree = work->tree;
    tree->cells.items[job.cell].lowest = work->pending.items[job.first];
    tree->cells.items[job.cell].highest = work->pending.items[job.first + job.count - 1];

    carom_cell_split split;
    const size_t listings = propose_split(work, job, &split);
    if (listings == 0) return make_leaf(work, job);
    if (!carom_reserve_more(work->heap, &work->pending, listings)) return false;
    if (!carom_reserve_more(work->heap, &tree->cells, split.count)) return false;

    task tasks[CAROM_CELL_MAX_CHILDREN];
    tree->cells.items[job.cell].first = (uint32_t)tree->cells.count;
    const uint32_t child_count = add_children(work, job, &split, tasks);
    tree->cells.items[job.cell].child_count = child_count;
    for (uint32_t i = 0; i < child_count; i++) {
        tasks[i].allowance = job.allowance * (double)tasks[i].count / (double)listings;
        if (!grow(work, tasks[i])) return false;
    }
    work->pending.count -= listings;
    return true;
}

bool carom_cell_tree_build(carom_cell_tree *tree, carom_heap *heap, const carom_triangle *triangles, uint32_t count,
                           carom_aabb root, carom_cell_splitter *splitter) {
    tree->triangles = triangles;
    tree->rounding = 4 * FLT_EPSILON * aabb_magnitude(root);
    builder work = {.tree = tree, .heap = heap, .splitter = splitter};
    bool ok = carom_resize(heap, &work.pending, count) && carom_resize(heap, &work.sides, count) &&
              carom_add_item(heap, &tree->cells, (carom_space_cell){.box = root});
    for (uint32_t i = 0; ok && i < count; i++) {
        work.pending.items[i] = i;
    }
    ok = ok && grow(&work, (task){.count = count, .allowance = LISTINGS_PER_TRIANGLE * count});
    carom_free(heap, &work.pending);
    carom_free(heap, &work.sides);
    return ok;
}

void carom_cell_tree_free(carom_cell_tree *tree, carom_heap *heap) {
    carom_free(heap, &tree->cells);
    carom_free(heap, &tree->items);
}
