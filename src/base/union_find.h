/* Disjoint sets of the numbers from 0 up, in an array of parents. A parent always comes before its child. */
#ifndef CAROM_BASE_UNION_FIND_H
#define CAROM_BASE_UNION_FIND_H

#include <carom/base.h>

static inline void carom_sets_begin(uint32_t *sets, size_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = i;
    }
}

static inline uint32_t carom_sets_root(uint32_t *sets, uint32_t item) {
    while (sets[item] != item) {
        item = sets[item] = sets[sets[item]];
    }
    return item;
}

static inline void carom_sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    a = carom_sets_root(sets, a);
    b = carom_sets_root(sets, b);
    const uint32_t later = a > b ? a : b;
    sets[later] = a > b ? b : a;
}

/* Called for the items in order, this replaces each one's parent with the number of its set. It is true if the item
 * is the first of its set, which then gets the number `next`. */
static inline bool carom_sets_number(uint32_t *sets, uint32_t item, uint32_t next) {
    const bool first = sets[item] == item;
    sets[item] = first ? next : sets[sets[item]];
    return first;
}

#endif
