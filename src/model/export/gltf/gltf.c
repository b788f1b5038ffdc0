/* The nodes of a glTF file: one for the whole object, and under it the visible meshes and the colliders. */
#include <string.h>

#include "base/count.h"
#include "model/embedded/names.h"
#include "model/export/gltf/document.h"

#define RIGID_BODIES "KHR_physics_rigid_bodies"

static int add_node(carom_gltf *gltf, json_t *node) {
    return carom_gltf_append(gltf, gltf->root, "nodes", node);
}

static void add_child(carom_gltf *gltf, json_t *parent, json_t *node) {
    carom_gltf_append(gltf, parent, "children", json_integer(add_node(gltf, node)));
}

static bool has_godot_suffix(const char *name) {
    static const char *const suffixes[] = {"col",     "convcol", "colonly", "convcolonly", "rigid", "noimp",
                                           "navmesh", "occ",     "occonly", "vehicle",     "wheel"};
    for (size_t i = 0; i < CAROM_COUNT(suffixes); i++) {
        if (carom_name_has_godot_suffix(name, suffixes[i])) return true;
    }
    return false;
}

/* In Godot a mesh called "front_wheel" would turn into a vehicle's wheel, and a "$" starts a suffix anywhere. */
static carom_export_name node_name(const carom_export_job *job, const char *given) {
    carom_export_name name = carom_export_format_name("%s", given);
    if (job->target != CAROM_EXPORT_GODOT) return name;
    for (char *dollar = strchr(name.text, '$'); dollar; dollar = strchr(dollar, '$')) {
        *dollar = '_';
    }
    return has_godot_suffix(name.text) ? carom_export_format_name("%s_mesh", name.text) : name;
}

static json_t *visible_node(carom_gltf *gltf, const carom_export_job *job, const carom_model_mesh *mesh) {
    const carom_export_name name = node_name(job, mesh->name);
    return json_pack("{sssi}", "name", name.text, "mesh", carom_gltf_add_mesh(gltf, job->model, mesh, name.text));
}

static json_t *surface_node(carom_gltf *gltf, const carom_collision_part *part, const char *name) {
    const int positions = carom_gltf_add_positions(gltf, part->vertices, part->vertex_count);
    const int indices = carom_gltf_add_triangles(gltf, part->triangles, part->triangle_count, part->vertex_count);
    json_t *mesh = json_pack("{s[{s{si}si}]}", "primitives", "attributes", "POSITION", positions, "indices", indices);
    return json_pack("{sssi}", "name", name, "mesh", carom_gltf_append(gltf, gltf->root, "meshes", mesh));
}

static json_t *godot_part_node(carom_gltf *gltf, const carom_export_job *job, size_t index) {
    const carom_collision_part *part = &job->parts[index];
    const char *suffix = part->type == CAROM_SHAPE_MESH ? "colonly" : "convcolonly";
    const carom_export_name name =
        carom_export_format_name("%s_%02zu-%s", node_name(job, job->name).text, index, suffix);
    return surface_node(gltf, part, name.text);
}

static json_t *implicit_shape(const carom_collision_part *part) {
    if (part->type == CAROM_SHAPE_BOX) {
        return json_pack("{sss{so}}", "type", "box", "box", "size", carom_gltf_numbers(part->size.raw, 3));
    }
    if (part->type == CAROM_SHAPE_SPHERE || part->height == 0) {
        return json_pack("{sss{sf}}", "type", "sphere", "sphere", "radius", part->radius);
    }
    return json_pack("{sss{sfsfsf}}", "type", "capsule", "capsule", "height", part->height, "radiusTop", part->radius,
                     "radiusBottom", part->radius);
}

static json_t *collider_node(carom_gltf *gltf, const carom_export_job *job, size_t index) {
    const carom_collision_part *part = &job->parts[index];
    const carom_export_name name = carom_export_format_name("%s_part_%02zu", job->name, index);
    json_t *node = json_pack("{ss}", "name", name.text), *geometry;
    if (part->type == CAROM_SHAPE_HULL || part->type == CAROM_SHAPE_MESH) {
        /* The surface is on a node outside the scene, so that no viewer draws it. */
        const carom_export_name surface_name = carom_export_format_name("%s_surface", name.text);
        const int surface = add_node(gltf, surface_node(gltf, part, surface_name.text));
        geometry = json_pack("{sisb}", "node", surface, "convexHull", part->type == CAROM_SHAPE_HULL);
    } else {
        json_t *shapes = carom_gltf_extension(gltf, gltf->root, "KHR_implicit_shapes");
        geometry = json_pack("{si}", "shape", carom_gltf_append(gltf, shapes, "shapes", implicit_shape(part)));
        carom_gltf_set(gltf, node, "translation", carom_gltf_numbers(part->pose.position.raw, 3));
        carom_gltf_set(gltf, node, "rotation", carom_gltf_numbers(part->pose.rotation.raw, 4));
    }
    json_t *physics = carom_gltf_extension(gltf, node, RIGID_BODIES);
    carom_gltf_set(gltf, physics, "collider", json_pack("{so}", "geometry", geometry));
    return node;
}

/* A triangle mesh has no mass, and stays static. */
static json_t *object_node(carom_gltf *gltf, const carom_export_job *job) {
    const bool for_godot = job->target == CAROM_EXPORT_GODOT;
    json_t *object = json_pack("{ss}", "name", node_name(job, job->name).text);
    for (size_t i = 0; i < job->model->mesh_count; i++) {
        add_child(gltf, object, visible_node(gltf, job, &job->model->meshes[i]));
    }
    for (size_t i = 0; i < job->part_count; i++) {
        add_child(gltf, object, for_godot ? godot_part_node(gltf, job, i) : collider_node(gltf, job, i));
    }
    if (job->mass.mass > 0) {
        json_t *center = carom_gltf_numbers(job->mass.center.raw, 3);
        json_t *motion = json_pack("{sfso}", "mass", job->mass.mass, "centerOfMass", center);
        carom_gltf_set(gltf, carom_gltf_extension(gltf, object, RIGID_BODIES), "motion", motion);
    }
    return object;
}

bool carom_write_gltf(carom_export_job *job) {
    carom_gltf gltf;
    carom_gltf_begin(&gltf);
    carom_gltf_add_materials(&gltf, job->model);
    const int object = add_node(&gltf, object_node(&gltf, job));
    const int scene = carom_gltf_append(&gltf, gltf.root, "scenes", json_pack("{s[i]}", "nodes", object));
    carom_gltf_set(&gltf, gltf.root, "scene", json_integer(scene));

    const bool done = carom_gltf_save(&gltf, job);
    carom_gltf_free(&gltf);
    return done;
}
