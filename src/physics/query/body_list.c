#include "physics/query/body_list.h"

/* Puts `body` in the place of the top of a heap. */
static void replace_top(carom_body *heap, size_t count, carom_body body) {
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count && heap[child + 1].slot > heap[child].slot) child++;
        if (heap[child].slot <= body.slot) break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = body;
}

void carom_body_list_add(carom_body_list *list, carom_body body) {
    carom_body *heap = list->bodies;
    size_t hole = list->count++;
    if (hole >= list->capacity) {
        if (list->capacity > 0 && body.slot < heap[0].slot) replace_top(heap, list->capacity, body);
        return;
    }
    for (; hole > 0 && heap[(hole - 1) / 2].slot < body.slot; hole = (hole - 1) / 2) {
        heap[hole] = heap[(hole - 1) / 2];
    }
    heap[hole] = body;
}

size_t carom_body_list_sort(carom_body_list *list) {
    const size_t kept = list->count < list->capacity ? list->count : list->capacity;
    for (size_t count = kept; count > 1; count--) {
        const carom_body highest = list->bodies[0];
        replace_top(list->bodies, count - 1, list->bodies[count - 1]);
        list->bodies[count - 1] = highest;
    }
    return kept;
}
