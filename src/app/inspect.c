/* `carom inspect`: a model's sizes, bounding volumes and defects, as text or JSON. */
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <carom/model.h>

#include "app/app.h"

typedef struct findings {
    const carom_model *model;
    carom_mesh_defects *of_mesh, total;
} findings;

/* ---- JSON. Jansson's packer fails if any part is NULL, so one check at the end covers them all. ---- */

static json_t *json_point(vec3s point) {
    return json_pack("[fff]", point.x, point.y, point.z);
}

/* Adds to `object` what a mesh and the whole model have in common. */
static json_t *with_measures(json_t *object, size_t triangles, carom_aabb aabb, carom_sphere sphere,
                             carom_mesh_defects defects) {
    // clang-format off
    json_t *measures = json_pack("{sI s{so so} s{so sf} s{sI sI}}",
        "triangles", (json_int_t)triangles,
        "aabb", "min", json_point(aabb.min), "max", json_point(aabb.max),
        "sphere", "center", json_point(sphere.center), "radius", sphere.radius,
        "defects", "degenerate_triangles", (json_int_t)defects.degenerate_triangles,
                   "open_edges", (json_int_t)defects.open_edges);
    // clang-format on
    if (json_object_update_new(object, measures) == 0) return object;
    json_decref(object);
    return NULL;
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
        meshes =
            appended(meshes, with_measures(entry, mesh->triangle_count, mesh->aabb, mesh->sphere, found->of_mesh[i]));
    }
    for (size_t i = 0; i < model->warning_count; i++) {
        warnings = appended(warnings, json_string(model->warnings[i]));
    }
    json_t *unit = model->file_unit > 0 ? json_real(model->file_unit) : json_null();
    json_t *report = json_pack("{sf so}", "scale", model->scale, "file_unit", unit);
    report = with_measures(report, model->triangle_count, model->aabb, model->sphere, found->total);
    if (json_object_update_new(report, json_pack("{so so}", "meshes", meshes, "warnings", warnings)) == 0)
        return report;
    json_decref(report);
    return NULL;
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

static void print_measures(size_t triangles, carom_aabb aabb, carom_sphere sphere, carom_mesh_defects defects) {
    printf("  triangles  %zu\n", triangles);
    print_triple("  size       ", glms_vec3_sub(aabb.max, aabb.min), " x ", sphere.radius);
    print_triple(" m\n  box        (", aabb.min, ", ", sphere.radius);
    print_triple(") to (", aabb.max, ", ", sphere.radius);
    printf(")\n  sphere     radius %.5g", sphere.radius);
    print_triple(" at (", sphere.center, ", ", sphere.radius);
    printf(")\n  defects    ");
    if (defects.degenerate_triangles == 0 && defects.open_edges == 0) {
        puts("none");
        return;
    }
    printf("%zu degenerate triangle%s, %zu open edge%s\n", defects.degenerate_triangles,
           plural(defects.degenerate_triangles), defects.open_edges, plural(defects.open_edges));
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
}

static bool print_text(const findings *found) {
    const carom_model *model = found->model;
    print_name(model->path);
    printf(": %zu mesh%s, %zu material%s\n", model->mesh_count, model->mesh_count == 1 ? "" : "es",
           model->material_count, plural(model->material_count));
    print_measures(model->triangle_count, model->aabb, model->sphere, found->total);
    print_units(model);
    for (size_t i = 0; i < model->mesh_count && model->mesh_count > 1; i++) {
        const carom_model_mesh *mesh = &model->meshes[i];
        printf("\nmesh %zu: ", i + 1);
        print_name(mesh->name);
        printf("\n  material   ");
        print_name(mesh->material->name);
        putchar('\n');
        print_measures(mesh->triangle_count, mesh->aabb, mesh->sphere, found->of_mesh[i]);
    }
    return !ferror(stdout);
}

/* ---- The command ---- */

static bool find_defects(findings *found, carom_error *error) {
    const carom_model *model = found->model;
    for (size_t i = 0; i < model->mesh_count; i++) {
        if (!carom_model_find_defects(&model->meshes[i], 1, &found->of_mesh[i], error)) return false;
    }
    found->total = found->of_mesh[0];
    return model->mesh_count == 1 || carom_model_find_defects(model->meshes, model->mesh_count, &found->total, error);
}

static int examine(findings *found, bool json) {
    carom_error error;
    if (!find_defects(found, &error)) return carom_print_error("%s: %s", found->model->path, error.message);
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
