/* The algorithm of Gilbert, Johnson and Keerthi (1988), on the shapes' cores. */
#include "geometry/distance.h"

#include "geometry/simplex.h"

enum { MOST_ROUNDS = 96 };

static double tolerance_for(const carom_convex *a, const carom_convex *b) {
    const float outer_a = carom_convex_girth(a).outer, outer_b = carom_convex_girth(b).outer;
    return 5e-7 * min_of(outer_a, outer_b) + 1e-9 * max_of(outer_a, outer_b) + 1e-15;
}

/* Leaves `nearest` at the point of the difference nearest the origin. False if that is the origin itself. */
static bool close_in(const carom_difference *difference, carom_simplex *simplex, carom_difference_point *nearest) {
    const double touching = 1e-2 * difference->tolerance;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double distance = d3_length(nearest->at);
        if (distance <= touching) return false;
        const double3 inward = d3_scale(nearest->at, -1 / distance);
        const carom_difference_point furthest = carom_difference_support(difference, inward);
        if (distance + d3_dot(furthest.at, inward) <= difference->tolerance) break;

        simplex->corners[simplex->count++] = furthest;
        const carom_difference_point next = carom_simplex_shrink(simplex);
        if (simplex->count == 4) return false;
        if (d3_length2(next.at) >= d3_length2(nearest->at)) break; /* only rounding is left */
        *nearest = next;
    }
    return true;
}

carom_nearest carom_convex_nearest(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                                   const carom_frame *frame_b) {
    const carom_difference difference = {a, b, frame_a, frame_b, tolerance_for(a, b)};
    const double3 between = d3_unit(d3_sub(d3_from(frame_b->origin), d3_from(frame_a->origin)));
    carom_difference_point cores = carom_difference_support(&difference, between);
    carom_simplex simplex = {.corners = {cores}, .count = 1};

    double3 normal;
    if (close_in(&difference, &simplex, &cores)) {
        normal = d3_unit(d3_scale(cores.at, -1));
    } else {
        const carom_way_out way = carom_difference_way_out(&difference, simplex);
        normal = way.direction;
        cores = way.exit;
    }

    const double rounding_a = carom_convex_rounding(a), rounding_b = carom_convex_rounding(b);
    return (carom_nearest){
        .distance = (float)(-d3_dot(cores.at, normal) - rounding_a - rounding_b),
        .normal = d3_round(normal),
        .on_a = d3_round(d3_add_scaled(cores.on_a, normal, rounding_a)),
        .on_b = d3_round(d3_add_scaled(d3_sub(cores.on_a, cores.at), normal, -rounding_b)),
    };
}
