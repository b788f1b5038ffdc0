#include <string.h>

#include "geometry/index/cell_tree.h"
#include "geometry/triangle_overlap.h"

/* How far the nearest corner of a box is beyond a cell's plane; zero if there is no plane. */
static float height_above(const carom_space_cell *cell, carom_aabb box) {
    const vec3s lowest = v3_min(v3_mul(cell->normal, box.min), v3_mul(cell->normal, box.max));
    return lowest.x + lowest.y + lowest.z - cell->offset;
}

/* ---- Overlaps. With nowhere to keep them all, each search gathers the lowest few that are still to come. ---- */

static uint32_t last_wanted(const carom_cell_overlap_walk *walk) {
    return walk->count == CAROM_CELL_BATCH ? walk->batch[CAROM_CELL_BATCH - 1] : CAROM_NONE;
}

static void add_to_batch(carom_cell_overlap_walk *walk, uint32_t item) {
    uint32_t place = walk->count;
    while (place > 0 && walk->batch[place - 1] > item) {
        place--;
    }
    if (place > 0 && walk->batch[place - 1] == item) return;
    if (!aabb_overlap(triangle_bounds(walk->tree->triangles[item].corners), walk->box)) return;
    if (walk->count < CAROM_CELL_BATCH) walk->count++;
    memmove(&walk->batch[place + 1], &walk->batch[place], (walk->count - 1 - place) * sizeof *walk->batch);
    walk->batch[place] = item;
}

static void gather(carom_cell_overlap_walk *walk, const carom_space_cell *cell, const carom_aabb *reach,
                   uint32_t from) {
    if (cell->highest < from || cell->lowest >= last_wanted(walk)) return;
    if (!aabb_overlap(cell->box, *reach) || height_above(cell, *reach) > 0) return;
    walk->visited++;
    for (uint32_t i = 0; i < cell->child_count; i++) {
        gather(walk, &walk->tree->cells.items[cell->first + i], reach, from);
    }
    for (uint32_t i = 0; i < cell->item_count; i++) {
        const uint32_t item = walk->tree->items.items[cell->first + i];
        if (item >= last_wanted(walk)) return;
        if (item >= from) add_to_batch(walk, item);
    }
}

static void refill(carom_cell_overlap_walk *walk, uint32_t from) {
    const carom_space_cell *root = walk->tree->cells.items;
    const carom_aabb reach = aabb_grow(aabb_intersection(walk->box, root->box), 4 * walk->tree->rounding);
    walk->taken = walk->count = 0;
    gather(walk, root, &reach, from);
}

void carom_cell_overlap_walk_begin(carom_cell_overlap_walk *walk, const carom_cell_tree *tree, carom_aabb box) {
    walk->tree = tree;
    walk->box = box;
    walk->visited = 0;
    refill(walk, 0);
}

bool carom_cell_overlap_walk_next(carom_cell_overlap_walk *walk, uint32_t *item) {
    if (walk->taken == CAROM_CELL_BATCH) refill(walk, walk->batch[CAROM_CELL_BATCH - 1] + 1);
    if (walk->taken == walk->count) return false;
    *item = walk->batch[walk->taken++];
    return true;
}

/* ---- Ranked walks. Each narrow_ function cuts a range of ranks down to those that a region allows. ---- */

typedef struct carom_ranked_cell ranked_cell;

static void narrow_to_box(const carom_cell_ranked_walk *walk, carom_aabb box, ranked_cell *range) {
    const vec3s to_min = v3_sub(box.min, walk->probe.box.max), to_max = v3_sub(box.max, walk->probe.box.min);
    if (walk->probe.kind == CAROM_PROBE_DISTANCE) {
        range->rank = max_of(range->rank, v3_length(v3_max(v3_max(to_min, v3_negate(to_max)), v3_zero())));
        return;
    }
    const vec3s at_min = v3_mul(to_min, walk->inverse_travel), at_max = v3_mul(to_max, walk->inverse_travel);
    for (int axis = 0; axis < 3; axis++) {
        range->rank = max_of(range->rank, min_of(at_min.raw[axis], at_max.raw[axis]));
        range->leave = min_of(range->leave, max_of(at_min.raw[axis], at_max.raw[axis]));
    }
}

static void narrow_to_plane(const carom_cell_ranked_walk *walk, const carom_space_cell *cell, ranked_cell *range) {
    const float height = height_above(cell, walk->probe.box);
    if (walk->probe.kind == CAROM_PROBE_DISTANCE) {
        range->rank = max_of(range->rank, height * (1 - 4 * FLT_EPSILON));
        return;
    }
    const float descent = -v3_dot(cell->normal, walk->probe.travel);
    if (descent > 0) {
        range->rank = max_of(range->rank, height / descent);
    } else if (descent < 0) {
        range->leave = min_of(range->leave, height / descent);
    } else if (height > 0) {
        range->leave = -1;
    }
}

static bool is_open(ranked_cell range, float limit) {
    return range.rank <= range.leave && range.rank <= limit;
}

/* Leaves the best on top. */
static void push_children(carom_cell_ranked_walk *walk, ranked_cell parent, float limit) {
    const carom_space_cell *cells = walk->tree->cells.items;
    const uint32_t base = walk->height;
    for (uint32_t i = 0; i < cells[parent.cell].child_count; i++) {
        ranked_cell child = {cells[parent.cell].first + i, parent.rank, parent.leave};
        narrow_to_box(walk, cells[child.cell].box, &child);
        narrow_to_plane(walk, &cells[child.cell], &child);
        if (!is_open(child, limit)) continue;
        uint32_t place = walk->height++;
        for (; place > base && walk->stack[place - 1].rank < child.rank; place--) {
            walk->stack[place] = walk->stack[place - 1];
        }
        walk->stack[place] = child;
    }
}

void carom_cell_ranked_walk_begin(carom_cell_ranked_walk *walk, const carom_cell_tree *tree, const carom_probe *probe) {
    walk->tree = tree;
    walk->probe = *probe;
    walk->probe.box = aabb_grow(probe->box, 4 * tree->rounding + 16 * FLT_EPSILON * aabb_magnitude(probe->box));
    walk->inverse_travel = carom_probe_inverse_travel(probe);
    walk->visited = walk->next_item = walk->end_item = 0;
    walk->height = 1;
    walk->stack[0] = (ranked_cell){.cell = 0, .rank = 0, .leave = INFINITY};
}

static bool next_in_leaf(carom_cell_ranked_walk *walk, float limit, uint32_t *item) {
    while (walk->next_item < walk->end_item) {
        *item = walk->tree->items.items[walk->next_item++];
        ranked_cell range = {.rank = 0, .leave = INFINITY};
        narrow_to_box(walk, triangle_bounds(walk->tree->triangles[*item].corners), &range);
        if (is_open(range, limit)) return true;
    }
    return false;
}

bool carom_cell_ranked_walk_next(carom_cell_ranked_walk *walk, float limit, uint32_t *item) {
    while (!next_in_leaf(walk, limit, item)) {
        if (walk->height == 0) return false;
        const ranked_cell top = walk->stack[--walk->height];
        if (top.rank > limit) continue;
        const carom_space_cell *cell = &walk->tree->cells.items[top.cell];
        walk->visited++;
        walk->next_item = cell->first;
        walk->end_item = cell->first + cell->item_count;
        push_children(walk, top, limit);
    }
    return true;
}
