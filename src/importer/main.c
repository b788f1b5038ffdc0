/* The importer: the one program that runs Assimp and stb_image. The library carries it inside itself, starts it for one
 * file, and checks its reply. model/import/exchange.h has the protocol.
 *
 * It leaves the freeing of what lasts to the end to the system, which is quicker, and safer once a damaged file may
 * have spoiled the heap. */
#include <stdlib.h>

#include "importer/builder.h"
#include "importer/send.h"
#include "model/import/exchange.h"
#include "system/child.h"

/* With a zero after the last byte. NULL on failure. */
static char *receive(FILE *from, size_t size) {
    char *bytes = calloc(size + 1, 1);
    if (bytes && fread(bytes, 1, size, from) == size) return bytes;
    free(bytes);
    return NULL;
}

static bool build_meshes(carom_model_builder *builder) {
    carom_model_mesh *meshes = carom_arena_new(builder->arena, carom_model_mesh, builder->uses.count);
    if (!meshes) return carom_builder_fail_memory(builder);
    builder->model->meshes = meshes;
    builder->model->mesh_count = builder->uses.count;
    for (size_t i = 0; i < builder->uses.count; i++) {
        if (!carom_build_mesh(builder, &builder->uses.items[i], &meshes[i])) return false;
    }
    return carom_build_materials(builder, meshes);
}

static bool import_model(carom_model_builder *builder, carom_file *file, FILE *reply) {
    const bool built = carom_import_scene(builder, file) && carom_place_meshes(builder) &&
                       carom_set_colliders_aside(builder) && build_meshes(builder);
    if (built) carom_send_model(reply, builder);
    return built;
}

static bool import_image(carom_model_builder *builder, carom_file *file, FILE *reply) {
    carom_texture texture;
    builder->textures = &texture;
    carom_image_request request = {0};
    if (!carom_decode_image(builder, &request, file->bytes, file->size)) return false;
    if (!request.texture) return carom_fail(builder->error, CAROM_ERROR_INVALID, "%s", builder->warnings.items[0]);
    carom_send_texture(reply, &texture);
    return true;
}

int main(void) {
    FILE *from, *reply;
    carom_import_request request;
    if (!carom_child_begin(&from, &reply) || fread(&request, sizeof request, 1, from) != 1) return EXIT_FAILURE;
    carom_file file = {.path = receive(from, request.path_size), .size = request.file_size};
    file.bytes = receive(from, file.size);
    if (!file.path) return EXIT_FAILURE;

    const carom_model_options options = request.options;
    carom_model model = {.path = file.path, .scale = options.scale > 0 ? options.scale : 1, .up = options.up};
    carom_error error = {0};
    carom_model_builder builder = {.model = &model, .arena = &(carom_arena){0}, .options = options, .error = &error};
    carom_allow_for(&builder, CAROM_WORK_BYTES, file.size);
    const bool sent = (file.bytes || carom_builder_fail_memory(&builder)) &&
                      (request.is_image ? import_image : import_model)(&builder, &file, reply);
    if (!sent) carom_send_error(reply, &error);
    _Exit(fflush(reply) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
