#include "scene/history/keyframes.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

enum { MOST_KEYFRAMES = 1024 }; /* more would shorten no seek that anyone could notice */

static size_t count_up_to(const carom_keyframes *keyframes, uint64_t step) {
    size_t low = 0, high = keyframes->list.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (keyframes->list.items[middle].step <= step) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const carom_keyframe *carom_keyframes_before(const carom_keyframes *keyframes, uint64_t step) {
    return &keyframes->list.items[count_up_to(keyframes, step) - 1];
}

bool carom_keyframes_add(carom_keyframes *keyframes, const carom_scene *scene, uint64_t step, carom_error *error) {
    if (!carom_reserve_more(&keyframes->heap, &keyframes->list, 1)) return carom_fail_memory(error, "keeping history");
    carom_scene_snapshot *snapshot = carom_scene_snapshot_take(scene, error);
    if (!snapshot) return false;

    const size_t index = count_up_to(keyframes, step);
    carom_keyframe *place = &keyframes->list.items[index];
    memmove(place + 1, place, (keyframes->list.count++ - index) * sizeof *place);
    *place = (carom_keyframe){step, carom_world_hash(carom_scene_world(scene)), snapshot};
    keyframes->snapshot_bytes += carom_scene_snapshot_size(snapshot);
    return true;
}

void carom_keyframes_remove(carom_keyframes *keyframes, uint64_t from, uint64_t to) {
    size_t kept = 0;
    for (size_t i = 0; i < keyframes->list.count; i++) {
        const carom_keyframe keyframe = keyframes->list.items[i];
        if (keyframe.step < from || keyframe.step >= to) {
            keyframes->list.items[kept++] = keyframe;
            continue;
        }
        keyframes->snapshot_bytes -= carom_scene_snapshot_size(keyframe.snapshot);
        carom_scene_snapshot_destroy(keyframe.snapshot);
    }
    keyframes->list.count = kept;
}

/* The gap that a keyframe would leave, over the square root of its distance from the present. Gaps then widen with
 * age, but slowly enough for a seek to the distant past to stay short. */
static double worth(const carom_keyframes *keyframes, size_t index, uint64_t present) {
    const carom_keyframe *keyframe = &keyframes->list.items[index];
    if (index + 1 == keyframes->list.count) return INFINITY;
    const double distance = fabs((double)keyframe->step - (double)present);
    return (double)(keyframe[1].step - keyframe[-1].step) / sqrt(1 + distance);
}

void carom_keyframes_thin(carom_keyframes *keyframes, size_t budget, uint64_t spared, uint64_t present) {
    const size_t first = count_up_to(keyframes, spared);
    while (keyframes->list.count > first &&
           (carom_keyframes_size(keyframes) > budget || keyframes->list.count > MOST_KEYFRAMES)) {
        size_t least = first;
        for (size_t i = first + 1; i < keyframes->list.count; i++) {
            if (worth(keyframes, i, present) < worth(keyframes, least, present)) least = i;
        }
        const uint64_t step = keyframes->list.items[least].step;
        carom_keyframes_remove(keyframes, step, step + 1);
    }
}

size_t carom_keyframes_size(const carom_keyframes *keyframes) {
    return keyframes->heap.used + keyframes->snapshot_bytes;
}

void carom_keyframes_free(carom_keyframes *keyframes) {
    carom_keyframes_remove(keyframes, 0, UINT64_MAX);
    carom_free(&keyframes->heap, &keyframes->list);
}
