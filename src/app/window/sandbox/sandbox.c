/* The sandbox's frame: commands, the camera and tools, and then the steps. */
#include "app/window/sandbox/sandbox.h"

#include <math.h>

#include "base/clock.h"

static const float SIGHT = 200; /* how far the pointer picks, in the flight's reach */

static void smooth(double *average, double sample, double weight) {
    *average = *average == 0 ? sample : *average + weight * (sample - *average);
}

void carom_sandbox_record_frame(carom_sandbox *sandbox, double seconds) {
    /* A long frame, such as the first, is forgotten at once: a paused window may draw too few more to outweigh it. */
    const bool recovered = 1000 * seconds < sandbox->timings.frame / 2;
    smooth(&sandbox->timings.frame, 1000 * seconds, recovered ? 1 : fmin(1, 3 * seconds));
}

static void record_step(carom_sandbox *sandbox) {
    const double weight = sandbox->running ? 0.05 : 1;
    const carom_stats stats = carom_world_stats(carom_scene_world(sandbox->scene));
    smooth(&sandbox->timings.step, sandbox->report.step_ms[sandbox->report.steps - 1], weight);
    for (int stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        smooth(&sandbox->timings.stages[stage], stats.stage_ms[stage], weight);
    }
}

void carom_sandbox_set_running(carom_sandbox *sandbox, bool running) {
    if (running == sandbox->running) return;
    sandbox->running = running;
    sandbox->clock = (carom_clock){0};
    sandbox->launcher.queued = 0;
    carom_scene_keep_poses(sandbox->scene);
}

float carom_sandbox_blend(const carom_sandbox *sandbox) {
    return sandbox->running ? carom_clock_blend(&sandbox->clock) : 1;
}

static const carom_flight *pointed_view(const carom_sandbox *sandbox) {
    return sandbox->flat_view.reach > 0 ? &sandbox->flat_view : &sandbox->flight;
}

carom_sightline carom_sandbox_sightline(const carom_sandbox *sandbox, vec2s pointer) {
    const carom_flight *view = pointed_view(sandbox);
    const float width = (float)sandbox->viewport.width, height = (float)sandbox->viewport.height;
    return (carom_sightline){
        .origin = carom_camera_ray_start(&view->camera, pointer.x, pointer.y, width, height),
        .direction = carom_camera_ray(&view->camera, pointer.x, pointer.y, width, height),
        .length = SIGHT * fmaxf(view->reach, sandbox->home.reach),
    };
}

static void stop_with(carom_sandbox *sandbox, const carom_error *error) {
    carom_sandbox_set_running(sandbox, false);
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "physics paused: %s", error->message);
}

/* Once for each run, since the bodies that it names can change with every step. */
static void report_overload(carom_sandbox *sandbox) {
    char text[sizeof(carom_error)];
    if (sandbox->overload_reported || !carom_describe_overload(sandbox->scene, text, sizeof text)) return;
    sandbox->overload_reported = true;
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_WARNING, "%s", text);
}

static bool move_held(carom_sandbox *sandbox, carom_deed_kind how, carom_error *error) {
    return !carom_drag_holding(&sandbox->drag, carom_scene_world(sandbox->scene)) ||
           carom_do(carom_sandbox_doer(sandbox), &(carom_deed){how, .drag = sandbox->drag}, NULL, error);
}

static bool fire(carom_sandbox *sandbox, carom_error *error) {
    sandbox->launcher.bearer = carom_ride_bearer(sandbox);
    return carom_launcher_fire(&sandbox->launcher, carom_sandbox_doer(sandbox), &sandbox->flight, error);
}

static void step(carom_sandbox *sandbox) {
    carom_scene *scene = sandbox->scene;
    carom_error error;
    const bool ready =
        fire(sandbox, &error) && move_held(sandbox, CAROM_DEED_PULL, &error) && carom_ride_control(sandbox, &error);
    carom_scene_keep_poses(scene);
    if (!ready || !carom_timeline_step(sandbox, &error)) {
        stop_with(sandbox, &error);
        return;
    }
    record_step(sandbox);
    report_overload(sandbox);
    carom_launcher_after_step(&sandbox->launcher, carom_sandbox_doer(sandbox));
}

static void run(carom_sandbox *sandbox, double elapsed) {
    carom_clock clock = sandbox->clock;
    const double slowed = elapsed * carom_timeline_speed(sandbox->timeline.slowness);
    carom_clock_begin_frame(&clock, slowed, carom_world_settings(carom_scene_world(sandbox->scene)).timestep);
    const double began = carom_clock_ms();
    while (sandbox->running && carom_clock_take_step(&clock, (carom_clock_ms() - began) / 1000)) {
        step(sandbox);
    }
    carom_clock_end_frame(&clock);
    sandbox->clock = clock;
}

static void launch(carom_sandbox *sandbox) {
    carom_sandbox_set_running(sandbox, true);
    carom_launcher_pull_trigger(&sandbox->launcher);
    carom_error error;
    if (!fire(sandbox, &error)) stop_with(sandbox, &error);
}

static void obey(carom_sandbox *sandbox, carom_action action) {
    carom_ride_obey(sandbox, action);
    carom_display_obey(&sandbox->display, action);
    carom_timeline_obey(sandbox, action);
    if (action >= CAROM_ACTION_CHOOSE_SPHERE && action <= CAROM_ACTION_CHOOSE_COMPOUND) {
        carom_launcher_choose(&sandbox->launcher, (carom_missile)(action - CAROM_ACTION_CHOOSE_SPHERE));
    }
    if (action >= CAROM_ACTION_TAKE_BOMB && action <= CAROM_ACTION_TAKE_PUSH) {
        carom_toybox_choose(&sandbox->toybox, (carom_toy)(CAROM_TOY_BOMB + (action - CAROM_ACTION_TAKE_BOMB)));
    }
    switch (action) {
    case CAROM_ACTION_CLEAR_TOYS:
        carom_toybox_clear(&sandbox->toybox, carom_sandbox_doer(sandbox));
        break;
    case CAROM_ACTION_PHYSICS:
        carom_sandbox_set_running(sandbox, !sandbox->running);
        break;
    case CAROM_ACTION_STEP:
        carom_sandbox_set_running(sandbox, false);
        if (!carom_timeline_travelling(&sandbox->timeline)) step(sandbox);
        break;
    case CAROM_ACTION_RESET:
        carom_sandbox_reset(sandbox);
        break;
    case CAROM_ACTION_LAUNCH:
        launch(sandbox);
        break;
    case CAROM_ACTION_CHOOSE_RAY:
        carom_launcher_choose_ray(&sandbox->launcher);
        break;
    case CAROM_ACTION_HOME:
        sandbox->flight = sandbox->home;
        break;
    case CAROM_ACTION_DISMISS:
        sandbox->messages.count = 0;
        carom_toybox_choose(&sandbox->toybox, CAROM_TOY_NONE);
        break;
    default:
        break;
    }
}

static void let_go(carom_sandbox *sandbox) {
    if (sandbox->drag.particle.generation != 0 && !carom_timeline_replaying(&sandbox->timeline)) {
        carom_do(carom_sandbox_doer(sandbox), &(carom_deed){.kind = CAROM_DEED_LET_GO}, NULL, NULL);
    }
    sandbox->drag = (carom_drag){0};
}

void carom_sandbox_let_go(carom_sandbox *sandbox) {
    carom_timeline_cut(sandbox);
    let_go(sandbox);
    carom_toybox_let_go(&sandbox->toybox, carom_sandbox_doer(sandbox));
}

static void drag(carom_sandbox *sandbox, const carom_intent *intent) {
    const vec3s forward = carom_camera_get_axes(&pointed_view(sandbox)->camera).forward;
    if (intent->grabbed && sandbox->toybox.toy == CAROM_TOY_NONE) {
        let_go(sandbox);
        const carom_sightline line = carom_sandbox_sightline(sandbox, intent->grab_pointer);
        sandbox->drag = carom_drag_grab(sandbox->scene, line, forward);
    }
    carom_drag_aim(&sandbox->drag, carom_sandbox_sightline(sandbox, intent->pointer), forward);

    carom_error error;
    const bool placing = !sandbox->running && carom_drag_moved(&sandbox->drag, carom_scene_world(sandbox->scene));
    if (placing && !move_held(sandbox, CAROM_DEED_PLACE, &error)) stop_with(sandbox, &error);
    if (!intent->dragging) let_go(sandbox);
}

static void play_with_toy(carom_sandbox *sandbox, const carom_intent *intent) {
    if (intent->grabbed && sandbox->toybox.toy == CAROM_TOY_BOMB) carom_sandbox_set_running(sandbox, true);
    const carom_toy_hand hand = {
        .pressed = intent->grabbed,
        .held = intent->dragging,
        .pressed_line = carom_sandbox_sightline(sandbox, intent->grab_pointer),
        .line = carom_sandbox_sightline(sandbox, intent->pointer),
        .forward = carom_camera_get_axes(&pointed_view(sandbox)->camera).forward,
        .reach = pointed_view(sandbox)->reach,
        .running = sandbox->running,
    };
    carom_error error;
    if (!carom_toybox_use(&sandbox->toybox, carom_sandbox_doer(sandbox), &hand, &error)) stop_with(sandbox, &error);
}

static void update(carom_sandbox *sandbox, carom_intent *intent, double elapsed) {
    const bool was_running = sandbox->running;
    carom_ride_interpret(sandbox, intent);
    sandbox->pointer = intent->pointer;
    sandbox->ride.stick = intent->stick;
    sandbox->launcher.held = intent->launching;
    for (size_t i = 0; i < intent->press_count; i++) {
        obey(sandbox, intent->presses[i]);
    }

    /* With nothing to see, time stands still. */
    if (!carom_viewport_visible(&sandbox->viewport)) return;
    const float seconds = (float)fmin(elapsed, CAROM_LONGEST_FRAME);
    if (!sandbox->ride.kind) {
        carom_flight_steer(&sandbox->flight, intent, carom_viewport_units_per_point(&sandbox->viewport), seconds);
    }
    drag(sandbox, intent);
    play_with_toy(sandbox, intent);
    sandbox->launcher.bearer = carom_ride_bearer(sandbox);
    carom_launcher_animate(&sandbox->launcher, seconds);
    if (carom_timeline_travelling(&sandbox->timeline)) {
        if (elapsed > 0) carom_timeline_travel(sandbox);
    } else if (was_running && sandbox->running) {
        run(sandbox, elapsed);
    }
    carom_ride_follow(sandbox, intent, seconds);
}

void carom_sandbox_update(carom_sandbox *sandbox, const carom_intent *intent, double elapsed) {
    carom_intent own = *intent; /* a ride may reinterpret it */
    update(sandbox, &own, elapsed);
}
