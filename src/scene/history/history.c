/* Recording a run, and moving about in it. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/error.h"
#include "scene/history/keyframes.h"
#include "scene/history/log.h"

/* A keyframe is due once the steps since the last have taken this many times what one costs, and this long. */
static const double WORK_PER_KEYFRAME = 40, LEAST_WORK_MS = 10;

static const double SHORT_STEP_MS = 0.02, LONG_STEP_MS = 0.5;
enum { STEPS_PER_TIMING = 16 };

enum { LOG_SHARE = 8 }; /* the log may fill one part in so many of the budget */

struct carom_history {
    carom_scene *scene;
    carom_history_desc host;
    carom_history_span span;
    carom_keyframes keyframes;
    carom_log log;
    uint64_t end_hash; /* noted on leaving the end */
    double keyframe_ms, step_ms;
    double work_ms; /* of the steps since the last keyframe */
};

/* On a busy machine the wall clock would count the waits within long steps, and so bring keyframes on too soon. This
 * one does not, but is slower to read. */
static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static uint64_t present_hash(const carom_history *history) {
    return carom_world_hash(carom_scene_world(history->scene));
}

carom_history_span carom_history_get_span(const carom_history *history) {
    return history->span;
}

size_t carom_history_size(const carom_history *history) {
    return sizeof *history + carom_keyframes_size(&history->keyframes) + history->log.heap.used;
}

const carom_history_mark *carom_history_marks(const carom_history *history, size_t *count) {
    *count = history->log.marks.count;
    return history->log.marks.items;
}

/* ---- Beginning and ending ---- */

bool carom_history_restart(carom_history *history, carom_error *error) {
    const uint64_t step = carom_world_stats(carom_scene_world(history->scene)).steps;
    const double began = thread_ms();
    carom_keyframes fresh = {0};
    if (!carom_keyframes_add(&fresh, history->scene, step, error)) {
        carom_keyframes_free(&fresh);
        return false;
    }
    history->keyframe_ms = thread_ms() - began;
    history->work_ms = 0;
    carom_keyframes_free(&history->keyframes);
    carom_log_free(&history->log);
    history->keyframes = fresh;
    history->span = (carom_history_span){step, step, step, step};
    return true;
}

carom_history *carom_history_create(carom_scene *scene, const carom_history_desc *desc, carom_error *error) {
    carom_history *history = calloc(1, sizeof *history);
    if (!history) {
        carom_fail_memory(error, "starting a history");
        return NULL;
    }
    history->scene = scene;
    if (desc) history->host = *desc;
    if (history->host.budget == 0) history->host.budget = CAROM_DEFAULT_HISTORY_BUDGET;
    history->log.host = &history->host;
    if (carom_history_restart(history, error)) return history;
    free(history);
    return NULL;
}

void carom_history_destroy(carom_history *history) {
    if (!history) return;
    carom_keyframes_free(&history->keyframes);
    carom_log_free(&history->log);
    free(history);
}

/* ---- Keeping within the budget ---- */

static void thin(carom_history *history) {
    const size_t budget = history->host.budget, others = sizeof *history + history->log.heap.used;
    carom_keyframes_thin(&history->keyframes, budget > others ? budget - others : 0, history->span.earliest,
                         history->span.present);
}

/* Without memory for one, seeks only take longer. */
static void take_keyframe(carom_history *history) {
    const double began = thread_ms();
    carom_keyframes_add(&history->keyframes, history->scene, history->span.present, NULL);
    thin(history);
    const double cost = thread_ms() - began;
    history->keyframe_ms = fmax(cost, (history->keyframe_ms + cost) / 2); /* quick to rise, as a scene grows */
    history->work_ms = 0;
}

/* Gives up the older half of the run but for its start, or all of it if there is no keyframe in the newer half. */
static void shorten_log(carom_history *history) {
    carom_history_span *span = &history->span;
    const carom_keyframe *before = carom_keyframes_before(&history->keyframes, (span->earliest + span->end) / 2);
    if (before == carom_keyframes_before(&history->keyframes, span->end)) {
        if (!carom_keyframes_add(&history->keyframes, history->scene, span->end, NULL)) return;
        span->earliest = span->end;
    } else {
        span->earliest = before[1].step;
    }
    carom_keyframes_remove(&history->keyframes, span->start + 1, span->earliest);
    carom_log_forget_before(&history->log, span->earliest);
}

/* ---- Recording ---- */

void carom_history_cut(carom_history *history) {
    carom_history_span *span = &history->span;
    if (span->present == span->end) return;
    span->end = span->present;
    if (span->earliest > span->end) span->earliest = span->start;
    carom_keyframes_remove(&history->keyframes, span->end + 1, UINT64_MAX);
    carom_log_forget_after(&history->log, span->end);
}

bool carom_history_log(carom_history *history, const void *input, carom_error *error) {
    if (history->host.input_size == 0 || !history->host.apply) {
        return carom_fail(error, CAROM_ERROR_INVALID, "to log inputs, a history needs `input_size` and `apply`");
    }
    carom_history_cut(history);
    if (!carom_log_add_input(&history->log, history->span.present, input, error)) return false;
    thin(history);
    return true;
}

static bool step_scene(carom_history *history, carom_error *error) {
    const carom_history_desc *host = &history->host;
    return host->step ? host->step(history->scene, host->user, error) : carom_scene_step(history->scene, error);
}

/* Reading the clock would add a tenth to the shortest steps, so most of those are taken to last as long as the last. */
static bool advance(carom_history *history, carom_error *error) {
    const bool timed = history->step_ms > SHORT_STEP_MS || history->span.present % STEPS_PER_TIMING == 0;
    double (*const now)(void) = history->step_ms > LONG_STEP_MS ? thread_ms : carom_clock_ms;
    const double began = timed ? now() : 0;
    if (!step_scene(history, error)) return false;
    if (timed) history->step_ms = now() - began;
    history->work_ms += history->step_ms;
    history->span.present++;
    return true;
}

static bool keyframe_is_due(const carom_history *history) {
    return history->work_ms >= LEAST_WORK_MS && history->work_ms >= WORK_PER_KEYFRAME * history->keyframe_ms;
}

static bool record_step(carom_history *history, carom_error *error) {
    if (!advance(history, error)) return false;
    history->span.end++;
    const size_t log_size = history->log.heap.used;
    carom_log_add_marks(&history->log, history->span.end, carom_scene_world(history->scene));
    if (history->log.heap.used > log_size) thin(history);
    if (carom_log_length(&history->log) > history->host.budget / LOG_SHARE) {
        shorten_log(history);
        thin(history);
    } else if (keyframe_is_due(history)) {
        take_keyframe(history);
    }
    return true;
}

/* ---- Replaying ---- */

static bool diverge(carom_history *history, carom_error *error) {
    const uint64_t step = history->span.present;
    carom_history_cut(history);
    carom_history_restart(history, NULL);
    return carom_fail(error, CAROM_ERROR_INVALID,
                      "by step %" PRIu64 " the replay differs from the recorded run, so the history now starts there",
                      step);
}

static bool finish_arriving(carom_history *history, carom_error *error) {
    const carom_history_span span = history->span;
    const bool faithful = carom_log_apply_inputs(&history->log, span.present, history->scene, NULL) &&
                          (span.present < span.end || present_hash(history) == history->end_hash);
    return faithful || diverge(history, error);
}

static bool replay_step(carom_history *history, carom_error *error) {
    if (!advance(history, error)) return false;
    const carom_keyframe *keyframe = carom_keyframes_before(&history->keyframes, history->span.present);
    if (keyframe->step == history->span.present) {
        if (keyframe->hash != present_hash(history)) return diverge(history, error);
        history->work_ms = 0;
    } else if (keyframe_is_due(history)) {
        take_keyframe(history); /* where they were thinned out, so that the next seek near here is short */
    }
    return finish_arriving(history, error);
}

static bool restore(carom_history *history, const carom_keyframe *keyframe, carom_error *error) {
    if (history->span.present == history->span.end) history->end_hash = present_hash(history);
    if (!carom_scene_snapshot_restore(keyframe->snapshot, history->scene, error)) return false;
    history->span.present = keyframe->step;
    history->work_ms = 0;
    return finish_arriving(history, error);
}

bool carom_history_step(carom_history *history, carom_error *error) {
    const carom_history_span span = history->span;
    if (span.present == span.end) return record_step(history, error);
    if (span.present >= span.earliest) return replay_step(history, error);
    return restore(history, carom_keyframes_before(&history->keyframes, span.earliest), error);
}

bool carom_history_seek(carom_history *history, uint64_t step, double seconds, carom_error *error) {
    const carom_history_span *span = &history->span;
    const uint64_t goal = step > span->end ? span->end : step < span->earliest ? span->start : step;
    const double deadline = carom_clock_ms() + 1000 * seconds;
    const carom_keyframe *keyframe = carom_keyframes_before(&history->keyframes, goal);
    if ((goal < span->present || keyframe->step > span->present) && !restore(history, keyframe, error)) return false;
    while (span->present < goal) {
        if (!replay_step(history, error)) return false;
        if (seconds > 0 && carom_clock_ms() >= deadline) break;
    }
    return true;
}
