/* Moving islands into and out of the dormitory, where no step looks at them. */
#include <string.h>

#include "physics/world.h"

static uint32_t cells_of(const carom_cells *cells, const carom_pair *pair) {
    return carom_run_cells(carom_manifold_at(cells, pair->cell), pair->manifold_count);
}

bool carom_reserve_dormitory(carom_world *world) {
    const carom_draft *next = &world->step.next;
    if (next->sleepers.count == 0) return true;
    size_t pairs = 0;
    size_t cells = 0;
    for (size_t i = 0; i < next->pairs.count; i++) {
        const carom_pair *pair = &next->pairs.items[i];
        if (pair->manifold_count == 0 || !carom_island_between(&world->step, pair->a, pair->b)->falls_asleep) {
            continue;
        }
        pairs++;
        cells += cells_of(&next->cells, pair);
    }
    carom_dormitory *dormitory = &world->state.dormitory;
    return carom_reserve_more(&world->heap, &dormitory->islands, next->island_sizes.count) &&
           carom_reserve_more(&world->heap, &dormitory->bodies, next->sleepers.count) &&
           carom_reserve_more(&world->heap, &dormitory->pairs, pairs) &&
           carom_reserve_more(&world->heap, &dormitory->cells, cells);
}

/* Moves a run of items down to the end of what has been kept so far. */
static void keep_run(carom_array *array, size_t item_size, carom_slice *slice) {
    char *items = array->items;
    if (slice->count > 0) {
        memmove(items + array->count * item_size, items + slice->first * item_size, slice->count * item_size);
    }
    slice->first = (uint32_t)array->count;
    array->count += slice->count;
}

static void reclaim_space(carom_state *state) {
    carom_dormitory *dormitory = &state->dormitory;
    const size_t islands = dormitory->islands.count;
    dormitory->islands.count = dormitory->bodies.count = dormitory->pairs.count = dormitory->cells.count = 0;
    for (size_t i = 0; i < islands; i++) {
        carom_sleeping_island island = dormitory->islands.items[i];
        if (island.gone) continue;
        const uint32_t cells_moved = island.cells.first - (uint32_t)dormitory->cells.count;
        keep_run(&dormitory->bodies.untyped, sizeof(uint32_t), &island.bodies);
        keep_run(&dormitory->pairs.untyped, sizeof(carom_pair), &island.pairs);
        keep_run(&dormitory->cells.untyped, sizeof(carom_cell), &island.cells);
        for (uint32_t k = 0; k < island.pairs.count; k++) {
            dormitory->pairs.items[island.pairs.first + k].cell -= cells_moved;
        }
        for (uint32_t k = 0; k < island.bodies.count; k++) {
            const uint32_t slot = dormitory->bodies.items[island.bodies.first + k];
            state->records.items[slot].island = (uint32_t)dormitory->islands.count;
        }
        carom_append(&dormitory->islands, island);
    }
    state->ledger.woken_sleepers = 0;
}

void carom_wake_roused(carom_world *world) {
    carom_state *state = &world->state;
    carom_dormitory *dormitory = &state->dormitory;
    const carom_indices *roused = &world->step.next.roused;
    for (size_t i = 0; i < roused->count; i++) {
        carom_sleeping_island *island = &dormitory->islands.items[roused->items[i]];
        for (uint32_t k = 0; k < island->bodies.count; k++) {
            const uint32_t slot = dormitory->bodies.items[island->bodies.first + k];
            if (state->records.items[slot].island != roused->items[i]) continue;
            state->records.items[slot].island = CAROM_NONE;
            carom_set_flags(state, slot, CAROM_AWAKE, true);
            carom_tree_remove(&world->still, slot);
            carom_tree_insert(&world->moving, slot, state->travels.items[slot].box);
        }
        island->gone = true;
        state->ledger.woken_sleepers += island->bodies.count;
    }
    dormitory->waking.count = 0;
    if (2 * state->ledger.woken_sleepers > dormitory->bodies.count) reclaim_space(state);
}

static void put_body_to_sleep(carom_world *world, uint32_t slot, uint32_t island) {
    carom_state *state = &world->state;
    carom_motion *motion = &state->motions.items[slot];
    carom_travel *travel = &state->travels.items[slot];
    motion->velocity = motion->spin = v3_zero();
    *travel = (carom_travel){.box = travel->box, .substeps = travel->substeps};
    carom_mirror(world, slot);

    state->records.items[slot].island = island;
    carom_set_flags(state, slot, CAROM_AWAKE, false);
    carom_tree_remove(&world->moving, slot);
    carom_tree_insert(&world->still, slot, travel->box);
    carom_append(&state->dormitory.bodies, slot);
}

/* The island that a pair's manifolds are to be kept with, or NULL if it stays awake or has none. */
static carom_sleeping_island *home_of(carom_state *state, const carom_pair *pair) {
    const uint32_t slot = carom_dynamic_end(state, pair->a, pair->b);
    if (pair->manifold_count == 0 || carom_is(state, slot, CAROM_AWAKE)) return NULL;
    return &state->dormitory.islands.items[state->records.items[slot].island];
}

static void allot_room(carom_state *state, size_t first_new_island) {
    carom_dormitory *dormitory = &state->dormitory;
    for (size_t i = 0; i < state->pairs.count; i++) {
        carom_sleeping_island *island = home_of(state, &state->pairs.items[i]);
        if (!island) continue;
        island->pairs.count++;
        island->cells.count += cells_of(&state->cells, &state->pairs.items[i]);
    }
    for (size_t i = first_new_island; i < dormitory->islands.count; i++) {
        carom_sleeping_island *island = &dormitory->islands.items[i];
        const carom_slice pairs = {.first = (uint32_t)dormitory->pairs.count};
        const carom_slice cells = {.first = (uint32_t)dormitory->cells.count};
        dormitory->pairs.count += island->pairs.count;
        dormitory->cells.count += island->cells.count;
        island->pairs = pairs;
        island->cells = cells;
    }
}

/* Pairs with nothing awake leave the list, except that a sensor goes on sensing. */
static void shelve_pairs(carom_state *state) {
    carom_dormitory *dormitory = &state->dormitory;
    size_t kept = 0;
    for (size_t i = 0; i < state->pairs.count; i++) {
        carom_pair pair = state->pairs.items[i];
        carom_sleeping_island *island = home_of(state, &pair);
        if (island) {
            const uint32_t cells = cells_of(&state->cells, &pair);
            const uint32_t cell = island->cells.first + island->cells.count;
            memcpy(&dormitory->cells.items[cell], &state->cells.items[pair.cell], cells * sizeof(carom_cell));
            island->cells.count += cells;
            pair.cell = cell;
            carom_set_pair_flags(&pair, CAROM_PAIR_PASSING_FLAGS, false);
            carom_set_pair_flags(&pair, CAROM_PAIR_DORMANT, true);
            dormitory->pairs.items[island->pairs.first + island->pairs.count++] = pair;
        } else if (carom_is(state, pair.a, CAROM_AWAKE) || carom_is(state, pair.b, CAROM_AWAKE) ||
                   (pair.flags & (CAROM_PAIR_TOUCHING | CAROM_PAIR_DEAD)) == CAROM_PAIR_TOUCHING) {
            state->pairs.items[kept++] = pair;
        }
    }
    state->pairs.count = kept;
}

void carom_put_to_sleep(carom_world *world) {
    carom_state *state = &world->state;
    carom_dormitory *dormitory = &state->dormitory;
    const carom_draft *next = &world->step.next;
    if (next->sleepers.count == 0) return;

    const size_t first_new_island = dormitory->islands.count;
    const uint32_t *slot = next->sleepers.items;
    for (size_t i = 0; i < next->island_sizes.count; i++) {
        const carom_slice bodies = {(uint32_t)dormitory->bodies.count, next->island_sizes.items[i]};
        for (uint32_t k = 0; k < bodies.count; k++) {
            put_body_to_sleep(world, *slot++, (uint32_t)dormitory->islands.count);
        }
        carom_append(&dormitory->islands, (carom_sleeping_island){.bodies = bodies});
    }
    allot_room(state, first_new_island);
    shelve_pairs(state);
    state->ledger.roster_stale = true;
}
