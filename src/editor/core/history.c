/* Transactions, gestures, undo and redo. */
#include "editor/core/state.h"

static void release_step(carom_editor *editor, carom_undo_step *step) {
    for (size_t i = 0; i < step->changes.count; i++) {
        carom_record_destroy(step->changes.items[i].other);
    }
    carom_free(&editor->heap, &step->changes);
    carom_free(&editor->heap, &step->before.ids);
    carom_free(&editor->heap, &step->after.ids);
    *step = (carom_undo_step){0};
}

static void forget_after(carom_editor *editor, size_t count) {
    carom_undo_stack *history = &editor->history;
    while (history->steps.count > count) {
        release_step(editor, &history->steps.items[--history->steps.count]);
    }
}

void carom_editor_clear_history(carom_editor *editor) {
    forget_after(editor, 0);
    release_step(editor, &editor->history.held);
    carom_free(&editor->heap, &editor->history.steps);
    editor->history = (carom_undo_stack){0};
}

uint64_t carom_latest_step(const carom_undo_stack *history) {
    if (history->held.serial) return history->held.serial;
    return history->done > 0 ? history->steps.items[history->done - 1].serial : 0;
}

bool carom_editor_edited(const carom_editor *editor) {
    return carom_latest_step(&editor->history) != editor->history.saved_serial;
}

static bool put_other(carom_design *design, const carom_change *change, carom_error *error) {
    if (!change->other) return carom_design_remove(design, change->id, error);
    if (carom_design_record(design, change->id)) return carom_design_replace(design, change->id, change->other, error);
    return carom_design_insert(design, change->id, change->index, change->other, error);
}

static bool swap(carom_design *design, carom_change *change, carom_error *error) {
    const carom_record *present = carom_design_record(design, change->id);
    carom_record *copy = present ? carom_record_copy(present, error) : NULL;
    if (present && !copy) return false;
    const bool swapped = put_other(design, change, error);
    carom_record_destroy(swapped ? change->other : copy);
    if (swapped) change->other = copy;
    return swapped;
}

typedef enum direction { BACKWARDS, FORWARDS } direction;

static carom_change *change_at(const carom_undo_step *step, direction way, size_t index) {
    return &step->changes.items[way == FORWARDS ? index : step->changes.count - 1 - index];
}

/* Plays a step on the design and the selection, but not on the scene. It fails only for want of memory. */
static bool play(carom_editor *editor, const carom_undo_step *step, direction way, carom_error *error) {
    for (size_t played = 0; played < step->changes.count; played++) {
        if (swap(editor->design, change_at(step, way, played), error)) continue;
        while (played > 0) {
            swap(editor->design, change_at(step, way, --played), NULL);
        }
        return false;
    }
    if (step->label) carom_editor_restore_selection(editor, way == FORWARDS ? &step->after : &step->before);
    return true;
}

static bool show(carom_editor *editor, carom_error *error) {
    editor->revision++;
    /* The cargo is settled only while things are being dragged, which changes no name. */
    if (!editor->derived.cargo_settled) editor->roster_revision++;
    return carom_scene_update(editor->scene, editor->design, error);
}

static bool note_selection(carom_editor *editor, carom_selection *selection, carom_error *error) {
    selection->part = editor->selection.part;
    return carom_assign(&editor->heap, &selection->ids, &editor->selection.ids) || carom_fail_memory(error, "editing");
}

bool carom_edit_begin(carom_editor *editor, const char *label, carom_error *error) {
    carom_undo_stack *history = &editor->history;
    if (!carom_reserve(&editor->heap, &history->steps, history->done + 1)) return carom_fail_memory(error, "editing");
    if (!play(editor, &history->held, BACKWARDS, error)) return false;
    if (note_selection(editor, &history->open.before, error)) {
        history->open.label = label;
        return true;
    }
    return carom_edit_finish(editor, false, error);
}

static void commit_held(carom_editor *editor) {
    carom_undo_stack *history = &editor->history;
    if (history->held.serial) {
        forget_after(editor, history->done);
        carom_append(&history->steps, history->held);
        history->done++;
        history->held = (carom_undo_step){0};
    }
    release_step(editor, &history->held);
    editor->derived.cargo_settled = false;
    if (editor->preview.showing) carom_scene_keep_poses(editor->scene);
    editor->preview.showing = false;
}

bool carom_edit_finish(carom_editor *editor, bool made, carom_error *error) {
    carom_undo_stack *history = &editor->history;
    if (made) carom_editor_prune_selection(editor);
    made = made && note_selection(editor, &history->open.after, error) && show(editor, error);
    if (made) {
        release_step(editor, &history->held);
        history->held = history->open;
        history->open = (carom_undo_step){0};
        if (history->held.changes.count > 0) history->held.serial = ++history->last_serial;
    } else {
        play(editor, &history->open, BACKWARDS, NULL);
        release_step(editor, &history->open);
        play(editor, &history->held, FORWARDS, NULL);
        show(editor, NULL);
    }
    if (!history->in_gesture) commit_held(editor);
    return made;
}

void carom_editor_begin_gesture(carom_editor *editor) {
    commit_held(editor);
    editor->history.in_gesture = true;
}

void carom_editor_end_gesture(carom_editor *editor) {
    commit_held(editor);
    editor->history.in_gesture = false;
}

void carom_editor_cancel_gesture(carom_editor *editor) {
    if (editor->history.held.label && play(editor, &editor->history.held, BACKWARDS, NULL)) {
        release_step(editor, &editor->history.held);
        show(editor, NULL);
    }
    carom_editor_end_gesture(editor);
}

const char *carom_editor_undo_label(const carom_editor *editor) {
    const carom_undo_stack *history = &editor->history;
    if (history->held.serial) return history->held.label;
    return history->done > 0 ? history->steps.items[history->done - 1].label : NULL;
}

const char *carom_editor_redo_label(const carom_editor *editor) {
    const carom_undo_stack *history = &editor->history;
    const bool any = !history->held.serial && history->done < history->steps.count;
    return any ? history->steps.items[history->done].label : NULL;
}

/* The scene can refuse a design that it once took, if a model's file has gone since. */
static bool replay(carom_editor *editor, const carom_undo_step *step, direction way, carom_error *error) {
    if (!play(editor, step, way, error)) return false;
    if (show(editor, error)) return true;
    play(editor, step, way == FORWARDS ? BACKWARDS : FORWARDS, NULL);
    show(editor, NULL);
    return false;
}

bool carom_editor_undo(carom_editor *editor, carom_error *error) {
    carom_undo_stack *history = &editor->history;
    carom_editor_end_gesture(editor);
    if (history->done == 0) return carom_fail(error, CAROM_ERROR_INVALID, "there is nothing to undo");
    if (!replay(editor, &history->steps.items[history->done - 1], BACKWARDS, error)) return false;
    history->done--;
    return true;
}

bool carom_editor_redo(carom_editor *editor, carom_error *error) {
    carom_undo_stack *history = &editor->history;
    carom_editor_end_gesture(editor);
    if (history->done == history->steps.count)
        return carom_fail(error, CAROM_ERROR_INVALID, "there is nothing to redo");
    if (!replay(editor, &history->steps.items[history->done], FORWARDS, error)) return false;
    history->done++;
    return true;
}
