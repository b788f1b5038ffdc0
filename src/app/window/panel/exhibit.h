/* What the workshop shows on the bench, besides the scene: parts, errors, indexes and crossings. */
#ifndef CAROM_WINDOW_EXHIBIT_H
#define CAROM_WINDOW_EXHIBIT_H

#include "app/window/workshop/workshop.h"

/* Figures, and what they were made from, so that they are made again only when that changes. */
typedef struct carom_figure_set {
    CAROM_ARRAY(carom_figure *) list; /* one is NULL if memory ran out, and is then not drawn */
    uint64_t model, revision;
} carom_figure_set;

/* Set the renderer and leave the rest zero. */
typedef struct carom_exhibit {
    carom_renderer *renderer;
    carom_heap heap;
    carom_figure_set parts, errors, glass[2], touching;
} carom_exhibit;

/* Adds figures and marks to the renderer's next frame. True if they take the place of the specimen's model. */
bool carom_exhibit_draw(carom_exhibit *exhibit, const carom_workshop *workshop);
void carom_exhibit_free(carom_exhibit *exhibit);

#endif
