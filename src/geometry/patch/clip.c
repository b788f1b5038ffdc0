#include "geometry/patch/clip.h"

enum { MOST_GATHERED = 40 };

/* The points of a patch before they are reduced. Of two that are all but the same, only the deeper is kept. */
typedef struct gathering {
    const carom_patch_meeting *meeting;
    vec3s normal;
    float least_gap;
    uint32_t count;
    carom_patch_point points[MOST_GATHERED];
} gathering;

static void begin_gathering(gathering *found, const carom_patch_meeting *meeting, vec3s normal) {
    found->meeting = meeting;
    found->normal = normal;
    found->least_gap = FLT_MAX;
    found->count = 0;
}

static inline void gather(gathering *found, vec3s position, float gap) {
    if (gap > found->meeting->max_gap) return;
    const carom_patch_point point = {position, gap};
    const float same2 = square(4 * found->meeting->slop);
    found->least_gap = min_of(found->least_gap, gap);
    for (uint32_t i = 0; i < found->count; i++) {
        if (v3_length2(v3_sub(found->points[i].position, position)) > same2) continue;
        if (gap < found->points[i].gap) found->points[i] = point;
        return;
    }
    if (found->count == MOST_GATHERED) found->count = carom_reduce_points(found->points, found->count, found->normal);
    found->points[found->count++] = point;
}

static bool reaches(const gathering *found, float separation) {
    return found->least_gap <= separation + found->meeting->tolerance;
}

static void end_gathering(gathering *found, float separation, carom_patch *patch) {
    if (found->count > CAROM_PATCH_POINTS) {
        found->count = carom_reduce_points(found->points, found->count, found->normal);
    }
    patch->normal = found->normal;
    patch->separation = separation;
    patch->count = found->count;
    for (uint32_t i = 0; i < found->count; i++) {
        patch->points[i] = found->points[i];
    }
}

/* A face of one shape, and the feature of the other that is above it. */
typedef struct stack {
    carom_placed below, above;
    const carom_feature *face, *feature;
    vec3s up;
    float slant;    /* a height along `up` is this many times the distance from the face's plane */
    float rounding; /* of the shape above */
    bool on_a;      /* the face is a's */
} stack;

static inline float height_in(const stack *layers, vec3s point) {
    return (v3_dot(layers->face->plane.normal, point) - layers->face->plane.offset) * layers->slant;
}

static void gather_polygons(gathering *found, const stack *layers) {
    carom_clip_polygon face, polygon, spare;
    for (uint32_t i = 0; i < feature_piece_count(layers->below, layers->face); i++) {
        carom_feature_piece(layers->below, layers->face, i, layers->up, layers->above, &face);
        for (uint32_t k = 0; k < feature_piece_count(layers->above, layers->feature); k++) {
            carom_feature_piece(layers->above, layers->feature, k, v3_negate(layers->up), layers->below, &polygon);
            const carom_clip_polygon *over =
                carom_polygon_keep_over(&face, layers->up, found->meeting->slop, &polygon, &spare);
            for (uint32_t corner = 0; corner < over->count; corner++) {
                const float height = height_in(layers, over->corners[corner]);
                const float drop = layers->on_a ? height : layers->rounding;
                gather(found, v3_add_scaled(over->corners[corner], layers->up, -drop), height - layers->rounding);
            }
        }
    }
}

static void gather_quads(gathering *found, const stack *layers, const carom_quad *face, const carom_quad *quad) {
    const carom_plane plane = layers->face->plane;
    const vec3x4 up = v3x4_all(layers->up), normal = v3x4_all(plane.normal);
    carom_quad_corners overlap[3];
    quad_sides_over(face, up, found->meeting->slop, quad, &overlap[0], &overlap[1]);
    overlap[2] = quad_over_corners(face, layers->up, quad, layers->feature->plane);

    vec3x4 positions[3];
    float4 gaps[3];
    uint32_t near = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const float4 height = (v3x4_dot(normal, overlap[i].points) - plane.offset) * layers->slant;
        positions[i] = v3x4_sub(overlap[i].points, v3x4_scale(up, layers->on_a ? height : f4_all(layers->rounding)));
        gaps[i] = height - layers->rounding;
        near |= (overlap[i].present & i4_bits(gaps[i] <= found->meeting->max_gap)) << 4 * i;
    }
    for (; near != 0; near &= near - 1) {
        const uint32_t i = first_bit(near);
        gather(found, v3x4_get(&positions[i / 4], i % 4), gaps[i / 4][i % 4]);
    }
}

/* Gathers the part of a feature that lies over a face, which is a's or else b's. */
static void gather_over_face(gathering *found, bool on_a, const carom_feature *face, const carom_feature *feature) {
    const carom_patch_meeting *meeting = found->meeting;
    stack layers = {
        .below = on_a ? meeting->a : meeting->b,
        .above = on_a ? meeting->b : meeting->a,
        .face = face,
        .feature = feature,
        .up = on_a ? found->normal : v3_negate(found->normal),
        .on_a = on_a,
    };
    layers.slant = 1 / v3_dot(face->plane.normal, layers.up);
    layers.rounding = carom_convex_rounding(layers.above.shape);

    carom_quad lower, upper;
    if (carom_feature_quad(layers.below, face, &lower) && carom_feature_quad(layers.above, feature, &upper)) {
        gather_quads(found, &layers, &lower, &upper);
    } else {
        gather_polygons(found, &layers);
    }
}

static void gather_over_flatter_face(gathering *found, const carom_feature *of_a, const carom_feature *of_b) {
    const float flat_a = v3_dot(of_a->plane.normal, found->normal), flat_b = -v3_dot(of_b->plane.normal, found->normal);
    if (max_of(flat_a, flat_b) < CAROM_FLAT_ENOUGH) return;
    if (flat_a >= flat_b - 1e-4f) {
        gather_over_face(found, true, of_a, of_b);
    } else {
        gather_over_face(found, false, of_b, of_a);
    }
}

/* The radius of a shape across its ridge. */
static float curve_radius(const carom_convex *shape) {
    return shape->kind == CAROM_CONVEX_CYLINDER ? shape->radius : carom_convex_rounding(shape);
}

/* A cylinder is round across its ridge, but stops short at the ends. */
static bool leads_off_end(carom_placed placed, vec3s aside, float tolerance) {
    return placed.shape->kind == CAROM_CONVEX_CYLINDER && fabsf(v3_dot(aside, placed.frame->axes.col[1])) > tolerance;
}

/* Gathers a point of b's ridge against a's. If one is a little beside the other, the shapes are nearest somewhere in
 * between, and the gap is wider by as much as their surfaces have fallen away there. */
static void gather_on_ridge(gathering *found, carom_segment ridge_a, vec3s on_b) {
    const carom_patch_meeting *meeting = found->meeting;
    const vec3s offset = segment_offset(ridge_a, on_b);
    const float height = v3_dot(offset, found->normal);
    const vec3s aside = v3_add_scaled(offset, found->normal, -height);
    const float rounding_b = carom_convex_rounding(meeting->b.shape), curve_b = curve_radius(meeting->b.shape);
    const float curve = curve_radius(meeting->a.shape) + curve_b;
    const float square_gap = height - carom_convex_rounding(meeting->a.shape) - rounding_b;
    const float lever = curve + max_of(square_gap, 0), reach = 0.1f * max_of(square_gap, 0) + meeting->tolerance;
    if (v3_length2(aside) > square(reach + 0.1f * curve)) return;
    if (leads_off_end(meeting->a, aside, reach) || leads_off_end(meeting->b, aside, reach)) return;

    const float fall = sqrtf(v3_length2(aside) + square(lever)) - lever, share_b = curve > 0 ? curve_b / curve : 0;
    const vec3s surface_b =
        v3_add_scaled(v3_add_scaled(on_b, aside, -share_b), found->normal, share_b * fall - rounding_b);
    gather(found, v3_add_scaled(surface_b, found->normal, -square_gap - fall), square_gap + fall);
}

/* Gathers the ends of the stretch that two parallel ridges share. */
static void gather_along_ridges(gathering *found, carom_segment a, carom_segment b) {
    if (!segments_parallel(a, b)) return;
    gather_on_ridge(found, a, segment_nearest(b, a.start));
    gather_on_ridge(found, a, segment_nearest(b, segment_at(a, 1)));
}

static void gather_flat_parts(gathering *found, const carom_feature *of_a, const carom_feature *of_b) {
    gather_over_flatter_face(found, of_a, of_b);
    if (found->count < 2) gather_along_ridges(found, of_a->ridge, of_b->ridge);
}

bool carom_clip_features(const carom_patch_meeting *meeting, const carom_axis *axis, const carom_feature *of_a,
                         const carom_feature *of_b, carom_patch *patch) {
    gathering found;
    begin_gathering(&found, meeting, axis->normal);
    if (axis->face_a != CAROM_NO_FACE) {
        gather_over_face(&found, true, of_a, of_b);
    } else if (axis->face_b != CAROM_NO_FACE) {
        gather_over_face(&found, false, of_b, of_a);
    } else {
        gather_flat_parts(&found, of_a, of_b);
        if (!reaches(&found, axis->separation)) {
            gather_on_ridge(&found, of_a->ridge, segment_approach(of_a->ridge, of_b->ridge));
        }
    }
    end_gathering(&found, axis->separation, patch);
    return reaches(&found, axis->separation);
}

static void find_feature(carom_placed placed, uint32_t face, vec3s direction, carom_feature *feature) {
    if (face == CAROM_NO_FACE) {
        carom_feature_towards(placed, direction, feature);
    } else if (placed.shape->kind == CAROM_CONVEX_TRIANGLE) { /* its normal is dear, and known already */
        const float offset = v3_dot(direction, frame_to_world(placed.frame, placed.shape->corners[0]));
        *feature = (carom_feature){.face = face, .plane = {direction, offset}};
    } else {
        carom_feature_of_face(placed, face, feature);
    }
}

bool carom_clip_along(const carom_patch_meeting *meeting, const carom_axis *axis, carom_patch *patch) {
    carom_feature of_a, of_b;
    find_feature(meeting->a, axis->face_a, axis->normal, &of_a);
    find_feature(meeting->b, axis->face_b, v3_negate(axis->normal), &of_b);
    return carom_clip_features(meeting, axis, &of_a, &of_b, patch);
}

void carom_clip_around(const carom_patch_meeting *meeting, const carom_nearest *nearest, carom_patch *patch) {
    if (!patch_begin(patch, nearest->normal, nearest->distance, meeting->max_gap)) return;
    carom_feature of_a, of_b;
    carom_feature_towards(meeting->a, nearest->normal, &of_a);
    carom_feature_towards(meeting->b, v3_negate(nearest->normal), &of_b);

    gathering found;
    begin_gathering(&found, meeting, nearest->normal);
    gather_flat_parts(&found, &of_a, &of_b);
    if (!reaches(&found, nearest->distance)) gather(&found, nearest->on_a, nearest->distance);
    end_gathering(&found, nearest->distance, patch);
}
