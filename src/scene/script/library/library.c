#include "scene/script/library/library.h"

#include <lualib.h>
#include <math.h>

#include "scene/script/library/vectors.h"
#include "scene/script/sandbox/keys.h"

/* ---- Wrapping ---- */

static void charge_for_top(lua_State *lua, int count) {
    double work = count;
    for (int i = 1; i <= count; i++) {
        if (lua_type(lua, -i) == LUA_TSTRING) work += (double)lua_rawlen(lua, -i) / CAROM_BYTES_PER_WORK;
    }
    carom_charge(lua, work);
}

/* Running it in the wrapper's own frame keeps the name and the line in its error messages. */
int carom_call_wrapped(lua_State *lua) {
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    luaL_checkstack(lua, 1, NULL);
    charge_for_top(lua, results);
    return results;
}

int carom_call_wrapped_reader(lua_State *lua) {
    charge_for_top(lua, lua_gettop(lua));
    return carom_call_wrapped(lua);
}

void carom_wrap_functions(lua_State *lua, const luaL_Reg *wrappers) {
    for (; wrappers->name; wrappers++) {
        (void)lua_getfield(lua, -1, wrappers->name);
        lua_pushcclosure(lua, wrappers->func, 1);
        lua_setfield(lua, -2, wrappers->name);
    }
}

void carom_remove_functions(lua_State *lua, const char *const *names) {
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
}

/* ---- Text ---- */

const char *carom_push_text(lua_State *lua, int index) {
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) return lua_pushliteral(lua, "nan"); /* of any sign */
    if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
        return luaL_tolstring(lua, index, NULL);
    }
    if (!luaL_callmeta(lua, index, "__tostring")) return lua_pushstring(lua, lua_typename(lua, type));
    if (!lua_isstring(lua, -1)) (void)luaL_error(lua, "'__tostring' must return a string");
    return lua_tostring(lua, -1);
}

int carom_join_as_text(lua_State *lua) {
    carom_charge(lua, 40);
    (void)carom_push_text(lua, 1);
    (void)carom_push_text(lua, 2);
    lua_concat(lua, 2);
    return 1;
}

static int base_tostring(lua_State *lua) {
    luaL_checkany(lua, 1);
    carom_charge(lua, 20);
    (void)carom_push_text(lua, 1);
    return 1;
}

/* ---- Iteration ---- */

static int refuse_key(lua_State *lua) {
    return luaL_error(lua, "this table cannot be walked in a repeatable order; its keys must be numbers, strings, "
                           "booleans or things");
}

static int base_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    carom_push_next_key(lua, 1, 2);
    if (lua_isnil(lua, -1)) return 1;
    if (!carom_key_has_order(lua, -1)) return refuse_key(lua);
    lua_pushvalue(lua, -1);
    (void)lua_rawget(lua, 1);
    return 2;
}

/* Its upvalues are the table, the sorted keys, and how many of them have been visited. */
static int next_sorted_pair(lua_State *lua) {
    lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));
    int results = 0;
    while (results == 0 && lua_rawgeti(lua, lua_upvalueindex(2), visited + 1) != LUA_TNIL) {
        visited++;
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) results = 2;
        if (results == 0) lua_pop(lua, 2);
    }
    lua_pushinteger(lua, visited);
    lua_replace(lua, lua_upvalueindex(3));
    return results > 0 ? results : 1;
}

static int base_pairs(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    if (carom_push_sorted_keys(lua, 1) < 0) return refuse_key(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_sorted_pair, 3);
    return 1;
}

/* ---- Errors and metatables ---- */

/* Calls the function at `function` on all that is above it, and leaves a verdict before the results. */
static bool call_catching(lua_State *lua, int function) {
    const bool done = lua_pcall(lua, lua_gettop(lua) - function, LUA_MULTRET, 0) == LUA_OK;
    luaL_checkstack(lua, 2, NULL);
    carom_charge(lua, done ? 4 : 100); /* which raises again what may not be caught */
    lua_pushboolean(lua, done);
    lua_insert(lua, function);
    return done;
}

static int base_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    (void)call_catching(lua, 1);
    return lua_gettop(lua);
}

/* The handler runs after the stack has unwound. Lua would run it with the count hook off if the error came from it. */
static int base_xpcall(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 1);
    lua_copy(lua, 2, 1);
    lua_replace(lua, 2);
    if (call_catching(lua, 2)) return lua_gettop(lua) - 1;
    lua_pushvalue(lua, 1);
    lua_insert(lua, 3);
    (void)call_catching(lua, 3);
    lua_settop(lua, 4);
    lua_remove(lua, 3);
    return 2;
}

/* Lua arms a finaliser only if it is there at this moment. */
static int base_setmetatable(lua_State *lua) {
    lua_settop(lua, 2);
    (void)lua_pushliteral(lua, "__gc");
    if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL) {
        return luaL_error(lua, "__gc is not available, since no budget could stop it");
    }
    lua_pop(lua, 1);
    return carom_call_wrapped(lua);
}

static void open_base(lua_State *lua) {
    static const luaL_Reg replacements[] = {
        {"next", base_next},         {"pairs", base_pairs},   {"pcall", base_pcall},
        {"tostring", base_tostring}, {"xpcall", base_xpcall}, {NULL, NULL},
    };
    static const luaL_Reg wrappers[] = {
        {"select", carom_call_wrapped},
        {"setmetatable", base_setmetatable},
        {"tonumber", carom_call_wrapped_reader},
        {NULL, NULL},
    };
    (void)luaopen_base(lua);
    carom_remove_functions(
        lua, (const char *const[]){"collectgarbage", "dofile", "load", "loadfile", "print", "warn", NULL});
    luaL_setfuncs(lua, replacements, 0);
    carom_wrap_functions(lua, wrappers);
    lua_pop(lua, 1);
}

void carom_open_library(lua_State *lua) {
    open_base(lua);
    carom_open_strings(lua);
    lua_setglobal(lua, "string");
    carom_open_utf8(lua);
    lua_setglobal(lua, "utf8");
    carom_open_tables(lua);
    lua_setglobal(lua, "table");
    carom_open_maths(lua);
    lua_setglobal(lua, "math");
    carom_open_vectors(lua);
}
