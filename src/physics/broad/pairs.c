/* Keeping the list of pairs up to date. Only a body whose box has changed looks for neighbours; what it finds is
 * sorted and merged into the last step's list, so the result does not depend on the trees or the threads. */
#include "physics/broad/tree_node.h"
#include "physics/contact/filter.h"
#include "physics/step.h"

enum { SEEKERS_PER_RUN = 128, PAIRS_PER_RUN = 4096, KEYS_PER_FLUSH = 512 };

typedef struct search {
    carom_step *step;
    atomic_size_t found; /* may pass the room that there is, in which case the search is repeated with more */
} search;

typedef struct seeker {
    search *search;
    const uint8_t *flags;
    uint32_t slot;
    size_t count;
    uint64_t keys[KEYS_PER_FLUSH];
} seeker;

static void flush(seeker *self) {
    carom_keys *keys = &self->search->step->keys;
    const size_t first = atomic_fetch_add_explicit(&self->search->found, self->count, memory_order_relaxed);
    if (self->count > 0 && first + self->count <= keys->capacity) {
        memcpy(keys->items + first, self->keys, self->count * sizeof(uint64_t));
    }
    self->count = 0;
}

static void note_neighbour(uint32_t other, void *user) {
    seeker *self = user;
    const unsigned own_flags = self->flags[self->slot];
    const unsigned its_flags = self->flags[other];
    const bool it_looks_too = (own_flags & its_flags & CAROM_REBOXED) && other < self->slot;
    if (other == self->slot || it_looks_too || !carom_types_meet(own_flags, its_flags)) return;
    self->keys[self->count++] = carom_pair_key(self->slot, other);
    if (self->count == KEYS_PER_FLUSH) flush(self);
}

static void seek(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    seeker self;
    self.search = context;
    self.count = 0;
    if (atomic_load_explicit(&self.search->found, memory_order_relaxed) > CAROM_MOST_PAIRS) return;
    const carom_step *step = self.search->step;
    self.flags = step->now->flags.items;
    for (size_t i = begin; i < end; i++) {
        self.slot = step->seekers.items[i];
        if (!carom_is(step->now, self.slot, CAROM_LIVE)) continue;
        const carom_aabb box = step->now->travels.items[self.slot].box;
        carom_tree_query(step->moving, box, note_neighbour, &self);
        carom_tree_query(step->still, box, note_neighbour, &self);
    }
    flush(&self);
}

static bool seek_neighbours(carom_step *step) {
    for (;;) {
        search job = {.step = step};
        carom_pool_run(step->pool, step->seekers.count, SEEKERS_PER_RUN, seek, &job);
        const size_t found = atomic_load(&job.found);
        const bool fitted = found <= step->keys.capacity;
        step->crowded = found > CAROM_MOST_PAIRS;
        if (step->crowded || !carom_renew(step->heap, &step->keys, found)) return false;
        if (fitted) return true;
    }
}

static const carom_pair *shelved_pairs(const carom_step *step, size_t rousal, size_t *count) {
    const carom_dormitory *dormitory = &step->now->dormitory;
    const carom_slice pairs = dormitory->islands.items[step->next.roused.items[rousal]].pairs;
    *count = pairs.count;
    return pairs.count > 0 ? &dormitory->pairs.items[pairs.first] : NULL;
}

static bool add_shelved_keys(carom_step *step) {
    for (size_t i = step->settled_rousals; i < step->next.roused.count; i++) {
        size_t count = 0;
        const carom_pair *pairs = shelved_pairs(step, i, &count);
        if (!carom_reserve_more(step->heap, &step->keys, count)) return false;
        for (size_t k = 0; k < count; k++) {
            carom_append(&step->keys, carom_key_of(&pairs[k]));
        }
    }
    return true;
}

/* The pairs of a woken island take up where they left off. */
static void restore_shelved_pairs(carom_step *step) {
    for (; step->settled_rousals < step->next.roused.count; step->settled_rousals++) {
        size_t count = 0;
        const carom_pair *pairs = shelved_pairs(step, step->settled_rousals, &count);
        for (size_t k = 0; k < count; k++) {
            *carom_pair_near_key(&step->next.pairs, carom_key_of(&pairs[k])) = pairs[k];
        }
    }
}

typedef struct merger {
    const carom_pairs *old;
    const carom_keys *keys;
    carom_run_tally *runs;
    carom_pair *out;  /* NULL: only count */
    bool first_round; /* the old pairs are the last step's */
} merger;

static size_t keys_below(const carom_keys *keys, uint64_t key) {
    size_t low = 0;
    for (size_t high = keys->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (keys->items[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static carom_pair new_pair(uint64_t key) {
    return (carom_pair){.a = (uint32_t)(key >> 32), .b = (uint32_t)key};
}

/* Merges one run of the old pairs with the keys that belong among them, and returns how many pairs that makes. */
static inline uint32_t merge_run(const merger *job, size_t run, carom_pair *out) {
    const carom_pairs *old = job->old;
    const size_t begin = run * PAIRS_PER_RUN;
    const size_t end = begin + PAIRS_PER_RUN < old->count ? begin + PAIRS_PER_RUN : old->count;
    const uint64_t *keys = job->keys->items;
    size_t key = run == 0 ? 0 : keys_below(job->keys, carom_key_of(&old->items[begin]));
    const size_t last_key =
        end == old->count ? job->keys->count : keys_below(job->keys, carom_key_of(&old->items[end]));

    uint32_t count = 0;
    for (size_t i = begin; i < end; i++) {
        carom_pair pair = old->items[i];
        if (job->first_round && (pair.flags & CAROM_PAIR_DEAD)) continue;
        for (; key < last_key && keys[key] < carom_key_of(&pair); key++, count++) {
            if (out) out[count] = new_pair(keys[key]);
        }
        key += key < last_key && keys[key] == carom_key_of(&pair);
        if (job->first_round) carom_set_pair_flags(&pair, CAROM_PAIR_PASSING_FLAGS, false);
        if (out) out[count] = pair;
        count++;
    }
    for (; key < last_key; key++, count++) {
        if (out) out[count] = new_pair(keys[key]);
    }
    return count;
}

static void merge_runs(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const merger *job = context;
    for (size_t run = begin; run < end; run++) {
        if (job->out) {
            merge_run(job, run, job->out + job->runs[run].count);
        } else {
            job->runs[run].count = merge_run(job, run, NULL);
        }
    }
}

static bool merge(carom_step *step, const carom_pairs *old, carom_pairs *out) {
    const size_t runs = old->count > 0 ? carom_run_count(old->count, PAIRS_PER_RUN) : 1;
    if (!carom_renew(step->heap, &step->tallies, runs)) return false;
    merger job = {old, &step->keys, step->tallies.items, NULL, step->first_round};
    carom_pool_run(step->pool, runs, 1, merge_runs, &job);
    if (!carom_renew(step->heap, out, carom_sum_tallies(job.runs, runs))) return false;
    job.out = out->items;
    if (out->count > 0) carom_pool_run(step->pool, runs, 1, merge_runs, &job);
    return true;
}

bool carom_find_pairs(carom_step *step) {
    if (!seek_neighbours(step) || !add_shelved_keys(step) ||
        !carom_sort_unique_keys(step->heap, &step->keys, &step->scratch)) {
        return false;
    }
    if (!step->first_round) carom_swap(&step->next.pairs, &step->spare_pairs);
    if (!merge(step, step->first_round ? &step->now->pairs : &step->spare_pairs, &step->next.pairs)) return false;
    restore_shelved_pairs(step);
    step->seekers.count = 0;
    step->first_round = false;
    return true;
}
