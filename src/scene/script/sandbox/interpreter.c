/* A budget has to run out at the same point after a restore as in the first run, although the Lua heap then has
 * another history. So the meter counts only what the script's own actions decide, and the collector runs only between
 * calls, where a script cannot see it at work. */
#include "scene/script/sandbox/interpreter.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/error.h"
#include "base/float_mode.h"

#define CHUNK_NAME "script" /* not the path, which a script could read in a message that it catches */

enum {
    HOOK_INTERVAL = 100,   /* instructions */
    CLOCK_INTERVAL = 1000, /* of work */
    STRING_HEADER = 25,    /* bytes that Lua adds to a string */
    SHORT_STRING = 40,     /* Lua shares strings up to this length, so whether one is made depends on history */
    COLLECTION_SLACK = 1 << 18,
};

carom_script_limits carom_default_script_limits(void) {
    return (carom_script_limits){
        .work = 10000000, .step_memory = 64 << 20, .memory = 256 << 20, .things = 1000000, .seconds = 5};
}

void carom_meter_restart(carom_meter *meter) {
    *meter = (carom_meter){.limits = meter->limits, .held = meter->held, .next_clock_reading = CLOCK_INTERVAL};
}

/* ---- Stopping ---- */

/* Notes the line of the innermost Lua function, from `level` outwards. */
static void note_line(carom_interpreter *interpreter, int level) {
    lua_Debug frame;
    while (lua_getstack(interpreter->lua, level++, &frame)) {
        (void)lua_getinfo(interpreter->lua, "l", &frame);
        if (frame.currentline <= 0) continue;
        interpreter->line = frame.currentline;
        return;
    }
}

static void on_hook(lua_State *lua, lua_Debug *event);

/* From here on every instruction raises an error, so not even a __close handler can go on. */
static void mark_stopped(carom_interpreter *interpreter, const char *problem) {
    if (interpreter->stopped) return;
    interpreter->stopped = true;
    (void)snprintf(interpreter->problem, sizeof interpreter->problem, "%s", problem);
    lua_sethook(interpreter->lua, on_hook, LUA_MASKCOUNT, 1);
}

void carom_interpreter_stop(lua_State *lua, const char *problem) {
    mark_stopped(carom_interpreter_of(lua), problem);
    lua_pushnil(lua);
    (void)lua_error(lua);
}

/* ---- Work ---- */

static bool out_of_time(carom_meter *meter) {
    if (meter->work < meter->next_clock_reading) return false;
    meter->next_clock_reading = meter->work + CLOCK_INTERVAL;
    struct timespec clock = {0};
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &clock);
    const double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (meter->deadline == 0) meter->deadline = now + meter->limits.seconds;
    return now > meter->deadline;
}

/* Returns why the script cannot go on, or NULL. */
static const char *spend_work(carom_meter *meter, double work) {
    if (work >= (double)(meter->limits.work - meter->work)) return "the budget of work for one step is spent";
    if (work > 0) meter->work += (uint64_t)work;
    if (meter->held > meter->limits.memory) return "the budget of memory is spent";
    return out_of_time(meter) ? "the budget of time for one step is spent" : NULL;
}

void carom_charge(lua_State *lua, double work) {
    carom_interpreter *interpreter = carom_interpreter_of(lua);
    if (interpreter->stopped) carom_interpreter_stop(lua, "");
    const char *problem = spend_work(interpreter->meter, work);
    if (!problem) return;
    note_line(interpreter, 0);
    carom_interpreter_stop(lua, problem);
}

static void on_hook(lua_State *lua, lua_Debug *event) {
    carom_interpreter *interpreter = carom_interpreter_of(lua);
    if (event->event == LUA_HOOKCOUNT) {
        carom_charge(lua, HOOK_INTERVAL);
        return;
    }
    interpreter->watch(lua);
    note_line(interpreter, event->event == LUA_HOOKRET ? 1 : 0);
}

/* ---- Memory ---- */

/* Returns why a new object of a Lua type is refused, or NULL. */
static const char *spend_memory(carom_meter *meter, size_t type, size_t size) {
    const bool long_string = type == LUA_TSTRING && size > STRING_HEADER + SHORT_STRING;
    if (long_string && size > STRING_HEADER + CAROM_LONGEST_STRING) return "a string may be 1 MiB long at most";
    if (!long_string && type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TUSERDATA) return NULL;
    meter->made += size;
    return meter->made > meter->limits.step_memory ? "the budget of memory for one step is spent" : NULL;
}

/* For a new block, `old_size` is the type of the object that it is for. */
static bool may_allocate(carom_interpreter *interpreter, const void *block, size_t old_size, size_t size) {
    if (!interpreter->running || (block && size <= old_size)) return true;
    const char *problem = block || interpreter->stopped ? NULL : spend_memory(interpreter->meter, old_size, size);
    if (problem) {
        note_line(interpreter, 0);
        mark_stopped(interpreter, problem);
        return false;
    }
    /* Lua may be moving its stack, which then cannot tell the line. So the limit on what is held is left to the next
     * charge, and only what goes far beyond it is refused here. */
    if ((interpreter->meter->held + size) / 2 <= interpreter->meter->limits.memory) return true;
    mark_stopped(interpreter, "the budget of memory is spent");
    return false;
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    carom_interpreter *interpreter = user;
    const size_t released = block ? old_size : 0;
    void *moved = NULL;
    if (size == 0) {
        free(block);
    } else {
        moved = may_allocate(interpreter, block, old_size, size) ? realloc(block, size) : NULL;
        if (!moved && interpreter->running) mark_stopped(interpreter, "out of memory");
        if (!moved) return NULL;
    }
    interpreter->held += size - released;
    interpreter->meter->held += size - released;
    return moved;
}

static void collect_if_due(carom_interpreter *interpreter) {
    const bool crowded = interpreter->meter->held > interpreter->meter->limits.memory / 4;
    if (!crowded && interpreter->held < 2 * interpreter->held_after_collection + COLLECTION_SLACK) return;
    (void)lua_gc(interpreter->lua, LUA_GCCOLLECT);
    interpreter->held_after_collection = interpreter->held;
}

/* ---- Running ---- */

bool carom_interpreter_open(carom_interpreter *interpreter, carom_meter *meter, const char *path, carom_error *error) {
    *interpreter =
        (carom_interpreter){.meter = meter, .path = path, .locale = newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (interpreter->locale) interpreter->lua = lua_newstate(allocate, interpreter);
    if (!interpreter->lua) {
        carom_interpreter_close(interpreter);
        return carom_fail_memory(error, "starting a script");
    }
    *(carom_interpreter **)lua_getextraspace(interpreter->lua) = interpreter;
    (void)lua_gc(interpreter->lua, LUA_GCSTOP);
    return true;
}

void carom_interpreter_close(carom_interpreter *interpreter) {
    if (interpreter->lua) lua_close(interpreter->lua);
    if (interpreter->locale) freelocale(interpreter->locale);
    *interpreter = (carom_interpreter){0};
}

void carom_interpreter_compile(lua_State *lua, const char *text, size_t size) {
    if (luaL_loadbufferx(lua, text, size, "=" CHUNK_NAME, "t") == LUA_OK) return;
    if (strstr(lua_tostring(lua, -1), "near '<\\")) { /* Lua shows such a byte as a number */
        lua_pushliteral(lua, "; look for a curly quote, a special space or an accent outside straight quotes");
        lua_concat(lua, 2);
    }
    (void)lua_error(lua);
}

/* The message handler. It prefers the line that the message names, since error() can blame a caller. */
static int note_error(lua_State *lua) {
    carom_interpreter *interpreter = carom_interpreter_of(lua);
    if (interpreter->stopped) return 1;
    note_line(interpreter, 0);
    const char *message = lua_type(lua, 1) == LUA_TSTRING ? lua_tostring(lua, 1) : "an error that is not a string";
    if (strncmp(message, CHUNK_NAME ":", sizeof CHUNK_NAME) == 0) {
        char *rest;
        const long line = strtol(message + sizeof CHUNK_NAME, &rest, 10);
        if (line > 0 && line <= INT_MAX && strncmp(rest, ": ", 2) == 0) {
            interpreter->line = (int)line;
            message = rest + 2;
        }
    }
    (void)snprintf(interpreter->problem, sizeof interpreter->problem, "%s", message);
    return 1;
}

typedef struct job {
    void (*work)(lua_State *lua, void *user);
    void *user;
} job;

static int do_job(lua_State *lua) {
    const job *task = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    task->work(lua, task->user);
    return 0;
}

/* The host's locale would change how numbers are written and strings compare, and its float mode how sums round. */
static bool call_protected(carom_interpreter *interpreter, job *task) {
    lua_State *lua = interpreter->lua;
    const locale_t host_locale = uselocale(interpreter->locale); /* NOLINT(misc-misplaced-const) */
    const uint64_t host_mode = carom_float_mode_swap(CAROM_STEP_FLOAT_MODE);
    lua_sethook(lua, on_hook, LUA_MASKCOUNT | (interpreter->watch ? LUA_MASKLINE | LUA_MASKRET : 0), HOOK_INTERVAL);
    lua_pushcfunction(lua, note_error);
    lua_pushcfunction(lua, do_job);
    lua_pushlightuserdata(lua, task);
    interpreter->running = true;
    const int status = lua_pcall(lua, 1, 0, 1);
    interpreter->running = false;
    lua_settop(lua, 0);
    (void)carom_float_mode_swap(host_mode);
    (void)uselocale(host_locale);
    return status == LUA_OK && !interpreter->stopped;
}

void carom_make_printable(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' && *text != '\t' && *text != '\n') *text = '?';
    }
}

bool carom_interpreter_run(carom_interpreter *interpreter, void (*work)(lua_State *lua, void *user), void *user,
                           carom_error *error) {
    interpreter->stopped = false;
    interpreter->line = 0;
    interpreter->problem[0] = '\0';
    const bool done = call_protected(interpreter, &(job){work, user});
    collect_if_due(interpreter);
    if (done) return true;

    carom_make_printable(interpreter->problem);
    const char *problem = interpreter->problem[0] ? interpreter->problem : "an error with no message";
    if (interpreter->line == 0) return carom_fail(error, CAROM_ERROR_INVALID, "%s: %s", interpreter->path, problem);
    return carom_fail(error, CAROM_ERROR_INVALID, "%s:%d: %s", interpreter->path, interpreter->line, problem);
}
