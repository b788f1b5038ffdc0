#include "app/window/workshop/bench.h"

#include "base/error.h"
#include "geometry/aabb.h"

static const float GOLDEN_ANGLE = 2.39996323f; /* rad; turns by it never repeat */
static const float FULL_STEP_RADIUS = 3;       /* m */
enum { SPHERES_IN_A_LAYER = 8 };

vec3s carom_bench_origin(const carom_model *model) {
    const vec3s center = aabb_center(model->aabb);
    return v3(-center.x, -model->aabb.min.y, -center.z);
}

static bool add_floor(carom_scene *scene, const carom_model *model, carom_error *error) {
    const float span = 2 * model->sphere.radius;
    const carom_shape_desc slab = {.type = CAROM_SHAPE_BOX, .size = v3(100 * span, span, 100 * span)};
    carom_shape *shape = carom_shape_create(&slab, error);
    const carom_entity_desc floor = {
        .body = {.shape = shape, .type = CAROM_BODY_STATIC, .name = "floor", .position = v3(0, -span / 2, 0)},
        .hidden = true,
    };
    const bool added = shape && carom_scene_add_entity(scene, &floor, error).generation != 0;
    carom_shape_release(shape);
    return added;
}

static bool add_specimen(carom_scene *scene, const carom_model *model, carom_shape *shape, carom_body *body,
                         carom_error *error) {
    carom_shape *solid =
        shape ? carom_shape_retain(shape) : carom_model_create_shape(model, CAROM_COLLIDER_BOX, v3_zero(), error);
    if (!solid) return false;
    const carom_entity_desc entity = {
        .body = {.shape = solid, .type = CAROM_BODY_STATIC, .name = "model", .position = carom_bench_origin(model)},
    };
    *body = carom_scene_add_entity(scene, &entity, error);
    carom_shape_release(solid);
    const carom_instance_desc instance = {.model = model, .body = *body};
    return body->generation != 0 && carom_scene_add_instance(scene, &instance, error).generation != 0;
}

/* A small thing falls its own length in little time, which goes as the root of that length, and so must the steps. */
static bool shorten_steps(carom_world *world, const carom_model *model, carom_error *error) {
    carom_settings settings = carom_world_settings(world);
    settings.timestep *= clamp_to(sqrtf(model->sphere.radius / FULL_STEP_RADIUS), 0.125f, 1);
    return carom_world_set_settings(world, &settings, error);
}

carom_scene *carom_bench_create(const carom_model *model, carom_shape *shape, carom_body *body, carom_error *error) {
    carom_scene *scene = carom_scene_create(NULL, error);
    if (!scene) return NULL;
    if (shorten_steps(carom_scene_world(scene), model, error) && add_floor(scene, model, error) &&
        add_specimen(scene, model, shape, body, error) && carom_scene_mark_start(scene, error)) {
        return scene;
    }
    carom_scene_destroy(scene);
    return NULL;
}

bool carom_bench_drop(carom_scene *scene, carom_body body, unsigned attempt, carom_error *error) {
    carom_world *world = carom_scene_world(scene);
    const carom_shape *shape = carom_body_shape(world, body);
    if (carom_shape_describe(shape).type == CAROM_SHAPE_MESH) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a triangle mesh cannot fall; give it convex parts instead");
    }
    const float heading = GOLDEN_ANGLE * (float)attempt;
    carom_pose pose = {.rotation = quat_from_turn(v3_scale(v3(cosf(heading), 0, sinf(heading)), 0.5f))};
    const carom_aabb box = carom_shape_bounds(shape, pose);
    const vec3s center = aabb_center(box);
    pose.position = v3(-center.x, 0.3f * v3_length(aabb_size(box)) - box.min.y, -center.z);
    return carom_body_set_pose(world, body, pose, error) && carom_body_set_type(world, body, CAROM_BODY_DYNAMIC, error);
}

/* On a spiral like a sunflower's, which keeps them apart and stacks none exactly on another. */
static vec3s place_in_column(int index, float radius) {
    const int layer = index / SPHERES_IN_A_LAYER;
    const float distance = 1.45f * radius * sqrtf((float)(index % SPHERES_IN_A_LAYER) + 0.5f);
    const float angle = GOLDEN_ANGLE * (float)index;
    return v3(distance * cosf(angle), 2.2f * radius * (float)layer, distance * sinf(angle));
}

bool carom_bench_pour(carom_scene *scene, carom_body body, carom_error *error) {
    const carom_world *world = carom_scene_world(scene);
    const carom_aabb box = carom_shape_bounds(carom_body_shape(world, body), carom_body_pose(world, body));
    const float radius = 0.03f * v3_length(aabb_size(box));
    carom_aabb all = box;
    carom_scene_bounds(scene, &all);
    vec3s spout = aabb_center(box);
    spout.y = max_of(all.max.y, box.max.y) + 2 * radius;

    carom_shape *ball = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = radius}, error);
    const carom_material material = {.friction = 0.4f, .restitution = 0.2f, .rolling_resistance = 0.05f};
    bool poured = ball != NULL;
    for (int i = 0; poured && i < CAROM_POURED_SPHERES; i++) {
        const carom_entity_desc sphere = {
            .body.shape = ball,
            .body.name = "poured sphere",
            .body.position = v3_add(spout, place_in_column(i, radius)),
            .body.material = &material,
        };
        poured = carom_scene_add_entity(scene, &sphere, error).generation != 0;
    }
    carom_shape_release(ball);
    return poured;
}
