/* The part of one convex polygon that lies over another, seen along a direction `up`. The lower must run anticlockwise
 * about it. The upper may also be a segment or a point. The slop lets flush corners through whole. */
#ifndef CAROM_GEOMETRY_PATCH_POLYGON_H
#define CAROM_GEOMETRY_PATCH_POLYGON_H

#include "geometry/convex.h"

enum { CAROM_PIECE_CORNERS = 32 };

/* Clipping a piece by a piece adds at most a corner for each side. */
typedef struct carom_clip_polygon {
    uint32_t count;
    vec3s corners[2 * CAROM_PIECE_CORNERS];
} carom_clip_polygon;

/* Returns `polygon` or `spare`, and overwrites both. */
const carom_clip_polygon *carom_polygon_keep_over(const carom_clip_polygon *face, vec3s up, float slop,
                                                  carom_clip_polygon *polygon, carom_clip_polygon *spare);

/* Nearly every face has no more than four corners. Those are clipped all at once, with no branch to mispredict. */
typedef struct carom_quad {
    vec3x4 corners; /* spare lanes repeat the first */
    uint32_t count;
} carom_quad;

/* Corners of an overlap, in no order. */
typedef struct carom_quad_corners {
    vec3x4 points;
    uint32_t present; /* a bit for each lane */
} carom_quad_corners;

/* Lane i gets what was in lane i + 1. */
static inline float4 quad_next(float4 a) {
    return __builtin_shufflevector(a, a, 1, 2, 3, 0);
}

static inline vec3x4 quad_sides(const carom_quad *quad) {
    const vec3x4 starts = quad->corners;
    return v3x4_sub((vec3x4){quad_next(starts.x), quad_next(starts.y), quad_next(starts.z)}, starts);
}

static inline uint32_t quad_lanes(const carom_quad *quad) {
    return (1U << quad->count) - 1;
}

/* Where each side of `quad` comes over the face, which is its start if that is over it, and where it leaves before its
 * end (Liang and Barsky, 1984). */
static inline void quad_sides_over(const carom_quad *face, vec3x4 up, float slop, const carom_quad *quad,
                                   carom_quad_corners *entries, carom_quad_corners *exits) {
    const vec3x4 outward = v3x4_cross(quad_sides(face), up);
    const float4 limit = v3x4_dot(outward, face->corners) + slop * f4_sqrt(v3x4_dot(outward, outward));
    float4 enter = f4_all(0), leave = f4_all(1);
    int4 wholly_off = {0}, ends_off = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        const float4 start = v3x4_dot(v3x4_all(v3x4_get(&outward, i)), quad->corners) - limit[i],
                     end = quad_next(start);
        const float4 crossing = start / (start - end);
        enter = f4_max(enter, f4_select(start > 0, crossing, f4_all(0)));
        leave = f4_min(leave, f4_select(end > 0, crossing, f4_all(1)));
        wholly_off |= (start > 0) & (end > 0);
        ends_off |= end > 0;
    }
    const vec3x4 sides = quad_sides(quad);
    const uint32_t over = i4_bits(~wholly_off & (enter <= leave)) & quad_lanes(quad);
    *entries = (carom_quad_corners){v3x4_add(quad->corners, v3x4_scale(sides, enter)), over};
    *exits = (carom_quad_corners){v3x4_add(quad->corners, v3x4_scale(sides, leave)), over & i4_bits(ends_off)};
}

/* The points of `quad`, which lies in `plane` and faces down, that are above the face's corners. */
static inline carom_quad_corners quad_over_corners(const carom_quad *face, vec3s up, const carom_quad *quad,
                                                   carom_plane plane) {
    const float tilt = v3_dot(plane.normal, up);
    if (tilt > -1e-3f) return (carom_quad_corners){face->corners, 0};

    const vec3x4 inward = v3x4_cross(quad_sides(quad), v3x4_all(up));
    const float4 limit = v3x4_dot(inward, quad->corners);
    int4 under = {-1, -1, -1, -1};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        under &= v3x4_dot(v3x4_all(v3x4_get(&inward, i)), face->corners) >= limit[i];
    }
    const float4 rise = (plane.offset - v3x4_dot(v3x4_all(plane.normal), face->corners)) / tilt;
    return (carom_quad_corners){v3x4_add(face->corners, v3x4_scale(v3x4_all(up), rise)),
                                i4_bits(under) & quad_lanes(face)};
}

#endif
