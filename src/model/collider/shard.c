#include "model/collider/shard.h"

#include <stdlib.h>
#include <string.h>

bool carom_shard_append(carom_heap *heap, carom_shard *shard, const carom_shard *more) {
    if (!carom_reserve_more(heap, shard, more->count)) return false;
    for (size_t i = 0; i < more->count; i++) {
        carom_append(shard, more->items[i]);
    }
    return true;
}

bool carom_shard_cut(carom_heap *heap, const carom_shard *shard, carom_plane cut, carom_shard halves[2]) {
    for (size_t i = 0; i < shard->count; i++) {
        vec3s polygons[2][4];
        int counts[2] = {0};
        for (int k = 0; k < 3; k++) {
            const vec3s from = shard->items[i].corners[k], to = shard->items[i].corners[(k + 1) % 3];
            const float from_height = carom_cut_height(cut, from), to_height = carom_cut_height(cut, to);
            const int side = from_height > 0;
            polygons[side][counts[side]++] = from;
            if ((to_height > 0) == side) continue;
            polygons[0][counts[0]++] = polygons[1][counts[1]++] = carom_cut_crossing(from, from_height, to, to_height);
        }
        for (int side = 0; side < 2; side++) {
            for (int k = 2; k < counts[side]; k++) {
                const carom_facet facet = {{polygons[side][0], polygons[side][k - 1], polygons[side][k]}};
                if (!carom_add_item(heap, &halves[side], facet)) return false;
            }
        }
    }
    return true;
}

/* ---- Connected pieces ---- */

/* A run of `order`. */
typedef struct piece {
    uint32_t first, count;
    float area;
} piece;

typedef struct piece_finder {
    const carom_surface *surface;
    carom_indices corners, matches;
    carom_indices order; /* of the triangles, piece by piece */
    carom_bytes seen;
    CAROM_ARRAY(piece) pieces;
} piece_finder;

static carom_facet facet_of(const piece_finder *finder, uint32_t triangle) {
    const uint32_t *corners = &finder->corners.items[3 * triangle];
    const vec3s *points = finder->surface->points.items;
    return (carom_facet){{points[corners[0]], points[corners[1]], points[corners[2]]}};
}

static void visit(piece_finder *finder, uint32_t triangle) {
    if (!finder->seen.items[triangle]) carom_append(&finder->order, triangle);
    finder->seen.items[triangle] = true;
}

/* An edge of more than two triangles joins nothing, so boxes that touch along one stay apart. */
static piece gather_piece(piece_finder *finder, uint32_t start) {
    piece found = {.first = (uint32_t)finder->order.count};
    visit(finder, start);
    for (; found.first + found.count < finder->order.count; found.count++) {
        const uint32_t triangle = finder->order.items[found.first + found.count];
        const carom_facet facet = facet_of(finder, triangle);
        found.area += triangle_area(facet.corners);
        for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
            if (finder->matches.items[side] != CAROM_NONE) visit(finder, finder->matches.items[side] / 3);
        }
    }
    return found;
}

static int larger_first(const void *left, const void *right) {
    const piece *a = left, *b = right;
    if (a->area != b->area) return a->area > b->area ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

static bool find_pieces(carom_heap *heap, piece_finder *finder) {
    const size_t count = finder->corners.count / 3;
    if (!carom_match_sides(heap, &finder->corners, finder->surface->points.count, &finder->matches) ||
        !carom_reserve(heap, &finder->order, count) || !carom_resize(heap, &finder->seen, count)) {
        return false;
    }
    memset(finder->seen.items, 0, count);
    for (uint32_t triangle = 0; triangle < count; triangle++) {
        if (finder->seen.items[triangle]) continue;
        const piece found = gather_piece(finder, triangle);
        if (!carom_add_item(heap, &finder->pieces, found)) return false;
    }
    qsort(finder->pieces.items, finder->pieces.count, sizeof(piece), larger_first);
    return true;
}

static bool deal_pieces(carom_heap *heap, const piece_finder *finder, size_t most, carom_shards *shards) {
    for (size_t i = 0; i < finder->pieces.count; i++) {
        if (i < most && !carom_add_item(heap, shards, (carom_shard){0})) return false;
        const piece run = finder->pieces.items[i];
        for (uint32_t k = run.first; k < run.first + run.count; k++) {
            const carom_facet facet = facet_of(finder, finder->order.items[k]);
            if (!carom_add_item(heap, &shards->items[shards->count - 1], facet)) return false;
        }
    }
    return true;
}

bool carom_shards_of_surface(carom_heap *heap, const carom_surface *surface, size_t budget, size_t most,
                             carom_shards *shards) {
    piece_finder finder = {.surface = surface};
    const bool done = carom_surface_simplify(heap, surface, budget, &finder.corners) &&
                      (finder.corners.count > 0 || carom_assign(heap, &finder.corners, &surface->corners)) &&
                      find_pieces(heap, &finder) && deal_pieces(heap, &finder, most, shards);
    carom_free(heap, &finder.corners);
    carom_free(heap, &finder.matches);
    carom_free(heap, &finder.order);
    carom_free(heap, &finder.seen);
    carom_free(heap, &finder.pieces);
    return done;
}
