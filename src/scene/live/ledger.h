/* What a scene knows of the things of one kind that were made from records: their order, and where they came from. */
#ifndef CAROM_SCENE_LIVE_LEDGER_H
#define CAROM_SCENE_LIVE_LEDGER_H

#include "scene/design/record.h"
#include "scene/roster.h"

typedef struct carom_ledger_entry {
    const carom_record *record; /* a reference, for a kept kind or to keep a name; otherwise NULL */
    carom_id id;
    carom_thing owner; /* the placed structure that it came with */
} carom_ledger_entry;

/* All zero is empty. An entry may outlive a thing that was removed through the world, until its slot is used again. */
typedef struct carom_ledger {
    carom_roster roster;
    CAROM_ARRAY(carom_ledger_entry) entries; /* by slot */
    carom_indices vacated;                   /* slots to hand out again */
} carom_ledger;

carom_ledger_entry *carom_ledger_find(const carom_ledger *ledger, carom_thing thing); /* NULL if it has none */

/* A handle for a new thing of a kept kind. */
carom_thing carom_ledger_issue(carom_ledger *ledger, carom_kind kind);

/* Takes its own reference to the record. False when out of memory. */
bool carom_ledger_enter(carom_heap *heap, carom_ledger *ledger, carom_thing thing, carom_ledger_entry entry);
void carom_ledger_leave(carom_ledger *ledger, carom_thing thing);

/* The entry after a thing's, or the first after the zero thing. The zero thing at the end. */
carom_thing carom_ledger_next(const carom_ledger *ledger, carom_kind kind, carom_thing thing);

/* `ledger` must be empty. Release it even if that fails. */
bool carom_ledger_copy(carom_heap *heap, carom_ledger *ledger, const carom_ledger *source);
void carom_ledger_release(carom_heap *heap, carom_ledger *ledger);

#endif
