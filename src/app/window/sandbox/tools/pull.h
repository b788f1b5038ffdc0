/* The hand that drags a body: a damped, force-limited pull at the grabbed point. */
#ifndef CAROM_WINDOW_PULL_H
#define CAROM_WINDOW_PULL_H

#include <carom/body.h>

/* m/s^2. The force is at most this times the body's mass, so a held body cannot be forced through a wall. */
#define CAROM_PULL_ACCELERATION 400.0f

typedef struct carom_pull {
    vec3s force;           /* on the centre of mass, throughout the next step */
    vec3s angular_impulse; /* before it */
} carom_pull;

/* What brings `point` on a dynamic body towards `target`, both in the world. It is worked out from the body's mass
 * and inertia for the end of the step, so a die and a lorry follow alike and neither overshoots. */
carom_pull carom_pull_towards(const carom_body_info *body, vec3s point, vec3s target, const carom_settings *settings);

#endif
