#include "render/picture.h"

#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

#include "base/error.h"
#include "model/io/output.h"
#include "render/renderer.h"

enum { CHANNELS = 3 };

uint8_t *carom_picture_allocate(int width, int height) {
    return calloc((size_t)height + 1, CHANNELS * (size_t)width); /* with a spare row, for turning it over */
}

void carom_picture_read(uint8_t *pixels, int width, int height) {
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);

    /* OpenGL gives the bottom row first. */
    const size_t bytes = CHANNELS * (size_t)width;
    uint8_t *spare = pixels + bytes * (size_t)height;
    for (uint8_t *top = pixels, *bottom = spare - bytes; top < bottom; top += bytes, bottom -= bytes) {
        memcpy(spare, top, bytes);
        memcpy(top, bottom, bytes);
        memcpy(bottom, spare, bytes);
    }
}

static void write_bytes(void *file, void *bytes, int count) {
    (void)fwrite(bytes, 1, (size_t)count, file); /* a failure stays in the stream until the commit */
}

static bool write_png(const char *path, const uint8_t *pixels, int width, int height, carom_error *error) {
    carom_output output = {0};
    if (!carom_output_open(&output, path, error)) return false;
    if (stbi_write_png_to_func(write_bytes, output.file, width, height, CHANNELS, pixels, 0)) {
        return carom_output_commit(&output, error);
    }
    carom_output_discard(&output);
    return carom_fail_memory(error, "compressing the picture");
}

bool carom_renderer_save_picture(const carom_renderer *renderer, const char *path, carom_error *error) {
    const int width = renderer->width, height = renderer->height;
    if (width < 1 || height < 1) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: a picture of %dx%d has no pixels", path, width, height);
    }
    uint8_t *pixels = carom_picture_allocate(width, height);
    if (!pixels) return carom_fail_memory(error, "reading the picture");
    carom_picture_read(pixels, width, height);
    const bool written = write_png(path, pixels, width, height, error);
    free(pixels);
    return written;
}
