/* The depth of an overlap, by the expanding polytope algorithm (van den Bergen, 2001). */
#include "geometry/simplex.h"

/* Flat shapes finish long before these. Curved ones that are deep inside each other stop within about 1%. */
enum { MOST_VERTICES = 128, MOST_FACETS = 2 * MOST_VERTICES };

typedef struct facet {
    double3 normal;
    double offset;
    uint8_t corners[3]; /* anticlockwise from outside */
} facet;

/* A convex polyhedron around the origin and within the difference. */
typedef struct polytope {
    carom_difference_point vertices[MOST_VERTICES];
    facet facets[MOST_FACETS];
    uint32_t vertex_count, facet_count;
} polytope;

/* The sides around the facets that a new vertex replaces. They make one loop, which passes no vertex twice. */
typedef struct horizon {
    struct side {
        uint8_t from, to;
    } sides[MOST_VERTICES + 3];
    uint32_t count;
} horizon;

static void add_facet(polytope *shell, uint8_t i, uint8_t j, uint8_t k) {
    const double3 a = shell->vertices[i].at, b = shell->vertices[j].at, c = shell->vertices[k].at;
    const double3 normal = d3_unit(d3_cross(d3_sub(b, a), d3_sub(c, a)));
    shell->facets[shell->facet_count++] = (facet){normal, d3_dot(normal, a), {i, j, k}};
}

static void begin_polytope(polytope *shell, const carom_simplex *tetrahedron) {
    const carom_difference_point *corners = tetrahedron->corners;
    const double3 base = d3_cross(d3_sub(corners[1].at, corners[0].at), d3_sub(corners[2].at, corners[0].at));
    const bool inverted = d3_dot(base, d3_sub(corners[3].at, corners[0].at)) > 0;
    shell->vertices[0] = corners[inverted ? 1 : 0];
    shell->vertices[1] = corners[inverted ? 0 : 1];
    shell->vertices[2] = corners[2];
    shell->vertices[3] = corners[3];
    shell->vertex_count = 4;
    shell->facet_count = 0;
    add_facet(shell, 0, 1, 2);
    add_facet(shell, 1, 0, 3);
    add_facet(shell, 2, 1, 3);
    add_facet(shell, 0, 2, 3);
}

/* A side that two replaced facets share is not on the horizon. */
static void toggle_side(horizon *rim, uint8_t from, uint8_t to) {
    for (uint32_t i = 0; i < rim->count; i++) {
        if (rim->sides[i].from == to && rim->sides[i].to == from) {
            rim->sides[i] = rim->sides[--rim->count];
            return;
        }
    }
    rim->sides[rim->count++] = (struct side){from, to};
}

/* Whether the horizon stays one loop with this facet inside it: it must share two sides, or one side and no more. */
static bool fits_horizon(const horizon *rim, const facet *next) {
    uint32_t shared_sides = 0, shared_corners = 0;
    for (uint32_t i = 0; i < rim->count; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            if (rim->sides[i].to != next->corners[k]) continue;
            shared_corners++;
            shared_sides += rim->sides[i].from == next->corners[(k + 1) % 3];
        }
    }
    return shared_sides > 0 && shared_corners == shared_sides + 1;
}

static void remove_facet(polytope *shell, uint32_t index, horizon *rim) {
    const facet old = shell->facets[index];
    shell->facets[index] = shell->facets[--shell->facet_count];
    for (uint32_t k = 0; k < 3; k++) {
        toggle_side(rim, old.corners[k], old.corners[(k + 1) % 3]);
    }
}

/* Replaces the facets that a new vertex is above, spreading out from one of them so that rounding cannot tear the
 * surface. Those that it is level with go too, lest a new facet have its corners in a line. */
static void expand(polytope *shell, uint32_t first, carom_difference_point vertex, double flatness) {
    horizon rim;
    rim.count = 0;
    remove_facet(shell, first, &rim);
    for (uint32_t before = 0; before != shell->facet_count;) {
        before = shell->facet_count;
        for (uint32_t i = shell->facet_count; i-- > 0;) {
            const facet *next = &shell->facets[i];
            if (d3_dot(next->normal, vertex.at) - next->offset > -flatness && fits_horizon(&rim, next)) {
                remove_facet(shell, i, &rim);
            }
        }
    }
    const uint8_t apex = (uint8_t)shell->vertex_count++;
    shell->vertices[apex] = vertex;
    for (uint32_t i = 0; i < rim.count; i++) {
        add_facet(shell, rim.sides[i].from, rim.sides[i].to, apex);
    }
}

static uint32_t nearest_facet(const polytope *shell) {
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < shell->facet_count; i++) {
        if (shell->facets[i].offset < shell->facets[nearest].offset) nearest = i;
    }
    return nearest;
}

/* The point of a facet that is nearest `foot`, measured from there. */
static carom_difference_point nearest_on_facet(const polytope *shell, const facet *side, double3 foot) {
    carom_simplex triangle = {.count = 3};
    for (uint32_t k = 0; k < 3; k++) {
        triangle.corners[k] = shell->vertices[side->corners[k]];
        triangle.corners[k].at = d3_sub(triangle.corners[k].at, foot);
    }
    return carom_simplex_shrink(&triangle);
}

/* A flat side of the difference is several facets, and the way out leads through only one of them. */
static carom_way_out way_through(const polytope *shell, const facet *side, double tolerance) {
    const double3 foot = d3_scale(side->normal, side->offset);
    carom_difference_point best = nearest_on_facet(shell, side, foot);
    for (uint32_t i = 0; i < shell->facet_count; i++) {
        if (shell->facets[i].offset > side->offset + tolerance) continue;
        const carom_difference_point other = nearest_on_facet(shell, &shell->facets[i], foot);
        if (d3_length2(other.at) < d3_length2(best.at)) best = other;
    }
    return (carom_way_out){side->normal, {foot, best.on_a}};
}

/* Some direction at right angles to a point, a segment or a triangle. */
static double3 direction_off(const carom_simplex *simplex) {
    if (simplex->count == 1) return (double3){0, 1, 0};
    const double3 span = d3_sub(simplex->corners[1].at, simplex->corners[0].at);
    if (simplex->count == 3) return d3_unit(d3_cross(span, d3_sub(simplex->corners[2].at, simplex->corners[0].at)));
    return d3_unit(fabs(span.x) > fabs(span.y) ? (double3){span.z, 0, -span.x} : (double3){0, span.z, -span.y});
}

carom_way_out carom_difference_way_out(const carom_difference *difference, carom_simplex simplex) {
    const double tolerance = difference->tolerance;
    carom_simplex seed = simplex;
    while (simplex.count < 4) {
        const double3 direction = direction_off(&simplex);
        const carom_difference_point furthest = carom_difference_support(difference, direction);
        /* The origin is on the surface, as it always is when the difference has no volume. */
        if (d3_dot(furthest.at, direction) <= tolerance) return (carom_way_out){direction, carom_simplex_shrink(&seed)};
        simplex.corners[simplex.count++] = furthest;
    }

    polytope shell;
    begin_polytope(&shell, &simplex);
    for (uint32_t index = nearest_facet(&shell);;) {
        const facet nearest = shell.facets[index];
        const carom_difference_point furthest = carom_difference_support(difference, nearest.normal);
        const bool on_surface = d3_dot(furthest.at, nearest.normal) - nearest.offset <= tolerance;
        if (on_surface || shell.vertex_count == MOST_VERTICES) return way_through(&shell, &nearest, tolerance);

        expand(&shell, index, furthest, 1e-6 * tolerance);
        index = nearest_facet(&shell);
        /* The polytope only grows, unless rounding has turned a sliver inside out. */
        if (shell.facets[index].offset < nearest.offset - 1e3 * tolerance) {
            return way_through(&shell, &nearest, tolerance);
        }
    }
}
