/* The one interface behind which every convex shape meets the general tests. */
#ifndef CAROM_GEOMETRY_CONVEX_H
#define CAROM_GEOMETRY_CONVEX_H

#include "geometry/hull.h"

typedef enum carom_convex_kind {
    CAROM_CONVEX_SPHERE, /* a point, when the radius is zero */
    CAROM_CONVEX_CAPSULE,
    CAROM_CONVEX_BOX,
    CAROM_CONVEX_CYLINDER,
    CAROM_CONVEX_HULL,
    CAROM_CONVEX_TRIANGLE,
} carom_convex_kind;

typedef struct carom_convex {
    carom_convex_kind kind;
    float radius;    /* sphere, capsule, cylinder */
    vec3s half_size; /* box; for a capsule's straight part or a cylinder, y alone */
    union {
        const carom_hull *hull;
        const vec3s *corners; /* a triangle's three */
    };
} carom_convex;

/* The point furthest along `direction`, in the shape's frame. */
vec3s carom_convex_support(const carom_convex *convex, vec3s direction);

/* The largest direction . x over the shape, in its frame. */
float carom_convex_reach(const carom_convex *convex, vec3s direction);

/* A sphere or a capsule is a core, a point or a segment, rounded by a radius. Any other shape is its own core. */
vec3s carom_convex_core_support(const carom_convex *convex, vec3s direction);

static inline float carom_convex_rounding(const carom_convex *convex) {
    return convex->kind <= CAROM_CONVEX_CAPSULE ? convex->radius : 0;
}

/* The radii of a sphere that fits inside the shape and of one that fits around it: the scales of its tolerances. */
typedef struct carom_girth {
    float inner, outer;
} carom_girth;

static inline carom_girth carom_convex_girth(const carom_convex *convex) {
    const vec3s half = convex->half_size;
    switch (convex->kind) {
    case CAROM_CONVEX_SPHERE:
        return (carom_girth){convex->radius, convex->radius};
    case CAROM_CONVEX_CAPSULE:
        return (carom_girth){convex->radius, convex->radius + half.y};
    case CAROM_CONVEX_BOX:
        return (carom_girth){min_of(min_of(half.x, half.y), half.z), v3_length(half)};
    case CAROM_CONVEX_CYLINDER:
        return (carom_girth){min_of(convex->radius, half.y), convex->radius + half.y};
    case CAROM_CONVEX_HULL:
        return (carom_girth){convex->hull->inner_radius, convex->hull->outer_radius};
    case CAROM_CONVEX_TRIANGLE:
        break;
    }
    const vec3s *corners = convex->corners;
    const float longer = max_of(v3_length2(v3_sub(corners[1], corners[0])), v3_length2(v3_sub(corners[2], corners[0])));
    return (carom_girth){0, sqrtf(longer)};
}

/* The tightest box around the shape in a frame. */
carom_aabb carom_convex_bounds(const carom_convex *convex, const carom_frame *frame);

/* Flat faces: a box's six (+x, -x, +y, -y, +z, -z), a hull's, a cylinder's two caps, a triangle's front and back. */
typedef struct carom_plane {
    vec3s normal;
    float offset;
} carom_plane;

uint32_t carom_convex_face_count(const carom_convex *convex);
carom_plane carom_convex_face_plane(const carom_convex *convex, uint32_t face);

#endif
