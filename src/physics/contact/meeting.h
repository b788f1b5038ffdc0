/* Two bodies on their way through a step, and where and when their pieces first touch. */
#ifndef CAROM_PHYSICS_CONTACT_MEETING_H
#define CAROM_PHYSICS_CONTACT_MEETING_H

#include "geometry/patch.h"
#include "physics/shape/shape.h"
#include "physics/step.h"

typedef struct carom_mover {
    uint32_t slot;
    const carom_collider *collider;
    vec3s center; /* of mass */
    versors rotation;
    carom_frame frame; /* of its shape */
    vec3s travel;      /* over the step */
    vec3s turn;        /* over the step, if that is enough to be worth following; otherwise zero */
    float turn_reach;  /* how far all its turning can carry its surface */
} carom_mover;

/* Coordinates have the world's axes, and their origin at the smaller body, where precision is needed. */
typedef struct carom_meeting {
    const carom_step *step;
    carom_mover movers[2]; /* a mesh is always the first */
    vec3s origin;          /* in the world */
    vec3s travel;          /* of the second, relative to the first */
    float margin;
    float range; /* the gap up to which points are wanted even if the bodies are not closing */
    bool turning;
} carom_meeting;

/* A convex part of a shape, or one triangle of a mesh. */
typedef struct carom_meeting_piece {
    const carom_convex *convex;
    const carom_frame *frame;       /* within its shape; NULL if it is the shape's own */
    const carom_triangle *triangle; /* NULL unless it is one */
    vec3s center;                   /* in its shape's frame */
    uint32_t feature;
} carom_meeting_piece;

/* Two pieces at one moment. */
typedef struct carom_touch {
    float time; /* as a fraction of the step */
    carom_frame frames[2];
    carom_patch patch;
} carom_touch;

/* How a body is to be taken to move. */
typedef struct carom_course {
    uint32_t slot;
    const carom_motion *start;
    vec3s travel, turn;
} carom_course;

/* False if both are meshes, which never meet. */
bool carom_begin_meeting(carom_meeting *meeting, const carom_step *step, carom_course a, carom_course b);

/* Visits the pairs of pieces that can come within range, all those of one piece of the second mover together. */
typedef void carom_pieces_visitor(const carom_meeting *meeting, const carom_meeting_piece pieces[2], void *user);
void carom_visit_pieces(const carom_meeting *meeting, carom_pieces_visitor *visit, void *user);

/* Sets the time and the frames. */
void carom_pose_pieces(const carom_meeting *meeting, const carom_meeting_piece pieces[2], float time,
                       carom_touch *touch);

/* Moves a touch forwards until its separation is within `tolerance` of `target`, and returns true; or until it is
 * clear that it will not get there in this step. */
bool carom_advance(const carom_meeting *meeting, const carom_meeting_piece pieces[2], float target, float tolerance,
                   float max_gap, carom_touch *touch);

/* Where the pieces first touch, or else where they pass each other. Only the points that can matter in this step
 * are kept. Returns their separation as the step begins. */
float carom_find_touch(const carom_meeting *meeting, const carom_meeting_piece pieces[2], vec3s hint,
                       carom_touch *touch);

/* Replaces a touch's patch with the one on a face of one of the pieces. */
void carom_touch_face(const carom_meeting *meeting, const carom_meeting_piece pieces[2], int side, uint32_t face,
                      carom_touch *touch);

/* A point of a touch as the solver wants it: with the gap traced back to the start of the step. */
carom_manifold_point carom_manifold_point_of(const carom_meeting *meeting, const carom_touch *touch, uint32_t index);

/* A touch with a triangle, which takes account of its neighbours. */
void carom_find_triangle_touch(const carom_meeting *meeting, const carom_meeting_piece pieces[2], carom_touch *touch);

/* If a touch is with an edge that a flush neighbour hides, moves it to the surface that the two share. */
void carom_smooth_seams(const carom_meeting *meeting, const carom_meeting_piece pieces[2], carom_touch *touch);

#endif
