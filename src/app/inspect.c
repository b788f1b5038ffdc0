/* `carom inspect`: a model's sizes, bounding volumes and defects, as text or JSON. */
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cglm/struct.h>

#include <carom/model.h>

#include "app/app.h"

/* What is known of one mesh, or of the whole model. */
typedef struct measures {
    size_t triangle_count;
    const carom_volume_set *volumes;
    carom_mesh_defects defects;
    carom_mesh_solid solid;
} measures;

typedef struct findings {
    const carom_model *model;
    measures *of_mesh, total;
} findings;

/* Inertia is given for water, as a body has it by default. */
#define DENSITY 1000.0

static double tightness(const measures *measured, carom_volume_type type) {
    return carom_volume_tightness(measured->volumes, type, &measured->solid);
}

/* ---- JSON. Jansson's packer fails if any part is NULL, so one check at the end covers them all. ---- */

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
    return json_pack("[fff]", DENSITY * row[0], DENSITY * row[1], DENSITY * row[2]);
}

static json_t *json_solid(const carom_mesh_solid *solid) {
    if (!solid->exists) return json_pack("{sn sn sn}", "volume", "center_of_mass", "inertia");
    json_t *inertia = json_pack("[ooo]", json_inertia_row(solid->inertia[0]), json_inertia_row(solid->inertia[1]),
                                json_inertia_row(solid->inertia[2]));
    return json_pack("{sf so so}", "volume", solid->volume, "center_of_mass", json_point(solid->center), "inertia",
                     inertia);
}

static json_t *json_measures(const measures *measured) {
    json_t *object = json_pack("{sI}", "triangles", (json_int_t)measured->triangle_count);
    for (carom_volume_type type = CAROM_VOLUME_AABB; type < CAROM_VOLUME_TYPE_COUNT; type++) {
        json_t *fit =
            json_pack("{sf sf}", "volume", measured->volumes->volume[type], "tightness", tightness(measured, type));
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

static json_t *json_report(const findings *found) {
    const carom_model *model = found->model;
    json_t *meshes = json_array(), *warnings = json_array();
    for (size_t i = 0; i < model->mesh_count; i++) {
        const carom_model_mesh *mesh = &model->meshes[i];
        json_t *entry = json_pack("{ss ss}", "name", mesh->name, "material", mesh->material->name);
        meshes = appended(meshes, merged(entry, json_measures(&found->of_mesh[i])));
    }
    for (size_t i = 0; i < model->warning_count; i++) {
        warnings = appended(warnings, json_string(model->warnings[i]));
    }
    json_t *unit = model->file_unit > 0 ? json_real(model->file_unit) : json_null();
    json_t *report =
        json_pack("{sf ss so}", "scale", model->scale, "up", carom_up_axis_name(model->up), "file_unit", unit);
    report = merged(report, json_measures(&found->total));
    return merged(report, json_pack("{so so}", "meshes", meshes, "warnings", warnings));
}

static bool print_json(const findings *found) {
    json_t *report = json_report(found);
    const bool done = json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0 && putchar('\n') != EOF;
    json_decref(report);
    return done;
}

/* ---- Text ---- */

/* Names come from the file, and a control character in one would be a command to the terminal. */
static void print_name(const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        putchar(*at < ' ' || *at == 0x7F ? '?' : *at);
    }
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

/* Leaves out rounding noise, which would read as "-4.371e-08" where the model has 0. */
static void print_triple(const char *before, vec3s values, const char *between, float size) {
    for (int axis = 0; axis < 3; axis++) {
        printf("%s%.5g", axis == 0 ? before : between, fabsf(values.raw[axis]) > 1e-6f * size ? values.raw[axis] : 0);
    }
}

static void print_pose(vec3s center, versors rotation, float size) {
    print_triple(" at (", center, ", ", size);
    putchar(')');
    const vec3s axis = {{rotation.x, rotation.y, rotation.z}};
    if (glms_vec3_norm(axis) < 1e-5f) return;
    printf(", turned %.4g degrees", glm_deg(glms_quat_angle(rotation)));
    print_triple(" about (", glms_vec3_normalize(axis), ", ", 100);
    putchar(')');
}

static void print_volumes(const carom_volume_set *volumes) {
    const float size = volumes->sphere.radius;
    print_triple("  size       ", glms_vec3_sub(volumes->aabb.max, volumes->aabb.min), " x ", size);
    print_triple(" m\n  aabb       (", volumes->aabb.min, ", ", size);
    print_triple(") to (", volumes->aabb.max, ", ", size);
    printf(")\n  sphere     radius %.5g", volumes->sphere.radius);
    print_pose(volumes->sphere.center, glms_quat_identity(), size);
    print_triple("\n  obb        ", volumes->obb.size, " x ", size);
    print_pose(volumes->obb.center, volumes->obb.rotation, size);
    printf("\n  capsule    radius %.5g, height %.5g", volumes->capsule.radius, volumes->capsule.height);
    print_pose(volumes->capsule.center, volumes->capsule.rotation, size);
    printf("\n  hull       %zu vert%s, %zu faces\n", volumes->hull.vertex_count,
           volumes->hull.vertex_count == 1 ? "ex" : "ices", volumes->hull.face_count);
}

static void print_tightness(const measures *measured) {
    for (carom_volume_type type = CAROM_VOLUME_AABB; type < CAROM_VOLUME_TYPE_COUNT; type++) {
        printf("  %-10s %-8s %5.1f%% of %.5g m^3\n", type == CAROM_VOLUME_AABB ? "tightness" : "",
               carom_volume_type_name(type), 100 * tightness(measured, type), measured->volumes->volume[type]);
    }
}

static void print_solid(const carom_mesh_solid *solid, float size) {
    if (!solid->exists) {
        puts("  volume     none, as the surface bounds no solid; tightness goes by the hull");
        return;
    }
    printf("  volume     %.5g m^3, which is %.5g kg at %g kg/m^3\n", solid->volume, DENSITY * solid->volume, DENSITY);
    print_triple("  centre     (", solid->center, ", ", size);
    puts(")");
    const double noise = 1e-6 * (solid->inertia[0][0] + solid->inertia[1][1] + solid->inertia[2][2]);
    for (int row = 0; row < 3; row++) {
        printf("  %-9s", row == 0 ? "inertia" : "");
        for (int column = 0; column < 3; column++) {
            const double value = solid->inertia[row][column];
            printf(" % -*.5g", row > 0 && column == 2 ? 0 : 11, fabs(value) > noise ? DENSITY * value : 0);
        }
        puts(row == 0 ? " kg m^2" : "");
    }
}

static void print_defects(const carom_mesh_defects *defects) {
    const struct {
        size_t count;
        const char *name;
    } kinds[] = {
        {defects->open_edges, "open edge"},
        {defects->inverted_pieces, "inverted piece"},
        {defects->flipped_edges, "flipped edge"},
        {defects->degenerate_triangles, "degenerate triangle"},
        {defects->pieces > 1 ? defects->pieces : 0, "disconnected piece"},
    };
    bool any = false;
    printf("  defects    ");
    for (size_t i = 0; i < CAROM_COUNT(kinds); i++) {
        if (kinds[i].count == 0) continue;
        printf("%s%zu %s%s", any ? ", " : "", kinds[i].count, kinds[i].name, plural(kinds[i].count));
        any = true;
    }
    puts(any ? "" : "none");
}

static void print_measures(const measures *measured) {
    printf("  triangles  %zu\n", measured->triangle_count);
    print_volumes(measured->volumes);
    print_tightness(measured);
    print_solid(&measured->solid, measured->volumes->sphere.radius);
    print_defects(&measured->defects);
}

static void print_units(const carom_model *model) {
    if (model->file_unit > 0) {
        printf("  units      %g m, as the file declares\n", model->file_unit);
    } else if (model->scale == 1) {
        puts("  units      unknown, so taken as metres; use --scale 0.001 for mm, 0.01 for cm or 0.0254 for inches");
    } else {
        printf("  units      %g m, from --scale\n", model->scale);
    }
    printf("  scale      %g\n", model->scale);
    if (model->up != CAROM_UP_Y) printf("  up         %s, turned to y\n", carom_up_axis_name(model->up));
}

static bool print_text(const findings *found) {
    const carom_model *model = found->model;
    print_name(model->path);
    printf(": %zu mesh%s, %zu material%s\n", model->mesh_count, model->mesh_count == 1 ? "" : "es",
           model->material_count, plural(model->material_count));
    print_measures(&found->total);
    print_units(model);
    for (size_t i = 0; i < model->mesh_count && model->mesh_count > 1; i++) {
        const carom_model_mesh *mesh = &model->meshes[i];
        printf("\nmesh %zu: ", i + 1);
        print_name(mesh->name);
        printf("\n  material   ");
        print_name(mesh->material->name);
        putchar('\n');
        print_measures(&found->of_mesh[i]);
    }
    return !ferror(stdout);
}

/* ---- The command ---- */

static bool measure(const carom_model *model, size_t mesh, measures *measured, carom_error *error) {
    const bool whole = mesh == CAROM_WHOLE_MODEL;
    const carom_model_mesh *meshes = whole ? model->meshes : &model->meshes[mesh];
    measured->triangle_count = whole ? model->triangle_count : meshes->triangle_count;
    measured->volumes = carom_model_volumes(model, mesh, error);
    return measured->volumes &&
           carom_model_survey(meshes, whole ? model->mesh_count : 1, &measured->defects, &measured->solid, error);
}

static bool measure_all(findings *found, carom_error *error) {
    const carom_model *model = found->model;
    for (size_t i = 0; i < model->mesh_count; i++) {
        if (!measure(model, i, &found->of_mesh[i], error)) return false;
    }
    found->total = found->of_mesh[0];
    return model->mesh_count == 1 || measure(model, CAROM_WHOLE_MODEL, &found->total, error);
}

static int examine(findings *found, bool json) {
    carom_error error;
    if (!measure_all(found, &error)) return carom_print_error("%s: %s", found->model->path, error.message);
    const bool printed = json ? print_json(found) : print_text(found);
    if (printed && fflush(stdout) == 0) return CAROM_EXIT_SUCCESS;
    return carom_print_error("cannot write to standard output: %s", strerror(errno));
}

static int inspect(const carom_command *command, int count, char **arguments) {
    const char *path = NULL;
    bool json = false;
    carom_model_options loading = {.scale = 1, .skip_textures = true};
    const carom_option options[] = {
        {.value = "MODEL",
         .help = "an OBJ, glTF, GLB, FBX, Collada, STL, PLY, 3DS or other model file",
         .read = carom_read_text,
         .target = &path,
         .required = true},
        {.name = "--json", .help = "print JSON instead of text", .read = carom_read_flag, .target = &json},
        carom_scale_option(&loading),
        carom_up_option(&loading),
    };
    int status;
    if (!carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) return status;

    carom_error error;
    const carom_model *model = carom_model_load(path, &loading, &error);
    if (!model) return carom_print_error("%s", error.message);
    for (size_t i = 0; i < model->warning_count; i++) {
        carom_print_warning(model->warnings[i], NULL);
    }
    findings found = {.model = model, .of_mesh = calloc(model->mesh_count, sizeof *found.of_mesh)};
    status = found.of_mesh ? examine(&found, json) : carom_print_error("%s: out of memory", path);
    free(found.of_mesh);
    carom_model_release(model);
    return status;
}

const carom_command carom_inspect_command = {
    .name = "inspect",
    .usage = "MODEL [--json] [--scale S] [--up AXIS]",
    .summary = "Prints a model's sizes, bounding volumes and defects.",
    .main = inspect,
};
