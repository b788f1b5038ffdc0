#include "scene/script/runtime.h"

#include <stdlib.h>
#include <string.h>

#include "base/count.h"
#include "base/error.h"
#include "scene/script/saving.h"
#include "scene/script/scripts.h"

static carom_runtime *need_runtime(carom_scene *scene, carom_error *error) {
    if (carom_runtime_of(scene)) return carom_runtime_of(scene);
    carom_runtime *runtime = malloc(sizeof *runtime);
    if (!runtime) {
        carom_fail_memory(error, "adding a script");
        return NULL;
    }
    *runtime = (carom_runtime){.meter.limits = carom_default_script_limits(), .journal.scene = scene};
    scene->states[CAROM_KIND_SCRIPT] = runtime;
    return runtime;
}

bool carom_memories_reach(carom_heap *heap, carom_memories *memories, size_t slot, carom_error *error) {
    if (!carom_reserve(heap, memories, slot + 1)) return carom_fail_memory(error, "running a script");
    while (memories->count <= slot) {
        carom_append(memories, (carom_memory){0});
    }
    return true;
}

static void release_memories(carom_heap *heap, carom_memories *memories) {
    for (size_t slot = 0; slot < memories->count; slot++) {
        carom_free(heap, &memories->items[slot].state);
    }
    carom_free(heap, memories);
}

void carom_scripts_release(carom_scene *scene) {
    carom_runtime *runtime = carom_runtime_of(scene);
    if (!runtime) return;
    carom_journal_release(&runtime->journal);
    for (size_t i = 0; i < runtime->programs.count; i++) {
        carom_program_destroy(runtime->programs.items[i]);
    }
    release_memories(&runtime->heap, &runtime->memories);
    release_memories(&runtime->heap, &runtime->drafts);
    carom_free(&runtime->heap, &runtime->programs);
    carom_free(&runtime->heap, &runtime->events);
    carom_free(&runtime->heap, &runtime->runners);
    free(runtime);
    scene->states[CAROM_KIND_SCRIPT] = NULL;
}

bool carom_scene_set_script_limits(carom_scene *scene, carom_script_limits limits, carom_error *error) {
    carom_runtime *runtime = need_runtime(scene, error);
    if (runtime) runtime->meter.limits = limits;
    return runtime != NULL;
}

/* ---- Programs ---- */

static carom_program *program_at(carom_scene *scene, const char *path, carom_error *error) {
    carom_runtime *runtime = need_runtime(scene, error);
    if (!runtime) return NULL;
    for (size_t i = 0; i < runtime->programs.count; i++) {
        if (strcmp(runtime->programs.items[i]->path, path) == 0) return runtime->programs.items[i];
    }
    const bool has_room =
        carom_reserve_more(&runtime->heap, &runtime->programs, 1) || carom_fail_memory(error, "adding a script");
    carom_program *program = has_room ? carom_program_create(scene, &runtime->meter, path, error) : NULL;
    if (program) carom_append(&runtime->programs, program);
    return program;
}

carom_program *carom_program_of(carom_scene *scene, carom_thing script, carom_error *error) {
    carom_value file;
    return carom_thing_get(scene, script, "file", &file, error) ? program_at(scene, file.text, error) : NULL;
}

bool carom_scripts_add(carom_scene *scene, carom_thing script, const char *path, carom_error *error) {
    if (!program_at(scene, path, error)) return false;
    carom_memories *memories = &carom_runtime_of(scene)->memories;
    if (script.slot < memories->count) memories->items[script.slot].state.count = 0;
    return true;
}

bool carom_scope_is_inhabited(const carom_scene *scene, const char *scope) {
    static const carom_kind kinds[] = {CAROM_KIND_PARTICLE, CAROM_KIND_BODY};
    for (size_t i = 0; i < CAROM_COUNT(kinds); i++) {
        for (carom_thing thing = {0}; (thing = carom_thing_next(scene, kinds[i], thing)).kind != CAROM_KIND_NONE;) {
            if (carom_thing_is_within(scene, thing, scope)) return true;
        }
    }
    return false;
}

bool carom_scripts_capture(carom_capture *capture, carom_thing script, const char **text, carom_error *error) {
    const carom_memories *memories = &carom_runtime_of(carom_capture_scene(capture))->memories;
    if (script.slot >= memories->count || memories->items[script.slot].state.count == 0) return true;
    *text = carom_memory_to_text(&memories->items[script.slot], capture, error);
    return *text != NULL;
}

bool carom_scene_reload_scripts(carom_scene *scene, size_t *reloaded, carom_error *error) {
    const carom_runtime *runtime = carom_runtime_of(scene);
    size_t count = 0;
    bool sound = true; /* the files after a broken one wait for the next look, so that each problem is told */
    for (size_t i = 0; runtime && sound && i < runtime->programs.count; i++) {
        carom_error problem;
        sound = carom_program_reload(runtime->programs.items[i], &count, &problem);
        if (!sound && error) *error = problem;
    }
    if (reloaded) *reloaded = count;
    return sound;
}

/* ---- Snapshots: the number of events and the events, then for each slot its header and its state ---- */

typedef struct memory_header {
    uint64_t random, code, size;
} memory_header;

static bool append_bytes(carom_heap *heap, carom_bytes *bytes, const void *data, size_t size) {
    if (!carom_reserve_more(heap, bytes, size)) return false;
    if (size > 0) memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
    return true;
}

bool carom_scripts_remember(const carom_scene *scene, carom_heap *heap, carom_bytes *bytes, carom_error *error) {
    const carom_runtime *runtime = carom_runtime_of(scene);
    if (!runtime) return true;
    const carom_events *events = &runtime->events;
    bool done = append_bytes(heap, bytes, &events->count, sizeof events->count) &&
                append_bytes(heap, bytes, events->items, events->count * sizeof *events->items);
    for (size_t slot = 0; done && slot < runtime->memories.count; slot++) {
        const carom_memory *memory = &runtime->memories.items[slot];
        const memory_header header = {memory->random, memory->code, memory->state.count};
        done = append_bytes(heap, bytes, &header, sizeof header) &&
               append_bytes(heap, bytes, memory->state.items, memory->state.count);
    }
    return done || carom_fail_memory(error, "remembering the scripts");
}

static const uint8_t *take_bytes(const uint8_t *next, void *data, size_t size) {
    if (size > 0) memcpy(data, next, size);
    return next + size;
}

static bool read_back(carom_heap *heap, const carom_bytes *bytes, carom_events *events, carom_memories *memories) {
    if (bytes->count == 0) return true;
    size_t count;
    const uint8_t *next = take_bytes(bytes->items, &count, sizeof count);
    if (!carom_resize(heap, events, count)) return false;
    next = take_bytes(next, events->items, count * sizeof *events->items);
    for (size_t slot = 0; next < bytes->items + bytes->count; slot++) {
        memory_header header;
        next = take_bytes(next, &header, sizeof header);
        if (!carom_memories_reach(heap, memories, slot, NULL)) return false;
        carom_memory *memory = &memories->items[slot];
        if (!carom_resize(heap, &memory->state, header.size)) return false;
        memory->random = header.random;
        memory->code = header.code;
        next = take_bytes(next, memory->state.items, header.size);
    }
    return true;
}

bool carom_scripts_recall(carom_scene *scene, const carom_bytes *bytes, carom_error *error) {
    if (bytes->count == 0 && !carom_runtime_of(scene)) return true;
    carom_runtime *runtime = need_runtime(scene, error);
    if (!runtime) return false;
    carom_events events = {0};
    carom_memories memories = {0};
    const bool done = read_back(&runtime->heap, bytes, &events, &memories);
    if (done) {
        carom_swap(&runtime->events, &events);
        carom_swap(&runtime->memories, &memories);
        runtime->lost_events = false;
    }
    carom_free(&runtime->heap, &events);
    release_memories(&runtime->heap, &memories);
    return done || carom_fail_memory(error, "restoring the scripts");
}
