/* From Lua to a field's value. Tables are read raw, so no script code runs while a change is half made. */
#include <string.h>

#include "scene/script/binding/binding.h"

enum { WORK_PER_ITEM = 100, LONGEST_TEXT = 255 };

static void expect(lua_State *lua, bool met, const carom_field *field, const char *wanted) {
    if (!met) (void)luaL_error(lua, "%s must be %s", field->name, wanted);
}

static bool to_numbers(lua_State *lua, int index, double *numbers, int count) {
    if (!lua_istable(lua, index) || lua_rawlen(lua, index) != (lua_Unsigned)count) return false;
    bool all = true;
    for (int i = 0; i < count; i++) {
        all = lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER && all;
        numbers[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return all;
}

static vec3s check_vector(lua_State *lua, int index, const carom_field *field) {
    const double3 *vector = carom_test_vector(lua, index);
    if (vector) return d3_round(*vector);
    double parts[3] = {0};
    expect(lua, to_numbers(lua, index, parts, 3), field, "a vector or a list of 3 numbers");
    return d3_round((double3){parts[0], parts[1], parts[2]});
}

static versors check_rotation(lua_State *lua, int index, const carom_field *field) {
    const carom_quaternion *q = carom_test_rotation(lua, index);
    if (q) return (versors){{(float)q->part.x, (float)q->part.y, (float)q->part.z, (float)q->w}};
    double parts[4] = {0};
    expect(lua, to_numbers(lua, index, parts, 4), field, "a rotation or a list of 4 numbers");
    return (versors){{(float)parts[0], (float)parts[1], (float)parts[2], (float)parts[3]}};
}

static carom_limits check_limits(lua_State *lua, int index, const carom_field *field) {
    double ends[2] = {0};
    expect(lua, to_numbers(lua, index, ends, 2), field, "{low, high}");
    return (carom_limits){true, (float)ends[0], (float)ends[1]};
}

/* Three columns, or the diagonal. */
static mat3s check_matrix(lua_State *lua, int index, const carom_field *field) {
    mat3s matrix = {0};
    const bool diagonal = !lua_istable(lua, index) || lua_rawgeti(lua, index, 1) == LUA_TNUMBER;
    for (int i = 0; i < 3; i++) {
        if (diagonal) {
            matrix.raw[i][i] = check_vector(lua, index, field).raw[i];
        } else {
            (void)lua_rawgeti(lua, index, i + 1);
            matrix.col[i] = check_vector(lua, lua_gettop(lua), field);
        }
    }
    return matrix;
}

static uint32_t check_integer(lua_State *lua, int index, const carom_field *field) {
    int is_whole;
    const lua_Integer integer = lua_tointegerx(lua, index, &is_whole);
    expect(lua, is_whole && integer >= 0 && integer <= UINT32_MAX, field, "a whole number, 0 or more");
    return (uint32_t)integer;
}

static const char *check_text(lua_State *lua, int index, const carom_field *field) {
    expect(lua, lua_type(lua, index) == LUA_TSTRING, field, "a string");
    const char *text = lua_tostring(lua, index);
    const size_t length = lua_rawlen(lua, index);
    expect(lua, length <= LONGEST_TEXT && strlen(text) == length, field, "at most 255 bytes long, with no zero byte");
    return text;
}

static carom_thing spawn_linked(lua_State *lua, int index, uint32_t targets) {
    carom_journal *journal = carom_check_host(lua)->journal;
    const carom_thing thing = carom_spawn(lua, (carom_kind)__builtin_ctz(targets), index);
    if (!carom_add_item(&journal->heap, &journal->loose_things, thing)) (void)luaL_error(lua, "out of memory");
    return thing;
}

static carom_link check_link(lua_State *lua, int index, const carom_field *field, uint32_t targets) {
    if (lua_islightuserdata(lua, index)) return (carom_link){.thing = carom_to_thing(lua, index)};
    if (lua_istable(lua, index) && targets == CAROM_BIT(CAROM_KIND_SHAPE)) {
        return (carom_link){.thing = spawn_linked(lua, index, targets)};
    }
    expect(lua, lua_type(lua, index) == LUA_TSTRING, field, "a thing or a name");
    const char *name = lua_tostring(lua, index);
    const carom_thing thing = carom_find_in_scope(lua, targets, name);
    if (thing.kind == CAROM_KIND_NONE) (void)luaL_error(lua, "%s names '%s', which is not there", field->name, name);
    return (carom_link){.thing = thing};
}

static bool push_member(lua_State *lua, int table, const char *name) {
    (void)lua_pushstring(lua, name);
    return lua_rawget(lua, table) != LUA_TNIL;
}

static carom_compound_part check_part(lua_State *lua, int index, const carom_field *field) {
    expect(lua, lua_istable(lua, index) && push_member(lua, index, "shape"), field, "a list of tables with a shape");
    carom_compound_part part = {.shape = check_link(lua, lua_gettop(lua), field, CAROM_BIT(CAROM_KIND_SHAPE)),
                                .pose.rotation = quat_identity()};
    if (push_member(lua, index, "position")) part.pose.position = check_vector(lua, lua_gettop(lua), field);
    if (push_member(lua, index, "rotation")) part.pose.rotation = check_rotation(lua, lua_gettop(lua), field);
    return part;
}

static void check_triangle(lua_State *lua, int index, const carom_field *field, uint32_t *corners) {
    expect(lua, lua_istable(lua, index) && lua_rawlen(lua, index) == 3, field, "a list of three indices each");
    for (int i = 0; i < 3; i++) {
        (void)lua_rawgeti(lua, index, i + 1);
        corners[i] = check_integer(lua, -1, field);
    }
}

static size_t item_size(carom_value_type type) {
    if (type == CAROM_VALUE_POINTS) return sizeof(vec3s);
    if (type == CAROM_VALUE_TRIANGLES) return sizeof(uint32_t[3]);
    return type == CAROM_VALUE_LINKS ? sizeof(carom_link) : sizeof(carom_compound_part);
}

/* Lua aligns its blocks less strictly than a part's rotation needs. */
static void *push_aligned_block(lua_State *lua, size_t size) {
    enum { ALIGNMENT = _Alignof(carom_compound_part) };
    char *block = lua_newuserdatauv(lua, size + ALIGNMENT, 0);
    return block + (ALIGNMENT - (uintptr_t)block % ALIGNMENT) % ALIGNMENT;
}

static carom_list check_list(lua_State *lua, int index, const carom_field *field) {
    expect(lua, lua_istable(lua, index), field, "a list");
    const size_t count = lua_rawlen(lua, index);
    carom_charge(lua, WORK_PER_ITEM * (double)count);
    void *items = push_aligned_block(lua, count * item_size(field->type));
    const int item = lua_gettop(lua) + 1;
    for (size_t i = 0; i < count; i++) {
        (void)lua_rawgeti(lua, index, (lua_Integer)i + 1);
        if (field->type == CAROM_VALUE_POINTS) ((vec3s *)items)[i] = check_vector(lua, item, field);
        if (field->type == CAROM_VALUE_TRIANGLES) check_triangle(lua, item, field, (uint32_t *)items + 3 * i);
        if (field->type == CAROM_VALUE_LINKS) ((carom_link *)items)[i] = check_link(lua, item, field, field->targets);
        if (field->type == CAROM_VALUE_PARTS) ((carom_compound_part *)items)[i] = check_part(lua, item, field);
        lua_settop(lua, item - 1);
    }
    return (carom_list){items, count};
}

carom_value carom_check_value(lua_State *lua, int index, const carom_field *field) {
    if (field->type == CAROM_VALUE_PATH) (void)luaL_error(lua, "a script may not name a file, as %s does", field->name);
    if (lua_isnil(lua, index)) return (carom_value){0};
    const bool is_number = lua_type(lua, index) == LUA_TNUMBER;
    switch (field->type) {
    case CAROM_VALUE_BOOL:
        expect(lua, lua_isboolean(lua, index), field, "true or false");
        return CAROM_VALUE(BOOL, .flag = lua_toboolean(lua, index));
    case CAROM_VALUE_NUMBER:
        expect(lua, is_number, field, "a number");
        return CAROM_VALUE(NUMBER, .number = (float)lua_tonumber(lua, index));
    case CAROM_VALUE_INTEGER:
        return CAROM_VALUE(INTEGER, .integer = check_integer(lua, index, field));
    case CAROM_VALUE_CHOICE:
    case CAROM_VALUE_TEXT:
        return CAROM_VALUE(TEXT, .text = check_text(lua, index, field));
    case CAROM_VALUE_VECTOR:
        if (is_number) return CAROM_VALUE(NUMBER, .number = (float)lua_tonumber(lua, index)); /* for a scale */
        return CAROM_VALUE(VECTOR, .vector = check_vector(lua, index, field));
    case CAROM_VALUE_ROTATION:
        return CAROM_VALUE(ROTATION, .rotation = check_rotation(lua, index, field));
    case CAROM_VALUE_MATRIX:
        return CAROM_VALUE(MATRIX, .matrix = check_matrix(lua, index, field));
    case CAROM_VALUE_LIMITS:
        return CAROM_VALUE(LIMITS, .limits = check_limits(lua, index, field));
    case CAROM_VALUE_LINK:
        return CAROM_VALUE(LINK, .link = check_link(lua, index, field, field->targets));
    default:
        return (carom_value){.type = field->type, .list = check_list(lua, index, field)};
    }
}
