/* Lines and points that show what the engine knows. */
#ifndef CAROM_WINDOW_MARKERS_H
#define CAROM_WINDOW_MARKERS_H

#include "app/window/sandbox/sandbox.h"

/* sRGB, as 0xRRGGBB. The help shows the same colours, and so serves as the legend. */
uint32_t carom_marker_color(carom_marker marker);

/* Adds the markers that are switched on, and the line to a dragged body, to the renderer's next frame. */
void carom_markers_draw(const carom_sandbox *sandbox, const carom_camera *camera, carom_renderer *renderer);

#endif
