/* The pictures in the studio's views. They are kept between frames, and only one that has changed is drawn again. */
#ifndef CAROM_WINDOW_PICTURE_H
#define CAROM_WINDOW_PICTURE_H

#include "app/window/editor/studio.h"

/* All zero is ready to use. */
typedef struct carom_picture {
    unsigned framebuffer, pixels; /* OpenGL's */
    int width, height;
    uint64_t arrangement, subjects[CAROM_VIEW_COUNT]; /* hashes of all that was drawn */
} carom_picture;

/* Fills the window's framebuffer. False if the renderer failed. */
bool carom_picture_draw(carom_picture *picture, const carom_studio *studio, carom_renderer *renderer);
void carom_picture_release(carom_picture *picture);

#endif
