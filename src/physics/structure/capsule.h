/* A strand as a convex shape. */
#ifndef CAROM_PHYSICS_STRUCTURE_CAPSULE_H
#define CAROM_PHYSICS_STRUCTURE_CAPSULE_H

#include "geometry/convex.h"
#include "geometry/patch/segment.h"

typedef struct carom_strand_shape {
    carom_convex convex; /* a sphere if the axis has no length */
    carom_frame frame;
    carom_segment axis;
} carom_strand_shape;

static inline carom_strand_shape carom_strand_shape_around(carom_segment axis, float radius) {
    const bool is_point = v3_is_zero(axis.span);
    const vec3s up = v3_unit_or(axis.span, v3(0, 1, 0));
    const vec3s across = is_point ? v3(1, 0, 0) : v3_perpendicular(up);
    return (carom_strand_shape){
        .convex = {is_point ? CAROM_CONVEX_SPHERE : CAROM_CONVEX_CAPSULE,
                   radius,
                   v3(0, v3_dot(axis.span, up) / 2, 0),
                   {0}},
        .frame = {.axes.col = {across, up, v3_cross(across, up)}, .origin = segment_at(axis, 0.5f)},
        .axis = axis,
    };
}

#endif
