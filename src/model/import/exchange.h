/* What the library and the importer (src/importer) say to each other. They are built together, so structs go as they
 * are, but hold no pointer, bool or enum: the library must be able to look at any bits that come back.
 *
 * A request is a carom_import_request, the file's path and the file's bytes.
 *
 * A reply is a row of blocks, each a carom_block_header and then its bytes, padded to CAROM_BLOCK_ALIGNMENT. Text is a
 * block that ends with a zero, and an array that is absent is an empty block.
 *
 *     reply    = status (uint32_t), then the error's text, or else a model or a texture
 *     model    = carom_sent_model, then its textures, details, materials, meshes, colliders, warnings and side files
 *     texture  = carom_sent_texture, name, pixels, file
 *     detail   = file
 *     material = carom_sent_material, name
 *     mesh     = material (uint32_t), name, positions, normals, uvs, colors, triangles
 *     collider = carom_sent_collider, name, corners */
#ifndef CAROM_MODEL_IMPORT_EXCHANGE_H
#define CAROM_MODEL_IMPORT_EXCHANGE_H

#include <carom/model.h>

#include "model/affine.h"

typedef struct carom_import_request {
    bool is_image; /* or else a model */
    carom_model_options options;
    size_t path_size, file_size;
} carom_import_request;

enum { CAROM_BLOCK_ALIGNMENT = 16 };

typedef struct carom_block_header {
    _Alignas(CAROM_BLOCK_ALIGNMENT) uint64_t size;
    uint64_t unused;
} carom_block_header;

static inline size_t carom_block_padding(size_t size) {
    return (CAROM_BLOCK_ALIGNMENT - size % CAROM_BLOCK_ALIGNMENT) % CAROM_BLOCK_ALIGNMENT;
}

typedef struct carom_sent_model {
    carom_affine root; /* from the file's coordinates to the model's */
    float file_unit;
    uint32_t is_gltf;
    uint32_t textures, details, materials, meshes, colliders, warnings, side_files, unused;
} carom_sent_model;

typedef struct carom_sent_texture {
    uint32_t width, height;
} carom_sent_texture;

/* Textures and details are given by index, or as CAROM_NONE. */
typedef struct carom_sent_map {
    uint32_t texture, wrap_u, wrap_v;
} carom_sent_map;

typedef struct carom_sent_material {
    vec4s base_color;
    vec3s emissive;
    float roughness, metallic, alpha_cutoff;
    carom_sent_map base_map, emissive_map;
    uint32_t alpha_mode, two_sided;
    uint32_t normals, occlusion, metallic_roughness;
    float normal_scale, detail_metallic, detail_roughness;
} carom_sent_material;

/* A mesh whose name marks it as a collider. Its corners are in its own coordinates, three a triangle. */
typedef struct carom_sent_collider {
    carom_affine placement;
    uint64_t ends_node; /* a node with several materials arrives as several meshes, and is still one collider */
} carom_sent_collider;

#endif
