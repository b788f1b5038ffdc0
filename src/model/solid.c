#include "model/solid.h"

#include <stdlib.h>

#include "geometry/aabb.h"
#include "geometry/mass.h"

typedef struct shell {
    carom_moments moments; /* negative if its triangles face inwards */
    carom_aabb bounds;
    bool hollow; /* it is the wall of a cavity */
} shell;

static void read_corners(const carom_pieces *pieces, uint32_t triangle, double3 origin, double3 corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        corners[i] = d3_sub(d3_from(pieces->places[pieces->corners[3 * (size_t)triangle + i]]), origin);
    }
}

static double3 point_on_piece(const carom_pieces *pieces, size_t piece) {
    double3 corners[3];
    read_corners(pieces, pieces->firsts[piece], (double3){0}, corners);
    return d3_scale(d3_add(d3_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
}

/* Sums the signed tetrahedra that join one point to every triangle. */
static shell measure_shell(const carom_pieces *pieces, size_t piece) {
    const double3 apex = point_on_piece(pieces, piece);
    shell measured = {.bounds = aabb_empty()};
    carom_moments *moments = &measured.moments;
    double3 first_moment = {0};
    for (uint32_t triangle = pieces->firsts[piece]; triangle != CAROM_NONE; triangle = pieces->next[triangle]) {
        double3 corners[3];
        read_corners(pieces, triangle, apex, corners);
        const double volume = d3_dot(corners[0], d3_cross(corners[1], corners[2])) / 6;
        const double3 sum = d3_add(d3_add(corners[0], corners[1]), corners[2]);
        moments->volume += volume;
        first_moment = d3_add_scaled(first_moment, sum, volume / 4);
        carom_add_outer_product(moments->spread, sum, volume / 20);
        for (int i = 0; i < 3; i++) {
            carom_add_outer_product(moments->spread, corners[i], volume / 20);
            measured.bounds = aabb_include(measured.bounds, d3_round(d3_add(corners[i], apex)));
        }
    }

    /* A sheet with a face on each side is closed, but holds nothing. */
    const double width = v3_magnitude(aabb_size(measured.bounds));
    if (fabs(moments->volume) <= FLT_EPSILON * width * width * aabb_magnitude(measured.bounds)) {
        return (shell){.bounds = aabb_empty()};
    }
    const double3 offset = d3_scale(first_moment, 1 / moments->volume);
    carom_add_outer_product(moments->spread, offset, -moments->volume);
    moments->center = d3_add(apex, offset);
    return measured;
}

/* 1 inside a piece, -1 inside an inverted one and 0 outside, from the solid angles of Van Oosterom and Strackee. */
static double winding_number(const carom_pieces *pieces, size_t piece, double3 point) {
    double half_angles = 0;
    for (uint32_t triangle = pieces->firsts[piece]; triangle != CAROM_NONE; triangle = pieces->next[triangle]) {
        double3 corners[3];
        read_corners(pieces, triangle, point, corners);
        const double3 a = d3_unit(corners[0]), b = d3_unit(corners[1]), c = d3_unit(corners[2]);
        half_angles += atan2(d3_dot(a, d3_cross(b, c)), 1 + d3_dot(a, b) + d3_dot(b, c) + d3_dot(c, a));
    }
    return half_angles / (2 * CAROM_PI);
}

/* The wall of a cavity faces the other way from what surrounds it. */
static bool is_hollow(const carom_pieces *pieces, const shell *shells, size_t piece) {
    const double3 point = point_on_piece(pieces, piece);
    double winding = 0;
    for (size_t other = 0; other < pieces->count; other++) {
        const bool larger = fabs(shells[other].moments.volume) > fabs(shells[piece].moments.volume);
        if (larger && aabb_contains(shells[other].bounds, shells[piece].bounds)) {
            winding += winding_number(pieces, other, point);
        }
    }
    return shells[piece].moments.volume > 0 ? winding < -0.75 : winding > 0.75;
}

static void find_hollows(const carom_pieces *pieces, shell *shells) {
    bool any_outward = false, any_inward = false;
    for (size_t i = 0; i < pieces->count; i++) {
        any_outward |= shells[i].moments.volume > 0;
        any_inward |= shells[i].moments.volume < 0;
    }
    for (size_t i = 0; any_outward && any_inward && i < pieces->count; i++) {
        shells[i].hollow = shells[i].moments.volume != 0 && is_hollow(pieces, shells, i);
    }
}

static void add_shells(carom_moments *total, const shell *shells, size_t count, bool hollow) {
    for (size_t i = 0; i < count; i++) {
        if (shells[i].hollow != hollow) continue;
        carom_moments moments = shells[i].moments;
        const double sign = (moments.volume < 0) == hollow ? 1 : -1;
        moments.volume *= sign;
        for (int k = 0; k < 9; k++) {
            moments.spread[k / 3][k % 3] *= sign;
        }
        carom_moments_add(total, &moments);
    }
}

static carom_mesh_solid solid_from(const carom_moments *moments) {
    if (moments->volume <= 0) return (carom_mesh_solid){0};
    carom_mesh_solid solid = {.exists = true, .volume = moments->volume, .center = d3_round(moments->center)};
    const double trace = moments->spread[0][0] + moments->spread[1][1] + moments->spread[2][2];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            solid.inertia[i][j] = (i == j ? trace : 0) - moments->spread[i][j];
        }
    }
    return solid;
}

bool carom_measure_solid(const carom_pieces *pieces, carom_mesh_solid *solid, size_t *inverted_pieces) {
    shell *shells = calloc(pieces->count + 1, sizeof *shells);
    if (!shells) return false;
    for (size_t i = 0; i < pieces->count; i++) {
        shells[i] = measure_shell(pieces, i);
    }
    find_hollows(pieces, shells);

    carom_moments total = {0};
    add_shells(&total, shells, pieces->count, false);
    add_shells(&total, shells, pieces->count, true);
    *solid = solid_from(&total);
    *inverted_pieces = 0;
    for (size_t i = 0; i < pieces->count; i++) {
        *inverted_pieces += shells[i].moments.volume < 0 && !shells[i].hollow;
    }
    free(shells);
    return true;
}

double carom_volume_tightness(const carom_volume_set *volumes, carom_volume_type type, const carom_mesh_solid *solid) {
    const double hull = volumes->volume[CAROM_VOLUME_HULL];
    const double filled = solid && solid->exists ? fmin(solid->volume, hull) : hull;
    return filled < volumes->volume[type] ? filled / volumes->volume[type] : 1;
}
