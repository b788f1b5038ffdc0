/* A camera that follows something about: smoothly, even when that jumps, and from this side of any wall. */
#ifndef CAROM_WINDOW_CHASE_H
#define CAROM_WINDOW_CHASE_H

#include <carom/render.h>

/* What is followed, where it is drawn in this frame. */
typedef struct carom_quarry {
    carom_body body; /* is not in the camera's way */
    vec3s focus;     /* the point to look at */
    vec3s velocity;
    vec3s heading;  /* the camera swings round behind this; zero: it stays as the user turns it */
    float distance; /* that the camera likes to keep */

    /* The rest may be zero. */
    float closeness;     /* 1 puts the camera at the focus */
    vec2s aside;         /* how far it keeps to the right and above, in distances, to see past the body */
    float field_of_view; /* rad */
    float least_wall;    /* a loose body that is this big is a wall; zero: none is */
} carom_quarry;

#define CAROM_CHASE_LEAST_ZOOM 0.4f

typedef struct carom_chase {
    float yaw;
    vec2s orbit; /* the user's turn of it: yaw and pitch */
    float zoom;  /* multiplies the distance */
    float clear; /* the share of the distance that walls have lately left */
    vec3s last_focus;
    vec3s slack, slack_speed; /* what is left of the last jump */
    float arrival;            /* 0 to 1, from `origin` */
    carom_camera origin;
} carom_chase;

/* Sets off from where a camera is. */
carom_chase carom_chase_start(const carom_camera *from, const carom_quarry *quarry);

/* `turn` is in radians, right and down, and `zoom` in notches of the wheel. */
void carom_chase_look(carom_chase *chase, vec2s turn, float zoom);

/* The way that it looks, or will once it has arrived. */
static inline float carom_chase_yaw(const carom_chase *chase) {
    return chase->yaw + chase->orbit.x;
}

void carom_chase_follow(carom_chase *chase, const carom_scene *scene, const carom_quarry *quarry, float seconds,
                        carom_camera *camera);

#endif
