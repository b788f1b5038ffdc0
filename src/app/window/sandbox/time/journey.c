/* Moving about in the sandbox's run, a slice of work at a time so that the window keeps answering. */
#include <math.h>

#include "app/window/sandbox/sandbox.h"
#include "base/clock.h"

static const double SHORTEST_SLICE = 0.025, LONGEST_SLICE = 0.2; /* s */

double carom_timeline_speed(uint32_t slowness) {
    static const double SPEEDS[CAROM_SPEED_COUNT] = {1, 0.5, 0.25, 0.1, 0.02};
    return SPEEDS[slowness];
}

uint64_t carom_timeline_cursor(const carom_timeline *timeline) {
    return carom_timeline_travelling(timeline) ? timeline->journey.goal : carom_timeline_span(timeline).present;
}

/* The step of the nearest mark before or after the cursor, or else of that end of the run. */
static uint64_t next_mark(const carom_timeline *timeline, bool forwards) {
    if (!timeline->history) return 0;
    const carom_history_span span = carom_timeline_span(timeline);
    const uint64_t cursor = carom_timeline_cursor(timeline);
    size_t count = 0;
    const carom_history_mark *marks = carom_history_marks(timeline->history, &count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t step = marks[forwards ? i : count - 1 - i].step;
        if (forwards ? step > cursor : step < cursor) return step;
    }
    return forwards ? span.end : span.start;
}

/* Half of a frame, so that slow drawing does not starve a journey. */
static double slice_of(const carom_sandbox *sandbox) {
    return fmax(SHORTEST_SLICE, fmin(sandbox->timings.frame / 2000, LONGEST_SLICE));
}

static bool go_on(carom_sandbox *sandbox, carom_error *error) {
    carom_timeline *timeline = &sandbox->timeline;
    carom_journey *journey = &timeline->journey;
    if (journey->leg == CAROM_JOURNEY_THROUGH) {
        if (carom_timeline_span(timeline).present < journey->to) return carom_history_step(timeline->history, error);
        journey->leg = CAROM_JOURNEY_BACK;
    }
    const bool outward = journey->leg == CAROM_JOURNEY_OUT;
    const uint64_t step = outward ? journey->from : journey->goal;
    if (!carom_history_seek(timeline->history, step, slice_of(sandbox), error)) return false;
    if (carom_timeline_span(timeline).present == step) {
        journey->leg = outward ? CAROM_JOURNEY_THROUGH : CAROM_JOURNEY_NONE;
    }
    return true;
}

void carom_timeline_travel(carom_sandbox *sandbox) {
    carom_timeline *timeline = &sandbox->timeline;
    const double deadline = carom_clock_ms() + 1000 * slice_of(sandbox);
    sandbox->messages.hushed = true;
    while (carom_timeline_travelling(timeline) && carom_clock_ms() < deadline) {
        carom_error error;
        if (go_on(sandbox, &error)) continue;
        timeline->journey.leg = CAROM_JOURNEY_NONE;
        carom_sandbox_set_running(sandbox, false);
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error.message);
    }
    sandbox->messages.hushed = false;
    sandbox->report.steps = carom_timeline_span(timeline).present;
    carom_scene_keep_poses(sandbox->scene);
}

static void set_out(carom_sandbox *sandbox, carom_journey journey) {
    sandbox->drag = (carom_drag){0};
    sandbox->toybox.stroke = (carom_toy_stroke){0};
    sandbox->timeline.journey = journey;
    sandbox->timeline.journey.leg = CAROM_JOURNEY_OUT;
    carom_timeline_travel(sandbox);
}

static uint64_t steps_before(uint64_t step, uint64_t count, uint64_t earliest) {
    return step > earliest + count ? step - count : earliest;
}

/* The last steps before the goal are always taken, since forces and trails come from steps and not from a state.
 * Half a trail will do, so that stepping back seldom has to replay a whole one. */
void carom_timeline_seek(carom_sandbox *sandbox, uint64_t step) {
    carom_timeline *timeline = &sandbox->timeline;
    carom_sandbox_set_running(sandbox, false);
    if (!timeline->history) return;
    if (!carom_timeline_replaying(timeline)) carom_sandbox_let_go(sandbox);
    const carom_history_span span = carom_timeline_span(timeline);
    const uint64_t goal = step < span.earliest ? span.start : step < span.end ? step : span.end;
    carom_journey *journey = &timeline->journey;
    if (journey->sampling && journey->leg == CAROM_JOURNEY_THROUGH) {
        journey->goal = goal; /* to turn back now would leave a gap in the plots */
        return;
    }
    if (goal < span.earliest) {
        set_out(sandbox, (carom_journey){.from = goal, .to = goal, .goal = goal});
        return;
    }
    const uint64_t last = steps_before(goal, 1, span.earliest);
    const bool lacks_trails =
        sandbox->display.markers[CAROM_MARKER_TRAILS] &&
        !carom_motion_covers(&timeline->motion, steps_before(goal, CAROM_TRAIL_STEPS / 2, span.earliest), last);
    const uint64_t from = lacks_trails ? steps_before(goal, CAROM_TRAIL_STEPS, span.earliest) : last;
    set_out(sandbox, (carom_journey){.from = from, .to = goal, .goal = goal});
}

void carom_timeline_obey(carom_sandbox *sandbox, carom_action action) {
    carom_timeline *timeline = &sandbox->timeline;
    const uint64_t cursor = carom_timeline_cursor(timeline);
    if (action == CAROM_ACTION_SLOW_MOTION) timeline->slowness = (timeline->slowness + 1) % CAROM_SPEED_COUNT;
    if (action == CAROM_ACTION_STEP_BACK) carom_timeline_seek(sandbox, cursor > 0 ? cursor - 1 : 0);
    if (action == CAROM_ACTION_PREVIOUS_MARK || action == CAROM_ACTION_NEXT_MARK) {
        carom_timeline_seek(sandbox, next_mark(timeline, action == CAROM_ACTION_NEXT_MARK));
    }
    if (action == CAROM_ACTION_SHOW_FORCES || action == CAROM_ACTION_SHOW_TRAILS) {
        carom_motion_free(&timeline->motion);
        if (!sandbox->running) carom_timeline_seek(sandbox, cursor);
    }
}

void carom_timeline_plot(carom_sandbox *sandbox, const carom_design *design, const carom_scene *scene) {
    carom_timeline *timeline = &sandbox->timeline;
    const carom_history_span span = carom_timeline_span(timeline);
    const uint64_t cursor = carom_timeline_cursor(timeline);

    /* At the start, every thing of the design is still there to be found. */
    carom_error error;
    const bool under_way = span.end > span.start && carom_design_count(design, CAROM_KIND_PLOT) > 0;
    const bool ready = !under_way || carom_history_seek(timeline->history, span.start, 0, &error);
    carom_plots *plots = ready ? carom_plots_of_design(design, scene, CAROM_PLOTS_BUDGET, &error) : NULL;
    const bool complete = plots && under_way && timeline->plots && !carom_timeline_travelling(timeline) &&
                          carom_plots_inherit(plots, timeline->plots);
    if (!plots || !carom_plots_take_sample(plots, scene, &error)) {
        carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error.message);
    }
    carom_plots_destroy(timeline->plots);
    timeline->plots = plots;
    const uint64_t to = complete ? span.start : span.end;
    if (under_way) set_out(sandbox, (carom_journey){.from = span.start, .to = to, .goal = cursor, .sampling = true});
}
