/* `carom inspect`: a model's sizes, bounding volumes and defects, as text or JSON. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "app/app.h"
#include "app/commands/inspect.h"

static int examine(const carom_model *model, bool json) {
    carom_error error;
    carom_measures *measures = carom_measures_take(model, NULL, NULL, &error);
    if (!measures) return carom_print_error("%s: %s", model->path, error.message);
    const bool printed = json ? carom_inspect_print_json(model, measures) : carom_inspect_print_text(model, measures);
    carom_measures_destroy(measures);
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
    status = examine(model, json);
    carom_model_release(model);
    return status;
}

const carom_command carom_inspect_command = {
    .name = "inspect",
    .usage = "MODEL [--json] [--scale S] [--up AXIS]",
    .summary = "Prints a model's sizes, bounding volumes and defects.",
    .main = inspect,
};
