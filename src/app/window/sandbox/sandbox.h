/* Everything that the window holds and does, short of showing it. It needs no display, so tests drive it directly. */
#ifndef CAROM_WINDOW_SANDBOX_H
#define CAROM_WINDOW_SANDBOX_H

#include "app/app.h"
#include "app/report/report.h"
#include "app/window/sandbox/display.h"
#include "app/window/sandbox/messages.h"
#include "app/window/sandbox/props.h"
#include "app/window/sandbox/ride/ride.h"
#include "app/window/sandbox/time/clock.h"
#include "app/window/sandbox/time/timeline.h"
#include "app/window/sandbox/tools/drag.h"
#include "app/window/sandbox/tools/launcher.h"
#include "app/window/sandbox/tools/toybox.h"
#include "app/window/sandbox/viewport.h"

/* Recent wall times in milliseconds, smoothed so that they can be read. */
typedef struct carom_timings {
    double step, frame, stages[CAROM_STAGE_COUNT];
} carom_timings;

typedef struct carom_sandbox {
    carom_scene *scene;
    char name[256]; /* of its file */
    carom_props props;
    carom_report report; /* of the steps since the start */
    bool running;
    bool overload_reported;
    double next_script_check; /* wall time, s */
    carom_clock clock;
    carom_timings timings;

    carom_viewport viewport; /* kept up to date by the owner */
    vec2s pointer;           /* window units */
    carom_flight flight, home;
    carom_flight flat_view; /* the owner's, while the pointer and `viewport` are in one; otherwise zero */
    carom_launcher launcher;
    carom_drag drag;
    carom_toybox toybox;
    carom_ride ride;
    carom_witness witness; /* told of each change that the user makes to the scene */
    carom_timeline timeline;
    carom_display display;
    carom_messages messages;
} carom_sandbox;

static inline carom_sandbox carom_sandbox_empty(carom_viewport viewport) {
    return (carom_sandbox){.viewport = viewport, .display.volume_kind = CAROM_SHOW_AABB};
}

/* For scenes whose warnings should appear among its messages. */
carom_scene_desc carom_sandbox_scene_desc(carom_sandbox *sandbox);

/* Marks a scene's start and adopts it, or on failure destroys it. */
bool carom_sandbox_start(carom_sandbox *sandbox, carom_scene *scene, const char *name, carom_error *error);

/* Through the scene's own camera, if it has one. */
void carom_sandbox_look_at_scene(carom_sandbox *sandbox, const carom_scene *scene);

void carom_sandbox_close(carom_sandbox *sandbox);

/* Takes over a scene whose start is marked, in place of the present one if there is one. The camera stays. */
void carom_sandbox_adopt(carom_sandbox *sandbox, carom_scene *scene, const char *name);

/* A model is added under the pointer and framed, and a route goes to a car. If the file is bad, a
 * message says why and all else stays as it was. Returns the model, if one was added. */
const carom_model *carom_sandbox_drop(carom_sandbox *sandbox, const char *path);

/* Now and then, reloads the scripts whose files have changed. True if there is a new message to show. */
bool carom_sandbox_watch_scripts(carom_sandbox *sandbox, double now);

/* Goes back to the start, paused. The camera stays where it is. */
void carom_sandbox_reset(carom_sandbox *sandbox);

/* One frame: obeys the user, and then takes the steps that `elapsed` seconds call for. */
void carom_sandbox_update(carom_sandbox *sandbox, const carom_intent *intent, double elapsed);

static inline carom_doer carom_sandbox_doer(carom_sandbox *sandbox) {
    return (carom_doer){sandbox->scene, sandbox->witness, sandbox, carom_timeline_replaying(&sandbox->timeline)};
}

/* Of what the user holds, or held at this moment of a replay. It cuts off the recorded future. */
void carom_sandbox_let_go(carom_sandbox *sandbox);

void carom_sandbox_set_running(carom_sandbox *sandbox, bool running);
void carom_sandbox_record_frame(carom_sandbox *sandbox, double seconds);
float carom_sandbox_blend(const carom_sandbox *sandbox);
carom_sightline carom_sandbox_sightline(const carom_sandbox *sandbox, vec2s pointer);

#endif
