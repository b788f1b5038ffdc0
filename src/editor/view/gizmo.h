/* The move, rotate and scale gizmos: their shape, what the pointer is on, and what a drag means. */
#ifndef CAROM_EDITOR_VIEW_GIZMO_H
#define CAROM_EDITOR_VIEW_GIZMO_H

#include "editor/view/lens.h"
#include "editor/view/transform.h"

#define CAROM_GIZMO_POINTS 84.0f /* the length of an arm on the screen */

typedef enum carom_gizmo_mode { CAROM_GIZMO_MOVE, CAROM_GIZMO_ROTATE, CAROM_GIZMO_SCALE } carom_gizmo_mode;

typedef struct carom_gizmo {
    carom_gizmo_mode mode;
    vec3s center;
    versors axes;
} carom_gizmo;

typedef enum carom_grip_type {
    CAROM_GRIP_NONE,
    CAROM_GRIP_AXIS,  /* along or about one axis */
    CAROM_GRIP_PLANE, /* at right angles to one axis */
    CAROM_GRIP_VIEW,  /* moves across the view, turns about the line of sight, or scales evenly */
} carom_grip_type;

/* A part of a gizmo to take hold of. */
typedef struct carom_grip {
    carom_grip_type type;
    int axis; /* 0, 1 or 2, which gives its colour; 0 for the view's */
} carom_grip;

static inline bool carom_grip_equal(carom_grip a, carom_grip b) {
    return a.type == b.type && a.axis == b.axis;
}

enum { CAROM_STROKE_CAPACITY = 49, CAROM_GIZMO_STROKES = 7 };

/* A grip as a line through places in the world. */
typedef struct carom_stroke {
    carom_grip grip;
    vec3s places[CAROM_STROKE_CAPACITY];
    size_t count; /* an arm has two, and wants an arrow or a block drawn at the second */
    bool filled;  /* a convex patch, whose last place is its first again */
} carom_stroke;

/* Returns how many grips can be used in a view. Those seen too nearly end on to steer are left out. */
size_t carom_gizmo_strokes(const carom_gizmo *gizmo, const carom_lens *lens, carom_stroke strokes[CAROM_GIZMO_STROKES]);

carom_grip carom_gizmo_hit(const carom_gizmo *gizmo, const carom_lens *lens, vec2s pointer);

/* The steps in which a drag goes. Zero: freely. */
typedef struct carom_snapping {
    float length, angle, factor;
} carom_snapping;

typedef struct carom_gizmo_drag {
    carom_gizmo gizmo; /* as it began */
    carom_lens lens;
    carom_grip grip;
    vec2s start, latest; /* of the pointer */
    vec3s travel;        /* so far, before snapping, in the gizmo's axes */
    float angle;         /* likewise; it may pass a whole turn */
} carom_gizmo_drag;

/* A MOVE gizmo's VIEW grip also serves to drag things by themselves. */
carom_gizmo_drag carom_gizmo_grab(const carom_gizmo *gizmo, const carom_lens *lens, carom_grip grip, vec2s pointer);

/* The whole change since the grab. Where the pointer means nothing, as past the horizon, it stays as it was. */
carom_transform carom_gizmo_follow(carom_gizmo_drag *drag, vec2s pointer, carom_snapping snapping);

/* The gizmo's own axis, or for the view's grip the direction towards the viewer. */
vec3s carom_grip_direction(const carom_gizmo *gizmo, const carom_lens *lens, carom_grip grip);

#endif
