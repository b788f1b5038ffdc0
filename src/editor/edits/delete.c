#include <stdlib.h>
#include <string.h>

#include <carom/skin.h>

#include "editor/arrange.h"
#include "editor/edits/shapes.h"
#include "editor/edits/skins.h"

static carom_id unless_doomed(carom_id id, void *user) {
    return carom_marked(user, id) ? 0 : id;
}

static bool let_go(carom_editor *editor, const carom_walk *at, carom_marks *doomed, carom_error *error) {
    carom_record *record = carom_record_copy(at->record, error);
    const bool ready = record && (at->kind != CAROM_KIND_SKIN || carom_trim_rest(record, doomed, error));
    if (ready) carom_record_relink(record, unless_doomed, doomed);
    const bool replaced = ready && carom_edit_replace(editor, at->id, record, error);
    carom_record_destroy(record);
    return replaced;
}

/* A model makes do with the particles that are left, but a sheet's grid cannot. */
static bool cannot_stay(const carom_record *record, carom_tally tally) {
    const carom_kind kind = carom_record_kind(record);
    if (kind == CAROM_KIND_SKIN) return tally.marked == tally.links || carom_record_variant(record) == CAROM_SKIN_SHEET;
    return tally.needs_marked || carom_kind_among(kind, CAROM_TIE_KINDS | CAROM_BIT(CAROM_KIND_PLOT));
}

bool carom_edit_delete(carom_editor *editor, carom_marks *doomed, carom_error *error) {
    for (carom_walk at = {0}; carom_walk_next(editor->design, UINT32_MAX, &at);) {
        const carom_tally tally = carom_tally_links(at.record, doomed);
        if (doomed->flags[at.id] || tally.marked == 0) continue;
        doomed->flags[at.id] = cannot_stay(at.record, tally);
        if (!doomed->flags[at.id] && !let_go(editor, &at, doomed, error)) return false;
    }
    for (carom_kind kind = CAROM_KIND_COUNT - 1; kind > CAROM_KIND_WORLD; kind--) {
        for (size_t i = carom_design_count(editor->design, kind); i-- > 0;) {
            if (!doomed->flags[carom_design_at(editor->design, kind, i)]) continue;
            if (!carom_edit_remove_at(editor, kind, i, error)) return false;
        }
    }
    return true;
}

/* With an id of zero, the selection. */
static bool delete_things(carom_editor *editor, carom_id id, carom_error *error) {
    carom_marks doomed;
    if (!carom_editor_marks(editor, id == 0, &doomed, error)) return false;
    if (carom_design_record(editor->design, id)) doomed.flags[id] = true;
    const bool deleted = carom_edit_delete(editor, &doomed, error) && carom_edit_drop_shapes(editor, error);
    carom_marks_release(&doomed);
    return deleted;
}

static bool delete_selection(carom_editor *editor, carom_error *error) {
    const carom_id id = editor->selection.ids.items[0];
    const carom_place place = carom_selected_list_place(editor);
    if (!place.field) return delete_things(editor, 0, error);

    const carom_list list = carom_design_get(editor->design, id, place.field->name).list;
    vec3s *points = carom_list_copy(list, sizeof *points, 0, error);
    if (!points) return false;
    memmove(&points[place.index], &points[place.index + 1], (list.count - place.index - 1) * sizeof *points);
    const carom_value shorter = {list.count > 1 ? CAROM_VALUE_POINTS : CAROM_VALUE_NONE,
                                 .list = {points, list.count - 1}};
    const bool set = carom_edit_set(editor, id, place.field->name, shorter, error);
    free(points);
    if (place.index > 0) editor->selection.part--;
    return set;
}

bool carom_editor_delete(carom_editor *editor, carom_error *error) {
    return carom_require_selection(editor, error) && carom_edit_begin(editor, "Delete", error) &&
           carom_edit_finish(editor, delete_selection(editor, error), error);
}

bool carom_editor_remove(carom_editor *editor, carom_id id, carom_error *error) {
    if (carom_kind_of(editor->design, id) <= CAROM_KIND_WORLD) {
        return carom_fail(error, CAROM_ERROR_INVALID, "there is no such thing to remove");
    }
    return carom_edit_begin(editor, "Delete", error) &&
           carom_edit_finish(editor, delete_things(editor, id, error), error);
}
