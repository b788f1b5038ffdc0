/* The narrow phase: bringing every pair's manifolds up to date. */
#include "physics/contact/filter.h"
#include "physics/contact/rebuild.h"

enum { PAIRS_PER_RUN = 256, PAIRS_AHEAD = 8 };

/* A body that moves further than this share of its thickness in a step could pass through a neighbour that is
 * travelling with it, should that be stopped. */
static const float safe_travel_over_thickness = 0.4f;

typedef struct worker_state {
    _Alignas(CAROM_CACHE_LINE) carom_writer writer;
    size_t manifolds_written;
    size_t pairs_left_undone;
} worker_state;

/* Decides whether a pair is still one. */
static bool vet(const carom_state *now, carom_pair *pair) {
    const unsigned flags_a = now->flags.items[pair->a];
    const unsigned flags_b = now->flags.items[pair->b];
    const unsigned either = flags_a | flags_b;
    if (!(flags_a & flags_b & CAROM_LIVE)) return false;
    if ((either & CAROM_REBOXED) && !aabb_overlap(now->travels.items[pair->a].box, now->travels.items[pair->b].box)) {
        return false;
    }
    if ((pair->flags & CAROM_PAIR_VETTED) && !(either & CAROM_EDITED)) return true;
    pair->slack = 0;
    carom_set_pair_flags(pair, CAROM_PAIR_VETTED, true);
    carom_set_pair_flags(pair, CAROM_PAIR_SENSOR, either & CAROM_SENSOR);
    return carom_may_meet(now, pair->a, pair->b);
}

static float allowance_for_stops(const carom_state *now, const carom_pair *pair) {
    const carom_collider *a = &now->colliders.items[pair->a];
    const carom_collider *b = &now->colliders.items[pair->b];
    const float safe = safe_travel_over_thickness * min_of(a->thickness, b->thickness);
    const float travel2 =
        min_of(v3_length2(now->travels.items[pair->a].ahead), v3_length2(now->travels.items[pair->b].ahead));
    return travel2 > square(safe) ? sqrtf(travel2) - safe : 0;
}

/* Spends the pair's slack on the last step's motion, and says whether what is left covers the next step's. */
static bool is_still_valid(const carom_state *now, carom_pair *pair, float allowance) {
    if (pair->slack <= 0 || (pair->flags & CAROM_PAIR_EASING)) return false;
    const carom_travel *a = &now->travels.items[pair->a];
    const carom_travel *b = &now->travels.items[pair->b];
    pair->slack -= v3_length(v3_sub(b->moved, a->moved)) + a->turned + b->turned;
    const float spare = pair->slack - a->turn_ahead - b->turn_ahead - allowance;
    return spare > 0 && square(spare) > v3_length2(v3_sub(b->ahead, a->ahead));
}

static void reuse(carom_writer *writer, const carom_pair *pair, const carom_manifold *old) {
    const uint32_t cells = carom_run_cells(old, pair->manifold_count);
    carom_cell *copy = carom_writer_take(writer, cells);
    for (uint32_t i = 0; copy && i < cells; i++) {
        copy[i] = ((const carom_cell *)old)[i];
    }
    writer->manifold_count = pair->manifold_count;
}

static bool is_asleep(const carom_state *now, uint32_t slot) {
    return (now->flags.items[slot] & (CAROM_DYNAMIC | CAROM_AWAKE)) == CAROM_DYNAMIC;
}

/* Leaves the pair as it was if its manifolds do not fit. */
static void update(carom_writer *writer, carom_pair *stored) {
    const carom_state *now = writer->step->now;
    carom_pair pair = *stored;
    carom_writer_begin_pair(writer);
    if (!vet(now, &pair)) {
        carom_set_pair_flags(&pair, CAROM_PAIR_DEAD, true);
    } else if (!(pair.flags & CAROM_PAIR_SENSOR)) {
        const carom_cells *cells = pair.flags & CAROM_PAIR_DORMANT ? &now->dormitory.cells : &now->cells;
        const carom_manifold *old = pair.manifold_count > 0 ? carom_manifold_at(cells, pair.cell) : NULL;
        const float allowance = allowance_for_stops(now, &pair);
        if (!is_still_valid(now, &pair, allowance)) {
            carom_rebuild_pair(writer, &pair, old, allowance);
        } else if (old) {
            reuse(writer, &pair, old);
        }
    }
    if (writer->full) return;

    pair.cell = writer->first;
    pair.manifold_count = writer->manifold_count;
    carom_set_pair_flags(&pair, CAROM_PAIR_DORMANT, false);
    carom_set_pair_flags(&pair, CAROM_PAIR_UPDATED, true);
    *stored = pair;
    if (pair.manifold_count > 0 && (is_asleep(now, pair.a) || is_asleep(now, pair.b))) {
        atomic_store_explicit(&writer->step->touched_sleeper, true, memory_order_relaxed);
    }
}

/* The pairs are in the order of their first bodies, but all else about them lies anywhere in memory. */
CAROM_PREFETCHER prefetch(const carom_state *now, const carom_pair *pair) {
    __builtin_prefetch(&now->travels.items[pair->b]);
    __builtin_prefetch(&now->colliders.items[pair->b]);
    __builtin_prefetch(&now->motions.items[pair->b]);
    if (pair->manifold_count > 0 && !(pair->flags & CAROM_PAIR_DORMANT)) {
        carom_prefetch_manifold(&now->cells, pair->cell);
    }
}

static void update_run(void *context, size_t begin, size_t end, uint32_t worker) {
    worker_state *self = (worker_state *)context + worker;
    carom_pair *pairs = self->writer.step->next.pairs.items;
    for (size_t i = begin; i < end && i < begin + PAIRS_AHEAD; i++) {
        prefetch(self->writer.step->now, &pairs[i]);
    }
    for (size_t i = begin; i < end; i++) {
        if (i + PAIRS_AHEAD < end) prefetch(self->writer.step->now, &pairs[i + PAIRS_AHEAD]);
        if (pairs[i].flags & CAROM_PAIR_UPDATED) continue;
        update(&self->writer, &pairs[i]);
        if (self->writer.full) {
            self->pairs_left_undone += end - i;
            return;
        }
        self->manifolds_written += self->writer.manifold_count;
    }
}

bool carom_update_contacts(carom_step *step) {
    carom_draft *next = &step->next;
    if (!carom_renew(step->heap, &step->scratch, step->threads * sizeof(worker_state))) return false;
    worker_state *workers = (worker_state *)step->scratch.items;

    /* Room that is made now costs no copy. */
    const size_t expected =
        step->now->cells.count + step->now->cells.count / 64 + 2 * (size_t)CAROM_CELLS_PER_BLOCK * step->threads;
    if (next->cells.count == 0 && !carom_renew(step->heap, &next->cells, expected)) return false;

    /* No contact is dropped: whatever does not fit is done again with more room. */
    for (;;) {
        for (uint32_t i = 0; i < step->threads; i++) {
            workers[i] = (worker_state){.writer.step = step};
        }
        carom_pool_run(step->pool, next->pairs.count, PAIRS_PER_RUN, update_run, workers);
        next->cells.count = atomic_load(&step->cells_used);
        size_t undone = 0;
        for (uint32_t i = 0; i < step->threads; i++) {
            step->manifold_count += workers[i].manifolds_written;
            undone += workers[i].pairs_left_undone;
        }
        if (undone == 0) return true;
        const size_t more = undone + (size_t)CAROM_CELLS_PER_BLOCK * (step->threads + 1);
        if (!carom_reserve(step->heap, &next->cells, next->cells.capacity + more)) return false;
    }
}
