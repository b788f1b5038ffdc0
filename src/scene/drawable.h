/* The entities in bulk, for a renderer that cannot afford a carom_drawable for each of a hundred thousand. */
#ifndef CAROM_SCENE_DRAWABLE_H
#define CAROM_SCENE_DRAWABLE_H

#include "scene/scene.h"

enum { CAROM_RUN_LENGTH = 128 };

/* Consecutive slots. */
typedef struct carom_entity_run {
    carom_body_place places[CAROM_RUN_LENGTH]; /* between two steps; the generation is zero unless it is an entity */
    carom_shape *shapes[CAROM_RUN_LENGTH];
    const carom_entity *entities;
    size_t first, count;
} carom_entity_run;

/* Reads up to `most` slots, and moves a cursor of carom_scene_next_drawable() past them. False once that is past the
 * entities, and at the scenery. */
bool carom_scene_next_run(const carom_scene *scene, size_t *cursor, size_t most, float blend, carom_entity_run *run);

/* False if that slot holds no entity. */
bool carom_run_describe(const carom_scene *scene, const carom_entity_run *run, size_t index, carom_drawable *drawable);

#endif
