#include "model/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

/* The length of the UTF-8 character at `text`, or 0 if there is none. */
static size_t character_length(const unsigned char *text) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xC0 || text[0] > 0xF4) return 0;

    const size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    const int surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least_code[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

const char *carom_arena_text(carom_arena *arena, const char *text) {
    unsigned char *copy = carom_arena_new(arena, unsigned char, 2 * strlen(text) + 1);
    if (!copy) return NULL;
    unsigned char *to = copy;
    for (const unsigned char *from = (const unsigned char *)text; *from;) {
        const size_t length = character_length(from);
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
