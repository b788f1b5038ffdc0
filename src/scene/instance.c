#include <cglm/struct/vec3.h>

#include "base/error.h"
#include "geometry/vector.h"
#include "scene/scene.h"

static carom_instance_desc *find_instance(const carom_scene *scene, carom_instance instance, carom_error *error) {
    const carom_contents *contents = &scene->contents;
    if (carom_roster_holds(&contents->instance_roster, instance.slot, instance.generation)) {
        return &contents->instances.items[instance.slot];
    }
    carom_set_error(error, CAROM_ERROR_STALE,
                    "the scene has no model instance %u of generation %u; it may have been removed", instance.slot,
                    instance.generation);
    return NULL;
}

static bool check_bounds(carom_region_type bounds, carom_error *error) {
    if (bounds == CAROM_REGION_AABB || bounds == CAROM_REGION_SPHERE) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%d is not a type of bounding region", (int)bounds);
}

static bool check_instance(const carom_scene *scene, const carom_instance_desc *desc, carom_error *error) {
    if (!desc->model) return carom_fail(error, CAROM_ERROR_INVALID, "a model instance needs a model");
    if (!v3_finite(desc->pose.position) || !isfinite(quat_length2(desc->pose.rotation)) || !v3_finite(desc->color)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a model instance's pose and colour must be finite");
    }
    if (!v3_finite(desc->scale) || !(v3_is_zero(desc->scale) || glms_vec3_min(desc->scale) > 0)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a model instance's scale must be finite and above 0");
    }
    if (!check_bounds(desc->bounds, error)) return false;
    if (desc->body.generation == 0) return true;

    const carom_entity *carrier = carom_scene_find_entity(scene, desc->body, error);
    if (!carrier) return false;
    if (carrier->instance.generation == 0) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "entity %u already carries a model instance", desc->body.slot);
}

/* CAROM_NO_SLOT when out of memory. */
static uint32_t take_slot(carom_heap *heap, carom_contents *contents) {
    if (contents->free_instances.count > 0) return contents->free_instances.items[--contents->free_instances.count];
    const size_t slot = contents->instances.count;
    const bool grown = slot < CAROM_NO_SLOT && carom_roster_reserve(heap, &contents->instance_roster, (uint32_t)slot) &&
                       carom_reserve(heap, &contents->free_instances, slot + 1) &&
                       carom_resize(heap, &contents->instances, slot + 1);
    return grown ? (uint32_t)slot : CAROM_NO_SLOT;
}

carom_instance carom_scene_add_instance(carom_scene *scene, const carom_instance_desc *desc, carom_error *error) {
    if (!check_instance(scene, desc, error)) return (carom_instance){0};
    carom_contents *contents = &scene->contents;
    const uint32_t slot = take_slot(&scene->heap, contents);
    if (slot == CAROM_NO_SLOT) {
        carom_fail_memory(error, "adding a model instance");
        return (carom_instance){0};
    }
    const uint32_t last_generation = contents->instance_roster.entries.items[slot].generation;
    const carom_instance instance = {slot, last_generation == UINT32_MAX ? 1 : last_generation + 1};
    carom_roster_enter(&contents->instance_roster, slot, instance.generation);

    carom_instance_desc *stored = &contents->instances.items[slot];
    *stored = *desc;
    stored->model = carom_model_retain(desc->model);
    stored->pose.rotation = quat_unit(desc->pose.rotation);
    if (v3_is_zero(desc->scale)) stored->scale = v3_all(1);
    if (!desc->tinted) stored->color = v3_all(1);
    if (desc->body.generation != 0) contents->entities.items[desc->body.slot].instance = instance;
    return instance;
}

bool carom_scene_get_instance(const carom_scene *scene, carom_instance instance, carom_instance_desc *desc,
                              carom_error *error) {
    const carom_instance_desc *found = find_instance(scene, instance, error);
    if (found) *desc = *found;
    return found != NULL;
}

bool carom_scene_set_instance_bounds(carom_scene *scene, carom_instance instance, carom_region_type bounds,
                                     carom_error *error) {
    carom_instance_desc *found = find_instance(scene, instance, error);
    if (!found || !check_bounds(bounds, error)) return false;
    found->bounds = bounds;
    return true;
}

bool carom_scene_remove_instance(carom_scene *scene, carom_instance instance, carom_error *error) {
    const carom_instance_desc *found = find_instance(scene, instance, error);
    if (!found) return false;
    carom_contents *contents = &scene->contents;
    if (found->body.generation != 0) contents->entities.items[found->body.slot].instance = (carom_instance){0};
    carom_model_release(found->model);
    carom_roster_leave(&contents->instance_roster, instance.slot);
    carom_append(&contents->free_instances, instance.slot);
    return true;
}

bool carom_scene_instance_exists(const carom_scene *scene, carom_instance instance) {
    return find_instance(scene, instance, NULL) != NULL;
}

size_t carom_scene_instance_count(const carom_scene *scene) {
    return scene->contents.instance_roster.count;
}

carom_instance carom_scene_next_instance(const carom_scene *scene, carom_instance instance) {
    const carom_roster *roster = &scene->contents.instance_roster;
    const uint32_t slot = carom_roster_next(roster, instance.slot, instance.generation);
    if (slot == CAROM_NO_SLOT) return (carom_instance){0};
    return (carom_instance){slot, roster->entries.items[slot].generation};
}
