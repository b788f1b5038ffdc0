#include <string.h>

#include "editor/edits/property.h"
#include "editor/edits/values.h"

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
        row->in_use = (carom_value){0};
        if (kept != i) derived->properties.items[kept] = *row;
        kept++;
    }
    derived->properties.count = kept;
}

static carom_value value_in_use(const carom_editor *editor, carom_id id, const carom_property *row) {
    const bool plain = row->field->type == CAROM_VALUE_NUMBER || row->field->type == CAROM_VALUE_VECTOR;
    carom_value value;
    const bool known =
        plain && row->value.type == CAROM_VALUE_NONE &&
        carom_thing_get(editor->scene, carom_scene_thing_of(editor->scene, id), row->field->name, &value, NULL);
    return known ? value : (carom_value){0};
}

static void add_rows(carom_editor *editor, carom_kind kind) {
    carom_derived *derived = &editor->derived;
    size_t cursor = 0;
    const carom_id subject = carom_next_subject(editor, kind, &cursor);
    const carom_record *record = carom_design_record(editor->design, subject);
    const size_t first = derived->properties.count;
    for (const carom_field *field = NULL; record && (field = carom_next_field(record, field));) {
        carom_property row = {kind, 1, field, .value = carom_record_get(record, field->name)};
        row.in_use = value_in_use(editor, subject, &row);
        if (!carom_add_item(&editor->heap, &derived->properties, row)) return;
    }
    for (carom_id id; record && (id = carom_next_subject(editor, kind, &cursor));) {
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
