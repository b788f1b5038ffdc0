/* Opening any file: a scene, or a model with a scene made around it. */
#include "base/error.h"
#include "geometry/vector.h"
#include "model/io/path.h"
#include "scene/scene.h"

static bool set_text(carom_record *record, const char *field, const char *text, carom_error *error) {
    return carom_record_set(record, field, CAROM_VALUE(TEXT, .text = text), error);
}

/* A static body with the model's own triangles, or the zero handle. */
static carom_body add_solid(carom_scene *scene, const char *path, carom_error *error) {
    carom_record *shape = carom_record_create(CAROM_KIND_SHAPE, error);
    carom_record *body = shape ? carom_record_create(CAROM_KIND_BODY, error) : NULL;
    const bool made = body && set_text(shape, "name", "model", error) && set_text(shape, "type", "model", error) &&
                      set_text(shape, "file", path, error) && set_text(shape, "collider", "mesh", error) &&
                      carom_thing_create(scene, shape, error).generation != 0 &&
                      set_text(body, "name", "model", error) && set_text(body, "type", "static", error) &&
                      set_text(body, "shape", "model", error);
    const carom_thing solid = made ? carom_thing_create(scene, body, error) : (carom_thing){0};
    carom_record_destroy(shape);
    carom_record_destroy(body);
    return CAROM_HANDLE(carom_body, solid);
}

/* Where the ground is drawn, so that what is thrown at the model lands. A model too vast for one goes without. */
static void add_floor(carom_scene *scene, carom_aabb model) {
    const float span = v3_length(v3_sub(model.max, model.min));
    const vec3s size = v3(100 * span, span, 100 * span);
    vec3s center = v3_scale(v3_add(model.min, model.max), 0.5f);
    center.y = min_of(model.min.y, 0) - size.y / 2;

    carom_shape *slab = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = size}, NULL);
    const carom_body_desc body = {.shape = slab, .type = CAROM_BODY_STATIC, .name = "floor", .position = center};
    if (slab) carom_scene_add_entity(scene, &(carom_entity_desc){.body = body, .hidden = true}, NULL);
    carom_shape_release(slab);
}

static bool show_model(carom_scene *scene, const char *path, carom_error *error) {
    const carom_model *model = carom_scene_load_model(scene, path, error);
    if (!model) return false;

    /* A model that is too small or too broken to collide with is still worth looking at. */
    carom_error cause;
    const bool is_solid = add_solid(scene, path, &cause).generation != 0;
    if (!is_solid) {
        carom_error warning;
        carom_set_error(&warning, cause.status, "%s: nothing will collide with it: %s", path, cause.message);
        carom_scene_warn(scene, warning.message);
    }
    add_floor(scene, model->aabb);
    return is_solid || carom_scene_add_instance(scene, &(carom_instance_desc){.model = model}, error).generation != 0;
}

carom_scene *carom_scene_open(const char *path, const carom_scene_desc *desc, carom_error *error) {
    if (carom_has_extension(path, ".json")) return carom_scene_load(path, desc, error);
    carom_scene *scene = carom_scene_create(desc, error);
    if (!scene || show_model(scene, path, error)) return scene;
    carom_scene_destroy(scene);
    return NULL;
}
