/* What the parts of the scene file reader share. Each is false on failure, with the error in its node. */
#ifndef CAROM_SCENE_FILE_LOAD_H
#define CAROM_SCENE_FILE_LOAD_H

#include "scene/file/schema.h"
#include "scene/scene.h"

/* All zero but for `scene` to begin with. */
typedef struct carom_loader {
    carom_scene *scene;
    carom_dictionary shape_by_name; /* to an index in the scene's library */
    carom_dictionary body_by_name;  /* to an index in `bodies` */
    CAROM_ARRAY(carom_body) bodies; /* in the order of the file */
} carom_loader;

bool carom_load_shapes(carom_loader *loader, const carom_node *shapes);
bool carom_load_bodies(carom_loader *loader, const carom_node *bodies);
bool carom_load_joints(carom_loader *loader, const carom_node *joints);
bool carom_load_scenery(carom_loader *loader, const carom_node *models);

/* Reads a shape's name, or a shape given in place. The scene's library keeps it. */
bool carom_load_shape_use(carom_loader *loader, const carom_node *node, carom_shape_source *source);

/* Loads the model whose file the node's text names. */
bool carom_load_model(carom_loader *loader, const carom_node *file, carom_up_axis up, const carom_model **model);

/* Looks up the node's text among the names of some `things`. */
bool carom_find_named(const carom_node *node, const carom_dictionary *names, const char *things, size_t *index);

#endif
