/* Finds the word that was most likely meant. */
#ifndef CAROM_SCENE_IO_SPELLING_H
#define CAROM_SCENE_IO_SPELLING_H

#include <stddef.h>

/* Set `word`, leave the rest zero, and consider each candidate in turn. */
typedef struct carom_guess {
    const char *word;
    const char *nearest; /* NULL while none is near enough to suggest */
    size_t distance;
} carom_guess;

void carom_guess_consider(carom_guess *guess, const char *candidate);

#endif
