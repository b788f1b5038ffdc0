/* Convex polyhedra, with coplanar faces merged. */
#ifndef CAROM_GEOMETRY_HULL_H
#define CAROM_GEOMETRY_HULL_H

#include "base/memory.h"
#include "geometry/float4.h"

typedef struct carom_hull_face {
    vec3s normal;
    float offset;          /* normal . x = offset on the face */
    uint32_t first, count; /* its run in `corners`, anticlockwise from outside */
} carom_hull_face;

typedef struct carom_hull_edge {
    uint32_t from, to;    /* vertices */
    uint32_t left, right; /* faces; it runs anticlockwise around the left one */
} carom_hull_edge;

/* An edge as seen from one of its ends. */
typedef struct carom_hull_spoke {
    vec3s direction; /* unit, away from that end */
    uint32_t edge;
} carom_hull_spoke;

typedef struct carom_face_block {
    vec3x4 normal;
    float4 offset;
} carom_face_block;

typedef struct carom_edge_block {
    vec3x4 start, span; /* from `start` to `start + span` */
    vec3x4 left, right; /* the normals of its faces */
    float4 flare;       /* 1 / cos of half the angle between them */
} carom_edge_block;

typedef struct carom_hull {
    uint32_t vertex_count, face_count, edge_count;
    const vec3s *vertices; /* in the order that they were given */
    const carom_hull_face *faces;
    const uint32_t *corners; /* vertex indices */
    const carom_hull_edge *edges;
    const carom_hull_spoke *spokes;
    const uint32_t *first_spoke; /* vertex i has those from first_spoke[i] up to first_spoke[i + 1] */

    /* The same, four to a block. The last block is padded with copies of its first item. */
    const vec3x4 *vertex_blocks;
    const carom_face_block *face_blocks;
    const carom_edge_block *edge_blocks;

    vec3s center;                     /* of its volume */
    float inner_radius, outer_radius; /* of the spheres about the centre that fit inside it and around it */
} carom_hull;

/* Returns NULL, with the cause, if the points are not finite or span no volume. A hull made from a hull's vertices is
 * the same to the bit. */
carom_hull *carom_hull_create(carom_heap *heap, const vec3s *points, size_t count, carom_error *error);
void carom_hull_destroy(carom_heap *heap, carom_hull *hull);

/* The vertex furthest along `direction`. */
static inline uint32_t carom_hull_furthest_vertex(const carom_hull *hull, vec3s direction) {
    const vec3x4 along = v3x4_all(direction);
    float4_peak peak = peak_begin();
    for (uint32_t i = 0; i < blocks_for(hull->vertex_count); i++) {
        peak_offer(&peak, v3x4_dot(hull->vertex_blocks[i], along), i);
    }
    return peak_index(&peak);
}

/* The largest direction . x over the hull. */
static inline float carom_hull_reach(const carom_hull *hull, vec3s direction) {
    const vec3x4 along = v3x4_all(direction);
    float4 reach = v3x4_dot(hull->vertex_blocks[0], along);
    for (uint32_t i = 1; i < blocks_for(hull->vertex_count); i++) {
        reach = f4_max(reach, v3x4_dot(hull->vertex_blocks[i], along));
    }
    return f4_largest(reach);
}

#endif
