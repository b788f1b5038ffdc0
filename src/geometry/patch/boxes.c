/* Two boxes, by their fifteen separating axes (Gottschalk, 1996). Lanes 0 to 2 are x, y and z, and lane 3 is idle. */
#include "geometry/patch/meeting.h"

/* Box b as a sees it. */
typedef struct box_view {
    float4 rows[3];    /* rows[i][j] is a's axis i . b's axis j */
    float4 in_a, in_b; /* the way from a's centre to b's, in each one's frame */
    float4 half_a, half_b;
} box_view;

static inline float4 in_lanes(vec3s a) {
    return (float4){a.x, a.y, a.z, 0};
}

static inline vec3x4 axes_in_lanes(const carom_frame *frame) {
    const vec3s *axes = frame->axes.col;
    return (vec3x4){{axes[0].x, axes[1].x, axes[2].x, 0},
                    {axes[0].y, axes[1].y, axes[2].y, 0},
                    {axes[0].z, axes[1].z, axes[2].z, 0}};
}

/* Lane j gets what was in lane j + 1, counting round the three axes. */
static inline float4 next_lanes(float4 a) {
    return __builtin_shufflevector(a, a, 1, 2, 0, 3);
}

static inline float4 without_idle_lane(float4 separations) {
    return f4_min(separations, (float4){FLT_MAX, FLT_MAX, FLT_MAX, -FLT_MAX});
}

static inline box_view view_of(const carom_patch_meeting *meeting) {
    const carom_frame *a = meeting->a.frame, *b = meeting->b.frame;
    const vec3x4 axes_b = axes_in_lanes(b), between = v3x4_all(v3_sub(b->origin, a->origin));
    box_view view;
    for (int i = 0; i < 3; i++) {
        view.rows[i] = v3x4_dot(v3x4_all(a->axes.col[i]), axes_b);
    }
    view.in_a = v3x4_dot(axes_in_lanes(a), between);
    view.in_b = v3x4_dot(axes_b, between);
    view.half_a = in_lanes(meeting->a.shape->half_size);
    view.half_b = in_lanes(meeting->b.shape->half_size);
    return view;
}

static inline float4 gaps_off_faces_of_a(const box_view *view) {
    const float4 x = f4_abs(view->rows[0]) * view->half_b, y = f4_abs(view->rows[1]) * view->half_b;
    const float4 z = f4_abs(view->rows[2]) * view->half_b;
    const float4 reach = (float4){x[0], y[0], z[0], 0} + (float4){x[1], y[1], z[1], 0} + (float4){x[2], y[2], z[2], 0};
    return without_idle_lane(f4_abs(view->in_a) - view->half_a - reach);
}

static inline float4 gaps_off_faces_of_b(const box_view *view) {
    const float4 reach = f4_abs(view->rows[0]) * view->half_a[0] + f4_abs(view->rows[1]) * view->half_a[1] +
                         f4_abs(view->rows[2]) * view->half_a[2];
    return without_idle_lane(f4_abs(view->in_b) - reach - view->half_b);
}

/* The separations along a's axis i crossed with each of b's. Both boxes are projected on the axis as it was computed,
 * with no identities that need the frames to be exactly square, so nearly parallel edges give a true result. */
static inline float4 gaps_across_edges(const box_view *view, int i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    const float4 on_j = -view->rows[k], on_k = view->rows[j], length2 = on_j * on_j + on_k * on_k;
    const float4 reach_a = f4_abs(on_j) * view->half_a[j] + f4_abs(on_k) * view->half_a[k];
    const float4 on_next = f4_abs(on_j * next_lanes(view->rows[j]) + on_k * next_lanes(view->rows[k]));
    const float4 next_half = next_lanes(view->half_b);
    const float4 reach_b = on_next * next_half + next_lanes(next_lanes(on_next)) * next_lanes(next_half);
    const float4 gaps = f4_abs(on_j * view->in_a[j] + on_k * view->in_a[k]) - reach_a - reach_b;
    return f4_select(length2 > 1e-8f, gaps / f4_sqrt(f4_max(length2, f4_all(1e-8f))), f4_all(-FLT_MAX));
}

/* The face that looks along `between` and has the widest gap, as an axis of a. */
static inline carom_axis best_face(const carom_frame *frame, float4 gaps, float4 between) {
    const float gap = f4_largest(gaps);
    const uint32_t axis = first_bit(i4_bits(gaps == gap) | 4);
    const uint32_t backward = i4_bits(between < 0) >> axis & 1;
    return axis_of_a(2 * axis + backward, v3_scale(frame->axes.col[axis], 1 - 2 * (float)backward), gap);
}

static inline carom_axis best_face_of_b(const carom_patch_meeting *meeting, const box_view *view, float4 gaps) {
    const carom_axis outward = best_face(meeting->b.frame, gaps, -view->in_b);
    return axis_of_b(outward.face_a, v3_negate(outward.normal), outward.separation);
}

static carom_axis best_edges(const carom_patch_meeting *meeting, const box_view *view, const float4 gaps[3],
                             float gap) {
    if (gap == -FLT_MAX) return axis_none();
    const uint32_t i = i4_bits(gaps[0] == gap) ? 0 : i4_bits(gaps[1] == gap) ? 1 : 2;
    const uint32_t j = (i + 1) % 3, k = (i + 2) % 3, lane = f4_find(gaps[i], gap);
    const float on_j = -view->rows[k][lane], on_k = view->rows[j][lane];
    const float scale = copysignf(1 / sqrtf(on_j * on_j + on_k * on_k), on_j * view->in_a[j] + on_k * view->in_a[k]);
    const vec3s *axes = meeting->a.frame->axes.col;
    return axis_across(v3_add_scaled(v3_scale(axes[j], on_j * scale), axes[k], on_k * scale), gap);
}

/* Gaps off two or three faces at once add up to a wider one, along a slanted axis. False if that is not wide enough
 * to rule out a contact. */
static inline bool is_far(const carom_frame *frame, float4 gaps, float4 between, float max_gap, carom_patch *patch) {
    const float4 clear = f4_max(gaps, f4_all(0)), slant = f4_select(between < 0, -clear, clear);
    const vec3s way = v3(slant[0], slant[1], slant[2]);
    if (v3_length2(way) <= square(max_gap) + 1e-30f) return false;
    const float gap = v3_length(way);
    return !patch_begin(patch, frame_rotate(frame, v3_scale(way, 1 / gap)), gap, max_gap);
}

/* A face of a box, which reaches `half[i]` each way from its centre along `axes[i]`. */
typedef struct rectangle {
    vec3s center, axes[2];
    float half[2];
} rectangle;

static inline rectangle rectangle_of(carom_placed box, uint32_t axis, float side) {
    const uint32_t next = axis == 2 ? 0 : axis + 1, last = axis == 0 ? 2 : axis - 1;
    const vec3s *axes = box.frame->axes.col;
    const float *half = box.shape->half_size.raw;
    return (rectangle){v3_add_scaled(box.frame->origin, axes[axis], side * half[axis]),
                       {axes[next], axes[last]},
                       {half[next], half[last]}};
}

static inline rectangle rectangle_against(carom_placed box, vec3s up) {
    const float4 along = v3x4_dot(axes_in_lanes(box.frame), v3x4_all(up)), lean = f4_abs(along);
    const uint32_t axis = first_bit(i4_bits(lean == f4_largest(lean)) | 4);
    return rectangle_of(box, axis, -copysignf(1, along[axis]));
}

/* Where two rectangles line up, as they do in a wall, their overlap has the corners of one moved onto the other by
 * `moves`. False if they are too askew for that, or share only an edge. */
static bool move_corners(const rectangle *below, const rectangle *above, const float4 moves[2], float slop,
                         float4 corners[2]) {
    const float straight = v3_dot(below->axes[0], above->axes[0]), turned = v3_dot(below->axes[0], above->axes[1]);
    const float straight_too = v3_dot(below->axes[1], above->axes[1]);
    const float turned_too = v3_dot(below->axes[1], above->axes[0]);
    const float determinant = straight * straight_too - turned * turned_too;
    if (max_of(fabsf(straight * straight_too), fabsf(turned * turned_too)) < 0.999f) return false;

    corners[0] += (moves[0] * straight_too - moves[1] * turned) / determinant;
    corners[1] += (moves[1] * straight - moves[0] * turned_too) / determinant;
    for (int i = 0; i < 2; i++) {
        const float low = f4_smallest(corners[i]), high = f4_largest(corners[i]);
        if (max_of(high, -low) > 1.005f * above->half[i] || high - low < 8 * slop) return false;
    }
    return true;
}

/* The short cut for a face that rests on a face and needs no general clipping. Everything is measured from the centre
 * of the upper face, since the lower may be a vast floor. */
static bool rest_on_face(const carom_patch_meeting *meeting, const carom_axis *axis, carom_patch *patch) {
    const bool on_a = axis->face_a != CAROM_NO_FACE;
    const uint32_t face = on_a ? axis->face_a : axis->face_b;
    const vec3s up = v3_scale(axis->normal, on_a ? 1.0f : -1.0f);
    const rectangle below = rectangle_of(on_a ? meeting->a : meeting->b, face / 2, 1 - 2 * (float)(face % 2));
    const rectangle above = rectangle_against(on_a ? meeting->b : meeting->a, up);
    const vec3s between = v3_sub(above.center, below.center);

    float4 corners[2] = {(float4){1, -1, -1, 1} * above.half[0], (float4){1, 1, -1, -1} * above.half[1]};
    float4 moves[2];
    for (int i = 0; i < 2; i++) {
        const float4 place = v3_dot(below.axes[i], between) + corners[0] * v3_dot(below.axes[i], above.axes[0]) +
                             corners[1] * v3_dot(below.axes[i], above.axes[1]);
        moves[i] = f4_clamp(place, -below.half[i], below.half[i]) - place;
    }
    const bool overhangs = i4_bits(f4_max(f4_abs(moves[0]), f4_abs(moves[1])) > meeting->slop) != 0;
    if (overhangs && !move_corners(&below, &above, moves, meeting->slop, corners)) return false;

    const vec3x4 offsets =
        v3x4_add(v3x4_scale(v3x4_all(above.axes[0]), corners[0]), v3x4_scale(v3x4_all(above.axes[1]), corners[1]));
    const float4 gaps = v3_dot(up, between) + v3x4_dot(v3x4_all(up), offsets);
    if (f4_smallest(gaps) > min_of(axis->separation + meeting->tolerance, meeting->max_gap)) return false;

    vec3x4 positions = v3x4_add(v3x4_all(above.center), offsets);
    if (on_a) positions = v3x4_sub(positions, v3x4_scale(v3x4_all(up), gaps));
    patch_begin(patch, axis->normal, axis->separation, meeting->max_gap);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        patch->points[count] = (carom_patch_point){v3x4_get(&positions, i), gaps[i]};
        count += gaps[i] <= meeting->max_gap;
    }
    patch->count = count;
    return true;
}

void carom_patch_boxes(const carom_patch_meeting *meeting, carom_patch *patch) {
    const box_view view = view_of(meeting);
    const float4 off_a = gaps_off_faces_of_a(&view), off_b = gaps_off_faces_of_b(&view);
    const float gap_a = f4_largest(off_a), gap_b = f4_largest(off_b);
    if (gap_a >= gap_b ? is_far(meeting->a.frame, off_a, view.in_a, meeting->max_gap, patch)
                       : is_far(meeting->b.frame, off_b, view.in_b, meeting->max_gap, patch)) {
        return;
    }

    const float4 across[3] = {gaps_across_edges(&view, 0), gaps_across_edges(&view, 1), gaps_across_edges(&view, 2)};
    const float gap_across = f4_largest(f4_max(f4_max(across[0], across[1]), across[2]));
    const float good = max_of(max_of(gap_a, gap_b), gap_across) - meeting->tolerance;
    if (max_of(gap_a, gap_b) >= good) {
        const carom_axis face =
            gap_a >= good ? best_face(meeting->a.frame, off_a, view.in_a) : best_face_of_b(meeting, &view, off_b);
        if (rest_on_face(meeting, &face, patch)) return;
    }
    const carom_axis axes[3] = {best_face(meeting->a.frame, off_a, view.in_a), best_face_of_b(meeting, &view, off_b),
                                best_edges(meeting, &view, across, gap_across)};
    carom_patch_from_axes(meeting, axes, 3, patch);
}
