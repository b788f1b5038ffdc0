/* Reading a model and fitting its collider can take seconds. This does them beforehand and apart from the editor, so
 * that the edit which then names the model is instant. */
#ifndef CAROM_EDITOR_MODELS_H
#define CAROM_EDITOR_MODELS_H

#include <carom/collider.h>

#include "editor/editor.h"
#include "model/io/path.h"

/* All zero is empty. */
typedef struct carom_preparation {
    carom_path path;
    bool solid; /* a shape will be made of it */
    const carom_model *model;
    carom_collision_model *parts;
} carom_preparation;

/* Fills an empty one. False, and it stays empty, if the editor has all that is needed already. */
bool carom_editor_plan_model(const carom_editor *editor, const char *path, bool solid, carom_preparation *work);

/* The slow part, for any thread. `progress` may be NULL. */
bool carom_prepare_model(carom_preparation *work, carom_progress *progress, void *user, carom_error *error);

/* It is no edit. Clear the work afterwards. */
bool carom_editor_keep_model(carom_editor *editor, carom_preparation *work, carom_error *error);
void carom_preparation_clear(carom_preparation *work);

#endif
