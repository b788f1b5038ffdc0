/* `carom inspect`: a model's sizes, bounding volumes and defects, as text or JSON. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/app.h"
#include "app/commands/findings.h"

static bool measure(const carom_model *model, size_t mesh, carom_measures *measured, carom_error *error) {
    const bool whole = mesh == CAROM_WHOLE_MODEL;
    const carom_model_mesh *meshes = whole ? model->meshes : &model->meshes[mesh];
    measured->triangle_count = whole ? model->triangle_count : meshes->triangle_count;
    measured->volumes = carom_model_volumes(model, mesh, error);
    return measured->volumes &&
           carom_model_survey(meshes, whole ? model->mesh_count : 1, &measured->defects, &measured->solid, error);
}

static bool measure_all(carom_findings *found, carom_error *error) {
    const carom_model *model = found->model;
    for (size_t i = 0; i < model->mesh_count; i++) {
        if (!measure(model, i, &found->of_mesh[i], error)) return false;
    }
    found->total = found->of_mesh[0];
    return model->mesh_count == 1 || measure(model, CAROM_WHOLE_MODEL, &found->total, error);
}

static int examine(carom_findings *found, bool json) {
    carom_error error;
    if (!measure_all(found, &error)) return carom_print_error("%s: %s", found->model->path, error.message);
    const bool printed = json ? carom_print_findings_json(found) : carom_print_findings_text(found);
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
    carom_findings found = {.model = model, .of_mesh = calloc(model->mesh_count, sizeof *found.of_mesh)};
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
