/* The volumes, the solid and the defects of a model and of each of its meshes. */
#ifndef CAROM_MODEL_MEASURES_H
#define CAROM_MODEL_MEASURES_H

#include <carom/collider.h>

typedef struct carom_measured {
    size_t triangle_count;
    const carom_volume_set *volumes; /* the model's */
    carom_mesh_solid solid;
    carom_mesh_defects defects;
} carom_measured;

typedef struct carom_measures {
    carom_measured whole;
    size_t mesh_count;
    carom_measured meshes[];
} carom_measures;

/* They are valid as long as the model. `progress` may be NULL. Returns NULL on failure. */
carom_measures *carom_measures_take(const carom_model *model, carom_progress *progress, void *user, carom_error *error);
void carom_measures_destroy(carom_measures *measures); /* NULL is ignored */

#endif
