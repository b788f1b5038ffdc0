#include <string.h>

#include "editor/core/state.h"
#include "editor/edits/move.h"
#include "editor/edits/shapes.h"
#include "editor/edits/values.h"
#include "geometry/vector.h"

/* The next record of a kind that the panel stands for, or zero. `cursor` starts at zero. */
static carom_id next_subject(const carom_editor *editor, carom_kind kind, size_t *cursor) {
    const carom_indices *selected = &editor->selection.ids;
    if (kind == CAROM_KIND_WORLD) return selected->count == 0 ? carom_design_at(editor->design, kind, (*cursor)++) : 0;
    while (*cursor < selected->count) {
        const carom_id id = selected->items[(*cursor)++];
        const carom_record *record = carom_design_record(editor->design, id);
        if (carom_record_kind(record) == kind) return id;
        if (kind == CAROM_KIND_SHAPE && carom_shape_of(record)) return carom_shape_of(record);
    }
    return 0;
}

/* Variants may each have their own field of one name, as a sphere and a capsule have a radius. */
static bool compare_with(carom_property *row, const carom_record *record) {
    if (!carom_field_applies(row->field, carom_record_variant(record))) {
        const carom_field *namesake = carom_field_named(record, row->field->name);
        if (!namesake || namesake->type != row->field->type || namesake->reading) return false;
    }
    if (row->mixed == CAROM_ALL_COMPONENTS) return true;
    const carom_value value = carom_record_get(record, row->field->name);
    row->mixed |= carom_value_differences(&row->value, &value);
    return true;
}

/* Drops the rows from `first` on that a record lacks, and notes where it differs from the rest. */
static void narrow_rows(carom_derived *derived, size_t first, const carom_record *record) {
    size_t kept = first;
    for (size_t i = first; i < derived->properties.count; i++) {
        carom_property *row = &derived->properties.items[i];
        const bool unique = strcmp(row->field->name, "name") == 0;
        if (unique || !compare_with(row, record)) continue;
        row->count++;
        if (kept != i) derived->properties.items[kept] = *row;
        kept++;
    }
    derived->properties.count = kept;
}

static void add_rows(carom_editor *editor, carom_kind kind) {
    carom_derived *derived = &editor->derived;
    size_t cursor = 0;
    const carom_record *record = carom_design_record(editor->design, next_subject(editor, kind, &cursor));
    const size_t first = derived->properties.count;
    for (const carom_field *field = NULL; record && (field = carom_next_field(record, field));) {
        const carom_property row = {kind, 1, field, carom_record_get(record, field->name), 0};
        if (!carom_push(&editor->heap, &derived->properties, row)) return;
    }
    for (carom_id id; record && (id = next_subject(editor, kind, &cursor));) {
        narrow_rows(derived, first, carom_design_record(editor->design, id));
    }
}

const carom_property *carom_editor_properties(carom_editor *editor, size_t *count) {
    carom_derived *derived = &editor->derived;
    const uint64_t revision = editor->revision + editor->selection_revision;
    if (derived->properties_revision != revision) {
        derived->properties_revision = revision;
        derived->properties.count = 0;
        for (carom_kind kind = CAROM_KIND_WORLD; kind < CAROM_KIND_COUNT; kind++) {
            if (kind != CAROM_KIND_SHAPE) add_rows(editor, kind);
            if (kind == CAROM_KIND_BODY) add_rows(editor, CAROM_KIND_SHAPE);
        }
    }
    *count = derived->properties.count;
    return derived->properties.items;
}

/* Typing where a lone body is brings its joints along, as dragging it there would. */
static bool bring_followers(carom_editor *editor, carom_id id, const carom_field *field, carom_value value,
                            carom_error *error) {
    const carom_record *record = carom_design_record(editor->design, id);
    if (editor->selection.ids.count != 1 || carom_record_kind(record) != CAROM_KIND_BODY) return true;
    carom_transform transform = carom_transform_about(carom_place_at(record, 0).position);
    if (field->role == CAROM_ROLE_POSITION && value.type == CAROM_VALUE_VECTOR) {
        transform.move = v3_sub(value.vector, transform.pivot);
    } else if (field->role == CAROM_ROLE_ROTATION && value.type == CAROM_VALUE_ROTATION) {
        transform.turn = quat_mul(value.rotation, quat_inverse(carom_record_rotation(record)));
    } else {
        return true;
    }
    return carom_edit_transform(editor, &transform, error);
}

static bool set_on_all(carom_editor *editor, const carom_property *row, carom_value value, unsigned components,
                       carom_error *error) {
    if (row->kind == CAROM_KIND_SHAPE) return carom_edit_set_shapes(editor, row->field, value, components, error);
    size_t cursor = 0;
    for (carom_id id; (id = next_subject(editor, row->kind, &cursor));) {
        const char *name = row->field->name;
        const carom_value merged = carom_merge_value(carom_design_get(editor->design, id, name), value, components);
        if (!bring_followers(editor, id, row->field, merged, error)) return false;
        if (!carom_edit_set(editor, id, name, merged, error)) return false;
    }
    return row->field->type != CAROM_VALUE_LINK || carom_edit_drop_shapes(editor, error);
}

bool carom_editor_set_property(carom_editor *editor, const carom_property *property, carom_value value,
                               unsigned components, carom_error *error) {
    if (value.type != CAROM_VALUE_NONE && !carom_field_check(property->field, &value, error)) return false;
    return carom_edit_begin(editor, "Change", error) &&
           carom_edit_finish(editor, set_on_all(editor, property, value, components, error), error);
}
