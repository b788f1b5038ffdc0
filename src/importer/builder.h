/* A model while it is being made from Assimp's scene, and the stages that make it. */
#ifndef CAROM_IMPORTER_BUILDER_H
#define CAROM_IMPORTER_BUILDER_H

#include <assimp/scene.h>

#include <carom/model.h>

#include "base/error.h"
#include "base/memory.h"
#include "model/affine.h"
#include "model/arena.h"
#include "model/file.h"
#include "model/limits.h"

typedef struct carom_mesh_use {
    const struct aiMesh *source;
    const char *name;
    carom_affine placement;
    const struct aiNode *node;
    size_t triangle_count;
} carom_mesh_use;

/* An image that a material has asked for only as detail. */
typedef struct carom_detail_request {
    struct aiString name;
    const carom_image_file *file; /* NULL if it is missing or skipped */
} carom_detail_request;

/* An image that a material has asked for. */
typedef struct carom_image_request {
    struct aiString name;
    const carom_texture *texture; /* NULL if it is missing or skipped */
} carom_image_request;

/* What the importer's time and memory go on. */
typedef enum carom_work {
    CAROM_WORK_BYTES, /* of the files that it reads */
    CAROM_WORK_MESHES,
    CAROM_WORK_TRIANGLES,
    CAROM_WORK_PIXELS,
    CAROM_WORK_COUNT,
} carom_work;

typedef struct carom_model_builder {
    carom_model *model;
    carom_arena *arena; /* for what the model keeps */
    carom_heap heap;    /* for the arrays below */
    carom_model_options options;
    carom_error *error;
    size_t work[CAROM_WORK_COUNT], allowed_bytes;

    const struct aiScene *scene;
    carom_affine root; /* from the file's coordinates to the model's */
    CAROM_ARRAY(carom_mesh_use) uses, collider_uses;
    CAROM_ARRAY(carom_image_request) images;
    CAROM_ARRAY(carom_detail_request) details;
    CAROM_ARRAY(const char *) warnings, side_files;
    carom_texture *textures;        /* the model's, with room for two a material */
    carom_image_file *detail_files; /* with room for three a material */
    size_t detail_file_count;
} carom_model_builder;

/* Adds to the work, and allows the time and memory that it takes. */
void carom_allow_for(carom_model_builder *builder, carom_work work, size_t amount);

/* Fills `scene`, with every face index in range and no face of more than three corners. */
bool carom_import_scene(carom_model_builder *builder, carom_file *file);

/* Fills `uses` with every use of a mesh that has triangles, and the model's `file_unit`. */
bool carom_place_meshes(carom_model_builder *builder);

/* Moves the uses whose names mark them as colliders to `collider_uses`, unless no others would be left. */
bool carom_set_colliders_aside(carom_model_builder *builder);

/* Everything but the mesh's material and bounds. */
bool carom_build_mesh(carom_model_builder *builder, const carom_mesh_use *use, carom_model_mesh *mesh);

/* Makes the materials that are in use, with their textures, and gives one to each of `meshes`. */
bool carom_build_materials(carom_model_builder *builder, carom_model_mesh *meshes);

/* Adds a texture to the model and to the request, or else a warning. False when out of memory. */
bool carom_decode_image(carom_model_builder *builder, carom_image_request *request, const void *bytes, size_t size);

/* A missing or unreadable image leaves `texture` NULL with a warning, and is not a failure. */
bool carom_find_texture(carom_model_builder *builder, const struct aiString *name, const carom_texture **texture);

/* The same for an image that is not decoded. Nothing drawn depends on it, so there is no warning. */
bool carom_find_detail(carom_model_builder *builder, const struct aiString *name, const carom_image_file **file);

/* Adds a path to the model's `side_files`. False when out of memory. */
bool carom_builder_note_file(carom_model_builder *builder, const char *path);

/* Adds "FILE: MESSAGE" to the warnings, unless it is there already. False when out of memory. */
bool carom_builder_warn(carom_model_builder *builder, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* An entry of the scene's metadata, or NULL if there is none of that type. */
const void *carom_builder_metadata(const carom_model_builder *builder, const char *key, aiMetadataType type);

/* Whether the name of the importer that read the file has `word` in it. */
bool carom_builder_format_is(const carom_model_builder *builder, const char *word);

static inline bool carom_builder_fail_memory(const carom_model_builder *builder) {
    return carom_fail(builder->error, CAROM_ERROR_MEMORY,
                      "%s: out of memory while loading it; a file of its size may take up to %zu MiB",
                      builder->model->path, builder->allowed_bytes >> 20);
}

static inline vec3s vertex_of(const struct aiMesh *mesh, unsigned index) {
    return (vec3s){{mesh->mVertices[index].x, mesh->mVertices[index].y, mesh->mVertices[index].z}};
}

/* Colours in older formats were chosen on a screen, and so are in sRGB. */
static inline float linear_from_srgb(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

#endif
