/* A node is inside if it passes two tests. Most of the six rays along the axes must leave it wound about by the
 * surface, which holds whichever way that faces and in spite of holes. And a ball as wide as the least opening must be
 * unable to get to it from outside: the ball passes anything but the rims of holes, and its centre passes no triangle.
 * So cracks are closed, a lidless box is open, and a bottle with true walls is hollow however narrow its neck. */
#include "model/collider/lattice.h"

#include <string.h>

#include <cglm/struct/vec3.h>

#include "geometry/aabb.h"

enum { NODE_BUDGET = 400000, MOST_STEPS = 400, LEAST_VOTES = 4 };

#define LEAST_OPENING 0.1f /* of the model's longest side */

typedef struct survey {
    carom_heap *heap;
    const carom_surface *surface;
    carom_lattice *lattice;
    CAROM_ARRAY(int16_t) crossings; /* along one axis, after each node: those facing forwards less those facing back */
    carom_bytes votes;
    CAROM_ARRAY(float) clearances; /* from the nearest rim, up to the ball's radius */
    carom_indices queue, ball_centers;
    float radius;
} survey;

static size_t lay_out(carom_lattice *lattice, carom_aabb bounds, float spacing) {
    /* Odd margins keep the nodes off the round numbers at which models have their faces. */
    const vec3s margins = v3(1.3719f, 1.4387f, 1.6173f);
    lattice->spacing = spacing;
    lattice->origin = v3_add_scaled(bounds.min, margins, -spacing);
    size_t total = 1;
    for (int axis = 0; axis < 3; axis++) {
        lattice->counts[axis] = (uint32_t)(aabb_size(bounds).raw[axis] / spacing) + 5;
        lattice->strides[axis] = (uint32_t)total;
        total *= lattice->counts[axis];
    }
    return total;
}

/* Twice the area that an edge spans with a point, seen along an axis. It is the same but for its sign from the
 * triangle on the other side, so no line slips between the two. */
static double edge_span(vec3s from, vec3s to, int u, int v, double at_u, double at_v) {
    return (from.raw[u] - at_u) * (to.raw[v] - at_v) - (from.raw[v] - at_v) * (to.raw[u] - at_u);
}

/* Notes where a triangle, given in steps of the lattice, meets the lines along an axis. */
static void cross_lines(survey *site, const vec3s corners[3], int axis) {
    carom_lattice *lattice = site->lattice;
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const vec3s low = v3_min(corners[0], v3_min(corners[1], corners[2]));
    const vec3s high = v3_max(corners[0], v3_max(corners[1], corners[2]));
    for (uint32_t j = (uint32_t)low.raw[v]; j <= (uint32_t)high.raw[v]; j++) {
        for (uint32_t i = (uint32_t)low.raw[u]; i <= (uint32_t)high.raw[u]; i++) {
            const double at_u = i + 1.1e-7, at_v = j + 1.7e-7; /* never quite on an edge */
            const double a = edge_span(corners[1], corners[2], u, v, at_u, at_v);
            const double b = edge_span(corners[2], corners[0], u, v, at_u, at_v);
            const double c = edge_span(corners[0], corners[1], u, v, at_u, at_v);
            if (!(a > 0 && b > 0 && c > 0) && !(a < 0 && b < 0 && c < 0)) continue;
            const double depth =
                (a * corners[0].raw[axis] + b * corners[1].raw[axis] + c * corners[2].raw[axis]) / (a + b + c);
            const uint32_t node =
                i * lattice->strides[u] + j * lattice->strides[v] + (uint32_t)depth * lattice->strides[axis];
            lattice->nodes.items[node] |= (uint8_t)(CAROM_NODE_WALLED << axis);
            site->crossings.items[node] = (int16_t)(site->crossings.items[node] + (a > 0 ? 1 : -1));
        }
    }
}

static void vote_along_line(survey *site, uint32_t first, int axis) {
    const uint32_t stride = site->lattice->strides[axis], end = first + stride * site->lattice->counts[axis];
    int total = 0, before = 0;
    for (uint32_t node = first; node < end; node += stride) {
        total += site->crossings.items[node];
    }
    for (uint32_t node = first; node < end; node += stride) {
        site->votes.items[node] = (uint8_t)(site->votes.items[node] + (before != 0) + (before != total));
        before += site->crossings.items[node];
    }
}

static void vote_along(survey *site, int axis) {
    const carom_lattice *lattice = site->lattice;
    memset(site->crossings.items, 0, site->crossings.count * sizeof(int16_t));
    for (size_t i = 0; i < carom_surface_triangle_count(site->surface); i++) {
        vec3s corners[3];
        carom_surface_triangle(site->surface, i, corners);
        for (int k = 0; k < 3; k++) {
            corners[k] = v3_scale(v3_sub(corners[k], lattice->origin), 1 / lattice->spacing);
        }
        cross_lines(site, corners, axis);
    }
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    for (uint32_t j = 0; j < lattice->counts[v]; j++) {
        for (uint32_t i = 0; i < lattice->counts[u]; i++) {
            vote_along_line(site, i * lattice->strides[u] + j * lattice->strides[v], axis);
        }
    }
}

/* ---- The ball ---- */

/* Sets the clearance to zero at the nodes along edges that have a triangle on one side only. */
static bool mark_rims(survey *site) {
    const carom_surface *surface = site->surface;
    const float spacing = site->lattice->spacing;
    carom_indices matches = {0};
    const bool done = carom_match_sides(site->heap, &surface->corners, surface->points.count, &matches);
    for (size_t side = 0; done && side < matches.count; side++) {
        if (matches.items[side] != CAROM_NONE) continue;
        const vec3s from = surface->points.items[surface->corners.items[side]];
        const vec3s span = v3_sub(surface->points.items[surface->corners.items[carom_side_end(side)]], from);
        const uint32_t steps = (uint32_t)(v3_length(span) / spacing) + 1;
        for (uint32_t i = 0; i <= steps; i++) {
            const vec3s point = v3_add_scaled(from, span, (float)i / (float)steps);
            site->clearances.items[carom_lattice_cell(site->lattice, v3_add(point, v3_all(spacing / 2)))] = 0;
        }
    }
    carom_free(site->heap, &matches);
    return done;
}

/* One pass of a distance transform, on squares of steps. */
static void spread_along_line(survey *site, uint32_t first, int axis) {
    const int count = (int)site->lattice->counts[axis], reach = (int)site->radius;
    const size_t stride = site->lattice->strides[axis];
    float *line = &site->clearances.items[first], before[MOST_STEPS + 8];
    for (int i = 0; i < count; i++) {
        before[i] = line[(size_t)i * stride];
    }
    for (int i = 0; i < count; i++) {
        if (before[i] >= square(site->radius)) continue;
        for (int k = i > reach ? i - reach : 0; k <= i + reach && k < count; k++) {
            line[(size_t)k * stride] = min_of(line[(size_t)k * stride], before[i] + square((float)(k - i)));
        }
    }
}

static bool find_clearances(survey *site) {
    const carom_lattice *lattice = site->lattice;
    for (size_t node = 0; node < site->clearances.count; node++) {
        site->clearances.items[node] = square(site->radius);
    }
    if (!mark_rims(site)) return false;
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (uint32_t j = 0; j < lattice->counts[v]; j++) {
            for (uint32_t i = 0; i < lattice->counts[u]; i++) {
                spread_along_line(site, i * lattice->strides[u] + j * lattice->strides[v], axis);
            }
        }
    }
    return true;
}

static void reach(survey *site, uint32_t node, uint32_t ball_center) {
    site->lattice->nodes.items[node] |= CAROM_NODE_REACHED;
    site->ball_centers.items[node] = ball_center;
    carom_append(&site->queue, node);
}

static bool has_room(const survey *site, uint32_t node) {
    return site->clearances.items[node] >= square(site->radius);
}

/* While `rolling`, the ball's centre moves on wherever it has room. After that, only the rest of the ball is added. */
static void try_neighbour(survey *site, uint32_t node, uint32_t neighbour, bool rolling) {
    const carom_lattice *lattice = site->lattice;
    if (lattice->nodes.items[neighbour] & CAROM_NODE_REACHED) return;
    if (rolling) {
        if (has_room(site, neighbour)) reach(site, neighbour, neighbour);
        return;
    }
    const uint32_t center = site->ball_centers.items[node];
    const vec3s offset = v3_sub(carom_lattice_place(lattice, neighbour), carom_lattice_place(lattice, center));
    if (v3_length(offset) <= (site->radius + 1) * lattice->spacing) reach(site, neighbour, center);
}

static void flood(survey *site, bool rolling) {
    const carom_lattice *lattice = site->lattice;
    const uint8_t *flags = lattice->nodes.items;
    for (size_t i = 0; i < site->queue.count; i++) {
        const uint32_t node = site->queue.items[i];
        for (int axis = 0; axis < 3; axis++) {
            /* A step off one side lands on the other, which is just as much outside. */
            const uint32_t stride = lattice->strides[axis], wall = (uint32_t)CAROM_NODE_WALLED << axis;
            if (node + stride < lattice->nodes.count && !(flags[node] & wall)) {
                try_neighbour(site, node, node + stride, rolling);
            }
            if (node >= stride && !(flags[node - stride] & wall)) try_neighbour(site, node, node - stride, rolling);
        }
    }
}

/* Starts the ball wherever it has room at the sides of the lattice. */
static void roll_in(survey *site) {
    const carom_lattice *lattice = site->lattice;
    for (int axis = 0; axis < 3; axis++) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        const uint32_t across = (lattice->counts[axis] - 1) * lattice->strides[axis];
        for (uint32_t j = 0; j < lattice->counts[v]; j++) {
            for (uint32_t i = 0; i < lattice->counts[u]; i++) {
                const uint32_t low = i * lattice->strides[u] + j * lattice->strides[v], high = low + across;
                try_neighbour(site, low, low, true);
                try_neighbour(site, high, high, true);
            }
        }
    }
    flood(site, true);
    flood(site, false);
}

static bool mark_inside(survey *site, uint8_t least_votes) {
    bool any = false;
    for (size_t node = 0; node < site->votes.count; node++) {
        uint8_t *flags = &site->lattice->nodes.items[node];
        if (*flags & CAROM_NODE_REACHED || site->votes.items[node] < least_votes) continue;
        if (least_votes == 0 && !has_room(site, (uint32_t)node)) continue;
        *flags |= CAROM_NODE_INSIDE;
        any = true;
    }
    return any;
}

static bool classify(survey *site) {
    memset(site->lattice->nodes.items, 0, site->lattice->nodes.count);
    memset(site->votes.items, 0, site->votes.count);
    for (int axis = 0; axis < 3; axis++) {
        vote_along(site, axis);
    }
    if (!find_clearances(site)) return false;
    roll_in(site);

    /* A surface that has every face twice, back to back, winds about nothing. */
    if (!mark_inside(site, LEAST_VOTES)) mark_inside(site, 0);
    return true;
}

bool carom_lattice_build(carom_heap *heap, const carom_surface *surface, carom_lattice *lattice) {
    const float longest = glms_vec3_max(aabb_size(surface->bounds));
    float spacing = longest / MOST_STEPS;
    while (lay_out(lattice, surface->bounds, spacing) > NODE_BUDGET) {
        spacing *= 1.03f;
    }
    const size_t count = lay_out(lattice, surface->bounds, spacing);

    /* The radius is in steps, less a little for the coarseness of the lattice. */
    survey site = {heap, surface, lattice, .radius = LEAST_OPENING / 2 * longest / spacing - 0.5f};
    const bool done = carom_resize(heap, &lattice->nodes, count) && carom_resize(heap, &site.crossings, count) &&
                      carom_resize(heap, &site.votes, count) && carom_resize(heap, &site.clearances, count) &&
                      carom_reserve(heap, &site.queue, count) && carom_resize(heap, &site.ball_centers, count) &&
                      classify(&site);
    carom_free(heap, &site.crossings);
    carom_free(heap, &site.votes);
    carom_free(heap, &site.clearances);
    carom_free(heap, &site.queue);
    carom_free(heap, &site.ball_centers);
    return done;
}
