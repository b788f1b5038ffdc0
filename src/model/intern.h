/* A hash table that numbers distinct items in the order it first sees them. Items are equal if their bytes are. */
#ifndef CAROM_MODEL_INTERN_H
#define CAROM_MODEL_INTERN_H

#include "base/memory.h"

/* Set `item_size`, a multiple of 4, and leave the rest zero. */
typedef struct carom_intern {
    size_t item_size;
    carom_heap heap;
    carom_array distinct; /* the items, by number */
    carom_indices slots;  /* number + 1, or 0 if free; a power of two of them */
} carom_intern;

/* False when out of memory. */
bool carom_intern_add(carom_intern *table, const void *item, uint32_t *number);
void carom_intern_free(carom_intern *table);

/* For a table of vec3s, in which -0 and 0 are then the same. */
bool carom_intern_add_point(carom_intern *table, vec3s point, uint32_t *number);

/* Numbers the distinct places among some points: places[i] is that of points[i]. False when out of memory. */
bool carom_number_places(const vec3s *points, size_t count, uint32_t *places, size_t *place_count);

#endif
