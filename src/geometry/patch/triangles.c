/* A triangle against a box or a hull, by the separating axis test in the other's frame. A body on a mesh meets many
 * triangles and misses most, so the cheapest ways to show a miss come first. */
#include "geometry/patch/clip.h"
#include "geometry/patch/triangle.h"

static inline carom_wide_triangle triangle_seen_by_b(const carom_patch_meeting *meeting) {
    const vec3x4 corners = frame_to_world_x4(meeting->a.frame, triangle_corners(meeting->a.shape->corners));
    return triangle_spanning(frame_to_local_x4(meeting->b.frame, corners));
}

static inline carom_axis placed_axis(const carom_patch_meeting *meeting, carom_axis in_b) {
    in_b.normal = frame_rotate(meeting->b.frame, in_b.normal);
    return in_b;
}

/* The front or the back, for a shape that spans the given heights above the triangle's plane. */
static inline carom_axis plane_axis(const carom_patch_meeting *meeting, const carom_wide_triangle *triangle,
                                    float lowest, float highest) {
    const bool behind = -highest > lowest + meeting->slop;
    const vec3s normal = v3_scale(v3x4_get(&triangle->normal, 0), behind ? -1.0f : 1.0f);
    return placed_axis(meeting, axis_of_a(behind, normal, behind ? -highest : lowest));
}

static inline bool is_apart(const carom_patch_meeting *meeting, const carom_axis *axis, carom_patch *patch) {
    return !patch_begin(patch, axis->normal, axis->separation, meeting->max_gap);
}

static inline carom_axis box_face_axis(carom_placed box, const carom_wide_triangle *triangle) {
    const vec3s half = box.shape->half_size;
    const vec3x4 corners = triangle->corners;
    const float4 a = {corners.x[0], corners.y[0], corners.z[0], corners.x[0]};
    const float4 b = {corners.x[1], corners.y[1], corners.z[1], corners.x[1]};
    const float4 c = {corners.x[2], corners.y[2], corners.z[2], corners.x[2]};
    const float4 ahead = f4_min(f4_min(a, b), c), behind = -f4_max(f4_max(a, b), c);
    const float4 gaps = f4_max(ahead, behind) - (float4){half.x, half.y, half.z, half.x};
    const float gap = f4_largest(gaps);
    const uint32_t axis = first_bit(i4_bits(gaps == gap) | 4), backward = i4_bits(behind > ahead) >> axis & 1;
    return axis_of_b(2 * axis + backward, v3_scale(box.frame->axes.col[axis], 2 * (float)backward - 1), gap);
}

/* The triangle seen along one of the box's axes, with its other two as u and v. */
typedef struct box_profile {
    float4 normal_u, normal_v; /* of each side, towards the box */
    float4 gaps;
} box_profile;

static inline box_profile profile_of(float4 u, float4 v, float4 side_u, float4 side_v, float half_u, float half_v) {
    const float4 opposite_u = __builtin_shufflevector(u, u, 2, 0, 1, 2),
                 opposite_v = __builtin_shufflevector(v, v, 2, 0, 1, 2);
    const float4 of_side = side_v * u - side_u * v, of_opposite = side_v * opposite_u - side_u * opposite_v;
    const float4 ahead = f4_min(of_side, of_opposite), behind = -f4_max(of_side, of_opposite);
    const float4 length2 = side_u * side_u + side_v * side_v, scale = 1 / f4_sqrt(f4_max(length2, f4_all(1e-30f)));
    const float4 gaps = (f4_max(ahead, behind) - f4_abs(side_v) * half_u - f4_abs(side_u) * half_v) * scale;
    const float4 towards = f4_select(ahead > behind, -scale, scale);
    return (box_profile){side_v * towards, -side_u * towards, f4_select(length2 > 1e-30f, gaps, f4_all(-FLT_MAX))};
}

static inline carom_axis box_edge_axis(const carom_wide_triangle *triangle, vec3s half) {
    const vec3x4 at = triangle->corners, sides = triangle->sides;
    const box_profile x = profile_of(at.y, at.z, sides.y, sides.z, half.y, half.z);
    const box_profile y = profile_of(at.z, at.x, sides.z, sides.x, half.z, half.x);
    const box_profile z = profile_of(at.x, at.y, sides.x, sides.y, half.x, half.y);
    const float4 gaps = f4_max(f4_max(x.gaps, y.gaps), z.gaps), zero = f4_all(0);
    const int4 on_x = gaps == x.gaps, on_y = gaps == y.gaps;
    const vec3x4 normals = {f4_select(on_x, zero, f4_select(on_y, y.normal_v, z.normal_u)),
                            f4_select(on_x, x.normal_u, f4_select(on_y, zero, z.normal_v)),
                            f4_select(on_x, x.normal_v, f4_select(on_y, y.normal_u, zero))};
    const float gap = f4_largest(gaps);
    return axis_across(v3x4_get(&normals, f4_find(gaps, gap)), gap);
}

void carom_patch_triangle_box(const carom_patch_meeting *meeting, carom_patch *patch) {
    const carom_wide_triangle triangle = triangle_seen_by_b(meeting);
    const vec3s half = meeting->b.shape->half_size;
    const float center = triangle_height(&triangle, v3x4_all(v3_zero()));
    const float reach = v3_dot(half, v3_abs(v3x4_get(&triangle.normal, 0)));

    const carom_axis axes[3] = {plane_axis(meeting, &triangle, center - reach, center + reach),
                                box_face_axis(meeting->b, &triangle),
                                placed_axis(meeting, box_edge_axis(&triangle, half))};
    carom_patch_from_axes(meeting, axes, 3, patch);
}

static inline carom_axis hull_plane_axis(const carom_patch_meeting *meeting, const carom_wide_triangle *triangle) {
    const carom_hull *hull = meeting->b.shape->hull;
    float4 lowest = f4_all(FLT_MAX), highest = f4_all(-FLT_MAX);
    for (uint32_t i = 0; i < blocks_for(hull->vertex_count); i++) {
        const float4 height = v3x4_dot(triangle->normal, hull->vertex_blocks[i]);
        lowest = f4_min(height, lowest);
        highest = f4_max(height, highest);
    }
    const float offset = v3x4_dot(triangle->normal, triangle->corners)[0];
    return plane_axis(meeting, triangle, f4_smallest(lowest) - offset, f4_largest(highest) - offset);
}

static inline carom_axis hull_face_axis(const carom_hull *hull, const carom_wide_triangle *triangle) {
    const vec3x4 a = v3x4_all(v3x4_get(&triangle->corners, 0)), b = v3x4_all(v3x4_get(&triangle->corners, 1));
    const vec3x4 c = v3x4_all(v3x4_get(&triangle->corners, 2));
    float4_peak best = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        const vec3x4 normals = hull->face_blocks[i].normal;
        const float4 lowest = f4_min(f4_min(v3x4_dot(normals, a), v3x4_dot(normals, b)), v3x4_dot(normals, c));
        peak_offer(&best, lowest - hull->face_blocks[i].offset, i);
    }
    const uint32_t face = peak_index(&best);
    return axis_of_b(face, v3_negate(v3x4_get(&hull->face_blocks[face / 4].normal, face % 4)), peak_value(&best));
}

/* The best axis so far across each side of the triangle. */
typedef struct side_axes {
    vec3x4 normals;
    float4 gaps;
} side_axes;

/* An axis across a side and an edge counts if the edge is on the hull's outline as seen along the side. */
static inline void try_edge(const carom_wide_triangle *triangle, const carom_edge_block *edges, uint32_t lane,
                            side_axes *best) {
    const vec3x4 start = v3x4_all(v3x4_get(&edges->start, lane));
    const vec3x4 left_face = v3x4_all(v3x4_get(&edges->left, lane)),
                 right_face = v3x4_all(v3x4_get(&edges->right, lane));
    const float4 left = v3x4_dot(left_face, triangle->sides), right = v3x4_dot(right_face, triangle->sides);

    /* Mixed from the normals of the edge's faces, it touches the hull at the edge however the rounding falls. */
    const vec3x4 outward = v3x4_add(v3x4_scale(left_face, f4_abs(right)), v3x4_scale(right_face, f4_abs(left)));
    const float4 length2 = v3x4_dot(outward, outward), scale = 1 / f4_sqrt(f4_max(length2, f4_all(1e-30f)));
    const vec3x4 offsets = v3x4_sub(triangle->corners, start), opposites = triangle_next(triangle_next(offsets));
    const float4 gaps = f4_min(v3x4_dot(outward, offsets), v3x4_dot(outward, opposites)) * scale;

    const int4 better = (left * right < 0) & (length2 > 1e-30f) & (gaps > best->gaps);
    best->gaps = f4_select(better, gaps, best->gaps);
    best->normals = v3x4_select(better, v3x4_scale(outward, -scale), best->normals);
}

/* Only an edge that comes within `slab` of the triangle's plane can touch it. */
static carom_axis hull_edge_axis(const carom_hull *hull, const carom_wide_triangle *triangle, float slab) {
    const float offset = v3x4_dot(triangle->normal, triangle->corners)[0];
    side_axes best = {triangle->normal, f4_all(-FLT_MAX)};
    for (uint32_t first = 0; first < blocks_for(hull->edge_count); first += 16) {
        const carom_edge_block *edges = hull->edge_blocks + first;
        uint64_t near = 0;
        for (uint32_t i = 0; i < 16 && first + i < blocks_for(hull->edge_count); i++) {
            const float4 start = v3x4_dot(triangle->normal, edges[i].start) - offset;
            const float4 end = start + v3x4_dot(triangle->normal, edges[i].span);
            near |= (uint64_t)i4_bits((f4_min(start, end) <= slab) & (f4_max(start, end) >= -slab)) << 4 * i;
        }
        for (; near != 0; near &= near - 1) {
            const uint32_t edge = first_bit(near);
            try_edge(triangle, &edges[edge / 4], edge % 4, &best);
        }
    }
    const float gap = f4_largest(best.gaps);
    return axis_across(v3x4_get(&best.normals, f4_find(best.gaps, gap)), gap);
}

void carom_patch_triangle_hull(const carom_patch_meeting *meeting, carom_patch *patch) {
    const carom_hull *hull = meeting->b.shape->hull;
    const carom_wide_triangle triangle = triangle_seen_by_b(meeting);
    carom_axis axes[3];
    axes[0] = hull_plane_axis(meeting, &triangle);
    if (is_apart(meeting, &axes[0], patch)) return;
    axes[1] = placed_axis(meeting, hull_face_axis(hull, &triangle));
    if (is_apart(meeting, &axes[1], patch)) return;

    const float depth = -max_of(axes[0].separation, axes[1].separation);
    const float slab = max_of(depth, meeting->max_gap) + meeting->tolerance;
    axes[2] = placed_axis(meeting, hull_edge_axis(hull, &triangle, slab));
    carom_patch_from_axes(meeting, axes, 3, patch);
}
