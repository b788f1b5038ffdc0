/* A small scene with one script, test.lua, for tests that run at a desk. */
#ifndef CAROM_TESTS_SCENE_SCRIPT_STAGE_H
#define CAROM_TESTS_SCENE_SCRIPT_STAGE_H

#include <carom/script.h>
#include <carom/thing.h>

#include "scene/desk.h"

/* Loads scene.json with a twentieth of the usual budget, and collects what it prints or warns of in printed(). */
carom_scene *stage_load(uint32_t threads);
const char *printed(void);

/* A floor whose top is at zero, a 2 kg "ball" of radius 0.5 at (0, 5, 0), a "cord" from the pinned particle "hook" at
 * (5, 5, 0) to the 1 kg "bob" 1 m below, and a "door" on a motorised hinge. */
carom_scene *stage_with(const char *script);

/* The error that the next step must fail with. Valid until the next call. */
const char *step_error(carom_scene *scene);

/* These run statements once, from line 2 of a callback, on that stage. */
void assert_runs(const char *statements);
const char *error_of(const char *statements);

carom_value field_of(const carom_scene *scene, const char *name, const char *field);

#endif
