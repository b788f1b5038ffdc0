#include "geometry/patch/feature.h"

enum { CAP_CORNERS = 16 };

static const float CAP_COSINES[CAP_CORNERS] = {
    1,  0.92387953f,  0.70710678f,  0.38268343f,  0, -0.38268343f, -0.70710678f, -0.92387953f,
    -1, -0.92387953f, -0.70710678f, -0.38268343f, 0, 0.38268343f,  0.70710678f,  0.92387953f,
};

/* Below this tilt in radians, a cap's corners stay put rather than chase its lowest point around the rim. */
static const float CAP_FLAT_TILT = 5e-4f;

static float box_face_side(uint32_t face) {
    return 1 - 2 * (float)(face % 2);
}

static uint32_t face_on_axis(uint32_t axis, float side) {
    return 2 * axis + (signbit(side) ? 1U : 0U);
}

static inline carom_plane box_plane(carom_placed box, uint32_t face) {
    const vec3s normal = v3_scale(box.frame->axes.col[face / 2], box_face_side(face));
    return (carom_plane){normal, box.shape->half_size.raw[face / 2] + v3_dot(normal, box.frame->origin)};
}

/* Unlike the others, this works in the common coordinates throughout. */
static void box_feature(carom_placed box, vec3s direction, carom_feature *feature) {
    const vec3s local = frame_unrotate(box.frame, direction), half = box.shape->half_size;
    const float4 along = {local.x, local.y, local.z, local.x}, lean = f4_abs(along);
    const uint32_t most = first_bit(i4_bits(lean == f4_largest(lean)) | 4);
    const uint32_t least = first_bit((i4_bits(lean == f4_smallest(lean)) & ~(1U << most)) | 4);
    const vec3s corner = v3(copysignf(half.x, local.x), copysignf(half.y, local.y), copysignf(half.z, local.z));
    const float length = copysignf(2 * box.shape->half_size.raw[least], -along[least]);
    feature->ridge = (carom_segment){frame_to_world(box.frame, corner), v3_scale(box.frame->axes.col[least], length)};
    feature->face = face_on_axis(most, along[most]);
    feature->plane = box_plane(box, feature->face);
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

static inline carom_plane placed_plane(carom_placed placed, uint32_t face) {
    const carom_convex *shape = placed.shape;
    if (shape->kind == CAROM_CONVEX_BOX) return box_plane(placed, face);
    const carom_plane local = shape->kind == CAROM_CONVEX_HULL
                                  ? (carom_plane){shape->hull->faces[face].normal, shape->hull->faces[face].offset}
                                  : carom_convex_face_plane(shape, face);
    const vec3s normal = frame_rotate(placed.frame, local.normal);
    return (carom_plane){normal, local.offset + v3_dot(normal, placed.frame->origin)};
}

void carom_feature_towards(carom_placed placed, vec3s direction, carom_feature *feature) {
    const carom_convex *shape = placed.shape;
    if (shape->kind == CAROM_CONVEX_BOX) {
        box_feature(placed, direction, feature);
        return;
    }
    const vec3s local = frame_unrotate(placed.frame, direction);
    carom_feature own;
    if (shape->kind == CAROM_CONVEX_HULL) {
        hull_feature(shape->hull, local, &own);
    } else if (shape->kind == CAROM_CONVEX_TRIANGLE) {
        triangle_feature(shape->corners, local, &own);
    } else {
        round_feature(shape, local, &own);
    }
    feature->ridge.start = frame_to_world(placed.frame, own.ridge.start);
    feature->ridge.span = frame_rotate(placed.frame, own.ridge.span);
    feature->face = own.face;
    feature->plane = own.face == CAROM_NO_FACE ? (carom_plane){0} : placed_plane(placed, own.face);
}

void carom_feature_of_face(carom_placed placed, uint32_t face, carom_feature *feature) {
    *feature = (carom_feature){.face = face, .plane = placed_plane(placed, face)};
}

static inline vec3x4 place_corners(const carom_frame *frame, vec3s a, vec3s b, vec3s c, vec3s d) {
    return frame_to_world_x4(frame, (vec3x4){{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}});
}

static inline carom_quad box_quad(carom_placed box, uint32_t face) {
    const uint32_t axis = face / 2, next = (axis + 1) % 3, last = (axis + 2) % 3;
    const float side = box_face_side(face), *half = box.shape->half_size.raw;
    const vec3s *axes = box.frame->axes.col;
    const vec3x4 center = v3x4_all(v3_add_scaled(box.frame->origin, axes[axis], side * half[axis]));
    const vec3x4 along = v3x4_scale(v3x4_all(axes[next]), (float4){1, -1, -1, 1} * half[next]);
    const vec3x4 across = v3x4_scale(v3x4_all(axes[last]), (float4){1, 1, -1, -1} * (side * half[last]));
    return (carom_quad){v3x4_add(center, v3x4_add(along, across)), 4};
}

static inline carom_quad hull_quad(carom_placed placed, const carom_hull_face *face) {
    const vec3s *vertices = placed.shape->hull->vertices;
    const uint32_t *corners = placed.shape->hull->corners + face->first, last = corners[face->count == 4 ? 3 : 0];
    return (carom_quad){
        place_corners(placed.frame, vertices[corners[0]], vertices[corners[1]], vertices[corners[2]], vertices[last]),
        face->count};
}

static inline carom_quad triangle_quad(carom_placed triangle, uint32_t face) {
    const vec3s *corners = triangle.shape->corners;
    return (carom_quad){place_corners(triangle.frame, corners[0], corners[1 + face], corners[2 - face], corners[0]), 3};
}

static inline carom_quad ridge_quad(carom_segment ridge) {
    const vec3x4 corners = v3x4_add(v3x4_all(ridge.start), v3x4_scale(v3x4_all(ridge.span), (float4){0, 1, 0, 0}));
    return (carom_quad){corners, v3_is_zero(ridge.span) ? 1 : 2};
}

bool carom_feature_quad(carom_placed placed, const carom_feature *feature, carom_quad *quad) {
    const carom_convex *shape = placed.shape;
    if (feature->face == CAROM_NO_FACE) {
        *quad = ridge_quad(feature->ridge);
    } else if (shape->kind == CAROM_CONVEX_BOX) {
        *quad = box_quad(placed, feature->face);
    } else if (shape->kind == CAROM_CONVEX_TRIANGLE) {
        *quad = triangle_quad(placed, feature->face);
    } else if (shape->kind == CAROM_CONVEX_HULL && shape->hull->faces[feature->face].count <= 4) {
        *quad = hull_quad(placed, &shape->hull->faces[feature->face]);
    } else {
        return false;
    }
    return true;
}

static void hull_polygon(carom_placed placed, uint32_t face, uint32_t piece, carom_clip_polygon *polygon) {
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

/* Where a cap's first corner lies, as a unit vector in the cylinder's frame. */
static vec3s cap_heading(carom_placed cylinder, vec3s direction, vec3s other_origin) {
    const vec3s level = v3(1, 0, 1), fixed = v3(1, 0, 0);
    const vec3s tilt = v3_mul(frame_unrotate(cylinder.frame, direction), level);
    if (v3_length2(tilt) > square(CAP_FLAT_TILT)) return v3_unit_or(tilt, fixed);

    const vec3s other = v3_mul(frame_to_local(cylinder.frame, other_origin), level);
    const float radius = cylinder.shape->radius;
    return fabsf(v3_length(other) - radius) < 0.5f * radius ? v3_unit_or(other, fixed) : fixed;
}

static void cap_polygon(carom_placed cylinder, uint32_t face, vec3s heading, carom_clip_polygon *polygon) {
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
                         carom_placed other, carom_clip_polygon *polygon) {
    carom_quad quad;
    if (carom_feature_quad(placed, feature, &quad)) {
        polygon->count = quad.count;
        for (uint32_t i = 0; i < quad.count; i++) {
            polygon->corners[i] = v3x4_get(&quad.corners, i);
        }
    } else if (placed.shape->kind == CAROM_CONVEX_HULL) {
        hull_polygon(placed, feature->face, piece, polygon);
    } else {
        cap_polygon(placed, feature->face, cap_heading(placed, direction, other.frame->origin), polygon);
    }
}
