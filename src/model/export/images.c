#include "model/export/images.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "model/import/import.h"

static bool starts_with(const carom_image_file *file, const char *magic) {
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

static void collect(void *buffer, void *bytes, int size) {
    carom_buffer_add(buffer, bytes, (size_t)size);
}

static void encode_png(carom_buffer *contents, const carom_texture *picture) {
    if (!stbi_write_png_to_func(collect, contents, (int)picture->width, (int)picture->height, 4, picture->pixels, 0)) {
        contents->failed = true;
    }
}

static bool convert_to_png(carom_buffer *contents, const carom_image_file *file) {
    carom_reply reply = {0};
    carom_texture picture;
    const bool decoded = carom_import_image(file, &reply) && carom_reply_read_texture(reply, &picture);
    if (decoded) encode_png(contents, &picture);
    free((void *)reply.bytes);
    return decoded;
}

/* `decoded` may be NULL. False if the file is no picture that we know. */
static bool fill(carom_export_image *image, bool png_only, const carom_image_file *file, const carom_texture *decoded) {
    image->jpeg = !png_only && starts_with(file, "\xFF\xD8\xFF");
    if (image->jpeg || starts_with(file, "\x89PNG")) {
        carom_buffer_add(&image->contents, file->bytes, file->size);
        return true;
    }
    if (!decoded) return convert_to_png(&image->contents, file);
    encode_png(&image->contents, decoded);
    return true;
}

static uint32_t add(carom_export_images *images, const carom_image_file *file, const carom_texture *decoded) {
    for (uint32_t i = 0; i < images->list.count; i++) {
        if (images->list.items[i].source == file) return i;
    }
    carom_export_image image = {.source = file};
    if (!fill(&image, images->png_only, file, decoded)) return CAROM_NONE;
    if (!image.contents.failed && carom_add_item(&images->heap, &images->list, image)) {
        return (uint32_t)images->list.count - 1;
    }
    carom_buffer_free(&image.contents);
    images->failed = true;
    return CAROM_NONE;
}

uint32_t carom_images_add_texture(carom_export_images *images, const carom_texture *texture) {
    return texture ? add(images, &texture->file, texture) : CAROM_NONE;
}

uint32_t carom_images_add_file(carom_export_images *images, const carom_image_file *file) {
    return file ? add(images, file, NULL) : CAROM_NONE;
}

carom_export_name carom_images_file_name(const carom_export_images *images, uint32_t index) {
    return carom_export_format_name("texture_%02u.%s", index, images->list.items[index].jpeg ? "jpg" : "png");
}

bool carom_images_save(carom_export_images *images, carom_export_job *job, const char *folder) {
    if (images->failed) return carom_export_fail_memory(job);
    for (uint32_t i = 0; i < images->list.count; i++) {
        const carom_export_name name = carom_images_file_name(images, i);
        if (!carom_bundle_add_side(&job->files, folder, name.text, &images->list.items[i].contents)) return false;
    }
    return true;
}

void carom_images_free(carom_export_images *images) {
    for (size_t i = 0; i < images->list.count; i++) {
        carom_buffer_free(&images->list.items[i].contents);
    }
    carom_free(&images->heap, &images->list);
}
