/* Which slots of an array are in use, by which generation of handle, and in what order they were taken. */
#ifndef CAROM_SCENE_ROSTER_H
#define CAROM_SCENE_ROSTER_H

#include "base/memory.h"

#define CAROM_NO_SLOT UINT32_MAX

typedef struct carom_roster_entry {
    uint32_t generation;
    uint32_t previous, next; /* slots, or CAROM_NO_SLOT */
    bool used;
} carom_roster_entry;

/* All zero is empty. */
typedef struct carom_roster {
    CAROM_ARRAY(carom_roster_entry) entries;
    uint32_t first, last; /* meaningful while `count` is above zero */
    size_t count;
} carom_roster;

static inline bool carom_roster_uses(const carom_roster *roster, size_t slot) {
    return slot < roster->entries.count && roster->entries.items[slot].used;
}

static inline bool carom_roster_holds(const carom_roster *roster, uint32_t slot, uint32_t generation) {
    return carom_roster_uses(roster, slot) && roster->entries.items[slot].generation == generation;
}

/* Makes room for a slot, so that entering it cannot fail. */
bool carom_roster_reserve(carom_heap *heap, carom_roster *roster, uint32_t slot);

/* Puts a reserved, unused slot last in the order. */
void carom_roster_enter(carom_roster *roster, uint32_t slot, uint32_t generation);
void carom_roster_leave(carom_roster *roster, uint32_t slot);

/* The slot after a handle's, or the first for generation zero. CAROM_NO_SLOT at the end and for a stale handle. */
uint32_t carom_roster_next(const carom_roster *roster, uint32_t slot, uint32_t generation);

bool carom_roster_copy(carom_heap *heap, carom_roster *roster, const carom_roster *source);

#endif
