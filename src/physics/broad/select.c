#include "physics/broad/select.h"

#include <float.h>

/* Moves the entries below `limit` to the front without branching on them, and returns how many there are. */
static size_t partition(carom_tree_entry *entries, size_t count, int axis, float limit) {
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const carom_tree_entry entry = entries[i];
        const bool below = entries[i].center.raw[axis] < limit;
        entries[i] = entries[front];
        entries[front] = entry;
        front += below;
    }
    return front;
}

void carom_select_lowest(carom_tree_entry *entries, size_t count, int axis, size_t wanted) {
    while (wanted > 0 && wanted < count) {
        const float a = entries[count / 4].center.raw[axis];
        const float b = entries[count / 2].center.raw[axis];
        const float c = entries[count * 3 / 4].center.raw[axis];
        const float pivot = max_of(min_of(a, b), min_of(max_of(a, b), c));
        size_t front = partition(entries, count, axis, pivot);
        if (front == 0) {
            /* The pivot is the lowest, so take off all that equal it. */
            front = partition(entries, count, axis, max_of(nextafterf(pivot, FLT_MAX), pivot + FLT_MIN));
            if (front == 0 || front >= wanted) return;
        }
        if (front >= wanted) {
            count = front;
        } else {
            entries += front;
            count -= front;
            wanted -= front;
        }
    }
}
