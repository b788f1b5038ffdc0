/* A holder is a table or a function, and a slot is one of its keys, its metatable, or the number of an outer local. */
#include "scene/script/sandbox/guard.h"

#include <string.h>

#include "scene/script/sandbox/keys.h"

#define LEDGER "carom.ledger"     /* in the registry: a list of entries */
#define SUSPECTS "carom.suspects" /* in the registry: a list of entries, each followed by a slot */
#define METATABLE_SLOT LEDGER     /* the ledger itself serves as this slot, since no script can have it as a key */

enum { ENTRY_HOLDER = 1, ENTRY_COPY, ENTRY_NAME };
enum { MOST_SUSPECTS = 32 };

/* Where the functions below keep an entry's parts on the stack. */
enum { AT_LEDGER = 1, AT_SEEN, AT_ENTRY, AT_HOLDER, AT_COPY };

static bool is_metatable_slot(lua_State *lua, int slot) {
    if (!lua_istable(lua, slot)) return false;
    slot = lua_absindex(lua, slot);
    (void)lua_getfield(lua, LUA_REGISTRYINDEX, METATABLE_SLOT);
    const bool same = lua_rawequal(lua, slot, -1);
    lua_pop(lua, 1);
    return same;
}

static void push_slot_value(lua_State *lua, int holder, int slot) {
    if (lua_isfunction(lua, holder)) {
        (void)lua_getupvalue(lua, holder, (int)lua_tointeger(lua, slot));
    } else if (!is_metatable_slot(lua, slot)) {
        lua_pushvalue(lua, slot);
        (void)lua_rawget(lua, holder);
    } else if (!lua_getmetatable(lua, holder)) {
        lua_pushnil(lua);
    }
}

/* Pops the value. */
static void set_slot_value(lua_State *lua, int holder, int slot) {
    if (lua_isfunction(lua, holder)) {
        (void)lua_setupvalue(lua, holder, (int)lua_tointeger(lua, slot));
    } else if (is_metatable_slot(lua, slot)) {
        (void)lua_setmetatable(lua, holder);
    } else {
        lua_pushvalue(lua, slot);
        lua_insert(lua, -2);
        lua_rawset(lua, holder);
    }
}

/* Stricter than ==, since a script can tell 1 from 1.0 and 0.0 from -0.0, and kinder to NaN. */
static bool top_two_are_same(lua_State *lua) {
    if (lua_type(lua, -1) != LUA_TNUMBER || lua_type(lua, -2) != LUA_TNUMBER) return lua_rawequal(lua, -1, -2);
    if (lua_isinteger(lua, -1) != lua_isinteger(lua, -2)) return false;
    if (lua_isinteger(lua, -1)) return lua_rawequal(lua, -1, -2);
    const union {
        double number;
        uint64_t bits;
    } a = {lua_tonumber(lua, -1)}, b = {lua_tonumber(lua, -2)};
    return a.bits == b.bits;
}

static bool slot_changed(lua_State *lua, int holder, int copy, int slot) {
    push_slot_value(lua, holder, slot);
    lua_pushvalue(lua, slot);
    (void)lua_rawget(lua, copy);
    const bool same = top_two_are_same(lua);
    lua_pop(lua, 2);
    return !same;
}

/* Calls `visit` with each slot of the holder that is in use on top of the stack. It may clear or change the slot. */
static void visit_slots(lua_State *lua, void (*visit)(lua_State *lua)) {
    if (lua_isfunction(lua, AT_HOLDER)) {
        for (int i = 1; lua_getupvalue(lua, AT_HOLDER, i); i++) {
            lua_pop(lua, 1);
            lua_pushinteger(lua, i);
            visit(lua);
            lua_pop(lua, 1);
        }
        return;
    }
    for (lua_pushnil(lua); lua_next(lua, AT_HOLDER);) {
        lua_pop(lua, 1);
        visit(lua);
    }
    lua_pushvalue(lua, AT_LEDGER);
    visit(lua);
    lua_pop(lua, 1);
}

/* Calls `visit` with each entry laid out on the stack, also those that it adds. */
static void visit_entries(lua_State *lua, void (*visit)(lua_State *lua)) {
    for (lua_Integer i = 1; lua_rawgeti(lua, AT_LEDGER, i) != LUA_TNIL; i++) {
        (void)lua_rawgeti(lua, AT_ENTRY, ENTRY_HOLDER);
        (void)lua_rawgeti(lua, AT_ENTRY, ENTRY_COPY);
        visit(lua);
        lua_settop(lua, AT_SEEN);
    }
    lua_pop(lua, 1);
}

/* Pushes what the script calls a slot within its holder: a local's name, a field's, or [3]. */
static void push_slot_name(lua_State *lua, int holder, int slot) {
    if (lua_isfunction(lua, holder)) {
        const char *name = lua_getupvalue(lua, holder, (int)lua_tointeger(lua, slot));
        lua_pop(lua, 1);
        (void)lua_pushstring(lua, name[0] ? name : "iterator");
    } else if (is_metatable_slot(lua, slot)) {
        (void)lua_pushliteral(lua, ".(metatable)");
    } else {
        (void)carom_push_key_text(lua, slot);
    }
}

/* ---- Sealing ---- */

/* Pops a name, and enters the value below it in the ledger if that can hold anything and is new. */
static void enter(lua_State *lua) {
    const int name = lua_gettop(lua), value = name - 1;
    const bool holds = lua_istable(lua, value) || (lua_isfunction(lua, value) && lua_getupvalue(lua, value, 1));
    lua_pushvalue(lua, value);
    if (holds && lua_rawget(lua, AT_SEEN) == LUA_TNIL) {
        lua_pushvalue(lua, value);
        lua_pushboolean(lua, true);
        lua_rawset(lua, AT_SEEN);

        lua_createtable(lua, ENTRY_NAME, 0);
        lua_pushvalue(lua, value);
        lua_rawseti(lua, -2, ENTRY_HOLDER);
        lua_newtable(lua);
        lua_rawseti(lua, -2, ENTRY_COPY);
        lua_pushvalue(lua, name);
        lua_rawseti(lua, -2, ENTRY_NAME);
        lua_rawseti(lua, AT_LEDGER, (lua_Integer)lua_rawlen(lua, AT_LEDGER) + 1);
    }
    lua_settop(lua, value);
}

static void copy_slot(lua_State *lua) {
    const int slot = lua_gettop(lua);
    carom_charge(lua, 4);
    if (!is_metatable_slot(lua, slot)) {
        (void)lua_pushliteral(lua, "(a key)");
        enter(lua);
    }
    lua_pushvalue(lua, slot);
    push_slot_value(lua, AT_HOLDER, slot);
    if (lua_istable(lua, -1) || lua_isfunction(lua, -1)) {
        push_slot_name(lua, AT_HOLDER, slot);
        enter(lua);
    }
    lua_rawset(lua, AT_COPY);
}

static void copy_holder(lua_State *lua) {
    visit_slots(lua, copy_slot);
}

void carom_guard_seal(lua_State *lua) {
    lua_settop(lua, 0);
    (void)luaL_getsubtable(lua, LUA_REGISTRYINDEX, LEDGER);
    lua_newtable(lua);

    lua_pushglobaltable(lua);
    (void)lua_pushliteral(lua, "");
    enter(lua);
    (void)lua_pushliteral(lua, "any string leads to the string library");
    (void)lua_getmetatable(lua, -1);
    (void)lua_pushliteral(lua, "(strings)");
    enter(lua);

    lua_settop(lua, AT_SEEN);
    visit_entries(lua, copy_holder);
}

/* ---- Checking ---- */

static void repair_slot(lua_State *lua) {
    const int slot = lua_gettop(lua);
    if (!slot_changed(lua, AT_HOLDER, AT_COPY, slot)) return;
    lua_pushvalue(lua, slot);
    (void)lua_rawget(lua, AT_COPY);
    set_slot_value(lua, AT_HOLDER, slot);

    (void)luaL_getsubtable(lua, LUA_REGISTRYINDEX, SUSPECTS);
    const lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
    if (length < 2 * MOST_SUSPECTS) {
        lua_pushvalue(lua, AT_ENTRY);
        lua_rawseti(lua, -2, length + 1);
        lua_pushvalue(lua, slot);
        lua_rawseti(lua, -2, length + 2);
    }
    lua_pop(lua, 1);
}

/* The first pass finds slots that were changed or added, and the second those that were cleared. */
static void repair_holder(lua_State *lua) {
    visit_slots(lua, repair_slot);
    if (lua_isfunction(lua, AT_HOLDER)) return;
    size_t slots = 0;
    for (lua_pushnil(lua); lua_next(lua, AT_COPY); slots++) {
        lua_pop(lua, 1);
        repair_slot(lua);
    }
    carom_charge(lua, 2 * (double)slots);
}

bool carom_guard_repair(lua_State *lua) {
    lua_settop(lua, 0);
    (void)lua_getfield(lua, LUA_REGISTRYINDEX, LEDGER);
    lua_settop(lua, AT_SEEN);
    visit_entries(lua, repair_holder);
    return lua_getfield(lua, LUA_REGISTRYINDEX, SUSPECTS) != LUA_TNIL;
}

/* ---- Accusing ---- */

static const char *without_dot(const char *name) {
    return name + (name[0] == '.');
}

static void accuse(lua_State *lua, int entry, int holder, int slot) {
    (void)lua_rawgeti(lua, entry, ENTRY_NAME);
    const char *owner = without_dot(lua_tostring(lua, -1));
    push_slot_name(lua, holder, slot);
    const char *name = lua_tostring(lua, -1);
    if (strcmp(lua_isfunction(lua, holder) ? name : owner, "state") == 0) {
        carom_interpreter_stop(lua, "this 'state' is not the global one, so a rewind would not put it back; declare it "
                                    "without 'local'");
    }
    const char *place = lua_isfunction(lua, holder) ? lua_pushfstring(lua, "the outer local '%s'", name)
                        : owner[0] == '\0'          ? lua_pushfstring(lua, "the global '%s'", without_dot(name))
                                                    : lua_pushfstring(lua, "'%s%s'", owner, name);
    carom_interpreter_stop(lua, lua_pushfstring(lua,
                                                "a callback sets %s, which a rewind would not put back; keep it in the "
                                                "global table 'state', or in a local of the callback",
                                                place));
}

static void check_suspects(lua_State *lua, bool changed_only) {
    (void)lua_getfield(lua, LUA_REGISTRYINDEX, SUSPECTS);
    const int list = lua_gettop(lua), entry = list + 1, slot = list + 2, holder = list + 3, copy = list + 4;
    for (lua_Integer i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i += 2) {
        (void)lua_rawgeti(lua, list, i + 1);
        (void)lua_rawgeti(lua, entry, ENTRY_HOLDER);
        (void)lua_rawgeti(lua, entry, ENTRY_COPY);
        if (!changed_only || slot_changed(lua, holder, copy, slot)) accuse(lua, entry, holder, slot);
        lua_settop(lua, list);
    }
    lua_settop(lua, list - 1);
}

void carom_guard_watch(lua_State *lua) {
    check_suspects(lua, true);
}

void carom_guard_accuse(lua_State *lua) {
    check_suspects(lua, false);
}
