/* A loop that takes turns between several large arrays is too fitful for the CPU to see what it will want next. */
#ifndef CAROM_BASE_PREFETCH_H
#define CAROM_BASE_PREFETCH_H

#include <stddef.h>

enum { CAROM_PREFETCH_LEAD = 128 }; /* items */

/* Inlined by force, since GCC drops a call that does nothing but prefetch. */
__attribute__((always_inline)) static inline void carom_prefetch_item(const void *items, size_t item_size,
                                                                      size_t capacity, size_t index) {
    if (index < capacity) __builtin_prefetch((const char *)items + index * item_size);
}

/* For a loop that is at `index` of a CAROM_ARRAY: starts to fetch the item that it will reach a little later. */
#define carom_prefetch_ahead(array, index)                                                                             \
    carom_prefetch_item((array)->items, sizeof *(array)->items, (array)->capacity, (index) + CAROM_PREFETCH_LEAD)

#endif
