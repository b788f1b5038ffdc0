/* The depth of an overlap, by the expanding polytope algorithm (van den Bergen, 2001). */
#include "geometry/simplex.h"

/* Flat shapes finish long before these. Curved ones that are deep inside each other stop within about 0.1%. */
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

/* The sides around the facets that a new vertex replaces. */
typedef struct horizon {
    struct side {
        uint8_t from, to;
    } sides[3 * MOST_FACETS];
    uint32_t count;
} horizon;

static facet facet_through(const polytope *shell, uint8_t i, uint8_t j, uint8_t k) {
    const double3 a = shell->vertices[i].at, b = shell->vertices[j].at, c = shell->vertices[k].at;
    const double3 normal = d3_unit(d3_cross(d3_sub(b, a), d3_sub(c, a)));
    return (facet){normal, d3_dot(normal, a), {i, j, k}};
}

static void add_facet(polytope *shell, uint8_t i, uint8_t j, uint8_t k) {
    shell->facets[shell->facet_count++] = facet_through(shell, i, j, k);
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

/* A vertex in a facet's plane replaces it too, so that no new facet has its corners in a line. */
static bool is_replaced_by(const facet *old, double3 vertex, double flatness) {
    return d3_dot(old->normal, vertex) - old->offset > -flatness;
}

/* False, with nothing changed, if there is no room or rounding has torn the horizon or would turn a facet inside out,
 * which shows as an offset below `least_offset`. */
static bool expand(polytope *shell, carom_difference_point vertex, double flatness, double least_offset) {
    horizon rim;
    rim.count = 0;
    uint32_t replaced = 0;
    for (uint32_t i = 0; i < shell->facet_count; i++) {
        const facet *old = &shell->facets[i];
        if (!is_replaced_by(old, vertex.at, flatness)) continue;
        replaced++;
        for (uint32_t k = 0; k < 3; k++) {
            toggle_side(&rim, old->corners[k], old->corners[(k + 1) % 3]);
        }
    }
    if (shell->vertex_count == MOST_VERTICES || rim.count < 3 || rim.count > replaced + 2) return false;

    const uint8_t apex = (uint8_t)shell->vertex_count;
    shell->vertices[apex] = vertex;
    facet added[MOST_FACETS + 2];
    for (uint32_t i = 0; i < rim.count; i++) {
        added[i] = facet_through(shell, rim.sides[i].from, rim.sides[i].to, apex);
        if (added[i].offset < least_offset) return false;
    }

    uint32_t kept = 0;
    for (uint32_t i = 0; i < shell->facet_count; i++) {
        if (!is_replaced_by(&shell->facets[i], vertex.at, flatness)) shell->facets[kept++] = shell->facets[i];
    }
    shell->facet_count = kept;
    shell->vertex_count++;
    for (uint32_t i = 0; i < rim.count; i++) {
        shell->facets[shell->facet_count++] = added[i];
    }
    return true;
}

static const facet *nearest_facet(const polytope *shell) {
    const facet *nearest = &shell->facets[0];
    for (uint32_t i = 1; i < shell->facet_count; i++) {
        if (shell->facets[i].offset < nearest->offset) nearest = &shell->facets[i];
    }
    return nearest;
}

/* A flat side of the difference is several facets, and the way out leads through only one of them. */
static carom_difference_point exit_through(const polytope *shell, const facet *side, double tolerance) {
    const double3 foot = d3_scale(side->normal, side->offset);
    carom_difference_point best = shell->vertices[side->corners[0]];
    double least_miss = DBL_MAX;
    for (uint32_t i = 0; i < shell->facet_count; i++) {
        if (shell->facets[i].offset > side->offset + tolerance) continue;
        carom_simplex triangle = {.count = 3};
        for (uint32_t k = 0; k < 3; k++) {
            triangle.corners[k] = shell->vertices[shell->facets[i].corners[k]];
            triangle.corners[k].at = d3_sub(triangle.corners[k].at, foot);
        }
        const carom_difference_point miss = carom_simplex_shrink(&triangle);
        if (d3_length2(miss.at) < least_miss) {
            least_miss = d3_length2(miss.at);
            best = (carom_difference_point){foot, miss.on_a};
        }
    }
    return best;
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
    for (;;) {
        const facet *nearest = nearest_facet(&shell);
        const carom_difference_point furthest = carom_difference_support(difference, nearest->normal);
        const bool on_surface = d3_dot(furthest.at, nearest->normal) - nearest->offset <= tolerance;
        if (on_surface || !expand(&shell, furthest, 1e-2 * tolerance, nearest->offset - 1e3 * tolerance)) {
            return (carom_way_out){nearest->normal, exit_through(&shell, nearest, tolerance)};
        }
    }
}
