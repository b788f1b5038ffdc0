/* Tables are numbered as they are first met and written one after another, each as its sorted pairs and an end mark.
 * Nothing recurses, so any depth will do. */
#include "scene/script/sandbox/state.h"

#include <string.h>

#include "scene/script/library/vectors.h"
#include "scene/script/sandbox/keys.h"

enum { MOST_BYTES = 4 << 20, LONGEST_PATH = 12, WORK_PER_VALUE = 4 };

typedef enum tag {
    TAG_END,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_THING,
    TAG_VECTOR,
    TAG_ROTATION,
    TAG_TABLE,
} tag;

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

static void put_tagged(packer *out, tag kind, const void *data, size_t size) {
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
        put_tagged(out, lua_toboolean(lua, value) ? TAG_TRUE : TAG_FALSE, NULL, 0);
    } else if (lua_isinteger(lua, value)) {
        put_tagged(out, TAG_INTEGER, &(lua_Integer){lua_tointeger(lua, value)}, sizeof(lua_Integer));
    } else if (type == LUA_TNUMBER) {
        put_tagged(out, TAG_FLOAT, &(lua_Number){lua_tonumber(lua, value)}, sizeof(lua_Number));
    } else if (type == LUA_TSTRING) {
        const uint32_t length = (uint32_t)lua_rawlen(lua, value);
        put_tagged(out, TAG_STRING, &length, sizeof length);
        put(out, lua_tostring(lua, value), length);
    } else if (type == LUA_TLIGHTUSERDATA) {
        put_tagged(out, TAG_THING, &(void *){lua_touserdata(lua, value)}, sizeof(void *));
    } else if (type == LUA_TTABLE) {
        put_tagged(out, TAG_TABLE, &(uint32_t){number_table(out, value, key)}, sizeof(uint32_t));
    } else if (carom_test_vector(lua, value)) {
        put_tagged(out, TAG_VECTOR, lua_touserdata(lua, value), sizeof(double3));
    } else if (carom_test_rotation(lua, value)) {
        put_tagged(out, TAG_ROTATION, lua_touserdata(lua, value), sizeof(carom_quaternion));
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
    put_tagged(out, TAG_END, NULL, 0);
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

typedef struct unpacker {
    lua_State *lua;
    const uint8_t *next;
    int tables; /* on the stack: each table by its number */
} unpacker;

static void take(unpacker *in, void *data, size_t size) {
    memcpy(data, in->next, size);
    in->next += size;
}

static void push_numbered_table(const unpacker *in, uint32_t number) {
    if (lua_rawgeti(in->lua, in->tables, number) != LUA_TNIL) return;
    lua_pop(in->lua, 1);
    lua_newtable(in->lua);
    lua_pushvalue(in->lua, -1);
    lua_rawseti(in->lua, in->tables, number);
}

static void push_value(unpacker *in) {
    lua_State *lua = in->lua;
    union {
        lua_Integer integer;
        lua_Number number;
        uint32_t count;
        void *thing;
        double3 vector;
        carom_quaternion rotation;
    } data;
    const tag kind = *in->next++;
    switch (kind) {
    case TAG_INTEGER:
        take(in, &data, sizeof data.integer);
        lua_pushinteger(lua, data.integer);
        break;
    case TAG_FLOAT:
        take(in, &data, sizeof data.number);
        lua_pushnumber(lua, data.number);
        break;
    case TAG_STRING:
        take(in, &data, sizeof data.count);
        (void)lua_pushlstring(lua, (const char *)in->next, data.count);
        in->next += data.count;
        break;
    case TAG_THING:
        take(in, &data, sizeof data.thing);
        lua_pushlightuserdata(lua, data.thing);
        break;
    case TAG_VECTOR:
        take(in, &data, sizeof data.vector);
        carom_push_vector(lua, data.vector);
        break;
    case TAG_ROTATION:
        take(in, &data, sizeof data.rotation);
        carom_push_rotation(lua, data.rotation);
        break;
    case TAG_TABLE:
        take(in, &data, sizeof data.count);
        push_numbered_table(in, data.count);
        break;
    default:
        lua_pushboolean(lua, kind == TAG_TRUE);
    }
}

void carom_state_unpack(lua_State *lua, const carom_bytes *bytes) {
    lua_newtable(lua);
    unpacker in = {lua, bytes->items, lua_gettop(lua)};
    for (uint32_t number = 1; in.next < bytes->items + bytes->count; number++, in.next++) {
        push_numbered_table(&in, number);
        while (*in.next != TAG_END) {
            push_value(&in);
            push_value(&in);
            lua_rawset(lua, -3);
        }
        lua_pop(lua, 1);
    }
    push_numbered_table(&in, 1);
    lua_remove(lua, in.tables);
}
