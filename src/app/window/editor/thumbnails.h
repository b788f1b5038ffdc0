/* Small pictures of the examples, for the gallery. They are drawn from the files themselves, one in each frame. */
#ifndef CAROM_WINDOW_THUMBNAILS_H
#define CAROM_WINDOW_THUMBNAILS_H

#include <carom/render.h>

#include "editor/disk/listing.h"

enum { CAROM_THUMBNAIL_WIDTH = 176, CAROM_THUMBNAIL_HEIGHT = 104 }; /* points */

/* All zero is ready to use. */
typedef struct carom_thumbnails {
    carom_heap heap;
    carom_indices textures;   /* OpenGL's, for the first so many files; zero for one that could not be drawn */
    carom_renderer *renderer; /* its own while it works, so that the window's keeps what it has cached */
} carom_thumbnails;

/* Draws the next that is missing, and binds the window's framebuffer again. False if none was missing. */
bool carom_thumbnails_draw_next(carom_thumbnails *thumbnails, const carom_listing *files, float pixels_per_point);
void carom_thumbnails_release(carom_thumbnails *thumbnails);

#endif
