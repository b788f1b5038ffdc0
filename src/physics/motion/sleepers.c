/* Choosing which bodies fall asleep at the end of a step. An island sleeps only as a whole. */
#include "physics/step.h"

/* Marks the islands in which every body is drowsy, and lists the drowsy bodies that are in none. */
static void find_drowsy(carom_step *step) {
    carom_draft *next = &step->next;
    for (size_t i = 0; i < next->awake.count; i++) {
        if (next->verdicts.items[i] != CAROM_VERDICT_DROWSY) continue;
        carom_island *island = carom_island_of(&step->plan, next->awake.items[i]);
        if (island) {
            island->falls_asleep = ++island->drowsy_count == island->members.count && !island->driven;
        } else {
            carom_append(&next->sleepers, next->awake.items[i]);
            carom_append(&next->island_sizes, 1);
        }
    }
}

bool carom_choose_sleepers(carom_step *step) {
    carom_draft *next = &step->next;
    const carom_plan *plan = &step->plan;
    next->sleepers.count = next->island_sizes.count = 0;
    if (!step->now->ledger.settings.sleep) return true;
    if (!carom_reserve(step->heap, &next->sleepers, next->awake.count) ||
        !carom_reserve(step->heap, &next->island_sizes, next->awake.count)) {
        return false;
    }
    find_drowsy(step);
    for (size_t i = 0; i < plan->islands.count; i++) {
        const carom_island *island = &plan->islands.items[i];
        if (!island->falls_asleep) continue;
        for (uint32_t k = 0; k < island->members.count; k++) {
            carom_append(&next->sleepers, plan->members.items[island->members.first + k]);
        }
        carom_append(&next->island_sizes, island->members.count);
    }
    return true;
}
