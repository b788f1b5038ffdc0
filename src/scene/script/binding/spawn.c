/* Makes a thing of any kind from a table. */
#include <string.h>

#include "scene/script/binding/binding.h"
#include "scene/script/sandbox/keys.h"

enum { WORK_TO_SPAWN = 1000, WORK_PER_PIECE = 50 };

typedef struct spawning {
    carom_record *record;
    carom_kind kind;
    double pieces; /* the product of its counts, such as a cloth's rows and columns */
} spawning;

static void set_in_record(lua_State *lua, spawning *spawn, const carom_field *field, int index) {
    carom_value value = carom_check_value(lua, index, field);
    const char *scope = carom_check_host(lua)->scope;
    if (strcmp(field->name, "name") == 0 && scope[0] && value.text[0]) {
        value.text = lua_pushfstring(lua, "%s.%s", scope, value.text);
    }
    if (field->type == CAROM_VALUE_INTEGER && field->role != CAROM_ROLE_BITS) spawn->pieces *= value.integer + 1.0;
    carom_error error;
    carom_check_done(lua, carom_record_set(spawn->record, field->name, value, &error), &error);
}

/* The variant decides what the other keys mean, so it is read first. */
static void read_variant(lua_State *lua, spawning *spawn, int table) {
    const carom_kind_info *info = carom_kind_describe(spawn->kind);
    for (size_t i = 0; i < info->field_count; i++) {
        if (!info->fields[i].variant) continue;
        (void)lua_pushstring(lua, info->fields[i].name);
        if (lua_rawget(lua, table) != LUA_TNIL) set_in_record(lua, spawn, &info->fields[i], lua_gettop(lua));
    }
}

/* `group` is the name that its keys are nested in, or "". */
static void read_fields(lua_State *lua, spawning *spawn, int table, const char *group) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const lua_Integer count = carom_push_sorted_keys(lua, table);
    const int keys = lua_gettop(lua), key = keys + 1, value = keys + 2;
    const uint32_t variant = carom_record_variant(spawn->record);
    for (lua_Integer i = 1; i <= count || count < 0; i++) {
        if (count < 0 || lua_rawgeti(lua, keys, i) != LUA_TSTRING) (void)luaL_error(lua, "fields must have names");
        lua_pushvalue(lua, key);
        (void)lua_rawget(lua, table);
        const char *name = lua_pushfstring(lua, "%s%s%s", group, group[0] ? "." : "", lua_tostring(lua, key));
        const carom_field *field = carom_kind_field(spawn->kind, variant, name);
        if (field) {
            set_in_record(lua, spawn, field, value);
        } else if (lua_istable(lua, value) && carom_is_field_group(spawn->kind, variant, name)) {
            read_fields(lua, spawn, value, name);
        } else {
            (void)carom_refuse_field(lua, spawn->kind, variant, name);
        }
        lua_settop(lua, keys);
    }
}

static void check_room(lua_State *lua, const carom_scene *scene) {
    const carom_world *world = carom_scene_world(scene);
    const size_t things =
        carom_body_count(world) + carom_joint_count(world) + carom_particle_count(world) + carom_stick_count(world);
    if (things >= carom_interpreter_of(lua)->meter->limits.things) {
        (void)luaL_error(lua, "the scene holds as many things as scripts may make");
    }
}

/* The journal holds the record, which an error would otherwise leak. */
static carom_record *borrow_record(lua_State *lua, carom_journal *journal, carom_kind kind) {
    if (!carom_reserve_more(&journal->heap, &journal->loose_records, 1)) (void)luaL_error(lua, "out of memory");
    carom_error error;
    carom_record *record = carom_record_create(kind, &error);
    carom_check_done(lua, record != NULL, &error);
    carom_append(&journal->loose_records, record);
    return record;
}

/* Its arguments are the table and the kind. */
static int spawn_from_table(lua_State *lua) {
    const carom_host *host = carom_check_host(lua);
    const carom_kind kind = (carom_kind)lua_tointeger(lua, 2);
    carom_charge(lua, WORK_TO_SPAWN);
    check_room(lua, host->scene);
    carom_error error;
    carom_check_done(lua, carom_journal_note_all(host->journal, &error), &error);

    const size_t loose = host->journal->loose_things.count;
    spawning spawn = {borrow_record(lua, host->journal, kind), kind, .pieces = 1};
    read_variant(lua, &spawn, 1);
    read_fields(lua, &spawn, 1, "");
    carom_charge(lua, WORK_PER_PIECE * spawn.pieces);
    const carom_thing thing = carom_thing_create(host->scene, spawn.record, &error);
    carom_check_done(lua, thing.kind != CAROM_KIND_NONE, &error);
    host->journal->loose_things.count = loose;
    carom_push_thing(lua, thing);
    return 1;
}

/* Going through Lua bounds the depth of shapes within shapes. */
carom_thing carom_spawn(lua_State *lua, carom_kind kind, int index) {
    lua_pushcfunction(lua, spawn_from_table);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, kind);
    lua_call(lua, 2, 1);
    const carom_thing thing = carom_to_thing(lua, -1);
    lua_pop(lua, 1);
    return thing;
}
