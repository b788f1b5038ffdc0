/* The sun, and its shadow maps: one for each slice of the view's depth, so that texels are spent where they show. */
#ifndef CAROM_RENDER_SHADOW_H
#define CAROM_RENDER_SHADOW_H

#include "render/program.h"
#include "render/view.h"

/* `forward` points at the sun. */
carom_camera_axes carom_sun_axes(void);

/* A position relative to the eye, in the sun's axes, times `scale` plus `offset` is its place in the map, 0 to 1. */
typedef struct carom_cascade {
    vec3s scale, offset;
    float texel; /* m */
    float end;   /* the depth in the view that it serves up to */
} carom_cascade;

typedef struct carom_shadows {
    GLuint texture, framebuffer;
    int size, count;
    carom_cascade cascades[CAROM_MOST_CASCADES];
} carom_shadows;

void carom_shadows_create(carom_shadows *shadows, const carom_budget *budget);
void carom_shadows_destroy(carom_shadows *shadows);
void carom_shadows_fit(carom_shadows *shadows, const carom_budget *budget, const carom_view *view,
                       const carom_extent *extent);

/* Binds and clears a cascade's map, and returns the projection to draw it with. */
mat4s carom_shadows_begin_cascade(const carom_shadows *shadows, int index);

#endif
