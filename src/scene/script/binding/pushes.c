/* Forces and impulses on bodies and particles. */
#include "base/count.h"
#include "scene/script/binding/binding.h"

enum { WORK_TO_PUSH = 40 };

static vec3s check_finite(lua_State *lua, int index) {
    const vec3s vector = d3_round(carom_vector_argument(lua, index));
    luaL_argcheck(lua, v3_finite(vector), index, "it must be finite");
    return vector;
}

static carom_thing check_pushed(lua_State *lua, bool turning) {
    carom_thing thing = carom_check_thing(lua, 1);
    if (thing.kind == CAROM_KIND_VEHICLE) thing.kind = CAROM_KIND_BODY; /* its chassis */
    carom_charge(lua, WORK_TO_PUSH);
    if (thing.kind == CAROM_KIND_BODY || (thing.kind == CAROM_KIND_PARTICLE && !turning)) return thing;
    (void)luaL_error(lua, "a %s cannot be %s", carom_kind_describe(thing.kind)->name, turning ? "turned" : "pushed");
    return thing;
}

static carom_world *world_of(lua_State *lua) {
    return carom_scene_world(carom_check_host(lua)->scene);
}

static int queue(lua_State *lua, carom_queued_force force) {
    carom_error error;
    carom_check_done(lua, carom_journal_queue_force(carom_check_host(lua)->journal, force, &error), &error);
    return 0;
}

static int add_force(lua_State *lua) {
    const carom_thing thing = check_pushed(lua, false);
    carom_queued_force queued = {.thing = thing, .force = check_finite(lua, 2)};
    carom_body_info info;
    if (thing.kind == CAROM_KIND_BODY && !lua_isnoneornil(lua, 3) &&
        carom_body_get(world_of(lua), CAROM_HANDLE(carom_body, thing), &info, NULL)) {
        queued.torque = v3_cross(v3_sub(check_finite(lua, 3), info.center), queued.force);
    }
    return queue(lua, queued);
}

static int add_torque(lua_State *lua) {
    const carom_thing thing = check_pushed(lua, true);
    return queue(lua, (carom_queued_force){.thing = thing, .torque = check_finite(lua, 2)});
}

static void note_motion(lua_State *lua, carom_thing thing) {
    static const char *const names[] = {"velocity", "angular_velocity"};
    const carom_host *host = carom_check_host(lua);
    for (size_t i = 0; i < CAROM_COUNT(names); i++) {
        const carom_field *field = carom_kind_field(thing.kind, carom_thing_variant(host->scene, thing), names[i]);
        carom_error error;
        carom_check_done(lua, !field || carom_journal_note_field(host->journal, thing, field, &error), &error);
    }
}

static int add_impulse(lua_State *lua) {
    const carom_thing thing = check_pushed(lua, false);
    const bool off_center = !lua_isnoneornil(lua, 3);
    const vec3s impulse = check_finite(lua, 2), point = off_center ? check_finite(lua, 3) : v3_zero();
    note_motion(lua, thing);
    carom_world *world = world_of(lua);
    carom_error error;
    const bool done = thing.kind == CAROM_KIND_BODY
                          ? carom_body_add_impulse(world, CAROM_HANDLE(carom_body, thing), impulse,
                                                   off_center ? &point : NULL, &error)
                          : carom_particle_add_impulse(world, CAROM_HANDLE(carom_particle, thing), impulse, &error);
    carom_check_done(lua, done, &error);
    return 0;
}

static int add_angular_impulse(lua_State *lua) {
    const carom_thing thing = check_pushed(lua, true);
    const vec3s impulse = check_finite(lua, 2);
    note_motion(lua, thing);
    carom_error error;
    const carom_body body = CAROM_HANDLE(carom_body, thing);
    carom_check_done(lua, carom_body_add_angular_impulse(world_of(lua), body, impulse, &error), &error);
    return 0;
}

const luaL_Reg carom_push_methods[] = {
    {"add_force", add_force},
    {"add_torque", add_torque},
    {"add_impulse", add_impulse},
    {"add_angular_impulse", add_angular_impulse},
    {NULL, NULL},
};
