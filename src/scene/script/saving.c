#include "scene/script/saving.h"

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "model/io/number.h"
#include "scene/live/live.h"
#include "scene/script/sandbox/state.h"

/* ---- Writing ---- */

typedef struct writer {
    carom_capture *capture;
    carom_heap heap;
    carom_bytes text;
    bool failed; /* for want of memory */
} writer;

__attribute__((format(printf, 2, 3))) static void put(writer *out, const char *format, ...) {
    enum { LONGEST_PIECE = 96 };
    out->failed = out->failed || !carom_reserve_more(&out->heap, &out->text, LONGEST_PIECE);
    if (out->failed) return;
    va_list arguments;
    va_start(arguments, format);
    out->text.count += (size_t)vsnprintf((char *)out->text.items + out->text.count, LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static void put_float(writer *out, double number) {
    if (!isfinite(number)) {
        put(out, "%s/0", isnan(number) ? "0" : number > 0 ? "1" : "-1");
        return;
    }
    const carom_number_text digits = carom_format_rounded(fabs(number), DBL_DECIMAL_DIG);
    put(out, "%s%s%s", signbit(number) ? "-" : "", digits.text, strpbrk(digits.text, ".e") ? "" : ".0");
}

static void put_parts(writer *out, const char *maker, const double *parts, int count) {
    put(out, "%s(", maker);
    for (int i = 0; i < count; i++) {
        put_float(out, parts[i]);
        put(out, "%s", i + 1 < count ? ", " : ")");
    }
}

/* A string may hold any bytes, and a scene file only UTF-8. */
static void put_string(writer *out, const char *bytes, size_t length) {
    put(out, "'");
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte > '~' || byte == '\'' || byte == '\\') {
            put(out, "\\x%02X", byte);
        } else {
            put(out, "%c", byte);
        }
    }
    put(out, "'");
}

static void put_thing(writer *out, carom_thing thing) {
    const char *name = NULL;
    out->failed = out->failed || !carom_capture_name(out->capture, thing, &name);
    put(out, "thing('%s', ", carom_kind_describe(thing.kind)->name);
    if (name) {
        put_string(out, name, strlen(name));
    } else {
        put(out, "%" PRIu32, thing.slot);
    }
    put(out, ")");
}

static void put_item(writer *out, const carom_state_item *item) {
    const double3 *vector = item->tag == CAROM_STATE_ROTATION ? &item->rotation.part : &item->vector;
    switch (item->tag) {
    case CAROM_STATE_INTEGER: /* in decimal, Lua would take the lowest one for a float */
        put(out, item->integer == LUA_MININTEGER ? "0x%llX" : "%lld", item->integer);
        break;
    case CAROM_STATE_FLOAT:
        put_float(out, item->number);
        break;
    case CAROM_STATE_STRING:
        put_string(out, item->string.bytes, item->string.length);
        break;
    case CAROM_STATE_THING:
        put_thing(out, carom_thing_in_pointer(item->thing));
        break;
    case CAROM_STATE_VECTOR:
        put_parts(out, "vector", (double[]){vector->x, vector->y, vector->z}, 3);
        break;
    case CAROM_STATE_ROTATION:
        put_parts(out, "rotation", (double[]){vector->x, vector->y, vector->z, item->rotation.w}, 4);
        break;
    case CAROM_STATE_TABLE:
        put(out, "table(%" PRIu32 ")", item->table);
        break;
    default:
        put(out, "%s", item->tag == CAROM_STATE_TRUE ? "true" : "false");
    }
}

/* Returns where the next table begins. */
static const uint8_t *put_table(writer *out, const uint8_t *next) {
    lua_Integer listed = 0;
    put(out, "{");
    while (*next != CAROM_STATE_END) {
        carom_state_item key, value;
        next = carom_state_read(carom_state_read(next, &key), &value);
        if (key.tag == CAROM_STATE_INTEGER && key.integer == listed + 1) {
            listed++;
        } else {
            put(out, "[");
            put_item(out, &key);
            put(out, "] = ");
        }
        put_item(out, &value);
        if (*next != CAROM_STATE_END) put(out, ", ");
    }
    put(out, "}");
    return next + 1;
}

const char *carom_memory_to_text(const carom_memory *memory, carom_capture *capture, carom_error *error) {
    writer out = {.capture = capture};
    put(&out, "return {random = 0x%" PRIX64 ", code = 0x%" PRIX64, memory->random, memory->code);
    for (const uint8_t *next = memory->state.items; next < memory->state.items + memory->state.count;) {
        put(&out, ", ");
        next = put_table(&out, next);
    }
    put(&out, "}");
    char *text = out.failed ? NULL : carom_capture_scratch(capture, out.text.count + 1);
    if (text) memcpy(text, out.text.items, out.text.count + 1);
    carom_free(&out.heap, &out.text);
    if (!text) carom_fail_memory(error, "saving a script's state");
    return text;
}

/* ---- Reading ---- */

/* A name is tried in the script's scope too, since a structure file's names gain one when it is placed. */
static int make_thing(lua_State *lua) {
    const carom_scene *scene = carom_check_host(lua)->scene;
    const carom_kind kind = carom_kind_named(luaL_checkstring(lua, 1));
    luaL_argcheck(lua, kind != CAROM_KIND_NONE, 1, "there is no such kind");
    carom_thing thing = {0};
    if (kind == CAROM_KIND_WORLD) {
        thing = carom_thing_next(scene, kind, thing);
    } else if (lua_type(lua, 2) == LUA_TSTRING) {
        const carom_thing own = carom_find_in_scope(lua, CAROM_BIT(kind), lua_tostring(lua, 2));
        thing = carom_thing_find(scene, kind, lua_tostring(lua, 2));
        if (thing.kind == CAROM_KIND_NONE) thing = own;
    }
    const uint32_t slot = lua_isinteger(lua, 2) ? (uint32_t)lua_tointeger(lua, 2) & 0xFFFFFF : 0;
    carom_push_thing(lua, thing.kind == CAROM_KIND_NONE ? (carom_thing){kind, slot, 0} : thing);
    return 1;
}

/* Its upvalue is the list of tables. */
static int make_table(lua_State *lua) {
    carom_push_numbered_table(lua, lua_upvalueindex(1), luaL_checkinteger(lua, 1));
    return 1;
}

static void push_makers(lua_State *lua, int tables) {
    lua_newtable(lua);
    lua_pushvalue(lua, tables);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"thing", make_thing}, {"table", make_table}, {NULL, NULL}}, 1);
    carom_set_vector_makers(lua);
}

static uint64_t integer_field(lua_State *lua, int table, const char *name) {
    (void)lua_getfield(lua, table, name);
    const lua_Integer integer = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return (uint64_t)integer;
}

/* Pops a table, and copies its pairs into the one below it. */
static void move_pairs(lua_State *lua) {
    const int from = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, from);) {
        carom_charge(lua, 1);
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, from - 1);
    }
    lua_pop(lua, 1);
}

/* The text runs under the script's budgets, with nothing in reach but the makers. */
uint64_t carom_memory_from_text(lua_State *lua, const char *text) {
    lua_newtable(lua);
    const int tables = lua_gettop(lua), given = tables + 1;
    carom_charge(lua, (double)strlen(text) / CAROM_BYTES_PER_WORK);
    if (luaL_loadbufferx(lua, text, strlen(text), "=its saved state", "t") != LUA_OK) (void)lua_error(lua);
    push_makers(lua, tables);
    (void)lua_setupvalue(lua, given, 1);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, given)) (void)luaL_error(lua, "its saved state must return a list of tables");

    for (lua_Integer number = 1; lua_rawgeti(lua, given, number) == LUA_TTABLE; number++) {
        carom_push_numbered_table(lua, tables, number);
        lua_insert(lua, -2);
        move_pairs(lua);
        lua_pop(lua, 1);
    }
    carom_interpreter_of(lua)->random = integer_field(lua, given, "random");
    const uint64_t code = integer_field(lua, given, "code");
    carom_push_numbered_table(lua, tables, 1);
    lua_replace(lua, tables);
    lua_settop(lua, tables);
    return code;
}
