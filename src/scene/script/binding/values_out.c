/* From a field's value to Lua. */
#include <string.h>

#include "model/file.h"
#include "scene/script/binding/binding.h"

/* lua_pushstring() caches by address, so the memory that it spends would differ between runs. */
void carom_push_name(lua_State *lua, const char *name) {
    (void)lua_pushlstring(lua, name, strlen(name));
}

void carom_set_vector(lua_State *lua, const char *name, vec3s vector) {
    carom_push_vector(lua, d3_from(vector));
    lua_setfield(lua, -2, name);
}

void carom_set_number(lua_State *lua, const char *name, double number) {
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, name);
}

void carom_set_thing(lua_State *lua, const char *name, carom_thing thing) {
    carom_push_thing(lua, thing);
    lua_setfield(lua, -2, name);
}

static void push_rotation(lua_State *lua, versors rotation) {
    carom_push_rotation(lua, (carom_quaternion){{rotation.x, rotation.y, rotation.z}, rotation.w});
}

static void push_limits(lua_State *lua, carom_limits limits) {
    lua_createtable(lua, 2, 0);
    lua_pushnumber(lua, limits.low);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, limits.high);
    lua_rawseti(lua, -2, 2);
}

static void push_triangle(lua_State *lua, const uint32_t *corners) {
    lua_createtable(lua, 3, 0);
    for (int i = 0; i < 3; i++) {
        lua_pushinteger(lua, corners[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

static void push_part(lua_State *lua, const carom_compound_part *part) {
    lua_createtable(lua, 0, 3);
    carom_set_thing(lua, "shape", part->shape.thing);
    carom_set_vector(lua, "position", part->pose.position);
    push_rotation(lua, part->pose.rotation);
    lua_setfield(lua, -2, "rotation");
}

static void push_list(lua_State *lua, carom_value_type type, carom_list list) {
    lua_newtable(lua);
    for (size_t i = 0; i < list.count; i++) {
        carom_charge(lua, 8);
        if (type == CAROM_VALUE_POINTS) carom_push_vector(lua, d3_from(((const vec3s *)list.items)[i]));
        if (type == CAROM_VALUE_TRIANGLES) push_triangle(lua, (const uint32_t *)list.items + 3 * i);
        if (type == CAROM_VALUE_LINKS) carom_push_thing(lua, ((const carom_link *)list.items)[i].thing);
        if (type == CAROM_VALUE_PARTS) push_part(lua, (const carom_compound_part *)list.items + i);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

void carom_push_value(lua_State *lua, const carom_field *field, const carom_value *value) {
    switch (value->type) {
    case CAROM_VALUE_NONE:
        lua_pushnil(lua);
        break;
    case CAROM_VALUE_BOOL:
        lua_pushboolean(lua, value->flag);
        break;
    case CAROM_VALUE_NUMBER:
        lua_pushnumber(lua, value->number);
        break;
    case CAROM_VALUE_INTEGER:
        lua_pushinteger(lua, value->integer);
        break;
    case CAROM_VALUE_CHOICE:
        (void)lua_pushstring(lua, field->choices[value->integer]);
        break;
    case CAROM_VALUE_TEXT:
        carom_push_name(lua, value->text ? value->text : "");
        break;
    case CAROM_VALUE_PATH: /* the folders would tell of the machine, and differ between runs */
        carom_push_name(lua, value->text ? carom_base_name(value->text) : "");
        break;
    case CAROM_VALUE_VECTOR:
        carom_push_vector(lua, d3_from(value->vector));
        break;
    case CAROM_VALUE_ROTATION:
        push_rotation(lua, value->rotation);
        break;
    case CAROM_VALUE_MATRIX:
        push_list(lua, CAROM_VALUE_POINTS, (carom_list){value->matrix.col, 3});
        break;
    case CAROM_VALUE_LIMITS:
        push_limits(lua, value->limits);
        break;
    case CAROM_VALUE_LINK:
        carom_push_thing(lua, value->link.thing);
        break;
    default:
        push_list(lua, value->type, value->list);
    }
}
