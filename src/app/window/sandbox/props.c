#include "app/window/sandbox/props.h"

#include <string.h>

#include <cglm/struct/vec3.h>

#include <carom/collider.h>

#include "base/error.h"

/* One that is ready at once: the parts in the model's file, or else boxes. */
static carom_collider_type quick_collider(const carom_model *model) {
    return model->collision && model->collision->part_count > 0 ? CAROM_COLLIDER_PARTS : CAROM_COLLIDER_BOX;
}

/* From the model's origin to the middle of its underside. */
static vec3s foot_of(const carom_model *model) {
    const vec3s center = glms_vec3_center(model->aabb.min, model->aabb.max);
    return (vec3s){{center.x, model->aabb.min.y, center.z}};
}

static void place(carom_prop *prop, const carom_scene *scene, vec3s spot) {
    const carom_aabb box = prop->model->aabb;
    prop->position = glms_vec3_sub(spot, foot_of(prop->model));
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

static bool is_mesh(const carom_shape *shape) {
    return carom_shape_describe(shape).type == CAROM_SHAPE_MESH;
}

carom_body_type carom_prop_type(const carom_prop *prop) {
    return is_mesh(prop->shape) ? CAROM_BODY_STATIC : prop->type;
}

static carom_newcomer at_start(const carom_prop *prop) {
    return (carom_newcomer){
        .shape = prop->shape,
        .model = prop->model,
        .type = carom_prop_type(prop),
        .pose.position = prop->position,
        .material.friction = CAROM_DEFAULT_FRICTION,
        .color = CAROM_DEFAULT_COLOR,
    };
}

static bool add_to_scene(carom_prop *prop, carom_newcomer body, carom_doer doer, carom_error *error) {
    carom_outcome made;
    const bool added = carom_do(doer, &(carom_deed){CAROM_DEED_ADD_BODY, .body = body}, &made, error);
    prop->body = made.body;
    return added;
}

bool carom_props_add(carom_props *props, carom_doer doer, const char *path, vec3s spot, carom_aabb *bounds,
                     carom_error *error) {
    if (!carom_reserve_more(&props->heap, &props->list, 1)) return carom_fail_memory(error, "adding a model");
    carom_prop prop = {.source = carom_scene_load_model(doer.scene, path, error)};
    prop.model = prop.source;
    if (!prop.model) return false;
    prop.shape = carom_model_create_shape(prop.model, quick_collider(prop.model), glms_vec3_one(), error);
    if (!prop.shape) return false;

    place(&prop, doer.scene, spot);
    if (!add_to_scene(&prop, at_start(&prop), doer, error)) {
        carom_shape_release(prop.shape);
        return false;
    }
    carom_model_retain(prop.model);
    carom_append(&props->list, prop);
    bounds->min = glms_vec3_add(prop.model->aabb.min, prop.position);
    bounds->max = glms_vec3_add(prop.model->aabb.max, prop.position);
    return true;
}

bool carom_props_restore(carom_props *props, carom_doer doer, carom_error *error) {
    for (size_t i = 0; i < props->list.count; i++) {
        carom_prop *prop = &props->list.items[i];
        if (!add_to_scene(prop, at_start(prop), doer, error)) return false;
    }
    return true;
}

static void set_down_again(carom_prop *prop, const carom_scene *scene, const carom_model *model) {
    const vec3s spot = glms_vec3_add(prop->position, foot_of(prop->model));
    carom_model_release(prop->model);
    prop->model = carom_model_retain(model);
    if (is_mesh(prop->shape)) {
        prop->position = glms_vec3_sub(spot, foot_of(model));
    } else {
        place(prop, scene, spot);
    }
}

static bool refit(carom_prop *prop, carom_doer doer, const carom_model *model, carom_shape *shape, carom_error *error) {
    carom_body_info before;
    const bool carries_on =
        carom_body_get(carom_scene_world(doer.scene), prop->body, &before, NULL) && model == prop->model;
    carom_do(doer, &(carom_deed){CAROM_DEED_REMOVE_BODY, .gone_body = prop->body}, NULL, NULL);
    carom_shape_release(prop->shape);
    prop->shape = carom_shape_retain(shape);
    if (model != prop->model) set_down_again(prop, doer.scene, model);

    carom_newcomer desc = at_start(prop);
    if (carries_on) desc.pose = before.pose;
    if (carries_on && desc.type == CAROM_BODY_DYNAMIC) {
        desc.velocity = before.velocity;
        desc.spin = before.angular_velocity;
    }
    return add_to_scene(prop, desc, doer, error);
}

bool carom_props_refit(carom_props *props, carom_doer doer, const carom_model *source, const carom_model *model,
                       carom_shape *shape, carom_error *error) {
    for (size_t i = 0; i < props->list.count; i++) {
        carom_prop *prop = &props->list.items[i];
        if (prop->source == source && prop->shape != shape && !refit(prop, doer, model, shape, error)) return false;
    }
    return true;
}

void carom_props_clear(carom_props *props) {
    for (size_t i = 0; i < props->list.count; i++) {
        carom_shape_release(props->list.items[i].shape);
        carom_model_release(props->list.items[i].model);
    }
    carom_free(&props->heap, &props->list);
}
