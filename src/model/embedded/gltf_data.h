/* A glTF file's JSON, and the numbers in its buffers. Assimp drops the physics extensions' shapes, and reads no mesh
 * that is outside the scene, which is where hulls are kept. */
#ifndef CAROM_MODEL_EMBEDDED_GLTF_DATA_H
#define CAROM_MODEL_EMBEDDED_GLTF_DATA_H

#include <jansson.h>

#include "model/file.h"

typedef struct carom_gltf_data {
    const carom_file *file;
    json_t *root;
    const char *chunk; /* the buffer within a GLB */
    size_t chunk_size;
    carom_file *buffers; /* the others, each read when first needed */
    carom_error *error;
} carom_gltf_data;

/* Leaves `root` NULL if the file does not mention `extension`. Close it also on failure. */
bool carom_gltf_data_open(carom_gltf_data *data, const carom_file *file, const char *extension, carom_error *error);
void carom_gltf_data_close(carom_gltf_data *data);

/* The item that `index` names in an array, or NULL. */
const json_t *carom_gltf_item(const json_t *owner, const char *array, const json_t *index);

typedef struct carom_gltf_accessor {
    const char *first;
    size_t count, stride, component_size;
} carom_gltf_accessor;

/* These check that every element lies within its buffer. */
bool carom_gltf_find_positions(carom_gltf_data *data, const json_t *index, carom_gltf_accessor *accessor);
bool carom_gltf_find_indices(carom_gltf_data *data, const json_t *index, carom_gltf_accessor *accessor);

vec3s carom_gltf_position_at(const carom_gltf_accessor *accessor, size_t element);
size_t carom_gltf_index_at(const carom_gltf_accessor *accessor, size_t element);

#endif
