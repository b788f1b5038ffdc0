/* Which bodies take part in a step. */
#include <string.h>

#include "physics/step.h"

/* Sorts the draft's awake bodies, and drops repeats. */
static bool sort_roster(carom_step *step) {
    carom_indices *awake = &step->next.awake;
    if (!carom_renew(step->heap, &step->keys, awake->count)) return false;
    for (size_t i = 0; i < awake->count; i++) {
        step->keys.items[i] = awake->items[i];
    }
    if (!carom_sort_unique_keys(step->heap, &step->keys, &step->scratch)) return false;
    awake->count = step->keys.count;
    for (size_t i = 0; i < awake->count; i++) {
        awake->items[i] = (uint32_t)step->keys.items[i];
    }
    step->plan.joints_stale = true;
    return true;
}

static bool reserve_rousals(carom_step *step) {
    const size_t islands = step->now->dormitory.islands.count;
    const size_t known = step->is_roused.count;
    if (!carom_reserve(step->heap, &step->next.roused, islands)) return false;
    if (islands <= known) return true;
    if (!carom_resize(step->heap, &step->is_roused, islands)) return false;
    memset(step->is_roused.items + known, 0, islands - known);
    return true;
}

bool carom_begin_draft(carom_step *step) {
    const carom_state *now = step->now;
    carom_draft *next = &step->next;
    step->dt = now->ledger.settings.timestep;
    step->settled_rousals = 0;
    step->first_round = true;
    next->events.count = next->cells.count = 0;
    atomic_store(&step->cells_used, 0);
    step->manifold_count = 0;
    atomic_store(&step->easing, false);

    if (!reserve_rousals(step) || !carom_assign(step->heap, &step->seekers, &now->reboxed) ||
        !carom_assign(step->heap, &next->awake, &now->awake)) {
        return false;
    }
    for (size_t i = 0; i < now->dormitory.waking.count; i++) {
        carom_rouse(step, now->dormitory.waking.items[i]);
    }
    if (!now->ledger.roster_stale) return true;

    next->awake.count = 0;
    for (size_t i = 0; i < now->awake.count; i++) {
        if (carom_is(now, now->awake.items[i], CAROM_AWAKE)) carom_append(&next->awake, now->awake.items[i]);
    }
    return sort_roster(step);
}

void carom_rouse(carom_step *step, uint32_t island) {
    if (step->is_roused.items[island]) return;
    step->is_roused.items[island] = true;
    carom_append(&step->next.roused, island);
}

bool carom_enlist_roused(carom_step *step) {
    const carom_dormitory *dormitory = &step->now->dormitory;
    if (step->settled_rousals == step->next.roused.count) return true;
    for (size_t i = step->settled_rousals; i < step->next.roused.count; i++) {
        const uint32_t island = step->next.roused.items[i];
        const carom_slice bodies = dormitory->islands.items[island].bodies;
        if (!carom_reserve_more(step->heap, &step->next.awake, bodies.count) ||
            !carom_reserve_more(step->heap, &step->seekers, bodies.count)) {
            return false;
        }
        for (uint32_t k = 0; k < bodies.count; k++) {
            /* An edit may have taken a body out since. */
            const uint32_t slot = dormitory->bodies.items[bodies.first + k];
            if (step->now->records.items[slot].island != island) continue;
            carom_append(&step->next.awake, slot);
            carom_append(&step->seekers, slot);
        }
    }
    return sort_roster(step);
}

static void rouse_if_asleep(carom_step *step, uint32_t slot) {
    const carom_state *now = step->now;
    if (carom_is(now, slot, CAROM_DYNAMIC) && !carom_is(now, slot, CAROM_AWAKE)) {
        carom_rouse(step, now->records.items[slot].island);
    }
}

bool carom_rouse_touched(carom_step *step) {
    if (!atomic_exchange(&step->touched_sleeper, false)) return true;
    for (size_t i = 0; i < step->next.pairs.count; i++) {
        const carom_pair *pair = &step->next.pairs.items[i];
        if (pair->manifold_count == 0) continue;
        rouse_if_asleep(step, pair->a);
        rouse_if_asleep(step, pair->b);
    }
    return true;
}
