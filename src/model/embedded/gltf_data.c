#include "model/embedded/gltf_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "model/check/check.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };
enum { UNSIGNED_BYTE = 5121, UNSIGNED_SHORT = 5123, UNSIGNED_INT = 5125, FLOAT = 5126 };

/* Leaves `start` and `size` alone if there is no whole chunk at `offset`. Returns the offset of the next. */
static size_t find_chunk(const carom_file *file, size_t offset, const char **start, size_t *size) {
    if (offset + CHUNK_HEADER > file->size) return file->size;
    const size_t length = carom_read_unsigned(file->bytes + offset, 4, false);
    if (length > file->size - offset - CHUNK_HEADER) return file->size;
    *start = file->bytes + offset + CHUNK_HEADER;
    *size = length;
    return offset + CHUNK_HEADER + length;
}

bool carom_gltf_data_open(carom_gltf_data *data, const carom_file *file, const char *extension, carom_error *error) {
    *data = (carom_gltf_data){.file = file, .error = error};
    const char *text = file->bytes;
    size_t length = file->size;
    if (strncmp(text, "glTF", 4) == 0) {
        const size_t second = find_chunk(file, GLB_HEADER, &text, &length);
        find_chunk(file, second, &data->chunk, &data->chunk_size);
    }
    if (!strstr(text, extension)) return true;

    json_error_t fault;
    data->root = json_loadb(text, length, JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &fault);
    if (!data->root) return carom_fail(error, CAROM_ERROR_INVALID, "line %d: %s", fault.line, fault.text);
    data->buffers = calloc(json_array_size(json_object_get(data->root, "buffers")) + 1, sizeof *data->buffers);
    return data->buffers || carom_fail_memory(error, "reading colliders");
}

void carom_gltf_data_close(carom_gltf_data *data) {
    for (size_t i = 0; data->buffers && i < json_array_size(json_object_get(data->root, "buffers")); i++) {
        free(data->buffers[i].bytes);
    }
    free(data->buffers);
    json_decref(data->root);
}

const json_t *carom_gltf_item(const json_t *owner, const char *array, const json_t *index) {
    const json_t *items = json_object_get(owner, array);
    const double number = json_is_number(index) ? json_number_value(index) : -1;
    return number >= 0 && number < (double)json_array_size(items) ? json_array_get(items, (size_t)number) : NULL;
}

/* Zero if absent. One that makes no sense is too large to pass any check, but too small to overflow a sum. */
static uint64_t size_member(const json_t *object, const char *key) {
    const double number = json_number_value(json_object_get(object, key));
    return number >= 0 && number < UINT32_MAX ? (uint64_t)number : UINT32_MAX;
}

static bool decode_base64(const char *text, carom_file *file, carom_error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    *file = (carom_file){.bytes = malloc(strlen(text) + 1)};
    if (!file->bytes) return carom_fail_memory(error, "reading colliders");
    uint32_t bits = 0, bit_count = 0;
    for (const char *digit; *text && (digit = strchr(digits, *text)); text++) {
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        file->bytes[file->size++] = (char)(bits >> bit_count);
    }
    return true;
}

static bool read_buffer(carom_gltf_data *data, const char *uri, carom_file *buffer) {
    const char *comma = strchr(uri, ',');
    if (comma && strncmp(uri, "data:", strlen("data:")) == 0) return decode_base64(comma + 1, buffer, data->error);
    char path[CAROM_PATH_CAPACITY];
    if (!carom_find_companion(data->file->path, uri, path)) {
        return carom_fail(data->error, CAROM_ERROR_INVALID, "cannot find %s", uri);
    }
    const bool done = carom_file_read(path, buffer, data->error);
    buffer->path = NULL;
    return done;
}

static bool find_buffer(carom_gltf_data *data, const json_t *view, const char **bytes, size_t *size) {
    const json_t *described = carom_gltf_item(data->root, "buffers", json_object_get(view, "buffer"));
    if (!described) return carom_fail(data->error, CAROM_ERROR_INVALID, "its mesh has no plain data in a buffer");
    const char *uri = json_string_value(json_object_get(described, "uri"));
    carom_file *buffer = &data->buffers[size_member(view, "buffer")];
    if (uri && !buffer->bytes && !read_buffer(data, uri, buffer)) return false;
    *bytes = uri ? buffer->bytes : data->chunk;
    *size = uri ? buffer->size : data->chunk_size;
    return true;
}

static bool find_elements(carom_gltf_data *data, const json_t *described, size_t width, carom_gltf_accessor *accessor) {
    if (json_object_get(described, "sparse")) return carom_fail(data->error, CAROM_ERROR_INVALID, "its mesh is sparse");
    const json_t *view = carom_gltf_item(data->root, "bufferViews", json_object_get(described, "bufferView"));
    const char *bytes;
    size_t size;
    if (!find_buffer(data, view, &bytes, &size)) return false;

    const uint64_t element_size = width * accessor->component_size;
    const uint64_t start = size_member(view, "byteOffset") + size_member(described, "byteOffset");
    accessor->count = size_member(described, "count");
    accessor->stride = size_member(view, "byteStride") ? size_member(view, "byteStride") : element_size;
    const bool first_fits = accessor->count > 0 && start + element_size <= size;
    if (!first_fits || accessor->count - 1 > (size - start - element_size) / accessor->stride) {
        return carom_fail(data->error, CAROM_ERROR_INVALID, "its mesh runs past the end of a buffer");
    }
    accessor->first = bytes + start;
    return true;
}

bool carom_gltf_find_positions(carom_gltf_data *data, const json_t *index, carom_gltf_accessor *accessor) {
    const json_t *described = carom_gltf_item(data->root, "accessors", index);
    if (size_member(described, "componentType") != FLOAT) {
        return carom_fail(data->error, CAROM_ERROR_INVALID, "its mesh's positions are missing, or are not floats");
    }
    accessor->component_size = sizeof(float);
    return find_elements(data, described, 3, accessor);
}

bool carom_gltf_find_indices(carom_gltf_data *data, const json_t *index, carom_gltf_accessor *accessor) {
    const json_t *described = carom_gltf_item(data->root, "accessors", index);
    const uint64_t type = size_member(described, "componentType");
    if (type != UNSIGNED_BYTE && type != UNSIGNED_SHORT && type != UNSIGNED_INT) {
        return carom_fail(data->error, CAROM_ERROR_INVALID, "its mesh's indices are not unsigned integers");
    }
    accessor->component_size = type == UNSIGNED_BYTE ? 1 : type == UNSIGNED_SHORT ? 2 : 4;
    return find_elements(data, described, 1, accessor);
}

vec3s carom_gltf_position_at(const carom_gltf_accessor *accessor, size_t element) {
    vec3s position;
    for (size_t axis = 0; axis < 3; axis++) {
        const char *bytes = accessor->first + element * accessor->stride + axis * sizeof(float);
        const uint32_t bits = (uint32_t)carom_read_unsigned(bytes, sizeof(float), false);
        memcpy(&position.raw[axis], &bits, sizeof bits);
    }
    return position;
}

size_t carom_gltf_index_at(const carom_gltf_accessor *accessor, size_t element) {
    return carom_read_unsigned(accessor->first + element * accessor->stride, accessor->component_size, false);
}
