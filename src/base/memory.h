/* Blocks and growing arrays on top of the host's allocator. */
#ifndef CAROM_BASE_MEMORY_H
#define CAROM_BASE_MEMORY_H

#include <carom/base.h>

enum { CAROM_CACHE_LINE = 64 };

/* An allocator, and a tally of what is held from it. All zero is ready to use, and uses the C library. */
typedef struct carom_heap {
    carom_allocator allocator;
    size_t used, peak;
} carom_heap;

static inline carom_heap carom_heap_on(const carom_allocator *allocator) {
    return allocator ? (carom_heap){.allocator = *allocator} : (carom_heap){0};
}

/* Uninitialised and aligned to a cache line; NULL when out of memory. */
void *carom_allocate(carom_heap *heap, size_t size);
void carom_release(carom_heap *heap, void *block, size_t size); /* NULL is ignored */

/* The untyped view of an array. */
typedef struct carom_array {
    void *items;
    size_t count, capacity;
} carom_array;

/* A growing array of `type`. All zero is empty. */
#define CAROM_ARRAY(type)                                                                                              \
    union {                                                                                                            \
        struct {                                                                                                       \
            type *items;                                                                                               \
            size_t count, capacity;                                                                                    \
        };                                                                                                             \
        carom_array untyped;                                                                                           \
    }

bool carom_array_grow(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity);
bool carom_array_reserve_exactly(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity);
bool carom_array_replace(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity);
bool carom_array_assign(carom_heap *heap, carom_array *array, size_t item_size, const carom_array *source);
void carom_array_release(carom_heap *heap, carom_array *array, size_t item_size);

static inline bool carom_array_reserve(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity) {
    return capacity <= array->capacity || carom_array_grow(heap, array, item_size, capacity);
}

static inline bool carom_array_resize(carom_heap *heap, carom_array *array, size_t item_size, size_t count) {
    if (!carom_array_reserve(heap, array, item_size, count)) return false;
    array->count = count;
    return true;
}

/* For an array whose contents are no longer needed. */
static inline bool carom_array_renew(carom_heap *heap, carom_array *array, size_t item_size, size_t count) {
    if (count > array->capacity && !carom_array_replace(heap, array, item_size, count)) return false;
    array->count = count;
    return true;
}

static inline void carom_array_swap(carom_array *a, carom_array *b) {
    const carom_array first = *a;
    *a = *b;
    *b = first;
}

/* These are false when out of memory, and then leave the array as it was. New items are uninitialised. */
#define carom_reserve(heap, array, n) carom_array_reserve(heap, &(array)->untyped, sizeof *(array)->items, n)
#define carom_reserve_exactly(heap, array, n)                                                                          \
    carom_array_reserve_exactly(heap, &(array)->untyped, sizeof *(array)->items, n)
#define carom_reserve_more(heap, array, n) carom_reserve(heap, array, (array)->count + (n))
#define carom_resize(heap, array, n) carom_array_resize(heap, &(array)->untyped, sizeof *(array)->items, n)
#define carom_assign(heap, array, source)                                                                              \
    carom_array_assign(heap, &(array)->untyped, sizeof *(array)->items, &(source)->untyped)
#define carom_add_item(heap, array, item) (carom_reserve_more(heap, array, 1) && (carom_append(array, item), true))

/* Resizes without keeping the items, so one that fails may leave the array empty. */
#define carom_renew(heap, array, n) carom_array_renew(heap, &(array)->untyped, sizeof *(array)->items, n)

#define carom_swap(a, b) carom_array_swap(&(a)->untyped, &(b)->untyped)

/* Adds an item to an array that is known to have room. */
#define carom_append(array, item) ((array)->items[(array)->count++] = (item))

#define carom_free(heap, array) carom_array_release(heap, &(array)->untyped, sizeof *(array)->items)

typedef CAROM_ARRAY(uint32_t) carom_indices;
typedef CAROM_ARRAY(uint8_t) carom_bytes;

#define CAROM_NONE UINT32_MAX /* no index */

#endif
