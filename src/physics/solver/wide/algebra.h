/* Vectors, rotations and inertia in lanes. */
#ifndef CAROM_PHYSICS_SOLVER_WIDE_ALGEBRA_H
#define CAROM_PHYSICS_SOLVER_WIDE_ALGEBRA_H

#include "geometry/vector.h"
#include "physics/solver/wide/gather.h"

typedef struct wide3 {
    wide x, y, z;
} wide3;

KERNEL wide3 splat3(vec3s v) {
    return (wide3){splat(v.x), splat(v.y), splat(v.z)};
}
KERNEL wide3 zero3(void) {
    return splat3(v3_zero());
}
KERNEL wide3 xyz(wide4 v) {
    return (wide3){v.x, v.y, v.z};
}
KERNEL wide4 with_w(wide3 v, wide w) {
    return (wide4){v.x, v.y, v.z, w};
}
KERNEL wide3 add(wide3 a, wide3 b) {
    return (wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}
KERNEL wide3 sub(wide3 a, wide3 b) {
    return (wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}
KERNEL wide3 scale(wide3 a, wide k) {
    return (wide3){a.x * k, a.y * k, a.z * k};
}
KERNEL wide3 add_scaled(wide3 a, wide3 b, wide k) {
    return add(a, scale(b, k));
}
KERNEL wide3 sub_scaled(wide3 a, wide3 b, wide k) {
    return sub(a, scale(b, k));
}
KERNEL wide dot(wide3 a, wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
KERNEL wide length(wide3 a) {
    return root(dot(a, a));
}
KERNEL wide3 cross(wide3 a, wide3 b) {
    return (wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

KERNEL wide3 pick3(wide_mask mask, wide3 yes, wide3 no) {
    return (wide3){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}

KERNEL wide4 pick4(wide_mask mask, wide4 yes, wide4 no) {
    return with_w(pick3(mask, xyz(yes), xyz(no)), pick(mask, yes.w, no.w));
}

KERNEL wide_mask nonzero(wide3 v) {
    return (v.x != 0) | (v.y != 0) | (v.z != 0);
}

KERNEL void set_lane3(wide3 *v, int lane, vec3s value) {
    v->x[lane] = value.x;
    v->y[lane] = value.y;
    v->z[lane] = value.z;
}

KERNEL void set_lane4(wide4 *q, int lane, versors value) {
    q->x[lane] = value.x;
    q->y[lane] = value.y;
    q->z[lane] = value.z;
    q->w[lane] = value.w;
}

KERNEL vec3s lane3(wide3 v, int lane) {
    return v3(v.x[lane], v.y[lane], v.z[lane]);
}

/* Two unit vectors at right angles to a unit vector and to each other (Duff et al., "Building an Orthonormal Basis,
 * Revisited", 2017). */
KERNEL void perpendiculars(wide3 n, wide3 out[2]) {
    const wide sign = pick(n.y < 0, splat(-1), splat(1));
    const wide a = -1 / (sign + n.y);
    const wide b = n.x * n.z * a;
    out[0] = (wide3){1 + sign * n.x * n.x * a, -sign * n.x, sign * b};
    out[1] = (wide3){b, -n.z, sign + n.z * n.z * a};
}

/* ---- Quaternions ---- */

KERNEL wide4 conjugate(wide4 q) {
    return (wide4){-q.x, -q.y, -q.z, q.w};
}

/* The rotation b followed by a. */
KERNEL wide4 compose(wide4 a, wide4 b) {
    const wide3 axis = add(add_scaled(scale(xyz(b), a.w), xyz(a), b.w), cross(xyz(a), xyz(b)));
    return with_w(axis, a.w * b.w - dot(xyz(a), xyz(b)));
}

KERNEL wide3 rotate(wide4 q, wide3 v) {
    const wide3 t = scale(cross(xyz(q), v), splat(2));
    return add(add_scaled(v, t, q.w), cross(xyz(q), t));
}

/* For a quaternion that rounding has left a little off unit length: one step of Newton's method. */
KERNEL wide4 renormalize(wide4 q) {
    const wide k = 1.5f - 0.5f * (dot(xyz(q), xyz(q)) + q.w * q.w);
    return with_w(scale(xyz(q), k), q.w * k);
}

/* tan(angle / 4) / angle */
KERNEL wide quarter_tangent_ratio(wide angle2) {
    const wide x2 = lesser(angle2 / 16, splat(16));
    return 0.25f * (1 + x2 * (1.0f / 3 + x2 * (2.0f / 15 + x2 * (17.0f / 315 + x2 * (68.0f / 2835)))));
}

/* As quat_from_turn(). */
KERNEL wide4 rotation_by(wide3 turn) {
    const wide angle2 = dot(turn, turn);
    const wide k = quarter_tangent_ratio(angle2);
    const wide t2 = angle2 * k * k;
    const wide share = 1 / (1 + t2);
    return with_w(scale(turn, 2 * k * share), (1 - t2) * share);
}

/* atan2(y, x) to within 2e-7. The argument is halved once, which brings it into the range of a short series. */
KERNEL wide angle_of(wide y, wide x) {
    const wide ratio = lesser(magnitude(x), magnitude(y)) * inverse(greater(magnitude(x), magnitude(y)));
    const wide t = ratio / (1 + root(1 + ratio * ratio));
    wide series = splat(0);
    for (int power = 15; power > 0; power -= 2) {
        series = 1.0f / (float)power - t * t * series;
    }
    wide angle = 2 * t * series;
    angle = pick(magnitude(y) > magnitude(x), CAROM_PI / 2 - angle, angle);
    angle = pick(x < 0, CAROM_PI - angle, angle);
    return pick(y < 0, -angle, angle);
}

/* ---- Symmetric matrices ---- */

typedef struct wide_symmetric {
    wide3 diagonal;
    wide3 products; /* xy, xz, yz */
} wide_symmetric;

KERNEL wide3 transform(const wide_symmetric *m, wide3 v) {
    return (wide3){
        m->diagonal.x * v.x + m->products.x * v.y + m->products.y * v.z,
        m->products.x * v.x + m->diagonal.y * v.y + m->products.z * v.z,
        m->products.y * v.x + m->products.z * v.y + m->diagonal.z * v.z,
    };
}

/* m += k v v^T */
KERNEL void add_outer(wide_symmetric *m, wide3 v, wide k) {
    m->diagonal = add_scaled(m->diagonal, (wide3){v.x * v.x, v.y * v.y, v.z * v.z}, k);
    m->products = add_scaled(m->products, (wide3){v.x * v.y, v.x * v.z, v.y * v.z}, k);
}

#endif
