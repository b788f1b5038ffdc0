/* Nothing can interrupt Lua's string functions, so those that can run long pay for their worst case beforehand. */
#include <lualib.h>
#include <string.h>

#include "scene/script/library/library.h"

static int string_rep(lua_State *lua) {
    size_t length, separator_length;
    (void)luaL_checklstring(lua, 1, &length);
    (void)luaL_optlstring(lua, 3, "", &separator_length);
    const double size = (double)length + (double)separator_length;
    carom_charge(lua, (double)luaL_checkinteger(lua, 2) * (1 + size / CAROM_BYTES_PER_WORK));
    return carom_call_wrapped(lua);
}

/* %p would give an address, and so would %s of a table or a function. */
static int string_format(lua_State *lua) {
    size_t length;
    const char *format = luaL_checklstring(lua, 1, &length);
    int argument = 1;
    for (size_t i = 0; i < length; i++) {
        if (format[i] != '%' || format[++i] == '%') continue;
        i += strspn(format + i, "-+ #.0123456789");
        if (format[i] == 'p') return luaL_error(lua, "%%p is not available, since addresses differ between runs");
        carom_charge(lua, 40);
        if (++argument > lua_gettop(lua) || format[i] != 's') continue;
        (void)carom_push_text(lua, argument);
        lua_replace(lua, argument);
    }
    return carom_call_wrapped_reader(lua);
}

/* ---- Patterns ---- */

/* Where the item that starts at `at` ends, before any quantifier. */
static size_t end_of_item(const char *pattern, size_t length, size_t at) {
    if (pattern[at] == '%' && pattern[at + 1] == 'b') return at + 4;
    if (pattern[at] == '%' && pattern[at + 1] == 'f' && pattern[at + 2] == '[') at += 2;
    if (pattern[at] == '%') return at + 2;
    if (pattern[at++] != '[') return at;
    if (pattern[at] == '^') at++;
    do {
        at += pattern[at] == '%' ? 2 : 1;
    } while (at < length && pattern[at] != ']');
    return at + 1;
}

/* An upper bound on the work of matching. With k items that can each take any number of the subject's n characters,
 * there are (n + k choose k) ways to share them out. The search for a start is one more such item. */
static double worst_matching(const char *pattern, size_t length, double subject, bool anchored) {
    double ways = anchored ? 1 : subject + 1;
    double stretchy = anchored ? 0 : 1;
    double scans = 0; /* items that read any number of characters, but in one way only */
    for (size_t at = 0; at < length;) {
        if (pattern[at] == '(' || pattern[at] == ')') {
            at++;
            continue;
        }
        if (pattern[at] == '%' && strchr("b123456789", pattern[at + 1])) scans++;
        at = end_of_item(pattern, length, at);
        if (at >= length || pattern[at] == '\0' || !strchr("*+-?", pattern[at])) continue;
        const char quantifier = pattern[at++];
        if (at + strspn(pattern + at, ")") == length) { /* nothing after it can fail, so it never backs up */
            return (ways * (1 + scans * subject) + subject) * (double)length;
        }
        ways *= quantifier == '?' ? 2 : 1 + subject / ++stretchy;
    }
    return ways * (1 + scans * subject) * (double)(length + 1);
}

static double matching_work(lua_State *lua, bool may_anchor) {
    size_t subject, length;
    (void)luaL_checklstring(lua, 1, &subject);
    const char *pattern = luaL_checklstring(lua, 2, &length);
    const bool anchored = may_anchor && pattern[0] == '^';
    return worst_matching(pattern + anchored, length - anchored, (double)subject, anchored) / CAROM_BYTES_PER_WORK;
}

static int string_match(lua_State *lua) {
    carom_charge(lua, matching_work(lua, true));
    return carom_call_wrapped_reader(lua);
}

static int string_find(lua_State *lua) {
    if (!lua_toboolean(lua, 4)) return string_match(lua);
    size_t subject, length;
    (void)luaL_checklstring(lua, 1, &subject);
    (void)luaL_checklstring(lua, 2, &length);
    carom_charge(lua, (double)subject * (double)length / (4 * CAROM_BYTES_PER_WORK));
    return carom_call_wrapped_reader(lua);
}

/* Its upvalues are Lua's iterator, or nil once that is done, and a count of calls by which the guard sees it move. */
static int next_match(lua_State *lua) {
    lua_settop(lua, 0);
    if (lua_isnil(lua, lua_upvalueindex(1))) return 0;
    lua_pushinteger(lua, lua_tointeger(lua, lua_upvalueindex(2)) + 1);
    lua_replace(lua, lua_upvalueindex(2));
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushnil(lua); /* it counts as done until it has succeeded, since only one failure was paid for */
    lua_replace(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, LUA_MULTRET);
    if (lua_gettop(lua) > 1) lua_copy(lua, 1, lua_upvalueindex(1));
    return lua_gettop(lua) - 1;
}

static int string_gmatch(lua_State *lua) {
    carom_charge(lua, matching_work(lua, false));
    (void)carom_call_wrapped_reader(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_match, 2);
    return 1;
}

/* Stands in for gsub's table or function, which is its upvalue, to charge for what that gives. */
static int replace_match(lua_State *lua) {
    if (lua_istable(lua, lua_upvalueindex(1))) {
        lua_settop(lua, 1);
        (void)lua_gettable(lua, lua_upvalueindex(1));
    } else {
        lua_pushvalue(lua, lua_upvalueindex(1));
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 1);
    }
    carom_charge(lua, 4 + (lua_type(lua, 1) == LUA_TSTRING ? (double)lua_rawlen(lua, 1) / CAROM_BYTES_PER_WORK : 0));
    return 1;
}

static int string_gsub(lua_State *lua) {
    carom_charge(lua, matching_work(lua, true));
    if (lua_istable(lua, 3) || lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_pushcclosure(lua, replace_match, 1);
        lua_replace(lua, 3);
    } else {
        size_t length;
        (void)luaL_checklstring(lua, 3, &length);
        carom_charge(lua, (double)(lua_rawlen(lua, 1) + 1) * (double)length / CAROM_BYTES_PER_WORK);
    }
    return carom_call_wrapped_reader(lua);
}

void carom_open_strings(lua_State *lua) {
    static const luaL_Reg wrappers[] = {
        {"byte", carom_call_wrapped},
        {"char", carom_call_wrapped},
        {"find", string_find},
        {"format", string_format},
        {"gmatch", string_gmatch},
        {"gsub", string_gsub},
        {"lower", carom_call_wrapped},
        {"match", string_match},
        {"rep", string_rep},
        {"reverse", carom_call_wrapped},
        {"sub", carom_call_wrapped},
        {"upper", carom_call_wrapped},
        {NULL, NULL},
    };
    (void)luaopen_string(lua); /* every string leads to this very table, so it is changed in place */
    carom_remove_functions(lua, (const char *const[]){"dump", "pack", "packsize", "unpack", NULL});
    carom_wrap_functions(lua, wrappers);
}

void carom_open_utf8(lua_State *lua) {
    static const luaL_Reg wrappers[] = {
        {"char", carom_call_wrapped_reader},
        {"codepoint", carom_call_wrapped_reader},
        {"len", carom_call_wrapped_reader},
        {"offset", carom_call_wrapped_reader},
        {NULL, NULL},
    };
    (void)luaopen_utf8(lua);
    carom_wrap_functions(lua, wrappers);
}
