/* Which strands are near which bodies and strands, and whom that wakes. */
#include "physics/structure/touch/search.h"

#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"

enum { LEAVES_PER_RUN = 16, BODIES_PER_RUN = 256 };

static bool has_too_many(const carom_structure_step *own) {
    return atomic_load_explicit(&own->found_count, memory_order_relaxed) > CAROM_MOST_PAIRS;
}

/* ---- Awake strands and any bodies ---- */

typedef struct leaf_search {
    carom_step *step;
    uint32_t leaf;
} leaf_search;

static void try_leaf(uint32_t body, void *user) {
    const leaf_search *search = user;
    carom_step *step = search->step;
    const carom_strand_tree *tree = &step->structures.tree;
    const carom_aabb box = step->now->travels.items[body].box;
    for (uint32_t i = 0; i < carom_leaf_size(tree, search->leaf); i++) {
        const carom_strand_entry *entry = &tree->entries.items[(size_t)search->leaf * CAROM_STRAND_FANOUT + i];
        const bool near =
            aabb_overlap(carom_swept_bounds(carom_child_bounds(&tree->nodes.items[search->leaf], i)), box);
        if (near && carom_particle_is_awake(step, entry->ends[0])) carom_touch_body(step, entry, body);
    }
}

/* ---- Pairs of strands ---- */

static float mobility_of(const carom_structure_state *state, const carom_strand_entry *entry) {
    return state->motions.items[entry->ends[0]].inverse_mass + state->motions.items[entry->ends[1]].inverse_mass;
}

static void add_pair(const carom_strand_pair *pair, void *user) {
    carom_step *step = user;
    const carom_structure_state *state = &step->now->structures;
    const carom_strand_entry *a = pair->entries[0];
    const carom_strand_entry *b = pair->entries[1];
    const bool either_awake = carom_particle_is_awake(step, a->ends[0]) || carom_particle_is_awake(step, b->ends[0]);
    if (!either_awake || mobility_of(state, a) + mobility_of(state, b) == 0 ||
        !carom_filters_meet(state->particles.items[a->ends[0]].filter, state->particles.items[b->ends[0]].filter)) {
        return;
    }
    const carom_structure_touch touch = {
        .memory.key = carom_touch_key(a->strand, CAROM_OTHER_STRAND | b->strand),
        .ends = {a->ends[0], a->ends[1], b->ends[0], b->ends[1]},
        .shares = {pair->shares[0], pair->shares[1]},
        .normal = pair->normal,
        .gap = pair->gap,
        .radius = a->radius + b->radius,
        .friction = sqrtf(carom_strand_friction(state, a->ends) * carom_strand_friction(state, b->ends)),
        .kind = CAROM_TOUCH_PAIR,
    };
    carom_add_touch(&step->structures, &touch);
}

static void search_leaves(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    const carom_structure_step *own = &step->structures;
    if (has_too_many(own)) return;
    for (leaf_search search = {step, (uint32_t)begin}; search.leaf < end; search.leaf++) {
        const carom_aabb box = carom_swept_bounds(carom_leaf_bounds(&own->tree, search.leaf));
        carom_tree_query(step->still, box, try_leaf, &search);
        carom_tree_query(step->moving, box, try_leaf, &search);
    }
    step->kernels->structures->find_pairs(&own->tree, own->forecasts.items, (uint32_t)begin, (uint32_t)end, add_pair,
                                          step);
}

/* ---- Sleeping strands and awake bodies ---- */

typedef struct body_search {
    carom_step *step;
    carom_aabb beds; /* around all that have not been roused */
    uint32_t body;
} body_search;

static void try_sleeper(const carom_strand_entry *entry, void *user) {
    const body_search *search = user;
    if (!carom_particle_is_awake(search->step, entry->ends[0])) carom_touch_body(search->step, entry, search->body);
}

static void search_bodies(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    body_search search = *(const body_search *)context;
    if (has_too_many(&search.step->structures)) return;
    for (size_t i = begin; i < end; i++) {
        search.body = search.step->next.awake.items[i];
        const carom_aabb box = search.step->now->travels.items[search.body].box;
        if (aabb_overlap(box, search.beds)) {
            carom_strand_tree_query(&search.step->structures.tree, box, v3_zero(), try_sleeper, &search);
        }
    }
}

static void search_beds(carom_step *step) {
    const carom_structure_state *state = &step->now->structures;
    body_search search = {.step = step, .beds = aabb_empty()};
    for (size_t i = 0; i < state->beds.count; i++) {
        const carom_bed *bed = &state->beds.items[i];
        if (bed->in_use && !step->structures.roused.items[i]) search.beds = aabb_union(search.beds, bed->box);
    }
    const bool any_asleep = search.beds.min.x <= search.beds.max.x;
    if (any_asleep) {
        carom_pool_run(step->pool, step->next.awake.count, BODIES_PER_RUN, search_bodies, &search);
    }
}

/* ---- Fastenings and props ---- */

static void add_fastening(carom_step *step, uint32_t slot) {
    const carom_state *now = step->now;
    const carom_particle_motion *particle = &now->structures.motions.items[slot];
    const uint32_t body = now->structures.particles.items[slot].body.slot;
    if (!carom_is(now, body, CAROM_LIVE) || !carom_is_fastened_to(now, slot, body) ||
        !(carom_particle_is_awake(step, slot) || carom_body_is_awake(step, body)) ||
        particle->inverse_mass + now->colliders.items[body].inverse_mass == 0) {
        return;
    }
    const carom_motion *motion = &now->motions.items[body];
    const vec3s anchor = v3_sub(now->structures.particles.items[slot].anchor, now->colliders.items[body].center);
    const vec3s arm = quat_rotate(motion->rotation, anchor);
    const carom_structure_touch touch = {
        .memory.key = carom_touch_key(carom_strand_of_particle(slot), body),
        .ends = {slot, slot},
        .arm = arm,
        .offset = v3_sub(carom_offset_to_particle(motion, particle), arm),
        .radius = particle->radius,
        .kind = CAROM_TOUCH_FASTENING,
    };
    carom_add_touch(&step->structures, &touch);
}

static void add_prop(carom_step *step, uint32_t index) {
    const carom_prop *prop = &step->structures.props.items[index];
    const carom_strand_entry entry = carom_entry_of(&step->now->structures, prop->strand);
    const carom_structure_touch touch = {
        .memory = {.key = carom_touch_key(prop->strand, prop->body), .feature = CAROM_NONE - prop->number},
        .ends = {entry.ends[0], entry.ends[1], index},
        .shares = {prop->share},
        .arm = prop->arm,
        .radius = entry.radius,
        .kind = CAROM_TOUCH_PROP,
    };
    carom_add_touch(&step->structures, &touch);
}

static bool search_all(carom_step *step) {
    carom_structure_step *own = &step->structures;
    do {
        const size_t expected = atomic_exchange(&own->found_count, 0);
        if (!carom_renew(step->heap, &own->found, expected)) return false;
        if (own->any_awake && own->tree.level_count > 0) {
            carom_pool_run(step->pool, own->tree.levels[0].count, LEAVES_PER_RUN, search_leaves, step);
        }
        search_beds(step);
        for (size_t i = 0; i < own->layout.fastened.count; i++) {
            add_fastening(step, own->layout.fastened.items[i]);
        }
        for (uint32_t i = 0; i < own->props.count; i++) {
            add_prop(step, i);
        }
        step->crowded = has_too_many(own);
        if (step->crowded) {
            atomic_store(&own->found_count, 0); /* or the next step would make room for as many */
            return false;
        }
    } while (atomic_load(&own->found_count) > own->found.capacity);
    own->found.count = atomic_load(&own->found_count);
    return true;
}

/* True if it was asleep. */
static bool rouse_particle(carom_step *step, uint32_t slot) {
    if (carom_particle_is_awake(step, slot)) return false;
    step->structures.roused.items[step->now->structures.motions.items[slot].bed] = true;
    step->structures.any_awake = true;
    return true;
}

static bool rouse_touched_beds(carom_step *step) {
    const carom_structure_touches *found = &step->structures.found;
    bool roused = false;
    for (size_t i = 0; step->now->structures.beds.count > 0 && i < found->count; i++) {
        roused |= rouse_particle(step, found->items[i].ends[0]);
        if (carom_touch_is_pair(&found->items[i])) roused |= rouse_particle(step, found->items[i].ends[2]);
    }
    return roused;
}

static void rouse_touched_bodies(carom_step *step) {
    const carom_structure_touches *touches = &step->structures.touches;
    for (size_t i = 0; i < touches->count; i++) {
        if (!carom_touch_grips(&touches->items[i])) continue;
        const uint32_t island = step->now->records.items[carom_touch_other(&touches->items[i])].island;
        if (island != CAROM_NONE) carom_rouse(step, island);
    }
}

bool carom_find_structure_touches(carom_step *step) {
    do {
        if (!search_all(step)) return false;
    } while (rouse_touched_beds(step));
    if (!carom_gather_touches(step)) return false;
    rouse_touched_bodies(step);
    return true;
}
