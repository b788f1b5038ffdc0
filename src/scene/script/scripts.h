/* The scripts of one scene, and their part in its step and its snapshots. */
#ifndef CAROM_SCENE_SCRIPT_SCRIPTS_H
#define CAROM_SCENE_SCRIPT_SCRIPTS_H

#include <carom/thing.h>

#include "scene/kinds/kind.h"

/* Runs the callbacks. If it succeeds, carom_scripts_end_step() must follow; if not, nothing has changed. */
bool carom_scripts_begin_step(carom_scene *scene, carom_error *error);

/* Keeps what the callbacks did if the world `moved`, and otherwise takes it back. */
void carom_scripts_end_step(carom_scene *scene, bool moved);

/* Readies a script that is being made: its file is read, and its memory is blank. */
bool carom_scripts_add(carom_scene *scene, carom_thing script, const char *path, carom_error *error);

/* Puts what a script remembers in `text`, for a scene file. One that has not started leaves it as it is. */
bool carom_scripts_capture(carom_capture *capture, carom_thing script, const char **text, carom_error *error);

/* Whether any body or particle is within a scope. */
bool carom_scope_is_inhabited(const carom_scene *scene, const char *scope);

/* The hooks of carom_kind_class. */
bool carom_scripts_remember(const carom_scene *scene, carom_heap *heap, carom_bytes *bytes, carom_error *error);
bool carom_scripts_recall(carom_scene *scene, const carom_bytes *bytes, carom_error *error);
void carom_scripts_release(carom_scene *scene);

#endif
