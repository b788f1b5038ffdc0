/* Being in something. The user's stick then moves that thing, and the camera follows it instead of flying. */
#ifndef CAROM_WINDOW_RIDE_H
#define CAROM_WINDOW_RIDE_H

#include "app/window/sandbox/chase.h"
#include "app/window/sandbox/input.h"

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
} carom_ride_kind;

/* All zero: the user is in nothing. */
typedef struct carom_ride {
    const carom_ride_kind *kind;
    carom_body body;
    carom_stick_input stick;
    carom_chase chase;
} carom_ride;

/* Leaves the present ride, if there is one, and starts the physics. */
void carom_ride_enter(struct carom_sandbox *sandbox, const carom_ride_kind *kind, carom_body body);
void carom_ride_leave(struct carom_sandbox *sandbox);

/* The sandbox calls these for each key, before each step and at the end of each frame, riding or not. */
void carom_ride_obey(struct carom_sandbox *sandbox, carom_action action);
bool carom_ride_control(struct carom_sandbox *sandbox, carom_error *error);
void carom_ride_follow(struct carom_sandbox *sandbox, const carom_intent *intent, float seconds);

#endif
