/* Writing one pair's manifolds into the draft. Each thread takes cells from the shared array a block at a time. */
#ifndef CAROM_PHYSICS_CONTACT_WRITER_H
#define CAROM_PHYSICS_CONTACT_WRITER_H

#include "physics/step.h"

enum { CAROM_CELLS_PER_BLOCK = 256 };

typedef struct carom_writer {
    carom_step *step;
    uint32_t first;     /* the first cell of the present pair */
    uint32_t next, end; /* of the thread's block */
    uint32_t manifold_count;
    bool full; /* the present pair did not fit, and must be done again when there is more room */
} carom_writer;

/* Moves the present pair's cells to a new block with room for more. */
bool carom_writer_grow(carom_writer *writer, uint32_t cells);

static inline void carom_writer_begin_pair(carom_writer *writer) {
    writer->first = writer->next;
    writer->manifold_count = 0;
    writer->full = false;
}

/* NULL if the array is full. */
static inline void *carom_writer_take(carom_writer *writer, uint32_t cells) {
    if (writer->next + cells > writer->end && !carom_writer_grow(writer, cells)) return NULL;
    writer->next += cells;
    return &writer->step->next.cells.items[writer->next - cells];
}

/* A manifold with only its normal and count set. NULL if the array is full. */
static inline carom_manifold *carom_writer_add(carom_writer *writer, vec3s normal, uint32_t points) {
    carom_manifold *manifold = carom_writer_take(writer, carom_manifold_cells(points));
    if (!manifold) return NULL;
    *manifold = (carom_manifold){.normal = normal, .count = points};
    writer->manifold_count++;
    return manifold;
}

#endif
