/* The framebuffers that a frame passes through on its way to the host's. */
#ifndef CAROM_RENDER_TARGETS_H
#define CAROM_RENDER_TARGETS_H

#include "render/program.h"

/* A framebuffer that draws into a texture. */
typedef struct carom_target {
    GLuint framebuffer, texture;
} carom_target;

/* All zero is none. */
typedef struct carom_targets {
    int width, height;
    carom_target picture;
    GLuint depth_buffer;
    carom_target depth; /* of the scene for its occlusion, and later of what is highlighted */

    /* At full quality only: */
    GLuint multisampled, multisampled_color; /* drawn into first, and then resolved into `picture` */
    carom_target noisy_occlusion, occlusion;
} carom_targets;

/* Remakes the targets if they have another size. On failure there are none. */
bool carom_targets_fit(carom_targets *targets, const carom_budget *budget, int width, int height, carom_error *error);
void carom_targets_destroy(carom_targets *targets);

/* Whether the device can draw a picture so large. */
bool carom_check_picture_size(int width, int height, carom_error *error);

#endif
