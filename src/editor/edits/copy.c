/* Copying, pasting and duplicating. */
#include "editor/edits/copy.h"

#include <string.h>

#include "editor/arrange.h"
#include "editor/core/extent.h"
#include "editor/edits/move.h"
#include "geometry/aabb.h"

typedef struct gathering {
    const carom_design *design;
    carom_marks *chosen;
    bool tie; /* whether the record whose links are being followed is one */
} gathering;

static void choose_needs(const carom_design *design, const carom_record *record, carom_marks *chosen);

static void choose_if_needed(const carom_field *field, const carom_link *link, void *user) {
    const gathering *gather = user;
    const carom_record *needed = carom_design_record(gather->design, link->id);
    if (!needed || gather->chosen->flags[link->id]) return;
    if (!gather->tie && !field->required && carom_record_kind(needed) != CAROM_KIND_SHAPE) return;
    gather->chosen->flags[link->id] = true;
    choose_needs(gather->design, needed, gather->chosen);
}

static void choose_needs(const carom_design *design, const carom_record *record, carom_marks *chosen) {
    gathering gather = {design, chosen, carom_kind_among(carom_record_kind(record), CAROM_TIE_KINDS)};
    carom_record_visit_links(record, choose_if_needed, &gather);
}

/* The selection, what it cannot do without, and the ties among all that. */
static bool choose(const carom_editor *editor, carom_marks *chosen, carom_error *error) {
    if (!carom_require_selection(editor, error) || !carom_editor_marks(editor, true, chosen, error)) return false;
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        choose_needs(editor->design, carom_design_record(editor->design, editor->selection.ids.items[i]), chosen);
    }
    for (carom_walk at = {0}; carom_walk_next(editor->design, CAROM_TIE_KINDS, &at);) {
        const carom_tally tally = carom_tally_links(at.record, chosen);
        if (tally.links > 0 && tally.marked == tally.links) chosen->flags[at.id] = true;
    }
    return true;
}

static carom_id if_chosen(carom_id id, void *user) {
    return carom_marked(user, id) ? id : 0;
}

static bool copy_chosen(const carom_design *design, carom_marks *chosen, carom_design *copy, carom_error *error) {
    for (carom_kind kind = CAROM_KIND_WORLD + 1; kind < CAROM_KIND_COUNT; kind++) {
        for (size_t i = carom_design_count(design, kind); i-- > 0;) {
            const carom_id id = carom_design_at(design, kind, i);
            if (!chosen->flags[id]) {
                if (!carom_design_remove(copy, id, error)) return false;
                continue;
            }
            carom_record *record = carom_record_copy(carom_design_record(design, id), error);
            if (record) carom_record_relink(record, if_chosen, chosen);
            const bool replaced = record && carom_design_replace(copy, id, record, error);
            carom_record_destroy(record);
            if (!replaced) return false;
        }
    }
    return true;
}

char *carom_editor_copy(const carom_editor *editor, carom_error *error) {
    carom_marks chosen = {0};
    carom_design *copy = choose(editor, &chosen, error) ? carom_design_copy(editor->design, error) : NULL;
    const bool copied = copy && copy_chosen(editor->design, &chosen, copy, error);
    char *text = copied ? carom_design_to_text(copy, NULL, error) : NULL;
    carom_design_destroy(copy);
    carom_marks_release(&chosen);
    return text;
}

/* Bringing chosen records into the design, from itself or from another. */
typedef struct importing {
    carom_editor *editor;
    const carom_design *source;
    carom_marks waiting;
    carom_id *copies; /* for each id of the source, what links to it lead to */
    carom_error *error;
    bool failed;
} importing;

static carom_id bring(carom_id id, void *user);

/* A named shape that the design has already is shared. */
static carom_id add_under_free_name(carom_editor *editor, carom_record *record, carom_error *error) {
    const carom_kind kind = carom_record_kind(record);
    const char *name = carom_record_name(record);
    const carom_id namesake = name[0] ? carom_design_find(editor->design, kind, name) : 0;
    if (!namesake) return carom_edit_add(editor, record, error);
    if (kind == CAROM_KIND_SHAPE && carom_record_equal(record, carom_design_record(editor->design, namesake))) {
        return namesake;
    }
    const carom_label free_name = carom_design_free_name(editor->design, kind, name);
    if (!carom_record_set(record, "name", CAROM_VALUE(TEXT, .text = free_name.text), error)) return 0;
    return carom_edit_add(editor, record, error);
}

/* Relinking brings in first whatever the record links to. */
static carom_id bring(carom_id id, void *user) {
    importing *import = user;
    if (!import->failed && carom_marked(&import->waiting, id)) {
        import->waiting.flags[id] = false;
        carom_record *record = carom_record_copy(carom_design_record(import->source, id), import->error);
        if (record) carom_record_relink(record, bring, import);
        import->copies[id] = record && !import->failed ? add_under_free_name(import->editor, record, import->error) : 0;
        import->failed = import->copies[id] == 0;
        carom_record_destroy(record);
    }
    return import->copies[id];
}

/* Leaves the new things selected. */
static bool bring_all(importing *import) {
    carom_editor *editor = import->editor;
    const size_t limit = import->waiting.limit;
    import->copies = calloc(limit, sizeof(carom_id));
    if (!import->copies) return carom_fail_memory(import->error, "copying");
    for (carom_id id = 0; import->source == editor->design && id < limit; id++) {
        import->copies[id] = id;
    }
    const carom_id first_new = carom_design_id_limit(editor->design);
    for (carom_walk at = {0}; carom_walk_next(import->source, UINT32_MAX, &at);) {
        if (at.id < limit) bring(at.id, import);
    }
    for (size_t id = 0; id < limit; id++) {
        if (import->copies[id] < first_new) import->copies[id] = 0;
    }
    carom_editor_select_many(editor, import->copies, limit, CAROM_SELECT_ONLY);
    free(import->copies);
    return !import->failed;
}

bool carom_edit_paste(carom_editor *editor, const carom_design *source, vec3s offset, carom_error *error) {
    importing import = {.editor = editor, .source = source, .error = error};
    if (!carom_marks_reserve(&import.waiting, carom_design_id_limit(source)))
        return carom_fail_memory(error, "pasting");
    const uint32_t kinds = ~(uint32_t)(CAROM_VIEWING_KINDS | CAROM_BIT(CAROM_KIND_WORLD));
    for (carom_walk at = {0}; carom_walk_next(source, kinds, &at);) {
        import.waiting.flags[at.id] = true;
    }
    const carom_transform move = carom_transform_moving(offset);
    const bool pasted = bring_all(&import) && carom_edit_transform(editor, &move, error);
    carom_marks_release(&import.waiting);
    return pasted;
}

bool carom_editor_paste(carom_editor *editor, const char *text, vec3s offset, carom_error *error) {
    carom_error cause;
    carom_design *source = carom_design_from_text(text, NULL, &cause);
    if (!source) return carom_fail(error, cause.status, "there is nothing to paste: %s", cause.message);
    const bool pasted = carom_edit_begin(editor, "Paste", error) &&
                        carom_edit_finish(editor, carom_edit_paste(editor, source, offset, error), error);
    carom_design_destroy(source);
    return pasted;
}

static bool insert_place(carom_editor *editor, carom_place place, vec3s offset, carom_error *error) {
    const carom_id id = editor->selection.ids.items[0];
    const carom_list list = carom_design_get(editor->design, id, place.field->name).list;
    vec3s *points = carom_list_copy(list, sizeof *points, 1, error);
    if (!points) return false;
    memmove(&points[place.index + 1], &points[place.index], (list.count - place.index) * sizeof *points);
    points[place.index + 1] = v3_add(place.position, offset);
    const carom_value longer = CAROM_VALUE(POINTS, .list = {points, list.count + 1});
    const bool set = carom_edit_set(editor, id, place.field->name, longer, error);
    free(points);
    editor->selection.part++;
    return set;
}

static bool duplicate(carom_editor *editor, vec3s offset, carom_error *error) {
    const carom_place place = carom_selected_list_place(editor);
    if (place.field) return insert_place(editor, place, offset, error);
    importing import = {.editor = editor, .source = editor->design, .error = error};
    const carom_transform move = carom_transform_moving(offset);
    const bool made =
        choose(editor, &import.waiting, error) && bring_all(&import) && carom_edit_transform(editor, &move, error);
    carom_marks_release(&import.waiting);
    return made;
}

bool carom_editor_duplicate(carom_editor *editor, vec3s offset, carom_error *error) {
    return carom_edit_begin(editor, "Duplicate", error) &&
           carom_edit_finish(editor, duplicate(editor, offset, error), error);
}

/* Takes the particles that lie on a mirror, and the ties among them alone, out of what is to be copied. */
static void share_seam(importing *import, int axis, float level) {
    const carom_design *design = import->source;
    for (carom_walk at = {0}; carom_walk_next(design, CAROM_BIT(CAROM_KIND_PARTICLE), &at);) {
        if (fabsf(carom_place_at(at.record, 0).position.raw[axis] - level) < 1e-4f)
            import->waiting.flags[at.id] = false;
    }
    for (carom_walk at = {0}; carom_walk_next(design, CAROM_TIE_KINDS, &at);) {
        const carom_tally tally = carom_tally_links(at.record, &import->waiting);
        if (tally.links > 0 && tally.marked == 0) import->waiting.flags[at.id] = false;
    }
}

/* Bodies are mirrored in their far side, so that the two touch; a structure is in its furthest particles. */
static bool mirror_copy(carom_editor *editor, int axis, carom_error *error) {
    carom_aabb bounds = carom_editor_selected_places(editor);
    const size_t particles = carom_editor_count_selected(editor, CAROM_KIND_PARTICLE);
    if (particles + carom_editor_count_selected(editor, CAROM_KIND_STICK) == 0) {
        carom_editor_selection_bounds(editor, &bounds);
    }
    importing import = {.editor = editor, .source = editor->design, .error = error};
    if (!choose(editor, &import.waiting, error)) return false;
    share_seam(&import, axis, bounds.max.raw[axis]);
    const carom_transform mirror = carom_mirror_at(bounds.max, axis);
    const bool made = bring_all(&import) && carom_edit_transform(editor, &mirror, error);
    carom_marks_release(&import.waiting);
    if (made && editor->selection.ids.count == 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the selection is flat along %c, so it is its own image",
                          'X' + axis);
    }
    return made;
}

bool carom_editor_mirror_copy(carom_editor *editor, int axis, carom_error *error) {
    return carom_edit_begin(editor, "Mirror a copy", error) &&
           carom_edit_finish(editor, mirror_copy(editor, axis, error), error);
}
