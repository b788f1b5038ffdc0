/* Taking in a model that was made ready elsewhere, with its scale, its up axis and its collision model. */
#include <string.h>

#include "editor/edits/copy.h"
#include "editor/edits/make.h"
#include "editor/edits/shapes.h"
#include "geometry/vector.h"

/* The design of a scene that holds only that body, whose shape it spells out. NULL on failure. */
static carom_design *spell_out(const carom_model_body *given, carom_error *error) {
    carom_scene *scene = carom_scene_create(&(carom_scene_desc){.threads = 1}, error);
    if (!scene) return NULL;
    const carom_label name = carom_name_after_file(given->model->path);
    const carom_entity_desc entity = {.body = {.shape = given->shape, .type = given->type, .name = name.text}};
    const carom_instance_desc look = {.model = given->model, .body = carom_scene_add_entity(scene, &entity, error)};
    const bool made = look.body.generation != 0 && carom_scene_add_instance(scene, &look, error).generation != 0;
    carom_design *design = made ? carom_scene_capture(scene, error) : NULL;
    carom_scene_destroy(scene);
    return design;
}

static bool add_spelled_out(carom_editor *editor, const carom_model_body *given, carom_error *error) {
    carom_design *source = spell_out(given, error);
    carom_path path;
    const char *file = carom_path_absolute(given->model->path, &path) ? path.text : given->model->path;
    const bool added = source &&
                       carom_design_set(source, carom_design_at(source, CAROM_KIND_BODY, 0), "model.file",
                                        CAROM_VALUE(PATH, .text = file), error) &&
                       carom_edit_paste(editor, source, given->position, error);
    carom_design_destroy(source);
    return added;
}

static bool add_from_file(carom_editor *editor, const carom_model_body *given, carom_error *error) {
    const carom_model *model = given->model;
    const carom_site site = {.position = given->position};
    const carom_id id = carom_edit_place(editor, &(carom_placing){CAROM_KIND_BODY, "model", model->path, &site}, error);
    if (!id) return false;
    carom_editor_select(editor, (carom_target){.id = id}, CAROM_SELECT_ONLY);
    const carom_id shape = carom_shape_of(carom_design_record(editor->design, id));
    return carom_edit_set(editor, id, "type", CAROM_VALUE(CHOICE, .integer = given->type), error) &&
           carom_edit_set(editor, shape, "scale", CAROM_VALUE(VECTOR, .vector = v3_all(model->scale)), error) &&
           carom_edit_set(editor, shape, "up", CAROM_VALUE(CHOICE, .integer = model->up), error);
}

/* Leaves it selected. */
static bool add(carom_editor *editor, const carom_model_body *body, carom_error *error) {
    return body->shape ? add_spelled_out(editor, body, error) : add_from_file(editor, body, error);
}

bool carom_editor_add_model_body(carom_editor *editor, const carom_model_body *body, carom_error *error) {
    return carom_edit_begin(editor, "Place", error) && carom_edit_finish(editor, add(editor, body, error), error);
}

const carom_model *carom_editor_selected_model(const carom_editor *editor) {
    const carom_indices *selected = &editor->selection.ids;
    const carom_thing thing = carom_scene_thing_of(editor->scene, selected->count == 1 ? selected->items[0] : 0);
    carom_entity_info entity;
    carom_instance_desc look;
    const bool found = thing.kind == CAROM_KIND_BODY &&
                       carom_scene_get_entity(editor->scene, CAROM_HANDLE(carom_body, thing), &entity, NULL) &&
                       carom_scene_get_instance(editor->scene, entity.instance, &look, NULL);
    return found ? look.model : NULL;
}

static bool is_shape_or_look(const carom_field *field) {
    return strcmp(field->name, "shape") == 0 || strncmp(field->name, "model.", strlen("model.")) == 0;
}

/* A new body is made only to hand over its fields. One that had to be static makes the old one so. */
static bool refit(carom_editor *editor, const carom_model_body *like, carom_error *error) {
    if (!carom_editor_selected_model(editor)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "select one body that is drawn as a model");
    }
    const carom_id body = editor->selection.ids.items[0];
    if (!add(editor, like, error)) return false;
    const carom_id donor = editor->selection.ids.items[0];
    const carom_record *given = carom_design_record(editor->design, donor);
    for (const carom_field *field = NULL; (field = carom_next_field(given, field));) {
        const bool taken =
            is_shape_or_look(field) || (like->type == CAROM_BODY_STATIC && strcmp(field->name, "type") == 0);
        if (taken && !carom_edit_set(editor, body, field->name, carom_record_get(given, field->name), error))
            return false;
    }
    carom_editor_select(editor, (carom_target){.id = body}, CAROM_SELECT_ONLY);
    return carom_edit_remove_at(editor, CAROM_KIND_BODY, carom_design_index(editor->design, donor), error) &&
           carom_edit_drop_shapes(editor, error);
}

bool carom_editor_refit_model_body(carom_editor *editor, const carom_model_body *like, carom_error *error) {
    return carom_edit_begin(editor, "Refit", error) && carom_edit_finish(editor, refit(editor, like, error), error);
}
