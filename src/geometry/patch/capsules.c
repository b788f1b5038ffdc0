/* A capsule against a capsule or a polyhedron: the nearest approach of its core, which is a segment. */
#include "geometry/patch/blocks.h"
#include "geometry/patch/clip.h"
#include "geometry/patch/triangle.h"

static carom_segment core_of(const carom_convex *capsule, const carom_frame *frame) {
    const vec3s half = v3_scale(frame->axes.col[1], capsule->half_size.y);
    return (carom_segment){v3_sub(frame->origin, half), v3_scale(half, 2)};
}

/* `point` is on b's core, and `distance` along the normal from a's surface. */
static carom_nearest nearest_at(const carom_patch_meeting *meeting, vec3s point, vec3s normal, float distance) {
    const float radius = meeting->b.shape->radius;
    return (carom_nearest){distance - radius, normal, v3_add_scaled(point, normal, -distance),
                           v3_add_scaled(point, normal, -radius)};
}

void carom_patch_capsules(const carom_patch_meeting *meeting, carom_patch *patch) {
    const carom_segment a = core_of(meeting->a.shape, meeting->a.frame),
                        b = core_of(meeting->b.shape, meeting->b.frame);
    const vec3s point = segment_approach(a, b), offset = segment_offset(a, point);
    const float distance = v3_length(offset);
    vec3s normal;
    if (distance > meeting->slop) {
        normal = v3_scale(offset, 1 / distance);
    } else {
        const vec3s axis_a = meeting->a.frame->axes.col[1], across = v3_cross(axis_a, meeting->b.frame->axes.col[1]);
        normal = v3_length2(across) > 1e-8f ? v3_unit_or(across, axis_a) : v3_perpendicular(axis_a);
    }

    const carom_nearest nearest = nearest_at(meeting, point, normal, v3_dot(offset, normal) - meeting->a.shape->radius);
    if (!patch_begin(patch, normal, nearest.distance, meeting->max_gap)) return;
    if (segments_parallel(a, b)) {
        carom_clip_around(meeting, &nearest, patch);
    } else {
        patch->points[patch->count++] = (carom_patch_point){nearest.on_a, nearest.distance};
    }
}

/* The axes here are in the polyhedron's frame, and their separations are those of the core. */
static carom_axis best_face(const carom_hull *hull, carom_segment core) {
    const vec3x4 start = v3x4_all(core.start), end = v3x4_all(segment_at(core, 1));
    float4_peak best = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->face_count); i++) {
        const carom_face_block *faces = &hull->face_blocks[i];
        peak_offer(&best, f4_min(v3x4_dot(faces->normal, start), v3x4_dot(faces->normal, end)) - faces->offset, i);
    }
    const uint32_t face = peak_index(&best);
    return axis_of_a(face, v3x4_get(&hull->face_blocks[face / 4].normal, face % 4), peak_value(&best));
}

/* The best of the axes across the core and an edge that is on the polyhedron's outline, seen along the core. */
static carom_axis best_crossing(const carom_hull *hull, carom_segment core) {
    const vec3x4 start = v3x4_all(core.start), span = v3x4_all(core.span);
    const float least_length2 = 1e-8f * v3_length2(core.span);
    float4_peak best = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->edge_count); i++) {
        const carom_edge_block *edges = &hull->edge_blocks[i];
        const float4 left = v3x4_dot(edges->left, span), right = v3x4_dot(edges->right, span);
        const vec3x4 across = v3x4_cross(edges->span, span);
        const float4 length2 = v3x4_dot(across, across);
        const int4 on_outline = (left * right < 0) & (length2 > least_length2 * v3x4_dot(edges->span, edges->span));
        const float4 height = v3x4_dot(across, v3x4_sub(start, edges->start)) / f4_sqrt(length2);
        peak_offer(&best, f4_select(on_outline, f4_select(left > 0, height, -height), f4_all(-FLT_MAX)), i);
    }
    if (peak_value(&best) == -FLT_MAX) return axis_none();

    const uint32_t edge = peak_index(&best);
    const carom_edge_block *edges = &hull->edge_blocks[edge / 4];
    const vec3s across = v3_unit_or(v3_cross(v3x4_get(&edges->span, edge % 4), core.span), v3(0, 1, 0));
    const bool inward = v3_dot(v3x4_get(&edges->left, edge % 4), core.span) < 0;
    return axis_across(inward ? v3_negate(across) : across, peak_value(&best));
}

static carom_segment nearest_edge(const carom_hull *hull, carom_segment core) {
    const carom_segments cores = segments_all(core);
    float4_peak nearest = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->edge_count); i++) {
        const carom_segments edges = {hull->edge_blocks[i].start, hull->edge_blocks[i].span};
        const vec3x4 on_core = segments_approach(edges, cores);
        const vec3x4 offset = v3x4_sub(on_core, segments_at(edges, segments_share(edges, on_core)));
        peak_offer(&nearest, -v3x4_dot(offset, offset), i);
    }
    const uint32_t index = peak_index(&nearest);
    const carom_edge_block *edges = &hull->edge_blocks[index / 4];
    return (carom_segment){v3x4_get(&edges->start, index % 4), v3x4_get(&edges->span, index % 4)};
}

static carom_axis whole_axis(const carom_patch_meeting *meeting, carom_axis of_core) {
    of_core.normal = frame_rotate(meeting->a.frame, of_core.normal);
    of_core.separation -= meeting->b.shape->radius;
    return of_core;
}

/* For a core that is clear of the polyhedron, and not nearest to the inside of a face. */
static void patch_at_edge(const carom_patch_meeting *meeting, const carom_hull *hull, carom_segment core,
                          carom_patch *patch) {
    const carom_segment local = nearest_edge(hull, core);
    const carom_frame *frame = meeting->a.frame;
    const carom_segment edge = {frame_to_world(frame, local.start), frame_rotate(frame, local.span)};
    const vec3s point = segment_approach(edge, core_of(meeting->b.shape, meeting->b.frame));
    const vec3s offset = segment_offset(edge, point);
    const carom_nearest nearest = nearest_at(meeting, point, v3_unit_or(offset, v3(0, 1, 0)), v3_length(offset));
    carom_clip_around(meeting, &nearest, patch);
}

void carom_patch_polyhedron_capsule(const carom_patch_meeting *meeting, carom_patch *patch) {
    carom_hull_stand_in stand_in;
    const carom_hull *hull = carom_blocks_of(meeting->a.shape, &stand_in);
    const carom_segment placed = core_of(meeting->b.shape, meeting->b.frame);
    const carom_segment core = {frame_to_local(meeting->a.frame, placed.start),
                                frame_unrotate(meeting->a.frame, placed.span)};
    const float clear = meeting->tolerance - meeting->b.shape->radius; /* the separation once the core is outside */

    carom_axis axes[2] = {whole_axis(meeting, best_face(hull, core))};
    if (!patch_begin(patch, axes[0].normal, axes[0].separation, meeting->max_gap)) return;
    if (axes[0].separation > clear) {
        if (!carom_clip_along(meeting, &axes[0], patch)) patch_at_edge(meeting, hull, core, patch);
        return;
    }
    axes[1] = whole_axis(meeting, best_crossing(hull, core));
    if (!patch_begin(patch, axes[1].normal, axes[1].separation, meeting->max_gap)) return;
    if (axes[1].separation > clear) {
        patch_at_edge(meeting, hull, core, patch);
    } else {
        carom_patch_from_axes(meeting, axes, 2, patch);
    }
}

/* The stretch of a core that is over a triangle, as shares of its length, and the heights there. */
typedef struct stretch {
    float shares[2], heights[2];
    bool exists;
} stretch;

static stretch stretch_over(const carom_wide_triangle *triangle, carom_segments core) {
    const vec3x4 far_end = v3x4_add(core.start, core.span);
    const float4 start = triangle_overhang(triangle, core.start), end = triangle_overhang(triangle, far_end);
    const float4 crossing = start / (start - end);
    const float enter = f4_largest(f4_select(start > 0, crossing, f4_all(0)));
    const float leave = f4_smallest(f4_select(end > 0, crossing, f4_all(1)));
    const float height = triangle_height(triangle, core.start), rise = v3x4_dot(triangle->normal, core.span)[0];
    const bool exists = enter <= leave && i4_bits((start >= 0) & (end >= 0)) == 0;
    return (stretch){{enter, leave}, {height + enter * rise, height + leave * rise}, exists};
}

/* Adds a point of the core that is `height` from the triangle along the patch's normal. */
static void add_core_point(const carom_patch_meeting *meeting, vec3s point, float height, carom_patch *patch) {
    const carom_patch_point added = {v3_add_scaled(point, patch->normal, -height), height - meeting->b.shape->radius};
    if (added.gap > meeting->max_gap) return;
    for (uint32_t i = 0; i < patch->count; i++) {
        if (v3_length2(v3_sub(patch->points[i].position, added.position)) > square(4 * meeting->slop)) continue;
        if (added.gap < patch->points[i].gap) patch->points[i] = added;
        return;
    }
    patch->points[patch->count++] = added;
}

/* `slant` turns a height above the triangle's plane into one along the patch's normal. */
static void add_stretch(const carom_patch_meeting *meeting, carom_segment core, const stretch *over, float slant,
                        carom_patch *patch) {
    for (int i = 0; i < 2; i++) {
        add_core_point(meeting, segment_at(core, over->shares[i]), over->heights[i] * slant, patch);
    }
}

/* For a core that is clear of the triangle and nearest to one of its sides. */
static void patch_at_side(const carom_patch_meeting *meeting, const carom_wide_triangle *triangle, const stretch *over,
                          carom_segment side, const carom_nearest *nearest, carom_patch *patch) {
    if (!patch_begin(patch, nearest->normal, nearest->distance, meeting->max_gap)) return;
    const carom_segment core = core_of(meeting->b.shape, meeting->b.frame);
    if (segments_parallel(side, core)) {
        carom_clip_around(meeting, nearest, patch);
        return;
    }
    patch->points[patch->count++] = (carom_patch_point){nearest->on_a, nearest->distance};
    const float flatness = v3_dot(nearest->normal, v3x4_get(&triangle->normal, 0));
    if (over->exists && fabsf(flatness) > CAROM_FLAT_ENOUGH) add_stretch(meeting, core, over, 1 / flatness, patch);
}

void carom_patch_triangle_capsule(const carom_patch_meeting *meeting, carom_patch *patch) {
    const carom_wide_triangle triangle =
        triangle_spanning(frame_to_world_x4(meeting->a.frame, triangle_corners(meeting->a.shape->corners)));
    const carom_segment core = core_of(meeting->b.shape, meeting->b.frame);
    const carom_segments cores = segments_all(core), sides = {triangle.corners, triangle.sides};
    const float start = triangle_height(&triangle, cores.start), rise = v3x4_dot(triangle.normal, cores.span)[0];
    const float facing = 2 * start + rise < 0 ? -1.0f : 1.0f, above_plane = facing * start + min_of(facing * rise, 0);
    const vec3s up = v3_scale(v3x4_get(&triangle.normal, 0), facing);
    if (!patch_begin(patch, up, above_plane - meeting->b.shape->radius, meeting->max_gap)) return;

    const stretch over = stretch_over(&triangle, cores);
    const float lowest = min_of(facing * over.heights[0], facing * over.heights[1]);
    if (over.exists && above_plane > 0 && lowest <= above_plane + meeting->slop) {
        add_stretch(meeting, core, &over, facing, patch);
        if (patch->count > 0) return;
    }

    const vec3x4 on_core = segments_approach(sides, cores), offsets = segments_offset(sides, on_core);
    const float4 distances2 = v3x4_dot(offsets, offsets);
    const float least2 = f4_smallest(distances2), distance = sqrtf(least2);
    if (distance <= meeting->tolerance || (over.exists && lowest <= 0)) {
        carom_patch_polyhedron_capsule(meeting, patch); /* the core may pass through */
        return;
    }
    const uint32_t side = f4_find(distances2, least2);
    const vec3s normal = v3_scale(v3x4_get(&offsets, side), 1 / distance);
    const carom_nearest nearest = nearest_at(meeting, v3x4_get(&on_core, side), normal, distance);
    patch_at_side(meeting, &triangle, &over, segments_get(&sides, side), &nearest, patch);
}
