/* The algorithm of Gilbert, Johnson and Keerthi (1988), on the shapes' cores. */
#include "geometry/distance.h"

#include "geometry/simplex.h"

enum { MOST_ROUNDS = 96 };

static double tolerance_for(const carom_convex *a, const carom_convex *b) {
    const float outer_a = carom_convex_girth(a).outer, outer_b = carom_convex_girth(b).outer;
    return 5e-7 * min_of(outer_a, outer_b) + 1e-9 * max_of(outer_a, outer_b) + 1e-15;
}

typedef enum outcome { CORES_APART, CORES_OVERLAP } outcome;

/* The search for the point of the difference that is nearest the origin. */
typedef struct search {
    carom_simplex simplex;
    carom_difference_point nearest; /* so far */
    double shortfall; /* if it stopped early: how much less the separation is than that point's distance */
} search;

static outcome close_in(const carom_difference *difference, double rounding, double far, search *state) {
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const double distance = d3_length(state->nearest.at);
        if (distance <= 1e-2 * difference->tolerance) return CORES_OVERLAP;
        const double3 inward = d3_scale(state->nearest.at, -1 / distance);
        const carom_difference_point furthest = carom_difference_support(difference, inward);
        const double separation = -d3_dot(furthest.at, inward);
        if (separation - rounding > far && separation - rounding > 0.8 * (distance - rounding)) {
            state->shortfall = distance - separation;
            break;
        }
        if (distance - separation <= difference->tolerance) break;

        state->simplex.corners[state->simplex.count++] = furthest;
        const carom_difference_point next = carom_simplex_shrink(&state->simplex);
        if (state->simplex.count == 4) return CORES_OVERLAP;
        if (d3_length2(next.at) >= d3_length2(state->nearest.at)) break; /* only rounding is left */
        state->nearest = next;
    }
    return CORES_APART;
}

carom_nearest carom_convex_nearest_roughly(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                                           const carom_frame *frame_b, float tolerance, float far) {
    const carom_difference difference = {a, b, frame_a, frame_b, tolerance_for(a, b) + tolerance};
    const double rounding_a = carom_convex_rounding(a), rounding_b = carom_convex_rounding(b);
    const double3 between = d3_unit(d3_sub(d3_from(frame_b->origin), d3_from(frame_a->origin)));
    const carom_difference_point first = carom_difference_support(&difference, between);
    search state = {.simplex = {.corners = {first}, .count = 1}, .nearest = first};

    const carom_way_out way = close_in(&difference, rounding_a + rounding_b, far, &state) == CORES_APART
                                  ? (carom_way_out){d3_unit(d3_scale(state.nearest.at, -1)), state.nearest}
                                  : carom_difference_way_out(&difference, state.simplex);
    return (carom_nearest){
        .distance = (float)(-d3_dot(way.exit.at, way.direction) - state.shortfall - rounding_a - rounding_b),
        .normal = d3_round(way.direction),
        .on_a = d3_round(d3_add_scaled(way.exit.on_a, way.direction, rounding_a)),
        .on_b = d3_round(d3_add_scaled(d3_sub(way.exit.on_a, way.exit.at), way.direction, -rounding_b)),
    };
}

carom_nearest carom_convex_nearest(const carom_convex *a, const carom_frame *frame_a, const carom_convex *b,
                                   const carom_frame *frame_b) {
    return carom_convex_nearest_roughly(a, frame_a, b, frame_b, 0, INFINITY);
}
