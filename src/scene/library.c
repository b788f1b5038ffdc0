#include "scene/library.h"

#include <stdlib.h>

#include "base/error.h"
#include "model/io/path.h"

carom_library *carom_library_create(void) {
    carom_library *library = calloc(1, sizeof *library);
    return library ? carom_library_retain(library) : NULL;
}

carom_library *carom_library_retain(carom_library *library) {
    library->references++;
    return library;
}

void carom_library_release(carom_library *library) {
    if (!library || --library->references > 0) return;
    for (size_t i = 0; i < library->models.count; i++) {
        carom_model_release(library->models.items[i]);
    }
    for (size_t i = 0; i < library->decompositions.count; i++) {
        carom_collision_model_destroy(library->decompositions.items[i].parts);
    }
    carom_free(&library->heap, &library->decompositions);
    carom_free(&library->heap, &library->models);
    for (size_t up = 0; up < CAROM_UP_AXIS_COUNT; up++) {
        carom_dictionary_release(&library->model_by_path[up]);
    }
    free(library);
}

const carom_model *carom_library_load_model(carom_library *library, const char *path, carom_up_axis up,
                                            carom_error *error) {
    /* If its folder is missing, the loader will say so. */
    carom_path absolute;
    const char *key = carom_path_absolute(path, &absolute) ? absolute.text : path;
    size_t index;
    if ((unsigned)up < CAROM_UP_AXIS_COUNT && carom_dictionary_find(&library->model_by_path[up], key, &index)) {
        return library->models.items[index];
    }

    const carom_model *model = carom_model_load(path, &(carom_model_options){.up = up}, error);
    if (!model) return NULL;
    if (!carom_reserve_more(&library->heap, &library->models, 1) ||
        !carom_dictionary_put(&library->model_by_path[up], key, library->models.count)) {
        carom_model_release(model);
        carom_fail_memory(error, "loading a model");
        return NULL;
    }
    carom_append(&library->models, model);
    return model;
}

static const carom_collision_model *parts_of(carom_library *library, const carom_model *model, carom_error *error) {
    for (size_t i = 0; i < library->decompositions.count; i++) {
        if (library->decompositions.items[i].model == model) return library->decompositions.items[i].parts;
    }
    if (!carom_reserve_more(&library->heap, &library->decompositions, 1)) {
        carom_fail_memory(error, "decomposing a model");
        return NULL;
    }
    const carom_decomposition made = {model, carom_model_decompose(model, NULL, error)};
    if (made.parts) carom_append(&library->decompositions, made);
    return made.parts;
}

carom_shape *carom_library_create_shape(carom_library *library, const carom_model *model, carom_collider_type type,
                                        vec3s scale, carom_error *error) {
    if (type != CAROM_COLLIDER_PARTS || model->collision) return carom_model_create_shape(model, type, scale, error);
    const carom_collision_model *parts = parts_of(library, model, error);
    return parts ? carom_collision_model_create_shape(parts, scale, error) : NULL;
}
