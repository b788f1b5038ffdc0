#include "app/window/workshop/recipe.h"

#include <cglm/struct/vec3.h>

#include "base/clock.h"
#include "geometry/aabb.h"

carom_recipe carom_default_recipe(const carom_model *model) {
    return (carom_recipe){
        .method = model->collision ? CAROM_METHOD_FILE : CAROM_METHOD_PARTS,
        .max_parts = CAROM_DEFAULT_PARTS,
        .max_vertices = CAROM_DEFAULT_PART_VERTICES,
        .volume = CAROM_VOLUME_HULL,
        .max_triangles = 500,
    };
}

bool carom_fitting_is_usual(const carom_fitting *fitting, const carom_model *model) {
    const carom_recipe usual = carom_default_recipe(model);
    const carom_recipe *recipe = &fitting->recipe;
    return !fitting->edited && recipe->method == usual.method && recipe->max_parts == usual.max_parts &&
           recipe->max_vertices == usual.max_vertices && recipe->enclose == usual.enclose;
}

/* A flat mesh's box is given a little thickness, and stands in for its hull too. */
static bool add_volume(carom_collision_model *collision, const carom_volume_set *set, carom_volume_type type,
                       carom_error *error) {
    const float thinnest = min_of(0.002f * set->sphere.radius, 0.01f);
    if (type == CAROM_VOLUME_HULL && glms_vec3_min(set->obb.size) < thinnest) type = CAROM_VOLUME_OBB;

    carom_shape_desc shape = {.type = CAROM_SHAPE_BOX};
    carom_pose pose = {0};
    switch (type) {
    case CAROM_VOLUME_AABB:
        shape.size = v3_max(aabb_size(set->aabb), v3_all(thinnest));
        pose.position = aabb_center(set->aabb);
        break;
    case CAROM_VOLUME_OBB:
        shape.size = v3_max(set->obb.size, v3_all(thinnest));
        pose = (carom_pose){set->obb.center, set->obb.rotation};
        break;
    case CAROM_VOLUME_SPHERE:
        shape = (carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = set->sphere.radius};
        pose.position = set->sphere.center;
        break;
    case CAROM_VOLUME_CAPSULE:
        shape = (carom_shape_desc){.type = CAROM_SHAPE_CAPSULE,
                                   .radius = max_of(set->capsule.radius, thinnest),
                                   .height = set->capsule.height};
        pose = (carom_pose){set->capsule.center, set->capsule.rotation};
        break;
    default:
        shape = (carom_shape_desc){
            .type = CAROM_SHAPE_HULL, .points = set->hull.vertices, .point_count = set->hull.vertex_count};
        break;
    }
    return carom_collision_model_add_part(collision, &shape, pose, error);
}

static carom_collision_model *from_volumes(const carom_recipe *recipe, const carom_measures *measures,
                                           carom_error *error) {
    carom_collision_model *collision = carom_collision_model_create(error);
    const size_t count = recipe->each_mesh ? measures->mesh_count : 1;
    for (size_t i = 0; collision && i < count; i++) {
        const carom_measured *measured = recipe->each_mesh ? &measures->meshes[i] : &measures->whole;
        if (add_volume(collision, measured->volumes, recipe->volume, error)) continue;
        carom_collision_model_destroy(collision);
        return NULL;
    }
    return collision;
}

bool carom_fitting_make(carom_fitting *fitting, const carom_model *model, const carom_measures *measures,
                        carom_progress *progress, void *user, carom_error *error) {
    const carom_recipe *recipe = &fitting->recipe;
    const double began = carom_clock_ms();
    if (recipe->method == CAROM_METHOD_VOLUMES) {
        fitting->collision = from_volumes(recipe, measures, error);
    } else if (recipe->method == CAROM_METHOD_MESH) {
        fitting->collision = carom_model_simplify(model, recipe->max_triangles, error);
    } else if (recipe->method == CAROM_METHOD_FILE && model->collision) {
        fitting->collision = carom_collision_model_copy(model->collision, error);
    } else {
        const carom_decompose_options options = {
            .max_parts = recipe->max_parts,
            .max_vertices = recipe->max_vertices,
            .enclose = recipe->enclose,
            .progress = progress,
            .user = user,
        };
        fitting->collision = carom_model_decompose(model, &options, error);
    }
    if (!fitting->collision) return false;
    fitting->milliseconds = carom_clock_ms() - began;
    fitting->shape = carom_collision_model_create_shape(fitting->collision, v3_zero(), error);
    return fitting->shape != NULL;
}

void carom_fitting_clear(carom_fitting *fitting) {
    carom_collision_model_destroy(fitting->collision);
    carom_shape_release(fitting->shape);
    *fitting = (carom_fitting){0};
}
