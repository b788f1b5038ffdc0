/* A glTF file while it is put together: its JSON and its one buffer. Running out of memory is noted once, and reported
 * when it is saved. Every function that takes a JSON value takes over the reference. */
#ifndef CAROM_MODEL_EXPORT_GLTF_DOCUMENT_H
#define CAROM_MODEL_EXPORT_GLTF_DOCUMENT_H

#include <jansson.h>

#include "model/export/images.h"

typedef struct carom_gltf {
    json_t *root;
    carom_buffer data;
    carom_export_images images;
    bool failed;
} carom_gltf;

void carom_gltf_begin(carom_gltf *gltf);
bool carom_gltf_save(carom_gltf *gltf, carom_export_job *job);
void carom_gltf_free(carom_gltf *gltf);

void carom_gltf_set(carom_gltf *gltf, json_t *object, const char *key, json_t *value);

/* Appends to the array `key`, which is made when first needed, since glTF forbids empty ones. Returns the index. */
int carom_gltf_append(carom_gltf *gltf, json_t *object, const char *key, json_t *value);

/* The object in which `owner` keeps an extension's data. The extension is listed as used. */
json_t *carom_gltf_extension(carom_gltf *gltf, json_t *owner, const char *name);

json_t *carom_gltf_numbers(const float *values, size_t count);

/* These add data to the buffer, and return the index of its accessor, or for bytes of its view. */
int carom_gltf_add_positions(carom_gltf *gltf, const vec3s *positions, size_t count);
int carom_gltf_add_vectors(carom_gltf *gltf, const float *values, size_t count, size_t width);
int carom_gltf_add_triangles(carom_gltf *gltf, const uint32_t *triangles, size_t count, size_t vertex_count);
int carom_gltf_add_bytes(carom_gltf *gltf, const carom_buffer *bytes);

/* Adds the model's materials in their order, with their textures. */
void carom_gltf_add_materials(carom_gltf *gltf, const carom_model *model);

/* The index of a new glTF mesh. */
int carom_gltf_add_mesh(carom_gltf *gltf, const carom_model *model, const carom_model_mesh *mesh, const char *name);

#endif
