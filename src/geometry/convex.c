#include "geometry/convex.h"

#include "geometry/aabb.h"

static vec3s cylinder_support(const carom_convex *cylinder, vec3s direction) {
    const vec3s outward = v3_unit_or(v3(direction.x, 0, direction.z), v3(1, 0, 0));
    vec3s point = v3_scale(outward, cylinder->radius);
    point.y = copysignf(cylinder->half_size.y, direction.y);
    return point;
}

static vec3s triangle_support(const vec3s *corners, vec3s direction) {
    const vec3s further = v3_dot(v3_sub(corners[1], corners[0]), direction) > 0 ? corners[1] : corners[0];
    return v3_dot(v3_sub(corners[2], further), direction) > 0 ? corners[2] : further;
}

vec3s carom_convex_core_support(const carom_convex *convex, vec3s direction) {
    const vec3s half = convex->half_size;
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        break;
    case CAROM_CONVEX_CAPSULE:
        return v3(0, copysignf(half.y, direction.y), 0);
    case CAROM_CONVEX_BOX:
        return v3(copysignf(half.x, direction.x), copysignf(half.y, direction.y), copysignf(half.z, direction.z));
    case CAROM_CONVEX_CYLINDER:
        return cylinder_support(convex, direction);
    case CAROM_CONVEX_HULL:
        return convex->hull->vertices[carom_hull_furthest_vertex(convex->hull, direction)];
    case CAROM_CONVEX_TRIANGLE:
        return triangle_support(convex->corners, direction);
    }
    return v3_zero();
}

vec3s carom_convex_support(const carom_convex *convex, vec3s direction) {
    const vec3s core = carom_convex_core_support(convex, direction);
    const float rounding = carom_convex_rounding(convex);
    return rounding > 0 ? v3_add_scaled(core, v3_unit_or(direction, v3(0, 1, 0)), rounding) : core;
}

float carom_convex_reach(const carom_convex *convex, vec3s direction) {
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        return convex->radius * v3_length(direction);
    case CAROM_CONVEX_CAPSULE:
        return convex->radius * v3_length(direction) + convex->half_size.y * fabsf(direction.y);
    case CAROM_CONVEX_BOX:
        return v3_dot(convex->half_size, v3_abs(direction));
    case CAROM_CONVEX_CYLINDER:
        return convex->radius * sqrtf(square(direction.x) + square(direction.z)) +
               convex->half_size.y * fabsf(direction.y);
    case CAROM_CONVEX_HULL:
        return carom_hull_reach(convex->hull, direction);
    case CAROM_CONVEX_TRIANGLE:
        break;
    }
    const vec3s *corners = convex->corners;
    return max_of(max_of(v3_dot(corners[0], direction), v3_dot(corners[1], direction)), v3_dot(corners[2], direction));
}

carom_aabb carom_convex_bounds(const carom_convex *convex, const carom_frame *frame) {
    if (convex->kind == CAROM_CONVEX_SPHERE) return aabb_around(frame->origin, v3_all(convex->radius));
    const bool symmetric = convex->kind != CAROM_CONVEX_HULL && convex->kind != CAROM_CONVEX_TRIANGLE;
    const vec3s *axes = frame->axes.col;
    carom_aabb bounds;
    for (int i = 0; i < 3; i++) {
        const vec3s direction = v3(axes[0].raw[i], axes[1].raw[i], axes[2].raw[i]);
        const float forward = carom_convex_reach(convex, direction);
        const float backward = symmetric ? forward : carom_convex_reach(convex, v3_negate(direction));
        bounds.min.raw[i] = frame->origin.raw[i] - backward;
        bounds.max.raw[i] = frame->origin.raw[i] + forward;
    }
    return bounds;
}

uint32_t carom_convex_face_count(const carom_convex *convex) {
    switch (convex->kind) {
    case CAROM_CONVEX_BOX:
        return 6;
    case CAROM_CONVEX_HULL:
        return convex->hull->face_count;
    case CAROM_CONVEX_CYLINDER:
    case CAROM_CONVEX_TRIANGLE:
        return 2;
    default:
        return 0;
    }
}

carom_plane carom_convex_face_plane(const carom_convex *convex, uint32_t face) {
    if (convex->kind == CAROM_CONVEX_HULL) {
        return (carom_plane){convex->hull->faces[face].normal, convex->hull->faces[face].offset};
    }
    const float side = face % 2 == 0 ? 1.0f : -1.0f;
    if (convex->kind == CAROM_CONVEX_TRIANGLE) {
        const vec3s *corners = convex->corners;
        const vec3s area = v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
        const vec3s normal = v3_scale(v3_unit_or(area, v3(0, 1, 0)), side);
        return (carom_plane){normal, v3_dot(normal, corners[0])};
    }
    const uint32_t axis = convex->kind == CAROM_CONVEX_BOX ? face / 2 : 1;
    carom_plane plane = {v3_zero(), convex->half_size.raw[axis]};
    plane.normal.raw[axis] = side;
    return plane;
}
