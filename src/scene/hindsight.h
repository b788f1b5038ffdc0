/* What a scene remembers only in order to be drawn. No step depends on it, so it is in no snapshot. */
#ifndef CAROM_SCENE_HINDSIGHT_H
#define CAROM_SCENE_HINDSIGHT_H

#include <carom/scene.h>

#include "base/memory.h"

typedef struct carom_particle_place {
    vec3s position;
    uint32_t generation;
} carom_particle_place;

enum { CAROM_MOST_FLASHES = 32 };

/* All zero is empty. */
typedef struct carom_hindsight {
    CAROM_ARRAY(carom_body_place) bodies; /* both by slot, as they were kept */
    CAROM_ARRAY(carom_particle_place) particles;
    carom_flash flashes[CAROM_MOST_FLASHES];
    size_t flash_count;
} carom_hindsight;

/* After each step, notes its explosions. */
void carom_hindsight_watch(carom_hindsight *hindsight, const carom_world *world, double start_time);

void carom_hindsight_free(carom_hindsight *hindsight, carom_heap *heap);

#endif
