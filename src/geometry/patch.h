/* Where two convex shapes touch, or nearly do. */
#ifndef CAROM_GEOMETRY_PATCH_H
#define CAROM_GEOMETRY_PATCH_H

#include "geometry/convex.h"

enum { CAROM_PATCH_POINTS = 4 };

typedef struct carom_patch_point {
    vec3s position; /* on a's surface; b's surface is `gap` further along the normal */
    float gap;      /* negative where they overlap */
} carom_patch_point;

typedef struct carom_patch {
    vec3s normal;     /* unit, from a towards b */
    float separation; /* the whole shapes are at least this far apart along the normal */
    uint32_t count;
    carom_patch_point points[CAROM_PATCH_POINTS];
} carom_patch;

/* Always sets the normal and the separation. Gives the points that span the contact and have a gap up to `max_gap`:
 * at least one if the shapes are that close. `hint` is an earlier normal, or zero. The results are in the
 * coordinates that both frames are given in. Only a may be a triangle.
 *
 * A face's normal is preferred to an axis that is better by less than 0.1% of the thinner shape's inner radius, or 0.4%
 * for a triangle's. A hint saves most of the work for hulls and cylinders. An overlap of up to 3% of that radius is
 * then resolved near the hint, even if there is a shorter way out elsewhere. */
void carom_find_patch(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                      const carom_frame *frame_b, float max_gap, vec3s hint, carom_patch *patch);

/* The same with the normal forced to that of one of a's faces. It has only the points that lie over that face, which
 * may be none. */
void carom_find_face_patch(const carom_convex *a, const carom_frame *frame_a, uint32_t face, const carom_convex *b,
                           const carom_frame *frame_b, float max_gap, carom_patch *patch);

/* Keeps the deepest of any number of points and those that span the most area with it, up to CAROM_PATCH_POINTS, at
 * the front of the array. Returns how many. */
uint32_t carom_reduce_points(carom_patch_point *points, uint32_t count, vec3s normal);

#endif
