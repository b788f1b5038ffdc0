/* Lua's standard library, less what reaches outside the sandbox, and with every loop in C paid for. */
#ifndef CAROM_SCENE_SCRIPT_LIBRARY_LIBRARY_H
#define CAROM_SCENE_SCRIPT_LIBRARY_LIBRARY_H

#include "scene/script/sandbox/interpreter.h"

void carom_open_library(lua_State *lua);

/* Pushes a value as tostring() gives it, which is never with an address. */
const char *carom_push_text(lua_State *lua, int index);

/* The parts of the library. Each pushes its table. */
void carom_open_strings(lua_State *lua);
void carom_open_utf8(lua_State *lua);
void carom_open_tables(lua_State *lua);
void carom_open_maths(lua_State *lua);

/* Puts each wrapper in place of the function of that name in the table on top of the stack. */
void carom_wrap_functions(lua_State *lua, const luaL_Reg *wrappers);

/* For a wrapper: calls the function that it replaced on the same arguments, and charges for the results. */
int carom_call_wrapped(lua_State *lua);

/* A wrapper for a function that reads the whole of its arguments. */
int carom_call_wrapped_reader(lua_State *lua);

/* Removes names, which end with NULL, from the table on top of the stack. */
void carom_remove_functions(lua_State *lua, const char *const *names);

/* The `..` of vectors, rotations and things. */
int carom_join_as_text(lua_State *lua);

#endif
