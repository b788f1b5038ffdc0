/* The shader programs. */
#ifndef CAROM_RENDER_PROGRAM_H
#define CAROM_RENDER_PROGRAM_H

#include <glad/gl.h>

#include "render/quality.h"

typedef enum carom_program_name {
    CAROM_PROGRAM_SHAPE,
    CAROM_PROGRAM_IMPOSTOR,
    CAROM_PROGRAM_MODEL,
    CAROM_PROGRAM_MODEL_GLOWING,
    CAROM_PROGRAM_MODEL_CUTOUT,
    CAROM_PROGRAM_MODEL_BLEND,
    CAROM_PROGRAM_WIREFRAME,
    CAROM_PROGRAM_DEPTH,
    CAROM_PROGRAM_DEPTH_DISC,
    CAROM_PROGRAM_DEPTH_CUTOUT,
    CAROM_PROGRAM_GROUND,
    CAROM_PROGRAM_SKY,
    CAROM_PROGRAM_OCCLUSION,
    CAROM_PROGRAM_OCCLUSION_BLUR,
    CAROM_PROGRAM_WIRE,
    CAROM_PROGRAM_WIRE_SPHERE,
    CAROM_PROGRAM_WIRE_RIBBON,
    CAROM_PROGRAM_WIRE_POINT,
    CAROM_PROGRAM_OUTLINE,
    CAROM_PROGRAM_SKIN,
    CAROM_PROGRAM_WATER,
    CAROM_PROGRAM_FUNNEL,
    CAROM_PROGRAM_STREAKS,
    CAROM_PROGRAM_FLASH,
    CAROM_PROGRAM_HIGHLIGHT,
    CAROM_PROGRAM_PRESENT,
    CAROM_PROGRAM_COUNT,
} carom_program_name;

/* Each sampler reads from the same texture unit in every program. */
typedef enum carom_texture_unit {
    CAROM_UNIT_BASE,
    CAROM_UNIT_EMISSIVE,
    CAROM_UNIT_SHADOW,
    CAROM_UNIT_OCCLUSION,
    CAROM_UNIT_DEPTH,
    CAROM_UNIT_PICTURE,
    CAROM_UNIT_BONES,
    CAROM_UNIT_COUNT,
} carom_texture_unit;

enum { CAROM_FRAME_BINDING = 0 }; /* of the uniform block in shaders/frame.glsl */

/* A location is -1 in a program that lacks the uniform, and OpenGL ignores what is written there. */
typedef struct carom_program {
    GLuint id;
    GLint base_color, emissive, finish, viewer, required_style, effect, overlap_flag, volume_colors;
} carom_program;

/* `programs` starts zeroed. Destroy them after a failure too. */
bool carom_programs_create(carom_program programs[CAROM_PROGRAM_COUNT], const carom_budget *budget, carom_error *error);
void carom_programs_destroy(carom_program programs[CAROM_PROGRAM_COUNT]);

static inline void carom_bind_texture(carom_texture_unit unit, GLenum target, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, texture);
}

#endif
