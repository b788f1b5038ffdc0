#include "app/window/workshop/specimen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/struct/vec3.h>

#include "model/io/path.h"

static int length_less_extension(const char *path) {
    const char *name = carom_file_name(path);
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot > name ? (size_t)(dot - path) : strlen(path));
}

/* Beside the model, and never the model's own file. */
static void suggest_path(const carom_model *model, carom_export_target target, char path[CAROM_PATH_CAPACITY]) {
    snprintf(path, CAROM_PATH_CAPACITY, "%.*s-%s%s", length_less_extension(model->path), model->path,
             target == CAROM_EXPORT_OBJ ? "parts" : carom_export_target_name(target),
             carom_export_target_extension(target));
}

void carom_specimen_set_target(carom_specimen *specimen, carom_export_target target) {
    carom_destination *destination = &specimen->destination;
    char suggested[CAROM_PATH_CAPACITY];
    suggest_path(specimen->source, destination->target, suggested);
    destination->target = target;
    if (!*destination->path || strcmp(destination->path, suggested) == 0) {
        suggest_path(specimen->source, target, destination->path);
    } else if (!carom_export_choose_target(destination->path, &target, NULL)) {
        const size_t length = (size_t)length_less_extension(destination->path);
        snprintf(destination->path + length, CAROM_PATH_CAPACITY - length, "%s", carom_export_target_extension(target));
    }
}

bool carom_destination_resolve(const carom_destination *destination, char path[CAROM_PATH_CAPACITY]) {
    const char *home = strncmp(destination->path, "~/", 2) == 0 ? getenv("HOME") : NULL;
    const char *rest = home ? destination->path + 1 : destination->path;
    return snprintf(path, CAROM_PATH_CAPACITY, "%s%s", home ? home : "", rest) < CAROM_PATH_CAPACITY;
}

carom_specimen *carom_specimen_create(const carom_model *source) {
    carom_specimen *specimen = calloc(1, sizeof *specimen);
    if (!specimen) return NULL;
    specimen->source = carom_model_retain(source);
    specimen->loading = (carom_model_options){.scale = source->scale, .up = source->up};
    specimen->recipe = carom_default_recipe(source);
    specimen->destination.target = CAROM_EXPORT_GLTF;
    carom_specimen_set_target(specimen, CAROM_EXPORT_GLTF);
    carom_specimen_set_model(specimen, carom_model_retain(source));
    return specimen;
}

static void forget_fit(carom_specimen *specimen) {
    free(specimen->deviations);
    specimen->deviations = NULL;
    specimen->wanted[CAROM_TASK_MEASURE] = specimen->fitting.collision != NULL;
    specimen->revision++;
}

static void forget_model(carom_specimen *specimen) {
    while (specimen->earlier_count > 0) {
        carom_fitting_clear(&specimen->earlier[--specimen->earlier_count]);
    }
    carom_fitting_clear(&specimen->fitting);
    forget_fit(specimen);
    carom_indexes_destroy(specimen->indexes);
    carom_measures_destroy(specimen->measures);
    carom_model_release(specimen->model);
    specimen->indexes = NULL;
    specimen->measures = NULL;
}

void carom_specimen_destroy(carom_specimen *specimen) {
    forget_model(specimen);
    carom_model_release(specimen->source);
    free(specimen);
}

void carom_specimen_set_model(carom_specimen *specimen, const carom_model *model) {
    forget_model(specimen);
    specimen->model = model;
    specimen->wanted[CAROM_TASK_SURVEY] = true;
    specimen->wanted[CAROM_TASK_FIT] = true;
}

static void remember(carom_specimen *specimen, carom_fitting fitting) {
    if (specimen->earlier_count == CAROM_UNDO_DEPTH) {
        carom_fitting_clear(&specimen->earlier[0]);
        memmove(specimen->earlier, specimen->earlier + 1, --specimen->earlier_count * sizeof fitting);
    }
    specimen->earlier[specimen->earlier_count++] = fitting;
}

void carom_specimen_set_fitting(carom_specimen *specimen, carom_fitting fitting) {
    if (specimen->fitting.collision) remember(specimen, specimen->fitting);
    specimen->fitting = fitting;
    specimen->recipe = fitting.recipe;
    specimen->wanted[CAROM_TASK_FIT] = false;
    forget_fit(specimen);
}

void carom_specimen_undo(carom_specimen *specimen) {
    if (specimen->earlier_count == 0) return;
    carom_fitting_clear(&specimen->fitting);
    carom_specimen_set_fitting(specimen, specimen->earlier[--specimen->earlier_count]);
}

/* Takes over `collision`, which is a copy of the fitting's that was changed, if that `succeeded`. */
static bool finish_edit(carom_specimen *specimen, carom_collision_model *collision, bool succeeded,
                        carom_error *error) {
    carom_fitting fitting = specimen->fitting;
    fitting.collision = collision;
    fitting.shape = succeeded ? carom_collision_model_create_shape(collision, glms_vec3_zero(), error) : NULL;
    fitting.edited = true;
    if (!fitting.shape) {
        carom_fitting_clear(&fitting);
        return false;
    }
    carom_specimen_set_fitting(specimen, fitting);
    return true;
}

bool carom_specimen_replace_part(carom_specimen *specimen, size_t part, carom_shape_type type, carom_error *error) {
    carom_collision_model *copy = carom_collision_model_copy(specimen->fitting.collision, error);
    return finish_edit(specimen, copy, copy && carom_collision_model_replace_part(copy, part, type, error), error);
}

bool carom_specimen_remove_part(carom_specimen *specimen, size_t part, carom_error *error) {
    carom_collision_model *copy = carom_collision_model_copy(specimen->fitting.collision, error);
    return finish_edit(specimen, copy, copy && carom_collision_model_remove_part(copy, part, error), error);
}

void carom_specimen_give_up(carom_specimen *specimen) {
    memset(specimen->wanted, 0, sizeof specimen->wanted);
    specimen->loading = (carom_model_options){.scale = specimen->model->scale, .up = specimen->model->up};
    if (specimen->fitting.collision) specimen->recipe = specimen->fitting.recipe;
}
