/* FBX materials, which are Phong, with their pictures inside the file. */
#include <string.h>

#include <cglm/struct/vec3.h>

#include "model/export/convert.h"
#include "model/export/fbx/scene.h"

enum { MATERIAL_VERSION = 102, TEXTURE_VERSION = 202, TEXTURES_PER_MATERIAL = 3 };

static void use_image(carom_fbx_scene *scene, carom_fbx_texture texture) {
    if (texture.image != CAROM_NONE) scene->textures[scene->texture_count++] = texture;
}

bool carom_fbx_gather_textures(carom_fbx_scene *scene) {
    const carom_model *model = scene->job->model;
    carom_export_images *images = &scene->images;
    const size_t most = TEXTURES_PER_MATERIAL * model->material_count;
    scene->textures = carom_arena_new(&scene->job->arena, carom_fbx_texture, most);
    if (!scene->textures) return carom_export_fail_memory(scene->job);

    for (size_t i = 0; i < model->material_count; i++) {
        const carom_texture_map *base = &model->materials[i].base_map, *glow = &model->materials[i].emissive_map;
        const carom_image_file *normals = model->materials[i].detail.normals;
        use_image(scene, (carom_fbx_texture){i, "DiffuseColor", carom_images_add_texture(images, base->texture), base});
        use_image(scene,
                  (carom_fbx_texture){i, "EmissiveColor", carom_images_add_texture(images, glow->texture), glow});
        use_image(scene, (carom_fbx_texture){i, "NormalMap", carom_images_add_file(images, normals), base});
    }
    return !images->failed || carom_export_fail_memory(scene->job);
}

/* Both engines take materials of one name to be the same. */
static carom_export_name material_name(const carom_model *model, size_t index) {
    const char *name = model->materials[index].name;
    bool taken = !*name;
    for (size_t i = 0; i < index && !taken; i++) {
        taken = strcmp(model->materials[i].name, name) == 0;
    }
    return taken ? carom_export_format_name("%s_%02zu", name, index) : carom_export_format_name("%s", name);
}

static void write_material(carom_fbx *fbx, const carom_model *model, size_t index) {
    const carom_model_material *material = &model->materials[index];
    const float opacity = material->alpha_mode == CAROM_ALPHA_BLEND ? material->base_color.w : 1;
    const float shininess = shininess_of_roughness(material->roughness);

    carom_fbx_begin_object(fbx, "Material", carom_fbx_id(CAROM_FBX_MATERIAL, index), material_name(model, index).text,
                           "");
    carom_fbx_integer(fbx, "Version", MATERIAL_VERSION);
    carom_fbx_text(fbx, "ShadingModel", "phong");
    carom_fbx_integer(fbx, "MultiLayer", 0);
    carom_fbx_begin(fbx, "Properties70");
    carom_fbx_vector_property(fbx, "DiffuseColor", "Color", srgb_from_linear(glms_vec3(material->base_color)));
    carom_fbx_number_property(fbx, "DiffuseFactor", "Number", 1);
    carom_fbx_vector_property(fbx, "EmissiveColor", "Color", srgb_from_linear(material->emissive));
    carom_fbx_number_property(fbx, "EmissiveFactor", "Number", 1);
    carom_fbx_vector_property(fbx, "SpecularColor", "Color", v3_all(0.2f));
    carom_fbx_number_property(fbx, "ShininessExponent", "Number", shininess);
    carom_fbx_number_property(fbx, "Shininess", "double", shininess);
    carom_fbx_vector_property(fbx, "TransparentColor", "Color", v3_all(1));
    carom_fbx_number_property(fbx, "TransparencyFactor", "Number", 1 - opacity);
    carom_fbx_number_property(fbx, "Opacity", "double", opacity);
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
}

/* Importers unpack a picture under this name, so it must differ between models and have no folder in it. */
static carom_export_name image_name(const carom_fbx_scene *scene, uint32_t index) {
    const carom_export_name file = carom_images_file_name(&scene->images, index);
    carom_export_name name = carom_export_format_name("%s_%s", scene->job->name, file.text);
    for (size_t i = 0; i < strlen(scene->job->name); i++) {
        if ((unsigned char)name.text[i] < ' ' || strchr("/\\:*?\"<>|.", name.text[i])) name.text[i] = '_';
    }
    return name;
}

static void write_texture(carom_fbx_scene *scene, size_t index) {
    carom_fbx *fbx = &scene->fbx;
    const carom_fbx_texture *texture = &scene->textures[index];
    const carom_export_name name = image_name(scene, texture->image);
    carom_fbx_begin_object(fbx, "Texture", carom_fbx_id(CAROM_FBX_TEXTURE, index), name.text, "");
    carom_fbx_text(fbx, "Type", "TextureVideoClip");
    carom_fbx_integer(fbx, "Version", TEXTURE_VERSION);
    carom_fbx_begin(fbx, "Properties70");
    carom_fbx_integer_property(fbx, "WrapModeU", "enum", texture->wrapping->wrap_u == CAROM_WRAP_CLAMP);
    carom_fbx_integer_property(fbx, "WrapModeV", "enum", texture->wrapping->wrap_v == CAROM_WRAP_CLAMP);
    carom_fbx_integer_property(fbx, "UseMaterial", "bool", true);
    carom_fbx_end(fbx);
    carom_fbx_text(fbx, "FileName", name.text);
    carom_fbx_text(fbx, "RelativeFilename", name.text);
    carom_fbx_end(fbx);
}

static void write_video(carom_fbx_scene *scene, uint32_t index) {
    carom_fbx *fbx = &scene->fbx;
    const carom_bytes *contents = &scene->images.list.items[index].contents.bytes;
    const carom_export_name name = image_name(scene, index);
    carom_fbx_begin_object(fbx, "Video", carom_fbx_id(CAROM_FBX_VIDEO, index), name.text, "Clip");
    carom_fbx_text(fbx, "Type", "Clip");
    carom_fbx_integer(fbx, "UseMipMap", 0);
    carom_fbx_text(fbx, "Filename", name.text);
    carom_fbx_text(fbx, "RelativeFilename", name.text);
    carom_fbx_begin(fbx, "Content");
    carom_fbx_add_bytes(fbx, contents->items, contents->count);
    carom_fbx_end(fbx);
    carom_fbx_end(fbx);
}

void carom_fbx_write_materials(carom_fbx_scene *scene) {
    for (size_t i = 0; i < scene->job->model->material_count; i++) {
        write_material(&scene->fbx, scene->job->model, i);
    }
    for (size_t i = 0; i < scene->texture_count; i++) {
        write_texture(scene, i);
    }
    for (uint32_t i = 0; i < scene->images.list.count; i++) {
        write_video(scene, i);
    }
}

/* A mesh numbers its materials in the order that they are connected. */
void carom_fbx_connect_materials(carom_fbx_scene *scene) {
    for (size_t i = 0; i < scene->job->model->material_count; i++) {
        carom_fbx_connect(&scene->fbx, carom_fbx_id(CAROM_FBX_MATERIAL, i), carom_fbx_id(CAROM_FBX_MODEL, 0), NULL);
    }
    for (size_t i = 0; i < scene->texture_count; i++) {
        const carom_fbx_texture *texture = &scene->textures[i];
        const uint64_t id = carom_fbx_id(CAROM_FBX_TEXTURE, i);
        carom_fbx_connect(&scene->fbx, id, carom_fbx_id(CAROM_FBX_MATERIAL, texture->material), texture->property);
        carom_fbx_connect(&scene->fbx, carom_fbx_id(CAROM_FBX_VIDEO, texture->image), id, NULL);
    }
}
