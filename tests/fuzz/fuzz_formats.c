/* The checks that carom makes of a model's file before Assimp sees it. Each input is tried as every format. */
#include <stdlib.h>

#include "harness.h"
#include "model/check/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const paths[] = {"a.obj", "a.ply", "a.off", "a.stl", "a.fbx", "a.dae", "a.3ds", "a.3mf"};
    carom_file file;
    if (!put_input(paths[0], data, size) || !carom_file_read(paths[0], &file, NULL)) return 0;
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        carom_error error = {0};
        file.path = paths[i];
        if (!carom_check_model_file(&file, &error)) require_cause(&error);
    }
    free(file.bytes);
    return 0;
}
