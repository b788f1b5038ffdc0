#include "base/memory.h"

#include <string.h>

#include "system/machine.h"

static size_t whole_lines(size_t size) {
    return size == 0 ? CAROM_CACHE_LINE : (size + CAROM_CACHE_LINE - 1) / CAROM_CACHE_LINE * CAROM_CACHE_LINE;
}

void *carom_allocate(carom_heap *heap, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    size = whole_lines(size);
    const carom_allocator *host = &heap->allocator;
    void *block = host->allocate ? host->allocate(host->user, size, CAROM_CACHE_LINE)
                                 : carom_system_allocate(size, CAROM_CACHE_LINE);
    if (!block) return NULL;
    heap->used += size;
    if (heap->used > heap->peak) heap->peak = heap->used;
    return block;
}

void carom_release(carom_heap *heap, void *block, size_t size) {
    if (!block) return;
    size = whole_lines(size);
    heap->used -= size;

    /* A copy, because the heap may live inside the block. */
    const carom_allocator host = heap->allocator;
    if (!host.allocate) {
        carom_system_release(block);
    } else if (host.release) {
        host.release(host.user, block, size);
    }
}

static bool reallocate(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity) {
    if (capacity > SIZE_MAX / 2 / item_size) return false;
    void *items = carom_allocate(heap, capacity * item_size);
    if (!items) return false;
    if (array->count > 0) memcpy(items, array->items, array->count * item_size);
    carom_release(heap, array->items, array->capacity * item_size);
    array->items = items;
    array->capacity = capacity;
    return true;
}

bool carom_array_grow(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity) {
    /* An eighth to spare keeps growth amortised, at little cost in memory. */
    const size_t spare = capacity / 8 + 8;
    return capacity < SIZE_MAX - spare && reallocate(heap, array, item_size, capacity + spare);
}

bool carom_array_reserve_exactly(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity) {
    return capacity <= array->capacity || reallocate(heap, array, item_size, capacity);
}

/* The old block goes first, which keeps the peak low. With nothing to copy, growing often costs little. */
bool carom_array_replace(carom_heap *heap, carom_array *array, size_t item_size, size_t capacity) {
    carom_array_release(heap, array, item_size);
    const size_t spare = capacity < 1024 ? capacity / 2 + 8 : 512 + capacity / 128;
    return capacity < SIZE_MAX - spare && reallocate(heap, array, item_size, capacity + spare);
}

bool carom_array_assign(carom_heap *heap, carom_array *array, size_t item_size, const carom_array *source) {
    if (!carom_array_reserve_exactly(heap, array, item_size, source->count)) return false;
    if (source->count > 0) memcpy(array->items, source->items, source->count * item_size);
    array->count = source->count;
    return true;
}

void carom_array_release(carom_heap *heap, carom_array *array, size_t item_size) {
    carom_release(heap, array->items, array->capacity * item_size);
    *array = (carom_array){0};
}
