/* Two shapes whose patch is wanted, and the routines that find it for each pair of kinds. */
#ifndef CAROM_GEOMETRY_PATCH_MEETING_H
#define CAROM_GEOMETRY_PATCH_MEETING_H

#include "geometry/patch.h"

#define CAROM_NO_FACE UINT32_MAX

typedef struct carom_placed {
    const carom_convex *shape;
    const carom_frame *frame;
} carom_placed;

typedef struct carom_patch_meeting {
    carom_placed a, b; /* a is the flatter or else the larger, so its faces are preferred */
    float max_gap;
    float slop;      /* a length too small to matter to either shape */
    float tolerance; /* separations that differ by less are as good as each other */
    float shallow;   /* up to this depth, a way out that no nearby one beats is taken for the best of all */
} carom_patch_meeting;

/* A direction that may be the normal. */
typedef struct carom_axis {
    vec3s normal; /* unit, from a towards b */
    float separation;
    uint32_t face_a, face_b; /* the face that it is the normal of, if any */
} carom_axis;

static inline carom_axis axis_across(vec3s normal, float separation) {
    return (carom_axis){normal, separation, CAROM_NO_FACE, CAROM_NO_FACE};
}
static inline carom_axis axis_of_a(uint32_t face, vec3s normal, float separation) {
    return (carom_axis){normal, separation, face, CAROM_NO_FACE};
}
static inline carom_axis axis_of_b(uint32_t face, vec3s normal, float separation) {
    return (carom_axis){normal, separation, CAROM_NO_FACE, face};
}
static inline carom_axis axis_none(void) {
    return axis_across(v3(0, 1, 0), -FLT_MAX);
}

/* The largest direction . x over a shape, in the common coordinates. */
static inline float placed_reach(carom_placed placed, vec3s direction) {
    const vec3s local = frame_unrotate(placed.frame, direction);
    const float reach = placed.shape->kind == CAROM_CONVEX_HULL ? carom_hull_reach(placed.shape->hull, local)
                                                                : carom_convex_reach(placed.shape, local);
    return reach + v3_dot(direction, placed.frame->origin);
}

static inline float meeting_separation(const carom_patch_meeting *meeting, vec3s normal) {
    return -placed_reach(meeting->b, v3_negate(normal)) - placed_reach(meeting->a, normal);
}

/* Starts a patch with no points. False if the shapes are too far apart to have any. */
static inline bool patch_begin(carom_patch *patch, vec3s normal, float separation, float max_gap) {
    patch->normal = normal;
    patch->separation = separation;
    patch->count = 0;
    return separation <= max_gap;
}

/* spheres.c */
void carom_patch_sphere(carom_placed a, vec3s center, float radius, float max_gap, carom_patch *patch);

/* capsules.c: b is a capsule */
void carom_patch_capsules(const carom_patch_meeting *meeting, carom_patch *patch);
void carom_patch_polyhedron_capsule(const carom_patch_meeting *meeting, carom_patch *patch);
void carom_patch_triangle_capsule(const carom_patch_meeting *meeting, carom_patch *patch);

/* boxes.c */
void carom_patch_boxes(const carom_patch_meeting *meeting, carom_patch *patch);

/* triangles.c */
void carom_patch_triangle_box(const carom_patch_meeting *meeting, carom_patch *patch);
void carom_patch_triangle_hull(const carom_patch_meeting *meeting, carom_patch *patch);

/* polyhedra.c: each is a box or a hull */
void carom_patch_polyhedra(const carom_patch_meeting *meeting, vec3s hint, carom_patch *patch);

/* general.c: any two shapes */
void carom_patch_general(const carom_patch_meeting *meeting, vec3s hint, carom_patch *patch);

/* A short cut that tries the features that face each other along a direction. False if it did not find the patch. */
bool carom_patch_from_guess(const carom_patch_meeting *meeting, vec3s direction, carom_patch *patch);

/* Takes the first of some axes that is as good as the best and along which the shapes really meet. If there is none,
 * which is when corners or edges pass each other by, it falls back on the nearest points. */
void carom_patch_from_axes(const carom_patch_meeting *meeting, const carom_axis *axes, uint32_t count,
                           carom_patch *patch);

#endif
