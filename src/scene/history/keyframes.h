/* The snapshots from which a history replays. Which steps have one affects only how long a seek takes. */
#ifndef CAROM_SCENE_HISTORY_KEYFRAMES_H
#define CAROM_SCENE_HISTORY_KEYFRAMES_H

#include <carom/thing.h>

#include "base/memory.h"

/* The state on arriving at a step, before the inputs that were logged there. */
typedef struct carom_keyframe {
    uint64_t step, hash;
    carom_scene_snapshot *snapshot;
} carom_keyframe;

/* All zero is empty. */
typedef struct carom_keyframes {
    carom_heap heap;
    CAROM_ARRAY(carom_keyframe) list; /* by step */
    size_t snapshot_bytes;
} carom_keyframes;

/* The step must not have one already. */
bool carom_keyframes_add(carom_keyframes *keyframes, const carom_scene *scene, uint64_t step, carom_error *error);

/* The last at or before a step, which must not lie before the first. */
const carom_keyframe *carom_keyframes_before(const carom_keyframes *keyframes, uint64_t step);

/* Removes those from step `from` up to but not including `to`. */
void carom_keyframes_remove(carom_keyframes *keyframes, uint64_t from, uint64_t to);

/* Removes those that will be missed least until the rest fit, sparing any at or before step `spared`. */
void carom_keyframes_thin(carom_keyframes *keyframes, size_t budget, uint64_t spared, uint64_t present);

size_t carom_keyframes_size(const carom_keyframes *keyframes);
void carom_keyframes_free(carom_keyframes *keyframes);

#endif
