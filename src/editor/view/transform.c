#include "editor/view/transform.h"

#include "geometry/vector.h"

carom_transform carom_transform_about(vec3s pivot) {
    return (carom_transform){.pivot = pivot, .axes = quat_identity(), .scale = v3_all(1), .turn = quat_identity()};
}

carom_transform carom_transform_moving(vec3s move) {
    carom_transform transform = carom_transform_about(v3_zero());
    transform.move = move;
    return transform;
}

carom_transform carom_transform_out_of(carom_pose frame) {
    carom_transform transform = carom_transform_moving(frame.position);
    transform.turn = frame.rotation;
    return transform;
}

carom_transform carom_transform_into(carom_pose frame) {
    carom_transform transform = carom_transform_about(frame.position);
    transform.turn = quat_inverse(frame.rotation);
    transform.move = v3_negate(frame.position);
    return transform;
}

bool carom_transform_turns(const carom_transform *transform) {
    return transform->turn.x != 0 || transform->turn.y != 0 || transform->turn.z != 0;
}

bool carom_transform_scales(const carom_transform *transform) {
    return !v3_is_zero(v3_sub(v3_abs(transform->scale), v3_all(1)));
}

bool carom_transform_mirrors(const carom_transform *transform) {
    return transform->scale.x * transform->scale.y * transform->scale.z < 0;
}

static bool only_moves(const carom_transform *transform) {
    return !carom_transform_turns(transform) && v3_is_zero(v3_sub(transform->scale, v3_all(1)));
}

float carom_tidy(float number, float magnitude) {
    const float rounded = (float)(round((double)number * 1e4) / 1e4) + 0.0f; /* the sum turns -0 into 0 */
    return fabsf(rounded - number) <= 4 * FLT_EPSILON * magnitude ? rounded : number;
}

float carom_snap(float number, float step) {
    if (!(step > 0)) return number;
    const float snapped = roundf(number / step) * step;
    return carom_tidy(snapped, fabsf(snapped));
}

static vec3s tidy_changes(vec3s before, vec3s after, float magnitude) {
    for (int i = 0; i < 3; i++) {
        after.raw[i] = after.raw[i] == before.raw[i] ? before.raw[i] : carom_tidy(after.raw[i], magnitude);
    }
    return after;
}

static vec3s scale_along(versors axes, vec3s scale, vec3s vector) {
    return quat_rotate(axes, v3_mul(quat_unrotate(axes, vector), scale));
}

vec3s carom_transform_point(const carom_transform *transform, vec3s point) {
    vec3s result = point;
    float magnitude = v3_magnitude(point);
    if (!only_moves(transform)) {
        const vec3s offset = v3_sub(point, transform->pivot);
        const vec3s placed = quat_rotate(transform->turn, scale_along(transform->axes, transform->scale, offset));
        result = v3_add(point, v3_sub(placed, offset));
        magnitude += v3_magnitude(offset) + v3_magnitude(placed);
    }
    return tidy_changes(point, v3_add(result, transform->move), magnitude + v3_magnitude(transform->move));
}

static vec3s reorient(const carom_transform *transform, vec3s direction) {
    const vec3s scale = transform->scale;
    const vec3s signs = v3(copysignf(1, scale.x), copysignf(1, scale.y), copysignf(1, scale.z));
    if (carom_transform_mirrors(transform)) direction = scale_along(transform->axes, signs, direction);
    return quat_rotate(transform->turn, direction);
}

vec3s carom_transform_direction(const carom_transform *transform, vec3s direction) {
    return tidy_changes(direction, reorient(transform, direction), v3_length(direction));
}

vec3s carom_transform_spin(const carom_transform *transform, vec3s spin) {
    const vec3s turned = reorient(transform, spin);
    return tidy_changes(spin, carom_transform_mirrors(transform) ? v3_negate(turned) : turned, v3_length(spin));
}

static versors half_turn_about(vec3s unit) {
    return (versors){{unit.x, unit.y, unit.z, 0}};
}

versors carom_transform_rotation(const carom_transform *transform, versors rotation) {
    if (!carom_transform_turns(transform) && !carom_transform_mirrors(transform)) return rotation;
    versors result = quat_unit(rotation);
    if (carom_transform_mirrors(transform)) {
        /* A reflection is a half turn about its normal and then a negation, and the two negations cancel. */
        const vec3s scale = transform->scale;
        const vec3s normal = scale.x < 0 ? v3(1, 0, 0) : scale.y < 0 ? v3(0, 1, 0) : v3(0, 0, 1);
        result = quat_mul(half_turn_about(quat_rotate(transform->axes, normal)), result);
        result = quat_mul(result, half_turn_about(v3(-1, 0, 0)));
    }
    result = quat_unit(quat_mul(transform->turn, result));
    const float sign = result.w < 0 ? -1.0f : 1.0f;
    for (int i = 0; i < 4; i++) {
        result.raw[i] = carom_tidy(sign * result.raw[i], 0.5f);
    }
    return result;
}

vec3s carom_transform_stretch(const carom_transform *transform, versors rotation) {
    const carom_frame own = frame_at(v3_zero(), quat_unit(rotation));
    vec3s stretch;
    for (int i = 0; i < 3; i++) {
        const float factor = v3_length(scale_along(transform->axes, transform->scale, own.axes.col[i]));
        stretch.raw[i] = carom_tidy(factor, factor);
    }
    return stretch;
}

versors carom_rotation_about(vec3s unit_axis, float angle) {
    const vec3s part = v3_scale(unit_axis, sinf(0.5f * angle));
    return (versors){{part.x, part.y, part.z, cosf(0.5f * angle)}};
}

versors carom_rotation_of(vec3s angles) {
    const versors yaw = carom_rotation_about(v3(0, 1, 0), angles.y);
    const versors pitch = carom_rotation_about(v3(1, 0, 0), angles.x);
    versors rotation = quat_mul(quat_mul(yaw, pitch), carom_rotation_about(v3(0, 0, 1), angles.z));
    for (int i = 0; i < 4; i++) {
        rotation.raw[i] = carom_tidy(rotation.raw[i], 0.5f);
    }
    return rotation;
}

vec3s carom_angles_of(versors rotation) {
    const carom_frame frame = frame_at(v3_zero(), quat_unit(rotation));
    const vec3s *axis = frame.axes.col;
    const float level = hypotf(axis[2].x, axis[2].z);
    const float pitch = atan2f(-axis[2].y, level) + 0.0f;
    /* Pointing straight up or down, yaw and roll are one, and yaw takes it all. */
    if (level < 1e-4f) return v3(pitch, atan2f(-axis[0].z, axis[0].x) + 0.0f, 0);
    return v3(pitch, atan2f(axis[2].x, axis[2].z), atan2f(axis[0].y, axis[1].y));
}
