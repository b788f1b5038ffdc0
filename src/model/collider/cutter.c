/* Planes are drawn from the shard's own faces and edges where it is hollow, and from the axes. The best is then nudged
 * for as long as that helps. */
#include "model/collider/cutter.h"

#include "model/intern.h"

enum {
    SOUNDINGS = 160,     /* points on a shard at which its depth below the hull is measured */
    TRIAL_VERTICES = 22, /* of the rough hulls by which a cut is judged */
    LID_SAMPLES = 16,    /* points on the face that a cut makes */
    DRAWS = 7,           /* soundings from which planes are drawn, three from each */
    NUDGES = 12,         /* tries at moving the best plane, in opposite pairs */
};

#define HAIR 2e-5f /* a cut along a face clears it by this, so that the whole face goes with the solid behind it */

typedef struct choice {
    carom_plane cut;
    float cost;
} choice;

void carom_cutter_free(carom_cutter *cutter) {
    carom_free(cutter->heap, &cutter->points);
    carom_free(cutter->heap, &cutter->edges);
    carom_free(cutter->heap, &cutter->spare_edges);
    carom_free(cutter->heap, &cutter->heights);
    carom_free(cutter->heap, &cutter->seeds[0]);
    carom_free(cutter->heap, &cutter->seeds[1]);
    carom_free(cutter->heap, &cutter->soundings);
}

bool carom_cutter_wrap(carom_cutter *cutter, const carom_shard *shard, uint32_t vertex_limit, carom_polytope *hull) {
    if (!carom_resize(cutter->heap, &cutter->seeds[0], 3 * shard->count)) return false;
    for (size_t i = 0; i < 3 * shard->count; i++) {
        cutter->seeds[0].items[i] = (carom_seed){.point = shard->items[i / 3].corners[i % 3]};
    }
    carom_polytope_build(hull, cutter->seeds[0].items, 3 * shard->count, vertex_limit, CAROM_SLIVER);
    return true;
}

/* Lists each point and edge once. */
static bool find_edges(carom_cutter *cutter, const carom_shard *shard) {
    carom_heap *heap = cutter->heap;
    carom_intern places = {.item_size = sizeof(vec3s)};
    bool done = carom_resize(heap, &cutter->edges, 3 * shard->count);
    for (size_t i = 0; done && i < shard->count; i++) {
        uint32_t numbers[3] = {0};
        for (int k = 0; done && k < 3; k++) {
            done = carom_intern_add_point(&places, shard->items[i].corners[k], &numbers[k]);
        }
        for (size_t k = 0; k < 3; k++) {
            const uint64_t a = numbers[k], b = numbers[(k + 1) % 3];
            cutter->edges.items[3 * i + k] = a < b ? a << 32 | b : b << 32 | a;
        }
    }
    done = done && carom_array_assign(heap, &cutter->points.untyped, sizeof(vec3s), &places.distinct) &&
           carom_sort_unique_keys(heap, &cutter->edges, &cutter->spare_edges);
    carom_intern_free(&places);
    const size_t most_seeds = cutter->points.count + cutter->edges.count;
    return done && carom_resize(heap, &cutter->heights, cutter->points.count) &&
           carom_reserve(heap, &cutter->seeds[0], most_seeds) && carom_reserve(heap, &cutter->seeds[1], most_seeds);
}

/* Tries both sides of the surface: a sheet has air on both, and a face that is buried on neither. */
static bool sound_at(carom_cutter *cutter, const carom_polytope *hull, vec3s point, vec3s normal, uint32_t facet) {
    for (int side = -1; side <= 1; side += 2) {
        const vec3s direction = v3_scale(normal, (float)side);
        vec3s outwards;
        const float clearance = carom_solid_distance(cutter->solid, v3_add_scaled(point, direction, 2e-4f), &outwards);
        if (clearance == 0 || v3_dot(outwards, direction) < -0.5f) continue;
        const carom_sounding sounding = {point, direction, carom_polytope_exit(hull, point, direction), facet};
        if (!carom_add_item(cutter->heap, &cutter->soundings, sounding)) return false;
    }
    return true;
}

static bool take_soundings(carom_cutter *cutter, const carom_shard *shard, const carom_polytope *hull) {
    float area = FLT_MIN;
    for (size_t i = 0; i < shard->count; i++) {
        area += triangle_area(shard->items[i].corners);
    }
    cutter->soundings.count = 0;
    cutter->sounding_area = area / (float)SOUNDINGS;
    carom_dealer dealer = {SOUNDINGS / (double)area, 0.5};
    for (uint32_t i = 0, taken = 0; i < shard->count; i++) {
        const vec3s *corners = shard->items[i].corners, across = triangle_area_vector(corners);
        for (uint32_t share = dealer_share(&dealer, v3_length(across)); share > 0; share--) {
            const vec3s point = triangle_point(corners, triangle_spread(taken++));
            if (!sound_at(cutter, hull, point, v3_unit_or(across, v3(0, 1, 0)), i)) return false;
        }
    }
    float sum = 1e-6f, squares = 1e-10f;
    for (size_t i = 0; i < cutter->soundings.count; i++) {
        sum += cutter->soundings.items[i].depth;
        squares += square(cutter->soundings.items[i].depth);
    }
    cutter->usual_depth = squares / sum;
    return true;
}

/* False if the plane misses the shard. */
static bool wrap_halves(carom_cutter *cutter, carom_plane cut) {
    const vec3s *points = cutter->points.items;
    float *heights = cutter->heights.items;
    cutter->seeds[0].count = cutter->seeds[1].count = 0;
    for (size_t i = 0; i < cutter->points.count; i++) {
        heights[i] = carom_cut_height(cut, points[i]);
        carom_append(&cutter->seeds[heights[i] > 0], (carom_seed){.point = points[i]});
    }
    if (cutter->seeds[0].count == 0 || cutter->seeds[1].count == 0) return false;
    for (size_t i = 0; i < cutter->edges.count; i++) {
        const uint32_t a = (uint32_t)(cutter->edges.items[i] >> 32), b = (uint32_t)cutter->edges.items[i];
        if ((heights[a] > 0) == (heights[b] > 0)) continue;
        const carom_seed crossing = {.point = carom_cut_crossing(points[a], heights[a], points[b], heights[b])};
        carom_append(&cutter->seeds[0], crossing);
        carom_append(&cutter->seeds[1], crossing);
    }
    for (int side = 0; side < 2; side++) {
        carom_polytope_build(&cutter->hulls[side], cutter->seeds[side].items, cutter->seeds[side].count, TRIAL_VERTICES,
                             CAROM_SLIVER);
    }
    return true;
}

/* The overshoot of the face that a cut gives a hull. */
static float lid_overshoot(carom_cutter *cutter, const carom_polytope *hull, vec3s normal) {
    float areas[CAROM_POLYTOPE_FACES], total = 0, sum = 0;
    vec3s corners[3], outwards;
    for (uint32_t face = 0; face < hull->face_count; face++) {
        carom_polytope_corners(hull, face, corners);
        areas[face] = v3_dot(carom_polytope_normal(hull, face), normal) > 0.98f ? triangle_area(corners) : 0;
        total += areas[face];
    }
    if (total == 0) return 0;
    carom_dealer dealer = {LID_SAMPLES / (double)total, 0.5};
    for (uint32_t face = 0, taken = 0; face < hull->face_count; face++) {
        for (uint32_t share = dealer_share(&dealer, areas[face]); share > 0; share--) {
            carom_polytope_corners(hull, face, corners);
            sum += carom_solid_distance(cutter->solid, triangle_point(corners, triangle_spread(taken++)), &outwards);
        }
    }
    return sum * total / (float)LID_SAMPLES;
}

/* The hulls' volume alone sees no gain in any first cut through a cup or a box. The depth of the surface below the
 * hulls does; and as it levels off, finishing one wall counts for more than halving the depth of two. Lids count too,
 * or a bowl would be sliced into rings. */
static float cost_of(carom_cutter *cutter, carom_plane cut) {
    if (!wrap_halves(cutter, cut)) return FLT_MAX;
    float buried = 0;
    for (size_t i = 0; i < cutter->soundings.count; i++) {
        const carom_sounding *at = &cutter->soundings.items[i];
        if (at->depth <= CAROM_SLIVER) continue;
        const carom_polytope *hull = &cutter->hulls[carom_cut_height(cut, at->point) > 0];
        const float depth = carom_polytope_exit(hull, at->point, at->outwards);
        buried += depth * cutter->usual_depth / (depth + cutter->usual_depth);
    }
    const float volume = carom_polytope_volume(&cutter->hulls[0]) + carom_polytope_volume(&cutter->hulls[1]);
    const float lids = lid_overshoot(cutter, &cutter->hulls[0], cut.normal) +
                       lid_overshoot(cutter, &cutter->hulls[1], v3_negate(cut.normal));
    return volume + 0.6f * buried * cutter->sounding_area + 0.7f * lids;
}

static carom_plane cut_through(vec3s point, vec3s direction) {
    const vec3s normal = v3_unit_or(direction, v3(1, 0, 0));
    return (carom_plane){normal, v3_dot(normal, point)};
}

/* A `handicap` above 1 keeps a cut that follows the model from losing to one that is better only by chance. */
static bool try_cut(carom_cutter *cutter, carom_plane cut, float handicap, choice *best) {
    const float cost = cost_of(cutter, cut);
    if (cost == FLT_MAX || cost * handicap >= best->cost) return false;
    *best = (choice){cut, cost};
    return true;
}

/* The sounding that lies a share of the way through the sum of their depths. */
static const carom_sounding *sounding_by_depth(const carom_cutter *cutter, float share) {
    float remaining = 0;
    for (size_t i = 0; i < cutter->soundings.count; i++) {
        remaining += share * cutter->soundings.items[i].depth;
    }
    const carom_sounding *at = cutter->soundings.items, *last = at + cutter->soundings.count - 1;
    for (; at < last && remaining >= at->depth; at++) {
        remaining -= at->depth;
    }
    return at;
}

static void try_own_planes(carom_cutter *cutter, const carom_shard *shard, choice *best) {
    for (uint32_t draw = 0; draw < DRAWS && cutter->soundings.count > 0; draw++) {
        const carom_sounding *at = sounding_by_depth(cutter, ((float)draw + dice_share(&cutter->dice)) / (float)DRAWS);
        try_cut(cutter, cut_through(v3_add_scaled(at->point, at->outwards, HAIR), at->outwards), 1, best);

        const vec3s *corners = shard->items[at->facet].corners;
        const uint32_t side = dice_bits(&cutter->dice) % 3;
        const vec3s edge = v3_sub(corners[(side + 1) % 3], corners[side]);
        try_cut(cutter, cut_through(corners[side], v3_cross(edge, at->outwards)), 1.01f, best);

        /* Where two soundings face different ways, a crease or a bend lies between them. */
        const carom_sounding *other = sounding_by_depth(cutter, dice_share(&cutter->dice));
        const vec3s between = v3_scale(v3_add(at->point, other->point), 0.5f);
        const vec3s apart = draw % 2 ? v3_sub(at->outwards, other->outwards) : v3_sub(at->point, other->point);
        try_cut(cutter, cut_through(between, apart), 1.01f, best);
    }
}

static void try_axes(carom_cutter *cutter, carom_aabb bounds, choice *best) {
    for (int axis = 0; axis < 3; axis++) {
        for (int quarter = 1; quarter < 4; quarter++) {
            vec3s normal = v3_zero();
            normal.raw[axis] = 1;
            const vec3s point = v3_add_scaled(bounds.min, aabb_size(bounds), (float)quarter / 4);
            try_cut(cutter, cut_through(point, normal), 1.01f, best);
        }
    }
}

/* The middle of the plane's section through the shard, about which to turn it. */
static vec3s pivot_of(const carom_cutter *cutter, carom_plane cut) {
    vec3s sum = v3_zero();
    float total = FLT_MIN;
    for (size_t i = 0; i < cutter->points.count; i++) {
        const float weight = 1 / (square(carom_cut_height(cut, cutter->points.items[i])) + 1e-4f);
        sum = v3_add_scaled(sum, cutter->points.items[i], weight);
        total += weight;
    }
    const vec3s middle = v3_scale(sum, 1 / total);
    return v3_add_scaled(middle, cut.normal, -carom_cut_height(cut, middle));
}

static void nudge(carom_cutter *cutter, float size, choice *best) {
    float step = 0.35f;
    for (uint32_t i = 0; i < NUDGES; i += 2) {
        const vec3s pivot = pivot_of(cutter, best->cut), normal = best->cut.normal;
        const vec3s turn = v3_scale(dice_vector(&cutter->dice), i % 6 == 0 ? 0 : step);
        const float shift = step * size * (i % 6 == 0 ? 0.2f : 0.1f * (2 * dice_share(&cutter->dice) - 1));
        bool helped = false;
        for (int way = -1; way <= 1 && !helped; way += 2) {
            const vec3s point = v3_add_scaled(pivot, normal, (float)way * shift);
            helped = try_cut(cutter, cut_through(point, v3_add_scaled(normal, turn, (float)way)), 1.002f, best);
        }
        if (!helped) step *= 0.75f;
    }
}

bool carom_cutter_divide(carom_cutter *cutter, const carom_shard *shard, carom_shard halves[2]) {
    carom_polytope *whole = &cutter->hulls[0];
    if (!carom_cutter_wrap(cutter, shard, 2 * TRIAL_VERTICES, whole) || !take_soundings(cutter, shard, whole) ||
        !find_edges(cutter, shard)) {
        return false;
    }
    const carom_aabb bounds = whole->bounds;
    choice best = {.cost = FLT_MAX};
    try_own_planes(cutter, shard, &best);
    try_axes(cutter, bounds, &best);
    if (best.cost == FLT_MAX) return true;
    nudge(cutter, v3_length(aabb_size(bounds)), &best);
    return carom_shard_cut(cutter->heap, shard, best.cut, halves);
}
