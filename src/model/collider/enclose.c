/* Every triangle, or each scrap of one that spans parts, is given to the part that most nearly holds it. A hull that
 * holds a scrap's corners holds all of it. Hulls grow first by moving single faces, which adds little, and last by
 * scaling, which cannot fail. */
#include "model/collider/layout.h"

enum { MOST_PUSHES = 200, TRIANGLES_PER_REPORT = 4096 };

#define LEAST_SCRAP 0.004f /* in length */
#define MARGIN 2e-5f       /* well above the rounding in the hulls' planes */

typedef struct enclosure {
    carom_layout *layout;
    carom_points charges[CAROM_MAX_PARTS]; /* what each part must hold */
    size_t guess;
} enclosure;

/* How far the worst corner is outside, or `limit` if that is less. */
static float shortfall(const carom_polytope *hull, const vec3s corners[3], float limit) {
    float worst = 0;
    for (int k = 0; k < 3; k++) {
        carom_foothold nearest;
        if (!carom_polytope_nearest(hull, corners[k], limit, &nearest)) return limit;
        worst = max_of(worst, nearest.distance);
    }
    return worst;
}

static float choose_part(enclosure *fence, const vec3s corners[3]) {
    const size_t count = fence->layout->parts.count, first = fence->guess;
    float least = CAROM_FAR_OFF;
    for (size_t i = 0; i < count && least > MARGIN; i++) {
        const float distance = shortfall(&fence->layout->parts.items[(first + i) % count]->draft.hull, corners, least);
        if (distance >= least) continue;
        least = distance;
        fence->guess = (first + i) % count;
    }
    return least;
}

static bool assign(enclosure *fence, const vec3s corners[3]) {
    int longest = 0;
    float length = 0;
    for (int k = 0; k < 3; k++) {
        const float side = v3_length(v3_sub(corners[(k + 1) % 3], corners[k]));
        longest = side > length ? k : longest;
        length = max_of(length, side);
    }
    if (choose_part(fence, corners) > 4 * MARGIN && length > LEAST_SCRAP) {
        const vec3s from = corners[longest], to = corners[(longest + 1) % 3], apex = corners[(longest + 2) % 3];
        const vec3s middle = v3_scale(v3_add(from, to), 0.5f);
        return assign(fence, (vec3s[]){from, middle, apex}) && assign(fence, (vec3s[]){middle, to, apex});
    }
    carom_points *charges = &fence->charges[fence->guess];
    if (!carom_reserve_more(fence->layout->heap, charges, 3)) return false;
    for (int k = 0; k < 3; k++) {
        carom_append(charges, corners[k]);
    }
    return true;
}

static void rebuild(carom_polytope *hull, const vec3s *moves, const vec3s *extra, uint32_t limit) {
    carom_seed seeds[CAROM_MAX_PART_VERTICES];
    uint32_t count = 0;
    for (; count < hull->vertex_count; count++) {
        seeds[count] = (carom_seed){.point = v3_add(hull->vertices[count], moves[count])};
    }
    if (extra) seeds[count++] = (carom_seed){.point = *extra};
    const bool thickened = hull->thickened;
    carom_polytope_build(hull, seeds, count, limit, 0);
    hull->thickened |= thickened;
}

/* Moves the place that is nearest to the furthest point out to it. False if no point is outside. */
static bool push_out(carom_polytope *hull, const vec3s *points, size_t count, uint32_t limit) {
    carom_foothold worst = {.distance = MARGIN};
    const vec3s *furthest = NULL;
    for (size_t i = 0; i < count; i++) {
        carom_foothold nearest;
        if (!carom_polytope_nearest(hull, points[i], CAROM_FAR_OFF, &nearest) || nearest.distance <= worst.distance)
            continue;
        worst = nearest;
        furthest = &points[i];
    }
    if (!furthest) return false;
    vec3s moves[CAROM_MAX_PART_VERTICES] = {0};
    const bool has_spare = hull->vertex_count < limit;
    for (int k = 0; k < 3 && !has_spare; k++) {
        const float share = 1.1f * worst.weights.raw[k] / v3_length2(worst.weights);
        moves[hull->faces[worst.face][k]] = v3_scale(v3_sub(*furthest, worst.point), share);
    }
    rebuild(hull, moves, has_spare ? furthest : NULL, limit);
    return true;
}

/* About the mean of its vertices, until every point is `margin` inside. */
static void scale_to_hold(carom_polytope *hull, const carom_points *points, float margin) {
    vec3s center = v3_zero();
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        center = v3_add_scaled(center, hull->vertices[i], 1 / (float)hull->vertex_count);
    }
    float scale = 1;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        const vec3s normal = carom_polytope_normal(hull, face);
        float reach = 0;
        for (size_t i = 0; i < points->count; i++) {
            reach = max_of(reach, v3_dot(normal, v3_sub(points->items[i], center)));
        }
        const float depth = v3_dot(normal, v3_sub(hull->vertices[hull->faces[face][0]], center));
        scale = max_of(scale, (reach + margin) / max_of(depth, 1e-7f));
    }
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        hull->vertices[i] = v3_add_scaled(center, v3_sub(hull->vertices[i], center), scale);
    }
}

static void grow(carom_layout *layout, carom_polytope *hull, carom_points *charges) {
    /* Those that are not well inside come first, and only they steer the pushing. */
    size_t outside = 0;
    for (size_t i = 0; i < charges->count; i++) {
        const vec3s point = charges->items[i];
        if (carom_polytope_holds(hull, point, -1e-3f)) continue;
        charges->items[i] = charges->items[outside];
        charges->items[outside++] = point;
    }
    int pushes = 0;
    while (pushes < MOST_PUSHES && push_out(hull, charges->items, outside, layout->options.max_vertices)) {
        pushes++;
    }
    const carom_surface *surface = layout->solid->surface;
    const double rounding = FLT_EPSILON * (d3_length(surface->center) / surface->diagonal + 1);
    scale_to_hold(hull, charges, 4e-6f + 2 * (float)rounding);
}

bool carom_layout_enclose(carom_layout *layout) {
    const carom_surface *surface = layout->solid->surface;
    enclosure fence = {.layout = layout};
    bool done = true;
    for (size_t i = 0; done && i < carom_surface_triangle_count(surface); i++) {
        vec3s corners[3];
        carom_surface_triangle(surface, i, corners);
        done = assign(&fence, corners) && (i % TRIANGLES_PER_REPORT != 0 || carom_layout_report(layout, 0));
    }
    for (size_t i = 0; i < layout->parts.count; i++) {
        done = done && carom_layout_report(layout, 0);
        if (done) grow(layout, &layout->parts.items[i]->draft.hull, &fence.charges[i]);
        carom_free(layout->heap, &fence.charges[i]);
    }
    return done;
}
