/* Finds and decodes the images that materials name, whether inside the model or beside it. */
#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "model/builder.h"
#include "model/file.h"

/* glTF refers to an embedded image as "*0", and FBX and ZAE by its file name. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') {
        const unsigned long index = strtoul(name + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    const struct aiTexture *namesake = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *own_name = scene->mTextures[i]->mFilename.data;
        if (strcmp(own_name, name) == 0) return scene->mTextures[i];
        if (strcasecmp(carom_base_name(own_name), carom_base_name(name)) == 0) namesake = scene->mTextures[i];
    }
    return namesake;
}

/* Adds a texture to the model and to the request, and returns its pixels to be filled. NULL when out of memory. */
static uint8_t *add_texture(carom_model_builder *builder, carom_image_request *request, uint32_t width,
                            uint32_t height) {
    uint8_t *pixels = carom_arena_allocate(builder->arena, (size_t)width * height, 4);
    const char *name = carom_arena_text(builder->arena, request->name.data);
    if (!pixels || !name) return NULL;
    carom_texture *added = &builder->textures[builder->model->texture_count++];
    *added = (carom_texture){.name = name, .width = width, .height = height, .pixels = pixels};
    request->texture = added;
    return pixels;
}

static bool copy_texels(carom_model_builder *builder, carom_image_request *request, const struct aiTexture *source) {
    uint8_t *pixels = add_texture(builder, request, source->mWidth, source->mHeight);
    if (!pixels) return carom_builder_fail_memory(builder);
    for (size_t i = 0; i < (size_t)source->mWidth * source->mHeight; i++) {
        const struct aiTexel texel = source->pcData[i];
        memcpy(pixels + 4 * i, (const uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return true;
}

static bool keep_file(carom_model_builder *builder, const void *bytes, size_t size, carom_image_file *file) {
    uint8_t *copy = carom_arena_new(builder->arena, uint8_t, size);
    if (!copy) return carom_builder_fail_memory(builder);
    *file = (carom_image_file){memcpy(copy, bytes, size), size};
    return true;
}

static bool decode(carom_model_builder *builder, carom_image_request *request, const void *bytes, size_t size) {
    int width, height, channels;
    stbi_uc *decoded = size <= INT_MAX ? stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 4) : NULL;
    if (!decoded || width == 0 || height == 0) {
        stbi_image_free(decoded);
        return carom_builder_warn(builder, "the texture %s is damaged, or is not PNG, JPEG, TGA, BMP, GIF or PSD",
                                  request->name.data);
    }
    uint8_t *pixels = add_texture(builder, request, (uint32_t)width, (uint32_t)height);
    if (pixels) memcpy(pixels, decoded, 4 * (size_t)width * (size_t)height);
    stbi_image_free(decoded);
    if (!pixels) return carom_builder_fail_memory(builder);
    return keep_file(builder, bytes, size, &builder->textures[builder->model->texture_count - 1].file);
}

static bool load(carom_model_builder *builder, carom_image_request *request) {
    const struct aiTexture *embedded = find_embedded(builder->scene, request->name.data);
    if (embedded && embedded->pcData && embedded->mWidth > 0) {
        if (builder->options.skip_textures) return true;
        if (embedded->mHeight > 0) return copy_texels(builder, request, embedded);
        return decode(builder, request, embedded->pcData, embedded->mWidth);
    }
    char path[CAROM_PATH_CAPACITY];
    if (!carom_find_companion(builder->model->path, request->name.data, path)) {
        return carom_builder_warn(builder, "cannot find the texture %s; using a plain colour", request->name.data);
    }
    if (!carom_builder_note_file(builder, path)) return false;
    if (builder->options.skip_textures) return true;

    carom_file file;
    carom_error fault;
    if (!carom_file_read(path, &file, &fault)) return carom_builder_warn(builder, "the texture %s", fault.message);
    const bool done = decode(builder, request, file.bytes, file.size);
    free(file.bytes);
    return done;
}

bool carom_find_texture(carom_model_builder *builder, const struct aiString *name, const carom_texture **texture) {
    for (size_t i = 0; i < builder->images.count; i++) {
        if (strcmp(builder->images.items[i].name.data, name->data) != 0) continue;
        *texture = builder->images.items[i].texture;
        return true;
    }
    carom_image_request request = {.name = *name};
    if (!load(builder, &request)) return false;
    *texture = request.texture;
    return carom_push(&builder->heap, &builder->images, request) || carom_builder_fail_memory(builder);
}

static bool keep_detail(carom_model_builder *builder, carom_detail_request *request, const void *bytes, size_t size) {
    int width, height, channels;
    if (size > INT_MAX || !stbi_info_from_memory(bytes, (int)size, &width, &height, &channels)) return true;
    carom_image_file *file = carom_arena_new(builder->arena, carom_image_file, 1);
    request->file = file;
    return file ? keep_file(builder, bytes, size, file) : carom_builder_fail_memory(builder);
}

static bool load_detail(carom_model_builder *builder, carom_detail_request *request) {
    const struct aiTexture *embedded = find_embedded(builder->scene, request->name.data);
    if (embedded && embedded->pcData && embedded->mHeight == 0) {
        return builder->options.skip_textures || keep_detail(builder, request, embedded->pcData, embedded->mWidth);
    }
    char path[CAROM_PATH_CAPACITY];
    if (!carom_find_companion(builder->model->path, request->name.data, path)) return true;
    if (!carom_builder_note_file(builder, path)) return false;

    carom_file file;
    if (builder->options.skip_textures || !carom_file_read(path, &file, NULL)) return true;
    const bool done = keep_detail(builder, request, file.bytes, file.size);
    free(file.bytes);
    return done;
}

bool carom_find_detail(carom_model_builder *builder, const struct aiString *name, const carom_image_file **file) {
    for (size_t i = 0; i < builder->details.count; i++) {
        if (strcmp(builder->details.items[i].name.data, name->data) != 0) continue;
        *file = builder->details.items[i].file;
        return true;
    }
    carom_detail_request request = {.name = *name};
    if (!load_detail(builder, &request)) return false;
    *file = request.file;
    return carom_push(&builder->heap, &builder->details, request) || carom_builder_fail_memory(builder);
}
