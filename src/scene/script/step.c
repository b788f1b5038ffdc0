/* The scripts' part of a step. All callbacks run before the world moves, those for the last step's events too, so a
 * script that fails can stop the step before it has begun. */
#include "base/error.h"
#include "scene/script/runtime.h"
#include "scene/script/sandbox/guard.h"
#include "scene/script/scripts.h"

static bool gather_runners(carom_scene *scene, carom_runtime *runtime, carom_error *error) {
    runtime->runners.count = 0;
    carom_thing script = {0};
    while ((script = carom_thing_next(scene, CAROM_KIND_SCRIPT, script)).kind != CAROM_KIND_NONE) {
        const carom_runner runner = {.script = script, .program = carom_program_of(scene, script, error)};
        if (!runner.program || !carom_program_load(runner.program, error)) return false;
        if (!carom_memories_reach(&runtime->heap, &runtime->drafts, script.slot, error)) return false;
        if (!carom_memories_reach(&runtime->heap, &runtime->memories, script.slot, error)) return false;
        if (!carom_add_item(&runtime->heap, &runtime->runners, runner))
            return carom_fail_memory(error, "running scripts");
    }
    return true;
}

typedef enum outcome { SUCCEEDED, FAILED, LEFT_A_TRACE } outcome;

static outcome run_one(carom_scene *scene, carom_runtime *runtime, size_t index, bool quiet, carom_error *error) {
    carom_runner *runner = &runtime->runners.items[index];
    runner->ran = false;
    carom_value given;
    if (!carom_thing_get(scene, runner->script, "scope", &given, NULL)) return SUCCEEDED; /* a script removed it */
    carom_label scope; /* a copy, since the script may remove itself */
    (void)snprintf(scope.text, sizeof scope.text, "%s", given.type == CAROM_VALUE_TEXT && given.text ? given.text : "");

    carom_value saved = {0};
    carom_thing_get(scene, runner->script, "state", &saved, NULL);
    carom_code *code = runner->program->code;
    code->host = (carom_host){scene, &runtime->journal, scope.text, quiet};
    carom_turn turn = {
        .code = code,
        .events = &runtime->events,
        .saved = saved.type == CAROM_VALUE_TEXT ? saved.text : NULL,
        .before = &runtime->memories.items[runner->script.slot],
        .after = &runtime->drafts.items[runner->script.slot],
        .heap = &runtime->heap,
        .ordinal = index,
    };
    runner->ran = carom_turn_has_work(&turn);
    const bool done = !runner->ran || carom_turn_take(&turn, error);
    code->host = (carom_host){0};
    if (!done) return FAILED;
    return turn.left_a_trace ? LEFT_A_TRACE : SUCCEEDED;
}

/* Unless all succeed, it takes back what they did and gives the program that is to blame. */
static outcome run_all(carom_scene *scene, carom_runtime *runtime, bool quiet, carom_program **culprit,
                       carom_error *error) {
    carom_meter_restart(&runtime->meter);
    for (size_t i = 0; i < runtime->runners.count; i++) {
        const outcome result = run_one(scene, runtime, i, quiet, error);
        if (result == SUCCEEDED) continue;
        *culprit = runtime->runners.items[i].program;
        carom_journal_take_back(&runtime->journal);
        return result;
    }
    return SUCCEEDED;
}

/* Runs the step's callbacks again under the guard's eye, to name the line. The first message stands only if they go
 * another way this time, as they may since taking back leaves things awake. */
static void explain_trace(carom_scene *scene, carom_runtime *runtime, carom_program *program, carom_error *error) {
    carom_set_error(error, CAROM_ERROR_INVALID, "%s: a callback changes something outside 'state'", program->path);
    program->code->interpreter.watch = carom_guard_watch;
    carom_program *culprit = program;
    if (run_all(scene, runtime, true, &culprit, error) == SUCCEEDED) carom_journal_take_back(&runtime->journal);
    carom_program_unload(culprit);
}

bool carom_scripts_begin_step(carom_scene *scene, carom_error *error) {
    carom_runtime *runtime = carom_runtime_of(scene);
    if (!runtime) return true;
    if (runtime->lost_events) {
        runtime->lost_events = false;
        return carom_fail_memory(error, "keeping the last step's events for the scripts");
    }
    if (!gather_runners(scene, runtime, error)) return false;

    carom_program *culprit = NULL;
    const outcome result = run_all(scene, runtime, false, &culprit, error);
    if (result == SUCCEEDED) {
        carom_journal_apply(&runtime->journal);
        return true;
    }
    if (result == LEFT_A_TRACE) explain_trace(scene, runtime, culprit, error);
    carom_program_unload(culprit);
    return false;
}

static void keep_events(const carom_scene *scene, carom_runtime *runtime, uint32_t callbacks) {
    size_t count;
    const carom_event *events = carom_world_events(carom_scene_world(scene), &count);
    runtime->events.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!carom_callbacks_hear(callbacks, events[i].type)) continue;
        if (!carom_add_item(&runtime->heap, &runtime->events, events[i])) runtime->lost_events = true;
    }
}

void carom_scripts_end_step(carom_scene *scene, bool moved) {
    carom_runtime *runtime = carom_runtime_of(scene);
    if (!runtime) return;
    if (!moved) {
        carom_journal_take_back(&runtime->journal);
        return;
    }
    carom_journal_keep(&runtime->journal);
    uint32_t callbacks = 0;
    for (size_t i = 0; i < runtime->runners.count; i++) {
        const carom_runner *runner = &runtime->runners.items[i];
        callbacks |= runner->program->code->callbacks;
        if (!runner->ran) continue;
        carom_memory *memory = &runtime->memories.items[runner->script.slot];
        carom_memory *draft = &runtime->drafts.items[runner->script.slot];
        carom_swap(&memory->state, &draft->state);
        memory->random = draft->random;
        memory->code = draft->code;
    }
    keep_events(scene, runtime, callbacks);
}
