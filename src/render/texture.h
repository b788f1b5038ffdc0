/* Models' textures on the GPU, and the ways of sampling them. */
#ifndef CAROM_RENDER_TEXTURE_H
#define CAROM_RENDER_TEXTURE_H

#include <carom/model.h>

#include "base/memory.h"
#include "render/program.h"

/* With mipmaps. One that is too large for the device is reduced. Returns 0 when out of memory. */
GLuint carom_texture_upload(carom_heap *heap, const carom_texture *texture, const carom_budget *budget);

enum { CAROM_WRAP_COUNT = CAROM_WRAP_MIRROR + 1 };

typedef struct carom_samplers {
    GLuint by_wrap[CAROM_WRAP_COUNT * CAROM_WRAP_COUNT];
    GLuint white; /* a texture that stands in for a missing one */
} carom_samplers;

void carom_samplers_create(carom_samplers *samplers, const carom_budget *budget);
void carom_samplers_destroy(carom_samplers *samplers);

/* Binds `texture`, or white if that is 0, to be sampled as `map` says. */
void carom_samplers_bind(const carom_samplers *samplers, carom_texture_unit unit, GLuint texture,
                         const carom_texture_map *map);

#endif
