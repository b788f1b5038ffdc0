/* Being in something. The user's stick then moves that thing, and the camera follows it instead of flying. */
#ifndef CAROM_WINDOW_RIDE_H
#define CAROM_WINDOW_RIDE_H

#include "app/window/sandbox/input/input.h"
#include "app/window/sandbox/ride/chase.h"
#include "app/window/sandbox/tools/launcher.h"

struct carom_sandbox;

/* What it takes to be in one kind of thing, which is the sandbox's `ride.body`. */
typedef struct carom_ride_kind {
    /* Where it is after the last step. False if it is gone. */
    bool (*locate)(const struct carom_sandbox *sandbox, carom_quarry *quarry);

    /* Before each step. */
    bool (*control)(struct carom_sandbox *sandbox, carom_stick_input stick, carom_error *error);

    /* For each key that is pressed, and as the user gets out. */
    bool (*obey)(struct carom_sandbox *sandbox, carom_action action, carom_error *error);
    bool (*leave)(struct carom_sandbox *sandbox, carom_error *error);

    /* The rest may be NULL. */

    /* Gives keys and buttons another meaning, before the sandbox sees them. */
    bool (*interpret)(struct carom_sandbox *sandbox, carom_intent *intent, carom_error *error);

    /* Has the last word on what the camera is asked to do in a frame. */
    void (*frame)(struct carom_sandbox *sandbox, carom_intent *intent, float seconds, carom_quarry *quarry);

    /* Who carries the launcher. */
    bool (*bear)(const struct carom_sandbox *sandbox, carom_bearer *bearer);
} carom_ride_kind;

typedef struct carom_on_foot {
    vec3s start;     /* where it is put back */
    bool dropped_in; /* the character is not the scene's own */
    bool first_person;
    float closeness; /* of the camera, on its way from 0 behind to 1 at the eyes */
    float eye_level;
    bool pointer_free; /* until the next click on the scene */
    bool firing;       /* the left button went down on the scene, and is still down */
} carom_on_foot;

/* All zero: the user is in nothing. */
typedef struct carom_ride {
    const carom_ride_kind *kind;
    carom_body body;
    float start_height;
    carom_stick_input stick;
    carom_chase chase;
    carom_on_foot foot;
} carom_ride;

/* Leaves the present ride, if there is one, and starts the physics. */
void carom_ride_enter(struct carom_sandbox *sandbox, const carom_ride_kind *kind, carom_body body);
void carom_ride_leave(struct carom_sandbox *sandbox);

/* The thing is falling, far below where the user set out, with nothing under it. */
bool carom_ride_has_fallen_off(const struct carom_sandbox *sandbox);

/* All zero unless the user's ride carries the launcher. */
carom_bearer carom_ride_bearer(const struct carom_sandbox *sandbox);

/* The sandbox calls these as a frame begins, for each key, before each step and as the frame ends, riding or not. */
void carom_ride_interpret(struct carom_sandbox *sandbox, carom_intent *intent);
void carom_ride_obey(struct carom_sandbox *sandbox, carom_action action);
bool carom_ride_control(struct carom_sandbox *sandbox, carom_error *error);
void carom_ride_follow(struct carom_sandbox *sandbox, carom_intent *intent, float seconds);

#endif
