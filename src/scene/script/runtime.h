/* What a scene keeps for its scripts, beside their records. */
#ifndef CAROM_SCENE_SCRIPT_RUNTIME_H
#define CAROM_SCENE_SCRIPT_RUNTIME_H

#include "scene/scene.h"
#include "scene/script/callbacks.h"

typedef CAROM_ARRAY(carom_memory) carom_memories;

/* A script in the step under way. */
typedef struct carom_runner {
    carom_thing script;
    carom_program *program;
    bool ran;
} carom_runner;

typedef struct carom_runtime {
    carom_heap heap;
    carom_meter meter;
    CAROM_ARRAY(carom_program *) programs;

    /* All that a snapshot holds: */
    carom_memories memories; /* by the slot of the script */
    carom_events events;     /* of the last step, for the callbacks of the next */

    /* Of the step under way: */
    CAROM_ARRAY(carom_runner) runners;
    carom_memories drafts; /* by the slot of the script */
    carom_journal journal;
    bool lost_events;
} carom_runtime;

/* NULL until the scene has had a script. */
static inline carom_runtime *carom_runtime_of(const carom_scene *scene) {
    return scene->states[CAROM_KIND_SCRIPT];
}

/* Makes room for a slot, with blank memories. */
bool carom_memories_reach(carom_heap *heap, carom_memories *memories, size_t slot, carom_error *error);

/* The program of a script, read now if need be. NULL on failure. */
carom_program *carom_program_of(carom_scene *scene, carom_thing script, carom_error *error);

#endif
