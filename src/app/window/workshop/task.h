/* One piece of a specimen's slow work. It is prepared and kept on the main thread and runs on the worker's. */
#ifndef CAROM_WINDOW_TASK_H
#define CAROM_WINDOW_TASK_H

#include "app/window/workshop/specimen.h"
#include "app/window/workshop/worker.h"

typedef struct carom_task {
    carom_task_kind kind;
    carom_specimen *specimen;
    carom_worker *worker;

    /* Borrowed. Only a task replaces these, and there is one task at a time. */
    const carom_model *model;
    const carom_measures *measures;

    /* Copies of what the user may change meanwhile. */
    carom_model_options loading;
    carom_destination destination;
    carom_collision_model *collision;

    bool succeeded;
    carom_error error;
    struct {
        const carom_model *model;
        carom_measures *measures;
        carom_indexes *indexes;
        carom_fitting fitting;
        carom_collision_fit fit;
        float *deviations;
    } made;
} carom_task;

/* The first that the specimen wants, or CAROM_TASK_KIND_COUNT. */
carom_task_kind carom_task_next(const carom_specimen *specimen);

/* Clear the task after a failure too. */
bool carom_task_start(carom_task *task, carom_task_kind kind, carom_specimen *specimen, carom_worker *worker);

/* Hands what a task that succeeded has made to its specimen. */
void carom_task_keep(carom_task *task);
void carom_task_clear(carom_task *task);

const char *carom_task_caption(carom_task_kind kind); /* "Exporting" */

#endif
