/* What there is to draw, and where it is between two steps. */
#include <string.h>

#include "geometry/aabb.h"
#include "geometry/float4.h"
#include "physics/shape/shape.h"
#include "scene/scene.h"

enum { BODIES_AT_ONCE = 64 };

static float4 lanes_of(versors rotation) {
    return (float4){rotation.x, rotation.y, rotation.z, rotation.w};
}

static float dot_lanes(float4 a, float4 b) {
    const float4 products = a * b;
    return (products[0] + products[2]) + (products[1] + products[3]);
}

/* Over the turn of one step, a normalised straight line is as good as an arc. */
static inline void move_back(const carom_hindsight *hindsight, carom_body body, float lag, carom_pose *pose) {
    if (!(lag > 0) || body.slot >= hindsight->bodies.count) return;
    const carom_body_place *kept = &hindsight->bodies.items[body.slot];
    if (kept->generation != body.generation || body.generation == 0) return;

    const float4 present = lanes_of(pose->rotation), past = lanes_of(kept->rotation);
    const float signed_lag = copysignf(lag, dot_lanes(present, past)); /* the short way round */
    const float4 between = present * (1 - lag) + past * signed_lag;
    const float4 unit = between / sqrtf(dot_lanes(between, between));
    memcpy(&pose->rotation, &unit, sizeof unit);
    pose->position = v3_add_scaled(pose->position, v3_sub(kept->position, pose->position), lag);
}

carom_pose carom_scene_body_pose(const carom_scene *scene, carom_body body, float blend) {
    carom_pose pose = carom_body_pose(scene->world, body);
    move_back(&scene->hindsight, body, 1 - blend, &pose);
    return pose;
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

static void dress_as_instance(const carom_contents *contents, carom_instance instance, carom_drawable *drawable) {
    const carom_drawable bare = *drawable;
    *drawable = instance_drawable(contents, instance.slot);
    drawable->pose.position = v3_add(bare.pose.position, quat_rotate(bare.pose.rotation, drawable->pose.position));
    drawable->pose.rotation = quat_mul(bare.pose.rotation, drawable->pose.rotation);
    drawable->shape = bare.shape;
    drawable->body = bare.body;
    drawable->hidden = bare.hidden;
}

/* It runs for every body in every frame, so it writes each field where it lies. */
static void describe_entity(const carom_scene *scene, uint32_t slot, const carom_body_place *place, carom_shape *shape,
                            float lag, carom_drawable *drawable) {
    const carom_entity *entity = &scene->contents.entities.items[slot];
    drawable->model = NULL;
    drawable->shape = shape;
    drawable->pose.position = place->position;
    drawable->pose.rotation = place->rotation;
    drawable->scale = v3_all(1);
    drawable->color = entity->color;
    drawable->bounds = shape->desc.type == CAROM_SHAPE_SPHERE ? CAROM_REGION_SPHERE : CAROM_REGION_AABB;
    drawable->body = (carom_body){slot, place->generation};
    drawable->instance = entity->instance;
    drawable->hidden = entity->hidden;
    move_back(&scene->hindsight, drawable->body, lag, &drawable->pose);
    if (entity->instance.generation != 0) dress_as_instance(&scene->contents, entity->instance, drawable);
}

/* Describes the entities among up to BODIES_AT_ONCE slots, and counts them. */
static size_t describe_entities(const carom_scene *scene, size_t first, size_t slots, float lag,
                                carom_drawable *drawables) {
    carom_body_place places[BODIES_AT_ONCE];
    carom_shape *shapes[BODIES_AT_ONCE];
    const size_t read = carom_body_read_places(scene->world, first, slots, places, shapes);
    size_t count = 0;
    for (size_t i = 0; i < read; i++) {
        const uint32_t slot = (uint32_t)(first + i);
        if (!carom_roster_holds(&scene->contents.entity_roster, slot, places[i].generation)) continue;
        describe_entity(scene, slot, &places[i], shapes[i], lag, &drawables[count++]);
    }
    return count;
}

static bool scenery_drawable(const carom_contents *contents, size_t slot, carom_drawable *drawable) {
    if (!carom_roster_uses(&contents->instance_roster, slot)) return false;
    if (contents->instances.items[slot].body.generation != 0) return false;
    *drawable = instance_drawable(contents, (uint32_t)slot);
    return true;
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The cursor runs through the entities' slots and then on through the instances'. */
size_t carom_scene_next_drawables(const carom_scene *scene, size_t *cursor, float blend, carom_drawable *drawables,
                                  size_t capacity) {
    const carom_contents *contents = &scene->contents;
    const size_t entities_end = contents->entities.count, instances_end = entities_end + contents->instances.count;
    size_t count = 0;
    while (count < capacity && *cursor < entities_end) {
        const size_t slots = least_of(least_of(capacity - count, entities_end - *cursor), BODIES_AT_ONCE);
        count += describe_entities(scene, *cursor, slots, 1 - blend, &drawables[count]);
        *cursor += slots;
    }
    while (count < capacity && *cursor < instances_end) {
        count += scenery_drawable(contents, (*cursor)++ - entities_end, &drawables[count]);
    }
    return count;
}

bool carom_scene_next_drawable(const carom_scene *scene, size_t *cursor, float blend, carom_drawable *drawable) {
    return carom_scene_next_drawables(scene, cursor, blend, drawable, 1) == 1;
}

static carom_aabb drawable_bounds(const carom_drawable *drawable) {
    if (!drawable->model) return carom_shape_bounds(drawable->shape, drawable->pose);
    const carom_region box = carom_region_from_aabb(drawable->model->aabb);
    return carom_region_transform(&box, drawable->pose, drawable->scale).aabb;
}

static carom_aabb particles_bounds(const carom_world *world) {
    carom_aabb bounds = aabb_empty();
    carom_particle_info info;
    for (carom_particle particle = carom_particle_next(world, (carom_particle){0});
         carom_particle_get(world, particle, &info, NULL); particle = carom_particle_next(world, particle)) {
        bounds = aabb_union(bounds, aabb_around(info.desc.position, v3_all(info.desc.radius)));
    }
    return bounds;
}

bool carom_scene_bounds(const carom_scene *scene, carom_aabb *bounds) {
    carom_aabb box = particles_bounds(scene->world);
    carom_drawable drawable;
    for (size_t cursor = 0; carom_scene_next_drawable(scene, &cursor, 1, &drawable);) {
        if (!drawable.hidden) box = aabb_union(box, drawable_bounds(&drawable));
    }
    const carom_skins *skins = &scene->contents.skins;
    for (size_t slot = 0; slot < skins->count; slot++) {
        const carom_mapping *mapping = skins->items[slot].mapping;
        if (mapping && carom_mapping_as_drawable(mapping, scene, 1, &drawable)) {
            box = aabb_union(box, drawable_bounds(&drawable));
        }
    }
    if (box.min.x > box.max.x) return false;
    *bounds = box;
    return true;
}
