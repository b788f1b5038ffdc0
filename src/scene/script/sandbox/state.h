/* The `state` table as bytes. They are its true form: the table is made from them before each turn of a script, so a
 * restored run cannot differ from the first. Tables that are shared or contain themselves stay so. */
#ifndef CAROM_SCENE_SCRIPT_SANDBOX_STATE_H
#define CAROM_SCENE_SCRIPT_SANDBOX_STATE_H

#include "base/memory.h"
#include "scene/script/sandbox/interpreter.h"

/* Pops a table and writes it over `bytes`. What is not plain data raises an error that gives its path. */
void carom_state_pack(lua_State *lua, carom_heap *heap, carom_bytes *bytes);

/* Pushes the table. */
void carom_state_unpack(lua_State *lua, const carom_bytes *bytes);

#endif
