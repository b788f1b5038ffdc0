#include "app/window/sandbox/ride/ride.h"

#include "app/window/sandbox/ride/driving.h"
#include "app/window/sandbox/ride/walking.h"
#include "geometry/vector.h"

static const float TURN = 0.0035f;    /* rad for each point that the pointer moves */
static const float LONGEST_FALL = 10; /* in camera distances */

static void complain(carom_sandbox *sandbox, const carom_error *error) {
    carom_messages_post(&sandbox->messages, CAROM_SEVERITY_ERROR, "%s", error->message);
}

/* Ends the ride if the thing is gone, as after going back to the start. A seek may only be passing through a time
 * before it was there. */
static bool locate(carom_sandbox *sandbox, carom_quarry *quarry) {
    carom_ride *ride = &sandbox->ride;
    const bool found = ride->kind && ride->kind->locate(sandbox, quarry);
    if (ride->kind && !found && !carom_timeline_travelling(&sandbox->timeline)) *ride = (carom_ride){0};
    return found;
}

void carom_ride_leave(carom_sandbox *sandbox) {
    carom_quarry quarry;
    if (!locate(sandbox, &quarry)) return;
    carom_error error;
    if (!sandbox->ride.kind->leave(sandbox, &error)) complain(sandbox, &error);
    sandbox->ride = (carom_ride){0};
}

void carom_ride_enter(carom_sandbox *sandbox, const carom_ride_kind *kind, carom_body body) {
    carom_ride_leave(sandbox);
    sandbox->ride = (carom_ride){.kind = kind, .body = body};
    carom_quarry quarry;
    if (!locate(sandbox, &quarry)) return;
    sandbox->ride.chase = carom_chase_start(&sandbox->flight.camera, &quarry);
    sandbox->ride.start_height = quarry.focus.y;
    sandbox->flight.reach = 2 * quarry.distance;
    carom_sandbox_set_running(sandbox, true);
}

bool carom_ride_has_fallen_off(const carom_sandbox *sandbox) {
    const carom_ride *ride = &sandbox->ride;
    carom_quarry quarry;
    if (!ride->kind->locate(sandbox, &quarry)) return false;
    const float fall = LONGEST_FALL * quarry.distance;
    const carom_query_filter filter = {.mask = CAROM_ALL_LAYERS, .ignore = ride->body, .structures = true};
    return ride->start_height - quarry.focus.y > fall && -quarry.velocity.y > quarry.distance &&
           !carom_cast_ray(carom_scene_world(sandbox->scene), quarry.focus, v3(0, -100 * fall, 0), &filter, NULL);
}

carom_bearer carom_ride_bearer(const carom_sandbox *sandbox) {
    const carom_ride_kind *kind = sandbox->ride.kind;
    carom_bearer bearer;
    return kind && kind->bear && kind->bear(sandbox, &bearer) ? bearer : (carom_bearer){0};
}

void carom_ride_interpret(carom_sandbox *sandbox, carom_intent *intent) {
    carom_quarry quarry;
    carom_error error;
    if (!locate(sandbox, &quarry) || !sandbox->ride.kind->interpret) return;
    if (!sandbox->ride.kind->interpret(sandbox, intent, &error)) complain(sandbox, &error);
}

void carom_ride_obey(carom_sandbox *sandbox, carom_action action) {
    carom_quarry quarry;
    carom_error error;
    const bool riding = locate(sandbox, &quarry);
    if (action == CAROM_ACTION_DRIVE && sandbox->ride.kind != &carom_driving) {
        if (!carom_driving_get_in(sandbox, &error)) complain(sandbox, &error);
    } else if (action == CAROM_ACTION_WALK && sandbox->ride.kind != &carom_walking) {
        if (!carom_walking_set_out(sandbox, &error)) complain(sandbox, &error);
    } else if (action == CAROM_ACTION_DRIVE || action == CAROM_ACTION_WALK || action == CAROM_ACTION_HOME) {
        carom_ride_leave(sandbox);
    } else if (riding && !sandbox->ride.kind->obey(sandbox, action, &error)) {
        complain(sandbox, &error);
    }
}

static bool steer_scripts(carom_sandbox *sandbox, carom_stick_input stick, carom_error *error) {
    const carom_scene_input present = carom_scene_get_input(sandbox->scene);
    const carom_deed deed = {CAROM_DEED_INPUT, .input = {stick.right, stick.forward}};
    return (present.right == stick.right && present.forward == stick.forward) ||
           carom_do(carom_sandbox_doer(sandbox), &deed, NULL, error);
}

/* With the user in nothing, the stick is the scripts'. */
bool carom_ride_control(carom_sandbox *sandbox, carom_error *error) {
    /* A replay goes on until the user takes hold of the stick. */
    const carom_stick_input stick = sandbox->ride.stick;
    if (carom_timeline_replaying(&sandbox->timeline) && stick.right == 0 && stick.forward == 0) return true;
    carom_quarry quarry;
    if (!locate(sandbox, &quarry)) return steer_scripts(sandbox, stick, error);
    return steer_scripts(sandbox, (carom_stick_input){0}, error) && sandbox->ride.kind->control(sandbox, stick, error);
}

void carom_ride_follow(carom_sandbox *sandbox, carom_intent *intent, float seconds) {
    carom_quarry quarry;
    if (!locate(sandbox, &quarry)) return;
    const carom_world *world = carom_scene_world(sandbox->scene);

    /* The scene is drawn between its last two steps. */
    const float lag = (1 - carom_sandbox_blend(sandbox)) * carom_world_settings(world).timestep;
    quarry.focus = v3_add_scaled(quarry.focus, quarry.velocity, -lag);
    if (sandbox->ride.kind->frame) sandbox->ride.kind->frame(sandbox, intent, seconds, &quarry);

    const float turn = TURN / carom_viewport_units_per_point(&sandbox->viewport);
    carom_chase *chase = &sandbox->ride.chase;
    carom_chase_look(chase, (vec2s){{turn * intent->look.x, turn * intent->look.y}}, intent->zoom);
    carom_chase_follow(chase, sandbox->scene, &quarry, seconds, &sandbox->flight.camera);
}
