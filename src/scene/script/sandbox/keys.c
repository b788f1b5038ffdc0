#include "scene/script/sandbox/keys.h"

#include <stdlib.h>
#include <string.h>

typedef enum key_rank { RANK_NUMBER, RANK_STRING, RANK_THING, RANK_BOOLEAN, RANK_NONE } key_rank;

typedef struct sort_key {
    key_rank rank;
    double number;
    lua_Integer exact; /* tells apart integers that round to one double; also a boolean, a thing or a length */
    const char *bytes; /* of a string */
    lua_Integer place; /* in the unsorted list */
} sort_key;

static sort_key key_at(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        const lua_Integer exact = lua_isinteger(lua, index) ? lua_tointeger(lua, index) : LUA_MAXINTEGER;
        return (sort_key){.rank = RANK_NUMBER, .number = lua_tonumber(lua, index), .exact = exact};
    }
    case LUA_TSTRING:
        return (sort_key){RANK_STRING, .exact = (lua_Integer)lua_rawlen(lua, index), .bytes = lua_tostring(lua, index)};
    case LUA_TLIGHTUSERDATA:
        return (sort_key){.rank = RANK_THING, .exact = (lua_Integer)(uintptr_t)lua_touserdata(lua, index)};
    case LUA_TBOOLEAN:
        return (sort_key){.rank = RANK_BOOLEAN, .exact = lua_toboolean(lua, index)};
    default:
        return (sort_key){.rank = RANK_NONE};
    }
}

static int compare_keys(const void *first, const void *second) {
    const sort_key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    if (a->rank == RANK_STRING) {
        const int order = memcmp(a->bytes, b->bytes, (size_t)(a->exact < b->exact ? a->exact : b->exact));
        if (order != 0) return order;
    }
    return (a->exact > b->exact) - (a->exact < b->exact);
}

bool carom_key_has_order(lua_State *lua, int index) {
    return key_at(lua, index).rank != RANK_NONE;
}

/* Replaces the list on top of the stack with a sorted one. */
static void sort_list(lua_State *lua, lua_Integer count) {
    sort_key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    bool sorted = true;
    double bytes = 0;
    for (lua_Integer i = 0; i < count; i++) {
        (void)lua_rawgeti(lua, -2, i + 1);
        keys[i] = key_at(lua, -1);
        keys[i].place = i + 1;
        lua_pop(lua, 1);
        if (keys[i].rank == RANK_STRING) bytes += (double)keys[i].exact;
        sorted = sorted && (i == 0 || compare_keys(&keys[i - 1], &keys[i]) < 0);
    }
    /* The price does not depend on `sorted`, which may differ from run to run. */
    carom_charge(lua, 8 * (double)count + bytes);
    if (!sorted) qsort(keys, (size_t)count, sizeof *keys, compare_keys);

    lua_createtable(lua, (int)count, 0);
    for (lua_Integer i = 0; i < count; i++) {
        (void)lua_rawgeti(lua, -3, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

lua_Integer carom_push_sorted_keys(lua_State *lua, int table) {
    table = lua_absindex(lua, table);
    lua_newtable(lua);
    lua_Integer count = 0;
    lua_pushnil(lua);
    while (lua_next(lua, table)) {
        lua_pop(lua, 1);
        if (!carom_key_has_order(lua, -1)) {
            lua_remove(lua, -2);
            return -1;
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    if (count > 1) sort_list(lua, count);
    return count;
}

void carom_push_next_key(lua_State *lua, int table, int after) {
    const bool from_start = lua_isnil(lua, after);
    const sort_key floor = key_at(lua, after);
    sort_key least = {.rank = RANK_NONE};
    double work = 0;
    lua_pushnil(lua); /* the least so far */
    lua_pushnil(lua);
    while (lua_next(lua, table)) {
        lua_pop(lua, 1);
        const sort_key key = key_at(lua, -1);
        work += key.rank == RANK_STRING ? 2 + (double)key.exact / CAROM_BYTES_PER_WORK : 2;
        if (key.rank == RANK_NONE) {
            lua_remove(lua, -2);
            return;
        }
        if ((from_start || compare_keys(&key, &floor) > 0) && compare_keys(&key, &least) < 0) {
            least = key;
            lua_copy(lua, -1, -2);
        }
    }
    carom_charge(lua, work);
}

const char *carom_push_key_text(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        char text[64];
        (void)snprintf(text, sizeof text, ".%s", lua_tostring(lua, index));
        return lua_pushstring(lua, text);
    }
    if (lua_isinteger(lua, index)) return lua_pushfstring(lua, "[%I]", lua_tointeger(lua, index));
    if (lua_type(lua, index) == LUA_TNUMBER) return lua_pushfstring(lua, "[%f]", lua_tonumber(lua, index));
    return lua_pushliteral(lua, "[...]");
}
