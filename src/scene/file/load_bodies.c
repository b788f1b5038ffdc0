/* Reading bodies, and the models that they carry or that stand alone. */
#include <cglm/struct.h>

#include "scene/file/load.h"

/* Reads an entry of `models`, or just the name of a file. */
static bool read_instance(carom_loader *loader, const carom_node *node, carom_instance_desc *desc) {
    if (json_is_string(node->value)) {
        *desc = (carom_instance_desc){0};
        return carom_load_model(loader, node, CAROM_UP_Y, &desc->model);
    }
    carom_instance_record record;
    if (!carom_read_record(node, &carom_instance_schema, &record)) return false;
    *desc = (carom_instance_desc){.pose = record.pose, .scale = record.scale, .bounds = record.bounds};
    desc->tinted = carom_is_set(record.color.x);
    if (desc->tinted) desc->color = record.color;
    const carom_node file = carom_node_member(node, "file");
    return carom_load_model(loader, &file, record.up, &desc->model);
}

static bool add_instance(carom_loader *loader, const carom_node *node, const carom_instance_desc *desc) {
    return carom_scene_add_instance(loader->scene, desc, node->error).generation != 0 || carom_node_blame(node);
}

static bool load_scenery(const carom_node *node, void *loader) {
    carom_instance_desc desc;
    return read_instance(loader, node, &desc) && add_instance(loader, node, &desc);
}

bool carom_load_scenery(carom_loader *loader, const carom_node *models) {
    return carom_node_each(models, load_scenery, loader);
}

/* A body is drawn as the model that it names, or else as the one that its shape was made from. */
static bool load_look(carom_loader *loader, const carom_node *node, const carom_body_record *record,
                      const carom_shape_source *source, carom_body body) {
    carom_instance_desc desc = {.model = source->model, .scale = source->scale};
    const carom_node model = carom_node_member(node, "model");
    if (model.value && !read_instance(loader, &model, &desc)) return false;
    if (!desc.model) return true;

    desc.body = body;
    if (json_object_get(node->value, "bounds")) desc.bounds = record->bounds;
    if (carom_is_set(record->color.x)) {
        desc.color = record->color;
        desc.tinted = true;
    }
    return add_instance(loader, node, &desc);
}

/* The shape's own distribution, with whichever parts of it the file gives. */
static carom_mass complete_distribution(const carom_body_record *record, const carom_shape *shape) {
    carom_mass result =
        carom_shape_mass(shape, carom_is_set(record->density) ? record->density : CAROM_DEFAULT_DENSITY);
    if (carom_is_set(record->mass.mass)) {
        if (result.mass > 0) result.inertia = glms_mat3_scale(result.inertia, record->mass.mass / result.mass);
        result.mass = record->mass.mass;
    }
    if (carom_is_set(record->mass.center.x)) result.center = record->mass.center;
    if (carom_is_set(record->mass.inertia.m00)) result.inertia = record->mass.inertia;
    return result;
}

static carom_body add_entity(carom_scene *scene, const carom_body_record *record, carom_shape *shape,
                             carom_error *error) {
    carom_entity_desc desc = {
        .color = carom_is_set(record->color.x) ? &record->color : NULL,
        .hidden = !record->visible,
    };
    desc.body = (carom_body_desc){
        .shape = shape,
        .type = record->type,
        .name = record->name,
        .position = record->pose.position,
        .rotation = record->pose.rotation,
        .velocity = record->velocity,
        .angular_velocity = record->angular_velocity,
        .material = &record->material,
        .filter = &record->filter,
        .damping = record->damping,
        .charge = record->charge,
        .sensor = record->sensor,
    };
    carom_mass distribution;
    if (carom_is_set(record->mass.center.x) || carom_is_set(record->mass.inertia.m00)) {
        distribution = complete_distribution(record, shape);
        desc.body.distribution = &distribution;
    } else if (carom_is_set(record->mass.mass)) {
        desc.body.mass = record->mass.mass;
    } else if (carom_is_set(record->density)) {
        desc.body.density = record->density;
    }
    return carom_scene_add_entity(scene, &desc, error);
}

/* Notes that the next body has this name, which must be new. */
static bool claim_name(carom_loader *loader, const carom_node *node, const char *name) {
    if (!name || !name[0]) return true;
    size_t holder;
    if (carom_dictionary_find(&loader->body_by_name, name, &holder)) {
        const carom_node member = carom_node_member(node, "name");
        return carom_node_fail(&member, "is \"%s\", which is already the name of bodies[%zu]", name, holder);
    }
    return carom_dictionary_put(&loader->body_by_name, name, loader->bodies.count) || carom_node_fail_memory(node);
}

static bool load_body(const carom_node *node, void *user) {
    carom_loader *loader = user;
    carom_body_record record;
    if (!carom_read_record(node, &carom_body_schema, &record) || !claim_name(loader, node, record.name)) return false;
    if (carom_is_set(record.mass.mass) && carom_is_set(record.density)) {
        return carom_node_fail(node, "has both a mass and a density; give only one");
    }
    const carom_node shape = carom_node_member(node, "shape");
    carom_shape_source source;
    if (!carom_load_shape_use(loader, &shape, &source)) return false;

    const carom_body body = add_entity(loader->scene, &record, source.shape, node->error);
    if (body.generation == 0) return carom_node_blame(node);
    carom_append(&loader->bodies, body);
    return load_look(loader, node, &record, &source, body);
}

bool carom_load_bodies(carom_loader *loader, const carom_node *bodies) {
    if (!carom_reserve(&loader->scene->heap, &loader->bodies, json_array_size(bodies->value))) {
        return carom_node_fail_memory(bodies);
    }
    return carom_node_each(bodies, load_body, loader);
}
