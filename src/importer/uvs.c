#include "importer/uvs.h"

#include <assimp/material.h>

/* Assimp restates KHR_texture_transform about the middle of the picture, and then applies it wrongly. This gets back
 * the file's offset, rotation and scale. */
static void read_gltf_transform(const struct aiMaterial *material, carom_uvs *uvs) {
    float values[5];
    unsigned count = 5;
    const aiReturn found =
        aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), values, &count);
    if (found != aiReturn_SUCCESS || count != 5) return;

    const float scale_u = values[2], scale_v = values[3], cosine = cosf(-values[4]), sine = sinf(-values[4]);
    const float offset_u = values[0] - scale_u * (sine - cosine + 1) / 2;
    const float offset_v = scale_v * (sine + cosine - 1) / 2 + 1 - scale_v - values[1];
    *uvs = (carom_uvs){uvs->given,
                       {{cosine * scale_u, sine * scale_v, offset_u}, {-sine * scale_u, cosine * scale_v, offset_v}}};
}

carom_uvs carom_choose_uvs(const carom_model_builder *builder, const struct aiMesh *mesh) {
    carom_uvs uvs = {mesh->mTextureCoords[0], {{1, 0, 0}, {0, 1, 0}}};
    if (mesh->mMaterialIndex >= builder->scene->mNumMaterials) return uvs;
    const struct aiMaterial *material = builder->scene->mMaterials[mesh->mMaterialIndex];

    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), &set, NULL);
    const bool present = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS && mesh->mTextureCoords[set];
    if (present) uvs.given = mesh->mTextureCoords[set];
    if (carom_builder_format_is(builder, "glTF")) read_gltf_transform(material, &uvs);
    return uvs;
}

vec2s carom_uv_at(const carom_uvs *uvs, uint32_t vertex) {
    const float u = uvs->given[vertex].x, v = 1 - uvs->given[vertex].y; /* Assimp's v runs up the picture */
    vec2s moved;
    for (int axis = 0; axis < 2; axis++) {
        const float *row = uvs->transform[axis];
        const float value = row[0] * u + row[1] * v + row[2];
        moved.raw[axis] = isfinite(value) ? value : 0;
    }
    return moved;
}
