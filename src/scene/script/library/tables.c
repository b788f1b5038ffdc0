#include <lualib.h>

#include "scene/script/library/library.h"

/* A __len could tell the meter one length and the loop another. */
static lua_Integer list_length(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argcheck(lua, luaL_getmetafield(lua, 1, "__len") == LUA_TNIL, 1, "a list may not have __len");
    return (lua_Integer)lua_rawlen(lua, 1);
}

/* Charges for moving the items that follow the position, if the call has one. */
static int shift_items(lua_State *lua, bool has_position) {
    const double length = (double)list_length(lua);
    const lua_Integer position = has_position ? luaL_checkinteger(lua, 2) : 0;
    if (position > 0) carom_charge(lua, length - (double)position);
    return carom_call_wrapped(lua);
}

static int table_insert(lua_State *lua) {
    return shift_items(lua, lua_gettop(lua) == 3);
}

static int table_remove(lua_State *lua) {
    return shift_items(lua, !lua_isnoneornil(lua, 2));
}

static int table_move(lua_State *lua) {
    const lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    if (last > first) carom_charge(lua, 2 * (double)((lua_Unsigned)last - (lua_Unsigned)first));
    return carom_call_wrapped(lua);
}

static int table_concat(lua_State *lua) {
    const lua_Integer length = list_length(lua);
    size_t separator_length;
    const char *separator = luaL_optlstring(lua, 2, "", &separator_length);
    const lua_Integer first = luaL_optinteger(lua, 3, 1), last = luaL_optinteger(lua, 4, length);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer i = first; i <= last; i++) {
        const size_t before = luaL_bufflen(&text);
        (void)lua_geti(lua, 1, i);
        if (!lua_isstring(lua, -1)) return luaL_error(lua, "item %I is a %s, not text", i, luaL_typename(lua, -1));
        luaL_addvalue(&text);
        if (i == last) break;
        luaL_addlstring(&text, separator, separator_length);
        carom_charge(lua, 4 + (double)(luaL_bufflen(&text) - before) / CAROM_BYTES_PER_WORK);
    }
    luaL_pushresult(&text);
    return 1;
}

/* ---- A stable merge sort. Lua's own picks pivots by the clock, which shows in the order of equal items. ---- */

enum { AT_LIST = 1, AT_ORDER, AT_SOURCE, AT_TARGET };

static bool comes_before(lua_State *lua, lua_Integer a, lua_Integer b) {
    const bool custom = !lua_isnil(lua, AT_ORDER);
    if (custom) lua_pushvalue(lua, AT_ORDER);
    (void)lua_rawgeti(lua, AT_SOURCE, a);
    (void)lua_rawgeti(lua, AT_SOURCE, b);
    if (custom) lua_call(lua, 2, 1);
    const bool before = custom ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, AT_TARGET);
    return before;
}

static void merge_runs(lua_State *lua, lua_Integer begin, lua_Integer middle, lua_Integer end) {
    lua_Integer left = begin, right = middle;
    for (lua_Integer i = begin; i < end; i++) {
        carom_charge(lua, 4);
        const bool take_right = left == middle || (right < end && comes_before(lua, right, left));
        (void)lua_rawgeti(lua, AT_SOURCE, take_right ? right++ : left++);
        lua_rawseti(lua, AT_TARGET, i);
    }
}

static void copy_list(lua_State *lua, int from, int to, lua_Integer length) {
    for (lua_Integer i = 1; i <= length; i++) {
        (void)lua_geti(lua, from, i);
        lua_seti(lua, to, i);
    }
}

static lua_Integer least(lua_Integer a, lua_Integer b) {
    return a < b ? a : b;
}

static int table_sort(lua_State *lua) {
    const lua_Integer length = list_length(lua);
    if (!lua_isnoneornil(lua, AT_ORDER)) luaL_checktype(lua, AT_ORDER, LUA_TFUNCTION);
    carom_charge(lua, 2 * (double)length);
    lua_settop(lua, AT_ORDER);
    lua_newtable(lua);
    lua_newtable(lua);
    copy_list(lua, AT_LIST, AT_SOURCE, length);
    for (lua_Integer width = 1; width < length; width *= 2) {
        for (lua_Integer begin = 1; begin <= length; begin += 2 * width) {
            merge_runs(lua, begin, least(begin + width, length + 1), least(begin + 2 * width, length + 1));
        }
        lua_insert(lua, AT_SOURCE);
    }
    copy_list(lua, AT_SOURCE, AT_LIST, length);
    return 0;
}

void carom_open_tables(lua_State *lua) {
    static const luaL_Reg replacements[] = {{"concat", table_concat}, {"sort", table_sort}, {NULL, NULL}};
    static const luaL_Reg wrappers[] = {
        {"insert", table_insert}, {"move", table_move},           {"pack", carom_call_wrapped_reader},
        {"remove", table_remove}, {"unpack", carom_call_wrapped}, {NULL, NULL},
    };
    (void)luaopen_table(lua);
    luaL_setfuncs(lua, replacements, 0);
    carom_wrap_functions(lua, wrappers);
}
