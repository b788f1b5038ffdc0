#include "scene/script/library/vectors.h"

#include "scene/script/library/library.h"
#include "scene/script/library/series.h"

#define VECTOR "vector"
#define ROTATION "rotation"

enum { WORK_PER_VALUE = 8 };

void carom_push_vector(lua_State *lua, double3 vector) {
    carom_charge(lua, WORK_PER_VALUE);
    *(double3 *)lua_newuserdatauv(lua, sizeof vector, 0) = vector;
    luaL_setmetatable(lua, VECTOR);
}

void carom_push_rotation(lua_State *lua, carom_quaternion rotation) {
    carom_charge(lua, WORK_PER_VALUE);
    *(carom_quaternion *)lua_newuserdatauv(lua, sizeof rotation, 0) = rotation;
    luaL_setmetatable(lua, ROTATION);
}

const double3 *carom_test_vector(lua_State *lua, int index) {
    return luaL_testudata(lua, index, VECTOR);
}

const carom_quaternion *carom_test_rotation(lua_State *lua, int index) {
    return luaL_testudata(lua, index, ROTATION);
}

double3 carom_vector_argument(lua_State *lua, int index) {
    const double3 *vector = carom_test_vector(lua, index);
    if (vector) return *vector;
    luaL_argexpected(lua, lua_istable(lua, index) && lua_rawlen(lua, index) == 3, index, VECTOR);
    double parts[3];
    for (int i = 0; i < 3; i++) {
        luaL_argexpected(lua, lua_rawgeti(lua, index, i + 1) == LUA_TNUMBER, index, VECTOR);
        parts[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    return (double3){parts[0], parts[1], parts[2]};
}

/* ---- What both have ---- */

static int give_vector(lua_State *lua, double3 vector) {
    carom_push_vector(lua, vector);
    return 1;
}

static int give_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

/* Gives the part that the second argument names by letter or number, or else a method from the upvalue. */
static int give_member(lua_State *lua, const char *type, const double *parts, int count) {
    if (lua_isinteger(lua, 2)) {
        const lua_Integer place = lua_tointeger(lua, 2);
        return place >= 1 && place <= count ? give_number(lua, parts[place - 1]) : 0;
    }
    const char *name = luaL_checkstring(lua, 2);
    for (int i = 0; i < count; i++) {
        if (name[0] == "xyzw"[i] && name[1] == '\0') return give_number(lua, parts[i]);
    }
    if (lua_getfield(lua, lua_upvalueindex(1), name) != LUA_TNIL) return 1;
    return luaL_error(lua, "a %s has no '%s'", type, name);
}

static int refuse_change(lua_State *lua) {
    const char *type = carom_test_vector(lua, 1) ? VECTOR : ROTATION;
    return luaL_error(lua, "a %s cannot be changed in place; assign a new one", type);
}

static int give_text(lua_State *lua, const char *type, const double *parts, int count) {
    carom_charge(lua, 100);
    char text[128];
    int length = snprintf(text, sizeof text, "%s(", type);
    for (int i = 0; i < count; i++) {
        const double part = isnan(parts[i]) ? NAN : parts[i] + 0.0; /* with no sign on a NaN or a zero */
        length += snprintf(text + length, sizeof text - (size_t)length, i + 1 < count ? "%.7g, " : "%.7g)", part);
    }
    (void)lua_pushstring(lua, text);
    return 1;
}

static bool same_parts(double3 a, double3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* ---- Vectors ---- */

static int vector_new(lua_State *lua) {
    if (lua_gettop(lua) == 0) return give_vector(lua, (double3){0});
    if (lua_gettop(lua) == 1) return give_vector(lua, carom_vector_argument(lua, 1));
    return give_vector(lua, (double3){luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)});
}

static int vector_index(lua_State *lua) {
    const double3 vector = carom_vector_argument(lua, 1);
    return give_member(lua, VECTOR, (double[]){vector.x, vector.y, vector.z}, 3);
}

static int vector_text(lua_State *lua) {
    const double3 vector = carom_vector_argument(lua, 1);
    return give_text(lua, VECTOR, (double[]){vector.x, vector.y, vector.z}, 3);
}

static int vector_add(lua_State *lua) {
    return give_vector(lua, d3_add(carom_vector_argument(lua, 1), carom_vector_argument(lua, 2)));
}

static int vector_subtract(lua_State *lua) {
    return give_vector(lua, d3_sub(carom_vector_argument(lua, 1), carom_vector_argument(lua, 2)));
}

static int vector_negate(lua_State *lua) {
    return give_vector(lua, d3_scale(carom_vector_argument(lua, 1), -1));
}

static int vector_multiply(lua_State *lua) {
    const int number = lua_type(lua, 1) == LUA_TNUMBER ? 1 : 2;
    return give_vector(lua, d3_scale(carom_vector_argument(lua, 3 - number), luaL_checknumber(lua, number)));
}

static double3 divided(double3 vector, double divisor) {
    return (double3){vector.x / divisor, vector.y / divisor, vector.z / divisor};
}

static int vector_divide(lua_State *lua) {
    return give_vector(lua, divided(carom_vector_argument(lua, 1), luaL_checknumber(lua, 2)));
}

static int vector_equal(lua_State *lua) {
    const double3 *a = carom_test_vector(lua, 1), *b = carom_test_vector(lua, 2);
    lua_pushboolean(lua, a && b && same_parts(*a, *b));
    return 1;
}

static int vector_dot(lua_State *lua) {
    return give_number(lua, d3_dot(carom_vector_argument(lua, 1), carom_vector_argument(lua, 2)));
}

static int vector_cross(lua_State *lua) {
    return give_vector(lua, d3_cross(carom_vector_argument(lua, 1), carom_vector_argument(lua, 2)));
}

static int vector_length(lua_State *lua) {
    return give_number(lua, d3_length(carom_vector_argument(lua, 1)));
}

static int vector_distance(lua_State *lua) {
    return give_number(lua, d3_length(d3_sub(carom_vector_argument(lua, 1), carom_vector_argument(lua, 2))));
}

static int vector_unit(lua_State *lua) {
    const double3 vector = carom_vector_argument(lua, 1);
    const double length = d3_length(vector);
    return give_vector(lua, length > 0 ? divided(vector, length) : vector);
}

static int vector_lerp(lua_State *lua) {
    const double3 from = carom_vector_argument(lua, 1), to = carom_vector_argument(lua, 2);
    return give_vector(lua, d3_add_scaled(from, d3_sub(to, from), luaL_checknumber(lua, 3)));
}

/* ---- Rotations ---- */

static carom_quaternion check_rotation(lua_State *lua, int index) {
    return *(const carom_quaternion *)luaL_checkudata(lua, index, ROTATION);
}

static int give_rotation(lua_State *lua, double3 part, double w) {
    carom_push_rotation(lua, (carom_quaternion){part, w});
    return 1;
}

/* From nothing, an axis and an angle, or the four parts of a quaternion. */
static int rotation_new(lua_State *lua) {
    if (lua_gettop(lua) == 0) return give_rotation(lua, (double3){0}, 1);
    if (lua_type(lua, 1) == LUA_TNUMBER) {
        const double3 part = {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3)};
        const double w = luaL_checknumber(lua, 4), length = sqrt(d3_length2(part) + w * w);
        luaL_argcheck(lua, length > 0, 4, "the parts may not all be zero");
        return give_rotation(lua, divided(part, length), w / length);
    }
    const double3 axis = carom_vector_argument(lua, 1);
    const double half = luaL_checknumber(lua, 2) / 2;
    luaL_argcheck(lua, d3_length(axis) > 0, 1, "the axis has no length");
    return give_rotation(lua, d3_scale(d3_unit(axis), carom_series_sin(half)), carom_series_cos(half));
}

static int rotation_index(lua_State *lua) {
    const carom_quaternion q = check_rotation(lua, 1);
    return give_member(lua, ROTATION, (double[]){q.part.x, q.part.y, q.part.z, q.w}, 4);
}

static int rotation_text(lua_State *lua) {
    const carom_quaternion q = check_rotation(lua, 1);
    return give_text(lua, ROTATION, (double[]){q.part.x, q.part.y, q.part.z, q.w}, 4);
}

static int rotation_multiply(lua_State *lua) {
    const carom_quaternion a = check_rotation(lua, 1), *b = carom_test_rotation(lua, 2);
    if (b) {
        const double3 part = d3_add_scaled(d3_add_scaled(d3_cross(a.part, b->part), b->part, a.w), a.part, b->w);
        return give_rotation(lua, part, a.w * b->w - d3_dot(a.part, b->part));
    }
    const double3 vector = carom_vector_argument(lua, 2), twice = d3_scale(d3_cross(a.part, vector), 2);
    return give_vector(lua, d3_add(d3_add_scaled(vector, twice, a.w), d3_cross(a.part, twice)));
}

static int rotation_equal(lua_State *lua) {
    const carom_quaternion *a = carom_test_rotation(lua, 1), *b = carom_test_rotation(lua, 2);
    lua_pushboolean(lua, a && b && same_parts(a->part, b->part) && a->w == b->w);
    return 1;
}

static int rotation_inverse(lua_State *lua) {
    const carom_quaternion q = check_rotation(lua, 1);
    return give_rotation(lua, d3_scale(q.part, -1), q.w);
}

static int rotation_angle(lua_State *lua) {
    const carom_quaternion q = check_rotation(lua, 1);
    return give_number(lua, 2 * carom_series_atan2(d3_length(q.part), fabs(q.w)));
}

static int rotation_axis(lua_State *lua) {
    const carom_quaternion q = check_rotation(lua, 1);
    return give_vector(lua, d3_unit(d3_scale(q.part, q.w < 0 ? -1 : 1)));
}

static void define_type(lua_State *lua, const char *name, lua_CFunction index, const luaL_Reg *operators,
                        const luaL_Reg *methods) {
    (void)luaL_newmetatable(lua, name);
    luaL_setfuncs(lua, operators, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, methods, 0);
    lua_pushcclosure(lua, index, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, carom_join_as_text);
    lua_setfield(lua, -2, "__concat");
    lua_pushcfunction(lua, refuse_change);
    lua_setfield(lua, -2, "__newindex");
    (void)lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
    lua_pop(lua, 1);
}

void carom_set_vector_makers(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{VECTOR, vector_new}, {ROTATION, rotation_new}, {NULL, NULL}}, 0);
}

void carom_open_vectors(lua_State *lua) {
    static const luaL_Reg vector_operators[] = {
        {"__add", vector_add},    {"__sub", vector_subtract}, {"__unm", vector_negate},    {"__mul", vector_multiply},
        {"__div", vector_divide}, {"__eq", vector_equal},     {"__tostring", vector_text}, {NULL, NULL},
    };
    static const luaL_Reg vector_methods[] = {
        {"cross", vector_cross}, {"distance", vector_distance}, {"dot", vector_dot}, {"length", vector_length},
        {"lerp", vector_lerp},   {"unit", vector_unit},         {NULL, NULL},
    };
    static const luaL_Reg rotation_operators[] = {
        {"__mul", rotation_multiply}, {"__eq", rotation_equal}, {"__tostring", rotation_text}, {NULL, NULL}};
    static const luaL_Reg rotation_methods[] = {
        {"angle", rotation_angle}, {"axis", rotation_axis}, {"inverse", rotation_inverse}, {NULL, NULL}};
    define_type(lua, VECTOR, vector_index, vector_operators, vector_methods);
    define_type(lua, ROTATION, rotation_index, rotation_operators, rotation_methods);
    lua_pushglobaltable(lua);
    carom_set_vector_makers(lua);
    lua_pop(lua, 1);
}
