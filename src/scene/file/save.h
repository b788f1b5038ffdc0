/* What the parts of the scene file writer share. Each writes one section, and is false on failure. */
#ifndef CAROM_SCENE_FILE_SAVE_H
#define CAROM_SCENE_FILE_SAVE_H

#include "model/io/path.h"
#include "scene/file/names.h"
#include "scene/file/schema.h"

typedef struct carom_saver {
    const carom_scene *scene;
    const char *path;
    const char *base; /* the file that models' paths are relative to */
    carom_json_writer json;
    carom_names names;
    carom_error *error;
} carom_saver;

bool carom_save_shapes(carom_saver *saver);
bool carom_save_bodies(carom_saver *saver);
bool carom_save_scenery(carom_saver *saver);

/* The way from the file being saved to a model's. */
bool carom_save_model_path(const carom_saver *saver, const carom_model *model, carom_path *path);

#endif
