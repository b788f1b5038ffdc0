#include "scene/memory/starve.h"

#include <assert.h>
#include <errno.h>
#include <jansson.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

void *__real_malloc(size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

enum { MOST_BLOCKS = 1 << 16 };

heap_watch heap;

/* Most blocks are freed soon after they are made, so a search from the end is short. */
static struct {
    uintptr_t inverted_address; /* so that a leak checker does not take it for a reference */
    size_t size;
} held[MOST_BLOCKS];

void watch_heap(size_t refused_request) {
    heap = (heap_watch){.refused_request = refused_request};
    json_set_alloc_funcs(malloc, free);
}

static bool grants(void) {
    if (++heap.requests != heap.refused_request) return true;
    errno = ENOMEM;
    return false;
}

static void *remember(void *block, size_t size) {
    if (!block) return NULL;
    assert(heap.blocks < MOST_BLOCKS);
    held[heap.blocks].inverted_address = ~(uintptr_t)block;
    held[heap.blocks++].size = size;
    heap.bytes += size;
    return block;
}

static void forget(const void *block) {
    for (size_t i = heap.blocks; block && i-- > 0;) {
        if (held[i].inverted_address != ~(uintptr_t)block) continue;
        heap.bytes -= held[i].size;
        held[i] = held[--heap.blocks];
        return;
    }
}

void *__wrap_malloc(size_t size) {
    return grants() ? remember(__real_malloc(size), size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    void *block = __wrap_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return grants() ? remember(__real_aligned_alloc(alignment, size), size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    if (!grants()) return NULL;
    forget(block);
    return remember(__real_realloc(block, size), size);
}

char *__wrap_strdup(const char *text) {
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void __wrap_free(void *block) {
    forget(block);
    __real_free(block);
}
