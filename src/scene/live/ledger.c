#include "scene/live/ledger.h"

carom_ledger_entry *carom_ledger_find(const carom_ledger *ledger, carom_thing thing) {
    return carom_roster_holds(&ledger->roster, thing.slot, thing.generation) ? &ledger->entries.items[thing.slot]
                                                                             : NULL;
}

carom_thing carom_ledger_issue(carom_ledger *ledger, carom_kind kind) {
    if (ledger->vacated.count == 0) return (carom_thing){kind, (uint32_t)ledger->entries.count, 1};
    const uint32_t slot = ledger->vacated.items[--ledger->vacated.count];
    const uint32_t last = ledger->roster.entries.items[slot].generation;
    return (carom_thing){kind, slot, last == UINT32_MAX ? 1 : last + 1};
}

static bool is_kept(carom_kind kind) {
    return !carom_kind_class_of(kind)->next;
}

static void vacate(carom_ledger *ledger, uint32_t slot) {
    carom_record_release(ledger->entries.items[slot].record);
    ledger->entries.items[slot] = (carom_ledger_entry){0};
    carom_roster_leave(&ledger->roster, slot);
}

bool carom_ledger_enter(carom_heap *heap, carom_ledger *ledger, carom_thing thing, carom_ledger_entry entry) {
    const size_t slots = (size_t)thing.slot + 1;
    if (!carom_roster_reserve(heap, &ledger->roster, thing.slot) || !carom_reserve(heap, &ledger->entries, slots)) {
        return false;
    }
    /* With room for every slot, leaving cannot fail. */
    if (is_kept(thing.kind) && !carom_reserve(heap, &ledger->vacated, slots)) return false;
    while (ledger->entries.count < slots) {
        carom_append(&ledger->entries, (carom_ledger_entry){0});
    }
    carom_record_retain(entry.record);
    if (carom_roster_uses(&ledger->roster, thing.slot)) vacate(ledger, thing.slot);
    carom_roster_enter(&ledger->roster, thing.slot, thing.generation);
    ledger->entries.items[thing.slot] = entry;
    return true;
}

void carom_ledger_leave(carom_ledger *ledger, carom_thing thing) {
    if (!carom_ledger_find(ledger, thing)) return;
    vacate(ledger, thing.slot);
    if (is_kept(thing.kind)) carom_append(&ledger->vacated, thing.slot);
}

carom_thing carom_ledger_next(const carom_ledger *ledger, carom_kind kind, carom_thing thing) {
    const uint32_t slot = carom_roster_next(&ledger->roster, thing.slot, thing.generation);
    if (slot == CAROM_NO_SLOT) return (carom_thing){0};
    return (carom_thing){kind, slot, ledger->roster.entries.items[slot].generation};
}

bool carom_ledger_copy(carom_heap *heap, carom_ledger *ledger, const carom_ledger *source) {
    if (!carom_assign(heap, &ledger->entries, &source->entries)) return false;
    for (size_t slot = 0; slot < ledger->entries.count; slot++) {
        carom_record_retain(ledger->entries.items[slot].record);
    }
    return carom_roster_copy(heap, &ledger->roster, &source->roster) &&
           carom_reserve_exactly(heap, &ledger->vacated, source->vacated.capacity) &&
           carom_assign(heap, &ledger->vacated, &source->vacated);
}

void carom_ledger_release(carom_heap *heap, carom_ledger *ledger) {
    for (size_t slot = 0; slot < ledger->entries.count; slot++) {
        carom_record_release(ledger->entries.items[slot].record);
    }
    carom_free(heap, &ledger->roster.entries);
    carom_free(heap, &ledger->entries);
    carom_free(heap, &ledger->vacated);
    *ledger = (carom_ledger){0};
}
