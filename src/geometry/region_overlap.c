/* Which of many regions overlap another. They go into a tree of boxes, and each one searches it until its first hit,
 * so a heap in which everything overlaps everything costs no more than a sparse cloud. */
#include <carom/region.h>

#include "base/error.h"
#include "base/memory.h"
#include "geometry/aabb.h"

enum {
    LEAF_SIZE = 8,
    UNEVEN_LEVELS = 48,             /* below these a node is simply halved, which bounds the depth */
    MAX_DEPTH = UNEVEN_LEVELS + 32, /* for up to 2^32 regions */
};

typedef struct entry {
    carom_aabb box;
    uint32_t index, group;
} entry;

/* Nodes lie in depth-first order, so a search goes on to the next node, or to `after` to leave out a subtree. */
typedef struct node {
    carom_aabb box;
    uint32_t first, count; /* its run of entries */
    uint32_t after;
    bool one_group;
} node;

typedef struct tree {
    CAROM_ARRAY(entry) entries;
    CAROM_ARRAY(node) nodes;
} tree;

typedef struct run {
    uint32_t first, count, depth;
} run;

/* Moves the entries whose centres are in the lower half of their widest spread to the front, and counts them. */
static uint32_t split(entry *entries, uint32_t count) {
    carom_aabb centers = aabb_empty();
    for (uint32_t i = 0; i < count; i++) {
        centers = aabb_include(centers, aabb_center(entries[i].box));
    }
    const int axis = aabb_longest_axis(centers);

    const float middle = aabb_center(centers).raw[axis];
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        const entry moved = entries[i];
        entries[i] = entries[lower];
        entries[lower] = moved;
        lower += (moved.box.min.raw[axis] + moved.box.max.raw[axis]) / 2 < middle;
    }
    return lower > 0 && lower < count ? lower : count / 2;
}

static bool divide(carom_heap *heap, tree *into) {
    run pending[MAX_DEPTH + 1] = {{0, (uint32_t)into->entries.count, 0}};
    for (int waiting = 1; waiting > 0;) {
        const run next = pending[--waiting];
        const node added = {.first = next.first, .count = next.count};
        if (!carom_add_item(heap, &into->nodes, added)) return false;
        if (next.count <= LEAF_SIZE) continue;

        entry *entries = into->entries.items + next.first;
        const uint32_t lower = next.depth < UNEVEN_LEVELS ? split(entries, next.count) : next.count / 2;
        pending[waiting++] = (run){next.first + lower, next.count - lower, next.depth + 1};
        pending[waiting++] = (run){next.first, lower, next.depth + 1};
    }
    return true;
}

static void summarize_leaf(node *leaf, const entry *entries) {
    leaf->box = aabb_empty();
    leaf->one_group = true;
    for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++) {
        leaf->box = aabb_union(entries[i].box, leaf->box);
        leaf->one_group &= entries[i].group == entries[leaf->first].group;
    }
}

/* Children come after their parent, so going backwards finds them done. */
static void summarize(tree *built) {
    const entry *entries = built->entries.items;
    for (uint32_t i = (uint32_t)built->nodes.count; i-- > 0;) {
        node *parent = &built->nodes.items[i];
        if (parent->count <= LEAF_SIZE) {
            summarize_leaf(parent, entries);
            parent->after = i + 1;
            continue;
        }
        const node *lower = parent + 1, *upper = &built->nodes.items[lower->after];
        parent->box = aabb_union(lower->box, upper->box);
        parent->after = upper->after;
        parent->one_group =
            lower->one_group && upper->one_group && entries[lower->first].group == entries[upper->first].group;
    }
}

static const entry *find_partner(const tree *within, const carom_region *regions, const entry *seeker) {
    const entry *entries = within->entries.items;
    for (size_t at = 0; at < within->nodes.count;) {
        const node *visited = &within->nodes.items[at];
        const bool skip = !aabb_overlap(visited->box, seeker->box) ||
                          (visited->one_group && entries[visited->first].group == seeker->group);
        at = skip ? visited->after : at + 1;
        if (skip || visited->count > LEAF_SIZE) continue;

        for (uint32_t i = visited->first; i < visited->first + visited->count; i++) {
            const entry *other = &entries[i];
            if (!aabb_overlap(other->box, seeker->box) || other->group == seeker->group) continue;
            if (carom_region_intersects(&regions[other->index], &regions[seeker->index])) return other;
        }
    }
    return NULL;
}

static bool build(carom_heap *heap, tree *into, const carom_region *regions, const uint32_t *groups, size_t count) {
    if (count > UINT32_MAX / 2 || !carom_resize(heap, &into->entries, count)) return false;
    for (uint32_t i = 0; i < count; i++) {
        into->entries.items[i] = (entry){carom_region_bounds(&regions[i]), i, groups ? groups[i] : i};
    }
    if (!carom_reserve(heap, &into->nodes, count / 2) || !divide(heap, into)) return false;
    summarize(into);
    return true;
}

static void mark(const tree *built, const carom_region *regions, bool *overlapping) {
    for (size_t i = 0; i < built->entries.count; i++) {
        overlapping[i] = false;
    }
    for (size_t i = 0; i < built->entries.count; i++) {
        const entry *seeker = &built->entries.items[i];
        const entry *partner = overlapping[seeker->index] ? NULL : find_partner(built, regions, seeker);
        if (partner) overlapping[seeker->index] = overlapping[partner->index] = true;
    }
}

bool carom_region_find_overlaps(const carom_region *regions, const uint32_t *groups, size_t count, bool *overlapping,
                                carom_error *error) {
    if (count == 0) return true;
    carom_heap heap = {0};
    tree search = {0};
    const bool built = build(&heap, &search, regions, groups, count);
    if (built) mark(&search, regions, overlapping);
    carom_free(&heap, &search.entries);
    carom_free(&heap, &search.nodes);
    return built || carom_fail_memory(error, "looking for overlapping regions");
}
