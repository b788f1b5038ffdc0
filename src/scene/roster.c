#include "scene/roster.h"

bool carom_roster_reserve(carom_heap *heap, carom_roster *roster, uint32_t slot) {
    if (!carom_reserve(heap, &roster->entries, (size_t)slot + 1)) return false;
    while (roster->entries.count <= slot) {
        carom_append(&roster->entries, (carom_roster_entry){0});
    }
    return true;
}

void carom_roster_enter(carom_roster *roster, uint32_t slot, uint32_t generation) {
    carom_roster_entry *entries = roster->entries.items;
    entries[slot] = (carom_roster_entry){generation, CAROM_NO_SLOT, CAROM_NO_SLOT, true};
    if (roster->count == 0) {
        roster->first = slot;
    } else {
        entries[slot].previous = roster->last;
        entries[roster->last].next = slot;
    }
    roster->last = slot;
    roster->count++;
}

void carom_roster_leave(carom_roster *roster, uint32_t slot) {
    carom_roster_entry *entries = roster->entries.items;
    const uint32_t previous = entries[slot].previous;
    const uint32_t next = entries[slot].next;
    *(previous == CAROM_NO_SLOT ? &roster->first : &entries[previous].next) = next;
    *(next == CAROM_NO_SLOT ? &roster->last : &entries[next].previous) = previous;
    entries[slot].used = false;
    roster->count--;
}

uint32_t carom_roster_next(const carom_roster *roster, uint32_t slot, uint32_t generation) {
    if (generation == 0) return roster->count > 0 ? roster->first : CAROM_NO_SLOT;
    return carom_roster_holds(roster, slot, generation) ? roster->entries.items[slot].next : CAROM_NO_SLOT;
}

bool carom_roster_copy(carom_heap *heap, carom_roster *roster, const carom_roster *source) {
    if (!carom_assign(heap, &roster->entries, &source->entries)) return false;
    roster->first = source->first;
    roster->last = source->last;
    roster->count = source->count;
    return true;
}
