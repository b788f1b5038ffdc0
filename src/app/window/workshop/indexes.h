/* A model's triangles under each kind of index, and what the same queries cost in each. */
#ifndef CAROM_WINDOW_INDEXES_H
#define CAROM_WINDOW_INDEXES_H

#include <carom/collider.h>
#include <carom/mesh.h>

enum { CAROM_TRIAL_QUERIES = 500 };

typedef struct carom_indexed {
    carom_shape *mesh;
    carom_index_stats stats;
    carom_index_cost rays, boxes; /* of CAROM_TRIAL_QUERIES each */
} carom_indexed;

typedef struct carom_indexes {
    carom_indexed kinds[CAROM_INDEX_COUNT];
} carom_indexes;

/* Returns NULL on failure. */
carom_indexes *carom_indexes_create(const carom_model *model, carom_progress *progress, void *user, carom_error *error);
void carom_indexes_destroy(carom_indexes *indexes); /* NULL is ignored */

#endif
