#include "editor/core/extent.h"

#include "editor/view/transform.h"
#include "geometry/aabb.h"

typedef struct spanning {
    const carom_design *design;
    carom_aabb box;
} spanning;

static bool span_places(spanning *span, const carom_record *record) {
    size_t count = 0;
    for (carom_place place; record && (place = carom_place_at(record, count)).field; count++) {
        span->box = aabb_include(span->box, place.position);
    }
    return count > 0;
}

static void span_linked(const carom_field *field, const carom_link *link, void *user) {
    (void)field;
    spanning *span = user;
    span_places(span, carom_design_record(span->design, link->id));
}

static carom_aabb around_places(const carom_design *design, carom_id id) {
    spanning span = {design, aabb_empty()};
    const carom_record *record = carom_design_record(design, id);
    if (record && !span_places(&span, record)) carom_record_visit_links(record, span_linked, &span);
    return span.box;
}

static carom_aabb around_particle(const carom_world *world, carom_particle particle) {
    carom_particle_info info;
    if (!carom_particle_get(world, particle, &info, NULL)) return aabb_empty();
    return aabb_around(info.desc.position, v3_all(info.desc.radius));
}

static carom_aabb around_members(const carom_scene *scene, carom_id structure) {
    const carom_world *world = carom_scene_world(scene);
    carom_aabb box = aabb_empty();
    for (carom_particle at = {0}; (at = carom_particle_next(world, at)).generation;) {
        if (carom_scene_id_of(scene, CAROM_THING(CAROM_KIND_PARTICLE, at)) != structure) continue;
        box = aabb_union(box, around_particle(world, at));
    }
    return box;
}

static carom_aabb around_scenery(const carom_scene *scene, carom_instance instance) {
    carom_instance_desc desc;
    if (!carom_scene_get_instance(scene, instance, &desc, NULL)) return aabb_empty();
    const carom_frame frame = frame_at(desc.pose.position, quat_unit(desc.pose.rotation));
    const carom_aabb scaled = {v3_mul(desc.model->aabb.min, desc.scale), v3_mul(desc.model->aabb.max, desc.scale)};
    return aabb_in_frame(scaled, &frame);
}

carom_aabb carom_editor_extent(const carom_editor *editor, carom_id id) {
    const carom_world *world = carom_scene_world(editor->scene);
    const carom_thing thing = carom_scene_thing_of(editor->scene, id);
    const carom_body body = CAROM_HANDLE(carom_body, thing);
    switch (thing.kind) {
    case CAROM_KIND_BODY:
    case CAROM_KIND_VEHICLE:
    case CAROM_KIND_CHARACTER:
        return carom_shape_bounds(carom_body_shape(world, body), carom_body_pose(world, body));
    case CAROM_KIND_PARTICLE:
        return around_particle(world, CAROM_HANDLE(carom_particle, thing));
    case CAROM_KIND_STRUCTURE:
        return around_members(editor->scene, id);
    case CAROM_KIND_MODEL:
        return around_scenery(editor->scene, CAROM_HANDLE(carom_instance, thing));
    default:
        return around_places(editor->design, id);
    }
}

carom_aabb carom_editor_selected_places(const carom_editor *editor) {
    const carom_selection *selection = &editor->selection;
    if (selection->part) {
        const carom_record *record = carom_design_record(editor->design, selection->ids.items[0]);
        return aabb_around(carom_place_at(record, selection->part - 1).position, v3_zero());
    }
    carom_aabb box = aabb_empty();
    for (size_t i = 0; i < selection->ids.count; i++) {
        box = aabb_union(box, around_places(editor->design, selection->ids.items[i]));
    }
    return box;
}

bool carom_editor_selection_bounds(const carom_editor *editor, carom_aabb *bounds) {
    const carom_selection *selection = &editor->selection;
    const bool one_place = carom_selected_list_place(editor).field != NULL;
    const bool has_route =
        carom_editor_count_selected(editor, CAROM_KIND_VEHICLE) > 0; /* which is no part of its extent */
    *bounds = one_place || has_route ? carom_editor_selected_places(editor) : aabb_empty();
    for (size_t i = 0; !one_place && i < selection->ids.count; i++) {
        *bounds = aabb_union(*bounds, carom_editor_extent(editor, selection->ids.items[i]));
    }
    return carom_extent_exists(*bounds);
}

bool carom_editor_selection_pose(const carom_editor *editor, carom_pose *pose) {
    const carom_aabb places = carom_editor_selected_places(editor);
    if (!carom_extent_exists(places)) return false;
    const carom_id last = editor->selection.ids.items[editor->selection.ids.count - 1];
    *pose = (carom_pose){aabb_center(places), carom_record_rotation(carom_design_record(editor->design, last))};
    if (!editor->preview.showing) return true;
    pose->position = carom_transform_point(&editor->preview.transform, pose->position);
    pose->rotation = carom_transform_rotation(&editor->preview.transform, pose->rotation);
    return true;
}
