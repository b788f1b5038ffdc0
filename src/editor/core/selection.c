#include "editor/core/state.h"

void carom_editor_deselect(carom_editor *editor) {
    carom_selection *selection = &editor->selection;
    for (size_t i = 0; i < selection->ids.count; i++) {
        editor->selected.flags[selection->ids.items[i]] = false;
    }
    selection->ids.count = 0;
    selection->part = 0;
    editor->selection_revision++;
}

void carom_editor_prune_selection(carom_editor *editor) {
    carom_selection *selection = &editor->selection;
    size_t kept = 0;
    for (size_t i = 0; i < selection->ids.count; i++) {
        const carom_id id = selection->ids.items[i];
        if (!carom_design_record(editor->design, id)) editor->selected.flags[id] = false;
        if (editor->selected.flags[id]) selection->ids.items[kept++] = id;
    }
    selection->ids.count = kept;
    if (kept != 1 ||
        selection->part > carom_place_count(carom_design_record(editor->design, selection->ids.items[0]))) {
        selection->part = 0;
    }
    editor->selection_revision++;
}

static bool make_room(carom_editor *editor, size_t count) {
    return carom_marks_reserve(&editor->selected, carom_design_id_limit(editor->design)) &&
           carom_reserve_more(&editor->heap, &editor->selection.ids, count);
}

static void change_one(carom_editor *editor, carom_id id, carom_select_mode mode) {
    if (carom_kind_among(carom_kind_of(editor->design, id), CAROM_UNSELECTABLE_KINDS)) return;
    const bool was = editor->selected.flags[id];
    const bool wanted = mode == CAROM_SELECT_TOGGLE ? !was : mode != CAROM_SELECT_REMOVE;
    if (wanted && !was) carom_append(&editor->selection.ids, id);
    editor->selected.flags[id] = wanted;
}

void carom_editor_select_many(carom_editor *editor, const carom_id *ids, size_t count, carom_select_mode mode) {
    if (!make_room(editor, count)) return;
    if (mode == CAROM_SELECT_ONLY) carom_editor_deselect(editor);
    for (size_t i = 0; i < count; i++) {
        change_one(editor, ids[i], mode);
    }
    editor->selection.part = 0;
    carom_editor_prune_selection(editor);
}

void carom_editor_restore_selection(carom_editor *editor, const carom_selection *selection) {
    carom_editor_select_many(editor, selection->ids.items, selection->ids.count, CAROM_SELECT_ONLY);
    editor->selection.part = selection->part;
}

void carom_editor_select(carom_editor *editor, carom_target target, carom_select_mode mode) {
    carom_editor_select_many(editor, &target.id, 1, mode);
    if (!carom_editor_is_selected(editor, target.id)) return;
    editor->selection.part = target.part;
    carom_editor_prune_selection(editor);
}

void carom_editor_select_all(carom_editor *editor) {
    if (!make_room(editor, carom_design_id_limit(editor->design))) return;
    for (carom_walk at = {0}; carom_walk_next(editor->design, UINT32_MAX, &at);) {
        change_one(editor, at.id, CAROM_SELECT_ADD);
    }
    editor->selection.part = 0;
    editor->selection_revision++;
}

const carom_id *carom_editor_selection(const carom_editor *editor, size_t *count) {
    *count = editor->selection.ids.count;
    return editor->selection.ids.items;
}

size_t carom_editor_count_selected(const carom_editor *editor, carom_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        count += carom_kind_of(editor->design, editor->selection.ids.items[i]) == kind;
    }
    return count;
}

bool carom_editor_is_selected(const carom_editor *editor, carom_id id) {
    return carom_marked(&editor->selected, id);
}

uint32_t carom_editor_selected_part(const carom_editor *editor) {
    return editor->selection.part;
}

bool carom_editor_marks(const carom_editor *editor, bool selection, carom_marks *marks, carom_error *error) {
    *marks = (carom_marks){0};
    if (!carom_marks_reserve(marks, carom_design_id_limit(editor->design))) return carom_fail_memory(error, "editing");
    for (size_t i = 0; selection && i < editor->selection.ids.count; i++) {
        marks->flags[editor->selection.ids.items[i]] = true;
    }
    return true;
}

bool carom_require_selection(const carom_editor *editor, carom_error *error) {
    return editor->selection.ids.count > 0 || carom_fail(error, CAROM_ERROR_INVALID, "nothing is selected");
}

carom_place carom_selected_list_place(const carom_editor *editor) {
    const carom_selection *selection = &editor->selection;
    if (!selection->part) return (carom_place){0};
    const carom_place place =
        carom_place_at(carom_design_record(editor->design, selection->ids.items[0]), selection->part - 1);
    return place.field->type == CAROM_VALUE_POINTS ? place : (carom_place){0};
}
