/* A thing is a light userdata whose bits are its handle. So it costs no memory, == works, and it can be a key. */
#include <string.h>

#include "scene/io/spelling.h"
#include "scene/script/binding/binding.h"
#include "scene/script/library/library.h"
#include "scene/script/sandbox/keys.h"

#define GROUP "field group"

enum { GENERATION_BITS = 32, SLOT_BITS = 26 };
enum { WORK_TO_GET = 20, WORK_TO_SET = 60, WORK_TO_REMOVE = 200, LONGEST_FIELD = 64 };

_Static_assert(sizeof(void *) == sizeof(uint64_t), "a handle must fit in a pointer");

typedef union thing_bits {
    uint64_t bits;
    void *pointer;
} thing_bits;

void carom_push_thing(lua_State *lua, carom_thing thing) {
    if (thing.kind == CAROM_KIND_NONE) {
        lua_pushnil(lua);
        return;
    }
    const uint64_t place = (uint64_t)thing.kind << SLOT_BITS | thing.slot;
    lua_pushlightuserdata(lua, (thing_bits){place << GENERATION_BITS | thing.generation}.pointer);
}

carom_thing carom_thing_in_pointer(void *pointer) {
    const uint64_t bits = (thing_bits){.pointer = pointer}.bits;
    const uint32_t place = (uint32_t)(bits >> GENERATION_BITS);
    return (carom_thing){(carom_kind)(place >> SLOT_BITS), place & (CAROM_BIT(SLOT_BITS) - 1), (uint32_t)bits};
}

carom_thing carom_to_thing(lua_State *lua, int index) {
    return lua_islightuserdata(lua, index) ? carom_thing_in_pointer(lua_touserdata(lua, index)) : (carom_thing){0};
}

static const char *kind_name(carom_kind kind) {
    return carom_kind_describe(kind)->name;
}

static void check_exists(lua_State *lua, carom_thing thing) {
    if (carom_thing_exists(carom_check_host(lua)->scene, thing)) return;
    (void)luaL_error(lua, "this %s has been removed", kind_name(thing.kind));
}

static void refuse_self(lua_State *lua) {
    (void)luaL_error(lua, "a method needs its thing; call it with a colon, as in ball:remove()");
}

carom_thing carom_check_thing(lua_State *lua, int index) {
    if (!lua_islightuserdata(lua, index)) refuse_self(lua);
    const carom_thing thing = carom_to_thing(lua, index);
    check_exists(lua, thing);
    return thing;
}

/* ---- Fields ---- */

static bool starts_with_part(const char *name, const char *part) {
    const size_t length = strlen(part);
    return strncmp(name, part, length) == 0 && name[length] == '.';
}

bool carom_thing_is_within(const carom_scene *scene, carom_thing thing, const char *scope) {
    if (starts_with_part(carom_thing_name(scene, thing), scope)) return true;
    carom_value end;
    return thing.kind == CAROM_KIND_STICK && carom_thing_get(scene, thing, "a", &end, NULL) &&
           starts_with_part(carom_thing_name(scene, end.link.thing), scope);
}

bool carom_is_field_group(carom_kind kind, uint32_t variant, const char *name) {
    const carom_kind_info *info = carom_kind_describe(kind);
    for (size_t i = 0; i < info->field_count; i++) {
        if (carom_field_applies(&info->fields[i], variant) && starts_with_part(info->fields[i].name, name)) return true;
    }
    return false;
}

int carom_refuse_field(lua_State *lua, carom_kind kind, uint32_t variant, const char *name) {
    const carom_kind_info *info = carom_kind_describe(kind);
    carom_guess guess = {.word = name};
    for (size_t i = 0; i < info->field_count; i++) {
        if (carom_field_applies(&info->fields[i], variant)) carom_guess_consider(&guess, info->fields[i].name);
    }
    if (!guess.nearest) return luaL_error(lua, "this %s has no field '%s'", info->name, name);
    return luaL_error(lua, "this %s has no field '%s'; did you mean '%s'?", info->name, name, guess.nearest);
}

/* What `joint.motor` gives, so that `joint.motor.speed` can be read and set. */
typedef struct field_group {
    carom_thing thing;
    char name[LONGEST_FIELD];
} field_group;

static int get_field(lua_State *lua, carom_thing thing, const char *name) {
    const carom_scene *scene = carom_check_host(lua)->scene;
    carom_charge(lua, WORK_TO_GET);
    const uint32_t variant = carom_thing_variant(scene, thing);
    const carom_field *field = carom_kind_field(thing.kind, variant, name);
    if (field) {
        carom_value value;
        carom_error error;
        carom_check_done(lua, carom_thing_get(scene, thing, name, &value, &error), &error);
        carom_push_value(lua, field, &value);
        return 1;
    }
    if (!carom_is_field_group(thing.kind, variant, name)) return carom_refuse_field(lua, thing.kind, variant, name);
    field_group *group = lua_newuserdatauv(lua, sizeof *group, 0);
    group->thing = thing;
    (void)snprintf(group->name, sizeof group->name, "%s", name);
    luaL_setmetatable(lua, GROUP);
    return 1;
}

static void set_field(lua_State *lua, carom_thing thing, const char *name, int index);

static void set_group(lua_State *lua, carom_thing thing, const char *name, int table) {
    const lua_Integer count = lua_istable(lua, table) ? carom_push_sorted_keys(lua, table) : -1;
    if (count < 0) (void)luaL_error(lua, "%s must be a table of its fields", name);
    const int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        (void)lua_rawgeti(lua, keys, i);
        const char *nested = lua_pushfstring(lua, "%s%s", name, carom_push_key_text(lua, -1));
        lua_pushvalue(lua, keys + 1);
        (void)lua_rawget(lua, table);
        set_field(lua, thing, nested, lua_gettop(lua));
        lua_settop(lua, keys);
    }
}

static void set_field(lua_State *lua, carom_thing thing, const char *name, int index) {
    const carom_host *host = carom_check_host(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    carom_charge(lua, WORK_TO_SET);
    const uint32_t variant = carom_thing_variant(host->scene, thing);
    const carom_field *field = carom_kind_field(thing.kind, variant, name);
    if (!field) {
        if (!carom_is_field_group(thing.kind, variant, name)) (void)carom_refuse_field(lua, thing.kind, variant, name);
        set_group(lua, thing, name, index);
        return;
    }
    const size_t loose = host->journal->loose_things.count;
    const carom_value value = carom_check_value(lua, index, field);
    carom_error error;
    carom_check_done(lua, carom_journal_note_field(host->journal, thing, field, &error), &error);
    carom_check_done(lua, carom_thing_set(host->scene, thing, name, value, &error), &error);
    host->journal->loose_things.count = loose;
}

static const char *check_nested_name(lua_State *lua, carom_thing *thing) {
    const field_group *group = luaL_checkudata(lua, 1, GROUP);
    check_exists(lua, group->thing);
    *thing = group->thing;
    return lua_pushfstring(lua, "%s.%s", group->name, luaL_checkstring(lua, 2));
}

static int group_index(lua_State *lua) {
    carom_thing thing;
    const char *name = check_nested_name(lua, &thing);
    return get_field(lua, thing, name);
}

static int group_assign(lua_State *lua) {
    carom_thing thing;
    const char *name = check_nested_name(lua, &thing);
    set_field(lua, thing, name, 3);
    return 0;
}

/* ---- What every thing has ---- */

/* Its upvalue is the table of methods. */
static int thing_index(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 2);
    const carom_scene *scene = carom_check_host(lua)->scene;
    const carom_thing thing = carom_to_thing(lua, 1);
    if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
    if (strcmp(name, "kind") == 0) {
        (void)lua_pushstring(lua, kind_name(thing.kind));
    } else if (strcmp(name, "exists") == 0) {
        lua_pushboolean(lua, carom_thing_exists(scene, thing));
    } else if (strcmp(name, "name") == 0) {
        carom_push_name(lua, carom_thing_name(scene, thing));
    } else {
        return get_field(lua, carom_check_thing(lua, 1), name);
    }
    return 1;
}

static int thing_assign(lua_State *lua) {
    set_field(lua, carom_check_thing(lua, 1), luaL_checkstring(lua, 2), 3);
    return 0;
}

static int thing_text(lua_State *lua) {
    const carom_thing thing = carom_to_thing(lua, 1);
    const char *name = carom_thing_name(carom_check_host(lua)->scene, thing);
    (void)lua_pushfstring(lua, name[0] ? "%s \"%s\"" : "%s", kind_name(thing.kind), name);
    return 1;
}

/* Removing twice is harmless, since several events of one step may name the same thing. */
static int thing_remove(lua_State *lua) {
    const carom_host *host = carom_check_host(lua);
    if (!lua_islightuserdata(lua, 1)) refuse_self(lua);
    const carom_thing thing = carom_to_thing(lua, 1);
    carom_charge(lua, WORK_TO_REMOVE);
    if (!carom_thing_exists(host->scene, thing)) return 0;
    carom_error error;
    carom_check_done(lua, carom_journal_note_all(host->journal, &error), &error);
    carom_check_done(lua, carom_thing_remove(host->scene, thing, &error), &error);
    return 0;
}

static void hide_metatable(lua_State *lua, const char *name) {
    (void)lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
}

void carom_open_things(lua_State *lua) {
    (void)luaL_newmetatable(lua, GROUP);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__index", group_index}, {"__newindex", group_assign}, {NULL, NULL}}, 0);
    hide_metatable(lua, GROUP);

    lua_pushlightuserdata(lua, NULL); /* all light userdata share one metatable */
    (void)luaL_newmetatable(lua, "thing");
    static const luaL_Reg operators[] = {
        {"__newindex", thing_assign}, {"__tostring", thing_text}, {"__concat", carom_join_as_text}, {NULL, NULL}};
    luaL_setfuncs(lua, operators, 0);
    hide_metatable(lua, "thing");
    lua_newtable(lua);
    luaL_setfuncs(lua, carom_push_methods, 0);
    lua_pushcfunction(lua, thing_remove);
    lua_setfield(lua, -2, "remove");
    lua_pushcclosure(lua, thing_index, 1);
    lua_setfield(lua, -2, "__index");
    (void)lua_setmetatable(lua, -2);
    lua_pop(lua, 2);
}
