/* Blocks of memory that are all freed together. */
#ifndef CAROM_MODEL_ARENA_H
#define CAROM_MODEL_ARENA_H

#include <stddef.h>

/* All zero is empty. */
typedef struct carom_arena {
    union carom_arena_block *last;
} carom_arena;

/* Zeroed; NULL when out of memory. */
void *carom_arena_allocate(carom_arena *arena, size_t count, size_t item_size);
#define carom_arena_new(arena, type, count) ((type *)carom_arena_allocate(arena, count, sizeof(type)))

/* A copy as valid UTF-8. Stray bytes are read as Latin-1, in which older tools write names. NULL when out of memory. */
const char *carom_arena_text(carom_arena *arena, const char *text);

void carom_arena_free(carom_arena *arena);

#endif
