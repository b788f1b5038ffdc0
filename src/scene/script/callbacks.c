#include "scene/script/callbacks.h"

#include <string.h>

#include "scene/io/spelling.h"
#include "scene/scene.h"
#include "scene/script/sandbox/guard.h"
#include "scene/script/sandbox/state.h"
#include "scene/script/saving.h"

typedef enum callback {
    ON_START,
    ON_STEP,
    ON_COLLISION,
    ON_BREAK,
    ON_CONTACT_BEGIN,
    ON_CONTACT_END,
    ON_SENSOR_BEGIN,
    ON_SENSOR_END,
    CALLBACK_COUNT,
} callback;

static const char *const callback_names[CALLBACK_COUNT] = {
    "on_start",         "on_step",        "on_collision",    "on_break",
    "on_contact_begin", "on_contact_end", "on_sensor_begin", "on_sensor_end",
};

/* CALLBACK_COUNT if there is none. */
static callback callback_for(carom_event_type type) {
    switch (type) {
    case CAROM_EVENT_HIT:
    case CAROM_EVENT_STRUCTURE_HIT:
        return ON_COLLISION;
    case CAROM_EVENT_JOINT_BREAK:
    case CAROM_EVENT_STICK_BREAK:
        return ON_BREAK;
    case CAROM_EVENT_CONTACT_BEGIN:
        return ON_CONTACT_BEGIN;
    case CAROM_EVENT_CONTACT_END:
        return ON_CONTACT_END;
    case CAROM_EVENT_SENSOR_BEGIN:
        return ON_SENSOR_BEGIN;
    case CAROM_EVENT_SENSOR_END:
        return ON_SENSOR_END;
    default:
        return CALLBACK_COUNT;
    }
}

bool carom_callbacks_hear(uint32_t callbacks, carom_event_type type) {
    return (callbacks & CAROM_BIT(callback_for(type))) != 0;
}

/* ---- Globals, past any metatable that the script has given them ---- */

static int push_global(lua_State *lua, const char *name) {
    lua_pushglobaltable(lua);
    (void)lua_pushstring(lua, name);
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

/* Pops the value. */
static void set_state(lua_State *lua) {
    lua_pushglobaltable(lua);
    (void)lua_pushliteral(lua, "state");
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void carom_take_state(lua_State *lua) {
    (void)push_global(lua, "state");
    lua_pushnil(lua);
    set_state(lua);
}

static void warn(lua_State *lua, const char *problem) {
    const carom_interpreter *interpreter = carom_interpreter_of(lua);
    const carom_host *host = interpreter->host;
    if (host->quiet) return;
    char warning[512];
    (void)snprintf(warning, sizeof warning, "%s: %s", interpreter->path, problem);
    carom_make_printable(warning);
    carom_scene_warn(host->scene, warning);
}

static bool warn_if_misspelled(lua_State *lua, const char *name, uint32_t defined) {
    carom_guess guess = {.word = name};
    const char *meant = NULL;
    for (unsigned i = 0; i < CALLBACK_COUNT; i++) {
        if (defined & CAROM_BIT(i)) continue;
        carom_guess_consider(&guess, callback_names[i]);
        if (strcmp(name, callback_names[i] + strlen("on_")) == 0) meant = callback_names[i];
    }
    if (!meant && guess.distance <= 2) meant = guess.nearest;
    if (!meant) return false;
    char problem[128];
    (void)snprintf(problem, sizeof problem, "'%.40s' is not a callback; did you mean '%s'?", name, meant);
    warn(lua, problem);
    return true;
}

uint32_t carom_find_callbacks(lua_State *lua) {
    uint32_t defined = 0;
    for (unsigned i = 0; i < CALLBACK_COUNT; i++) {
        const int type = push_global(lua, callback_names[i]);
        if (type != LUA_TNIL && type != LUA_TFUNCTION) {
            (void)luaL_error(lua, "%s must be a function", callback_names[i]);
        }
        if (type == LUA_TFUNCTION) defined |= CAROM_BIT(i);
        lua_pop(lua, 1);
    }
    bool warned = false;
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        const bool is_own_function = lua_isfunction(lua, -1) && !lua_iscfunction(lua, -1);
        if (is_own_function && lua_type(lua, -2) == LUA_TSTRING) {
            warned |= warn_if_misspelled(lua, lua_tostring(lua, -2), defined);
        }
    }
    lua_pop(lua, 1);
    if (defined == 0 && !warned) warn(lua, "it does nothing, since it has no global function such as on_step");
    return defined;
}

/* ---- Calling ---- */

/* Calls it with all that is on the stack. An error that has no line of its own gets the one where it is defined. */
static void call(lua_State *lua, callback which) {
    carom_charge(lua, 50);
    (void)push_global(lua, callback_names[which]);
    lua_Debug definition = {0};
    lua_pushvalue(lua, -1);
    if (lua_isfunction(lua, -1)) (void)lua_getinfo(lua, ">S", &definition);
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 0);
    carom_interpreter_of(lua)->line = definition.linedefined > 0 ? definition.linedefined : 0;
}

static carom_thing party_to(const carom_scene *scene, const carom_event *event, int side) {
    if (event->type == CAROM_EVENT_JOINT_BREAK) return CAROM_THING(CAROM_KIND_JOINT, event->joint);
    return carom_thing_met(scene, side == 0 ? event->a : event->b, event->sticks[side], event->particles[side]);
}

/* The side of the event that the script is told of first, or -1 if it is none of the script's business. */
static int own_side(const carom_host *host, const carom_event *event) {
    if (host->scope[0] == '\0') return 0;
    for (int side = 0; side < 2; side++) {
        if (carom_thing_is_within(host->scene, party_to(host->scene, event, side), host->scope)) return side;
    }
    return -1;
}

static void push_hit(lua_State *lua, const carom_scene *scene, const carom_event *event, int first) {
    lua_createtable(lua, 0, 6);
    carom_set_vector(lua, "point", event->point);
    carom_set_vector(lua, "normal", first == 0 ? event->normal : v3_negate(event->normal));
    carom_set_number(lua, "speed", event->speed);
    carom_set_number(lua, "impulse", event->impulse);
    carom_set_thing(lua, "particle_a",
                    carom_thing_met(scene, (carom_body){0}, (carom_stick){0}, event->particles[first]));
    carom_set_thing(lua, "particle_b",
                    carom_thing_met(scene, (carom_body){0}, (carom_stick){0}, event->particles[1 - first]));
}

static bool both_exist(const carom_scene *scene, const carom_event *event, callback which) {
    return carom_thing_exists(scene, party_to(scene, event, 0)) &&
           (which == ON_BREAK || carom_thing_exists(scene, party_to(scene, event, 1)));
}

static void tell(lua_State *lua, const carom_host *host, const carom_event *event) {
    const callback which = callback_for(event->type);
    const bool is_ending = which == ON_CONTACT_END || which == ON_SENSOR_END;
    const int side = own_side(host, event);
    if (side < 0 || (!is_ending && !both_exist(host->scene, event, which))) return;

    const int first = which == ON_SENSOR_BEGIN || which == ON_SENSOR_END || which == ON_BREAK ? 0 : side;
    carom_push_thing(lua, party_to(host->scene, event, first));
    if (which != ON_BREAK) carom_push_thing(lua, party_to(host->scene, event, 1 - first));
    if (which == ON_COLLISION) push_hit(lua, host->scene, event, first);
    call(lua, which);
}

static bool has_started(const carom_turn *turn) {
    return turn->before->state.count > 0;
}

static void call_all(lua_State *lua, const carom_turn *turn) {
    const carom_code *code = turn->code;
    if (!has_started(turn) && !turn->saved && (code->callbacks & CAROM_BIT(ON_START))) call(lua, ON_START);
    for (size_t i = 0; has_started(turn) && i < turn->events->count; i++) {
        const carom_event *event = &turn->events->items[i];
        if (carom_callbacks_hear(code->callbacks, event->type)) tell(lua, &code->host, event);
    }
    if (code->callbacks & CAROM_BIT(ON_STEP)) {
        lua_pushnumber(lua, carom_world_settings(carom_scene_world(code->host.scene)).timestep);
        call(lua, ON_STEP);
    }
}

/* Pushes `state` as the script left it, and seeds the generator. Returns the digest of the code that left it so. */
static uint64_t recollect(lua_State *lua, const carom_turn *turn) {
    if (!has_started(turn) && turn->saved) return carom_memory_from_text(lua, turn->saved);
    const carom_memory *memory = has_started(turn) ? turn->before : &turn->code->initial;
    turn->code->interpreter.random = memory->random + (has_started(turn) ? 0 : turn->ordinal);
    carom_state_unpack(lua, &memory->state);
    return memory->code;
}

/* Gives the table on top of the stack each field of the code's first `state` that it lacks. */
static void add_new_fields(lua_State *lua, const carom_code *code) {
    const int kept = lua_gettop(lua), first = kept + 1, key = kept + 2, value = kept + 3;
    carom_state_unpack(lua, &code->initial.state);
    for (lua_pushnil(lua); lua_next(lua, first); lua_settop(lua, key)) {
        lua_pushvalue(lua, key);
        if (lua_rawget(lua, kept) != LUA_TNIL) continue;
        lua_pushvalue(lua, key);
        lua_pushvalue(lua, value);
        lua_rawset(lua, kept);
    }
    lua_settop(lua, kept);
}

static void take_turn(lua_State *lua, void *user) {
    carom_turn *turn = user;
    carom_interpreter *interpreter = &turn->code->interpreter;
    turn->after->code = turn->code->initial.code;
    if (recollect(lua, turn) != turn->after->code) add_new_fields(lua, turn->code);
    set_state(lua);

    call_all(lua, turn);

    turn->after->random = interpreter->random;
    carom_take_state(lua);
    carom_state_pack(lua, turn->heap, &turn->after->state);
    turn->left_a_trace = carom_guard_repair(lua);
    if (turn->left_a_trace && interpreter->watch) carom_guard_accuse(lua);
}

bool carom_turn_has_work(const carom_turn *turn) {
    const carom_code *code = turn->code;
    if (!has_started(turn) || (code->callbacks & CAROM_BIT(ON_STEP))) return true;
    for (size_t i = 0; i < turn->events->count; i++) {
        const carom_event *event = &turn->events->items[i];
        if (carom_callbacks_hear(code->callbacks, event->type) && own_side(&code->host, event) >= 0) return true;
    }
    return false;
}

bool carom_turn_take(carom_turn *turn, carom_error *error) {
    return carom_interpreter_run(&turn->code->interpreter, take_turn, turn, error);
}
