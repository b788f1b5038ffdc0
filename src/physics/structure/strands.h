/* Strands, the capsules that particles and sticks collide as, and a tree over them.
 *
 * The tree bounds both where its strands are and how far they travel, so parts that move together are not taken to be
 * closing, however fast they go. It is refitted in every step and rebuilt when worn. No result depends on its shape. */
#ifndef CAROM_PHYSICS_STRUCTURE_STRANDS_H
#define CAROM_PHYSICS_STRUCTURE_STRANDS_H

#include "base/pool.h"
#include "physics/structure/layout.h"

enum { CAROM_STRAND_FANOUT = 16, CAROM_STRAND_LEVELS = 9 };

static inline uint32_t carom_strand_of_particle(uint32_t slot) {
    return 2 * slot;
}
static inline uint32_t carom_strand_of_stick(uint32_t slot) {
    return 2 * slot + 1;
}
static inline bool carom_strand_is_stick(uint32_t strand) {
    return strand % 2 == 1;
}
static inline uint32_t carom_strand_slot(uint32_t strand) {
    return strand / 2;
}

/* A particle that one of its sticks wholly covers has no entry: that stick's answers for it. */
typedef struct carom_strand_entry {
    uint32_t ends[2];
    uint32_t strand;
    float radius;
    bool answers_for[2];
} carom_strand_entry;

enum { CAROM_KIN = 8 };

/* A particle, and those that short sticks join it to, with itself again in any spare places. Strands whose particles
 * are kin do not collide. In a cloth each would be forever about to touch a dozen others. */
typedef struct carom_kin {
    _Alignas(32) uint32_t particles[CAROM_KIN];
} carom_kin;

/* Where a particle is expected to go in this step, and by how much that may be wrong. */
typedef struct carom_forecast {
    vec3s position;
    float slack;
    vec3s travel;
    float padding; /* so that it can be read as two quads */
} carom_forecast;

typedef struct carom_strand_bounds {
    carom_aabb box, travel;
} carom_strand_bounds;

enum { CAROM_BOUNDS_FLOATS = sizeof(carom_strand_bounds) / sizeof(float) };

/* The bounds of a node's children, side by side. Those that it lacks are inside out. */
typedef struct carom_strand_node {
    _Alignas(CAROM_CACHE_LINE) float bounds[CAROM_BOUNDS_FLOATS][CAROM_STRAND_FANOUT];
} carom_strand_node;

/* The children of node i are the nodes of the level below, or the entries, from i * CAROM_STRAND_FANOUT on. */
typedef struct carom_strand_tree {
    CAROM_ARRAY(carom_strand_entry) entries;
    CAROM_ARRAY(carom_kin) kin; /* by particle, and one more that the widest lanes may read */
    CAROM_ARRAY(carom_strand_node) nodes;
    carom_slice levels[CAROM_STRAND_LEVELS]; /* the leaves first */
    uint32_t level_count;                    /* at least 2, unless it is empty */
    float built_area;                        /* of its leaves when they were first fitted */
} carom_strand_tree;

typedef struct carom_structure_kernels carom_structure_kernels;

/* Lists the strands, after which the tree must be fitted. `scratch` is working memory. */
bool carom_list_strands(carom_heap *heap, carom_strand_tree *tree, const carom_structure_state *state,
                        carom_bytes *scratch);
bool carom_fit_strand_tree(carom_heap *heap, carom_strand_tree *tree, const carom_forecast *forecasts,
                           const carom_structure_kernels *kernels, carom_pool *pool, carom_bytes *scratch);

static inline carom_strand_bounds carom_child_bounds(const carom_strand_node *node, uint32_t child) {
    union {
        float floats[CAROM_BOUNDS_FLOATS];
        carom_strand_bounds bounds;
    } read;
    for (int i = 0; i < CAROM_BOUNDS_FLOATS; i++) {
        read.floats[i] = node->bounds[i][child];
    }
    return read.bounds;
}

static inline carom_strand_bounds carom_leaf_bounds(const carom_strand_tree *tree, uint32_t leaf) {
    return carom_child_bounds(&tree->nodes.items[tree->levels[1].first + leaf / CAROM_STRAND_FANOUT],
                              leaf % CAROM_STRAND_FANOUT);
}

static inline uint32_t carom_leaf_size(const carom_strand_tree *tree, uint32_t leaf) {
    const size_t rest = tree->entries.count - (size_t)leaf * CAROM_STRAND_FANOUT;
    return rest < CAROM_STRAND_FANOUT ? (uint32_t)rest : CAROM_STRAND_FANOUT;
}

/* All that it may pass through in the step. */
static inline carom_aabb carom_swept_bounds(carom_strand_bounds bounds) {
    return (carom_aabb){v3_add(bounds.box.min, v3_min(bounds.travel.min, v3_zero())),
                        v3_add(bounds.box.max, v3_max(bounds.travel.max, v3_zero()))};
}

/* Visits the entries whose swept bounds a box meets as it moves by `travel`. */
void carom_strand_tree_query(const carom_strand_tree *tree, carom_aabb box, vec3s travel,
                             void (*visit)(const carom_strand_entry *entry, void *user), void *user);

/* A particle's entry, whether or not it has one in the tree. */
static inline carom_strand_entry carom_particle_entry(const carom_structure_state *state, uint32_t slot) {
    return (carom_strand_entry){{slot, slot}, carom_strand_of_particle(slot), state->motions.items[slot].radius, {0}};
}

static inline carom_strand_entry carom_stick_entry(const carom_structure_state *state, uint32_t slot) {
    const uint32_t *own = state->sticks.items[slot].ends;
    return (carom_strand_entry){{own[0], own[1]}, carom_strand_of_stick(slot), carom_stick_radius(state, slot), {0}};
}

static inline carom_strand_entry carom_entry_of(const carom_structure_state *state, uint32_t strand) {
    const uint32_t slot = carom_strand_slot(strand);
    return carom_strand_is_stick(strand) ? carom_stick_entry(state, slot) : carom_particle_entry(state, slot);
}

static inline bool carom_stick_collides(const carom_stick_record *record) {
    return carom_stick_works(record) && !record->ghost;
}

#endif
