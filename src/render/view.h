/* What a camera sees of a scene in one frame. Positions here are relative to the eye, in the world's axes. */
#ifndef CAROM_RENDER_VIEW_H
#define CAROM_RENDER_VIEW_H

#include <carom/render.h>

#include "geometry/aabb.h"

typedef struct carom_view {
    vec3s eye; /* in the world */
    carom_camera_axes axes;
    bool orthographic;             /* then what is given below for a depth of 1 holds at every depth */
    int width, height;             /* pixels */
    float half_width, half_height; /* of the picture at a depth of 1 */
    float pixel_angle;             /* the width of a pixel at a depth of 1 */

    /* The inward normals of the four planes that bound the view, by axis so that all four are tested
     * in one go. */
    float sides[3][4];
    float side_distances[4]; /* from the eye, which only an orthographic view has */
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
    static const unsigned bits[4] = {1, 2, 4, 8};
    unsigned outside = 0;
    for (int i = 0; i < 4; i++) {
        const float x = view->sides[0][i], y = view->sides[1][i], z = view->sides[2][i];
        const float height = x * center.x + y * center.y + z * center.z + view->side_distances[i];
        const float reach = fabsf(x) * half.x + fabsf(y) * half.y + fabsf(z) * half.z;
        outside |= height + reach < 0 ? bits[i] : 0;
    }
    return outside;
}

#endif
