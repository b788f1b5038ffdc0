/* What a camera sees of a scene in one frame. Positions here are relative to the eye, in the world's axes. */
#ifndef CAROM_RENDER_VIEW_H
#define CAROM_RENDER_VIEW_H

#include <carom/render.h>

#include "geometry/aabb.h"
#include "geometry/float4.h"

typedef struct carom_view {
    vec3s eye; /* in the world */
    carom_camera_axes axes;
    bool orthographic;             /* then what is given below for a depth of 1 holds at every depth */
    int width, height;             /* pixels */
    float half_width, half_height; /* of the picture at a depth of 1 */
    float pixel_angle;             /* the width of a pixel at a depth of 1 */

    /* The four planes that bound the view, which are tested in one go. */
    vec3x4 sides;          /* their inward normals */
    vec3x4 side_spans;     /* the same with no signs */
    float4 side_distances; /* from the eye, which only an orthographic view has */
} carom_view;

/* How big and how far off the scene is. All that depends on scale is derived from this. */
typedef struct carom_extent {
    carom_aabb casters; /* around everything that is in view, or may throw a shadow into it */
    float nearest;      /* the least distance to anything in view */
    float focus;        /* the typical distance to the things in view */
    float lowest;       /* the world's y at the bottom of the scene */
} carom_extent;

/* Half of the picture's height at a depth of 1. */
float carom_camera_half_height(const carom_camera *camera);

carom_view carom_view_from(const carom_camera *camera, int width, int height);

/* A near plane as far out as the scene allows, which is what gives the depth buffer its precision. */
float carom_view_near_plane(const carom_view *view, const carom_extent *extent);

/* From positions relative to the eye to clip space. A far plane of zero is infinitely far. */
mat4s carom_view_projection(const carom_view *view, float near_plane, float far_plane);

/* The same for an orthographic view, with depths that span `box`. */
mat4s carom_view_flat_projection(const carom_view *view, carom_aabb box);

/* The square of a pixel's width at a distance whose square is given. */
static inline float carom_view_pixel_width2(const carom_view *view, float distance2) {
    return square(view->pixel_angle) * (view->orthographic ? 1 : distance2);
}

/* A bit for each side of the view that a box lies wholly beyond. Zero when it may be seen. */
static inline unsigned carom_view_outside(const carom_view *view, vec3s center, vec3s half) {
    const float4 height = v3x4_dot(view->sides, v3x4_all(center)) + view->side_distances;
    return i4_bits(height + v3x4_dot(view->side_spans, v3x4_all(half)) < 0);
}

#endif
