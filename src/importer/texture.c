/* Finds and decodes the images that materials name, whether inside the model or beside it. */
#include <limits.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "importer/builder.h"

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

/* Admits a picture to the model's pixels, unless it is beyond a limit. Then `room` is left false, with a warning. */
static bool make_room(carom_model_builder *builder, const char *name, size_t width, size_t height, bool *room) {
    if (width > CAROM_MOST_IMAGE_SIDE || height > CAROM_MOST_IMAGE_SIDE) {
        return carom_builder_warn(builder, "the texture %s is %zu by %zu pixels; a side may be %d at most", name, width,
                                  height, CAROM_MOST_IMAGE_SIDE);
    }
    if (builder->work[CAROM_WORK_PIXELS] + width * height > CAROM_MOST_PIXELS) {
        return carom_builder_warn(builder, "the texture %s is left out; a model may have %d pixels at most", name,
                                  CAROM_MOST_PIXELS);
    }
    carom_allow_for(builder, CAROM_WORK_PIXELS, width * height);
    *room = true;
    return true;
}

static bool add_texture(carom_model_builder *builder, carom_image_request *request, carom_texture texture) {
    texture.name = carom_arena_text(builder->arena, request->name.data);
    if (!texture.name) return carom_builder_fail_memory(builder);
    carom_texture *added = &builder->textures[builder->model->texture_count++];
    *added = texture;
    request->texture = added;
    return true;
}

static bool copy_texels(carom_model_builder *builder, carom_image_request *request, const struct aiTexture *source) {
    bool room = false;
    const bool done = make_room(builder, request->name.data, source->mWidth, source->mHeight, &room);
    if (!room) return done;

    const size_t count = (size_t)source->mWidth * source->mHeight;
    uint8_t *pixels = carom_arena_allocate(builder->arena, count, 4);
    if (!pixels) return carom_builder_fail_memory(builder);
    for (size_t i = 0; i < count; i++) {
        const struct aiTexel texel = source->pcData[i];
        memcpy(pixels + 4 * i, (const uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return add_texture(builder, request, (carom_texture){NULL, source->mWidth, source->mHeight, .pixels = pixels});
}

static bool keep_file(carom_model_builder *builder, const void *bytes, size_t size, carom_image_file *file) {
    uint8_t *copy = carom_arena_new(builder->arena, uint8_t, size);
    if (!copy) return carom_builder_fail_memory(builder);
    *file = (carom_image_file){memcpy(copy, bytes, size), size};
    return true;
}

/* From the header alone. A BMP whose rows run downwards has a negative height. */
static bool measure(const void *bytes, size_t size, size_t *width, size_t *height) {
    int across, down, channels;
    if (size > INT_MAX || !stbi_info_from_memory(bytes, (int)size, &across, &down, &channels)) return false;
    *width = (size_t)llabs(across);
    *height = (size_t)llabs(down);
    return across > 0 && down != 0;
}

static bool warn_of_damage(carom_model_builder *builder, const carom_image_request *request) {
    return carom_builder_warn(builder, "the texture %s is damaged, or is not PNG, JPEG, TGA, BMP, GIF or PSD",
                              request->name.data);
}

bool carom_decode_image(carom_model_builder *builder, carom_image_request *request, const void *bytes, size_t size) {
    size_t width, height;
    if (!measure(bytes, size, &width, &height)) return warn_of_damage(builder, request);
    bool room = false;
    const bool done = make_room(builder, request->name.data, width, height, &room);
    if (!room) return done;

    int across, down, channels;
    carom_texture texture = {.width = (uint32_t)width, .height = (uint32_t)height};
    texture.pixels = stbi_load_from_memory(bytes, (int)size, &across, &down, &channels, 4);
    if (!texture.pixels || (size_t)across != width || (size_t)down != height) return warn_of_damage(builder, request);
    return keep_file(builder, bytes, size, &texture.file) && add_texture(builder, request, texture);
}

static bool load(carom_model_builder *builder, carom_image_request *request) {
    const struct aiTexture *embedded = find_embedded(builder->scene, request->name.data);
    if (embedded && embedded->pcData && embedded->mWidth > 0) {
        if (builder->options.skip_textures) return true;
        if (embedded->mHeight > 0) return copy_texels(builder, request, embedded);
        return carom_decode_image(builder, request, embedded->pcData, embedded->mWidth);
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
    const bool done = carom_decode_image(builder, request, file.bytes, file.size);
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
    return carom_add_item(&builder->heap, &builder->images, request) || carom_builder_fail_memory(builder);
}

static bool keep_detail(carom_model_builder *builder, carom_detail_request *request, const void *bytes, size_t size) {
    size_t width, height;
    if (!measure(bytes, size, &width, &height)) return true;
    carom_image_file *file = &builder->detail_files[builder->detail_file_count++];
    request->file = file;
    return keep_file(builder, bytes, size, file);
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
    return carom_add_item(&builder->heap, &builder->details, request) || carom_builder_fail_memory(builder);
}
