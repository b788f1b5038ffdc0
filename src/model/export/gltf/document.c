#include "model/export/gltf/document.h"

#include <string.h>

#include "geometry/aabb.h"
#include "model/file.h"

enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    NO_TARGET = 0,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
    GLB_HEADERS = 28, /* of the file and its two chunks */
};

void carom_gltf_begin(carom_gltf *gltf) {
    *gltf = (carom_gltf){.root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", "carom")};
}

void carom_gltf_free(carom_gltf *gltf) {
    json_decref(gltf->root);
    carom_buffer_free(&gltf->data);
    carom_images_free(&gltf->images);
}

void carom_gltf_set(carom_gltf *gltf, json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) != 0) gltf->failed = true;
}

int carom_gltf_append(carom_gltf *gltf, json_t *object, const char *key, json_t *value) {
    if (!json_object_get(object, key)) carom_gltf_set(gltf, object, key, json_array());
    json_t *array = json_object_get(object, key);
    if (json_array_append_new(array, value) != 0) gltf->failed = true;
    return (int)json_array_size(array) - 1;
}

static json_t *child_object(carom_gltf *gltf, json_t *object, const char *key) {
    if (!json_object_get(object, key)) carom_gltf_set(gltf, object, key, json_object());
    return json_object_get(object, key);
}

json_t *carom_gltf_extension(carom_gltf *gltf, json_t *owner, const char *name) {
    const json_t *used = json_object_get(gltf->root, "extensionsUsed");
    bool listed = false;
    for (size_t i = 0; i < json_array_size(used); i++) {
        listed = listed || strcmp(json_string_value(json_array_get(used, i)), name) == 0;
    }
    if (!listed) carom_gltf_append(gltf, gltf->root, "extensionsUsed", json_string(name));
    return child_object(gltf, child_object(gltf, owner, "extensions"), name);
}

json_t *carom_gltf_numbers(const float *values, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_real(values[i])) == 0) continue;
        json_decref(array);
        return NULL;
    }
    return array;
}

/* Of all that was added to the buffer since `start`. */
static int add_view(carom_gltf *gltf, size_t start, int target) {
    const json_int_t length = (json_int_t)(gltf->data.bytes.count - start);
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)start, "byteLength", length);
    if (target != NO_TARGET) carom_gltf_set(gltf, view, "target", json_integer(target));
    carom_buffer_align(&gltf->data, 0, 4);
    return carom_gltf_append(gltf, gltf->root, "bufferViews", view);
}

static int add_accessor(carom_gltf *gltf, int view, int component, size_t count, size_t width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    json_t *accessor = json_pack("{sisisIss}", "bufferView", view, "componentType", component, "count",
                                 (json_int_t)count, "type", types[width - 1]);
    return carom_gltf_append(gltf, gltf->root, "accessors", accessor);
}

int carom_gltf_add_vectors(carom_gltf *gltf, const float *values, size_t count, size_t width) {
    const size_t start = gltf->data.bytes.count;
    carom_buffer_floats(&gltf->data, values, count * width);
    return add_accessor(gltf, add_view(gltf, start, ARRAY_BUFFER), FLOAT, count, width);
}

int carom_gltf_add_positions(carom_gltf *gltf, const vec3s *positions, size_t count) {
    carom_aabb bounds = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = aabb_include(bounds, positions[i]);
    }
    const int index = carom_gltf_add_vectors(gltf, (const float *)positions, count, 3);
    json_t *accessor = json_array_get(json_object_get(gltf->root, "accessors"), (size_t)index);
    carom_gltf_set(gltf, accessor, "min", carom_gltf_numbers(bounds.min.raw, 3));
    carom_gltf_set(gltf, accessor, "max", carom_gltf_numbers(bounds.max.raw, 3));
    return index;
}

int carom_gltf_add_triangles(carom_gltf *gltf, const uint32_t *triangles, size_t count, size_t vertex_count) {
    const bool narrow = vertex_count <= UINT16_MAX; /* the largest value is kept for restarting a strip */
    const size_t start = gltf->data.bytes.count;
    for (size_t i = 0; i < 3 * count; i++) {
        carom_buffer_integer(&gltf->data, triangles[i], narrow ? 2 : 4);
    }
    const int view = add_view(gltf, start, ELEMENT_ARRAY_BUFFER);
    return add_accessor(gltf, view, narrow ? UNSIGNED_SHORT : UNSIGNED_INT, 3 * count, 1);
}

int carom_gltf_add_bytes(carom_gltf *gltf, const carom_buffer *bytes) {
    const size_t start = gltf->data.bytes.count;
    carom_buffer_add(&gltf->data, bytes->bytes.items, bytes->bytes.count);
    return add_view(gltf, start, NO_TARGET);
}

static int collect(const char *text, size_t size, void *buffer) {
    carom_buffer_add(buffer, text, size);
    return 0;
}

static void dump(const carom_gltf *gltf, size_t layout, carom_buffer *text) {
    const bool dumped = json_dump_callback(gltf->root, collect, text, layout | JSON_REAL_PRECISION(9)) == 0;
    if (!dumped || gltf->failed || gltf->data.failed || gltf->images.failed) text->failed = true;
}

static json_t *uri_of(const char *name) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
    carom_buffer uri = {0};
    for (; *name; name++) {
        if (strchr(plain, *name)) {
            carom_buffer_add(&uri, name, 1);
        } else {
            carom_buffer_print(&uri, "%%%02X", (unsigned char)*name);
        }
    }
    json_t *text = uri.failed ? NULL : json_stringn((const char *)uri.bytes.items, uri.bytes.count);
    carom_buffer_free(&uri);
    return text;
}

static bool save_text(carom_gltf *gltf, carom_export_job *job, json_t *buffer) {
    const char *name = carom_bundle_side_name(&job->files, ".bin");
    if (!name) return false;
    carom_gltf_set(gltf, buffer, "uri", uri_of(name));
    if (!carom_bundle_add_side(&job->files, NULL, name, &gltf->data)) return false;

    carom_buffer text = {0};
    dump(gltf, JSON_INDENT(2), &text);
    carom_buffer_add(&text, "\n", 1);
    return carom_bundle_add_main(&job->files, &text);
}

static void add_chunk(carom_buffer *file, const char type[4], const carom_buffer *contents) {
    carom_buffer_integer(file, contents->bytes.count, 4);
    carom_buffer_add(file, type, 4);
    carom_buffer_add(file, contents->bytes.items, contents->bytes.count);
    if (contents->failed) file->failed = true;
}

static bool save_binary(const carom_gltf *gltf, carom_export_job *job) {
    carom_buffer text = {0}, file = {0};
    dump(gltf, JSON_COMPACT, &text);
    carom_buffer_align(&text, ' ', 4);
    const size_t size = GLB_HEADERS + text.bytes.count + gltf->data.bytes.count;
    const bool fits = carom_export_check_size(job, size);
    if (fits) {
        carom_buffer_add(&file, "glTF", 4);
        carom_buffer_integer(&file, 2, 4);
        carom_buffer_integer(&file, size, 4);
        add_chunk(&file, "JSON", &text);
        add_chunk(&file, "BIN", &gltf->data);
    }
    carom_buffer_free(&text);
    return fits && carom_bundle_add_main(&job->files, &file);
}

bool carom_gltf_save(carom_gltf *gltf, carom_export_job *job) {
    carom_gltf_append(gltf, gltf->root, "buffers", json_pack("{sI}", "byteLength", (json_int_t)gltf->data.bytes.count));
    if (!carom_has_extension(job->files.path, ".gltf")) return save_binary(gltf, job);
    return save_text(gltf, job, json_array_get(json_object_get(gltf->root, "buffers"), 0));
}
