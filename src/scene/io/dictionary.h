/* A hash table from text, or from an address, to an index. */
#ifndef CAROM_SCENE_IO_DICTIONARY_H
#define CAROM_SCENE_IO_DICTIONARY_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is empty. Keep to one kind of key in each. */
typedef struct carom_dictionary {
    struct json_t *table; /* Jansson's objects are hash tables already */
} carom_dictionary;

void carom_dictionary_release(carom_dictionary *dictionary);

/* Putting copies the key, and is false when out of memory. For finding, `index` may be NULL. */
bool carom_dictionary_put(carom_dictionary *dictionary, const char *key, size_t index);
bool carom_dictionary_find(const carom_dictionary *dictionary, const char *key, size_t *index);
bool carom_dictionary_put_address(carom_dictionary *dictionary, const void *address, size_t index);
bool carom_dictionary_find_address(const carom_dictionary *dictionary, const void *address, size_t *index);

/* Finds the key that is the first `length` bytes of the text. */
bool carom_dictionary_find_start(const carom_dictionary *dictionary, const char *text, size_t length, size_t *index);
void carom_dictionary_remove(carom_dictionary *dictionary, const char *key);

/* `dictionary` must be empty. False when out of memory. */
bool carom_dictionary_copy(carom_dictionary *dictionary, const carom_dictionary *source);

/* The text key that `word` is most likely a slip for, or NULL. */
const char *carom_dictionary_nearest(const carom_dictionary *dictionary, const char *word);

#endif
