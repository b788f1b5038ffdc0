/* Unique names for slots, found by hashing. It is flat arrays, so a snapshot copies it. */
#ifndef CAROM_PHYSICS_STRUCTURE_LABELS_H
#define CAROM_PHYSICS_STRUCTURE_LABELS_H

#include "base/memory.h"

typedef struct carom_label_entry {
    uint32_t start; /* in `text`, or CAROM_NONE */
    uint32_t next;  /* the next slot in its bucket */
} carom_label_entry;

typedef struct carom_labels {
    CAROM_ARRAY(char) text;
    CAROM_ARRAY(carom_label_entry) entries; /* by slot, up to the last that has had a name */
    carom_indices buckets;
} carom_labels;

const char *carom_labels_get(const carom_labels *labels, uint32_t slot);  /* empty if it has none */
uint32_t carom_labels_find(const carom_labels *labels, const char *name); /* CAROM_NONE if no slot has it */
void carom_labels_clear(carom_labels *labels, uint32_t slot);

/* `name` may be NULL, or point into the labels. False when out of memory, and then nothing has changed. */
bool carom_labels_set(carom_heap *heap, carom_labels *labels, uint32_t slot, const char *name);

#endif
