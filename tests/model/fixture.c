#define _XOPEN_SOURCE 700 /* nftw */
#include "model/fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cglm/struct/vec3.h>

enum { MAX_MODELS = 32 };

static char folder[1024];
static const carom_model *loaded[MAX_MODELS];
static size_t loaded_count;

int enter_empty_folder(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/carom-model-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int remove_folder(void **state) {
    (void)state;
    while (loaded_count > 0) {
        carom_model_release(loaded[--loaded_count]);
    }
    return chdir("/") || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static FILE *create(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char parent[256];
        (void)snprintf(parent, sizeof parent, "%.*s", (int)(slash - path), path);
        (void)mkdir(parent, 0700);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = create(path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *format, ...) {
    FILE *file = create(path);
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(file, format, arguments);
    va_end(arguments);
    assert_int_equal(fclose(file), 0);
}

/* TGA, whatever the name says: its rows run from the bottom up, in blue, green, red and alpha. */
void write_picture(const char *path, uint8_t lower_alpha) {
    const uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 2, [16] = 32, 8, 255, 0, 0, lower_alpha, 0, 0, 255, 255};
    write_bytes(path, tga, sizeof tga);
}

void write_gltf_box(const char *path, vec3s size, const char *roots, const char *nodes, const char *material) {
    struct {
        vec3s positions[8], normals[8];
        uint8_t indices[36];
    } buffer = {.indices = {0, 2, 3, 0, 3, 1, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2,
                            4, 5, 7, 4, 7, 6, 2, 6, 7, 2, 7, 3, 1, 3, 7, 1, 7, 5}};
    for (int i = 0; i < 8; i++) {
        const vec3s corner = v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        buffer.positions[i] = v3_mul(corner, v3_scale(size, 0.5f));
        buffer.normals[i] = glms_vec3_normalize(corner);
    }
    write_bytes("box.bin", &buffer, sizeof buffer);
    write_text(
        path,
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [%s]}], \"nodes\": [%s],\n"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"NORMAL\": 1}, \"indices\": 2,\n"
        "  \"material\": 0}]}],\n"
        "\"materials\": [{%s}], \"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"skin.png\"}],\n"
        "\"buffers\": [{\"uri\": \"box.bin\", \"byteLength\": 228}],\n"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 228}], \"accessors\": [\n"
        "{\"bufferView\": 0, \"componentType\": 5126, \"count\": 8, \"type\": \"VEC3\"},\n"
        "{\"bufferView\": 0, \"byteOffset\": 96, \"componentType\": 5126, \"count\": 8, \"type\": \"VEC3\"},\n"
        "{\"bufferView\": 0, \"byteOffset\": 192, \"componentType\": 5121, \"count\": 36, \"type\": \"SCALAR\"}]}",
        roots, nodes, material);
}

const carom_model *load_with(const char *path, carom_model_options options) {
    carom_error error;
    const carom_model *model = carom_model_load(path, &options, &error);
    if (!model) fail_msg("%s", error.message);
    assert_true(loaded_count < MAX_MODELS);
    loaded[loaded_count++] = model;
    return model;
}

const carom_model *load(const char *path) {
    return load_with(path, (carom_model_options){0});
}

void assert_refused(const char *path, const char *cause) {
    carom_error error = {0};
    if (carom_model_load(path, NULL, &error)) fail_msg("%s loaded", path);
    assert_int_not_equal(error.status, CAROM_OK);
    assert_memory_equal(error.message, path, strlen(path));
    assert_mentions(error.message, cause);
}

float signed_volume(const carom_model_mesh *mesh) {
    float volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles + 3 * i;
        const vec3s *at = mesh->positions;
        volume += v3_dot(at[corners[0]], v3_cross(at[corners[1]], at[corners[2]])) / 6;
    }
    return volume;
}
