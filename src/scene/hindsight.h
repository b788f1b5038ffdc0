/* What a scene remembers only in order to be drawn. No step depends on it, so it is in no snapshot. */
#ifndef CAROM_SCENE_HINDSIGHT_H
#define CAROM_SCENE_HINDSIGHT_H

#include <carom/scene.h>

#include "base/memory.h"

/* All zero is empty. */
typedef struct carom_hindsight {
    CAROM_ARRAY(carom_body_place) bodies; /* by slot, as they were kept */
} carom_hindsight;

void carom_hindsight_free(carom_hindsight *hindsight, carom_heap *heap);

#endif
