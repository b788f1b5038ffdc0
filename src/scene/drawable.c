/* What there is to draw, and where it is between two steps. */
#include "scene/drawable.h"

#include <string.h>

#include "base/prefetch.h"
#include "geometry/aabb.h"
#include "geometry/float4.h"
#include "physics/shape/shape.h"

static float4 lanes_of(versors rotation) {
    return (float4){rotation.x, rotation.y, rotation.z, rotation.w};
}

/* In every lane. */
static float4 dot_lanes(float4 a, float4 b) {
    float4 sum = a * b;
    sum += __builtin_shufflevector(sum, sum, 2, 3, 0, 1);
    return sum + __builtin_shufflevector(sum, sum, 1, 0, 3, 2);
}

/* Over the turn of one step, a straight line is as good as an arc once its length is put right. For the usual small
 * turn, the first term of that correction is exact to five places. */
static inline void move_back(carom_body_place *place, const carom_body_place *kept, float lag) {
    const float4 present = lanes_of(place->rotation), past = lanes_of(kept->rotation);
    const float4 cosine = dot_lanes(present, past);
    const int4 opposed = (int4)cosine & INT32_MIN; /* the sign that goes the short way round */
    const float4 between = present + ((float4)((int4)past ^ opposed) - present) * lag;
    const float4 shortfall = (1 - f4_abs(cosine)) * (lag * (1 - lag));
    const float4 unit = shortfall[0] < 2e-3f ? between + between * shortfall : between / sqrtf(1 - 2 * shortfall[0]);
    memcpy(&place->rotation, &unit, sizeof unit);
    place->position = v3_add_scaled(place->position, v3_sub(kept->position, place->position), lag);
}

static void move_all_back(const carom_hindsight *hindsight, size_t first, size_t count, float lag,
                          carom_body_place *places) {
    for (size_t i = 0; lag > 0 && i < count && first + i < hindsight->bodies.count; i++) {
        carom_prefetch_ahead(&hindsight->bodies, first + i);
        const carom_body_place *kept = &hindsight->bodies.items[first + i];
        if (kept->generation == places[i].generation && kept->generation != 0) move_back(&places[i], kept, lag);
    }
}

carom_pose carom_scene_body_pose(const carom_scene *scene, carom_body body, float blend) {
    const carom_pose pose = carom_body_pose(scene->world, body);
    carom_body_place place = {pose.rotation, pose.position, body.generation};
    move_all_back(&scene->hindsight, body.slot, 1, 1 - blend, &place);
    return (carom_pose){place.position, place.rotation};
}

bool carom_scene_next_run(const carom_scene *scene, size_t *cursor, size_t most, float blend, carom_entity_run *run) {
    const carom_contents *contents = &scene->contents;
    if (*cursor >= contents->entities.count) return false;
    const size_t left = contents->entities.count - *cursor, slots = left < most ? left : most;
    run->first = *cursor;
    run->entities = &contents->entities.items[run->first];
    run->count = carom_body_read_places(scene->world, run->first, slots, run->places, run->shapes);
    for (size_t i = 0; i < run->count; i++) {
        carom_prefetch_ahead(&contents->entities, run->first + i);
        carom_prefetch_ahead(&contents->entity_roster.entries, run->first + i);
        carom_body_place *place = &run->places[i];
        if (!carom_roster_holds(&contents->entity_roster, (uint32_t)(run->first + i), place->generation)) {
            place->generation = 0;
        }
    }
    move_all_back(&scene->hindsight, run->first, run->count, 1 - blend, run->places);
    *cursor += slots;
    return true;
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

bool carom_run_describe(const carom_scene *scene, const carom_entity_run *run, size_t index, carom_drawable *drawable) {
    const carom_body_place *place = &run->places[index];
    const carom_entity *entity = &run->entities[index];
    if (place->generation == 0) return false;
    if (entity->instance.generation != 0) {
        *drawable = instance_drawable(&scene->contents, entity->instance.slot);
        drawable->pose.position = v3_add(place->position, quat_rotate(place->rotation, drawable->pose.position));
        drawable->pose.rotation = quat_mul(place->rotation, drawable->pose.rotation);
    } else {
        drawable->model = NULL;
        drawable->instance = entity->instance;
        drawable->pose.position = place->position;
        drawable->pose.rotation = place->rotation;
        drawable->scale = v3_all(1);
        drawable->color = entity->color;
        drawable->bounds =
            run->shapes[index]->desc.type == CAROM_SHAPE_SPHERE ? CAROM_REGION_SPHERE : CAROM_REGION_AABB;
    }
    drawable->shape = run->shapes[index];
    drawable->body = (carom_body){(uint32_t)(run->first + index), place->generation};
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
    for (carom_entity_run run; carom_scene_next_run(scene, cursor, 1, blend, &run);) {
        if (run.count == 1 && carom_run_describe(scene, &run, 0, drawable)) return true;
    }
    const carom_contents *contents = &scene->contents;
    while (*cursor < contents->entities.count + contents->instances.count) {
        if (scenery_drawable(contents, (*cursor)++ - contents->entities.count, drawable)) return true;
    }
    return false;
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
