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

/* If its folder is missing, the loader will say so. */
static const char *key_of(const char *path, carom_path *absolute) {
    return carom_path_absolute(path, absolute) ? absolute->text : path;
}

const carom_model *carom_library_find_model(const carom_library *library, const char *path, carom_up_axis up) {
    carom_path absolute;
    size_t index;
    const bool found = (unsigned)up < CAROM_UP_AXIS_COUNT &&
                       carom_dictionary_find(&library->model_by_path[up], key_of(path, &absolute), &index);
    return found ? library->models.items[index] : NULL;
}

bool carom_library_add_model(carom_library *library, const carom_model *model, carom_error *error) {
    carom_path absolute;
    if (!carom_reserve_more(&library->heap, &library->models, 1) ||
        !carom_dictionary_put(&library->model_by_path[model->up], key_of(model->path, &absolute),
                              library->models.count)) {
        return carom_fail_memory(error, "loading a model");
    }
    carom_append(&library->models, carom_model_retain(model));
    return true;
}

const carom_model *carom_library_load_model(carom_library *library, const char *path, carom_up_axis up,
                                            carom_error *error) {
    const carom_model *model = carom_library_find_model(library, path, up);
    if (model) return model;
    model = carom_model_load(path, &(carom_model_options){.up = up}, error);
    const bool added = model && carom_library_add_model(library, model, error);
    carom_model_release(model);
    return added ? model : NULL;
}

const carom_collision_model *carom_library_find_parts(const carom_library *library, const carom_model *model) {
    for (size_t i = 0; i < library->decompositions.count; i++) {
        if (library->decompositions.items[i].model == model) return library->decompositions.items[i].parts;
    }
    return NULL;
}

bool carom_library_add_parts(carom_library *library, carom_decomposition made, carom_error *error) {
    if (carom_add_item(&library->heap, &library->decompositions, made)) return true;
    carom_collision_model_destroy(made.parts);
    return carom_fail_memory(error, "decomposing a model");
}

static const carom_collision_model *parts_of(carom_library *library, const carom_model *model, carom_error *error) {
    const carom_collision_model *found = carom_library_find_parts(library, model);
    if (found) return found;
    const carom_decomposition made = {model, carom_model_decompose(model, NULL, error)};
    return made.parts && carom_library_add_parts(library, made, error) ? made.parts : NULL;
}

carom_shape *carom_library_create_shape(carom_library *library, const carom_model *model, carom_collider_type type,
                                        vec3s scale, carom_error *error) {
    if (type != CAROM_COLLIDER_PARTS || model->collision) return carom_model_create_shape(model, type, scale, error);
    const carom_collision_model *parts = parts_of(library, model, error);
    return parts ? carom_collision_model_create_shape(parts, scale, error) : NULL;
}
