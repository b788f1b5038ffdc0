/* Which work is done next, and what becomes of it. */
#include "app/window/workshop/wording.h"
#include "app/window/workshop/workshop.h"
#include "model/io/path.h"

void carom_workshop_want(carom_workshop *workshop, carom_specimen *specimen, carom_task_kind kind) {
    specimen->wanted[kind] = true;
    const carom_task *task = &workshop->task;
    const bool supersedes = kind == CAROM_TASK_LOAD || (kind == CAROM_TASK_FIT && task->kind >= CAROM_TASK_FIT);
    if (task->specimen == specimen && supersedes && task->kind != CAROM_TASK_EXPORT) workshop->worker.cancelled = true;
}

void carom_workshop_cancel(carom_workshop *workshop) {
    if (!workshop->worker.busy || workshop->task.kind == CAROM_TASK_EXPORT) return;
    workshop->worker.cancelled = true;
    carom_specimen_give_up(workshop->task.specimen);
}

static void announce(carom_workshop *workshop, const carom_task *task) {
    carom_messages *messages = &carom_workshop_sandbox(workshop)->messages;
    const carom_collision_model *collision = task->specimen->fitting.collision;
    if (task->kind == CAROM_TASK_EXPORT) {
        carom_messages_post(messages, CAROM_SEVERITY_NOTE, "Wrote %s", task->destination.path);
    } else if (task->kind == CAROM_TASK_FIT && !workshop->open) {
        carom_messages_post(messages, CAROM_SEVERITY_NOTE, "%s has a collision model: %s. Tab shows it.",
                            carom_file_name(task->specimen->model->path), carom_collision_phrase(collision).text);
    }
}

static void finish_task(carom_workshop *workshop) {
    carom_task *task = &workshop->task;
    if (workshop->worker.cancelled) {
        /* Whoever cancelled it has said what is wanted instead. */
    } else if (task->succeeded) {
        carom_task_keep(task);
        announce(workshop, task);
        if (task->kind == CAROM_TASK_LOAD && workshop->open) carom_workshop_turn_to(workshop, workshop->page);
    } else {
        carom_workshop_complain(workshop, &task->error);
        carom_specimen_give_up(task->specimen);
    }
    carom_task_clear(task);
}

static bool start_task_for(carom_workshop *workshop, carom_specimen *specimen) {
    const carom_task_kind kind = specimen ? carom_task_next(specimen) : CAROM_TASK_KIND_COUNT;
    if (kind == CAROM_TASK_KIND_COUNT) return false;
    workshop->worker.cancelled = false;
    if (carom_task_start(&workshop->task, kind, specimen, &workshop->worker)) return true;
    finish_task(workshop);
    return false;
}

/* The specimen in front of the user goes first. */
static void start_next_task(carom_workshop *workshop) {
    if (workshop->worker.busy || start_task_for(workshop, workshop->specimen)) return;
    for (size_t i = 0; i < workshop->specimens.count; i++) {
        if (start_task_for(workshop, workshop->specimens.items[i])) return;
    }
}

/* Models that were dropped on the user's scene collide as the workshop has them. */
static void refit_props(carom_workshop *workshop) {
    carom_sandbox *sandbox = workshop->sandbox;
    for (size_t i = 0; i < workshop->specimens.count; i++) {
        const carom_specimen *specimen = workshop->specimens.items[i];
        carom_shape *shape = specimen->fitting.shape;
        carom_error error;
        if (shape && !carom_props_refit(&sandbox->props, carom_sandbox_doer(sandbox), specimen->source, specimen->model,
                                        shape, &error)) {
            carom_workshop_complain(workshop, &error);
        }
    }
}

bool carom_workshop_poll(carom_workshop *workshop, bool wait) {
    bool any_finished = false;
    start_next_task(workshop);
    while (carom_worker_collect(&workshop->worker, wait)) {
        finish_task(workshop);
        any_finished = true;
        start_next_task(workshop);
    }
    refit_props(workshop);
    return any_finished;
}
