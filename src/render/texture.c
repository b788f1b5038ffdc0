#include "render/texture.h"

#include <string.h>

static GLuint upload_pixels(GLint format, uint32_t width, uint32_t height, const uint8_t *pixels) {
    GLuint name = 0;
    glGenTextures(1, &name);
    carom_bind_texture(CAROM_UNIT_BASE, GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, format, (GLsizei)width, (GLsizei)height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return name;
}

/* Picks evenly spaced pixels. At thousands of them across, what that misses is too fine to see. */
static GLuint upload_reduced(carom_heap *heap, GLint format, const carom_texture *texture, uint32_t width,
                             uint32_t height) {
    const size_t bytes = 4 * (size_t)width * height;
    uint8_t *pixels = carom_allocate(heap, bytes);
    if (!pixels) return 0;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = texture->pixels + 4 * (y * texture->height / height) * texture->width;
        for (size_t x = 0; x < width; x++) {
            memcpy(pixels + 4 * (y * width + x), row + 4 * (x * texture->width / width), 4);
        }
    }
    const GLuint name = upload_pixels(format, width, height, pixels);
    carom_release(heap, pixels, bytes);
    return name;
}

/* See read_map() in shaders/material.glsl. */
static GLint format_for(const carom_budget *budget) {
    return budget->full ? GL_SRGB8_ALPHA8 : GL_RGBA8;
}

GLuint carom_texture_upload(carom_heap *heap, const carom_texture *texture, const carom_budget *budget) {
    const GLint format = format_for(budget);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    const uint32_t width = texture->width < (uint32_t)largest ? texture->width : (uint32_t)largest;
    const uint32_t height = texture->height < (uint32_t)largest ? texture->height : (uint32_t)largest;
    if (width == texture->width && height == texture->height) {
        return upload_pixels(format, width, height, texture->pixels);
    }
    return upload_reduced(heap, format, texture, width, height);
}

void carom_samplers_create(carom_samplers *samplers, const carom_budget *budget) {
    static const GLint modes[CAROM_WRAP_COUNT] = {
        [CAROM_WRAP_REPEAT] = GL_REPEAT,
        [CAROM_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [CAROM_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    glGenSamplers(CAROM_WRAP_COUNT * CAROM_WRAP_COUNT, samplers->by_wrap);
    for (int i = 0; i < CAROM_WRAP_COUNT * CAROM_WRAP_COUNT; i++) {
        const GLuint sampler = samplers->by_wrap[i];
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, modes[i / CAROM_WRAP_COUNT]);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, modes[i % CAROM_WRAP_COUNT]);
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                            budget->full ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);

        /* OpenGL 3.3 has no anisotropic filtering, without which surfaces seen at a slant come out blurred. */
        glSamplerParameterf(sampler, GL_TEXTURE_LOD_BIAS, -0.5f);
    }
    static const uint8_t white[] = {255, 255, 255, 255};
    samplers->white = upload_pixels(format_for(budget), 1, 1, white);
}

void carom_samplers_destroy(carom_samplers *samplers) {
    glDeleteSamplers(CAROM_WRAP_COUNT * CAROM_WRAP_COUNT, samplers->by_wrap);
    glDeleteTextures(1, &samplers->white);
}

void carom_samplers_bind(const carom_samplers *samplers, carom_texture_unit unit, GLuint texture,
                         const carom_texture_map *map) {
    carom_bind_texture(unit, GL_TEXTURE_2D, texture ? texture : samplers->white);
    glBindSampler(unit, samplers->by_wrap[map->wrap_u * CAROM_WRAP_COUNT + map->wrap_v]);
}
