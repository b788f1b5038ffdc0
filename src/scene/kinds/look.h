/* A model as a file describes it, whether it is scenery or rides on a body. */
#ifndef CAROM_SCENE_KINDS_LOOK_H
#define CAROM_SCENE_KINDS_LOOK_H

#include "scene/scene.h"

typedef struct carom_look_data {
    const char *file;
    carom_up_axis up;
    carom_pose pose;
    vec3s scale;
    vec3s color; /* may be unset */
    carom_region_type bounds;
} carom_look_data;

carom_look_data carom_look_of(const carom_instance_desc *instance);

/* Loads its model. The description's `model` is NULL on failure. */
carom_instance_desc carom_look_load(carom_scene *scene, const carom_look_data *look, carom_error *error);

#endif
