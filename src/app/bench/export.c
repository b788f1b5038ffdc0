/* Writes a site as a scene file that other engines can read with little work. carom_scene_save() would give each
 * joint the frames that let it resume in mid-run; here a joint has only the anchor that it was made with. */
#include <cglm/struct/vec3.h>

#include "app/bench/site.h"
#include "model/io/output.h"
#include "scene/file/shape_arrays.h"
#include "scene/io/json_writer.h"

typedef struct shape_name {
    char text[32];
} shape_name;

static shape_name name_of(const carom_site *site, const carom_shape *shape) {
    size_t index = 0;
    while (site->shapes[index] != shape) {
        index++;
    }
    shape_name name;
    (void)snprintf(name.text, sizeof name.text, "shape%zu", index);
    return name;
}

static void write_shapes(carom_json_writer *json, const carom_site *site) {
    static const char *const types[] = {"sphere", "box", "capsule", "cylinder", "hull", "mesh"};
    carom_json_begin_object(json, "shapes", CAROM_JSON_LINES);
    for (size_t i = 0; i < site->shape_count; i++) {
        const carom_shape_desc desc = carom_shape_describe(site->shapes[i]);
        const shape_name name = name_of(site, site->shapes[i]);
        carom_json_begin_object(json, name.text, CAROM_JSON_ONE_LINE);
        carom_json_text(json, "type", types[desc.type]);
        if (desc.type == CAROM_SHAPE_BOX) {
            carom_json_floats(json, "size", desc.size.raw, 3);
        } else if (desc.type == CAROM_SHAPE_HULL || desc.type == CAROM_SHAPE_MESH) {
            carom_write_shape_arrays(json, &desc);
        } else {
            carom_json_float(json, "radius", desc.radius);
            if (desc.type != CAROM_SHAPE_SPHERE) carom_json_float(json, "height", desc.height);
        }
        carom_json_end(json);
    }
    carom_json_end(json);
}

static void write_body(carom_json_writer *json, const carom_site *site, const carom_body_info *info) {
    const shape_name shape = name_of(site, info->shape);
    carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
    carom_json_text(json, "name", info->name);
    carom_json_text(json, "shape", shape.text);
    carom_json_floats(json, "position", info->pose.position.raw, 3);
    if (info->pose.rotation.w != 1) carom_json_floats(json, "rotation", info->pose.rotation.raw, 4);
    if (glms_vec3_norm2(info->velocity) > 0) carom_json_floats(json, "velocity", info->velocity.raw, 3);
    if (info->type == CAROM_BODY_STATIC) {
        carom_json_text(json, "type", "static");
    } else {
        carom_json_float(json, "mass", info->mass.mass);
    }
    carom_json_float(json, "friction", info->material.friction);
    if (info->material.restitution > 0) carom_json_float(json, "restitution", info->material.restitution);
    carom_json_end(json);
}

static void write_bodies(carom_json_writer *json, const carom_site *site, const carom_world *world) {
    carom_json_begin_array(json, "bodies", CAROM_JSON_LINES);
    carom_body_info info;
    for (carom_body body = carom_body_next(world, (carom_body){0}); carom_body_get(world, body, &info, NULL);
         body = carom_body_next(world, body)) {
        if (!carom_vehicle_exists(world, body) && !carom_character_exists(world, body)) write_body(json, site, &info);
    }
    carom_json_end(json);
}

static void write_joints(carom_json_writer *json, const carom_site *site, const carom_world *world) {
    carom_json_begin_array(json, "joints", CAROM_JSON_LINES);
    carom_joint_info info;
    for (carom_joint joint = carom_joint_next(world, (carom_joint){0}); carom_joint_get(world, joint, &info, NULL);
         joint = carom_joint_next(world, joint)) {
        carom_body_info a, b;
        carom_body_get(world, info.a, &a, NULL);
        carom_body_get(world, info.b, &b, NULL);
        carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
        carom_json_text(json, "type", "ball");
        carom_json_text(json, "a", a.name);
        carom_json_text(json, "b", b.name);
        carom_json_floats(json, "anchor", site->anchors[info.user].raw, 3);
        carom_json_end(json);
    }
    carom_json_end(json);
}

static void write_characters(carom_json_writer *json, const carom_world *world) {
    if (carom_character_count(world) == 0) return;
    carom_json_begin_array(json, "characters", CAROM_JSON_LINES);
    carom_character_info info;
    for (size_t i = 0; carom_character_get(world, carom_character_at(world, i), &info, NULL); i++) {
        carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
        carom_json_floats(json, "position", info.position.raw, 3);
        carom_json_floats(json, "walk", info.walk.raw, 3);
        carom_json_end(json);
    }
    carom_json_end(json);
}

static void write_vehicle(carom_json_writer *json, const carom_world *world, carom_body vehicle) {
    const carom_pose pose = carom_body_pose(world, vehicle);
    carom_route_info route = {0};
    carom_route_get(world, vehicle, &route, NULL);
    carom_json_begin_object(json, NULL, CAROM_JSON_ONE_LINE);
    carom_json_floats(json, "position", pose.position.raw, 3);
    carom_json_floats(json, "rotation", pose.rotation.raw, 4);
    carom_json_begin_array(json, "route", CAROM_JSON_ONE_LINE);
    for (size_t i = 0; i < route.count; i++) {
        carom_json_floats(json, NULL, route.points[i].raw, 3);
    }
    carom_json_end(json);
    carom_json_end(json);
}

static void write_vehicles(carom_json_writer *json, const carom_world *world) {
    if (carom_vehicle_count(world) == 0) return;
    carom_json_begin_array(json, "vehicles", CAROM_JSON_LINES);
    for (size_t i = 0; i < carom_vehicle_count(world); i++) {
        write_vehicle(json, world, carom_vehicle_at(world, i));
    }
    carom_json_end(json);
}

bool carom_site_export(const carom_site *site, const char *path, carom_error *error) {
    carom_output output;
    if (!carom_output_open(&output, path, error)) return false;
    const carom_world *world = carom_scene_world(site->scene);
    const carom_settings settings = carom_world_settings(world);
    carom_json_writer json = {.file = output.file};
    carom_json_begin_object(&json, NULL, CAROM_JSON_LINES);
    carom_json_text(&json, "format", "carom-scene");
    carom_json_integer(&json, "version", 1);
    carom_json_begin_object(&json, "world", CAROM_JSON_ONE_LINE);
    carom_json_floats(&json, "gravity", settings.gravity.raw, 3);
    carom_json_bool(&json, "sleep", settings.sleep);
    carom_json_end(&json);
    write_shapes(&json, site);
    write_bodies(&json, site, world);
    write_joints(&json, site, world);
    write_characters(&json, world);
    write_vehicles(&json, world);
    carom_json_end(&json);
    return carom_output_commit(&output, error);
}
