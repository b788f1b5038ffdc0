/* Setting a property on all that it stands for. */
#include "editor/edits/property.h"

#include <string.h>

#include "editor/edits/joints.h"
#include "editor/edits/move.h"
#include "editor/edits/shapes.h"
#include "editor/edits/values.h"
#include "editor/edits/variants.h"
#include "geometry/vector.h"

carom_id carom_next_subject(const carom_editor *editor, carom_kind kind, size_t *cursor) {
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

static bool refurnish_joint(carom_editor *editor, carom_id id, carom_error *error) {
    carom_record *joint = carom_record_copy(carom_design_record(editor->design, id), error);
    const bool furnished = joint && carom_furnish_joint(editor->design, joint, NULL, error) &&
                           carom_edit_replace(editor, id, joint, error);
    carom_record_destroy(joint);
    return furnished;
}

/* Brings into line the fields that depend on one that has changed. */
static bool adjust_the_rest(carom_editor *editor, carom_id id, const carom_property *row, carom_error *error) {
    if (row->kind == CAROM_KIND_JOINT) return refurnish_joint(editor, id, error);
    const bool remapped = row->kind == CAROM_KIND_SKIN && row->field->targets != 0;
    return !remapped || carom_edit_set(editor, id, "rest", (carom_value){0}, error);
}

static bool follow_variants(carom_editor *editor, const carom_property *row, carom_error *error) {
    const carom_kind kind = row->kind == CAROM_KIND_SHAPE ? CAROM_KIND_BODY : row->kind;
    size_t cursor = 0;
    for (carom_id id; row->field->variant && (id = carom_next_subject(editor, kind, &cursor));) {
        if (!carom_edit_follow_variant(editor, id, error)) return false;
    }
    return true;
}

bool carom_edit_set_property(carom_editor *editor, const carom_property *row, carom_value value, unsigned components,
                             carom_error *error) {
    if (row->kind == CAROM_KIND_SHAPE) {
        return carom_edit_set_shapes(editor, row->field, value, components, error) &&
               follow_variants(editor, row, error);
    }
    size_t cursor = 0;
    for (carom_id id; (id = carom_next_subject(editor, row->kind, &cursor));) {
        const char *name = row->field->name;
        const carom_value merged = carom_merge_value(carom_design_get(editor->design, id, name), value, components);
        if (!bring_followers(editor, id, row->field, merged, error)) return false;
        if (!carom_edit_set(editor, id, name, merged, error) || !adjust_the_rest(editor, id, row, error)) return false;
    }
    if (!follow_variants(editor, row, error)) return false;
    return row->field->type != CAROM_VALUE_LINK || carom_edit_drop_shapes(editor, error);
}

bool carom_editor_set_property(carom_editor *editor, const carom_property *property, carom_value value,
                               unsigned components, carom_error *error) {
    if (value.type != CAROM_VALUE_NONE && !carom_field_check(property->field, &value, error)) return false;
    return carom_edit_begin(editor, "Change", error) &&
           carom_edit_finish(editor, carom_edit_set_property(editor, property, value, components, error), error);
}

/* A variant's own file is the one that is not nested in anything. */
static const carom_field *file_of_variant(const carom_property *row, uint32_t variant) {
    const carom_kind_info *info = carom_kind_describe(row->kind);
    for (size_t i = 0; i < info->field_count; i++) {
        const carom_field *field = &info->fields[i];
        if (field->type == CAROM_VALUE_PATH && carom_field_applies(field, variant) && !strchr(field->name, '.'))
            return field;
    }
    return NULL;
}

bool carom_editor_set_variant(carom_editor *editor, const carom_property *property, const char *variant,
                              const char *file, carom_error *error) {
    carom_value choice = CAROM_VALUE(TEXT, .text = variant);
    if (!carom_field_check(property->field, &choice, error)) return false;
    const carom_property path = {property->kind, .field = file_of_variant(property, choice.integer)};
    if (!path.field) return carom_fail(error, CAROM_ERROR_INVALID, "a %s takes no file", variant);
    if (!carom_edit_begin(editor, "Change", error)) return false;
    const bool made =
        carom_edit_set_property(editor, property, choice, CAROM_ALL_COMPONENTS, error) &&
        carom_edit_set_property(editor, &path, CAROM_VALUE(PATH, .text = file), CAROM_ALL_COMPONENTS, error);
    return carom_edit_finish(editor, made, error);
}
