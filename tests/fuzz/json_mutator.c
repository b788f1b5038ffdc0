/* Nearly every change to the bytes of a JSON file ends in the parser. So most changes here are made to its tree: an
 * awkward number, a member taken away, or a branch from elsewhere. Input that is not JSON is left to libFuzzer. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "harness.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

/* A place in a tree. */
typedef struct slot {
    json_t *parent, *value;
    const char *key; /* NULL in an array */
    size_t index;
} slot;

/* Picks evenly among the slots that it is shown, in one pass. */
typedef struct lottery {
    unsigned *seed;
    const char *only_key; /* NULL: any slot */
    unsigned entries;
    slot winner;
} lottery;

static size_t below(unsigned *seed, size_t limit) {
    return (size_t)rand_r(seed) % limit;
}

static void enter_all(lottery *draw, json_t *parent);

static void enter(lottery *draw, slot place) {
    const bool qualifies = !draw->only_key || (place.key && strcmp(place.key, draw->only_key) == 0);
    if (qualifies && below(draw->seed, ++draw->entries) == 0) draw->winner = place;
    enter_all(draw, place.value);
}

static void enter_all(lottery *draw, json_t *parent) {
    for (size_t i = 0; i < json_array_size(parent); i++) {
        enter(draw, (slot){parent, json_array_get(parent, i), NULL, i});
    }
    for (void *entry = json_object_iter(parent); entry; entry = json_object_iter_next(parent, entry)) {
        enter(draw, (slot){parent, json_object_iter_value(entry), json_object_iter_key(entry), 0});
    }
}

/* All zero if there is none. */
static slot pick(json_t *root, const char *only_key, unsigned *seed) {
    lottery draw = {.seed = seed, .only_key = only_key};
    enter_all(&draw, root);
    return draw.winner;
}

static void replace(slot place, json_t *value) {
    if (place.key) {
        json_object_set_new(place.parent, place.key, value);
    } else {
        json_array_set_new(place.parent, place.index, value);
    }
}

static json_t *awkward_number(double old, unsigned *seed) {
    static const double edges[] = {0,     1,     2,    3,   0.5, 255,  65536, 2147483648.0, 4294967295.0, 1e-45, 1e-38,
                                   1e-20, 1e-10, 1e-5, 1e3, 1e6, 1e10, 1e19,  1e30,         3.4e38,       1e300};
    const double near[] = {old + 1, old - 1, -old, old * 10, old / 10};
    const double sign = below(seed, 4) == 0 ? -1 : 1;
    return json_real(below(seed, 3) == 0 ? near[below(seed, sizeof near / sizeof *near)]
                                         : sign * edges[below(seed, sizeof edges / sizeof *edges)]);
}

/* Puts a member of the donor beside one that has the same key as a member of its own object, or in its place. */
static void graft(json_t *root, json_t *donor, unsigned *seed) {
    const slot scion = pick(donor, NULL, seed);
    if (!scion.value) return;
    const char *sibling = json_object_iter_key(json_object_iter(scion.parent));
    const slot stock = pick(root, below(seed, 2) ? sibling : scion.key, seed);
    if (!stock.value) return;
    json_t *branch = json_deep_copy(scion.value);
    if (stock.key && scion.key) {
        json_object_set_new(stock.parent, scion.key, branch);
    } else {
        replace(stock, branch);
    }
}

static void change(json_t *root, unsigned *seed) {
    const slot place = pick(root, NULL, seed);
    const size_t choice = below(seed, 8);
    if (!place.value) return;
    if (json_is_number(place.value) && choice > 0) {
        replace(place, awkward_number(json_number_value(place.value), seed));
    } else if (choice < 2) {
        place.key ? json_object_del(place.parent, place.key) : json_array_remove(place.parent, place.index);
    } else if (choice < 4 && !place.key) {
        json_array_append_new(place.parent, json_deep_copy(place.value));
    } else if (choice < 6) {
        replace(place, json_deep_copy(pick(root, choice == 4 ? NULL : place.key, seed).value));
    } else {
        graft(root, root, seed);
    }
}

static json_t *parse(const uint8_t *data, size_t size) {
    return json_loadb((const char *)data, size, JSON_DECODE_INT_AS_REAL, NULL);
}

/* Frees the tree. Zero if it does not fit. */
static size_t spell(json_t *root, uint8_t *out, size_t capacity) {
    const size_t size = json_dumpb(root, (char *)out, capacity, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(root);
    return size <= capacity ? size : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    json_t *root = below(&seed, 4) > 0 ? parse(data, size) : NULL;
    if (!root) return LLVMFuzzerMutate(data, size, capacity);
    change(root, &seed);
    return spell(root, data, capacity);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t capacity, unsigned seed) {
    json_t *root = parse(first, first_size), *donor = parse(second, second_size);
    if (root && donor) graft(root, donor, &seed);
    json_decref(donor);
    return root ? spell(root, out, capacity) : 0;
}
