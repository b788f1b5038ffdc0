/* What each quality spends. */
#ifndef CAROM_RENDER_QUALITY_H
#define CAROM_RENDER_QUALITY_H

#include <carom/render.h>

/* The sizes of the arrays in shaders/frame.glsl. */
enum { CAROM_MOST_CASCADES = 4, CAROM_MOST_LAMPS = 16 };

typedef struct carom_budget {
    bool full;   /* the shaders' FULL_QUALITY: ambient occlusion, wide shadow filters, clouds */
    int samples; /* for each pixel; 0: no multisampling */
    int lamps;
    int shadow_size;
    int cascades;
    float cascade_ends[CAROM_MOST_CASCADES]; /* as multiples of the view's focus */
    float finest_shadow_texel;               /* likewise; a finer one would leave the edges of shadows hard */

    /* The radii on screen, in pixels, from which finer geometry is used. */
    float coarse_sphere_from, fine_sphere_from, bevel_from;
} carom_budget;

/* Resolves CAROM_QUALITY_AUTO by OpenGL's name for the device. */
carom_budget carom_budget_for(carom_quality quality, const char *device);

#endif
