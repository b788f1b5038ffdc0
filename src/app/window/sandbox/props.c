#include "app/window/sandbox/props.h"

#include <string.h>

#include <carom/collider.h>

#include "base/error.h"

/* One that is ready at once: the parts in the model's file, or else boxes. */
static carom_collider_type quick_collider(const carom_model *model) {
    return model->collision && model->collision->part_count > 0 ? CAROM_COLLIDER_PARTS : CAROM_COLLIDER_BOX;
}

const char *carom_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void place(carom_prop *prop, const carom_scene *scene, vec3s spot) {
    const carom_aabb box = prop->model->aabb;
    const vec3s center = glms_vec3_center(box.min, box.max);
    prop->position = glms_vec3_sub(spot, (vec3s){{center.x, box.min.y, center.z}});
    prop->type = CAROM_BODY_STATIC;

    carom_aabb all;
    if (!carom_scene_bounds(scene, &all)) return;
    const float clearance = 0.1f * glms_vec3_distance(box.min, box.max);
    carom_pose above = {.position = prop->position};
    above.position.y = all.max.y - box.min.y + clearance;
    const vec3s fall = {{0, all.min.y - all.max.y - 2 * clearance, 0}};
    carom_hit hit;
    if (carom_cast_shape(carom_scene_world(scene), prop->shape, above, fall, NULL, &hit) && !hit.started_inside) {
        prop->position = glms_vec3_muladds(fall, hit.fraction, above.position);
        prop->type = CAROM_BODY_DYNAMIC;
    }
}

static bool add_to_scene(const carom_prop *prop, carom_scene *scene, carom_error *error) {
    const carom_entity_desc entity = {
        .body.shape = prop->shape,
        .body.type = prop->type,
        .body.name = carom_file_name(prop->model->path),
        .body.position = prop->position,
    };
    const carom_body body = carom_scene_add_entity(scene, &entity, error);
    if (!carom_body_exists(carom_scene_world(scene), body)) return false;
    const carom_instance_desc instance = {.model = prop->model, .body = body};
    if (carom_scene_add_instance(scene, &instance, error).generation != 0) return true;
    carom_scene_remove_entity(scene, body, NULL);
    return false;
}

bool carom_props_add(carom_props *props, carom_scene *scene, const char *path, vec3s spot, carom_aabb *bounds,
                     carom_error *error) {
    if (!carom_reserve_more(&props->heap, &props->list, 1)) return carom_fail_memory(error, "adding a model");
    carom_prop prop = {.model = carom_scene_load_model(scene, path, error)};
    if (!prop.model) return false;
    prop.shape = carom_model_create_shape(prop.model, quick_collider(prop.model), glms_vec3_one(), error);
    if (!prop.shape) return false;

    place(&prop, scene, spot);
    if (!add_to_scene(&prop, scene, error)) {
        carom_shape_release(prop.shape);
        return false;
    }
    carom_append(&props->list, prop);
    bounds->min = glms_vec3_add(prop.model->aabb.min, prop.position);
    bounds->max = glms_vec3_add(prop.model->aabb.max, prop.position);
    return true;
}

bool carom_props_restore(const carom_props *props, carom_scene *scene, carom_error *error) {
    for (size_t i = 0; i < props->list.count; i++) {
        if (!add_to_scene(&props->list.items[i], scene, error)) return false;
    }
    return true;
}

void carom_props_clear(carom_props *props) {
    for (size_t i = 0; i < props->list.count; i++) {
        carom_shape_release(props->list.items[i].shape);
    }
    carom_free(&props->heap, &props->list);
}
