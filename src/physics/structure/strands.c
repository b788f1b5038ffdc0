#include "physics/structure/strands.h"

#include <string.h>

#include "physics/broad/select.h"
#include "physics/structure/kernels.h"

enum { LEAVES_PER_RUN = 8 * CAROM_STRAND_FANOUT };

static const float short_stick = 2;  /* in the sum of its particles' radii */
static const float most_wear = 2.5f; /* in the area of the leaves, against a fresh tree */

static bool covers(const carom_structure_state *state, const carom_strand_entry *stick, int end) {
    const carom_filter own = state->particles.items[stick->ends[end]].filter;
    const carom_filter sticks = state->particles.items[stick->ends[0]].filter;
    return stick->radius >= state->motions.items[stick->ends[end]].radius && own.layers == sticks.layers &&
           own.mask == sticks.mask;
}

/* The first spare place, or NULL. */
static uint32_t *room_for_kin(carom_kin *kin) {
    for (int i = 1; i < CAROM_KIN; i++) {
        if (kin->particles[i] == kin->particles[0]) return &kin->particles[i];
    }
    return NULL;
}

static void find_kin(carom_kin *kin, const carom_structure_state *state) {
    for (uint32_t slot = 0; slot < state->motions.count; slot++) {
        for (int i = 0; i < CAROM_KIN; i++) {
            kin[slot].particles[i] = slot;
        }
    }
    for (uint32_t slot = 0; slot < state->sticks.count; slot++) {
        const carom_stick_record *record = &state->stick_records.items[slot];
        if (!carom_stick_works(record) || record->limit != CAROM_STICK_EXACT) continue;
        const uint32_t a = state->sticks.items[slot].ends[0];
        const uint32_t b = state->sticks.items[slot].ends[1];
        const float radii = state->motions.items[a].radius + state->motions.items[b].radius;
        uint32_t *at_a = room_for_kin(&kin[a]);
        uint32_t *at_b = room_for_kin(&kin[b]);
        if (!at_a || !at_b || v3_length(record->placed) > short_stick * radii) continue;
        *at_a = b;
        *at_b = a;
    }
}

static bool add_levels(carom_heap *heap, carom_strand_tree *tree) {
    size_t children = tree->entries.count;
    uint32_t nodes = 0;
    for (tree->level_count = 0; children > 1 || (children == 1 && tree->level_count < 2); tree->level_count++) {
        children = carom_run_count(children, CAROM_STRAND_FANOUT);
        tree->levels[tree->level_count] = (carom_slice){nodes, (uint32_t)children};
        nodes += (uint32_t)children;
    }
    tree->built_area = 0;
    return carom_renew(heap, &tree->nodes, nodes);
}

bool carom_list_strands(carom_heap *heap, carom_strand_tree *tree, const carom_structure_state *state,
                        carom_bytes *scratch) {
    if (!carom_renew(heap, scratch, state->motions.count) || !carom_renew(heap, &tree->kin, state->motions.count + 1)) {
        return false;
    }
    find_kin(tree->kin.items, state);
    uint8_t *covered = scratch->items;
    if (scratch->count > 0) memset(covered, false, scratch->count);
    tree->entries.count = 0;
    for (uint32_t slot = 0; slot < state->sticks.count; slot++) {
        if (!carom_stick_collides(&state->stick_records.items[slot])) continue;
        carom_strand_entry entry = carom_stick_entry(state, slot);
        for (int end = 0; end < 2; end++) {
            entry.answers_for[end] = !covered[entry.ends[end]] && covers(state, &entry, end);
            covered[entry.ends[end]] |= entry.answers_for[end];
        }
        if (!carom_add_item(heap, &tree->entries, entry)) return false;
    }
    for (uint32_t slot = 0; slot < state->motions.count; slot++) {
        if (!state->motions.items[slot].live || covered[slot]) continue;
        if (!carom_add_item(heap, &tree->entries, carom_particle_entry(state, slot))) return false;
    }
    return add_levels(heap, tree);
}

/* ---- Putting neighbours in space together ---- */

/* Each cut falls between nodes of the highest level that it can. */
static void sort_in_space(carom_tree_entry *items, size_t count) {
    if (count <= CAROM_STRAND_FANOUT) return;
    size_t front = CAROM_STRAND_FANOUT;
    while (2 * front < count) {
        front *= 2;
    }
    carom_aabb box = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        box = aabb_include(box, items[i].center);
    }
    carom_select_lowest(items, count, aabb_longest_axis(box), front);
    sort_in_space(items, front);
    sort_in_space(items + front, count - front);
}

static bool rebuild(carom_heap *heap, carom_strand_tree *tree, const carom_forecast *forecasts, carom_bytes *scratch) {
    const size_t count = tree->entries.count;
    if (!carom_renew(heap, scratch, count * (sizeof(carom_tree_entry) + sizeof(carom_strand_entry)))) return false;
    carom_tree_entry *order = (carom_tree_entry *)scratch->items;
    carom_strand_entry *before = (carom_strand_entry *)(order + count);
    for (uint32_t i = 0; i < count; i++) {
        before[i] = tree->entries.items[i];
        const vec3s twice_middle = v3_add(forecasts[before[i].ends[0]].position, forecasts[before[i].ends[1]].position);
        order[i] = (carom_tree_entry){twice_middle, i};
    }
    sort_in_space(order, count);
    for (size_t i = 0; i < count; i++) {
        tree->entries.items[i] = before[order[i].item];
    }
    return true;
}

/* ---- Fitting ---- */

typedef struct fitting {
    carom_strand_tree *tree;
    const carom_forecast *forecasts;
    const carom_structure_kernels *kernels;
} fitting;

static void fit_leaves(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const fitting *job = context;
    job->kernels->fit_leaves(job->tree, job->forecasts, (uint32_t)begin, (uint32_t)end);
    job->kernels->fit_parents(job->tree, 0, (uint32_t)begin, (uint32_t)end);
}

/* Returns the area of the leaves. */
static float refit(fitting *job, carom_pool *pool) {
    carom_strand_tree *tree = job->tree;
    carom_pool_run(pool, tree->levels[0].count, LEAVES_PER_RUN, fit_leaves, job);
    for (uint32_t level = 1; level + 1 < tree->level_count; level++) {
        job->kernels->fit_parents(tree, level, 0, tree->levels[level].count);
    }
    float area = FLT_MIN;
    for (uint32_t leaf = 0; leaf < tree->levels[0].count; leaf++) {
        area += aabb_half_area(carom_leaf_bounds(tree, leaf).box);
    }
    return area;
}

bool carom_fit_strand_tree(carom_heap *heap, carom_strand_tree *tree, const carom_forecast *forecasts,
                           const carom_structure_kernels *kernels, carom_pool *pool, carom_bytes *scratch) {
    fitting job = {tree, forecasts, kernels};
    if (tree->level_count == 0 || (tree->built_area > 0 && refit(&job, pool) <= most_wear * tree->built_area)) {
        return true;
    }
    if (!rebuild(heap, tree, forecasts, scratch)) return false;
    tree->built_area = refit(&job, pool);
    return true;
}

typedef struct box_search {
    const carom_strand_tree *tree;
    carom_aabb box;
    vec3s travel;
    void (*visit)(const carom_strand_entry *entry, void *user);
    void *user;
} box_search;

static void search_node(const box_search *search, uint32_t level, uint32_t index) {
    const carom_strand_tree *tree = search->tree;
    const carom_strand_node *node = &tree->nodes.items[tree->levels[level].first + index];
    const size_t children = level > 0 ? tree->levels[level - 1].count : tree->entries.count;
    for (uint32_t i = 0, child = index * CAROM_STRAND_FANOUT; i < CAROM_STRAND_FANOUT && child < children;
         i++, child++) {
        if (!aabb_meets_on_way(search->box, search->travel, carom_swept_bounds(carom_child_bounds(node, i)))) continue;
        if (level > 0) {
            search_node(search, level - 1, child);
        } else {
            search->visit(&tree->entries.items[child], search->user);
        }
    }
}

void carom_strand_tree_query(const carom_strand_tree *tree, carom_aabb box, vec3s travel,
                             void (*visit)(const carom_strand_entry *entry, void *user), void *user) {
    if (tree->level_count > 0) search_node(&(box_search){tree, box, travel, visit, user}, tree->level_count - 1, 0);
}
