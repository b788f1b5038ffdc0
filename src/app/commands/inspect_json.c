/* Jansson's packer fails if any part is NULL, so one check at the end covers them all. */
#include <jansson.h>
#include <stdio.h>

#include <carom/body.h>

#include "app/commands/inspect.h"

static const double density = CAROM_DEFAULT_DENSITY;

static json_t *json_point(vec3s point) {
    return json_pack("[fff]", point.x, point.y, point.z);
}

static json_t *json_rotation(versors rotation) {
    return json_pack("[ffff]", rotation.x, rotation.y, rotation.z, rotation.w);
}

/* Takes both objects, and is NULL if either is. */
static json_t *merged(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0) return object;
    json_decref(object);
    return NULL;
}

// clang-format off
static json_t *json_geometry(const carom_volume_set *volumes, carom_volume_type type) {
    const carom_obb *obb = &volumes->obb;
    const carom_capsule *capsule = &volumes->capsule;
    switch (type) {
    case CAROM_VOLUME_AABB:
        return json_pack("{so so}", "min", json_point(volumes->aabb.min), "max", json_point(volumes->aabb.max));
    case CAROM_VOLUME_SPHERE:
        return json_pack("{so sf}", "center", json_point(volumes->sphere.center), "radius", volumes->sphere.radius);
    case CAROM_VOLUME_OBB:
        return json_pack("{so so so}", "center", json_point(obb->center), "size", json_point(obb->size),
                                       "rotation", json_rotation(obb->rotation));
    case CAROM_VOLUME_CAPSULE:
        return json_pack("{so sf sf so}", "center", json_point(capsule->center), "radius", capsule->radius,
                                          "height", capsule->height, "rotation", json_rotation(capsule->rotation));
    default:
        return json_pack("{sI sI}", "vertices", (json_int_t)volumes->hull.vertex_count,
                                    "faces", (json_int_t)volumes->hull.face_count);
    }
}

static json_t *json_defects(const carom_mesh_defects *defects) {
    return json_pack("{s{sb sb sb sb sI sI sI sI sI}}", "defects",
        "open", defects->open_edges > 0,
        "inverted", defects->inverted_pieces > 0 || defects->flipped_edges > 0,
        "degenerate", defects->degenerate_triangles > 0,
        "disconnected", defects->pieces > 1,
        "open_edges", (json_int_t)defects->open_edges,
        "inverted_pieces", (json_int_t)defects->inverted_pieces,
        "flipped_edges", (json_int_t)defects->flipped_edges,
        "degenerate_triangles", (json_int_t)defects->degenerate_triangles,
        "pieces", (json_int_t)defects->pieces);
}
// clang-format on

static json_t *json_inertia_row(const double row[3]) {
    return json_pack("[fff]", density * row[0], density * row[1], density * row[2]);
}

static json_t *json_solid(const carom_mesh_solid *solid) {
    if (!solid->exists) return json_pack("{sn sn sn}", "volume", "center_of_mass", "inertia");
    json_t *inertia = json_pack("[ooo]", json_inertia_row(solid->inertia[0]), json_inertia_row(solid->inertia[1]),
                                json_inertia_row(solid->inertia[2]));
    return json_pack("{sf so so}", "volume", solid->volume, "center_of_mass", json_point(solid->center), "inertia",
                     inertia);
}

static json_t *json_measures(const carom_measured *measured) {
    json_t *object = json_pack("{sI}", "triangles", (json_int_t)measured->triangle_count);
    for (carom_volume_type type = CAROM_VOLUME_AABB; type < CAROM_VOLUME_TYPE_COUNT; type++) {
        const double tightness = carom_volume_tightness(measured->volumes, type, &measured->solid);
        json_t *fit = json_pack("{sf sf}", "volume", measured->volumes->volume[type], "tightness", tightness);
        json_t *entry = merged(json_geometry(measured->volumes, type), fit);
        object = merged(object, json_pack("{so}", carom_volume_type_name(type), entry));
    }
    return merged(merged(object, json_solid(&measured->solid)), json_defects(&measured->defects));
}

/* Takes both, and is NULL if either is. */
static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *json_report(const carom_model *model, const carom_measures *measures) {
    json_t *meshes = json_array(), *warnings = json_array();
    for (size_t i = 0; i < model->mesh_count; i++) {
        const carom_model_mesh *mesh = &model->meshes[i];
        json_t *entry = json_pack("{ss ss}", "name", mesh->name, "material", mesh->material->name);
        meshes = appended(meshes, merged(entry, json_measures(&measures->meshes[i])));
    }
    for (size_t i = 0; i < model->warning_count; i++) {
        warnings = appended(warnings, json_string(model->warnings[i]));
    }
    json_t *unit = model->file_unit > 0 ? json_real(model->file_unit) : json_null();
    json_t *report =
        json_pack("{sf ss so}", "scale", model->scale, "up", carom_up_axis_name(model->up), "file_unit", unit);
    report = merged(report, json_measures(&measures->whole));
    return merged(report, json_pack("{so so}", "meshes", meshes, "warnings", warnings));
}

bool carom_inspect_print_json(const carom_model *model, const carom_measures *measures) {
    json_t *report = json_report(model, measures);
    const bool done = json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0 && putchar('\n') != EOF;
    json_decref(report);
    return done;
}
