#include "geometry/patch/feature.h"

enum { CAP_CORNERS = 16 };

static const float CAP_COSINES[CAP_CORNERS] = {
    1,  0.92387953f,  0.70710678f,  0.38268343f,  0, -0.38268343f, -0.70710678f, -0.92387953f,
    -1, -0.92387953f, -0.70710678f, -0.38268343f, 0, 0.38268343f,  0.70710678f,  0.92387953f,
};

/* Below this tilt in radians, a cap's corners stay put rather than chase its lowest point around the rim. */
static const float CAP_FLAT_TILT = 5e-4f;

static uint32_t face_on_axis(uint32_t axis, float side) {
    return 2 * axis + (signbit(side) ? 1U : 0U);
}

static void box_feature(vec3s half, vec3s direction, carom_feature *feature) {
    const vec3s lean = v3_abs(direction);
    const uint32_t most = lean.x >= lean.y && lean.x >= lean.z ? 0 : lean.y >= lean.z ? 1 : 2;
    const uint32_t next = (most + 1) % 3, last = (most + 2) % 3;
    const uint32_t least = lean.raw[next] <= lean.raw[last] ? next : last;
    const vec3s corner =
        v3(copysignf(half.x, direction.x), copysignf(half.y, direction.y), copysignf(half.z, direction.z));
    const vec3s span =
        v3(least == 0 ? -2 * corner.x : 0, least == 1 ? -2 * corner.y : 0, least == 2 ? -2 * corner.z : 0);
    feature->ridge = (carom_segment){corner, span};
    feature->face = face_on_axis(most, direction.raw[most]);
}

static void hull_feature(const carom_hull *hull, vec3s direction, carom_feature *feature) {
    const uint32_t vertex = carom_hull_furthest_vertex(hull, direction);
    uint32_t flattest = 0;
    float highest = -FLT_MAX;
    for (uint32_t i = hull->first_spoke[vertex]; i < hull->first_spoke[vertex + 1]; i++) {
        const float slope = v3_dot(hull->spokes[i].direction, direction);
        flattest = slope > highest ? i : flattest;
        highest = max_of(slope, highest);
    }
    const carom_hull_edge edge = hull->edges[hull->spokes[flattest].edge];
    const vec3s start = hull->vertices[vertex], end = hull->vertices[edge.from + edge.to - vertex];
    const vec3s leftward = v3_sub(hull->faces[edge.left].normal, hull->faces[edge.right].normal);
    feature->ridge = (carom_segment){start, v3_sub(end, start)};
    feature->face = v3_dot(leftward, direction) >= 0 ? edge.left : edge.right;
}

static void triangle_feature(const vec3s *corners, vec3s direction, carom_feature *feature) {
    uint32_t first = v3_dot(v3_sub(corners[1], corners[0]), direction) > 0 ? 1 : 0;
    if (v3_dot(v3_sub(corners[2], corners[first]), direction) > 0) first = 2;
    const vec3s ahead = v3_sub(corners[(first + 1) % 3], corners[first]);
    const vec3s behind = v3_sub(corners[(first + 2) % 3], corners[first]);
    const bool ahead_is_flatter =
        square(v3_dot(ahead, direction)) * v3_length2(behind) <= square(v3_dot(behind, direction)) * v3_length2(ahead);
    feature->ridge = (carom_segment){corners[first], ahead_is_flatter ? ahead : behind};
    feature->face = v3_dot(v3_cross(ahead, behind), direction) >= 0 ? 0 : 1;
}

static void round_feature(const carom_convex *shape, vec3s direction, carom_feature *feature) {
    const vec3s start = carom_convex_core_support(shape, direction);
    const bool on_cap = shape->kind == CAROM_CONVEX_CYLINDER && square(direction.y) > 0.5f;
    feature->ridge = (carom_segment){start, v3(0, on_cap ? 0 : -2 * start.y, 0)};
    feature->face = on_cap ? face_on_axis(0, direction.y) : CAROM_NO_FACE;
}

static carom_plane placed_plane(carom_placed placed, uint32_t face) {
    const carom_plane local = carom_convex_face_plane(placed.shape, face);
    const vec3s normal = frame_rotate(placed.frame, local.normal);
    return (carom_plane){normal, local.offset + v3_dot(normal, placed.frame->origin)};
}

void carom_feature_towards(carom_placed placed, vec3s direction, carom_feature *feature) {
    const carom_convex *shape = placed.shape;
    const vec3s local = frame_unrotate(placed.frame, direction);
    switch (shape->kind) {
    case CAROM_CONVEX_BOX:
        box_feature(shape->half_size, local, feature);
        break;
    case CAROM_CONVEX_HULL:
        hull_feature(shape->hull, local, feature);
        break;
    case CAROM_CONVEX_TRIANGLE:
        triangle_feature(shape->corners, local, feature);
        break;
    default:
        round_feature(shape, local, feature);
    }
    feature->ridge.start = frame_to_world(placed.frame, feature->ridge.start);
    feature->ridge.span = frame_rotate(placed.frame, feature->ridge.span);
    feature->plane = feature->face == CAROM_NO_FACE ? (carom_plane){0} : placed_plane(placed, feature->face);
}

void carom_feature_of_face(carom_placed placed, uint32_t face, carom_feature *feature) {
    *feature = (carom_feature){.face = face, .plane = placed_plane(placed, face)};
}

static void box_polygon(carom_placed box, uint32_t face, carom_polygon *polygon) {
    const uint32_t axis = face / 2, next = (axis + 1) % 3, last = (axis + 2) % 3;
    const float side = face % 2 == 0 ? 1.0f : -1.0f;
    const vec3s *axes = box.frame->axes.col;
    const float *half = box.shape->half_size.raw;
    const vec3s center = v3_add_scaled(box.frame->origin, axes[axis], side * half[axis]);
    const vec3s along = v3_scale(axes[next], half[next]), across = v3_scale(axes[last], side * half[last]);
    polygon->count = 4;
    polygon->corners[0] = v3_add(center, v3_add(along, across));
    polygon->corners[1] = v3_sub(center, v3_sub(along, across));
    polygon->corners[2] = v3_sub(center, v3_add(along, across));
    polygon->corners[3] = v3_add(center, v3_sub(along, across));
}

static void hull_polygon(carom_placed placed, uint32_t face, uint32_t piece, carom_polygon *polygon) {
    const carom_hull *hull = placed.shape->hull;
    const carom_frame frame = *placed.frame;
    const uint32_t *corners = hull->corners + hull->faces[face].first;
    const uint32_t skipped = piece * (CAROM_PIECE_CORNERS - 2), left = hull->faces[face].count - skipped;
    polygon->count = left < CAROM_PIECE_CORNERS ? left : CAROM_PIECE_CORNERS;
    polygon->corners[0] = frame_to_world(&frame, hull->vertices[corners[0]]);
    for (uint32_t i = 1; i < polygon->count; i++) {
        polygon->corners[i] = frame_to_world(&frame, hull->vertices[corners[skipped + i]]);
    }
}

static void triangle_polygon(carom_placed triangle, uint32_t face, carom_polygon *polygon) {
    polygon->count = 3;
    for (uint32_t i = 0; i < 3; i++) {
        polygon->corners[i] = frame_to_world(triangle.frame, triangle.shape->corners[face == 0 ? i : 2 - i]);
    }
}

/* Where a cap's first corner lies, as a unit vector in the cylinder's frame. */
static vec3s cap_heading(carom_placed cylinder, vec3s direction, vec3s other_origin) {
    const vec3s level = v3(1, 0, 1), fixed = v3(1, 0, 0);
    const vec3s tilt = v3_mul(frame_unrotate(cylinder.frame, direction), level);
    if (v3_length2(tilt) > square(CAP_FLAT_TILT)) return v3_unit_or(tilt, fixed);

    const vec3s other = v3_mul(frame_to_local(cylinder.frame, other_origin), level);
    const float radius = cylinder.shape->radius;
    return fabsf(v3_length(other) - radius) < 0.5f * radius ? v3_unit_or(other, fixed) : fixed;
}

static void cap_polygon(carom_placed cylinder, uint32_t face, vec3s heading, carom_polygon *polygon) {
    const carom_frame *frame = cylinder.frame;
    const vec3s normal = v3(0, face == 0 ? 1.0f : -1.0f, 0), spoke = v3_scale(heading, cylinder.shape->radius);
    const vec3s center = frame_to_world(frame, v3_scale(normal, cylinder.shape->half_size.y));
    const vec3s along = frame_rotate(frame, spoke), across = frame_rotate(frame, v3_cross(normal, spoke));
    polygon->count = CAP_CORNERS;
    for (uint32_t i = 0; i < CAP_CORNERS; i++) {
        const float sine = CAP_COSINES[(i + 3 * CAP_CORNERS / 4) % CAP_CORNERS];
        polygon->corners[i] = v3_add_scaled(v3_add_scaled(center, along, CAP_COSINES[i]), across, sine);
    }
}

void carom_feature_piece(carom_placed placed, const carom_feature *feature, uint32_t piece, vec3s direction,
                         carom_placed other, carom_polygon *polygon) {
    if (feature->face == CAROM_NO_FACE) {
        polygon->count = v3_is_zero(feature->ridge.span) ? 1 : 2;
        polygon->corners[0] = feature->ridge.start;
        polygon->corners[1] = segment_at(feature->ridge, 1);
    } else if (placed.shape->kind == CAROM_CONVEX_HULL) {
        hull_polygon(placed, feature->face, piece, polygon);
    } else if (placed.shape->kind == CAROM_CONVEX_BOX) {
        box_polygon(placed, feature->face, polygon);
    } else if (placed.shape->kind == CAROM_CONVEX_TRIANGLE) {
        triangle_polygon(placed, feature->face, polygon);
    } else {
        cap_polygon(placed, feature->face, cap_heading(placed, direction, other.frame->origin), polygon);
    }
}
