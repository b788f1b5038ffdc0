/* Triangles that a host has drawn along with the scene. */
#ifndef CAROM_RENDER_FIGURE_H
#define CAROM_RENDER_FIGURE_H

#include "render/look.h"

struct carom_figure {
    carom_batch batch;
    carom_model_material material;
    carom_look_piece piece;
    bool listed; /* among the frame's batches */
};

typedef struct carom_placed_figure {
    carom_figure *figure;
    carom_pose pose;
    vec3s color; /* sRGB */
} carom_placed_figure;

#endif
