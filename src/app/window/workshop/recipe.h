/* How a collision model is to be made, and what came of it. */
#ifndef CAROM_WINDOW_RECIPE_H
#define CAROM_WINDOW_RECIPE_H

#include <carom/collider.h>

#include "model/measures.h"

typedef enum carom_method {
    CAROM_METHOD_PARTS,
    CAROM_METHOD_VOLUMES,
    CAROM_METHOD_MESH,
    CAROM_METHOD_FILE, /* the colliders that the model's file holds */
    CAROM_METHOD_COUNT,
} carom_method;

/* Each method reads only its own line. */
typedef struct carom_recipe {
    carom_method method;
    uint32_t max_parts, max_vertices;
    bool enclose;

    carom_volume_type volume;
    bool each_mesh;

    uint32_t max_triangles;
} carom_recipe;

carom_recipe carom_default_recipe(const carom_model *model);

/* All zero is none. */
typedef struct carom_fitting {
    carom_recipe recipe;
    carom_collision_model *collision;
    carom_shape *shape;
    double milliseconds; /* that it took to make */
    bool edited;         /* by hand, since then */
} carom_fitting;

/* Fills in a fitting that has only its recipe. Clear it after a failure too. */
bool carom_fitting_make(carom_fitting *fitting, const carom_model *model, const carom_measures *measures,
                        carom_progress *progress, void *user, carom_error *error);
void carom_fitting_clear(carom_fitting *fitting);

/* Whether it is the collision model that a scene file gives the model by default. */
bool carom_fitting_is_usual(const carom_fitting *fitting, const carom_model *model);

#endif
