/* The texture coordinates of a mesh's base colour. */
#ifndef CAROM_IMPORTER_UVS_H
#define CAROM_IMPORTER_UVS_H

#include "importer/builder.h"

typedef struct carom_uvs {
    const struct aiVector3D *given; /* NULL if the mesh has none */
    float transform[2][3];
} carom_uvs;

carom_uvs carom_choose_uvs(const carom_model_builder *builder, const struct aiMesh *mesh);

/* Finite, and with v running down the picture. */
vec2s carom_uv_at(const carom_uvs *uvs, uint32_t vertex);

#endif
