#include "app/window/workshop/task.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool load(carom_task *task) {
    task->loading.progress = carom_worker_report;
    task->loading.user = task->worker;
    task->made.model = carom_model_load(task->model->path, &task->loading, &task->error);
    return task->made.model != NULL;
}

static bool survey(carom_task *task) {
    task->made.measures = carom_measures_take(task->model, carom_worker_report, task->worker, &task->error);
    return task->made.measures != NULL;
}

static bool build_indexes(carom_task *task) {
    task->made.indexes = carom_indexes_create(task->model, carom_worker_report, task->worker, &task->error);
    return task->made.indexes != NULL;
}

static bool fit(carom_task *task) {
    return carom_fitting_make(&task->made.fitting, task->model, task->measures, carom_worker_report, task->worker,
                              &task->error);
}

static bool measure(carom_task *task) {
    size_t vertex_count = task->model->meshes[0].vertex_count;
    for (size_t i = 1; i < task->model->mesh_count; i++) {
        vertex_count += task->model->meshes[i].vertex_count;
    }
    task->made.deviations = calloc(vertex_count, sizeof(float));
    if (!task->made.deviations) return carom_fail_memory(&task->error, "measuring a collision model");
    return carom_collision_model_measure(task->collision, task->model, &task->made.fit, task->made.deviations,
                                         &task->error);
}

static bool export_file(carom_task *task) {
    const carom_export_options options = {.target = task->destination.target, .mass = task->destination.mass};
    return carom_export(task->model, task->collision, task->destination.path, &options, &task->error);
}

static const struct {
    const char *caption;
    bool (*run)(carom_task *task);
    bool needs_collision;
} KINDS[CAROM_TASK_KIND_COUNT] = {
    [CAROM_TASK_LOAD] = {"Loading", load, false},
    [CAROM_TASK_SURVEY] = {"Fitting volumes", survey, false},
    [CAROM_TASK_INDEX] = {"Building indexes", build_indexes, false},
    [CAROM_TASK_FIT] = {"Making the collision model", fit, false},
    [CAROM_TASK_MEASURE] = {"Measuring the fit", measure, true},
    [CAROM_TASK_EXPORT] = {"Exporting", export_file, true},
};

const char *carom_task_caption(carom_task_kind kind) {
    return KINDS[kind].caption;
}

static bool is_needed(const carom_specimen *specimen, carom_task_kind kind) {
    const bool *wanted = specimen->wanted;
    if (kind == CAROM_TASK_SURVEY) return !specimen->measures && (wanted[kind] || wanted[CAROM_TASK_FIT]);
    return wanted[kind] && (specimen->fitting.collision || !KINDS[kind].needs_collision);
}

carom_task_kind carom_task_next(const carom_specimen *specimen) {
    carom_task_kind kind = 0;
    while (kind < CAROM_TASK_KIND_COUNT && !is_needed(specimen, kind)) {
        kind++;
    }
    return kind;
}

static void run(void *user) {
    carom_task *task = user;
    task->succeeded = KINDS[task->kind].run(task);
}

bool carom_task_start(carom_task *task, carom_task_kind kind, carom_specimen *specimen, carom_worker *worker) {
    *task = (carom_task){
        .kind = kind,
        .specimen = specimen,
        .worker = worker,
        .model = specimen->model,
        .measures = specimen->measures,
        .loading = specimen->loading,
        .destination = specimen->destination,
        .made.fitting.recipe = specimen->recipe,
    };
    if (kind == CAROM_TASK_EXPORT && !carom_destination_resolve(&specimen->destination, task->destination.path)) {
        return carom_fail(&task->error, CAROM_ERROR_INVALID, "the path to export to is too long");
    }
    if (KINDS[kind].needs_collision) {
        task->collision = carom_collision_model_copy(specimen->fitting.collision, &task->error);
        if (!task->collision) return false;
    }
    return carom_worker_start(worker, run, task, &task->error);
}

void carom_task_keep(carom_task *task) {
    carom_specimen *specimen = task->specimen;
    specimen->wanted[task->kind] = false;
    if (task->made.model) carom_specimen_set_model(specimen, task->made.model);
    if (task->made.measures) specimen->measures = task->made.measures;
    if (task->made.indexes) specimen->indexes = task->made.indexes;
    if (task->made.fitting.collision) carom_specimen_set_fitting(specimen, task->made.fitting);
    if (task->made.deviations) {
        free(specimen->deviations);
        specimen->deviations = task->made.deviations;
        specimen->fit = task->made.fit;
    }
    memset(&task->made, 0, sizeof task->made);
}

void carom_task_clear(carom_task *task) {
    carom_collision_model_destroy(task->collision);
    carom_model_release(task->made.model);
    carom_measures_destroy(task->made.measures);
    carom_indexes_destroy(task->made.indexes);
    carom_fitting_clear(&task->made.fitting);
    free(task->made.deviations);
    *task = (carom_task){0};
}
