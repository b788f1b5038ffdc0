/* The changes that a transaction is made of. */
#include "editor/core/state.h"

static bool make_room(carom_editor *editor, carom_error *error) {
    return carom_reserve_more(&editor->heap, &editor->history.open.changes, 1) || carom_fail_memory(error, "editing");
}

/* A copy of a record as it is before a change. NULL on failure. */
static carom_record *prepare(carom_editor *editor, carom_id id, carom_error *error) {
    const carom_record *record = carom_design_record(editor->design, id);
    if (!record) carom_set_error(error, CAROM_ERROR_STALE, "that is no longer in the design");
    return record && make_room(editor, error) ? carom_record_copy(record, error) : NULL;
}

static bool conclude(carom_editor *editor, carom_change change, bool made) {
    const carom_record *now = carom_design_record(editor->design, change.id);
    if (made && (!now || !carom_record_equal(now, change.other))) {
        carom_append(&editor->history.open.changes, change);
    } else {
        carom_record_destroy(change.other);
    }
    return made;
}

carom_id carom_edit_add(carom_editor *editor, const carom_record *record, carom_error *error) {
    const carom_kind kind = carom_record_kind(record);
    const carom_kind_info *info = carom_kind_describe(kind);
    if (carom_design_is_structure(editor->design) && !info->structural && kind != CAROM_KIND_PLOT) {
        carom_set_error(error, CAROM_ERROR_INVALID, "a structure file cannot hold %s; open a scene", info->section);
        return 0;
    }
    const size_t index = carom_design_count(editor->design, kind);
    const carom_id id = make_room(editor, error) ? carom_design_add(editor->design, record, error) : 0;
    if (id) carom_append(&editor->history.open.changes, ((carom_change){id, index, NULL}));
    return id;
}

bool carom_edit_replace(carom_editor *editor, carom_id id, const carom_record *record, carom_error *error) {
    const carom_record *present = carom_design_record(editor->design, id);
    if (present && carom_record_equal(present, record)) return true;
    carom_record *before = prepare(editor, id, error);
    return before &&
           conclude(editor, (carom_change){id, 0, before}, carom_design_replace(editor->design, id, record, error));
}

bool carom_edit_set(carom_editor *editor, carom_id id, const char *field, carom_value value, carom_error *error) {
    carom_record *before = prepare(editor, id, error);
    return before &&
           conclude(editor, (carom_change){id, 0, before}, carom_design_set(editor->design, id, field, value, error));
}

bool carom_edit_remove_at(carom_editor *editor, carom_kind kind, size_t index, carom_error *error) {
    const carom_id id = carom_design_at(editor->design, kind, index);
    carom_record *before = prepare(editor, id, error);
    return before &&
           conclude(editor, (carom_change){id, index, before}, carom_design_remove(editor->design, id, error));
}
