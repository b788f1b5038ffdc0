/* Keeping the sandbox's run: its steps, the user's deeds and the plots' samples. */
#include "app/window/sandbox/sandbox.h"

carom_history_span carom_timeline_span(const carom_timeline *timeline) {
    return timeline->history ? carom_history_get_span(timeline->history) : (carom_history_span){0};
}

bool carom_timeline_replaying(const carom_timeline *timeline) {
    const carom_history_span span = carom_timeline_span(timeline);
    return span.present < span.end;
}

/* ---- What the history calls ---- */

/* One that failed the first time fails again, and leaves the same traces. */
static bool redo_deed(carom_scene *scene, const void *deed, void *user, carom_error *error) {
    (void)user;
    (void)error;
    carom_do((carom_doer){.scene = scene}, deed, NULL, NULL);
    return true;
}

static void release_deed(const void *deed, void *user) {
    (void)user;
    carom_deed_release(deed);
}

static bool take_step(carom_scene *scene, void *user, carom_error *error) {
    carom_sandbox *sandbox = user;
    carom_timeline *timeline = &sandbox->timeline;
    const carom_world *world = carom_scene_world(scene);
    const bool watched = sandbox->display.markers[CAROM_MARKER_FORCES] || sandbox->display.markers[CAROM_MARKER_TRAILS];
    if (watched) carom_motion_before_step(&timeline->motion, world);

    /* The report keeps the time that each step took when it was new. */
    const bool replayed = carom_timeline_replaying(timeline);
    if (!(replayed ? carom_scene_step(scene, error) : carom_report_step(&sandbox->report, scene, error))) return false;
    if (watched) carom_motion_after_step(&timeline->motion, world);
    if (timeline->plots) carom_plots_take_sample(timeline->plots, scene, NULL);
    return true;
}

/* ---- Recording ---- */

/* Only once it is needed, since a scene that is being designed is made anew after every edit. */
static bool begin(carom_sandbox *sandbox, carom_error *error) {
    carom_timeline *timeline = &sandbox->timeline;
    if (timeline->history || !timeline->enabled) return true;
    const carom_history_desc desc = {
        .budget = CAROM_DEFAULT_HISTORY_BUDGET - 2 * CAROM_PLOTS_BUDGET,
        .input_size = sizeof(carom_deed),
        .apply = redo_deed,
        .release = release_deed,
        .step = take_step,
        .user = sandbox,
    };
    timeline->history = carom_history_create(sandbox->scene, &desc, error);
    return timeline->history != NULL;
}

bool carom_timeline_step(carom_sandbox *sandbox, carom_error *error) {
    carom_timeline *timeline = &sandbox->timeline;
    if (!begin(sandbox, error)) return false;
    if (!timeline->history) return take_step(sandbox->scene, sandbox, error);
    sandbox->report.steps = carom_timeline_span(timeline).present;
    const bool stepped = carom_history_step(timeline->history, error);
    const carom_history_span span = carom_timeline_span(timeline);
    sandbox->report.steps = span.present;
    if (timeline->plots) carom_plots_forget_from(timeline->plots, span.end + 1);
    return stepped;
}

/* A thing that is made from now on may get the handle of one from the abandoned future. */
static void drop_future_handles(carom_sandbox *sandbox) {
    const carom_world *world = carom_scene_world(sandbox->scene);
    if (!carom_body_exists(world, sandbox->ride.body)) sandbox->ride = (carom_ride){0};
    for (size_t i = 0; i < sandbox->launcher.shots.count; i++) {
        carom_body *body = &sandbox->launcher.shots.items[i].body;
        if (!carom_body_exists(world, *body)) *body = (carom_body){0};
    }
    for (size_t i = 0; i < sandbox->props.list.count; i++) {
        carom_body *body = &sandbox->props.list.items[i].body;
        if (!carom_body_exists(world, *body)) *body = (carom_body){0};
    }
    carom_toybox_forget_after(&sandbox->toybox, carom_timeline_span(&sandbox->timeline).present);
}

void carom_timeline_cut(carom_sandbox *sandbox) {
    carom_timeline *timeline = &sandbox->timeline;
    timeline->journey.leg = CAROM_JOURNEY_NONE;
    if (!carom_timeline_replaying(timeline)) return;
    carom_history_cut(timeline->history);
    drop_future_handles(sandbox);
    if (timeline->plots) carom_plots_forget_from(timeline->plots, carom_timeline_span(timeline).end + 1);

    /* The recorded hand may be holding a particle or a push, and will now never let go of it. */
    carom_do(carom_sandbox_doer(sandbox), &(carom_deed){.kind = CAROM_DEED_LET_GO}, NULL, NULL);
    carom_toybox_let_go(&sandbox->toybox, carom_sandbox_doer(sandbox));
}

bool carom_timeline_note_deed(carom_sandbox *sandbox, const carom_deed *deed, carom_error *error) {
    if (!sandbox->timeline.enabled) return true;
    carom_timeline_cut(sandbox);
    if (!begin(sandbox, error) || !carom_history_log(sandbox->timeline.history, deed, error)) return false;
    carom_deed_retain(deed);
    return true;
}

void carom_timeline_forget_past(carom_sandbox *sandbox) {
    carom_timeline *timeline = &sandbox->timeline;
    if (!timeline->history) return;
    carom_timeline_cut(sandbox);
    carom_error error;
    if (!carom_history_restart(timeline->history, &error)) {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error.message);
    } else if (carom_timeline_span(timeline).end > 0) {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_NOTE,
                            "The old code cannot be replayed, so the timeline starts again here");
    }
}

size_t carom_timeline_size(const carom_timeline *timeline) {
    return (timeline->history ? carom_history_size(timeline->history) : 0) +
           (timeline->plots ? carom_plots_size(timeline->plots) : 0) +
           (timeline->last_plots ? carom_plots_size(timeline->last_plots) : 0);
}

void carom_timeline_forget_last_run(carom_timeline *timeline) {
    carom_plots_destroy(timeline->last_plots);
    timeline->last_plots = NULL;
}

void carom_timeline_end_run(carom_timeline *timeline) {
    if (timeline->plots && carom_plots_sample_count(timeline->plots) > 1) {
        carom_timeline_forget_last_run(timeline);
        timeline->last_plots = timeline->plots;
    } else {
        carom_plots_destroy(timeline->plots);
    }
    carom_history_destroy(timeline->history);
    carom_motion_free(&timeline->motion);
    *timeline = (carom_timeline){timeline->enabled, .slowness = timeline->slowness, .last_plots = timeline->last_plots};
}
