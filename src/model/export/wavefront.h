/* The folder of OBJ files and pictures that MuJoCo and URDF refer to. Z is up in them. */
#ifndef CAROM_MODEL_EXPORT_WAVEFRONT_H
#define CAROM_MODEL_EXPORT_WAVEFRONT_H

#include "model/export/images.h"

typedef struct carom_mesh_folder {
    const char *name;
    carom_export_images images;
    uint32_t *image_of_material; /* or CAROM_NONE */
} carom_mesh_folder;

/* Writes part_NN.obj for each part that is a hull or a mesh, and visual_NN.obj and visual_NN.mtl for each material. The
 * folder is named like the main file, with `ending`. Free `images` afterwards, also if this fails. */
bool carom_write_mesh_folder(carom_export_job *job, const char *ending, carom_mesh_folder *folder);

static inline bool carom_part_is_primitive(const carom_collision_part *part) {
    return part->type != CAROM_SHAPE_HULL && part->type != CAROM_SHAPE_MESH;
}

#endif
