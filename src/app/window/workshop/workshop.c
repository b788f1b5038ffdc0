/* Entering and leaving the workshop, and what the user does on the bench. */
#include "app/window/workshop/workshop.h"

#include "app/window/workshop/bench.h"
#include "app/window/workshop/handling.h"
#include "model/io/path.h"

void carom_workshop_start(carom_workshop *workshop, carom_sandbox *sandbox) {
    *workshop = (carom_workshop){
        .sandbox = sandbox,
        .bench.display = {.hide_volumes = true, .whole_models = true, .volume_kind = CAROM_SHOW_OBB},
        .page = CAROM_PAGE_COLLIDER,
        .part = CAROM_NO_PART,
        .level = 3,
        .crossing_level = 3,
    };
}

void carom_workshop_end(carom_workshop *workshop) {
    workshop->worker.cancelled = true;
    carom_worker_collect(&workshop->worker, true);
    carom_task_clear(&workshop->task);
    carom_crossing_forget(&workshop->crossing);
    carom_sandbox_close(&workshop->bench);
    for (size_t i = 0; i < workshop->specimens.count; i++) {
        carom_specimen_destroy(workshop->specimens.items[i]);
    }
    carom_free(&workshop->heap, &workshop->specimens);
}

carom_sandbox *carom_workshop_sandbox(carom_workshop *workshop) {
    return workshop->open ? &workshop->bench : workshop->sandbox;
}

void carom_workshop_complain(carom_workshop *workshop, const carom_error *error) {
    carom_messages_post(&carom_workshop_sandbox(workshop)->messages, CAROM_SEVERITY_ERROR, "%s", error->message);
}

/* NULL when out of memory. */
static carom_specimen *specimen_of(carom_workshop *workshop, const carom_model *model) {
    for (size_t i = 0; i < workshop->specimens.count; i++) {
        carom_specimen *specimen = workshop->specimens.items[i];
        if (specimen->source == model || specimen->model == model) return specimen;
    }
    if (!carom_reserve_more(&workshop->heap, &workshop->specimens, 1)) return NULL;
    carom_specimen *specimen = carom_specimen_create(model);
    if (specimen) carom_append(&workshop->specimens, specimen);
    return specimen;
}

/* Lays the bench afresh if the specimen has changed. */
static bool lay_bench(carom_workshop *workshop) {
    const carom_specimen *specimen = workshop->specimen;
    const bool same_model = workshop->benched_model == specimen->model->id;
    if (same_model && workshop->benched_revision == specimen->revision) return true;
    workshop->benched_revision = specimen->revision;

    carom_error error;
    carom_body body;
    carom_scene *scene = carom_bench_create(specimen->model, specimen->fitting.shape, &body, &error);
    if (!scene) {
        carom_workshop_complain(workshop, &error);
        return false;
    }
    carom_sandbox_adopt(&workshop->bench, scene, carom_file_name(specimen->model->path));
    workshop->body = body;
    workshop->benched_model = specimen->model->id;
    if (!same_model) {
        workshop->part = CAROM_NO_PART;
        workshop->mesh = 0;
        carom_crossing_begin(&workshop->crossing, workshop->specimen);
        carom_workshop_frame(workshop);
    }
    return true;
}

static void hand_over(carom_sandbox *from, carom_sandbox *to) {
    to->viewport = from->viewport;
    to->pointer = from->pointer;
    to->messages = from->messages;
    to->drag = (carom_drag){0};
}

static void leave(carom_workshop *workshop) {
    hand_over(&workshop->bench, workshop->sandbox);
    workshop->open = false;
}

static void enter(carom_workshop *workshop) {
    hand_over(workshop->sandbox, &workshop->bench);
    if (!lay_bench(workshop)) return;
    workshop->open = true;
    workshop->unseen = false;
    carom_workshop_turn_to(workshop, workshop->page);
}

static const carom_model *model_of(const carom_scene *scene, carom_instance instance) {
    carom_instance_desc desc;
    return carom_scene_get_instance(scene, instance, &desc, NULL) ? desc.model : NULL;
}

static const carom_model *model_under_pointer(const carom_sandbox *sandbox) {
    carom_hit hit;
    carom_entity_info entity;
    const bool found = carom_pick(sandbox->scene, carom_sandbox_sightline(sandbox, sandbox->pointer), &hit) &&
                       carom_scene_get_entity(sandbox->scene, hit.body, &entity, NULL);
    return found ? model_of(sandbox->scene, entity.instance) : NULL;
}

/* The model that was just dropped, or else the one under the pointer, the last one or the scene's first. */
static void choose_and_enter(carom_workshop *workshop) {
    carom_sandbox *sandbox = workshop->sandbox;
    const carom_model *model = workshop->unseen ? NULL : model_under_pointer(sandbox);
    if (!model && !workshop->specimen) {
        model = model_of(sandbox->scene, carom_scene_next_instance(sandbox->scene, (carom_instance){0}));
    }
    if (model) workshop->specimen = specimen_of(workshop, model);
    if (workshop->specimen) {
        enter(workshop);
    } else {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE, "Drop a model on the window to work on it");
    }
}

const carom_specimen *carom_workshop_fitted(const carom_workshop *workshop, const carom_model *source) {
    for (size_t i = 0; i < workshop->specimens.count; i++) {
        const carom_specimen *specimen = workshop->specimens.items[i];
        if (specimen->source == source && specimen->fitting.shape) return specimen;
    }
    return NULL;
}

void carom_workshop_suggest(carom_workshop *workshop, const carom_model *model) {
    if (model) workshop->specimen = specimen_of(workshop, model);
    workshop->unseen = model && workshop->specimen;
}

void carom_workshop_forget_scene(carom_workshop *workshop) {
    if (workshop->open) leave(workshop);
    workshop->specimen = NULL;
    workshop->unseen = false;
}

void carom_workshop_drop(carom_workshop *workshop, const char *path) {
    const bool was_open = workshop->open;
    if (was_open) leave(workshop);
    const carom_model *model = carom_sandbox_drop(workshop->sandbox, path);
    carom_workshop_suggest(workshop, model);
    if (was_open && workshop->specimen) enter(workshop);
    carom_workshop_poll(workshop, false);
}

static void want_indexes(carom_workshop *workshop, carom_specimen *specimen) {
    if (!specimen->indexes && !specimen->wanted[CAROM_TASK_INDEX]) {
        carom_workshop_want(workshop, specimen, CAROM_TASK_INDEX);
    }
}

void carom_workshop_turn_to(carom_workshop *workshop, carom_page page) {
    workshop->page = page;
    workshop->bench.display.hide_volumes = page != CAROM_PAGE_BOUNDS;
    if (page == CAROM_PAGE_INDEX || page == CAROM_PAGE_CROSS) want_indexes(workshop, workshop->specimen);
    if (page == CAROM_PAGE_CROSS) want_indexes(workshop, workshop->crossing.visitor);
    if (page != CAROM_PAGE_COLLIDER && page != CAROM_PAGE_EXPORT) carom_sandbox_reset(&workshop->bench);
}

void carom_workshop_next_visitor(carom_workshop *workshop) {
    size_t index = 0;
    while (workshop->specimens.items[index] != workshop->crossing.visitor) {
        index++;
    }
    workshop->crossing.visitor = workshop->specimens.items[(index + 1) % workshop->specimens.count];
    want_indexes(workshop, workshop->crossing.visitor);
}

void carom_workshop_update(carom_workshop *workshop, const carom_intent *intent, double elapsed) {
    carom_sandbox_update(carom_workshop_sandbox(workshop), intent, elapsed);
    for (size_t i = 0; i < intent->press_count; i++) {
        const carom_action action = intent->presses[i];
        if (workshop->open && (action == CAROM_ACTION_WORKSHOP || action == CAROM_ACTION_EDITOR)) {
            leave(workshop);
        } else if (action == CAROM_ACTION_WORKSHOP) {
            choose_and_enter(workshop);
        }
    }
    if (workshop->open && !lay_bench(workshop)) leave(workshop);
    if (!workshop->open) return;

    carom_workshop_handle(workshop, intent);
    carom_error error;
    if (workshop->page == CAROM_PAGE_CROSS && !carom_crossing_update(&workshop->crossing, workshop->specimen, &error)) {
        carom_workshop_complain(workshop, &error);
    }
}

/* Work that is under way would undo an edit when it ended. */
static void overrule_work(carom_workshop *workshop) {
    if (workshop->task.specimen != workshop->specimen) return;
    const carom_task_kind kind = workshop->task.kind;
    if (kind == CAROM_TASK_FIT || kind == CAROM_TASK_MEASURE) workshop->worker.cancelled = true;
}

static void finish_edit(carom_workshop *workshop, bool succeeded, const carom_error *error) {
    if (succeeded) {
        overrule_work(workshop);
    } else {
        carom_workshop_complain(workshop, error);
    }
}

void carom_workshop_replace_part(carom_workshop *workshop, carom_shape_type type) {
    carom_error error;
    finish_edit(workshop, carom_specimen_replace_part(workshop->specimen, workshop->part, type, &error), &error);
}

void carom_workshop_remove_part(carom_workshop *workshop) {
    carom_error error;
    finish_edit(workshop, carom_specimen_remove_part(workshop->specimen, workshop->part, &error), &error);
    workshop->part = CAROM_NO_PART;
}

void carom_workshop_undo(carom_workshop *workshop) {
    carom_specimen_undo(workshop->specimen);
    overrule_work(workshop);
    workshop->part = CAROM_NO_PART;
}

static void start_trial(carom_workshop *workshop, bool ready, const carom_error *error) {
    if (ready) {
        workshop->explosion = 0;
        carom_sandbox_set_running(&workshop->bench, true);
    } else {
        carom_workshop_complain(workshop, error);
    }
}

void carom_workshop_let_fall(carom_workshop *workshop) {
    if (!lay_bench(workshop)) return;
    carom_sandbox_reset(&workshop->bench);
    carom_error error;
    start_trial(workshop, carom_bench_drop(workshop->bench.scene, workshop->body, workshop->drops++, &error), &error);
}

void carom_workshop_pour(carom_workshop *workshop) {
    if (!lay_bench(workshop)) return;
    carom_error error;
    start_trial(workshop, carom_bench_pour(workshop->bench.scene, workshop->body, &error), &error);
}
