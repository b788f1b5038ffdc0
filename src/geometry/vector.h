/* The everyday vector maths on cglm's types, with short names, so that formulas read as formulas.
 *
 * Code that affects a step must give the same bits on every machine. It keeps to + - * / and sqrt, which are exact
 * everywhere, and avoids libm's trigonometry and cglm's four-wide routines, whose order of sums varies with the
 * instruction set. That is why these few are spelled out. It also spares most files cglm's headers, which take
 * longer to compile than the files themselves. */
#ifndef CAROM_GEOMETRY_VECTOR_H
#define CAROM_GEOMETRY_VECTOR_H

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include <carom/base.h>

#define CAROM_PI 3.14159265358979f

static inline float min_of(float a, float b) {
    return a < b ? a : b;
}
static inline float max_of(float a, float b) {
    return a > b ? a : b;
}
static inline float clamp_to(float x, float low, float high) {
    return min_of(max_of(x, low), high);
}
static inline float square(float x) {
    return x * x;
}

static inline vec3s v3(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}
static inline vec3s v3_zero(void) {
    return v3(0, 0, 0);
}
static inline vec3s v3_all(float x) {
    return v3(x, x, x);
}
static inline vec3s v3_add(vec3s a, vec3s b) {
    return v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline vec3s v3_sub(vec3s a, vec3s b) {
    return v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline vec3s v3_mul(vec3s a, vec3s b) {
    return v3(a.x * b.x, a.y * b.y, a.z * b.z);
}
static inline vec3s v3_scale(vec3s a, float k) {
    return v3(a.x * k, a.y * k, a.z * k);
}
static inline vec3s v3_negate(vec3s a) {
    return v3(-a.x, -a.y, -a.z);
}
static inline vec3s v3_cross(vec3s a, vec3s b) {
    return v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
static inline float v3_dot(vec3s a, vec3s b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float v3_length2(vec3s a) {
    return v3_dot(a, a);
}
static inline float v3_length(vec3s a) {
    return sqrtf(v3_dot(a, a));
}
static inline vec3s v3_min(vec3s a, vec3s b) {
    return v3(min_of(a.x, b.x), min_of(a.y, b.y), min_of(a.z, b.z));
}
static inline vec3s v3_max(vec3s a, vec3s b) {
    return v3(max_of(a.x, b.x), max_of(a.y, b.y), max_of(a.z, b.z));
}
static inline vec3s v3_abs(vec3s a) {
    return v3(fabsf(a.x), fabsf(a.y), fabsf(a.z));
}
static inline bool v3_finite(vec3s a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}
static inline bool v3_is_zero(vec3s a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* The size of the largest component, which is what rounding goes by. For the length, see v3_length(). */
static inline float v3_magnitude(vec3s a) {
    return max_of(fabsf(a.x), max_of(fabsf(a.y), fabsf(a.z)));
}

static inline vec3s v3_clamp(vec3s a, vec3s low, vec3s high) {
    return v3_min(v3_max(a, low), high);
}

/* One of the 8 corners of the cube from -1 to 1. Bit i of its number says whether it is on the high side of axis i. */
static inline vec3s v3_corner(uint32_t number) {
    return v3(number & 1 ? 1 : -1, number & 2 ? 1 : -1, number & 4 ? 1 : -1);
}

/* a + k b */
static inline vec3s v3_add_scaled(vec3s a, vec3s b, float k) {
    return v3_add(a, v3_scale(b, k));
}

/* The direction of `a`, or `fallback` if it is too short to have one. */
static inline vec3s v3_unit_or(vec3s a, vec3s fallback) {
    const float length2 = v3_length2(a);
    return length2 > 1e-30f ? v3_scale(a, 1 / sqrtf(length2)) : fallback;
}

/* Some unit vector at right angles to a unit vector. */
static inline vec3s v3_perpendicular(vec3s unit) {
    const vec3s across = fabsf(unit.x) > 0.57f ? v3(unit.y, -unit.x, 0) : v3(0, unit.z, -unit.y);
    return v3_scale(across, 1 / v3_length(across));
}

static inline versors quat_identity(void) {
    return (versors){{0, 0, 0, 1}};
}
static inline versors quat_inverse(versors q) {
    return (versors){{-q.x, -q.y, -q.z, q.w}};
}
static inline float quat_length2(versors q) {
    return q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
}

/* The rotation b followed by a. */
static inline versors quat_mul(versors a, versors b) {
    return (versors){{
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    }};
}

/* Zero becomes the identity. A quaternion that is already of unit length keeps its bits, so that a saved rotation
 * loads as itself. */
static inline versors quat_unit(versors q) {
    const float length2 = quat_length2(q);
    if (fabsf(length2 - 1) < 1e-6f) return q;
    if (length2 < 1e-30f) return quat_identity();
    const float k = 1 / sqrtf(length2);
    return (versors){{q.x * k, q.y * k, q.z * k, q.w * k}};
}

static inline vec3s quat_rotate(versors q, vec3s v) {
    const vec3s axis = v3(q.x, q.y, q.z);
    const vec3s t = v3_scale(v3_cross(axis, v), 2);
    return v3_add(v3_add_scaled(v, t, q.w), v3_cross(axis, t));
}

static inline vec3s quat_unrotate(versors q, vec3s v) {
    return quat_rotate(quat_inverse(q), v);
}

/* The rotation about `turn` by its length, from a series for the tangent of a quarter of the angle. It is good to
 * 1e-5 rad at 2 rad, and is a rotation about the right axis at any angle. */
static inline versors quat_from_turn(vec3s turn) {
    const float x2 = v3_length2(turn) / 16;
    const float k = 0.25f * (1 + x2 * (1.0f / 3 + x2 * (2.0f / 15 + x2 * (17.0f / 315 + x2 * (68.0f / 2835)))));
    const float t2 = 16 * x2 * k * k;
    const vec3s part = v3_scale(turn, 2 * k / (1 + t2));
    return (versors){{part.x, part.y, part.z, (1 - t2) / (1 + t2)}};
}

static inline vec3s pose_to_world(carom_pose pose, vec3s point) {
    return v3_add(pose.position, quat_rotate(pose.rotation, point));
}

/* `inner`, which is given within `outer`, as seen from outside. */
static inline carom_pose pose_compose(carom_pose outer, carom_pose inner) {
    return (carom_pose){pose_to_world(outer, inner.position), quat_mul(outer.rotation, inner.rotation)};
}

/* A pose with its rotation as a matrix, which is cheaper when many points go through it. */
typedef struct carom_frame {
    mat3s axes; /* col[i] is the frame's axis i */
    vec3s origin;
} carom_frame;

static inline carom_frame frame_at(vec3s origin, versors q) {
    const float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    const float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    const float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    carom_frame frame;
    frame.axes.col[0] = v3(1 - yy - zz, xy + wz, xz - wy);
    frame.axes.col[1] = v3(xy - wz, 1 - xx - zz, yz + wx);
    frame.axes.col[2] = v3(xz + wy, yz - wx, 1 - xx - yy);
    frame.origin = origin;
    return frame;
}

static inline carom_frame frame_identity(void) {
    return frame_at(v3_zero(), quat_identity());
}

static inline vec3s frame_rotate(const carom_frame *frame, vec3s v) {
    const vec3s *axis = frame->axes.col;
    return v3_add_scaled(v3_add_scaled(v3_scale(axis[0], v.x), axis[1], v.y), axis[2], v.z);
}

static inline vec3s frame_unrotate(const carom_frame *frame, vec3s v) {
    const vec3s *axis = frame->axes.col;
    return v3(v3_dot(axis[0], v), v3_dot(axis[1], v), v3_dot(axis[2], v));
}

static inline vec3s frame_to_world(const carom_frame *frame, vec3s point) {
    return v3_add(frame_rotate(frame, point), frame->origin);
}

static inline vec3s frame_to_local(const carom_frame *frame, vec3s point) {
    return frame_unrotate(frame, v3_sub(point, frame->origin));
}

/* `inner`, which is given within `outer`, as seen from outside. */
static inline carom_frame frame_compose(const carom_frame *outer, const carom_frame *inner) {
    carom_frame frame;
    for (int i = 0; i < 3; i++) {
        frame.axes.col[i] = frame_rotate(outer, inner->axes.col[i]);
    }
    frame.origin = frame_to_world(outer, inner->origin);
    return frame;
}

/* `frame` as seen from `viewer`. */
static inline carom_frame frame_relative(const carom_frame *viewer, const carom_frame *frame) {
    carom_frame seen;
    for (int i = 0; i < 3; i++) {
        seen.axes.col[i] = frame_unrotate(viewer, frame->axes.col[i]);
    }
    seen.origin = frame_to_local(viewer, frame->origin);
    return seen;
}

#endif
