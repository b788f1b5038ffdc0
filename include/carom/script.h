/* Lua scripts that run with a scene. docs/scripts.md describes what they can do. A script is a thing of the kind
 * CAROM_KIND_SCRIPT, so thing.h adds and removes them.
 *
 * carom_scene_step() calls the scripts first, in the order they were added, and then moves the world. If a script
 * fails, what the scripts did in that step is taken back, the world is not moved, and the error starts with the
 * file and the line. The scene's snapshots hold all that scripts remember. */
#ifndef CAROM_SCRIPT_H
#define CAROM_SCRIPT_H

#include <carom/scene.h>

CAROM_BEGIN_DECLS

/* Reads again each script whose file has changed since the last look, keeping its `state`, and counts them in
 * `reloaded`, which may be NULL. One that no longer loads keeps its old code, and fails the call once for each change.
 * Scripts that have not run yet are loaded, so a call before the first step finds their syntax errors.
 * Restoring a snapshot does not bring old code back. */
bool carom_scene_reload_scripts(carom_scene *scene, size_t *reloaded, carom_error *error);

/* What all the scripts of a scene may use together. `memory` and `seconds` are a last resort; the others run out at
 * the same point in every run. Loading a file has the same allowance as a step. */
typedef struct carom_script_limits {
    uint64_t work;      /* in one step: Lua instructions, and their equivalent in library calls; 10 million */
    size_t step_memory; /* bytes of tables, functions, vectors and long strings made in one step; 64 MiB */
    size_t memory;      /* bytes held at any time; 256 MiB */
    size_t things;      /* bodies, joints, particles and sticks beyond which they may spawn no more; a million */
    double seconds;     /* of processor time in one step; 5 */
} carom_script_limits;

carom_script_limits carom_default_script_limits(void);
bool carom_scene_set_script_limits(carom_scene *scene, carom_script_limits limits, carom_error *error);

CAROM_END_DECLS
#endif
