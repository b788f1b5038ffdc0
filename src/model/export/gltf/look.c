/* The visible model in glTF: its meshes, materials and textures. */
#include "model/export/gltf/document.h"

static int wrap_code(carom_texture_wrap wrap) {
    enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    if (wrap == CAROM_WRAP_MIRROR) return MIRRORED_REPEAT;
    return wrap == CAROM_WRAP_CLAMP ? CLAMP_TO_EDGE : REPEAT;
}

static int add_once(carom_gltf *gltf, const char *key, json_t *value) {
    const json_t *array = json_object_get(gltf->root, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!json_equal(json_array_get(array, i), value)) continue;
        json_decref(value);
        return (int)i;
    }
    return carom_gltf_append(gltf, gltf->root, key, value);
}

/* Returns the object that refers to the texture, or NULL if there is no image. */
static json_t *set_texture(carom_gltf *gltf, json_t *owner, const char *key, uint32_t image,
                           const carom_texture_map *wrapping) {
    if (image == CAROM_NONE) return NULL;
    json_t *wraps = json_pack("{sisi}", "wrapS", wrap_code(wrapping->wrap_u), "wrapT", wrap_code(wrapping->wrap_v));
    json_t *texture = json_pack("{sisi}", "source", (int)image, "sampler", add_once(gltf, "samplers", wraps));
    carom_gltf_set(gltf, owner, key, json_pack("{si}", "index", add_once(gltf, "textures", texture)));
    return json_object_get(owner, key);
}

static void set_map(carom_gltf *gltf, json_t *owner, const char *key, const carom_texture_map *map) {
    set_texture(gltf, owner, key, carom_images_add_texture(&gltf->images, map->texture), map);
}

static json_t *set_detail(carom_gltf *gltf, json_t *owner, const char *key, const carom_model_material *material,
                          const carom_image_file *file) {
    return set_texture(gltf, owner, key, carom_images_add_file(&gltf->images, file), &material->base_map);
}

static json_t *describe_surface(carom_gltf *gltf, const carom_model_material *material) {
    const carom_surface_detail *detail = &material->detail;
    json_t *surface = json_pack("{so}", "baseColorFactor", carom_gltf_numbers(material->base_color.raw, 4));
    set_map(gltf, surface, "baseColorTexture", &material->base_map);
    const bool mapped = set_detail(gltf, surface, "metallicRoughnessTexture", material, detail->metallic_roughness);
    carom_gltf_set(gltf, surface, "metallicFactor", json_real(mapped ? detail->metallic : material->metallic));
    carom_gltf_set(gltf, surface, "roughnessFactor", json_real(mapped ? detail->roughness : material->roughness));
    return surface;
}

static void set_glow(carom_gltf *gltf, json_t *described, const carom_model_material *material) {
    if (v3_is_zero(material->emissive)) return;
    const float strength = max_of(v3_magnitude(material->emissive), 1);
    const vec3s color = v3_min(v3_scale(material->emissive, 1 / strength), v3_all(1));
    carom_gltf_set(gltf, described, "emissiveFactor", carom_gltf_numbers(color.raw, 3));
    set_map(gltf, described, "emissiveTexture", &material->emissive_map);
    if (strength == 1) return;
    json_t *extension = carom_gltf_extension(gltf, described, "KHR_materials_emissive_strength");
    carom_gltf_set(gltf, extension, "emissiveStrength", json_real(strength));
}

static json_t *describe_material(carom_gltf *gltf, const carom_model_material *material) {
    json_t *described = json_pack("{sssb}", "name", material->name, "doubleSided", material->two_sided);
    carom_gltf_set(gltf, described, "pbrMetallicRoughness", describe_surface(gltf, material));
    set_glow(gltf, described, material);
    set_detail(gltf, described, "occlusionTexture", material, material->detail.occlusion);
    json_t *normals = set_detail(gltf, described, "normalTexture", material, material->detail.normals);
    if (normals) carom_gltf_set(gltf, normals, "scale", json_real(material->detail.normal_scale));

    if (material->alpha_mode == CAROM_ALPHA_BLEND) carom_gltf_set(gltf, described, "alphaMode", json_string("BLEND"));
    if (material->alpha_mode == CAROM_ALPHA_CUTOUT) {
        carom_gltf_set(gltf, described, "alphaMode", json_string("MASK"));
        carom_gltf_set(gltf, described, "alphaCutoff", json_real(max_of(material->alpha_cutoff, 0)));
    }
    return described;
}

void carom_gltf_add_materials(carom_gltf *gltf, const carom_model *model) {
    for (size_t i = 0; i < model->material_count; i++) {
        carom_gltf_append(gltf, gltf->root, "materials", describe_material(gltf, &model->materials[i]));
    }
    for (size_t i = 0; i < gltf->images.list.count; i++) {
        carom_export_image *image = &gltf->images.list.items[i];
        const int view = carom_gltf_add_bytes(gltf, &image->contents);
        const char *type = image->jpeg ? "image/jpeg" : "image/png";
        carom_gltf_append(gltf, gltf->root, "images", json_pack("{siss}", "bufferView", view, "mimeType", type));
        carom_buffer_free(&image->contents);
    }
}

static bool has_pictures(const carom_model_material *material) {
    const carom_surface_detail *detail = &material->detail;
    return material->base_map.texture || material->emissive_map.texture || detail->normals || detail->occlusion ||
           detail->metallic_roughness;
}

static void set_attribute(carom_gltf *gltf, json_t *attributes, const char *key, const void *values, size_t count,
                          size_t width) {
    if (!values) return;
    carom_gltf_set(gltf, attributes, key, json_integer(carom_gltf_add_vectors(gltf, values, count, width)));
}

/* glTF forbids a texture on a mesh that has no coordinates for it. */
static void set_blank_uvs(carom_gltf *gltf, json_t *attributes, size_t count) {
    carom_buffer zeros = {0};
    carom_buffer_repeat(&zeros, 0, count * sizeof(vec2s));
    if (zeros.failed) gltf->failed = true;
    set_attribute(gltf, attributes, "TEXCOORD_0", zeros.bytes.items, count, 2);
    carom_buffer_free(&zeros);
}

int carom_gltf_add_mesh(carom_gltf *gltf, const carom_model *model, const carom_model_mesh *mesh, const char *name) {
    const size_t count = mesh->vertex_count;
    json_t *attributes = json_pack("{si}", "POSITION", carom_gltf_add_positions(gltf, mesh->positions, count));
    set_attribute(gltf, attributes, "NORMAL", mesh->normals, count, 3);
    set_attribute(gltf, attributes, "TEXCOORD_0", mesh->uvs, count, 2);
    set_attribute(gltf, attributes, "COLOR_0", mesh->colors, count, 4);
    if (!mesh->uvs && has_pictures(mesh->material)) set_blank_uvs(gltf, attributes, count);

    const int indices = carom_gltf_add_triangles(gltf, mesh->triangles, mesh->triangle_count, count);
    const int material = (int)(mesh->material - model->materials);
    json_t *primitive = json_pack("{sosisi}", "attributes", attributes, "indices", indices, "material", material);
    return carom_gltf_append(gltf, gltf->root, "meshes", json_pack("{sss[o]}", "name", name, "primitives", primitive));
}
