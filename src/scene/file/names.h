/* The names by which a saved file refers to shapes and bodies. A scene built through the API may leave them out or
 * repeat them, but a file may not. */
#ifndef CAROM_SCENE_FILE_NAMES_H
#define CAROM_SCENE_FILE_NAMES_H

#include "scene/scene.h"

typedef struct carom_names {
    carom_heap heap;
    CAROM_ARRAY(char *) made_up;
    CAROM_ARRAY(const char *) bodies;       /* by slot; NULL for a body that has and needs none */
    CAROM_ARRAY(carom_shape_source) shapes; /* each with a name */
    carom_dictionary shape_by_address;
} carom_names;

/* False when out of memory. Release them either way. */
bool carom_names_choose(carom_names *names, const carom_scene *scene);
void carom_names_release(carom_names *names);

/* NULL for a shape that has no name, which only a part of a compound can be. */
const carom_shape_source *carom_names_find_shape(const carom_names *names, const carom_shape *shape);

#endif
