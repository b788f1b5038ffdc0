/* What there is to draw, and where it is between two steps. */
#include <cglm/struct.h>

#include "geometry/vector.h"
#include "scene/scene.h"

static carom_body entity_in(const carom_contents *contents, size_t slot) {
    return (carom_body){(uint32_t)slot, contents->entity_roster.entries.items[slot].generation};
}

void carom_scene_keep_poses(carom_scene *scene) {
    carom_contents *contents = &scene->contents;
    for (size_t slot = 0; slot < contents->entities.count; slot++) {
        if (!carom_roster_uses(&contents->entity_roster, slot)) continue;
        contents->entities.items[slot].kept_pose = carom_body_pose(scene->world, entity_in(contents, slot));
    }
}

/* Over the turn of one step, a normalised straight line is as good as an arc. */
static carom_pose pose_between(carom_pose from, carom_pose to, float blend) {
    if (blend >= 1) return to;
    const float side = glms_quat_dot(from.rotation, to.rotation) < 0 ? -1.0f : 1.0f; /* the short way round */
    versors rotation;
    for (int i = 0; i < 4; i++) {
        rotation.raw[i] = from.rotation.raw[i] + blend * (side * to.rotation.raw[i] - from.rotation.raw[i]);
    }
    return (carom_pose){v3_add_scaled(from.position, v3_sub(to.position, from.position), blend), quat_unit(rotation)};
}

static carom_drawable instance_drawable(const carom_contents *contents, uint32_t slot) {
    const carom_instance_desc *instance = &contents->instances.items[slot];
    return (carom_drawable){
        .model = instance->model,
        .pose = instance->pose,
        .scale = instance->scale,
        .color = instance->color,
        .bounds = instance->bounds,
        .instance = {slot, contents->instance_roster.entries.items[slot].generation},
    };
}

/* It runs for every body in every frame, so it reads no more of the body than it needs. */
static bool entity_drawable(const carom_scene *scene, size_t slot, float blend, carom_drawable *drawable) {
    const carom_contents *contents = &scene->contents;
    if (!carom_roster_uses(&contents->entity_roster, slot)) return false;
    const carom_body body = entity_in(contents, slot);
    carom_shape *shape = carom_body_shape(scene->world, body);
    if (!shape) return false;

    const carom_entity *entity = &contents->entities.items[slot];
    const carom_pose pose = pose_between(entity->kept_pose, carom_body_pose(scene->world, body), blend);
    if (entity->instance.generation != 0) {
        *drawable = instance_drawable(contents, entity->instance.slot);
        drawable->pose.position = v3_add(pose.position, quat_rotate(pose.rotation, drawable->pose.position));
        drawable->pose.rotation = quat_mul(pose.rotation, drawable->pose.rotation);
    } else {
        drawable->model = NULL;
        drawable->instance = entity->instance;
        drawable->pose.position = pose.position;
        drawable->pose.rotation = pose.rotation;
        drawable->scale = v3_all(1);
        drawable->color = entity->color;
        drawable->bounds =
            carom_shape_describe(shape).type == CAROM_SHAPE_SPHERE ? CAROM_REGION_SPHERE : CAROM_REGION_AABB;
    }
    drawable->shape = shape;
    drawable->body = body;
    drawable->hidden = entity->hidden;
    return true;
}

static bool scenery_drawable(const carom_contents *contents, size_t slot, carom_drawable *drawable) {
    if (!carom_roster_uses(&contents->instance_roster, slot)) return false;
    if (contents->instances.items[slot].body.generation != 0) return false;
    *drawable = instance_drawable(contents, (uint32_t)slot);
    return true;
}

/* The cursor runs through the entities' slots and then on through the instances'. */
bool carom_scene_next_drawable(const carom_scene *scene, size_t *cursor, float blend, carom_drawable *drawable) {
    const carom_contents *contents = &scene->contents;
    const size_t entity_slots = contents->entities.count;
    while (*cursor < entity_slots) {
        if (entity_drawable(scene, (*cursor)++, blend, drawable)) return true;
    }
    while (*cursor < entity_slots + contents->instances.count) {
        if (scenery_drawable(contents, (*cursor)++ - entity_slots, drawable)) return true;
    }
    return false;
}

static carom_aabb drawable_bounds(const carom_drawable *drawable) {
    if (!drawable->model) return carom_shape_bounds(drawable->shape, drawable->pose);
    const carom_region box = carom_region_from_aabb(drawable->model->aabb);
    return carom_region_transform(&box, drawable->pose, drawable->scale).aabb;
}

bool carom_scene_bounds(const carom_scene *scene, carom_aabb *bounds) {
    bool any = false;
    carom_drawable drawable;
    for (size_t cursor = 0; carom_scene_next_drawable(scene, &cursor, 1, &drawable);) {
        if (drawable.hidden) continue;
        const carom_aabb box = drawable_bounds(&drawable);
        *bounds = any ? (carom_aabb){v3_min(bounds->min, box.min), v3_max(bounds->max, box.max)} : box;
        any = true;
    }
    return any;
}
