/* Tables are numbered as they are first met and written one after another, each as its sorted pairs and an end mark.
 * Nothing recurses, so any depth will do. */
#include "scene/script/sandbox/state.h"

#include <string.h>

#include "scene/script/sandbox/keys.h"

enum { MOST_BYTES = 4 << 20, LONGEST_PATH = 12, WORK_PER_VALUE = 4 };

/* ---- Packing ---- */

typedef struct packer {
    lua_State *lua;
    carom_heap *heap;
    carom_bytes *bytes;
    int tables;        /* on the stack: each table by its number, and each number by its table */
    int parents, keys; /* on the stack, by number: where each table was first met */
    uint32_t count, current;
} packer;

static void put(packer *out, const void *data, size_t size) {
    const size_t start = out->bytes->count;
    if (start + size > MOST_BYTES) (void)luaL_error(out->lua, "'state' has grown beyond 4 MiB");
    if (!carom_resize(out->heap, out->bytes, start + size)) (void)luaL_error(out->lua, "out of memory");
    if (size > 0) memcpy(out->bytes->items + start, data, size);
}

static void put_tagged(packer *out, carom_state_tag kind, const void *data, size_t size) {
    put(out, &(uint8_t){(uint8_t)kind}, 1);
    put(out, data, size);
}

/* Blames the table being written, or with `key` above zero, its value at that key. */
static void refuse(const packer *out, int key, const char *problem) {
    lua_State *lua = out->lua;
    const char *path = key > 0 ? carom_push_key_text(lua, key) : "";
    lua_Integer table = out->current;
    for (int depth = 0; table > 1 && depth < LONGEST_PATH; depth++) {
        luaL_checkstack(lua, 4, NULL);
        (void)lua_rawgeti(lua, out->keys, table);
        path = lua_pushfstring(lua, "%s%s", carom_push_key_text(lua, -1), path);
        (void)lua_rawgeti(lua, out->parents, table);
        table = lua_tointeger(lua, -1);
    }
    (void)luaL_error(lua,
                     "state%s%s %s; 'state' holds only numbers, strings, booleans, vectors, rotations, things "
                     "and plain tables of those",
                     table > 1 ? "..." : "", path, problem);
}

static uint32_t number_table(packer *out, int table, int key) {
    lua_State *lua = out->lua;
    lua_pushvalue(lua, table);
    (void)lua_rawget(lua, out->tables);
    const uint32_t known = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (known > 0) return known;

    const uint32_t number = ++out->count;
    lua_pushvalue(lua, table);
    lua_pushinteger(lua, number);
    lua_rawset(lua, out->tables);
    lua_pushvalue(lua, table);
    lua_rawseti(lua, out->tables, number);
    lua_pushinteger(lua, out->current);
    lua_rawseti(lua, out->parents, number);
    lua_pushvalue(lua, key);
    lua_rawseti(lua, out->keys, number);
    return number;
}

static void put_value(packer *out, int value, int key) {
    lua_State *lua = out->lua;
    const int type = lua_type(lua, value);
    if (type == LUA_TBOOLEAN) {
        put_tagged(out, lua_toboolean(lua, value) ? CAROM_STATE_TRUE : CAROM_STATE_FALSE, NULL, 0);
    } else if (lua_isinteger(lua, value)) {
        put_tagged(out, CAROM_STATE_INTEGER, &(lua_Integer){lua_tointeger(lua, value)}, sizeof(lua_Integer));
    } else if (type == LUA_TNUMBER) {
        put_tagged(out, CAROM_STATE_FLOAT, &(lua_Number){lua_tonumber(lua, value)}, sizeof(lua_Number));
    } else if (type == LUA_TSTRING) {
        const uint32_t length = (uint32_t)lua_rawlen(lua, value);
        put_tagged(out, CAROM_STATE_STRING, &length, sizeof length);
        put(out, lua_tostring(lua, value), length);
    } else if (type == LUA_TLIGHTUSERDATA) {
        put_tagged(out, CAROM_STATE_THING, &(void *){lua_touserdata(lua, value)}, sizeof(void *));
    } else if (type == LUA_TTABLE) {
        put_tagged(out, CAROM_STATE_TABLE, &(uint32_t){number_table(out, value, key)}, sizeof(uint32_t));
    } else if (carom_test_vector(lua, value)) {
        put_tagged(out, CAROM_STATE_VECTOR, lua_touserdata(lua, value), sizeof(double3));
    } else if (carom_test_rotation(lua, value)) {
        put_tagged(out, CAROM_STATE_ROTATION, lua_touserdata(lua, value), sizeof(carom_quaternion));
    } else {
        refuse(out, key, lua_pushfstring(lua, "is a %s", lua_typename(lua, type)));
    }
}

static void put_table(packer *out) {
    lua_State *lua = out->lua;
    (void)lua_rawgeti(lua, out->tables, out->current);
    const int table = lua_gettop(lua), keys = table + 1, key = table + 2, value = table + 3;
    if (lua_getmetatable(lua, table)) refuse(out, 0, "has a metatable");
    const lua_Integer count = carom_push_sorted_keys(lua, table);
    if (count < 0) refuse(out, 0, "has a key that is not a number, a string, a boolean or a thing");
    carom_charge(lua, WORK_PER_VALUE * (double)(count + 1));
    for (lua_Integer i = 1; i <= count; i++) {
        (void)lua_rawgeti(lua, keys, i);
        lua_pushvalue(lua, key);
        (void)lua_rawget(lua, table);
        put_value(out, key, key);
        put_value(out, value, key);
        lua_settop(lua, keys);
    }
    put_tagged(out, CAROM_STATE_END, NULL, 0);
    lua_settop(lua, table - 1);
}

void carom_state_pack(lua_State *lua, carom_heap *heap, carom_bytes *bytes) {
    const int root = lua_gettop(lua);
    if (!lua_istable(lua, root)) (void)luaL_error(lua, "'state' must be a table, not a %s", luaL_typename(lua, root));
    packer out = {lua, heap, bytes, .tables = root + 1, .parents = root + 2, .keys = root + 3};
    lua_newtable(lua);
    lua_newtable(lua);
    lua_newtable(lua);
    bytes->count = 0;
    for (out.current = number_table(&out, root, root); out.current <= out.count; out.current++) {
        put_table(&out);
    }
    carom_charge(lua, (double)bytes->count / CAROM_BYTES_PER_WORK);
    lua_settop(lua, root - 1);
}

/* ---- Unpacking ---- */

static const uint8_t *take(const uint8_t *next, void *data, size_t size) {
    memcpy(data, next, size);
    return next + size;
}

const uint8_t *carom_state_read(const uint8_t *next, carom_state_item *item) {
    item->tag = *next++;
    switch (item->tag) {
    case CAROM_STATE_INTEGER:
        return take(next, &item->integer, sizeof item->integer);
    case CAROM_STATE_FLOAT:
        return take(next, &item->number, sizeof item->number);
    case CAROM_STATE_STRING:
        next = take(next, &item->string.length, sizeof item->string.length);
        item->string.bytes = (const char *)next;
        return next + item->string.length;
    case CAROM_STATE_THING:
        return take(next, (void *)&item->thing, sizeof item->thing);
    case CAROM_STATE_VECTOR:
        return take(next, &item->vector, sizeof item->vector);
    case CAROM_STATE_ROTATION:
        return take(next, &item->rotation, sizeof item->rotation);
    case CAROM_STATE_TABLE:
        return take(next, &item->table, sizeof item->table);
    default:
        return next;
    }
}

void carom_push_numbered_table(lua_State *lua, int tables, lua_Integer number) {
    if (lua_rawgeti(lua, tables, number) != LUA_TNIL) return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, tables, number);
}

static const uint8_t *push_item(lua_State *lua, const uint8_t *next, int tables) {
    carom_state_item item;
    next = carom_state_read(next, &item);
    switch (item.tag) {
    case CAROM_STATE_INTEGER:
        lua_pushinteger(lua, item.integer);
        break;
    case CAROM_STATE_FLOAT:
        lua_pushnumber(lua, item.number);
        break;
    case CAROM_STATE_STRING:
        (void)lua_pushlstring(lua, item.string.bytes, item.string.length);
        break;
    case CAROM_STATE_THING:
        lua_pushlightuserdata(lua, item.thing);
        break;
    case CAROM_STATE_VECTOR:
        carom_push_vector(lua, item.vector);
        break;
    case CAROM_STATE_ROTATION:
        carom_push_rotation(lua, item.rotation);
        break;
    case CAROM_STATE_TABLE:
        carom_push_numbered_table(lua, tables, item.table);
        break;
    default:
        lua_pushboolean(lua, item.tag == CAROM_STATE_TRUE);
    }
    return next;
}

void carom_state_unpack(lua_State *lua, const carom_bytes *bytes) {
    lua_newtable(lua);
    const int tables = lua_gettop(lua);
    const uint8_t *next = bytes->items;
    for (uint32_t number = 1; next < bytes->items + bytes->count; number++, next++) {
        carom_push_numbered_table(lua, tables, number);
        while (*next != CAROM_STATE_END) {
            next = push_item(lua, next, tables);
            next = push_item(lua, next, tables);
            lua_rawset(lua, -3);
        }
        lua_pop(lua, 1);
    }
    carom_push_numbered_table(lua, tables, 1);
    lua_remove(lua, tables);
}
