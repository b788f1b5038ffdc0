#include "model/collider/polytope.h"

#include "model/collider/triangle.h"

#define ROUNDING 4e-6f /* in the planes */

static float4 heights_over(const carom_face_block *planes, vec3x4 point) {
    return v3x4_dot(planes->normal, point) - planes->offset;
}

float carom_polytope_volume(const carom_polytope *hull) {
    float volume = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        vec3s corners[3];
        carom_polytope_corners(hull, face, corners);
        volume += v3_dot(triangle_area_vector(corners), v3_sub(corners[0], hull->vertices[0]));
    }
    return volume / 3;
}

float carom_polytope_area(const carom_polytope *hull) {
    float area = 0;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        vec3s corners[3];
        carom_polytope_corners(hull, face, corners);
        area += triangle_area(corners);
    }
    return area;
}

bool carom_polytope_holds(const carom_polytope *hull, vec3s point, float margin) {
    if (!aabb_contains(aabb_grow(hull->bounds, max_of(margin, 0)), (carom_aabb){point, point})) return false;
    const vec3x4 at = v3x4_all(point);
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        if (i4_bits(heights_over(&hull->planes[i], at) > margin)) return false;
    }
    return true;
}

/* How far the point is above the face that it is furthest above; below zero inside. */
static float greatest_height(const carom_polytope *hull, vec3s point, uint32_t *face) {
    const vec3x4 at = v3x4_all(point);
    float4_peak peak = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        peak_offer(&peak, heights_over(&hull->planes[i], at), i);
    }
    *face = peak_index(&peak);
    return peak_value(&peak);
}

float carom_polytope_exit(const carom_polytope *hull, vec3s start, vec3s direction) {
    const vec3x4 at = v3x4_all(start), along = v3x4_all(direction);
    float4 nearest = f4_all(FLT_MAX);
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        const float4 speed = v3x4_dot(hull->planes[i].normal, along);
        const float4 distance = -heights_over(&hull->planes[i], at) / f4_max(speed, f4_all(1e-3f));
        nearest = f4_min(nearest, f4_select(speed > 1e-3f, distance, nearest));
    }
    return max_of(f4_smallest(nearest), 0);
}

static carom_foothold foothold_on(const carom_polytope *hull, uint32_t face, vec3s point) {
    vec3s corners[3];
    carom_polytope_corners(hull, face, corners);
    const vec3s weights = triangle_nearest(corners, point), place = triangle_point(corners, weights);
    return (carom_foothold){v3_length(v3_sub(point, place)), face, weights, place};
}

/* On a convex surface, a place that is not the nearest has a nearer one on a face that it touches. */
static bool step_nearer(const carom_polytope *hull, vec3s point, carom_foothold *best) {
    const vec3x4 at = v3x4_all(point), from = v3x4_all(best->point);
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        const carom_face_block *planes = &hull->planes[i];
        const int4 touching = (heights_over(planes, at) > -ROUNDING) & (heights_over(planes, from) > -ROUNDING);
        for (uint32_t lanes = i4_bits(touching); lanes; lanes &= lanes - 1) {
            const uint32_t face = 4 * i + first_bit(lanes);
            if (face == best->face) continue;
            const carom_foothold other = foothold_on(hull, face, point);
            if (other.distance >= 0.999f * best->distance) continue;
            *best = other;
            return true;
        }
    }
    return false;
}

bool carom_polytope_nearest(const carom_polytope *hull, vec3s point, float limit, carom_foothold *nearest) {
    const vec3s in_bounds = v3_clamp(point, hull->bounds.min, hull->bounds.max);
    if (v3_length2(v3_sub(point, in_bounds)) >= limit * limit) return false;
    uint32_t top;
    const float height = greatest_height(hull, point, &top);
    if (height >= limit) return false;
    if (height <= ROUNDING) {
        nearest->distance = 0;
        return true;
    }

    /* The height is a lower bound, so a face that comes close to it ends the search. */
    const float near_enough = 1.001f * height + 1e-6f;
    carom_foothold best = foothold_on(hull, top, point);
    for (bool moved = true; moved && best.distance > near_enough;) {
        moved = step_nearer(hull, point, &best);
    }
    if (best.distance >= limit) return false;
    *nearest = best;
    return true;
}
