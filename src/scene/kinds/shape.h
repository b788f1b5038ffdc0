/* The shapes that a scene has made from records. */
#ifndef CAROM_SCENE_KINDS_SHAPE_H
#define CAROM_SCENE_KINDS_SHAPE_H

#include "scene/kinds/kind.h"

/* In a file a model is one more type of shape, after those of carom_shape_type. */
enum { CAROM_SHAPE_MODEL = CAROM_SHAPE_COMPOUND + 1 };

/* All zero in a free slot. It holds a reference to its shape and its model. */
typedef struct carom_made_shape {
    carom_shape *shape;
    const carom_model *model; /* that it was made from, at `scale`; may be NULL */
    vec3s scale;
    uint32_t bodies;
} carom_made_shape;

void carom_made_shape_retain(const carom_made_shape *made);
void carom_made_shape_release(const carom_made_shape *made);

carom_made_shape *carom_scene_made_shape(const carom_scene *scene, carom_thing shape); /* NULL if it is not there */

/* Notes that a body no longer uses a shape, which goes too if it has no other user, no name and no id. */
void carom_scene_let_go_of_shape(carom_scene *scene, carom_thing shape);

/* A record of all but a compound's parts. NULL on failure. */
carom_record *carom_shape_record(const carom_shape_desc *desc, carom_error *error);

#endif
