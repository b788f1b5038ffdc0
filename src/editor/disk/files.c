#include "editor/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "editor/core/extent.h"
#include "geometry/aabb.h"
#include "model/file.h"

static const double autosave_interval = 3; /* s */

static const char new_scene[] =
    "{\"format\": \"carom-scene\", \"version\": 1, \"bodies\": [{\"name\": \"floor\", \"type\": \"static\","
    " \"shape\": {\"type\": \"box\", \"size\": [40, 1, 40]}, \"position\": [0, -0.5, 0], \"color\": [0.56, 0.58, "
    "0.6]}],"
    " \"camera\": {\"position\": [6, 4, 10], \"target\": [0, 1, 0]}}";

static void set_file(carom_editor *editor, const char *path, const char *name) {
    snprintf(editor->name.text, sizeof editor->name.text, "%s", name[0] ? carom_base_name(name) : "Untitled");
    snprintf(editor->path.text, sizeof editor->path.text, "%s", path);
    carom_refuge_remove(&editor->autosave.refuge);
}

/* So that the design's paths outlast a change of the current folder. */
static bool resolve(const char *path, carom_path *absolute, carom_error *error) {
    return carom_path_absolute(path, absolute) ||
           carom_fail(error, CAROM_ERROR_SYSTEM, "%s: %s", path, strerror(errno));
}

bool carom_editor_new(carom_editor *editor, bool structure, carom_error *error) {
    carom_design *design = structure ? carom_design_create(error) : carom_design_from_text(new_scene, NULL, error);
    if (design) carom_design_set_structure(design, structure);
    if (!carom_editor_adopt(editor, design, error)) return false;
    set_file(editor, "", "");
    return true;
}

static carom_design *design_around_model(const char *path, carom_error *error) {
    carom_scene *scene = carom_scene_open(path, &(carom_scene_desc){.threads = 1}, error);
    carom_design *design = scene ? carom_scene_capture(scene, error) : NULL;
    carom_scene_destroy(scene);
    return design;
}

bool carom_editor_open(carom_editor *editor, const char *path, bool as_copy, carom_error *error) {
    carom_path file;
    if (!resolve(path, &file, error)) return false;
    const bool is_design = carom_has_extension(file.text, ".json");
    carom_design *design = is_design ? carom_design_load(file.text, error) : design_around_model(file.text, error);
    if (!carom_editor_adopt(editor, design, error)) return false;
    set_file(editor, is_design && !as_copy ? file.text : "", file.text);
    if (!as_copy) carom_note_recent(file.text, NULL); /* a list that cannot be kept is no reason to refuse the file */
    return true;
}

bool carom_editor_recover(carom_editor *editor, const char *work, carom_error *error) {
    carom_refuge refuge = {0};
    carom_path original;
    if (!carom_refuge_claim(&refuge, work, &original, error)) return false;
    if (!carom_editor_adopt(editor, carom_design_load(work, error), error)) {
        carom_refuge_leave(&refuge);
        return false;
    }
    set_file(editor, original.text, original.text);
    editor->autosave.refuge = refuge;
    editor->history.saved_serial = UINT64_MAX;
    return true;
}

const char *carom_editor_path(const carom_editor *editor) {
    return editor->path.text;
}

const char *carom_editor_name(const carom_editor *editor) {
    return editor->name.text;
}

bool carom_editor_set_camera(carom_editor *editor, const carom_viewpoint *viewpoint, carom_error *error) {
    const carom_id id = carom_design_at(editor->design, CAROM_KIND_CAMERA, 0);
    const carom_value field_of_view = CAROM_VALUE(NUMBER, .number = viewpoint->field_of_view);
    carom_record *camera = carom_record_create(CAROM_KIND_CAMERA, error);
    const bool set =
        camera && carom_record_set(camera, "position", CAROM_VALUE(VECTOR, .vector = viewpoint->position), error) &&
        carom_record_set(camera, "target", CAROM_VALUE(VECTOR, .vector = viewpoint->target), error) &&
        (viewpoint->field_of_view == 0 || carom_record_set(camera, "field_of_view", field_of_view, error)) &&
        (id ? carom_design_replace(editor->design, id, camera, error)
            : carom_design_add(editor->design, camera, error) != 0);
    carom_record_destroy(camera);
    return set;
}

/* Anything else would be taken for a model when it is opened, and may well be one. */
static bool check_extension(const char *path, carom_error *error) {
    return carom_has_extension(path, ".json") ||
           carom_fail(error, CAROM_ERROR_INVALID, "%s: the name must end in .json", path);
}

bool carom_editor_save(carom_editor *editor, const char *path, carom_error *error) {
    if (!path && !editor->path.text[0]) return carom_fail(error, CAROM_ERROR_INVALID, "the design has no file yet");
    carom_path file;
    if (!resolve(path ? path : editor->path.text, &file, error) || !check_extension(file.text, error)) return false;
    carom_editor_end_gesture(editor);
    if (!carom_design_save(editor->design, file.text, error)) return false;
    editor->history.saved_serial = carom_latest_step(&editor->history);
    set_file(editor, file.text, file.text);
    carom_note_recent(file.text, NULL);
    return true;
}

bool carom_editor_export_structure(const carom_editor *editor, const char *path, carom_error *error) {
    const size_t pieces = carom_editor_count_selected(editor, CAROM_KIND_PARTICLE) +
                          carom_editor_count_selected(editor, CAROM_KIND_STRUCTURE);
    if (pieces == 0) return carom_fail(error, CAROM_ERROR_INVALID, "select the particles of the structure first");
    if (carom_path_same_file(path, editor->path.text)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s is the file that is being edited; choose another", path);
    }
    const carom_aabb places = carom_editor_selected_places(editor);
    const vec3s origin = v3(aabb_center(places).x, places.min.y, aabb_center(places).z);
    const carom_indices *ids = &editor->selection.ids;
    return check_extension(path, error) &&
           carom_design_save_structure(editor->design, ids->items, ids->count, origin, path, error);
}

static bool write_work(carom_editor *editor, carom_error *error) {
    carom_refuge *refuge = &editor->autosave.refuge;
    return carom_refuge_hold(refuge, editor->path.text, error) &&
           carom_design_save(editor->design, refuge->work.text, error);
}

bool carom_editor_autosave(carom_editor *editor, double seconds, carom_error *error) {
    carom_autosave *autosave = &editor->autosave;
    if (autosave->revision == editor->revision || editor->history.in_gesture || seconds < autosave->due) return true;
    autosave->revision = editor->revision;
    if (!carom_editor_edited(editor)) {
        carom_refuge_remove(&autosave->refuge);
        return true;
    }
    /* A large design takes longer to write, so it is written less often. */
    autosave->due = seconds + autosave_interval + 1e-3 * carom_design_id_limit(editor->design);
    return write_work(editor, error);
}

bool carom_editor_abandon(carom_editor *editor, carom_error *error) {
    if (!carom_editor_edited(editor)) return true;
    const bool written = write_work(editor, error);
    carom_refuge_leave(&editor->autosave.refuge);
    return written;
}
