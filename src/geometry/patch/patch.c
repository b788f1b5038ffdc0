/* Sends each pair of shapes to the routine for its kinds. */
#include "geometry/patch/clip.h"

/* As shares of the thinner shape's inner radius. */
static const float SLOP = 1e-3f, SHALLOW = 0.03f;

/* The error of a short chain of float sums, as a share of the numbers in it. */
static const float ROUNDING = 4 * FLT_EPSILON;

/* A triangle's own normal keeps things from catching on a mesh's seams, so it is given more leeway. */
static const float TRIANGLE_LEEWAY = 4;

static inline void set_tolerances(carom_patch_meeting *meeting, carom_girth a, carom_girth b) {
    const bool on_triangle = meeting->a.shape->kind == CAROM_CONVEX_TRIANGLE;
    const float thinner = on_triangle ? b.inner : min_of(a.inner, b.inner);
    const float remoteness = v3_magnitude(meeting->a.frame->origin) + v3_magnitude(meeting->b.frame->origin);
    meeting->slop = SLOP * thinner + ROUNDING * min_of(a.outer, b.outer);
    meeting->tolerance =
        meeting->slop * (on_triangle ? TRIANGLE_LEEWAY : 1) + ROUNDING * max_of(remoteness, max_of(a.outer, b.outer));
    meeting->shallow = SHALLOW * thinner;
}

static void swap_sides(carom_patch *patch) {
    for (uint32_t i = 0; i < patch->count; i++) {
        carom_patch_point *point = &patch->points[i];
        point->position = v3_add_scaled(point->position, patch->normal, point->gap);
    }
    patch->normal = v3_negate(patch->normal);
}

static void find_on_triangle(const carom_patch_meeting *meeting, vec3s hint, carom_patch *patch) {
    switch (meeting->b.shape->kind) {
    case CAROM_CONVEX_CAPSULE:
        carom_patch_triangle_capsule(meeting, patch);
        break;
    case CAROM_CONVEX_BOX:
        carom_patch_triangle_box(meeting, patch);
        break;
    case CAROM_CONVEX_HULL:
        carom_patch_triangle_hull(meeting, patch);
        break;
    default:
        carom_patch_general(meeting, hint, patch);
    }
}

static void find_in_order(const carom_patch_meeting *meeting, vec3s hint, carom_patch *patch) {
    const carom_convex_kind a = meeting->a.shape->kind, b = meeting->b.shape->kind;
    if (a == CAROM_CONVEX_BOX && b == CAROM_CONVEX_BOX) {
        carom_patch_boxes(meeting, patch);
    } else if (a == CAROM_CONVEX_TRIANGLE) {
        find_on_triangle(meeting, hint, patch);
    } else if (a == CAROM_CONVEX_CYLINDER || b == CAROM_CONVEX_CYLINDER) {
        carom_patch_general(meeting, hint, patch);
    } else if (a == CAROM_CONVEX_CAPSULE) {
        carom_patch_capsules(meeting, patch);
    } else if (b == CAROM_CONVEX_CAPSULE) {
        carom_patch_polyhedron_capsule(meeting, patch);
    } else {
        carom_patch_polyhedra(meeting, hint, patch);
    }
}

static void find_without_spheres(carom_placed a, carom_placed b, float max_gap, vec3s hint, carom_patch *patch) {
    const carom_girth girth_a = carom_convex_girth(a.shape), girth_b = carom_convex_girth(b.shape);
    const bool round_a = a.shape->kind == CAROM_CONVEX_CAPSULE, round_b = b.shape->kind == CAROM_CONVEX_CAPSULE;
    const bool b_is_larger = a.shape->kind != CAROM_CONVEX_TRIANGLE && girth_b.outer > girth_a.outer;
    const bool swapped = round_a != round_b ? round_a : b_is_larger;

    carom_patch_meeting meeting = {.a = swapped ? b : a, .b = swapped ? a : b, .max_gap = max_gap};
    set_tolerances(&meeting, girth_a, girth_b);
    find_in_order(&meeting, swapped ? v3_negate(hint) : hint, patch);
    if (swapped) swap_sides(patch);
}

void carom_find_patch(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                      const carom_frame *frame_b, float max_gap, vec3s hint, carom_patch *patch) {
    const carom_placed placed_a = {a, frame_a}, placed_b = {b, frame_b};
    const bool smaller_sphere_first = a->kind == CAROM_CONVEX_SPHERE && (b->kind != a->kind || a->radius < b->radius);
    if (smaller_sphere_first) {
        carom_patch_sphere(placed_b, frame_a->origin, a->radius, max_gap, patch);
        swap_sides(patch);
    } else if (b->kind == CAROM_CONVEX_SPHERE) {
        carom_patch_sphere(placed_a, frame_b->origin, b->radius, max_gap, patch);
    } else {
        find_without_spheres(placed_a, placed_b, max_gap, hint, patch);
    }
}

void carom_find_face_patch(const carom_convex *a, const carom_frame *frame_a, uint32_t face, const carom_convex *b,
                           const carom_frame *frame_b, float max_gap, carom_patch *patch) {
    carom_patch_meeting meeting = {.a = {a, frame_a}, .b = {b, frame_b}, .max_gap = max_gap};
    carom_feature of_a, of_b;
    carom_feature_of_face(meeting.a, face, &of_a);
    const vec3s down = v3_negate(of_a.plane.normal);
    const carom_axis axis = axis_of_a(face, of_a.plane.normal, -placed_reach(meeting.b, down) - of_a.plane.offset);
    if (!patch_begin(patch, axis.normal, axis.separation, max_gap)) return;

    set_tolerances(&meeting, carom_convex_girth(a), carom_convex_girth(b));
    carom_feature_towards(meeting.b, down, &of_b);
    carom_clip_features(&meeting, &axis, &of_a, &of_b, patch);
}
