#include "editor/edits/variants.h"

#include <carom/skin.h>

#include "editor/edits/shapes.h"
#include "editor/edits/skins.h"
#include "geometry/vector.h"

static bool is_of_type(const carom_record *body, carom_body_type type) {
    return carom_record_kind(body) == CAROM_KIND_BODY && carom_record_get(body, "type").integer == type;
}

/* A mesh has no inside, and so no mass. */
static bool fix_if_hollow(carom_editor *editor, carom_id id, carom_error *error) {
    const carom_record *body = carom_design_record(editor->design, id);
    const carom_record *shape = carom_design_record(editor->design, carom_shape_of(body));
    if (!shape || carom_record_variant(shape) != CAROM_SHAPE_MESH || !is_of_type(body, CAROM_BODY_DYNAMIC)) return true;
    return carom_edit_set(editor, id, "type", CAROM_VALUE(CHOICE, .integer = CAROM_BODY_STATIC), error);
}

/* A cloth has a sheet, and no other structure can. */
static bool match_sheet(carom_editor *editor, carom_id structure, carom_error *error) {
    const bool is_cloth = carom_field_named(carom_design_record(editor->design, structure), "columns") != NULL;
    bool covered = false;
    for (size_t i = carom_design_count(editor->design, CAROM_KIND_SKIN); i-- > 0;) {
        const carom_record *skin =
            carom_design_record(editor->design, carom_design_at(editor->design, CAROM_KIND_SKIN, i));
        const carom_value followed = carom_record_get(skin, "structure");
        if (followed.type != CAROM_VALUE_LINK || followed.link.id != structure) continue;
        covered = true;
        if (is_cloth || carom_record_variant(skin) != CAROM_SKIN_SHEET) continue;
        if (!carom_edit_remove_at(editor, CAROM_KIND_SKIN, i, error)) return false;
    }
    return covered || carom_edit_cover_cloth(editor, structure, error);
}

static carom_id nearest_mover(const carom_design *design, uint32_t kinds, vec3s place) {
    carom_id nearest = 0;
    float least = INFINITY;
    for (carom_walk at = {0}; carom_walk_next(design, kinds, &at);) {
        vec3s middle;
        if (is_of_type(at.record, CAROM_BODY_STATIC) || !carom_record_middle(design, at.record, &middle)) continue;
        const float distance = v3_length(v3_sub(middle, place));
        if (distance < least) nearest = at.id;
        least = min_of(least, distance);
    }
    return nearest;
}

/* The panel offers a link only once the change is made, so one that is required has to start somewhere. */
static bool supply_links(carom_editor *editor, carom_id id, carom_error *error) {
    vec3s place = v3_zero();
    carom_record_middle(editor->design, carom_design_record(editor->design, id), &place);
    for (const carom_field *field = NULL; (field = carom_next_field(carom_design_record(editor->design, id), field));) {
        if (field->type != CAROM_VALUE_LINK || !field->required) continue;
        if (carom_design_get(editor->design, id, field->name).type != CAROM_VALUE_NONE) continue;
        const carom_id target = nearest_mover(editor->design, field->targets, place);
        if (!target) return carom_fail(error, CAROM_ERROR_INVALID, "first add a body or a particle for it to act on");
        if (!carom_edit_set(editor, id, field->name, CAROM_VALUE(LINK, .link.id = target), error)) return false;
    }
    return true;
}

bool carom_edit_follow_variant(carom_editor *editor, carom_id id, carom_error *error) {
    switch (carom_kind_of(editor->design, id)) {
    case CAROM_KIND_BODY:
        return fix_if_hollow(editor, id, error);
    case CAROM_KIND_STRUCTURE:
        return match_sheet(editor, id, error);
    case CAROM_KIND_FORCE:
        return supply_links(editor, id, error);
    default:
        return true;
    }
}
