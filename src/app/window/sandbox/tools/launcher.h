/* Launches bodies at whatever is in the middle of the view, or strikes it at once with a ray. Their size and speed
 * follow the flight's reach, so that they suit the scene. */
#ifndef CAROM_WINDOW_LAUNCHER_H
#define CAROM_WINDOW_LAUNCHER_H

#include <carom/scene.h>

#include "app/window/sandbox/deeds/deed.h"
#include "app/window/sandbox/flight.h"
#include "app/window/sandbox/tools/missile.h"
#include "base/memory.h"

typedef struct carom_shot {
    carom_body body;
    vec3s origin;
    float range; /* beyond this from its origin it is lost, and is removed */
} carom_shot;

/* The character who carries it. All zero: it shoots from the camera. */
typedef struct carom_bearer {
    carom_body body;
    vec3s eye;
    float radius;
    bool in_sight; /* the camera is at the eye, so the launcher shows in the hand */
} carom_bearer;

/* What is left to see of the last ray. */
typedef struct carom_tracer {
    vec3s from, to;
    vec3s normal; /* zero if it hit nothing */
    float glow;   /* 1 at the shot, falling to 0 */
} carom_tracer;

/* All zero is ready to use. */
typedef struct carom_launcher {
    carom_missile missile;
    bool ray;                                 /* in place of the missile */
    carom_bearer bearer;                      /* kept up to date by the owner */
    carom_shape *shapes[CAROM_MISSILE_COUNT]; /* made when first launched, for `shape_radius` */
    float shape_radius;

    /* Shots are spaced in simulated time, so that none starts inside the last however slow the frames are. */
    uint32_t queued;
    bool held;
    float held_for, reloading; /* s */
    uint32_t launched;
    carom_heap heap;
    CAROM_ARRAY(carom_shot) shots;

    float shown_for; /* s of wall time for which it stays in view */
    float raised;    /* 0 out of view to 1 in the hand */
    float recoil;    /* 1 at a shot, falling to 0 */
    carom_tracer tracer;
} carom_launcher;

/* Forgets its shots and frees its memory. It keeps the chosen missile, and can be used again. */
void carom_launcher_clear(carom_launcher *launcher);

void carom_launcher_choose(carom_launcher *launcher, carom_missile missile);
void carom_launcher_choose_ray(carom_launcher *launcher);
void carom_launcher_pull_trigger(carom_launcher *launcher);

/* Takes a shot if one is due. Call it before each step, and carom_launcher_after_step after it. */
bool carom_launcher_fire(carom_launcher *launcher, carom_doer doer, const carom_flight *flight, carom_error *error);
void carom_launcher_after_step(carom_launcher *launcher, carom_doer doer);

/* Moves the model in the hand, by wall time. */
void carom_launcher_animate(carom_launcher *launcher, float seconds);
carom_pose carom_launcher_pose(const carom_launcher *launcher); /* in the camera's frame */

#endif
