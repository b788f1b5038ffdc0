#include "editor/models.h"

#include <stdio.h>

#include "editor/core/state.h"
#include "scene/scene.h"

static bool lacks_parts(const carom_library *library, const carom_model *model) {
    return !model->collision && !carom_library_find_parts(library, model);
}

bool carom_editor_plan_model(const carom_editor *editor, const char *path, bool solid, carom_preparation *work) {
    const carom_library *library = editor->scene->library;
    const carom_model *model = carom_library_find_model(library, path, CAROM_UP_Y);
    if (model && !(solid && lacks_parts(library, model))) return false;
    *work = (carom_preparation){.solid = solid, .model = model ? carom_model_retain(model) : NULL};
    if (!carom_path_absolute(path, &work->path)) snprintf(work->path.text, sizeof work->path.text, "%s", path);
    return true;
}

bool carom_prepare_model(carom_preparation *work, carom_progress *progress, void *user, carom_error *error) {
    const carom_model_options options = {.progress = progress, .user = user};
    if (!work->model) work->model = carom_model_load(work->path.text, &options, error);
    if (!work->model) return false;
    if (!work->solid || work->model->collision) return true;
    work->parts =
        carom_model_decompose(work->model, &(carom_decompose_options){.progress = progress, .user = user}, error);
    return work->parts != NULL;
}

bool carom_editor_keep_model(carom_editor *editor, carom_preparation *work, carom_error *error) {
    carom_library *library = editor->scene->library;
    const carom_model *present = carom_library_find_model(library, work->path.text, CAROM_UP_Y);
    if (!present) {
        if (!carom_library_add_model(library, work->model, error)) return false;
        carom_scene_pass_on_warnings(editor->scene, work->model);
    }
    if (!work->parts || (present && present != work->model) || !lacks_parts(library, work->model)) return true;
    const carom_decomposition made = {work->model, work->parts};
    work->parts = NULL;
    return carom_library_add_parts(library, made, error);
}

void carom_preparation_clear(carom_preparation *work) {
    carom_collision_model_destroy(work->parts);
    carom_model_release(work->model);
    *work = (carom_preparation){0};
}
