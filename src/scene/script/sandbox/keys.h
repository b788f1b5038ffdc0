/* A table's keys in an order that is the same in every run, which Lua's own is not. */
#ifndef CAROM_SCENE_SCRIPT_SANDBOX_KEYS_H
#define CAROM_SCENE_SCRIPT_SANDBOX_KEYS_H

#include "scene/script/sandbox/interpreter.h"

/* Numbers come first, then strings, things and booleans. Other keys could be told apart only by their addresses. */
bool carom_key_has_order(lua_State *lua, int index);

/* Pushes a list of the keys and returns their number. With a key that has no order, it pushes that and returns -1. */
lua_Integer carom_push_sorted_keys(lua_State *lua, int table);

/* Pushes the first key after the one at `after`, or after none if that is nil, or else pushes nil. If it meets a key
 * that has no order, it pushes that. */
void carom_push_next_key(lua_State *lua, int table, int after);

/* Pushes the key as it would follow a table's name in source: .name or [3] */
const char *carom_push_key_text(lua_State *lua, int index);

#endif
