/* Models that were dropped into a scene after it was opened. They are remembered, so that going back to the start
 * does not lose them. */
#ifndef CAROM_WINDOW_PROPS_H
#define CAROM_WINDOW_PROPS_H

#include <carom/scene.h>

#include "app/window/sandbox/deeds/deed.h"
#include "base/memory.h"

typedef struct carom_prop {
    const carom_model *source; /* the scene's */
    const carom_model *model;  /* that, or the same at another scale or turned upright */
    carom_shape *shape;
    carom_body_type type;
    vec3s position; /* at the start */
    carom_body body;
} carom_prop;

/* As it is in the scene: with a triangle mesh for a shape it is static. */
carom_body_type carom_prop_type(const carom_prop *prop);

/* All zero is empty. */
typedef struct carom_props {
    carom_heap heap;
    CAROM_ARRAY(carom_prop) list;
} carom_props;

/* Loads a model and lowers it from above on to whatever is at `spot`, as a dynamic body. Where there is nothing to
 * rest on it stands at the spot, and is static. `bounds` gets the space that it takes up. */
bool carom_props_add(carom_props *props, carom_doer doer, const char *path, vec3s spot, carom_aabb *bounds,
                     carom_error *error);

/* Adds them all again, after the scene has been reset. */
bool carom_props_restore(carom_props *props, carom_doer doer, carom_error *error);

/* Gives those that were dropped as `source` another model and shape. One whose model changes is set down afresh, and
 * any other carries on as it was moving. With a triangle mesh for a shape it is static. */
bool carom_props_refit(carom_props *props, carom_doer doer, const carom_model *source, const carom_model *model,
                       carom_shape *shape, carom_error *error);

void carom_props_clear(carom_props *props);

#endif
