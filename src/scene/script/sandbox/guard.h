/* Catches a script that remembers something outside `state`, where no snapshot would hold it.
 *
 * Once the file has loaded, the guard copies every table and every function's outer locals that can be reached from
 * the globals. Comparing with the copies then shows what has changed. It does not show where, so the caller runs the
 * same callbacks again while the guard looks at just those places after each line. */
#ifndef CAROM_SCENE_SCRIPT_SANDBOX_GUARD_H
#define CAROM_SCENE_SCRIPT_SANDBOX_GUARD_H

#include "scene/script/sandbox/interpreter.h"

void carom_guard_seal(lua_State *lua);

/* Puts back whatever has changed since the seal, and says whether anything had. */
bool carom_guard_repair(lua_State *lua);

/* Stops the script if one of the places that were repaired has changed again. It suits an interpreter's `watch`. */
void carom_guard_watch(lua_State *lua);

/* Stops the script, naming one of the places that were repaired. */
void carom_guard_accuse(lua_State *lua);

#endif
