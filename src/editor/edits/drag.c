/* Dragging the selection. Changing the design and its scene takes about 4 ms for each thousand things, so a larger
 * load is only drawn in its new place until it is dropped. */
#include "editor/arrange.h"
#include "editor/edits/move.h"
#include "scene/kept_poses.h"

enum { MOST_CARRIED = 1000 };

static void show_body(carom_scene *scene, carom_body body, const carom_transform *transform) {
    const carom_pose pose = carom_body_pose(carom_scene_world(scene), body);
    const carom_pose shown = {carom_transform_point(transform, pose.position),
                              carom_transform_rotation(transform, pose.rotation)};
    carom_scene_keep_body_at(scene, body, shown);
}

static void show_particle(carom_scene *scene, carom_particle particle, const carom_transform *transform) {
    const vec3s position = carom_particle_position(carom_scene_world(scene), particle);
    carom_scene_keep_particle_at(scene, particle, carom_transform_point(transform, position));
}

/* The next particle of any selected structure. */
static carom_particle next_member(const carom_editor *editor, carom_particle at) {
    while ((at = carom_particle_next(carom_scene_world(editor->scene), at)).generation) {
        const carom_id id = carom_scene_id_of(editor->scene, CAROM_THING(CAROM_KIND_PARTICLE, at));
        if (carom_editor_is_selected(editor, id) && carom_kind_of(editor->design, id) == CAROM_KIND_STRUCTURE) break;
    }
    return at;
}

static bool is_heavy(const carom_editor *editor) {
    size_t count = editor->derived.cargo.count;
    for (carom_particle at = {0}; count <= MOST_CARRIED && (at = next_member(editor, at)).generation;) {
        count++;
    }
    return count > MOST_CARRIED && editor->selection.part == 0;
}

static void show_cargo(carom_editor *editor, const carom_transform *transform) {
    for (size_t i = 0; i < editor->derived.cargo.count; i++) {
        const carom_thing thing = carom_scene_thing_of(editor->scene, editor->derived.cargo.items[i].id);
        if (carom_kind_among(thing.kind, CAROM_BODILY_KINDS)) {
            show_body(editor->scene, CAROM_HANDLE(carom_body, thing), transform);
        } else if (thing.kind == CAROM_KIND_PARTICLE) {
            show_particle(editor->scene, CAROM_HANDLE(carom_particle, thing), transform);
        }
    }
    for (carom_particle at = {0}; (at = next_member(editor, at)).generation;) {
        show_particle(editor->scene, at, transform);
    }
}

static bool take_hold(carom_editor *editor, carom_error *error) {
    if (!carom_require_selection(editor, error)) return false;
    carom_editor_begin_gesture(editor);
    if (!carom_settle_cargo(editor, error)) return false;
    editor->derived.cargo_settled = true;
    editor->preview.showing = is_heavy(editor);
    if (editor->preview.showing) carom_scene_keep_poses(editor->scene);
    return true;
}

bool carom_editor_drag(carom_editor *editor, const carom_transform *transform, carom_error *error) {
    if (!editor->derived.cargo_settled && !take_hold(editor, error)) return false;
    if (!editor->preview.showing) return carom_editor_transform(editor, transform, error);
    editor->preview.transform = *transform;
    show_cargo(editor, transform);
    return true;
}

bool carom_editor_drop(carom_editor *editor, carom_error *error) {
    const bool dropped = !editor->preview.showing || carom_editor_transform(editor, &editor->preview.transform, error);
    carom_editor_end_gesture(editor);
    return dropped;
}
