/* Lines that turn with a body. They are placed as surfaces are, so all oriented boxes take one draw call, all capsules
 * another, and hulls and normals one for each different model or shape. */
#ifndef CAROM_RENDER_OUTLINES_H
#define CAROM_RENDER_OUTLINES_H

#include "render/look.h"
#include "render/view.h"

enum {
    CAROM_SHOW_FITTED = CAROM_SHOW_OBB | CAROM_SHOW_CAPSULE | CAROM_SHOW_HULL,
    CAROM_SHOW_OUTLINES = CAROM_SHOW_FITTED | CAROM_SHOW_VERTEX_NORMALS | CAROM_SHOW_FACE_NORMALS,
};

typedef struct carom_outlines {
    carom_batch box, capsule;
    carom_batch_list placed; /* the batches that have placements in this frame */
    size_t volume_count;
} carom_outlines;

/* `outlines` starts zeroed. False when out of memory; destroy it then too. */
bool carom_outlines_create(carom_outlines *outlines);
void carom_outlines_destroy(carom_outlines *outlines, carom_heap *heap);

/* Places those that the CAROM_SHOW_ flags in `shown` ask for. False when out of memory. */
bool carom_outlines_add(carom_outlines *outlines, carom_heap *heap, const carom_view *view, uint32_t shown,
                        carom_look *look, const carom_drawable *drawable);

/* With their program in use and a buffer for placements bound. Returns the number of draw calls. */
size_t carom_outlines_draw(const carom_outlines *outlines);
void carom_outlines_clear(carom_outlines *outlines);

#endif
