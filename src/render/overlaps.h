/* Which regions overlap by more than a touch, found at once or, when that would hold up a frame, on another thread. */
#ifndef CAROM_RENDER_OVERLAPS_H
#define CAROM_RENDER_OVERLAPS_H

#include <pthread.h>
#include <stdatomic.h>

#include <carom/region.h>

#include "base/memory.h"

/* All zero is empty. */
typedef struct carom_region_list {
    CAROM_ARRAY(carom_region) regions;
    carom_indices owners; /* regions with the same owner never count as overlapping */
} carom_region_list;

void carom_region_list_free(carom_region_list *list, carom_heap *heap);

/* Returns the region to fill in, or NULL when out of memory. */
static inline carom_region *carom_region_list_add(carom_region_list *list, carom_heap *heap, uint32_t owner) {
    if (!carom_reserve_more(heap, &list->regions, 1) || !carom_push(heap, &list->owners, owner)) return NULL;
    return &list->regions.items[list->regions.count++];
}

typedef CAROM_ARRAY(bool) carom_flags;

/* All zero is ready. */
typedef struct carom_overlaps {
    carom_flags answer; /* for each region of an earlier list, if it is late */

    /* A search in the background alone touches `question` and `draft` until it is finished. */
    pthread_t thread;
    bool searching, succeeded;
    atomic_bool finished;
    carom_region_list question;
    carom_flags draft;
} carom_overlaps;

/* Brings the answer up to date with `list`, or if it `may_be_late`, perhaps only starts to. False when out of memory.
 */
bool carom_overlaps_update(carom_overlaps *overlaps, carom_heap *heap, const carom_region_list *list, bool may_be_late);
void carom_overlaps_free(carom_overlaps *overlaps, carom_heap *heap);

static inline bool carom_overlaps_has(const carom_overlaps *overlaps, size_t index) {
    return index < overlaps->answer.count && overlaps->answer.items[index];
}

#endif
