/* Making one body of several, and several of one. */
#include "editor/arrange.h"
#include "editor/edits/shapes.h"
#include "geometry/vector.h"

typedef CAROM_ARRAY(carom_compound_part) part_list;

static carom_pose transformed(const carom_transform *transform, carom_pose pose) {
    return (carom_pose){carom_transform_point(transform, pose.position),
                        carom_transform_rotation(transform, pose.rotation)};
}

/* A shape that is no compound is its own one part. They are in the world. */
static bool list_parts(carom_editor *editor, const carom_record *body, part_list *parts, carom_error *error) {
    const carom_compound_part whole = {.shape.id = carom_shape_of(body), .pose.rotation = quat_identity()};
    const carom_value given = carom_design_get(editor->design, whole.shape.id, "parts");
    const carom_list own = given.type == CAROM_VALUE_PARTS ? given.list : (carom_list){&whole, 1};
    const carom_transform to_world = carom_transform_out_of(carom_record_pose(body));
    if (!carom_reserve_more(&editor->heap, parts, own.count)) return carom_fail_memory(error, "listing parts");
    for (size_t i = 0; i < own.count; i++) {
        carom_compound_part part = ((const carom_compound_part *)own.items)[i];
        part.pose = transformed(&to_world, part.pose);
        carom_append(parts, part);
    }
    return true;
}

static bool has_own_mass(const carom_record *body) {
    return carom_record_get(body, "mass").type != CAROM_VALUE_NONE;
}

static float mass_in_scene(const carom_editor *editor, carom_id body) {
    carom_value mass = {0};
    carom_thing_get(editor->scene, carom_scene_thing_of(editor->scene, body), "mass", &mass, NULL);
    return mass.type == CAROM_VALUE_NUMBER ? mass.number : 0;
}

/* What was said about the old shape's mass does not hold for the new one. */
static bool give_shape(carom_record *body, carom_id shape, carom_error *error) {
    return carom_record_set(body, "shape", CAROM_VALUE(LINK, .link.id = shape), error) &&
           carom_record_set(body, "center_of_mass", (carom_value){0}, error) &&
           carom_record_set(body, "inertia", (carom_value){0}, error);
}

/* ---- Combining ---- */

typedef struct merger {
    carom_id first;
    carom_marks others;
    part_list parts;
    float mass;
    bool mass_given;
} merger;

static bool gather(carom_editor *editor, merger *all, carom_error *error) {
    for (size_t i = 0; i < editor->selection.ids.count; i++) {
        const carom_id id = editor->selection.ids.items[i];
        const carom_record *body = carom_design_record(editor->design, id);
        if (carom_record_kind(body) != CAROM_KIND_BODY) continue;
        if (!list_parts(editor, body, &all->parts, error)) return false;
        all->others.flags[id] = all->first != 0;
        if (!all->first) all->first = id;
        all->mass += mass_in_scene(editor, id);
        all->mass_given |= has_own_mass(body);
    }
    return true;
}

static bool merge(carom_editor *editor, merger *all, carom_error *error) {
    carom_record *body = carom_record_copy(carom_design_record(editor->design, all->first), error);
    if (!body) return false;
    const carom_transform to_body = carom_transform_into(carom_record_pose(body));
    for (size_t i = 0; i < all->parts.count; i++) {
        all->parts.items[i].pose = transformed(&to_body, all->parts.items[i].pose);
    }
    const carom_id shape = carom_edit_add_compound(editor, (carom_list){all->parts.items, all->parts.count}, error);
    const carom_value mass = CAROM_VALUE(NUMBER, .number = all->mass);
    const bool merged = shape && give_shape(body, shape, error) &&
                        (!all->mass_given || carom_record_set(body, "mass", mass, error)) &&
                        carom_edit_replace(editor, all->first, body, error);
    carom_record_destroy(body);
    return merged;
}

static bool combine(carom_editor *editor, carom_error *error) {
    if (carom_editor_count_selected(editor, CAROM_KIND_BODY) < 2) {
        return carom_fail(error, CAROM_ERROR_INVALID, "select two or more bodies to combine");
    }
    merger all = {0};
    const bool combined = carom_editor_marks(editor, false, &all.others, error) && gather(editor, &all, error) &&
                          carom_edit_delete(editor, &all.others, error) && merge(editor, &all, error) &&
                          carom_edit_drop_shapes(editor, error);
    carom_marks_release(&all.others);
    carom_free(&editor->heap, &all.parts);
    return combined;
}

bool carom_editor_combine(carom_editor *editor, carom_error *error) {
    return carom_edit_begin(editor, "Combine", error) && carom_edit_finish(editor, combine(editor, error), error);
}

/* ---- Separating ---- */

/* A mass becomes the density that shares it out among the parts. */
static bool spread_mass(const carom_editor *editor, carom_id id, carom_record *body, carom_error *error) {
    if (!has_own_mass(body)) return true;
    const carom_body live = CAROM_HANDLE(carom_body, carom_scene_thing_of(editor->scene, id));
    const float volume = carom_shape_mass(carom_body_shape(carom_scene_world(editor->scene), live), 1).mass;
    const float density = carom_record_get(body, "mass").number / volume;
    return carom_record_set(body, "density", CAROM_VALUE(NUMBER, .number = density), error);
}

static bool become_part(carom_record *body, carom_compound_part part, carom_error *error) {
    return give_shape(body, part.shape.id, error) &&
           carom_record_set(body, "position", CAROM_VALUE(VECTOR, .vector = part.pose.position), error) &&
           carom_record_set(body, "rotation", CAROM_VALUE(ROTATION, .rotation = part.pose.rotation), error);
}

static bool add_and_select(carom_editor *editor, carom_record *body, carom_error *error) {
    const char *old_name = carom_record_name(body);
    const carom_label name = carom_design_free_name(editor->design, CAROM_KIND_BODY, old_name[0] ? old_name : "part");
    const bool named = carom_record_set(body, "name", CAROM_VALUE(TEXT, .text = name.text), error);
    const carom_id id = named ? carom_edit_add(editor, body, error) : 0;
    carom_editor_select(editor, (carom_target){.id = id}, CAROM_SELECT_ADD);
    return id != 0;
}

static bool separate(carom_editor *editor, carom_error *error) {
    if (!carom_editor_can_separate(editor)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "select one body whose shape is a compound");
    }
    const carom_id id = editor->selection.ids.items[0];
    carom_record *body = carom_record_copy(carom_design_record(editor->design, id), error);
    part_list parts = {0};
    bool made = body && list_parts(editor, body, &parts, error) && spread_mass(editor, id, body, error) &&
                carom_record_set(body, "model.file", (carom_value){0}, error);
    for (size_t i = 0; made && i < parts.count; i++) {
        made = become_part(body, parts.items[i], error) &&
               (i == 0 ? carom_edit_replace(editor, id, body, error) : add_and_select(editor, body, error));
    }
    carom_free(&editor->heap, &parts);
    carom_record_destroy(body);
    return made && carom_edit_drop_shapes(editor, error);
}

bool carom_editor_can_separate(const carom_editor *editor) {
    if (editor->selection.ids.count != 1) return false;
    const carom_id shape = carom_shape_of(carom_design_record(editor->design, editor->selection.ids.items[0]));
    return carom_design_get(editor->design, shape, "parts").type == CAROM_VALUE_PARTS;
}

bool carom_editor_separate(carom_editor *editor, carom_error *error) {
    return carom_edit_begin(editor, "Separate", error) && carom_edit_finish(editor, separate(editor, error), error);
}
