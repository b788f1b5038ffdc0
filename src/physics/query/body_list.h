/* Gathers bodies that come in any order into a fixed array, keeping those of the lowest slots. */
#ifndef CAROM_PHYSICS_QUERY_BODY_LIST_H
#define CAROM_PHYSICS_QUERY_BODY_LIST_H

#include <carom/body.h>

typedef struct carom_body_list {
    carom_body *bodies; /* until it is sorted, a heap with the highest slot on top */
    size_t capacity;
    size_t count; /* of all that were added */
} carom_body_list;

void carom_body_list_add(carom_body_list *list, carom_body body);

/* Ends the gathering, and returns how many were kept. */
size_t carom_body_list_sort(carom_body_list *list);

#endif
