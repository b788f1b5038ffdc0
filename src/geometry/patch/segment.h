/* The nearest points of line segments. */
#ifndef CAROM_GEOMETRY_PATCH_SEGMENT_H
#define CAROM_GEOMETRY_PATCH_SEGMENT_H

#include "geometry/float4.h"

/* From `start` to `start + span`. It may be a point. */
typedef struct carom_segment {
    vec3s start, span;
} carom_segment;

static inline vec3s segment_at(carom_segment segment, float share) {
    return v3_add_scaled(segment.start, segment.span, share);
}

/* How far along the segment it comes nearest to a point, from 0 to 1. */
static inline float segment_share(carom_segment segment, vec3s point) {
    const float along = v3_dot(v3_sub(point, segment.start), segment.span);
    return clamp_to(along / max_of(v3_length2(segment.span), FLT_MIN), 0, 1);
}

static inline vec3s segment_nearest(carom_segment segment, vec3s point) {
    return segment_at(segment, segment_share(segment, point));
}

/* The shortest way from the segment to a point. Rounding along a long segment is taken out, as it would tilt it. */
static inline vec3s segment_offset(carom_segment segment, vec3s point) {
    const float share = segment_share(segment, point);
    const vec3s offset = v3_sub(point, segment_at(segment, share));
    if (share == 0 || share == 1) return offset;
    return v3_add_scaled(offset, segment.span, -v3_dot(offset, segment.span) / v3_length2(segment.span));
}

/* The point of b that is nearest a. Cross products keep the crossing of nearly parallel lines precise. */
static inline vec3s segment_approach(carom_segment a, carom_segment b) {
    const vec3s across = v3_cross(a.span, b.span);
    const float crossing = v3_dot(v3_cross(v3_sub(b.start, a.start), a.span), across);
    const vec3s first_try = segment_at(b, clamp_to(crossing / max_of(v3_length2(across), FLT_MIN), 0, 1));
    const float share = segment_share(a, first_try);
    return share > 0 && share < 1 ? first_try : segment_nearest(b, segment_at(a, share));
}

/* Within about 6 degrees. A point is parallel to nothing. */
static inline bool segments_parallel(carom_segment a, carom_segment b) {
    return square(v3_dot(a.span, b.span)) > 0.99f * v3_length2(a.span) * v3_length2(b.span);
}

/* The same for four segments at a time. */
typedef struct carom_segments {
    vec3x4 start, span;
} carom_segments;

static inline carom_segments segments_all(carom_segment segment) {
    return (carom_segments){v3x4_all(segment.start), v3x4_all(segment.span)};
}

static inline carom_segment segments_get(const carom_segments *segments, uint32_t lane) {
    return (carom_segment){v3x4_get(&segments->start, lane), v3x4_get(&segments->span, lane)};
}

static inline vec3x4 segments_at(carom_segments segments, float4 share) {
    return v3x4_add(segments.start, v3x4_scale(segments.span, share));
}

/* How far along their lines a step goes, in their own lengths. */
static inline float4 segments_measure(carom_segments segments, vec3x4 step) {
    return v3x4_dot(step, segments.span) * (1 / f4_max(v3x4_dot(segments.span, segments.span), f4_all(FLT_MIN)));
}

static inline float4 segments_share(carom_segments segments, vec3x4 point) {
    return f4_clamp(segments_measure(segments, v3x4_sub(point, segments.start)), 0, 1);
}

static inline vec3x4 segments_offset(carom_segments segments, vec3x4 point) {
    const float4 share = segments_share(segments, point);
    const vec3x4 offset = v3x4_sub(point, segments_at(segments, share));
    const float4 slip = f4_select((share > 0) & (share < 1), segments_measure(segments, offset), f4_all(0));
    return v3x4_sub(offset, v3x4_scale(segments.span, slip));
}

static inline vec3x4 segments_approach(carom_segments a, carom_segments b) {
    const vec3x4 across = v3x4_cross(a.span, b.span);
    const float4 crossing = v3x4_dot(v3x4_cross(v3x4_sub(b.start, a.start), a.span), across);
    const float4 first_try = f4_clamp(crossing / f4_max(v3x4_dot(across, across), f4_all(FLT_MIN)), 0, 1);
    const float4 share = segments_share(a, segments_at(b, first_try));
    return segments_at(b, f4_select((share > 0) & (share < 1), first_try, segments_share(b, segments_at(a, share))));
}

#endif
