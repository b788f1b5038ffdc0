/* Shards: the portions of a surface that the parts stand for, as loose triangles. */
#ifndef CAROM_MODEL_COLLIDER_SHARD_H
#define CAROM_MODEL_COLLIDER_SHARD_H

#include "geometry/convex.h"
#include "model/collider/surface.h"

typedef struct carom_facet {
    vec3s corners[3];
} carom_facet;

typedef CAROM_ARRAY(carom_facet) carom_shard;
typedef CAROM_ARRAY(carom_shard) carom_shards;

/* All of these are false when out of memory. */

/* The connected pieces of the surface once it is simplified to `budget` triangles, the largest first. If there are
 * more than `most`, the smallest share the last shard. */
bool carom_shards_of_surface(carom_heap *heap, const carom_surface *surface, size_t budget, size_t most,
                             carom_shards *shards);

bool carom_shard_append(carom_heap *heap, carom_shard *shard, const carom_shard *more);

/* Appends what is behind the plane to halves[0], and the rest to halves[1]. */
bool carom_shard_cut(carom_heap *heap, const carom_shard *shard, carom_plane cut, carom_shard halves[2]);

static inline float carom_cut_height(carom_plane cut, vec3s point) {
    return v3_dot(cut.normal, point) - cut.offset;
}

/* Where an edge whose ends are on opposite sides meets a plane: the same bits from either end. */
static inline vec3s carom_cut_crossing(vec3s a, float a_height, vec3s b, float b_height) {
    const float share = 1 / (b_height - a_height);
    return v3_add(v3_scale(a, b_height * share), v3_scale(b, -a_height * share));
}

#endif
