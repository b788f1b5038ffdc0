/* Dragging a body or a structure with the pointer. */
#ifndef CAROM_WINDOW_DRAG_H
#define CAROM_WINDOW_DRAG_H

#include "app/window/sandbox/tools/pick.h"

/* All zero holds nothing. */
typedef struct carom_drag {
    carom_body body;
    vec3s grip;              /* the grabbed point, in the frame of the body's shape */
    carom_particle particle; /* if it is not a body */
    float depth;             /* of the plane that it is dragged in, along the camera's forward axis */
    vec3s target;            /* where the pointer wants it */
} carom_drag;

/* Takes hold of what is on the line, if it is free to move. A stick is held by its nearer end. */
carom_drag carom_drag_grab(const carom_scene *scene, carom_sightline line, vec3s forward);

bool carom_drag_holding(const carom_drag *drag, const carom_world *world);
vec3s carom_drag_point(const carom_drag *drag, const carom_world *world); /* the grabbed point, in the world */
void carom_drag_aim(carom_drag *drag, carom_sightline line, vec3s forward);

/* A click that goes nowhere is not a move, and must neither wake a pile nor cut off a recorded future. */
bool carom_drag_moved(const carom_drag *drag, const carom_world *world);

/* Both do nothing while nothing is held. The sandbox calls them through deeds. */
bool carom_drag_pull(const carom_drag *drag, carom_world *world, carom_error *error);  /* before each step */
bool carom_drag_place(const carom_drag *drag, carom_world *world, carom_error *error); /* while paused */

#endif
