/* One Lua file, loaded. Its callbacks can change nothing in it, so all the scripts made of one file share it. */
#ifndef CAROM_SCENE_SCRIPT_PROGRAM_H
#define CAROM_SCENE_SCRIPT_PROGRAM_H

#include "model/file.h"
#include "scene/script/binding/binding.h"

/* What a script remembers from one step to the next. */
typedef struct carom_memory {
    carom_bytes state; /* empty until the script has started */
    uint64_t random;
    uint64_t code; /* a digest of the source that last ran on it */
} carom_memory;

/* Source text that has been run. */
typedef struct carom_code {
    carom_interpreter interpreter;
    carom_host host;
    carom_heap heap;
    carom_memory initial; /* as the top level of the file left it */
    uint32_t callbacks;   /* a bit for each that it defines */
} carom_code;

typedef struct carom_program {
    carom_scene *scene;
    carom_meter *meter;
    char *path;
    carom_file source;
    uint64_t seen;    /* a digest of the file at the last look, which may have been refused */
    carom_code *code; /* NULL until it is loaded */
    bool has_run;
} carom_program;

/* Reads the file, but does not run it yet. NULL on failure. */
carom_program *carom_program_create(carom_scene *scene, carom_meter *meter, const char *path, carom_error *error);
void carom_program_destroy(carom_program *program);

/* Makes sure that it has `code`. It restarts the meter. */
bool carom_program_load(carom_program *program, carom_error *error);

/* Drops code that an error may have left changed. */
void carom_program_unload(carom_program *program);

/* Takes up the file if it has changed and loads, and then counts `reloaded` up. One that has never run is loaded. */
bool carom_program_reload(carom_program *program, size_t *reloaded, carom_error *error);

#endif
