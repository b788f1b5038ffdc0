/* Which regions overlap by more than a touch, found at once or, when that would hold up a frame, on another thread. */
#ifndef CAROM_RENDER_OVERLAPS_H
#define CAROM_RENDER_OVERLAPS_H

#include <pthread.h>
#include <stdatomic.h>

#include <carom/region.h>

#include "base/memory.h"

typedef CAROM_ARRAY(bool) carom_flags;

/* All zero is ready. */
typedef struct carom_overlaps {
    carom_flags answer; /* for each region of an earlier list, if it is late */

    size_t overlapping_count; /* in the answer */
    bool asking;              /* this frame's regions are wanted */
    bool expect_late;         /* their answer, going by the size of the last */
    size_t frames_to_wait;    /* before the next search in the background */

    /* A search in the background alone touches these three until it is finished. */
    CAROM_ARRAY(carom_region) regions;
    carom_indices owners; /* regions with the same owner never count as overlapping */
    carom_flags draft;

    pthread_t thread;
    bool searching, succeeded;
    atomic_bool finished;
} carom_overlaps;

/* Starts a frame: takes any answer that has come, and sets `asking`. While it is set, add the frame's regions and then
 * search. The answer is up to date afterwards unless `searching` is set. All three are false when out of memory. */
bool carom_overlaps_begin(carom_overlaps *overlaps, bool may_be_late);
bool carom_overlaps_add(carom_overlaps *overlaps, carom_heap *heap, carom_region region, uint32_t owner);
bool carom_overlaps_search(carom_overlaps *overlaps, carom_heap *heap, bool may_be_late);

void carom_overlaps_free(carom_overlaps *overlaps, carom_heap *heap);

static inline bool carom_overlaps_has(const carom_overlaps *overlaps, size_t index) {
    return index < overlaps->answer.count && overlaps->answer.items[index];
}

#endif
