/* What carom itself reads of a glTF or GLB file: whether it is whole, and its colliders. Assimp has no part in this. */
#include <stdlib.h>
#include <string.h>

#include "harness.h"
#include "model/check/check.h"
#include "model/embedded/source.h"

static void read_colliders(const carom_file *file) {
    const carom_collider_source source = {.gltf = file, .root = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
    carom_collision_model *found;
    carom_error error = {0};
    if (!carom_read_colliders(&source, &found, &error)) require_cause(&error);
    if (found) carom_shape_release(carom_collision_model_create_shape(found, (vec3s){{1, 2, 1}}, NULL));
    carom_collision_model_destroy(found);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = size >= 4 && memcmp(data, "glTF", 4) == 0 ? "input.glb" : "input.gltf";
    carom_file file;
    carom_error error = {0};
    if (!put_input(path, data, size) || !carom_file_read(path, &file, NULL)) return 0;
    if (carom_check_model_file(&file, &error)) {
        read_colliders(&file);
    } else {
        require_cause(&error);
    }
    free(file.bytes);
    return 0;
}
