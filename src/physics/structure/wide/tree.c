/* Fitting the strands' tree, and searching it for pairs. */
#include "physics/structure/wide/rows.h"

enum { FANOUT = CAROM_STRAND_FANOUT, BOX_MIN = 0, BOX_MAX = 3, TRAVEL_MIN = 6, TRAVEL_MAX = 9 };

typedef float aliased_wide __attribute__((vector_size(4 * LANES), may_alias));

KERNEL aliased_wide *children_at(const carom_strand_node *node, int bound, int first) {
    return (aliased_wide *)&node->bounds[bound][first];
}

/* The forecasts of both ends of a strand in each lane. */
typedef struct strands {
    wide3 ends[2], travels[2];
    wide radius, slack;
} strands;

KERNEL strands read_strands(const carom_strand_entry *const entries[LANES], const carom_forecast *forecasts) {
    wide radius = splat(0);
    for (int lane = 0; lane < LANES; lane++) {
        radius[lane] = entries[lane]->radius;
    }
    strands read = {.radius = radius, .slack = splat(0)};
    for (int end = 0; end < 2; end++) {
        const void *places[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            places[lane] = &forecasts[entries[lane]->ends[end]];
        }
        const wide4 position = gather(places, offsetof(carom_forecast, position));
        read.ends[end] = xyz(position);
        read.travels[end] = xyz(gather(places, offsetof(carom_forecast, travel)));
        read.slack = greater(read.slack, position.w);
    }
    return read;
}

KERNEL void write_extent(carom_strand_node *node, int first, int bound, wide a, wide b, wide margin, wide_mask used) {
    *children_at(node, bound, first) = pick(used, lesser(a, b) - margin, splat(FLT_MAX));
    *children_at(node, bound + 3, first) = pick(used, greater(a, b) + margin, splat(-FLT_MAX));
}

KERNEL void write_box(carom_strand_node *node, int first, int bound, const wide3 ends[2], wide margin, wide_mask used) {
    write_extent(node, first, bound, ends[0].x, ends[1].x, margin, used);
    write_extent(node, first, bound + 1, ends[0].y, ends[1].y, margin, used);
    write_extent(node, first, bound + 2, ends[0].z, ends[1].z, margin, used);
}

void AT_LEVEL(carom_fit_leaves)(carom_strand_tree *tree, const carom_forecast *forecasts, uint32_t begin,
                                uint32_t end) {
    for (uint32_t leaf = begin; leaf < end; leaf++) {
        const int size = (int)carom_leaf_size(tree, leaf);
        for (int first = 0; first < FANOUT; first += LANES) {
            const carom_strand_entry *entries[LANES];
            wide_mask used;
            for (int lane = 0; lane < LANES; lane++) {
                used[lane] = first + lane < size ? -1 : 0;
                entries[lane] = &tree->entries.items[(size_t)leaf * FANOUT + (size_t)((first + lane) & used[lane])];
            }
            const strands read = read_strands(entries, forecasts);
            write_box(&tree->nodes.items[leaf], first, BOX_MIN, read.ends, read.radius + read.slack, used);
            write_box(&tree->nodes.items[leaf], first, TRAVEL_MIN, read.travels, splat(0), used);
        }
    }
}

/* The least or the greatest of one bound over a node's children; inside out if there is no node. */
KERNEL float extreme(const carom_strand_node *node, int bound) {
    const bool least = bound / 3 % 2 == 0;
    float found = least ? FLT_MAX : -FLT_MAX;
    if (!node) return found;
    wide lanes = *children_at(node, bound, 0);
    for (int first = LANES; first < FANOUT; first += LANES) {
        lanes =
            least ? lesser(lanes, *children_at(node, bound, first)) : greater(lanes, *children_at(node, bound, first));
    }
    for (int lane = 0; lane < LANES; lane++) {
        found = least ? min_of(found, lanes[lane]) : max_of(found, lanes[lane]);
    }
    return found;
}

void AT_LEVEL(carom_fit_parents)(carom_strand_tree *tree, uint32_t level, uint32_t begin, uint32_t end) {
    for (uint32_t child = begin; child < end || child % FANOUT != 0; child++) {
        const carom_strand_node *node = child < end ? &tree->nodes.items[tree->levels[level].first + child] : NULL;
        carom_strand_node *parent = &tree->nodes.items[tree->levels[level + 1].first + child / FANOUT];
        for (int bound = 0; bound < CAROM_BOUNDS_FLOATS; bound++) {
            parent->bounds[bound][child % FANOUT] = extreme(node, bound);
        }
    }
}

/* One bit for each child of `node` that can meet a child of `other` within the step: along every axis, whatever gap
 * there is must be one that the two can close. */
KERNEL uint32_t meeting_children(const carom_strand_node *node, const carom_strand_node *other, uint32_t child) {
    uint32_t missing = 0;
    for (int first = 0; first < FANOUT; first += LANES) {
        wide apart = splat(-FLT_MAX);
        for (int axis = 0; axis < 3; axis++) {
            const wide above = *children_at(node, BOX_MIN + axis, first) - other->bounds[BOX_MAX + axis][child];
            const wide below = other->bounds[BOX_MIN + axis][child] - *children_at(node, BOX_MAX + axis, first);
            const wide sinking = other->bounds[TRAVEL_MAX + axis][child] - *children_at(node, TRAVEL_MIN + axis, first);
            const wide rising = *children_at(node, TRAVEL_MAX + axis, first) - other->bounds[TRAVEL_MIN + axis][child];
            apart = greater(apart, greater(above - positive_part(sinking), below - positive_part(rising)));
        }
        missing |= bits_of(apart > 0) << first;
    }
    return ~missing & ((1U << FANOUT) - 1);
}

/* One bit for each child that a node has. The others are inside out, but bounds that are not finite meet even those. */
KERNEL uint32_t children_of(const carom_strand_tree *tree, uint32_t level, uint32_t index) {
    const size_t rest = (level > 0 ? tree->levels[level - 1].count : tree->entries.count) - (size_t)index * FANOUT;
    return (1U << (rest < FANOUT ? rest : FANOUT)) - 1;
}

enum { CANDIDATES = 2 * FANOUT };

typedef struct search {
    const carom_strand_tree *tree;
    const carom_forecast *forecasts;
    carom_pair_visitor *visit;
    void *user;
    uint32_t leaf;

    /* Pairs whose bounds meet wait here until they fill the lanes. */
    const carom_strand_entry *candidates[2][CANDIDATES];
    int candidate_count;
} search;

/* The line between two strands' nearest points separates them, so they meet only if they close their gap along it. */
static void sift(search *own, int first, int count) {
    const carom_strand_entry *entries[2][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const carom_strand_entry *a = own->candidates[0][first + (lane < count ? lane : 0)];
        const carom_strand_entry *b = own->candidates[1][first + (lane < count ? lane : 0)];
        entries[a->strand > b->strand][lane] = a;
        entries[a->strand <= b->strand][lane] = b;
    }
    const strands a = read_strands(entries[0], own->forecasts);
    const strands b = read_strands(entries[1], own->forecasts);
    const approach near =
        nearest_approach(sub(a.ends[0], b.ends[0]), sub(a.ends[1], a.ends[0]), sub(b.ends[1], b.ends[0]));
    const wide gap = near.distance - a.radius - b.radius;

    const wide a_from = dot(near.normal, sub(a.ends[1], a.ends[0]));
    const wide b_from = dot(near.normal, sub(b.ends[1], b.ends[0]));
    const wide a_lowest = lesser(dot(near.normal, a.travels[0]) - a_from * near.shares[0],
                                 dot(near.normal, a.travels[1]) + a_from * (1 - near.shares[0]));
    const wide b_highest = greater(dot(near.normal, b.travels[0]) - b_from * near.shares[1],
                                   dot(near.normal, b.travels[1]) + b_from * (1 - near.shares[1]));
    const wide reach = a.slack + b.slack + positive_part(b_highest - a_lowest);
    for (uint32_t kept = bits_of(gap < reach) & ((1U << count) - 1); kept != 0; kept &= kept - 1) {
        const int lane = __builtin_ctz(kept);
        const carom_strand_pair pair = {{entries[0][lane], entries[1][lane]},
                                        {near.shares[0][lane], near.shares[1][lane]},
                                        lane3(near.normal, lane),
                                        gap[lane]};
        own->visit(&pair, own->user);
    }
}

typedef int32_t wide_slots __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

/* With 16 lanes this reads the next particle's kin too, and masks them off. */
KERNEL bool are_kin(const carom_kin *kin, const carom_strand_entry *a, const carom_strand_entry *b) {
    wide_mask same = {0};
    for (int end = 0; end < 2; end++) {
        for (int first = 0; first < CAROM_KIN; first += LANES) {
            const wide_slots own = *(const wide_slots *)&kin[a->ends[end]].particles[first];
            same |= (own == (int32_t)b->ends[0]) | (own == (int32_t)b->ends[1]);
        }
    }
    return (bits_of(same) & ((1U << CAROM_KIN) - 1)) != 0;
}

static void search_leaf(search *own, uint32_t other) {
    const carom_strand_tree *tree = own->tree;
    const carom_strand_node *nodes = tree->nodes.items;
    const carom_strand_node *parent = &nodes[tree->levels[1].first + other / FANOUT];
    const uint32_t theirs = children_of(tree, 0, other);
    uint32_t near = meeting_children(&nodes[own->leaf], parent, other % FANOUT) & children_of(tree, 0, own->leaf);
    for (; near != 0; near &= near - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(near);
        const carom_strand_entry *a = &tree->entries.items[(size_t)own->leaf * FANOUT + i];
        uint32_t met = meeting_children(&nodes[other], &nodes[own->leaf], i) & theirs;
        for (met &= other == own->leaf ? ~1U << i : ~0U; met != 0; met &= met - 1) {
            const carom_strand_entry *b = &tree->entries.items[(size_t)other * FANOUT + (size_t)__builtin_ctz(met)];
            own->candidates[0][own->candidate_count] = a;
            own->candidates[1][own->candidate_count] = b;
            own->candidate_count += !are_kin(tree->kin.items, a, b);
        }
        for (; own->candidate_count >= LANES; own->candidate_count -= LANES) {
            sift(own, own->candidate_count - LANES, LANES);
        }
    }
}

static void search_node(search *own, uint32_t level, uint32_t index) {
    const carom_strand_tree *tree = own->tree;
    const carom_strand_node *parent = &tree->nodes.items[tree->levels[1].first + own->leaf / FANOUT];
    const carom_strand_node *node = &tree->nodes.items[tree->levels[level].first + index];
    const uint32_t earliest = own->leaf >> (4 * (level - 1));
    uint32_t met = meeting_children(node, parent, own->leaf % FANOUT) & children_of(tree, level, index);
    for (; met != 0; met &= met - 1) {
        const uint32_t child = index * FANOUT + (uint32_t)__builtin_ctz(met);
        if (child < earliest) continue;
        if (level > 1) {
            search_node(own, level - 1, child);
        } else {
            search_leaf(own, child);
        }
    }
}

void AT_LEVEL(carom_find_strand_pairs)(const carom_strand_tree *tree, const carom_forecast *forecasts, uint32_t begin,
                                       uint32_t end, carom_pair_visitor *visit, void *user) {
    _Static_assert(FANOUT == 1 << 4 && FANOUT % LANES == 0, "a level is four bits of a leaf's number");
    search own = {.tree = tree, .forecasts = forecasts, .visit = visit, .user = user};
    for (own.leaf = begin; own.leaf < end; own.leaf++) {
        search_node(&own, tree->level_count - 1, 0);
    }
    if (own.candidate_count > 0) sift(&own, 0, own.candidate_count);
}
