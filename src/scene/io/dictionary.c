#include "scene/io/dictionary.h"

#include <string.h>

#include <jansson.h>

#include "scene/io/spelling.h"

static bool put(carom_dictionary *dictionary, const void *key, size_t size, size_t index) {
    if (!dictionary->table) dictionary->table = json_object();
    return json_object_setn_new_nocheck(dictionary->table, key, size, json_integer((json_int_t)index)) == 0;
}

static bool find(const carom_dictionary *dictionary, const void *key, size_t size, size_t *index) {
    const json_t *value = json_object_getn(dictionary->table, key, size);
    if (value && index) *index = (size_t)json_integer_value(value);
    return value != NULL;
}

void carom_dictionary_release(carom_dictionary *dictionary) {
    json_decref(dictionary->table);
    dictionary->table = NULL;
}

bool carom_dictionary_put(carom_dictionary *dictionary, const char *key, size_t index) {
    return put(dictionary, key, strlen(key), index);
}

bool carom_dictionary_find(const carom_dictionary *dictionary, const char *key, size_t *index) {
    return find(dictionary, key, strlen(key), index);
}

bool carom_dictionary_put_address(carom_dictionary *dictionary, const void *address, size_t index) {
    return put(dictionary, &address, sizeof address, index);
}

bool carom_dictionary_find_address(const carom_dictionary *dictionary, const void *address, size_t *index) {
    return find(dictionary, &address, sizeof address, index);
}

bool carom_dictionary_find_start(const carom_dictionary *dictionary, const char *text, size_t length, size_t *index) {
    return find(dictionary, text, length, index);
}

void carom_dictionary_remove(carom_dictionary *dictionary, const char *key) {
    json_object_del(dictionary->table, key);
}

bool carom_dictionary_copy(carom_dictionary *dictionary, const carom_dictionary *source) {
    dictionary->table = json_copy(source->table);
    return json_object_size(dictionary->table) == json_object_size(source->table);
}

const char *carom_dictionary_nearest(const carom_dictionary *dictionary, const char *word) {
    carom_guess guess = {.word = word};
    json_t *table = dictionary->table;
    for (void *entry = json_object_iter(table); entry; entry = json_object_iter_next(table, entry)) {
        carom_guess_consider(&guess, json_object_iter_key(entry));
    }
    return guess.nearest;
}
