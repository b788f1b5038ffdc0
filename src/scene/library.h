/* The models that a scene has loaded, and what its file said of each shape that the shape itself does not keep. */
#ifndef CAROM_SCENE_LIBRARY_H
#define CAROM_SCENE_LIBRARY_H

#include <carom/collider.h>

#include "base/memory.h"
#include "scene/io/dictionary.h"

typedef struct carom_shape_source {
    carom_shape *shape;
    const char *name;         /* may be NULL */
    const carom_model *model; /* one of the library's that it was made from, or NULL */
    vec3s scale;
    carom_collider_type collider;
} carom_shape_source;

typedef struct carom_decomposition {
    const carom_model *model;
    carom_collision_model *parts;
} carom_decomposition;

/* All zero is empty. */
typedef struct carom_library {
    carom_heap heap;
    CAROM_ARRAY(const carom_model *) models;
    carom_dictionary model_by_path[CAROM_UP_AXIS_COUNT];
    CAROM_ARRAY(carom_shape_source) shapes;
    CAROM_ARRAY(carom_decomposition) decompositions;
} carom_library;

void carom_library_release(carom_library *library);

/* Loads a file only once for each up axis, however its path is spelled. NULL on failure. */
const carom_model *carom_library_load_model(carom_library *library, const char *path, carom_up_axis up,
                                            carom_error *error);

/* As carom_model_create_shape() does for one of the library's models, but decomposes each only once. */
carom_shape *carom_library_create_shape(carom_library *library, const carom_model *model, carom_collider_type type,
                                        vec3s scale, carom_error *error);

/* Copies the name and takes its own reference to the shape. */
bool carom_library_add_shape(carom_library *library, carom_shape_source source, carom_error *error);

#endif
