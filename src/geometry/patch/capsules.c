/* A capsule against a capsule or a polyhedron: the nearest approach of its core, which is a segment. */
#include "geometry/patch/blocks.h"
#include "geometry/patch/clip.h"

static carom_segment core_of(const carom_convex *capsule, const carom_frame *frame) {
    const vec3s half = v3_scale(frame->axes.col[1], capsule->half_size.y);
    return (carom_segment){v3_sub(frame->origin, half), v3_scale(half, 2)};
}

/* `point` is on b's core, and `distance` along the normal from a's surface. */
static carom_nearest nearest_at(const carom_meeting *meeting, vec3s point, vec3s normal, float distance) {
    const float radius = meeting->b.shape->radius;
    return (carom_nearest){distance - radius, normal, v3_add_scaled(point, normal, -distance),
                           v3_add_scaled(point, normal, -radius)};
}

void carom_patch_capsules(const carom_meeting *meeting, carom_patch *patch) {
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

/* As segment_approach, for four edges at a time. */
static carom_segment nearest_edge(const carom_hull *hull, carom_segment core) {
    const vec3x4 start = v3x4_all(core.start), span = v3x4_all(core.span);
    float4_peak nearest = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->edge_count); i++) {
        const carom_edge_block *edges = &hull->edge_blocks[i];
        const vec3x4 across = v3x4_cross(edges->span, span);
        const float4 crossing = v3x4_dot(v3x4_cross(v3x4_sub(start, edges->start), edges->span), across);
        const float4 share = f4_clamp(crossing / f4_max(v3x4_dot(across, across), f4_all(FLT_MIN)), 0, 1);
        const float4 edge_share = segment_shares(edges->start, edges->span, v3x4_add(start, v3x4_scale(span, share)));
        const vec3x4 on_edge = v3x4_add(edges->start, v3x4_scale(edges->span, edge_share));
        const vec3x4 on_core = v3x4_add(start, v3x4_scale(span, segment_shares(start, span, on_edge)));
        const vec3x4 offset = v3x4_sub(on_core, on_edge);
        peak_offer(&nearest, -v3x4_dot(offset, offset), i);
    }
    const uint32_t index = peak_index(&nearest);
    const carom_edge_block *edges = &hull->edge_blocks[index / 4];
    return (carom_segment){v3x4_get(&edges->start, index % 4), v3x4_get(&edges->span, index % 4)};
}

static carom_axis whole_axis(const carom_meeting *meeting, carom_axis of_core) {
    of_core.normal = frame_rotate(meeting->a.frame, of_core.normal);
    of_core.separation -= meeting->b.shape->radius;
    return of_core;
}

/* For a core that is clear of the polyhedron, and not nearest to the inside of a face. */
static void patch_at_edge(const carom_meeting *meeting, const carom_hull *hull, carom_segment core,
                          carom_patch *patch) {
    const carom_segment local = nearest_edge(hull, core);
    const carom_frame *frame = meeting->a.frame;
    const carom_segment edge = {frame_to_world(frame, local.start), frame_rotate(frame, local.span)};
    const vec3s point = segment_approach(edge, core_of(meeting->b.shape, meeting->b.frame));
    const vec3s offset = segment_offset(edge, point);
    const carom_nearest nearest = nearest_at(meeting, point, v3_unit_or(offset, v3(0, 1, 0)), v3_length(offset));
    carom_clip_around(meeting, &nearest, patch);
}

void carom_patch_polyhedron_capsule(const carom_meeting *meeting, carom_patch *patch) {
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
