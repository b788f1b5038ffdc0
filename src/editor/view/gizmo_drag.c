/* What a drag of a gizmo means. */
#include "editor/view/gizmo.h"
#include "geometry/vector.h"

static const float least_factor = 0.01f;

carom_gizmo_drag carom_gizmo_grab(const carom_gizmo *gizmo, const carom_lens *lens, carom_grip grip, vec2s pointer) {
    carom_gizmo_drag drag = {.gizmo = *gizmo, .lens = *lens, .grip = grip, .start = pointer, .latest = pointer};
    drag.gizmo.axes = quat_unit(gizmo->axes);
    return drag;
}

static vec3s grip_direction(const carom_gizmo_drag *drag) {
    return carom_grip_direction(&drag->gizmo, &drag->lens, drag->grip);
}

static vec3s screen_offset(vec2s from, vec2s to) {
    return v3(to.x - from.x, to.y - from.y, 0);
}

static vec2s screen_center(const carom_gizmo_drag *drag) {
    vec2s center = drag->start;
    carom_lens_project(&drag->lens, drag->gizmo.center, &center);
    return center;
}

/* The way that a direction at the gizmo's centre runs on the screen. */
static vec3s on_screen(const carom_gizmo_drag *drag, vec3s direction) {
    const carom_lens *lens = &drag->lens;
    const vec3s sight = carom_lens_sight(lens, drag->gizmo.center);
    const vec3s flat =
        v3_add_scaled(direction, sight, -v3_dot(direction, lens->forward) / v3_dot(sight, lens->forward));
    return v3_unit_or(v3(v3_dot(flat, lens->right), -v3_dot(flat, lens->up), 0), v3(1, 0, 0));
}

/* Where the pointer is from the centre, in the plane at right angles to `normal`. */
static bool in_plane(const carom_gizmo_drag *drag, vec2s pointer, vec3s normal, vec3s *offset) {
    vec3s place;
    if (!carom_lens_on_plane(&drag->lens, pointer, drag->gizmo.center, normal, &place)) return false;
    *offset = v3_sub(place, drag->gizmo.center);
    return true;
}

/* The same along the grip's axis. The pointer is first brought onto the axis as it appears, so that straying to the
 * side moves nothing. */
static bool on_axis(const carom_gizmo_drag *drag, vec2s pointer, vec3s *offset) {
    const vec3s axis = grip_direction(drag);
    const vec2s center = screen_center(drag);
    const vec3s run = on_screen(drag, axis);
    const float along = v3_dot(screen_offset(center, pointer), run);
    const vec3s sight = carom_lens_sight(&drag->lens, drag->gizmo.center);
    const vec3s facing = v3_unit_or(v3_add_scaled(sight, axis, -v3_dot(sight, axis)), v3_zero());
    if (!in_plane(drag, (vec2s){{center.x + along * run.x, center.y + along * run.y}}, facing, offset)) return false;
    *offset = v3_scale(axis, v3_dot(*offset, axis));
    return true;
}

static bool offset_at(const carom_gizmo_drag *drag, vec2s pointer, vec3s *offset) {
    if (drag->grip.type == CAROM_GRIP_AXIS) return on_axis(drag, pointer, offset);
    return in_plane(drag, pointer, grip_direction(drag), offset);
}

static bool acts_along(carom_grip grip, int axis) {
    return grip.type == CAROM_GRIP_VIEW || (grip.type == CAROM_GRIP_AXIS) == (grip.axis == axis);
}

static vec3s follow_move(carom_gizmo_drag *drag, vec2s pointer, float step) {
    vec3s from;
    vec3s to;
    if (offset_at(drag, drag->start, &from) && offset_at(drag, pointer, &to)) {
        drag->travel = quat_unrotate(drag->gizmo.axes, v3_sub(to, from));
    }
    vec3s move = v3_zero();
    for (int i = 0; i < 3; i++) {
        if (acts_along(drag->grip, i)) move.raw[i] = carom_snap(drag->travel.raw[i], step);
    }
    return quat_rotate(drag->gizmo.axes, move);
}

/* The angle from the latest pointer to this one. A ring seen nearly edge on is rolled like a wheel instead. */
static float turn_since(const carom_gizmo_drag *drag, vec2s pointer) {
    const vec3s axis = grip_direction(drag);
    const vec3s sight = carom_lens_sight(&drag->lens, drag->gizmo.center);
    const float facing = v3_dot(axis, sight);
    if (fabsf(facing) < 0.25f) {
        return v3_dot(screen_offset(drag->latest, pointer), on_screen(drag, v3_cross(sight, axis))) /
               CAROM_GIZMO_POINTS;
    }
    vec3s from;
    vec3s to;
    if (!in_plane(drag, drag->latest, axis, &from) || !in_plane(drag, pointer, axis, &to)) return 0;
    return atan2f(v3_dot(v3_cross(from, to), axis), v3_dot(from, to));
}

static versors follow_turn(carom_gizmo_drag *drag, vec2s pointer, float step) {
    drag->angle += turn_since(drag, pointer);
    return carom_rotation_about(grip_direction(drag), step > 0 ? roundf(drag->angle / step) * step : drag->angle);
}

/* The hub has no distance from the centre to compare with, so it doubles the size for each arm's length instead. */
static float factor_at(const carom_gizmo_drag *drag, vec2s pointer) {
    const vec3s moved = screen_offset(drag->start, pointer);
    if (drag->grip.type == CAROM_GRIP_VIEW) return exp2f((moved.x - moved.y) / CAROM_GIZMO_POINTS);
    const vec3s held = screen_offset(screen_center(drag), drag->start);
    const bool arm = drag->grip.type == CAROM_GRIP_AXIS;
    const vec3s outward = arm ? on_screen(drag, grip_direction(drag)) : v3_unit_or(held, v3(1, 0, 0));
    return 1 + v3_dot(moved, outward) / max_of(v3_dot(held, outward), 0.25f * CAROM_GIZMO_POINTS);
}

static vec3s follow_scale(const carom_gizmo_drag *drag, vec2s pointer, float step) {
    const float factor = max_of(1 + carom_snap(factor_at(drag, pointer) - 1, step), max_of(step, least_factor));
    vec3s scale;
    for (int i = 0; i < 3; i++) {
        scale.raw[i] = acts_along(drag->grip, i) ? factor : 1;
    }
    return scale;
}

carom_transform carom_gizmo_follow(carom_gizmo_drag *drag, vec2s pointer, carom_snapping snapping) {
    carom_transform transform = carom_transform_about(drag->gizmo.center);
    transform.axes = drag->gizmo.axes;
    switch (drag->gizmo.mode) {
    case CAROM_GIZMO_MOVE:
        transform.move = follow_move(drag, pointer, snapping.length);
        break;
    case CAROM_GIZMO_ROTATE:
        transform.turn = follow_turn(drag, pointer, snapping.angle);
        break;
    case CAROM_GIZMO_SCALE:
        transform.scale = follow_scale(drag, pointer, snapping.factor);
        break;
    }
    drag->latest = pointer;
    return transform;
}
