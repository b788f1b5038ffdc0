/* What works for any two shapes: choosing among axes, guessing them from features, and the nearest points. */
#include "geometry/patch/clip.h"

enum { MOST_GUESSES = 4, RIDGE_ROUNDS = 3 };

/* The features that face each other along a direction, and the axes that they suggest. */
typedef struct guess {
    carom_feature of_a, of_b;
    carom_axis axes[MOST_GUESSES];
    uint32_t count;
} guess;

static const carom_axis *best_axis(const carom_axis *axes, uint32_t count) {
    const carom_axis *best = &axes[0];
    for (uint32_t i = 1; i < count; i++) {
        if (axes[i].separation > best->separation) best = &axes[i];
    }
    return best;
}

static bool has_cylinder(const carom_patch_meeting *meeting) {
    return meeting->a.shape->kind == CAROM_CONVEX_CYLINDER || meeting->b.shape->kind == CAROM_CONVEX_CYLINDER;
}

static carom_nearest nearest_of(const carom_patch_meeting *meeting) {
    return carom_convex_nearest_roughly(meeting->a.shape, meeting->a.frame, meeting->b.shape, meeting->b.frame,
                                        0.02f * meeting->slop, meeting->max_gap);
}

static void begin_guess(const carom_patch_meeting *meeting, vec3s direction, guess *found) {
    carom_feature_towards(meeting->a, direction, &found->of_a);
    carom_feature_towards(meeting->b, v3_negate(direction), &found->of_b);
}

/* Shapes that are apart may be nearest at a corner and an edge, or at two corners, where no face or crossing of edges
 * gives the normal. Tries the nearest points of the guessed ridges, which are right if nothing reaches between them. */
static bool try_ridges(const carom_patch_meeting *meeting, const guess *found, carom_patch *patch) {
    const vec3s on_b = segment_approach(found->of_a.ridge, found->of_b.ridge);
    const vec3s offset = segment_offset(found->of_a.ridge, on_b);
    const float length = v3_length(offset), rounding = carom_convex_rounding(meeting->b.shape);
    if (length <= meeting->tolerance || has_cylinder(meeting)) return false;

    const vec3s normal = v3_scale(offset, 1 / length);
    if (!patch_begin(patch, normal, meeting_separation(meeting, normal), meeting->max_gap)) return true;
    if (patch->separation < length - rounding - 0.1f * meeting->slop) return false;
    const carom_nearest nearest = {patch->separation, normal, v3_sub(on_b, offset),
                                   v3_add_scaled(on_b, normal, -rounding)};
    carom_clip_around(meeting, &nearest, patch);
    return true;
}

void carom_patch_from_axes(const carom_patch_meeting *meeting, const carom_axis *axes, uint32_t count,
                           carom_patch *patch) {
    const carom_axis *best = best_axis(axes, count);
    if (!patch_begin(patch, best->normal, best->separation, meeting->max_gap)) return;
    for (uint32_t i = 0; i < count; i++) {
        const bool as_good = axes[i].separation >= best->separation - meeting->tolerance;
        if (as_good && carom_clip_along(meeting, &axes[i], patch)) return;
    }

    /* A failed try leaves its normal in the patch, and that is a better direction for the next. */
    patch->normal = best->normal;
    for (int round = 0; round < RIDGE_ROUNDS; round++) {
        guess found;
        begin_guess(meeting, patch->normal, &found);
        if (try_ridges(meeting, &found, patch)) return;
    }
    const carom_nearest nearest = nearest_of(meeting);
    carom_clip_around(meeting, &nearest, patch);
}

static bool try_triangle_plane(const carom_patch_meeting *meeting, carom_patch *patch) {
    carom_feature triangle, other;
    carom_feature_of_face(meeting->a, 0, &triangle);
    const carom_plane front = triangle.plane;
    carom_axis axis = axis_of_a(0, front.normal, -placed_reach(meeting->b, v3_negate(front.normal)) - front.offset);
    if (axis.separation < -meeting->shallow) {
        triangle = (carom_feature){.face = 1, .plane = {v3_negate(front.normal), -front.offset}};
        axis = axis_of_a(1, triangle.plane.normal, front.offset - placed_reach(meeting->b, front.normal));
        if (axis.separation < -meeting->shallow) return false;
    }
    if (!patch_begin(patch, axis.normal, axis.separation, meeting->max_gap)) return true;
    carom_feature_towards(meeting->b, v3_negate(axis.normal), &other);
    return carom_clip_features(meeting, &axis, &triangle, &other, patch);
}

/* Adds the axis along `line`, whichever way agrees with `direction`, unless it is too short to trust. */
static void guess_along(const carom_patch_meeting *meeting, vec3s line, float least_length2, vec3s direction,
                        guess *found) {
    const float length2 = v3_length2(line), agreement = v3_dot(line, direction);
    if (length2 <= least_length2 + 1e-30f || square(agreement) < 0.5f * length2) return;
    const vec3s normal = v3_scale(line, copysignf(1 / sqrtf(length2), agreement));
    found->axes[found->count++] = axis_across(normal, meeting_separation(meeting, normal));
}

/* What the normal passes through: a cylinder's centre line if it leads with its side, or else the ridge. */
static carom_segment spine_of(carom_placed placed, const carom_feature *feature) {
    if (placed.shape->kind != CAROM_CONVEX_CYLINDER || feature->face != CAROM_NO_FACE) return feature->ridge;
    return (carom_segment){v3_add_scaled(placed.frame->origin, feature->ridge.span, -0.5f), feature->ridge.span};
}

static void guess_axes(const carom_patch_meeting *meeting, vec3s direction, guess *found) {
    const carom_feature *a = &found->of_a, *b = &found->of_b;
    found->count = 0;
    if (a->face != CAROM_NO_FACE) {
        const float separation = -placed_reach(meeting->b, v3_negate(a->plane.normal)) - a->plane.offset;
        found->axes[found->count++] = axis_of_a(a->face, a->plane.normal, separation);
    }
    if (b->face != CAROM_NO_FACE) {
        const vec3s normal = v3_negate(b->plane.normal);
        found->axes[found->count++] = axis_of_b(b->face, normal, -b->plane.offset - placed_reach(meeting->a, normal));
    }
    const float least_length2 = 1e-6f * v3_length2(a->ridge.span) * v3_length2(b->ridge.span);
    guess_along(meeting, v3_cross(a->ridge.span, b->ridge.span), least_length2, direction, found);
    if (has_cylinder(meeting)) {
        const carom_segment spine_a = spine_of(meeting->a, a), spine_b = spine_of(meeting->b, b);
        guess_along(meeting, segment_offset(spine_a, segment_approach(spine_a, spine_b)), 0, direction, found);
    }
}

/* Tries the axes that the features suggest, if the best of them has at least a given separation. */
static bool try_guess(const carom_patch_meeting *meeting, vec3s direction, float least, guess *found,
                      carom_patch *patch) {
    guess_axes(meeting, direction, found);
    if (found->count == 0) return false;
    const carom_axis *best = best_axis(found->axes, found->count);
    if (best->separation < least) return false;
    if (!patch_begin(patch, best->normal, best->separation, meeting->max_gap)) return true;

    for (uint32_t i = 0; i < found->count; i++) {
        const carom_axis *axis = &found->axes[i];
        if (axis->separation < best->separation - meeting->tolerance) continue;
        /* A polyhedron leads with the same features along nearby directions, but a cylinder does not. */
        const bool met = has_cylinder(meeting) ? carom_clip_along(meeting, axis, patch)
                                               : carom_clip_features(meeting, axis, &found->of_a, &found->of_b, patch);
        if (met) return true;
    }
    return false;
}

bool carom_patch_from_guess(const carom_patch_meeting *meeting, vec3s direction, carom_patch *patch) {
    direction = v3_unit_or(direction, v3(0, 1, 0));
    if (!patch_begin(patch, direction, meeting_separation(meeting, direction), meeting->max_gap)) return true;
    guess found;
    begin_guess(meeting, direction, &found);
    return try_guess(meeting, direction, -meeting->shallow, &found, patch) || try_ridges(meeting, &found, patch);
}

void carom_patch_general(const carom_patch_meeting *meeting, vec3s hint, carom_patch *patch) {
    if (meeting->a.shape->kind == CAROM_CONVEX_TRIANGLE && try_triangle_plane(meeting, patch)) return;
    if (!v3_is_zero(hint) && carom_patch_from_guess(meeting, hint, patch)) return;

    const carom_nearest nearest = nearest_of(meeting);
    if (!patch_begin(patch, nearest.normal, nearest.distance, meeting->max_gap)) return;

    /* On a curved surface that normal is only close. The features along it usually give the exact one. */
    guess found;
    begin_guess(meeting, nearest.normal, &found);
    if (try_guess(meeting, nearest.normal, nearest.distance - meeting->tolerance, &found, patch)) return;
    carom_clip_around(meeting, &nearest, patch);
}
