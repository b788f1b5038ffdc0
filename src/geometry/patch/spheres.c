/* A sphere against any shape: the way from the shape to the sphere's centre, in closed form. */
#include "geometry/patch/meeting.h"
#include "geometry/patch/segment.h"
#include "geometry/patch/triangle.h"

/* The way from a shape's surface to a point, in the shape's frame. */
typedef struct clearance {
    vec3s normal;
    float distance; /* negative inside */
} clearance;

static inline clearance clearance_by(vec3s offset, vec3s fallback) {
    const float distance = v3_length(offset);
    return (clearance){distance > 1e-15f ? v3_scale(offset, 1 / distance) : fallback, distance};
}

static clearance from_capsule(const carom_convex *capsule, vec3s point) {
    point.y -= clamp_to(point.y, -capsule->half_size.y, capsule->half_size.y);
    clearance way = clearance_by(point, v3(1, 0, 0));
    way.distance -= capsule->radius;
    return way;
}

static clearance from_box(vec3s half, vec3s point) {
    const vec3s beyond = v3_sub(v3_abs(point), half);
    const float most = max_of(max_of(beyond.x, beyond.y), beyond.z);
    const vec3s side = v3(copysignf(1, point.x), copysignf(1, point.y), copysignf(1, point.z));
    if (most > 1e-15f) return clearance_by(v3_mul(v3_max(beyond, v3_zero()), side), side);
    if (most == beyond.y) return (clearance){v3(0, side.y, 0), most};
    return (clearance){most == beyond.x ? v3(side.x, 0, 0) : v3(0, 0, side.z), most};
}

static clearance from_cylinder(const carom_convex *cylinder, vec3s point) {
    clearance side = clearance_by(v3(point.x, 0, point.z), v3(1, 0, 0));
    side.distance -= cylinder->radius;
    const clearance cap = {v3(0, copysignf(1, point.y), 0), fabsf(point.y) - cylinder->half_size.y};
    if (side.distance <= 0 || cap.distance <= 0) return side.distance > cap.distance ? side : cap;
    return clearance_by(v3_add_scaled(v3_scale(side.normal, side.distance), cap.normal, cap.distance), cap.normal);
}

static bool is_outside(carom_segment side, vec3s normal, vec3s point) {
    return v3_dot(v3_cross(side.span, normal), v3_sub(point, side.start)) > 0;
}

/* The way from an edge, unless the point is so near it that rounding would choose the direction. */
static clearance from_edge(vec3s offset, float size, clearance face) {
    return v3_length2(offset) > square(1e-6f * size) ? clearance_by(offset, face.normal) : face;
}

static clearance from_triangle(const vec3s *corners, vec3s point, float radius) {
    const carom_wide_triangle triangle = triangle_spanning(triangle_corners(corners));
    const vec3x4 points = v3x4_all(point);
    const float height = triangle_height(&triangle, points);
    const clearance face = {v3_scale(v3x4_get(&triangle.normal, 0), height < 0 ? -1.0f : 1.0f), fabsf(height)};
    if (i4_bits(triangle_overhang(&triangle, points) < 0) == 15) return face;

    const vec3x4 offsets = segments_offset((carom_segments){triangle.corners, triangle.sides}, points);
    const float4 distances2 = v3x4_dot(offsets, offsets);
    return from_edge(v3x4_get(&offsets, f4_find(distances2, f4_smallest(distances2))), radius, face);
}

static bool is_over_face(const carom_hull *hull, const carom_hull_face *face, vec3s point) {
    const uint32_t *corners = hull->corners + face->first;
    for (uint32_t i = 0, before = face->count - 1; i < face->count; before = i++) {
        const vec3s start = hull->vertices[corners[before]];
        const carom_segment side = {start, v3_sub(hull->vertices[corners[i]], start)};
        if (is_outside(side, face->normal, point)) return false;
    }
    return true;
}

static carom_segment nearest_edge(const carom_hull *hull, vec3x4 point) {
    float4_peak nearest = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->edge_count); i++) {
        const carom_segments edges = {hull->edge_blocks[i].start, hull->edge_blocks[i].span};
        const vec3x4 offset = v3x4_sub(point, segments_at(edges, segments_share(edges, point)));
        peak_offer(&nearest, -v3x4_dot(offset, offset), i);
    }
    const uint32_t index = peak_index(&nearest);
    const carom_edge_block *edges = &hull->edge_blocks[index / 4];
    return (carom_segment){v3x4_get(&edges->start, index % 4), v3x4_get(&edges->span, index % 4)};
}

/* Beyond `far`, the distance from the best face's plane will do. */
static clearance from_hull(const carom_hull *hull, vec3s point, float radius, float far) {
    const vec3x4 points = v3x4_all(point);
    float4_peak highest = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        peak_offer(&highest, v3x4_dot(hull->face_blocks[i].normal, points) - hull->face_blocks[i].offset, i);
    }
    const carom_hull_face *face = &hull->faces[peak_index(&highest)];
    const clearance way = {face->normal, peak_value(&highest)};
    if (way.distance <= 0 || way.distance > far || is_over_face(hull, face, point)) return way;
    return from_edge(segment_offset(nearest_edge(hull, points), point), radius, way);
}

static clearance from_shape(const carom_convex *shape, vec3s point, float radius, float max_gap) {
    switch (shape->kind) {
    case CAROM_CONVEX_CAPSULE:
        return from_capsule(shape, point);
    case CAROM_CONVEX_BOX:
        return from_box(shape->half_size, point);
    case CAROM_CONVEX_CYLINDER:
        return from_cylinder(shape, point);
    case CAROM_CONVEX_HULL:
        return from_hull(shape->hull, point, radius, radius + max_gap);
    default:
        return from_triangle(shape->corners, point, radius);
    }
}

void carom_patch_sphere(carom_placed a, vec3s center, float radius, float max_gap, carom_patch *patch) {
    clearance way;
    if (a.shape->kind == CAROM_CONVEX_SPHERE) {
        way = clearance_by(v3_sub(center, a.frame->origin), v3(0, 1, 0));
        way.distance -= a.shape->radius;
    } else {
        way = from_shape(a.shape, frame_to_local(a.frame, center), radius, max_gap);
        way.normal = frame_rotate(a.frame, way.normal);
    }
    const float gap = way.distance - radius;
    patch->count = patch_begin(patch, way.normal, gap, max_gap) ? 1 : 0;
    patch->points[0] = (carom_patch_point){v3_add_scaled(center, way.normal, -way.distance), gap};
}
