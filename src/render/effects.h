/* The toys that are see-through: water, funnels, wind and the flashes of bombs. They have no meshes. Each is one draw
 * call of its own program, which is told of it by a few vectors. */
#ifndef CAROM_RENDER_EFFECTS_H
#define CAROM_RENDER_EFFECTS_H

#include "base/memory.h"
#include "render/program.h"

/* The sizes of the arrays in shaders/effect.glsl and shaders/frame.glsl. */
enum { CAROM_EFFECT_VECTORS = 4, CAROM_MOST_WATERS = 4 };

/* s */
#define CAROM_FLASH_DURATION 0.9

typedef struct carom_effect {
    carom_program_name program;
    GLsizei vertex_count;
    vec4s vectors[CAROM_EFFECT_VECTORS]; /* each shader says what they hold */
} carom_effect;

/* A body of water, relative to the eye, which tints what is seen through it. */
typedef struct carom_tint_box {
    vec4s low; /* w is the distance over which it takes most of the light */
    vec4s high;
} carom_tint_box;

/* All zero is empty. */
typedef struct carom_effects {
    CAROM_ARRAY(carom_effect) list;
    carom_tint_box waters[CAROM_MOST_WATERS];
    int water_count;
} carom_effects;

/* How low the ground must lie to be under all the water. */
float carom_water_bed(const carom_world *world);

/* From 0 when it goes off to 1 when it has faded. Outside that, it is not seen. */
static inline float carom_flash_age(const carom_flash *flash, double time) {
    return (float)((time - flash->time) / CAROM_FLASH_DURATION);
}

#endif
