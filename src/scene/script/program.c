#include "scene/script/program.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/utf8.h"
#include "scene/script/callbacks.h"
#include "scene/script/library/library.h"
#include "scene/script/sandbox/guard.h"
#include "scene/script/sandbox/state.h"

enum { LARGEST_FILE = 4 << 20 };

/* Lua would take any bytes, and a name with an accent would then match nothing in the scene. */
static bool check_encoding(const carom_file *source, carom_error *error) {
    const char *end = source->bytes + source->size;
    int line = 1;
    for (const char *at = source->bytes; at < end; at += carom_utf8_length(at)) {
        if (carom_utf8_length(at) == 0) {
            return carom_fail(error, CAROM_ERROR_INVALID, "%s:%d: not UTF-8 text: save the file as UTF-8", source->path,
                              line);
        }
        line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    }
    return true;
}

static bool read_source(const char *path, carom_file *source, carom_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > LARGEST_FILE) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: a script may be 4 MiB long at most", path);
    }
    if (!carom_file_read_text(path, source, error)) return false;
    if (check_encoding(source, error)) return true;
    free(source->bytes);
    *source = (carom_file){0};
    return false;
}

/* FNV-1a. */
static uint64_t digest_of(const carom_file *source) {
    uint64_t digest = 0xCBF29CE484222325u;
    for (size_t i = 0; i < source->size; i++) {
        digest = (digest ^ (uint8_t)source->bytes[i]) * 0x100000001B3u;
    }
    return digest;
}

/* ---- Code ---- */

static void destroy_code(carom_code *code) {
    if (!code) return;
    carom_interpreter_close(&code->interpreter);
    carom_free(&code->heap, &code->initial.state);
    free(code);
}

typedef struct loading {
    carom_code *code;
    const carom_file *source;
} loading;

static void run_top_level(lua_State *lua, void *user) {
    const loading *load = user;
    carom_code *code = load->code;
    carom_open_library(lua);
    carom_open_scene(lua);
    lua_newtable(lua);
    lua_setglobal(lua, "state");

    const char *text = load->source->bytes;
    const size_t skipped = text[0] == '#' ? strcspn(text, "\r\n") : 0; /* as Lua skips a "#!" line */
    carom_interpreter_compile(lua, text + skipped, load->source->size - skipped);
    lua_call(lua, 0, 0);

    code->initial.random = code->interpreter.random;
    code->initial.code = digest_of(load->source);
    carom_take_state(lua);
    carom_state_pack(lua, &code->heap, &code->initial.state);
    code->callbacks = carom_find_callbacks(lua);
    carom_guard_seal(lua);
}

static carom_code *load_code(const carom_program *program, const carom_file *source, bool quiet, carom_error *error) {
    carom_code *code = calloc(1, sizeof *code);
    if (!code) {
        carom_fail_memory(error, "loading a script");
        return NULL;
    }
    carom_meter_restart(program->meter);
    code->host = (carom_host){.scene = program->scene, .scope = "", .quiet = quiet};
    if (carom_interpreter_open(&code->interpreter, program->meter, program->path, error)) {
        code->interpreter.host = &code->host;
        if (carom_interpreter_run(&code->interpreter, run_top_level, &(loading){code, source}, error)) return code;
    }
    destroy_code(code);
    return NULL;
}

/* ---- Programs ---- */

carom_program *carom_program_create(carom_scene *scene, carom_meter *meter, const char *path, carom_error *error) {
    carom_program *program = calloc(1, sizeof *program);
    if (program) *program = (carom_program){.scene = scene, .meter = meter, .path = strdup(path)};
    const bool made = (program && program->path) || carom_fail_memory(error, "loading a script");
    if (made && read_source(program->path, &program->source, error)) {
        program->seen = digest_of(&program->source);
        return program;
    }
    carom_program_destroy(program);
    return NULL;
}

void carom_program_destroy(carom_program *program) {
    if (!program) return;
    destroy_code(program->code);
    free(program->source.bytes);
    free(program->path);
    free(program);
}

bool carom_program_load(carom_program *program, carom_error *error) {
    if (!program->code) program->code = load_code(program, &program->source, program->has_run, error);
    program->has_run = true;
    return program->code != NULL;
}

void carom_program_unload(carom_program *program) {
    destroy_code(program->code);
    program->code = NULL;
}

bool carom_program_reload(carom_program *program, size_t *reloaded, carom_error *error) {
    carom_file source = {0};
    const bool read = read_source(program->path, &source, error);
    const uint64_t digest = read ? digest_of(&source) : 0;
    const bool changed = digest != program->seen;
    program->seen = digest;
    carom_code *code = read && changed ? load_code(program, &source, false, error) : NULL;
    if (!code) {
        free(source.bytes);
        return !changed && (program->has_run || carom_program_load(program, error));
    }
    destroy_code(program->code);
    free(program->source.bytes);
    program->code = code;
    program->source = source;
    program->has_run = true;
    ++*reloaded;
    return true;
}
