#include "base/sort.h"

#include <string.h>

enum { DIGIT_BITS = 9, DIGIT_VALUES = 1 << DIGIT_BITS, FEW_KEYS = 48 };

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t key = keys[i];
        size_t place = i;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift) {
    size_t next[DIGIT_VALUES] = {0};
    for (size_t i = 0; i < count; i++) {
        next[(from[i] >> shift) % DIGIT_VALUES]++;
    }
    size_t start = 0;
    for (size_t digit = 0; digit < DIGIT_VALUES; digit++) {
        const size_t size = next[digit];
        next[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        to[next[(from[i] >> shift) % DIGIT_VALUES]++] = from[i];
    }
}

/* A radix sort that skips the bits on which all keys agree. */
void carom_sort_keys(uint64_t *keys, uint64_t *spare, size_t count) {
    if (count <= FEW_KEYS) {
        insertion_sort(keys, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    uint64_t *from = keys;
    uint64_t *to = spare;
    while (varying != 0) {
        const int shift = __builtin_ctzll(varying);
        sort_by_digit(from, to, count, shift);
        varying &= ~((uint64_t)(DIGIT_VALUES - 1) << shift);
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) memcpy(keys, from, count * sizeof *keys);
}

bool carom_sort_unique_keys(carom_heap *heap, carom_keys *keys, carom_bytes *spare) {
    if (!carom_renew(heap, spare, keys->count * sizeof(uint64_t))) return false;
    carom_sort_keys(keys->items, (uint64_t *)spare->items, keys->count);
    size_t kept = 0;
    for (size_t i = 0; i < keys->count; i++) {
        if (kept == 0 || keys->items[i] != keys->items[kept - 1]) keys->items[kept++] = keys->items[i];
    }
    keys->count = kept;
    return true;
}
