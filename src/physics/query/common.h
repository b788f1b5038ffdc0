/* What the queries on a world share. Each measures from an origin of its own, so that it is as exact far from the
 * world's origin as near it. */
#ifndef CAROM_PHYSICS_QUERY_COMMON_H
#define CAROM_PHYSICS_QUERY_COMMON_H

#include <carom/query.h>

#include "geometry/aabb.h"
#include "physics/lookup.h"

/* Its square still fits in a float. */
#define CAROM_QUERY_RANGE 1e18f

static inline bool query_vector_is_sound(vec3s vector) {
    return v3_finite(vector) && v3_magnitude(vector) <= CAROM_QUERY_RANGE;
}

static inline bool query_shape_is_sound(const carom_shape *shape, carom_pose pose) {
    return shape && query_vector_is_sound(pose.position) && isfinite(quat_length2(pose.rotation));
}

static inline bool query_box_is_sound(carom_aabb box) {
    return query_vector_is_sound(box.min) && query_vector_is_sound(box.max) && aabb_overlap(box, box);
}

/* The frame of a pose, measured from its own position. */
static inline carom_frame query_frame(carom_pose pose) {
    return frame_at(v3_zero(), quat_unit(pose.rotation));
}

/* The point of a box that is nearest the world's origin. Its centre would not do: a vast box has it far away. */
static inline vec3s query_box_origin(carom_aabb box) {
    return v3_clamp(v3_zero(), box.min, box.max);
}

static inline bool query_sees(const carom_query_filter *filter, const carom_placed_shape *placed) {
    if (!filter) return !placed->sensor;
    return (placed->layers & filter->mask) != 0 && (filter->sensors || !placed->sensor) &&
           !carom_body_equal(placed->body, filter->ignore);
}

#endif
