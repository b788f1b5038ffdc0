/* A Lua state that can only spend so much. */
#ifndef CAROM_SCENE_SCRIPT_SANDBOX_INTERPRETER_H
#define CAROM_SCENE_SCRIPT_SANDBOX_INTERPRETER_H

#include <lauxlib.h>
#include <locale.h>

#include <carom/script.h>

enum {
    CAROM_LONGEST_STRING = 1 << 20, /* bytes; it bounds what one instruction can copy or compare */
    CAROM_BYTES_PER_WORK = 8,       /* of text that is read or written for the price of an instruction */
};

/* What the interpreters of one scene have spent. */
typedef struct carom_meter {
    carom_script_limits limits;
    uint64_t work, next_clock_reading;
    size_t made, held; /* bytes */
    double deadline;   /* in processor time; zero until the clock is first read */
} carom_meter;

typedef struct carom_interpreter {
    lua_State *lua;
    carom_meter *meter;
    const char *path; /* for messages */
    locale_t locale;
    size_t held, held_after_collection;
    uint64_t random; /* the generator behind math.random */
    void *host;      /* for the functions that the host adds */

    /* If set, it is called after every line that runs, which is then in `line`. */
    void (*watch)(lua_State *lua);

    bool running;
    bool stopped;      /* by an error that the script may not catch */
    int line;          /* the best guess at where an error arose; zero: none */
    char problem[768]; /* empty until the run fails */
} carom_interpreter;

/* Begins a fresh allowance. */
void carom_meter_restart(carom_meter *meter);

/* The state has no library yet. `interpreter` must stay where it is, and `meter` and `path` must outlive it. */
bool carom_interpreter_open(carom_interpreter *interpreter, carom_meter *meter, const char *path, carom_error *error);
void carom_interpreter_close(carom_interpreter *interpreter); /* one that is all zero is ignored */

/* Calls `work`, in which Lua may raise errors. One that does is reported as "FILE:LINE: cause". */
bool carom_interpreter_run(carom_interpreter *interpreter, void (*work)(lua_State *lua, void *user), void *user,
                           carom_error *error);

/* Replaces the control characters with which a script could steer a terminal. */
void carom_make_printable(char *text);

/* The rest are for use inside `work`. */

static inline carom_interpreter *carom_interpreter_of(lua_State *lua) {
    return *(carom_interpreter **)lua_getextraspace(lua);
}

/* Pushes source text as a function. */
void carom_interpreter_compile(lua_State *lua, const char *text, size_t size);

/* Counts work, and stops the script if there has been too much or it was stopped already. */
void carom_charge(lua_State *lua, double work);

/* Raises an error, at the interpreter's `line`, that no pcall can catch. */
void carom_interpreter_stop(lua_State *lua, const char *problem);

#endif
