/* A script's memory in a scene file. It is Lua that gives the generator, a digest of the code, and a list of tables,
 * the first of which is `state`:
 *
 *     return {random = 0x1F, code = 0x2E, {['legs'] = table(2)}, {thing('stick', 'shin'), vector(0.0, 1.5, 0.0)}}
 *
 * Things go by name, so the scene can be edited around them. One that is gone has a number in place of the name. */
#ifndef CAROM_SCENE_SCRIPT_SAVING_H
#define CAROM_SCENE_SCRIPT_SAVING_H

#include "scene/kinds/kind.h"
#include "scene/script/program.h"

/* The text is the capture's scratch. NULL on failure. */
const char *carom_memory_to_text(const carom_memory *memory, carom_capture *capture, carom_error *error);

/* In a script's turn: pushes `state`, seeds the generator and returns the digest. */
uint64_t carom_memory_from_text(lua_State *lua, const char *text);

#endif
