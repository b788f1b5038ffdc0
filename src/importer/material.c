/* Brings every format's materials to one metallic-roughness form. */
#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <string.h>

#include <cglm/struct.h>

#include "geometry/vector.h"
#include "importer/builder.h"

static const carom_model_material plain = {.name = "default",
                                           .base_color = {{0.6f, 0.6f, 0.6f, 1}},
                                           .roughness = 0.6f,
                                           .alpha_cutoff = 0.5f,
                                           .two_sided = true};

/* Assimp's keys expand to three arguments. */
static float number_or(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                       float fallback) {
    float value = fallback;
    unsigned count = 1;
    const bool found = aiGetMaterialFloatArray(source, key, type, index, &value, &count) == aiReturn_SUCCESS;
    return found && isfinite(value) ? value : fallback;
}

static vec3s color_or(const struct aiMaterial *source, const char *key, unsigned type, unsigned index, vec3s fallback) {
    struct aiColor4D color;
    if (aiGetMaterialColor(source, key, type, index, &color) != aiReturn_SUCCESS) return fallback;
    const vec3s value = v3(color.r, color.g, color.b);
    return v3_finite(value) ? v3_max(value, v3_zero()) : fallback;
}

static vec3s linear_color(vec3s srgb) {
    return v3(linear_from_srgb(srgb.x), linear_from_srgb(srgb.y), linear_from_srgb(srgb.z));
}

static carom_texture_wrap wrap_of(enum aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return CAROM_WRAP_MIRROR;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? CAROM_WRAP_CLAMP : CAROM_WRAP_REPEAT;
}

static bool read_map(carom_model_builder *builder, const struct aiMaterial *source, enum aiTextureType type,
                     enum aiTextureType other_type, carom_texture_map *map) {
    if (aiGetMaterialTextureCount(source, type) == 0) type = other_type;
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    const aiReturn found = aiGetMaterialTexture(source, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL);
    if (found != aiReturn_SUCCESS || name.length == 0) return true;
    map->wrap_u = wrap_of(modes[0]);
    map->wrap_v = wrap_of(modes[1]);
    return carom_find_texture(builder, &name, &map->texture);
}

/* A mesh keeps one set of texture coordinates, so a map that uses another is left out. */
static bool read_detail_map(carom_model_builder *builder, const struct aiMaterial *source, enum aiTextureType type,
                            const carom_image_file **file) {
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name) != aiReturn_SUCCESS) return true;
    const float kept_set = number_or(source, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), 0);
    if (name.length == 0 || number_or(source, AI_MATKEY_UVWSRC(type, 0), 0) != kept_set) return true;
    return carom_find_detail(builder, &name, file);
}

static bool read_detail(carom_model_builder *builder, const struct aiMaterial *source, carom_surface_detail *detail) {
    detail->normal_scale = number_or(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1);
    if (!read_detail_map(builder, source, aiTextureType_NORMALS, &detail->normals)) return false;
    if (!carom_builder_format_is(builder, "glTF")) return true;

    detail->metallic = clamp_to(number_or(source, AI_MATKEY_METALLIC_FACTOR, 1), 0, 1);
    detail->roughness = clamp_to(number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, 1), 0, 1);
    return read_detail_map(builder, source, aiTextureType_LIGHTMAP, &detail->occlusion) &&
           read_detail_map(builder, source, aiTextureType_UNKNOWN, &detail->metallic_roughness);
}

/* The usual match between a Blinn-Phong exponent and a microfacet width, which is the square of the roughness. */
static float roughness_of_shininess(const struct aiMaterial *source) {
    const float shininess = number_or(source, AI_MATKEY_SHININESS, 0);
    const bool dull = v3_is_zero(color_or(source, AI_MATKEY_COLOR_SPECULAR, v3_zero()));
    return shininess <= 0 || dull ? 0.8f : sqrtf(sqrtf(2 / (shininess + 2)));
}

static void read_gltf_look(const struct aiMaterial *source, carom_model_material *material) {
    const vec3s color = v3_min(color_or(source, AI_MATKEY_COLOR_DIFFUSE, v3_all(1)), v3_all(1));
    material->base_color = glms_vec4(color, clamp_to(number_or(source, AI_MATKEY_OPACITY, 1), 0, 1));
    material->emissive = color_or(source, AI_MATKEY_COLOR_EMISSIVE, v3_zero());

    /* Assimp keeps this in one byte. Asked for a float, it reports success and writes nothing. */
    int two_sided = 0;
    aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    material->two_sided = two_sided != 0;

    const float glossiness = number_or(source, AI_MATKEY_GLOSSINESS_FACTOR, -1);
    const float roughness = number_or(source, AI_MATKEY_ROUGHNESS_FACTOR, roughness_of_shininess(source));
    material->roughness = clamp_to(glossiness >= 0 ? 1 - glossiness : roughness, 0, 1);
    material->metallic = clamp_to(number_or(source, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);

    /* The factors only bound a map that we do not read, and most of what such maps cover is not bare metal. */
    struct aiString text;
    const bool mapped =
        aiGetMaterialString(source, AI_MATKEY_TEXTURE(aiTextureType_UNKNOWN, 0), &text) == aiReturn_SUCCESS;
    if (mapped || glossiness >= 0) material->metallic = 0;
    if (mapped) material->roughness *= plain.roughness;

    if (aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &text) != aiReturn_SUCCESS) return;
    if (strcmp(text.data, "MASK") == 0) material->alpha_mode = CAROM_ALPHA_CUTOUT;
    if (strcmp(text.data, "BLEND") == 0) material->alpha_mode = CAROM_ALPHA_BLEND;
    material->alpha_cutoff = number_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, plain.alpha_cutoff);
}

/* An image that is clear all over has an alpha channel that was never meant as one. */
static bool has_holes(const carom_texture *texture) {
    const size_t count = texture ? (size_t)texture->width * texture->height : 0;
    size_t clear = 0;
    for (size_t i = 0; i < count; i++) {
        clear += texture->pixels[4 * i + 3] < 128;
    }
    return clear > 0 && clear < count;
}

/* In older formats a texture or vertex colours replace the diffuse colour, and nothing promises which way faces are
 * wound, so both sides are drawn. */
static void read_classic_look(const struct aiMaterial *source, bool vertex_colors, carom_model_material *material) {
    vec3s color = glms_vec3(plain.base_color);
    if (strcmp(material->name, AI_DEFAULT_MATERIAL_NAME) != 0) {
        color = linear_color(v3_min(color_or(source, AI_MATKEY_COLOR_DIFFUSE, v3_all(0.8f)), v3_all(1)));
    }
    if (material->base_map.texture || vertex_colors) color = v3_all(1);

    /* Exporters disagree on which end is clear, and nobody models what cannot be seen. */
    const float opacity = number_or(source, AI_MATKEY_OPACITY, 1);
    material->base_color = glms_vec4(color, opacity > 0 && opacity < 1 ? opacity : 1);
    if (has_holes(material->base_map.texture)) material->alpha_mode = CAROM_ALPHA_CUTOUT;
    if (material->base_color.w < 1) material->alpha_mode = CAROM_ALPHA_BLEND;

    const vec3s glow = linear_color(color_or(source, AI_MATKEY_COLOR_EMISSIVE, v3_zero()));
    material->emissive = v3_min(glow, v3_all(FLT_MAX));
    if (material->emissive_map.texture && v3_is_zero(material->emissive)) material->emissive = v3_all(1);
    material->roughness = roughness_of_shininess(source);
}

static bool read_material(carom_model_builder *builder, const struct aiMaterial *source, bool vertex_colors,
                          carom_model_material *material) {
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS) {
        material->name = carom_arena_text(builder->arena, name.data);
        if (!material->name) return carom_builder_fail_memory(builder);
    }
    if (!read_map(builder, source, aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR, &material->base_map) ||
        !read_map(builder, source, aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR, &material->emissive_map) ||
        !read_detail(builder, source, &material->detail)) {
        return false;
    }
    if (carom_builder_format_is(builder, "glTF")) {
        read_gltf_look(source, material);
    } else {
        read_classic_look(source, vertex_colors, material);
    }
    /* Without the map that picks out the glowing parts, the whole surface would glow. */
    if (aiGetMaterialTextureCount(source, aiTextureType_EMISSIVE) > 0 && !material->emissive_map.texture) {
        material->emissive = v3_zero();
    }
    return true;
}

bool carom_build_materials(carom_model_builder *builder, carom_model_mesh *meshes) {
    carom_model *model = builder->model;
    const size_t given = builder->scene->mNumMaterials; /* with one more for meshes that name none of them */
    carom_model_material *materials = carom_arena_new(builder->arena, carom_model_material, given + 1);
    carom_model_material **made = carom_arena_new(builder->arena, carom_model_material *, given + 1);
    builder->textures = carom_arena_new(builder->arena, carom_texture, 2 * given);
    builder->detail_files = carom_arena_new(builder->arena, carom_image_file, 3 * given);
    if (!materials || !made || !builder->textures || !builder->detail_files) return carom_builder_fail_memory(builder);
    model->materials = materials;
    model->textures = builder->textures;

    for (size_t i = 0; i < builder->uses.count; i++) {
        const size_t named = builder->uses.items[i].source->mMaterialIndex, index = named < given ? named : given;
        if (!made[index]) {
            made[index] = &materials[model->material_count++];
            *made[index] = plain;
            const bool colored = meshes[i].colors != NULL;
            if (index < given && !read_material(builder, builder->scene->mMaterials[index], colored, made[index])) {
                return false;
            }
        }
        meshes[i].material = made[index];
    }
    return true;
}
