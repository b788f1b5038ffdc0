/* Distances are compared in double precision, in which the square of any float fits. */
#include <cglm/struct/vec3.h>

#include <carom/region.h>

#include "geometry/aabb.h"
#include "geometry/region_sphere.h"

carom_region carom_region_from_aabb(carom_aabb aabb) {
    return (carom_region){.type = CAROM_REGION_AABB, .aabb = aabb};
}

carom_region carom_region_from_sphere(carom_sphere sphere) {
    return (carom_region){.type = CAROM_REGION_SPHERE, .sphere = sphere};
}

carom_region carom_region_fit(carom_region_type type, const vec3s *points, size_t count) {
    if (count == 0) return (carom_region){.type = type};
    if (type == CAROM_REGION_SPHERE) return carom_region_from_sphere(carom_smallest_sphere(points, count));

    carom_aabb box = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        box = aabb_include(box, points[i]);
    }
    return carom_region_from_aabb(box);
}

vec3s carom_region_center(const carom_region *region) {
    return region->type == CAROM_REGION_SPHERE ? region->sphere.center : aabb_center(region->aabb);
}

vec3s carom_region_dimensions(const carom_region *region) {
    return region->type == CAROM_REGION_SPHERE ? v3_all(2 * region->sphere.radius) : aabb_size(region->aabb);
}

carom_aabb carom_region_bounds(const carom_region *region) {
    if (region->type == CAROM_REGION_AABB) return region->aabb;
    return aabb_around(region->sphere.center, v3_all(region->sphere.radius));
}

static bool within(vec3s a, vec3s b, double distance) {
    return distance >= 0 && precise_distance2(a, b) <= distance * distance;
}

bool carom_region_contains_point(const carom_region *region, vec3s point) {
    if (region->type == CAROM_REGION_AABB) return aabb_contains(region->aabb, (carom_aabb){point, point});
    return within(region->sphere.center, point, region->sphere.radius);
}

static bool box_contains_sphere(carom_aabb box, carom_sphere sphere) {
    for (int axis = 0; axis < 3; axis++) {
        const double center = sphere.center.raw[axis];
        const bool inside = center - box.min.raw[axis] >= sphere.radius && box.max.raw[axis] - center >= sphere.radius;
        if (!inside) return false;
    }
    return true;
}

static bool sphere_contains_box(carom_sphere sphere, carom_aabb box) {
    vec3s farthest;
    for (int axis = 0; axis < 3; axis++) {
        const double center = sphere.center.raw[axis];
        const float low = box.min.raw[axis], high = box.max.raw[axis];
        farthest.raw[axis] = center - low > high - center ? low : high;
    }
    return within(sphere.center, farthest, sphere.radius);
}

bool carom_region_contains(const carom_region *outer, const carom_region *inner) {
    if (outer->type == CAROM_REGION_AABB) {
        if (inner->type == CAROM_REGION_AABB) return aabb_contains(outer->aabb, inner->aabb);
        return box_contains_sphere(outer->aabb, inner->sphere);
    }
    if (inner->type == CAROM_REGION_AABB) return sphere_contains_box(outer->sphere, inner->aabb);
    return within(outer->sphere.center, inner->sphere.center, (double)outer->sphere.radius - inner->sphere.radius);
}

static bool box_meets_sphere(carom_aabb box, carom_sphere sphere) {
    const vec3s nearest = v3_clamp(sphere.center, box.min, box.max);
    return within(sphere.center, nearest, sphere.radius);
}

bool carom_region_intersects(const carom_region *a, const carom_region *b) {
    if (a->type == CAROM_REGION_AABB) {
        return b->type == CAROM_REGION_AABB ? aabb_overlap(a->aabb, b->aabb) : box_meets_sphere(a->aabb, b->sphere);
    }
    if (b->type == CAROM_REGION_AABB) return box_meets_sphere(b->aabb, a->sphere);
    return within(a->sphere.center, b->sphere.center, (double)a->sphere.radius + b->sphere.radius);
}

/* Each of the box's axes adds its nearer and farther end to the new bounds (Arvo's method). Unlike going through the
 * centre, this leaves a box that does not move exactly as it was. */
static carom_aabb transform_box(carom_aabb box, const carom_frame *frame, vec3s scale) {
    carom_aabb turned = {v3_zero(), v3_zero()};
    for (int axis = 0; axis < 3; axis++) {
        const vec3s low = v3_scale(frame->axes.col[axis], box.min.raw[axis] * scale.raw[axis]);
        const vec3s high = v3_scale(frame->axes.col[axis], box.max.raw[axis] * scale.raw[axis]);
        turned.min = v3_add(turned.min, v3_min(low, high));
        turned.max = v3_add(turned.max, v3_max(low, high));
    }
    return aabb_move(turned, frame->origin);
}

static carom_sphere transform_sphere(carom_sphere sphere, const carom_frame *frame, vec3s scale) {
    const float stretch = glms_vec3_max(v3_abs(scale));
    return (carom_sphere){frame_to_world(frame, v3_mul(sphere.center, scale)), sphere.radius * stretch};
}

carom_region carom_region_transform(const carom_region *region, carom_pose pose, vec3s scale) {
    const carom_frame frame = frame_at(pose.position, quat_unit(pose.rotation));
    if (v3_is_zero(scale)) scale = v3_all(1);
    if (region->type == CAROM_REGION_AABB) return carom_region_from_aabb(transform_box(region->aabb, &frame, scale));
    return carom_region_from_sphere(transform_sphere(region->sphere, &frame, scale));
}
