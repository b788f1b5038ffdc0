#include "geometry/simplex.h"

typedef carom_difference_point point;

/* The point of a simplex that is nearest the origin, and a bit for each corner that it depends on. */
typedef struct foot {
    point nearest;
    double distance2;
    uint32_t corners;
} foot;

static double3 core_support(const carom_convex *convex, const carom_frame *frame, double3 direction) {
    const double3 x = d3_from(frame->axes.col[0]), y = d3_from(frame->axes.col[1]), z = d3_from(frame->axes.col[2]);
    const double3 local = {d3_dot(x, direction), d3_dot(y, direction), d3_dot(z, direction)};
    const vec3s core = carom_convex_core_support(convex, d3_round(local));
    return d3_add_scaled(d3_add_scaled(d3_add_scaled(d3_from(frame->origin), x, core.x), y, core.y), z, core.z);
}

point carom_difference_support(const carom_difference *difference, double3 direction) {
    const double3 on_a = core_support(difference->a, difference->frame_a, direction);
    const double3 on_b = core_support(difference->b, difference->frame_b, d3_scale(direction, -1));
    return (point){d3_sub(on_a, on_b), on_a};
}

static foot foot_at(point nearest, uint32_t corners) {
    return (foot){nearest, d3_length2(nearest.at), corners};
}

static void keep_nearer(foot *best, foot other) {
    if (other.distance2 < best->distance2) *best = other;
}

static foot foot_on_segment(const point *corners, uint32_t i, uint32_t j) {
    const point *a = &corners[i], *b = &corners[j];
    const double3 span = d3_sub(b->at, a->at);
    const double along = -d3_dot(a->at, span), length2 = d3_length2(span);
    if (along <= 0) return foot_at(*a, 1U << i);
    if (along >= length2) return foot_at(*b, 1U << j);

    const double share = along / length2;
    const point nearest = {d3_add_scaled(a->at, span, share), d3_add_scaled(a->on_a, d3_sub(b->on_a, a->on_a), share)};
    return foot_at(nearest, 1U << i | 1U << j);
}

static foot foot_on_triangle(const point *corners, uint32_t i, uint32_t j, uint32_t k) {
    const point *a = &corners[i], *b = &corners[j], *c = &corners[k];
    const double3 ab = d3_sub(b->at, a->at), ac = d3_sub(c->at, a->at), normal = d3_cross(ab, ac);
    const double whole = d3_length2(normal);
    const double of_b = d3_dot(normal, d3_cross(ac, a->at)), of_c = d3_dot(normal, d3_cross(a->at, ab));
    const double of_a = whole - of_b - of_c;
    const bool sliver = whole <= 1e-22 * d3_length2(ab) * d3_length2(ac);

    if (!sliver && of_a > 0 && of_b > 0 && of_c > 0) {
        point nearest = {d3_scale(normal, d3_dot(normal, a->at) / whole), a->on_a};
        nearest.on_a = d3_add_scaled(nearest.on_a, d3_sub(b->on_a, a->on_a), of_b / whole);
        nearest.on_a = d3_add_scaled(nearest.on_a, d3_sub(c->on_a, a->on_a), of_c / whole);
        return foot_at(nearest, 1U << i | 1U << j | 1U << k);
    }
    foot best = foot_at(*a, 1U << i);
    if (sliver || of_a <= 0) keep_nearer(&best, foot_on_segment(corners, j, k));
    if (sliver || of_b <= 0) keep_nearer(&best, foot_on_segment(corners, i, k));
    if (sliver || of_c <= 0) keep_nearer(&best, foot_on_segment(corners, i, j));
    return best;
}

static foot foot_on_tetrahedron(const point *corners) {
    foot best = foot_at(corners[0], 1);
    bool inside = true;
    for (uint32_t apex = 0; apex < 4; apex++) {
        const uint32_t i = (apex + 1) % 4, j = (apex + 2) % 4, k = (apex + 3) % 4;
        const double3 base = corners[i].at, rise = d3_sub(corners[apex].at, base);
        const double3 normal = d3_cross(d3_sub(corners[j].at, base), d3_sub(corners[k].at, base));
        const double height = d3_dot(normal, rise);
        const bool flat = height * height <= 1e-24 * d3_length2(normal) * d3_length2(rise);
        if (flat || height * d3_dot(normal, base) >= 0) {
            inside = false;
            keep_nearer(&best, foot_on_triangle(corners, i, j, k));
        }
    }
    return inside ? (foot){.corners = 15} : best;
}

static foot foot_on_simplex(const carom_simplex *simplex) {
    switch (simplex->count) {
    case 1:
        return foot_at(simplex->corners[0], 1);
    case 2:
        return foot_on_segment(simplex->corners, 0, 1);
    case 3:
        return foot_on_triangle(simplex->corners, 0, 1, 2);
    default:
        return foot_on_tetrahedron(simplex->corners);
    }
}

point carom_simplex_shrink(carom_simplex *simplex) {
    const foot found = foot_on_simplex(simplex);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < simplex->count; i++) {
        if (found.corners >> i & 1) simplex->corners[kept++] = simplex->corners[i];
    }
    simplex->count = kept;
    return found.nearest;
}
