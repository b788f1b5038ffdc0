/* The sizes of a window. The pointer moves in window units, which are pixels on X11 and Windows but may each cover
 * several pixels on Wayland and macOS. */
#ifndef CAROM_WINDOW_VIEWPORT_H
#define CAROM_WINDOW_VIEWPORT_H

#include <stdbool.h>

typedef struct carom_viewport {
    int width, height; /* window units */
    int pixel_width, pixel_height;
    float content_scale; /* pixels for each pixel of an ordinary screen */
    bool minimised;
} carom_viewport;

static inline bool carom_viewport_equal(const carom_viewport *a, const carom_viewport *b) {
    return a->width == b->width && a->height == b->height && a->pixel_width == b->pixel_width &&
           a->pixel_height == b->pixel_height && a->content_scale == b->content_scale && a->minimised == b->minimised;
}

/* Whether there is anything to draw on. The functions below ask that there is. */
static inline bool carom_viewport_visible(const carom_viewport *viewport) {
    return !viewport->minimised && viewport->width > 0 && viewport->height > 0 && viewport->pixel_width > 0 &&
           viewport->pixel_height > 0;
}

static inline float carom_viewport_aspect(const carom_viewport *viewport) {
    return (float)viewport->pixel_width / (float)viewport->pixel_height;
}

static inline float carom_viewport_pixels_per_unit(const carom_viewport *viewport) {
    return (float)viewport->pixel_width / (float)viewport->width;
}

/* Window units for each point, the length in which the overlay is laid out so that it keeps its apparent size. */
static inline float carom_viewport_units_per_point(const carom_viewport *viewport) {
    return viewport->content_scale / carom_viewport_pixels_per_unit(viewport);
}

#endif
