/* The objects of an FBX file for Unreal or Unity. */
#ifndef CAROM_MODEL_EXPORT_FBX_SCENE_H
#define CAROM_MODEL_EXPORT_FBX_SCENE_H

#include "model/export/fbx/records.h"
#include "model/export/images.h"

/* A material's use of a picture. */
typedef struct carom_fbx_texture {
    size_t material;
    const char *property;
    uint32_t image;
    const carom_texture_map *wrapping;
} carom_fbx_texture;

typedef struct carom_fbx_scene {
    carom_fbx fbx;
    carom_export_job *job;
    bool for_unreal; /* centimetres with Z up; otherwise metres with Y up */
    carom_export_images images;
    carom_fbx_texture *textures;
    size_t texture_count;
} carom_fbx_scene;

typedef enum carom_fbx_kind {
    CAROM_FBX_DOCUMENT = 1,
    CAROM_FBX_MODEL, /* number 0 is the visible one, and the parts follow */
    CAROM_FBX_GEOMETRY,
    CAROM_FBX_MATERIAL,
    CAROM_FBX_TEXTURE,
    CAROM_FBX_VIDEO, /* which is what holds a picture */
} carom_fbx_kind;

static inline uint64_t carom_fbx_id(carom_fbx_kind kind, size_t index) {
    return ((uint64_t)kind << 24) + index;
}

/* All the model's meshes as one, since Unreal gives colliders only to the first mesh of a file. */
bool carom_fbx_write_visible_geometry(carom_fbx_scene *scene);

/* A part's surface is around the origin of its node, which has this pose. */
carom_pose carom_fbx_part_pose(const carom_fbx_scene *scene, const carom_collision_part *part);
void carom_fbx_write_part_geometry(carom_fbx_scene *scene, size_t index, const char *name);

/* Fills `images` and `textures`. */
bool carom_fbx_gather_textures(carom_fbx_scene *scene);
void carom_fbx_write_materials(carom_fbx_scene *scene);
void carom_fbx_connect_materials(carom_fbx_scene *scene);

#endif
