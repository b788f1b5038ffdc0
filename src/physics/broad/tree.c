/* Editing a tree and walking it. */
#include "physics/broad/tree_node.h"

/* How much each kind of edit spoils a tree, and how much it can take for each item before a rebuild pays. */
enum { WEAR_OF_MOVE = 1, WEAR_OF_INSERT = 8, WEAR_OF_REMOVE = 2, WEAR_PER_ITEM = 4, WEAR_ALLOWANCE = 64 };

/* For fewer moves than this, following each up to the root is cheaper than refitting the whole tree. */
enum { FEWEST_TO_REFIT_ALL = 256 };

void carom_tree_free(carom_heap *heap, carom_tree *tree) {
    carom_free(heap, &tree->nodes);
    carom_free(heap, &tree->places);
    *tree = (carom_tree){0};
}

bool carom_tree_reserve(carom_heap *heap, carom_tree *tree, size_t insertions, size_t item_limit) {
    /* An insertion splits at most one node at each height. Over many, each node that is full now splits once, and
     * after that it takes four new children to fill a node again. */
    const size_t at_every_height = insertions * CAROM_TREE_MAX_HEIGHT;
    const size_t over_many = 2 * tree->nodes.count + insertions / 2 + CAROM_TREE_MAX_HEIGHT;
    if (!carom_reserve_more(heap, &tree->nodes, at_every_height < over_many ? at_every_height : over_many) ||
        !carom_reserve(heap, &tree->places, item_limit)) {
        return false;
    }
    while (tree->places.count < item_limit) {
        carom_append(&tree->places, CAROM_NONE);
    }
    return true;
}

bool carom_tree_is_worn(const carom_tree *tree) {
    return tree->wear > WEAR_PER_ITEM * tree->item_count + WEAR_ALLOWANCE;
}

static uint32_t take_node(carom_tree *tree, uint32_t height) {
    uint32_t index = tree->free_node;
    if (tree->free_count > 0) {
        tree->free_node = tree->nodes.items[index].parent;
        tree->free_count--;
    } else {
        index = (uint32_t)tree->nodes.count++;
    }
    node_clear(&tree->nodes.items[index], height);
    return index;
}

static void give_back_node(carom_tree *tree, uint32_t index) {
    tree->nodes.items[index].parent = tree->free_node;
    tree->free_node = index;
    tree->free_count++;
}

/* Brings the boxes above a node up to date. */
static void refit_upwards(carom_tree *tree, uint32_t index) {
    const carom_tree_node *node = &tree->nodes.items[index];
    while (node->parent != CAROM_NONE) {
        carom_tree_node *above = &tree->nodes.items[node->parent / CAROM_TREE_WIDTH];
        const carom_aabb before = node_child_box(above, node->parent % CAROM_TREE_WIDTH);
        const carom_aabb after = node_bounds(node);
        if (aabb_contains(before, after) && aabb_contains(after, before)) return;
        node_set_child_box(above, node->parent % CAROM_TREE_WIDTH, after);
        node = above;
    }
}

/* The small share of the whole area breaks ties in favour of the smaller box. */
static float cost_of_growing(carom_aabb before, carom_aabb box) {
    return aabb_half_area(aabb_union(before, box)) - 0.99f * aabb_half_area(before);
}

static uint32_t child_that_grows_least(const carom_tree_node *node, carom_aabb box) {
    uint32_t best = 0;
    float least = FLT_MAX;
    for (uint32_t child = 0; child < node->count; child++) {
        const float cost = cost_of_growing(node_child_box(node, child), box);
        if (cost < least) {
            least = cost;
            best = child;
        }
    }
    return best;
}

/* Moves half of a full node's children, those further along its longest side, to a new node. */
static uint32_t split_off_half(carom_tree *tree, uint32_t index) {
    const carom_tree_node full = tree->nodes.items[index];
    const int axis = aabb_longest_axis(node_bounds(&full));
    const uint32_t sibling = take_node(tree, full.height);
    node_clear(&tree->nodes.items[index], full.height);
    tree->nodes.items[index].parent = full.parent;

    for (uint32_t child = 0; child < CAROM_TREE_WIDTH; child++) {
        const float middle = full.min[axis][child] + full.max[axis][child];
        uint32_t rank = 0;
        for (uint32_t other = 0; other < CAROM_TREE_WIDTH; other++) {
            const float its_middle = full.min[axis][other] + full.max[axis][other];
            rank += its_middle < middle || (its_middle == middle && other < child);
        }
        tree_attach(tree, rank < CAROM_TREE_WIDTH / 2 ? index : sibling, full.children[child],
                    node_child_box(&full, child));
    }
    return sibling;
}

/* Splits a full node whose parent has room, and returns the half that suits `box`. */
static uint32_t split(carom_tree *tree, uint32_t index, carom_aabb box) {
    carom_tree_node *nodes = tree->nodes.items;
    if (index == tree->root) {
        tree->root = take_node(tree, nodes[index].height + 1);
        tree_attach(tree, tree->root, index, aabb_empty());
    }
    const uint32_t sibling = split_off_half(tree, index);
    const uint32_t above = nodes[index].parent / CAROM_TREE_WIDTH;
    const carom_aabb kept = node_bounds(&nodes[index]);
    const carom_aabb moved = node_bounds(&nodes[sibling]);
    node_set_child_box(&nodes[above], nodes[index].parent % CAROM_TREE_WIDTH, kept);
    tree_attach(tree, above, sibling, moved);
    return cost_of_growing(kept, box) <= cost_of_growing(moved, box) ? index : sibling;
}

void carom_tree_insert(carom_tree *tree, uint32_t item, carom_aabb box) {
    if (tree->item_count++ == 0) {
        tree->nodes.count = tree->free_count = 0;
        tree->root = take_node(tree, 0);
    }
    tree->wear += WEAR_OF_INSERT;

    /* Full nodes are split on the way down, so there is always room above. */
    uint32_t index = tree->root;
    for (;;) {
        if (tree->nodes.items[index].count == CAROM_TREE_WIDTH) index = split(tree, index, box);
        const carom_tree_node *node = &tree->nodes.items[index];
        if (node->height == 0) break;
        index = node->children[child_that_grows_least(node, box)];
    }
    tree_attach(tree, index, item, box);
    refit_upwards(tree, index);
}

void carom_tree_remove(carom_tree *tree, uint32_t item) {
    uint32_t place = tree->places.items[item];
    tree->places.items[item] = CAROM_NONE;
    tree->item_count--;
    tree->wear += WEAR_OF_REMOVE;
    for (;;) {
        const uint32_t index = place / CAROM_TREE_WIDTH;
        carom_tree_node *node = &tree->nodes.items[index];
        const uint32_t last = --node->count;
        if (place % CAROM_TREE_WIDTH != last) {
            tree_place(tree, index, place % CAROM_TREE_WIDTH, node->children[last], node_child_box(node, last));
        }
        node_set_child_box(node, last, aabb_empty());
        if (node->count > 0 || index == tree->root) {
            refit_upwards(tree, index);
            return;
        }
        place = node->parent;
        give_back_node(tree, index);
    }
}

void carom_tree_move(carom_tree *tree, uint32_t item, carom_aabb box) {
    const uint32_t place = tree->places.items[item];
    node_set_child_box(&tree->nodes.items[place / CAROM_TREE_WIDTH], place % CAROM_TREE_WIDTH, box);
    refit_upwards(tree, place / CAROM_TREE_WIDTH);
    tree->wear += WEAR_OF_MOVE;
}

typedef struct bulk_move {
    carom_tree *tree;
    const uint32_t *items;
    carom_box_table boxes;
} bulk_move;

static void set_leaves(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const bulk_move *move = context;
    for (size_t i = begin; i < end; i++) {
        const uint32_t place = move->tree->places.items[move->items[i]];
        node_set_child_box(&move->tree->nodes.items[place / CAROM_TREE_WIDTH], place % CAROM_TREE_WIDTH,
                           carom_box_of(move->boxes, move->items[i]));
    }
}

static carom_aabb refit_below(carom_tree *tree, uint32_t index) {
    carom_tree_node *node = &tree->nodes.items[index];
    for (uint32_t child = 0; node->height > 0 && child < node->count; child++) {
        node_set_child_box(node, child, refit_below(tree, node->children[child]));
    }
    return node_bounds(node);
}

static void refit_branches(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_tree *tree = context;
    carom_tree_node *root = &tree->nodes.items[tree->root];
    for (uint32_t child = (uint32_t)begin; child < end; child++) {
        node_set_child_box(root, child, refit_below(tree, root->children[child]));
    }
}

void carom_tree_move_many(carom_tree *tree, carom_pool *pool, const uint32_t *items, size_t count,
                          carom_box_table boxes) {
    if (count < FEWEST_TO_REFIT_ALL || count < tree->nodes.count / 3) {
        for (size_t i = 0; i < count; i++) {
            carom_tree_move(tree, items[i], carom_box_of(boxes, items[i]));
        }
        return;
    }
    carom_pool_run(pool, count, 1024, set_leaves, &(bulk_move){tree, items, boxes});
    carom_pool_run(pool, tree->nodes.items[tree->root].count, 1, refit_branches, tree);
    tree->wear += WEAR_OF_MOVE * count;
}

/* The fraction of its travel at which a box first meets another, or FLT_MAX. */
static float entry_fraction(carom_aabb box, vec3s travel, carom_aabb other) {
    float enter = 0;
    float leave = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const float near = other.min.raw[axis] - box.max.raw[axis];
        const float far = other.max.raw[axis] - box.min.raw[axis];
        const float distance = travel.raw[axis];
        if (fabsf(distance) < 1e-20f) {
            if (near > 0 || far < 0) return FLT_MAX;
            continue;
        }
        enter = max_of(enter, min_of(near / distance, far / distance));
        leave = min_of(leave, max_of(near / distance, far / distance));
    }
    /* Rounding must not hide a hit, nor a tie with one already found. */
    enter *= 1 - 8 * FLT_EPSILON;
    return enter <= leave ? enter : FLT_MAX;
}

typedef struct pending_child {
    float entry;
    uint32_t what;
    bool is_item;
} pending_child;

float carom_tree_cast(const carom_tree *tree, carom_aabb box, vec3s travel, float fraction,
                      float (*visit)(uint32_t item, float fraction, void *user), void *user) {
    if (tree->item_count == 0) return fraction;
    pending_child pending[CAROM_TREE_MAX_HEIGHT * CAROM_TREE_WIDTH];
    size_t count = 0;
    pending[count++] = (pending_child){.what = tree->root};
    const carom_aabb swept = aabb_sweep(box, travel);
    while (count > 0) {
        const pending_child next = pending[--count];
        if (next.entry > fraction) continue;
        if (next.is_item) {
            fraction = visit(next.what, fraction, user);
            continue;
        }
        const carom_tree_node *node = &tree->nodes.items[next.what];
        const size_t first = count;
        for (uint32_t hits = node_overlaps(node, &swept); hits != 0; hits &= hits - 1) {
            const uint32_t child = (uint32_t)__builtin_ctz(hits);
            const float entry = entry_fraction(box, travel, node_child_box(node, child));
            if (entry > fraction) continue;

            /* The nearest goes on top, since a hit there may rule out the rest. */
            size_t place = count++;
            for (; place > first && pending[place - 1].entry < entry; place--) {
                pending[place] = pending[place - 1];
            }
            pending[place] = (pending_child){entry, node->children[child], node->height == 0};
        }
    }
    return fraction;
}

static void visit_below(const carom_tree *tree, uint32_t index, uint32_t depth,
                        void (*visit)(carom_aabb, uint32_t, bool, void *), void *user) {
    const carom_tree_node *node = &tree->nodes.items[index];
    visit(node_bounds(node), depth, false, user);
    for (uint32_t child = 0; child < node->count; child++) {
        if (node->height == 0) {
            visit(node_child_box(node, child), depth + 1, true, user);
        } else {
            visit_below(tree, node->children[child], depth + 1, visit, user);
        }
    }
}

void carom_tree_visit(const carom_tree *tree, void (*visit)(carom_aabb box, uint32_t depth, bool leaf, void *user),
                      void *user) {
    if (tree->item_count > 0) visit_below(tree, tree->root, 0, visit, user);
}
