#include "model/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"

/* The header of each block, padded so that what follows is aligned for any type. */
typedef union carom_arena_block {
    union carom_arena_block *previous;
    max_align_t alignment;
} block;

void *carom_arena_allocate(carom_arena *arena, size_t count, size_t item_size) {
    if (count > SIZE_MAX / 2 / item_size) return NULL;
    block *added = calloc(1, sizeof *added + count * item_size);
    if (!added) return NULL;
    added->previous = arena->last;
    arena->last = added;
    return added + 1;
}

const char *carom_arena_text(carom_arena *arena, const char *text) {
    unsigned char *copy = carom_arena_new(arena, unsigned char, 2 * strlen(text) + 1);
    if (!copy) return NULL;
    unsigned char *to = copy;
    for (const unsigned char *from = (const unsigned char *)text; *from;) {
        const size_t length = carom_utf8_length((const char *)from);
        if (length == 0) {
            *to++ = (unsigned char)(0xC0 | *from >> 6);
            *to++ = (unsigned char)(0x80 | (*from++ & 0x3F));
        }
        memcpy(to, from, length);
        to += length;
        from += length;
    }
    return (const char *)copy;
}

void carom_arena_free(carom_arena *arena) {
    while (arena->last) {
        block *previous = arena->last->previous;
        free(arena->last);
        arena->last = previous;
    }
}
