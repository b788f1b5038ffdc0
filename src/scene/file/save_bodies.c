/* Writing bodies, and the models that they carry or that stand alone. */
#include <cglm/struct.h>

#include "geometry/vector.h"
#include "scene/file/save.h"

static bool same_vector(vec3s a, vec3s b) {
    return glms_vec3_eqv(a, b);
}

static bool same_mass(const carom_mass *a, const carom_mass *b) {
    return a->mass == b->mass && same_vector(a->center, b->center) &&
           same_vector(a->inertia.col[0], b->inertia.col[0]) && same_vector(a->inertia.col[1], b->inertia.col[1]) &&
           same_vector(a->inertia.col[2], b->inertia.col[2]);
}

static bool save_instance(carom_saver *saver, const char *key, const carom_instance_desc *instance) {
    carom_path path;
    if (!carom_save_model_path(saver, instance->model, &path)) return false;
    carom_instance_record record = *(const carom_instance_record *)carom_instance_schema.defaults;
    record.file = path.text;
    record.up = instance->model->up;
    record.pose = instance->pose;
    record.scale = v3_scale(instance->scale, instance->model->scale);

    /* Those of a carried model are written with its body. */
    if (instance->body.generation == 0) {
        if (instance->tinted) record.color = instance->color;
        record.bounds = instance->bounds;
    }
    carom_write_record(&saver->json, key, &carom_instance_schema, &record);
    return true;
}

bool carom_save_scenery(carom_saver *saver) {
    const carom_scene *scene = saver->scene;
    carom_json_begin_array(&saver->json, "models", CAROM_JSON_LINES);
    carom_instance_desc desc;
    for (carom_instance instance = carom_scene_next_instance(scene, (carom_instance){0});
         carom_scene_get_instance(scene, instance, &desc, NULL);
         instance = carom_scene_next_instance(scene, instance)) {
        if (desc.body.generation == 0 && !save_instance(saver, NULL, &desc)) return false;
    }
    carom_json_end(&saver->json);
    return true;
}

static void record_mass(carom_body_record *record, const carom_entity *entity, const carom_mass *mass) {
    const bool as_given = !entity->given_distribution && same_mass(mass, &entity->first_mass);
    const bool is_solid = mass->inertia.m00 > 0; /* a mesh has no inertia to write */
    if (!as_given && is_solid) {
        record->mass = *mass;
    } else if (entity->given_mass > 0) {
        record->mass.mass = entity->given_mass;
    } else if (entity->given_density > 0) {
        record->density = entity->given_density;
    }
}

static carom_body_record record_body(const carom_body_info *info, const carom_entity *entity,
                                     const carom_instance_desc *instance) {
    carom_body_record record = *(const carom_body_record *)carom_body_schema.defaults;
    record.type = info->type;
    record.pose = info->pose;
    record.velocity = info->velocity;
    record.angular_velocity = info->angular_velocity;
    record.material = info->material;
    record.damping = info->damping;
    record.filter = info->filter;
    record.charge = info->charge;
    record.sensor = info->sensor;
    record.visible = !entity->hidden;
    record_mass(&record, entity, &info->mass);
    if (instance) {
        if (instance->tinted) record.color = instance->color;
        record.bounds = instance->bounds;
    } else if (!same_vector(entity->color, CAROM_DEFAULT_COLOR)) {
        record.color = entity->color;
    }
    return record;
}

/* Whether the shape alone tells a reader to draw this. */
static bool is_implied(const carom_instance_desc *instance, const carom_shape_source *shape) {
    return instance->model == shape->model && same_vector(instance->scale, shape->scale) &&
           v3_is_zero(instance->pose.position) && glms_quat_imaglen(instance->pose.rotation) == 0;
}

static bool save_body(carom_saver *saver, carom_body body, const carom_body_info *info) {
    const carom_contents *contents = &saver->scene->contents;
    const carom_entity *entity = &contents->entities.items[body.slot];
    const carom_instance_desc *instance =
        entity->instance.generation != 0 ? &contents->instances.items[entity->instance.slot] : NULL;
    const carom_shape_source *shape = carom_names_find_shape(&saver->names, info->shape);
    carom_body_record record = record_body(info, entity, instance);
    record.name = saver->names.bodies.items[body.slot];

    carom_json_begin_object(&saver->json, NULL, CAROM_JSON_ONE_LINE);
    carom_write_fields(&saver->json, &carom_body_schema, &record);
    carom_json_text(&saver->json, "shape", shape->name);
    if (instance && !is_implied(instance, shape) && !save_instance(saver, "model", instance)) return false;
    carom_json_end(&saver->json);
    return true;
}

bool carom_save_bodies(carom_saver *saver) {
    const carom_scene *scene = saver->scene;
    carom_json_begin_array(&saver->json, "bodies", CAROM_JSON_LINES);
    carom_body_info info;
    for (carom_body body = carom_scene_next_entity(scene, (carom_body){0});
         carom_body_get(scene->world, body, &info, NULL); body = carom_scene_next_entity(scene, body)) {
        if (!save_body(saver, body, &info)) return false;
    }
    carom_json_end(&saver->json);
    return true;
}
