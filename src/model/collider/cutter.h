/* Finds the plane that best cuts a shard into two that are nearer to convex. */
#ifndef CAROM_MODEL_COLLIDER_CUTTER_H
#define CAROM_MODEL_COLLIDER_CUTTER_H

#include "model/collider/dice.h"
#include "model/collider/polytope.h"
#include "model/collider/shard.h"
#include "model/collider/solid.h"

#define CAROM_SLIVER 6e-5f /* hulls ignore what sticks out by less, as a cut along a face leaves such slivers */

/* A place on a shard that faces the open air. */
typedef struct carom_sounding {
    vec3s point, outwards;
    float depth; /* from there outwards to the whole shard's hull */
    uint32_t facet;
} carom_sounding;

/* Set the first two fields and leave the rest zero. */
typedef struct carom_cutter {
    carom_heap *heap;
    carom_solid *solid;
    carom_dice dice;
    carom_points points;
    carom_keys edges; /* two indices of points each */
    carom_bytes spare_edges;
    CAROM_ARRAY(float) heights;
    CAROM_ARRAY(carom_seed) seeds[2];
    CAROM_ARRAY(carom_sounding) soundings;
    float sounding_area, usual_depth;
    carom_polytope hulls[2];
} carom_cutter;

/* Appends to the halves, one of which stays empty if no plane divides the shard. False when out of memory. */
bool carom_cutter_divide(carom_cutter *cutter, const carom_shard *shard, carom_shard halves[2]);

/* The hull of a shard that is not empty. False when out of memory. */
bool carom_cutter_wrap(carom_cutter *cutter, const carom_shard *shard, uint32_t vertex_limit, carom_polytope *hull);

void carom_cutter_free(carom_cutter *cutter);

#endif
