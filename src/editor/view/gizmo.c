/* The gizmos' shape, and what the pointer is on. */
#include "editor/view/gizmo.h"

#include "geometry/vector.h"

/* As fractions of an arm. */
static const float hub_radius = 0.12f, patch_start = 0.28f, patch_end = 0.5f, outer_radius = 1.18f;

vec3s carom_grip_direction(const carom_gizmo *gizmo, const carom_lens *lens, carom_grip grip) {
    if (grip.type == CAROM_GRIP_VIEW) return v3_negate(lens->forward);
    return frame_at(gizmo->center, quat_unit(gizmo->axes)).axes.col[grip.axis];
}

typedef struct sketch {
    carom_frame frame;
    vec3s sight;
    float arm; /* m */
    carom_stroke *strokes;
    size_t count;
} sketch;

static carom_stroke *begin_stroke(sketch *drawing, carom_grip_type type, int axis, bool filled) {
    carom_stroke *stroke = &drawing->strokes[drawing->count++];
    *stroke = (carom_stroke){.grip = {type, axis}, .filled = filled};
    return stroke;
}

static void add_place(const sketch *drawing, carom_stroke *stroke, vec3s offset) {
    stroke->places[stroke->count++] = v3_add_scaled(drawing->frame.origin, offset, drawing->arm);
}

/* From `sweep` before the direction `middle` to as much after it. */
static void add_arc(const sketch *drawing, carom_stroke *stroke, vec3s middle, vec3s across, float radius,
                    float sweep) {
    for (int i = 0; i < CAROM_STROKE_CAPACITY; i++) {
        const float angle = sweep * (2 * (float)i / (CAROM_STROKE_CAPACITY - 1) - 1);
        add_place(drawing, stroke, v3_scale(v3_add_scaled(v3_scale(middle, cosf(angle)), across, sinf(angle)), radius));
    }
}

static void add_arm(sketch *drawing, int axis) {
    const vec3s direction = drawing->frame.axes.col[axis];
    if (fabsf(v3_dot(direction, drawing->sight)) > 0.98f) return;
    carom_stroke *stroke = begin_stroke(drawing, CAROM_GRIP_AXIS, axis, false);
    add_place(drawing, stroke, v3_scale(direction, hub_radius));
    add_place(drawing, stroke, direction);
}

static void add_patch(sketch *drawing, int axis) {
    const vec3s *axes = drawing->frame.axes.col;
    if (fabsf(v3_dot(axes[axis], drawing->sight)) < 0.2f) return;
    carom_stroke *stroke = begin_stroke(drawing, CAROM_GRIP_PLANE, axis, true);
    const float reach[] = {patch_start, patch_start, patch_end, patch_end, patch_start, patch_start};
    for (int i = 0; i < 5; i++) {
        const vec3s first = v3_scale(axes[(axis + 1) % 3], reach[i + 1]);
        add_place(drawing, stroke, v3_add_scaled(first, axes[(axis + 2) % 3], reach[i]));
    }
}

/* Only the near half is shown, unless the ring faces the viewer. */
static void add_ring(sketch *drawing, int axis) {
    const vec3s normal = drawing->frame.axes.col[axis];
    const float facing = v3_dot(normal, drawing->sight);
    const bool whole = fabsf(facing) > 0.95f;
    const vec3s nearest = v3_sub(v3_scale(normal, facing), drawing->sight);
    const vec3s middle = whole ? v3_perpendicular(normal) : v3_unit_or(nearest, normal);
    carom_stroke *stroke = begin_stroke(drawing, CAROM_GRIP_AXIS, axis, false);
    add_arc(drawing, stroke, middle, v3_cross(normal, middle), 1, whole ? CAROM_PI : 0.5f * CAROM_PI);
}

size_t carom_gizmo_strokes(const carom_gizmo *gizmo, const carom_lens *lens,
                           carom_stroke strokes[CAROM_GIZMO_STROKES]) {
    vec2s middle;
    if (!carom_lens_project(lens, gizmo->center, &middle)) return 0;
    sketch drawing = {
        .frame = frame_at(gizmo->center, quat_unit(gizmo->axes)),
        .sight = carom_lens_sight(lens, gizmo->center),
        .arm = CAROM_GIZMO_POINTS * carom_lens_metres_per_point(lens, gizmo->center),
        .strokes = strokes,
    };
    const bool rotating = gizmo->mode == CAROM_GIZMO_ROTATE;
    carom_stroke *round = begin_stroke(&drawing, CAROM_GRIP_VIEW, 0, !rotating);
    add_arc(&drawing, round, lens->right, lens->up, rotating ? outer_radius : hub_radius, CAROM_PI);
    for (int axis = 0; axis < 3; axis++) {
        if (rotating) {
            add_ring(&drawing, axis);
        } else {
            add_patch(&drawing, axis);
            add_arm(&drawing, axis);
        }
    }
    return drawing.count;
}

/* Within a convex patch, the line of sight passes every edge on the same side. */
static bool covers(const carom_stroke *patch, carom_line line) {
    size_t on_left = 0;
    for (size_t i = 1; i < patch->count; i++) {
        const vec3s edge = v3_sub(patch->places[i], patch->places[i - 1]);
        on_left += v3_dot(v3_cross(edge, v3_sub(patch->places[i], line.origin)), line.direction) > 0;
    }
    return on_left == 0 || on_left == patch->count - 1;
}

static float gap_to(const carom_stroke *stroke, const carom_lens *lens, vec2s pointer) {
    if (stroke->filled) return covers(stroke, carom_lens_line(lens, pointer)) ? 0 : INFINITY;
    float gap = INFINITY;
    for (size_t i = 1; i < stroke->count; i++) {
        vec3s nearest;
        gap = min_of(gap, carom_lens_gap(lens, pointer, stroke->places[i - 1], stroke->places[i], &nearest));
    }
    return gap;
}

carom_grip carom_gizmo_hit(const carom_gizmo *gizmo, const carom_lens *lens, vec2s pointer) {
    carom_stroke strokes[CAROM_GIZMO_STROKES];
    const size_t count = carom_gizmo_strokes(gizmo, lens, strokes);
    carom_grip best = {CAROM_GRIP_NONE, 0};
    float best_gap = 8; /* points */
    for (size_t i = 0; i < count; i++) {
        const float gap = gap_to(&strokes[i], lens, pointer);
        if (gap < best_gap) {
            best = strokes[i].grip;
            best_gap = gap;
        }
    }
    return best;
}
