#include "model/intern.h"

#include <string.h>

#include "geometry/vector.h"

static char *item_at(const carom_intern *table, size_t number) {
    return (char *)table->distinct.items + number * table->item_size;
}

static uint64_t hash(const char *item, size_t size) {
    uint64_t mixed = 0;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, item + at, sizeof word);
        mixed = (mixed ^ word) * 0x9E3779B97F4A7C15U;
        mixed ^= mixed >> 32;
    }
    return mixed;
}

/* The slot that holds the item, or else the free one where it belongs. */
static uint32_t *find_slot(const carom_intern *table, const void *item) {
    const size_t mask = table->slots.count - 1;
    for (size_t at = hash(item, table->item_size) & mask;; at = (at + 1) & mask) {
        uint32_t *slot = &table->slots.items[at];
        if (*slot == 0 || memcmp(item_at(table, *slot - 1), item, table->item_size) == 0) return slot;
    }
}

static bool grow(carom_intern *table) {
    const size_t slot_count = table->slots.count ? 2 * table->slots.count : 64;
    if (slot_count > UINT32_MAX) return false;
    if (!carom_array_reserve(&table->heap, &table->distinct, table->item_size, slot_count / 2)) return false;
    if (!carom_resize(&table->heap, &table->slots, slot_count)) return false;
    memset(table->slots.items, 0, slot_count * sizeof *table->slots.items);
    for (uint32_t number = 0; number < table->distinct.count; number++) {
        *find_slot(table, item_at(table, number)) = number + 1;
    }
    return true;
}

bool carom_intern_add(carom_intern *table, const void *item, uint32_t *number) {
    if (2 * table->distinct.count >= table->slots.count && !grow(table)) return false;
    uint32_t *slot = find_slot(table, item);
    if (*slot == 0) {
        memcpy(item_at(table, table->distinct.count++), item, table->item_size);
        *slot = (uint32_t)table->distinct.count;
    }
    *number = *slot - 1;
    return true;
}

void carom_intern_free(carom_intern *table) {
    carom_array_release(&table->heap, &table->distinct, table->item_size);
    carom_free(&table->heap, &table->slots);
}

bool carom_intern_add_point(carom_intern *table, vec3s point, uint32_t *number) {
    const vec3s place = v3_add(point, v3_zero()); /* which turns -0 into 0 */
    return carom_intern_add(table, &place, number);
}

bool carom_number_places(const vec3s *points, size_t count, uint32_t *places, size_t *place_count) {
    carom_intern table = {.item_size = sizeof(vec3s)};
    bool done = true;
    for (size_t i = 0; i < count && done; i++) {
        done = carom_intern_add_point(&table, points[i], &places[i]);
    }
    *place_count = table.distinct.count;
    carom_intern_free(&table);
    return done;
}
