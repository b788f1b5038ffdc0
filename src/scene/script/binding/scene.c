/* The global table `scene`, and print(). */
#include <string.h>

#include "model/file.h"
#include "scene/scene.h"
#include "scene/script/binding/binding.h"
#include "scene/script/library/library.h"

enum { WORK_TO_FIND = 50, WORK_TO_CAST = 200, WORK_TO_PRINT = 2000 };

const carom_host *carom_check_host(lua_State *lua) {
    const carom_host *host = carom_interpreter_of(lua)->host;
    if (!host->journal) {
        (void)luaL_error(lua, "the scene can be used only from a callback; do this in on_start(), and keep the "
                              "result in 'state'");
    }
    return host;
}

void carom_check_done(lua_State *lua, bool done, const carom_error *error) {
    if (done) return;
    if (error->status == CAROM_ERROR_MEMORY) carom_interpreter_stop(lua, error->message);
    (void)luaL_error(lua, "%s", error->message);
}

/* ---- Finding ---- */

static carom_thing find_among(const carom_scene *scene, uint32_t kinds, const char *name) {
    if (kinds == 0) return carom_thing_find(scene, CAROM_KIND_NONE, name);
    carom_thing thing = {0};
    for (unsigned kind = 1; kind < CAROM_KIND_COUNT && thing.kind == CAROM_KIND_NONE; kind++) {
        if (kinds & CAROM_BIT(kind)) thing = carom_thing_find(scene, (carom_kind)kind, name);
    }
    return thing;
}

carom_thing carom_find_in_scope(lua_State *lua, uint32_t kinds, const char *name) {
    const carom_host *host = carom_check_host(lua);
    carom_charge(lua, WORK_TO_FIND + (double)strlen(name));
    if (host->scope[0]) {
        const carom_thing own = find_among(host->scene, kinds, lua_pushfstring(lua, "%s.%s", host->scope, name));
        lua_pop(lua, 1);
        if (own.kind != CAROM_KIND_NONE) return own;
    }
    return find_among(host->scene, kinds, name);
}

static carom_kind check_kind(lua_State *lua, int index) {
    const char *name = luaL_checkstring(lua, index);
    const carom_kind kind = carom_kind_named(name);
    if (kind == CAROM_KIND_NONE) (void)luaL_error(lua, "there is no kind of thing called '%s'", name);
    return kind;
}

static int scene_find(lua_State *lua) {
    const uint32_t kinds = lua_isnoneornil(lua, 2) ? 0 : CAROM_BIT(check_kind(lua, 2));
    carom_push_thing(lua, carom_find_in_scope(lua, kinds, luaL_checkstring(lua, 1)));
    return 1;
}

static int scene_all(lua_State *lua) {
    const carom_scene *scene = carom_check_host(lua)->scene;
    const carom_kind kind = check_kind(lua, 1);
    const char *scope = luaL_optstring(lua, 2, "");
    lua_newtable(lua);
    lua_Integer count = 0;
    for (carom_thing thing = {0}; (thing = carom_thing_next(scene, kind, thing)).kind != CAROM_KIND_NONE;) {
        carom_charge(lua, scope[0] ? 10 : 4);
        if (scope[0] && !carom_thing_is_within(scene, thing, scope)) continue;
        carom_push_thing(lua, thing);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

/* ---- Making ---- */

static int scene_spawn(lua_State *lua) {
    const carom_kind kind = check_kind(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    carom_push_thing(lua, carom_spawn(lua, kind, 2));
    return 1;
}

static int scene_explode(lua_State *lua) {
    const vec3s position = d3_round(carom_vector_argument(lua, 1));
    const bool has_options = !lua_isnoneornil(lua, 2);
    if (has_options) luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_pushnil(lua); has_options && lua_next(lua, 2);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, 3);
    }
    lua_settop(lua, 3);
    carom_set_vector(lua, "position", position);
    (void)lua_pushliteral(lua, "bomb");
    lua_setfield(lua, 3, "type");
    carom_push_thing(lua, carom_spawn(lua, CAROM_KIND_FORCE, 3));
    return 1;
}

/* ---- Rays ---- */

static bool has_body(carom_thing thing) {
    return thing.kind == CAROM_KIND_BODY || thing.kind == CAROM_KIND_CHARACTER || thing.kind == CAROM_KIND_VEHICLE;
}

static carom_query_filter check_filter(lua_State *lua, int index) {
    carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .structures = true};
    if (lua_isnoneornil(lua, index)) return filter;
    luaL_checktype(lua, index, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        const char *option = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
        if (strcmp(option, "mask") == 0 && lua_isinteger(lua, -1)) {
            filter.mask = (uint32_t)lua_tointeger(lua, -1);
        } else if (strcmp(option, "ignore") == 0 && has_body(carom_to_thing(lua, -1))) {
            filter.ignore = CAROM_HANDLE(carom_body, carom_to_thing(lua, -1));
        } else if (strcmp(option, "sensors") == 0) {
            filter.sensors = lua_toboolean(lua, -1);
        } else if (strcmp(option, "structures") == 0) {
            filter.structures = lua_toboolean(lua, -1);
        } else {
            (void)luaL_argerror(lua, index,
                                "the options are ignore (a body), mask (an integer), sensors and structures");
        }
    }
    return filter;
}

static int scene_cast_ray(lua_State *lua) {
    const carom_scene *scene = carom_check_host(lua)->scene;
    const double3 from = carom_vector_argument(lua, 1), way = d3_sub(carom_vector_argument(lua, 2), from);
    const carom_query_filter filter = check_filter(lua, 3);
    carom_charge(lua, WORK_TO_CAST);
    carom_hit hit = {0};
    if (!carom_cast_ray(carom_scene_world(scene), d3_round(from), d3_round(way), &filter, &hit)) {
        lua_pushnil(lua);
        return 1;
    }
    lua_createtable(lua, 0, 7);
    carom_set_thing(lua, "thing", carom_thing_met(scene, hit.body, hit.spot.stick, hit.spot.particle));
    carom_set_thing(lua, "particle", carom_thing_met(scene, (carom_body){0}, (carom_stick){0}, hit.spot.particle));
    carom_set_vector(lua, "point", hit.point);
    carom_set_vector(lua, "normal", hit.normal);
    carom_set_number(lua, "fraction", hit.fraction);
    carom_set_number(lua, "distance", hit.fraction * d3_length(way));
    lua_pushboolean(lua, hit.started_inside);
    lua_setfield(lua, -2, "started_inside");
    return 1;
}

/* ---- The rest ---- */

static int scene_index(lua_State *lua) {
    const carom_host *host = carom_check_host(lua);
    const char *name = luaL_checkstring(lua, 2);
    carom_charge(lua, WORK_TO_FIND);
    if (strcmp(name, "time") == 0) {
        lua_pushnumber(lua, carom_world_stats(carom_scene_world(host->scene)).time);
    } else if (strcmp(name, "steps") == 0) {
        lua_pushinteger(lua, (lua_Integer)carom_world_stats(carom_scene_world(host->scene)).steps);
    } else if (strcmp(name, "world") == 0) {
        carom_push_thing(lua, carom_thing_next(host->scene, CAROM_KIND_WORLD, (carom_thing){0}));
    } else if (strcmp(name, "input") == 0) {
        const carom_scene_input input = carom_scene_get_input(host->scene);
        carom_push_vector(lua, (double3){input.right, input.forward, 0});
    } else if (strcmp(name, "scope") == 0) {
        carom_push_name(lua, host->scope);
    } else {
        return luaL_error(lua, "'scene' has no '%s'", name);
    }
    return 1;
}

static int print(lua_State *lua) {
    const carom_interpreter *interpreter = carom_interpreter_of(lua);
    const carom_host *host = interpreter->host;
    char line[1024];
    int length = snprintf(line, sizeof line, "%.200s:", carom_base_name(interpreter->path));
    carom_charge(lua, WORK_TO_PRINT);
    for (int i = 1, count = lua_gettop(lua); i <= count && length < (int)sizeof line; i++) {
        length += snprintf(line + length, sizeof line - (size_t)length, " %s", carom_push_text(lua, i));
        lua_pop(lua, 1);
    }
    carom_make_printable(line);
    const carom_scene_desc *desc = &host->scene->desc;
    if (!host->quiet && (desc->print || desc->warn)) (desc->print ? desc->print : desc->warn)(line, desc->user);
    return 0;
}

void carom_open_scene(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"all", scene_all},   {"cast_ray", scene_cast_ray}, {"explode", scene_explode},
        {"find", scene_find}, {"spawn", scene_spawn},       {NULL, NULL},
    };
    carom_open_things(lua);
    lua_register(lua, "print", print);
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    lua_newtable(lua);
    lua_pushcfunction(lua, scene_index);
    lua_setfield(lua, -2, "__index");
    (void)lua_setmetatable(lua, -2);
    lua_setglobal(lua, "scene");
}
