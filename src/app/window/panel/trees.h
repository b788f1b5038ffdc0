/* The nodes of mesh indexes, drawn as lines. */
#ifndef CAROM_WINDOW_TREES_H
#define CAROM_WINDOW_TREES_H

#include <carom/render.h>

#include "app/window/workshop/crossing.h"

/* Draws in the coordinates of something that stands at `pose`. */
typedef struct carom_pen {
    carom_renderer *renderer;
    carom_pose pose;
    carom_mark_style style;
} carom_pen;

void carom_pen_polygon(const carom_pen *pen, const vec3s *corners, size_t count);

/* The nodes on one level, and the leaves above it. */
void carom_draw_index(carom_renderer *renderer, carom_pose pose, const carom_shape *mesh, uint32_t level);

/* Those on one side that were visited at a level, or at any if `level` is past the deepest. */
void carom_draw_visited(const carom_pen *pen, const carom_crossing *crossing, int side, uint32_t level);

#endif
