/* A tracing is what the outlines need to know of a look: its fitted volumes, and the lines that only it has. Each part
 * is made when it is first asked for. */
#ifndef CAROM_RENDER_TRACING_H
#define CAROM_RENDER_TRACING_H

#include <carom/volume.h>

#include "render/batch.h"

typedef struct carom_fitted {
    carom_obb obb;
    carom_capsule capsule;
} carom_fitted;

/* The volumes of each piece, or the one of the whole, in the look's frame. */
typedef struct carom_fittings {
    CAROM_ARRAY(carom_fitted) list;
    carom_batch hulls; /* the edges of them all */
} carom_fittings;

/* All zero is empty. */
typedef struct carom_tracing {
    carom_fittings pieces, whole;
    carom_batch vertex_normals, face_normals;
} carom_tracing;

/* These make their target unless it is made already, and are false when out of memory. */
bool carom_trace_model(carom_fittings *fittings, carom_heap *heap, const carom_model *model, bool whole);
bool carom_trace_shape(carom_fittings *fittings, carom_heap *heap, carom_shape *shape);
bool carom_trace_vertex_normals(carom_batch *lines, const carom_model *model);
bool carom_trace_face_normals(carom_batch *lines, const carom_model *model);

/* Short enough that neighbours stay apart. */
float carom_normal_length(const carom_model *model);

void carom_tracing_free(carom_tracing *tracing, carom_heap *heap);

#endif
