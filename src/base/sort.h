/* Sorting that never allocates, which the C library's qsort may. */
#ifndef CAROM_BASE_SORT_H
#define CAROM_BASE_SORT_H

#include "base/memory.h"

typedef CAROM_ARRAY(uint64_t) carom_keys;

/* Sorts into ascending order. `spare` has room for `count` keys. */
void carom_sort_keys(uint64_t *keys, uint64_t *spare, size_t count);

/* Sorts and drops repeats, growing `spare` as needed. False when out of memory. */
bool carom_sort_unique_keys(carom_heap *heap, carom_keys *keys, carom_bytes *spare);

#endif
