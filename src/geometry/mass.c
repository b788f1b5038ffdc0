#include "geometry/mass.h"

#include <cglm/struct.h>

#define PI 3.14159265358979323846

/* A solid that is symmetric about all three planes of its frame, from the mean of x^2, y^2 and z^2 over it. */
static carom_moments symmetric(double volume, double x2, double y2, double z2) {
    return (carom_moments){.volume = volume, .spread = {{volume * x2, 0, 0}, {0, volume * y2, 0}, {0, 0, volume * z2}}};
}

static carom_moments sphere_moments(double radius) {
    const double x2 = radius * radius / 5;
    return symmetric(4 * PI / 3 * radius * radius * radius, x2, x2, x2);
}

static carom_moments box_moments(double3 half) {
    return symmetric(8 * half.x * half.y * half.z, half.x * half.x / 3, half.y * half.y / 3, half.z * half.z / 3);
}

static carom_moments cylinder_moments(double radius, double half_height) {
    const double x2 = radius * radius / 4;
    return symmetric(2 * PI * radius * radius * half_height, x2, half_height * half_height / 3, x2);
}

static carom_moments capsule_moments(double radius, double half_height) {
    /* The caps are a sphere whose halves have moved apart. The centre of each is 3/8 of the radius from its base. */
    carom_moments moments = sphere_moments(radius);
    moments.spread[1][1] += moments.volume * half_height * (half_height + 2 * (3.0 / 8) * radius);
    const carom_moments middle = cylinder_moments(radius, half_height);
    carom_moments_add(&moments, &middle);
    return moments;
}

void carom_add_outer_product(double spread[3][3], double3 r, double weight) {
    const double by_axis[3] = {r.x, r.y, r.z};
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            spread[i][j] += by_axis[i] * by_axis[j] * weight;
        }
    }
}

static carom_moments tetrahedron_moments(const double3 corners[4]) {
    double3 edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = d3_sub(corners[i + 1], corners[0]);
    }
    carom_moments moments = {
        .volume = d3_dot(edges[0], d3_cross(edges[1], edges[2])) / 6,
        .center = d3_add_scaled(corners[0], d3_add(d3_add(edges[0], edges[1]), edges[2]), 0.25),
    };
    for (int i = 0; i < 4; i++) {
        carom_add_outer_product(moments.spread, d3_sub(corners[i], moments.center), moments.volume / 20);
    }
    return moments;
}

static carom_moments hull_moments(const carom_hull *hull) {
    double3 inside = {0};
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        inside = d3_add_scaled(inside, d3_from(hull->vertices[i]), 1.0 / hull->vertex_count);
    }

    carom_moments total = {0};
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const uint32_t *corners = &hull->corners[hull->faces[face].first];
        for (uint32_t i = 2; i < hull->faces[face].count; i++) {
            const carom_moments piece = tetrahedron_moments((double3[]){inside, d3_from(hull->vertices[corners[0]]),
                                                                        d3_from(hull->vertices[corners[i - 1]]),
                                                                        d3_from(hull->vertices[corners[i]])});
            if (piece.volume > 0) carom_moments_add(&total, &piece);
        }
    }
    return total;
}

carom_moments carom_convex_moments(const carom_convex *convex) {
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        return sphere_moments(convex->radius);
    case CAROM_CONVEX_CAPSULE:
        return capsule_moments(convex->radius, convex->half_size.y);
    case CAROM_CONVEX_BOX:
        return box_moments(d3_from(convex->half_size));
    case CAROM_CONVEX_CYLINDER:
        return cylinder_moments(convex->radius, convex->half_size.y);
    case CAROM_CONVEX_HULL:
        return hull_moments(convex->hull);
    case CAROM_CONVEX_TRIANGLE:
        break;
    }
    return (carom_moments){0};
}

/* u^T S v */
static double spread_between(const carom_moments *moments, vec3s u, vec3s v) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            sum += u.raw[i] * moments->spread[i][j] * v.raw[j];
        }
    }
    return sum;
}

carom_moments carom_moments_in_frame(const carom_moments *moments, const carom_frame *frame) {
    carom_moments placed = {.volume = moments->volume, .center = d3_from(frame->origin)};
    placed.center = d3_add_scaled(placed.center, d3_from(frame->axes.col[0]), moments->center.x);
    placed.center = d3_add_scaled(placed.center, d3_from(frame->axes.col[1]), moments->center.y);
    placed.center = d3_add_scaled(placed.center, d3_from(frame->axes.col[2]), moments->center.z);

    const mat3s outer_axes = glms_mat3_transpose(frame->axes);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j <= i; j++) {
            placed.spread[i][j] = spread_between(moments, outer_axes.col[i], outer_axes.col[j]);
            placed.spread[j][i] = placed.spread[i][j];
        }
    }
    return placed;
}

/* The parallel axis theorem, in the form that subtracts no large numbers. */
void carom_moments_add(carom_moments *total, const carom_moments *more) {
    const double volume = total->volume + more->volume;
    if (volume == 0) return;
    const double3 apart = d3_sub(more->center, total->center);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            total->spread[i][j] += more->spread[i][j];
        }
    }
    carom_add_outer_product(total->spread, apart, total->volume * more->volume / volume);
    total->center = d3_add_scaled(total->center, apart, more->volume / volume);
    total->volume = volume;
}

mat3s carom_moments_inertia(const carom_moments *moments) {
    const double(*spread)[3] = moments->spread;

    /* Products of inertia this small are left over from sums that cancel, and would hide a symmetry. */
    const double noise = 1e-13 * (spread[0][0] + spread[1][1] + spread[2][2]);
    mat3s inertia;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            inertia.raw[i][j] = fabs(spread[i][j]) > noise ? (float)-spread[i][j] : 0;
        }
        inertia.raw[i][i] = (float)(spread[(i + 1) % 3][(i + 1) % 3] + spread[(i + 2) % 3][(i + 2) % 3]);
    }
    return inertia;
}
