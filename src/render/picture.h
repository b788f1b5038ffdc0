/* Reading back what was drawn. */
#ifndef CAROM_RENDER_PICTURE_H
#define CAROM_RENDER_PICTURE_H

#include <stdint.h>

/* Room for a picture of red, green and blue bytes, to be released with free(). NULL when out of memory. */
uint8_t *carom_picture_allocate(int width, int height);

/* Fills such a picture, top row first, from the framebuffer that is bound for reading. */
void carom_picture_read(uint8_t *pixels, int width, int height);

#endif
