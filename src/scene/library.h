/* The models that have been loaded and decomposed, which scenes built one after another share. */
#ifndef CAROM_SCENE_LIBRARY_H
#define CAROM_SCENE_LIBRARY_H

#include <carom/collider.h>

#include "base/memory.h"
#include "scene/io/dictionary.h"

typedef struct carom_decomposition {
    const carom_model *model;
    carom_collision_model *parts;
} carom_decomposition;

typedef struct carom_library {
    size_t references;
    carom_heap heap;
    CAROM_ARRAY(const carom_model *) models;
    carom_dictionary model_by_path[CAROM_UP_AXIS_COUNT];
    CAROM_ARRAY(carom_decomposition) decompositions;
} carom_library;

carom_library *carom_library_create(void); /* NULL when out of memory */
carom_library *carom_library_retain(carom_library *library);
void carom_library_release(carom_library *library); /* NULL is ignored */

/* Loads a file only once for each up axis, however its path is spelled. NULL on failure. */
const carom_model *carom_library_load_model(carom_library *library, const char *path, carom_up_axis up,
                                            carom_error *error);

/* NULL unless it has them already. */
const carom_model *carom_library_find_model(const carom_library *library, const char *path, carom_up_axis up);
const carom_collision_model *carom_library_find_parts(const carom_library *library, const carom_model *model);

/* For what was made elsewhere, and is not yet there. The first retains the model, and the second takes over the parts
 * even on failure. */
bool carom_library_add_model(carom_library *library, const carom_model *model, carom_error *error);
bool carom_library_add_parts(carom_library *library, carom_decomposition made, carom_error *error);

/* As carom_model_create_shape() does for one of the library's models, but decomposes each only once. */
carom_shape *carom_library_create_shape(carom_library *library, const carom_model *model, carom_collider_type type,
                                        vec3s scale, carom_error *error);

#endif
