/* Splitting items along an axis, which is how a tree is built from the top down. */
#ifndef CAROM_PHYSICS_BROAD_SELECT_H
#define CAROM_PHYSICS_BROAD_SELECT_H

#include "geometry/vector.h"

/* An item and its box's centre. */
typedef struct carom_tree_entry {
    vec3s center;
    uint32_t item;
} carom_tree_entry;

/* Brings the `wanted` lowest entries along an axis to the front (Hoare's selection). */
void carom_select_lowest(carom_tree_entry *entries, size_t count, int axis, size_t wanted);

#endif
