/* The inside of a record: only those of its fields that differ from their defaults. Designs, scenes and snapshots
 * share records by counting references, and nothing changes one that is shared. */
#ifndef CAROM_SCENE_DESIGN_RECORD_H
#define CAROM_SCENE_DESIGN_RECORD_H

#include "scene/design/value.h"

typedef struct carom_entry {
    carom_value value; /* owned */
    const carom_field *field;
} carom_entry;

struct carom_record {
    carom_kind kind;
    uint32_t variant;
    size_t references;
    uint32_t count, capacity;
    carom_entry *entries;
};

/* Both ignore NULL. */
const carom_record *carom_record_retain(const carom_record *record);
void carom_record_release(const carom_record *record);

const carom_value *carom_record_given(const carom_record *record, const carom_field *field); /* NULL if left out */
carom_value carom_record_value(const carom_record *record, const carom_field *field);

/* Copies a value that has been checked. False when out of memory. */
bool carom_record_put(carom_record *record, const carom_field *field, carom_value value, carom_error *error);

/* Between a record and its kind's data, which borrows the record's text and lists. Packing is NULL on failure. */
void carom_record_unpack(const carom_record *record, carom_data *data);
carom_record *carom_record_pack(carom_kind kind, const carom_data *data, carom_error *error);

/* Calls `visit` on each link, which it may change, until one is false. */
bool carom_record_each_link(const carom_record *record,
                            bool (*visit)(const carom_field *field, carom_link *link, void *user), void *user);

/* The first required field, not a nested one, that has no value. NULL if the record is complete. */
const carom_field *carom_record_missing(const carom_record *record);

/* Scales the record about the origin, turns and moves it, and adds to its velocity, as its fields' roles say. */
bool carom_record_place(carom_record *record, const carom_structure_desc *placement, carom_error *error);

#endif
