/* Scenery: model instances that ride on nothing. */
#include "geometry/vector.h"
#include "scene/kinds/look.h"

typedef struct model_data {
    const char *name;
    carom_look_data look;
} model_data;

#define DATA model_data
/* clang-format off */
static const carom_field fields[] = {
    {CAROM_NAME_FIELD(name)},
    {CAROM_FIELD("file", PATH, look.file, "The model, in any format that Assimp reads"), .required = true},
    {CAROM_FIELD("up", CHOICE, look.up, "The axis of the file that is turned to point up"), .choices = carom_up_axis_names},
    {CAROM_FIELD("position", VECTOR, look.pose.position, "Of its origin"), .unit = "m", .role = CAROM_ROLE_POSITION},
    {CAROM_FIELD("rotation", ROTATION, look.pose.rotation, "How it is turned"), .role = CAROM_ROLE_ROTATION},
    {CAROM_FIELD("scale", VECTOR, look.scale, "Along its own axes"),
     .role = CAROM_ROLE_SCALE, .range = &carom_positive, .initial.vector = {{1, 1, 1}}},
    {CAROM_FIELD("color", VECTOR, look.color, "Multiplies its own colours"),
     .role = CAROM_ROLE_COLOR, .range = &carom_fraction, .optional = true},
    {CAROM_FIELD("bounds", CHOICE, look.bounds, "The bounding region that it uses"), .choices = carom_region_names},
};
/* clang-format on */

carom_look_data carom_look_of(const carom_instance_desc *instance) {
    return (carom_look_data){
        .file = instance->model->path,
        .up = instance->model->up,
        .pose = instance->pose,
        .scale = v3_scale(instance->scale, instance->model->scale),
        .color = instance->tinted ? instance->color : v3_all(CAROM_UNSET),
        .bounds = instance->bounds,
    };
}

carom_instance_desc carom_look_load(carom_scene *scene, const carom_look_data *look, carom_error *error) {
    const bool tinted = carom_is_set(look->color.x);
    return (carom_instance_desc){
        .model = carom_scene_load_model_with_up(scene, look->file, look->up, error),
        .pose = look->pose,
        .scale = look->scale,
        .color = tinted ? look->color : v3_all(1),
        .tinted = tinted,
        .bounds = look->bounds,
    };
}

static bool create(carom_making *making, const void *data, carom_thing *made) {
    const carom_instance_desc desc = carom_look_load(making->scene, &((const model_data *)data)->look, making->error);
    if (!desc.model) {
        making->at_field = "file";
        return false;
    }
    const carom_instance instance = carom_scene_add_instance(making->scene, &desc, making->error);
    *made = CAROM_THING(CAROM_KIND_MODEL, instance);
    return instance.generation != 0;
}

static bool read(const carom_scene *scene, carom_thing thing, void *data) {
    carom_instance_desc desc;
    if (!carom_scene_get_instance(scene, CAROM_HANDLE(carom_instance, thing), &desc, NULL)) return false;
    ((model_data *)data)->look = carom_look_of(&desc);
    return true;
}

static bool apply(carom_scene *scene, carom_thing thing, const void *data, const carom_field *changed,
                  carom_error *error) {
    (void)changed;
    carom_instance_desc desc = carom_look_load(scene, &((const model_data *)data)->look, error);
    if (!desc.model) return false;
    carom_instance_desc *stored = &scene->contents.instances.items[thing.slot];
    desc.body = stored->body;
    carom_model_retain(desc.model);
    carom_model_release(stored->model);
    *stored = desc;
    return true;
}

static bool remove_model(carom_scene *scene, carom_thing thing, carom_error *error) {
    return carom_scene_remove_instance(scene, CAROM_HANDLE(carom_instance, thing), error);
}

static carom_thing next(const carom_scene *scene, carom_thing thing) {
    carom_instance instance = CAROM_HANDLE(carom_instance, thing);
    carom_instance_desc desc;
    do {
        instance = carom_scene_next_instance(scene, instance);
    } while (carom_scene_get_instance(scene, instance, &desc, NULL) && desc.body.generation != 0);
    return CAROM_THING(CAROM_KIND_MODEL, instance);
}

const carom_kind_class carom_model_kind = {
    .info = {.name = "model", .section = "models", CAROM_FIELDS(fields)},
    .scene_keeps_name = true,
    .next_is_by_age = true,
    .create = create,
    .read = read,
    .apply = apply,
    .remove = remove_model,
    .next = next,
};
