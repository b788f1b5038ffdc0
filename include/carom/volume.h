/* Bounding volumes fitted to points. Each holds every point, up to the rounding of a float. The points must be finite,
 * and may lie in a plane, on a line or all in one place. Nothing here keeps any state, and the same points always give
 * the same bits. */
#ifndef CAROM_VOLUME_H
#define CAROM_VOLUME_H

#include <carom/region.h>

CAROM_BEGIN_DECLS

/* A box that may be turned. */
typedef struct carom_obb {
    vec3s center;
    vec3s size;       /* whole edges */
    versors rotation; /* of the 24 that give the same box, the one that turns least */
} carom_obb;

typedef struct carom_capsule {
    vec3s center;
    versors rotation; /* unrotated, it lies along Y */
    float radius;
    float height; /* of the straight part */
} carom_capsule;

/* With no points, these give a point at the origin. */
carom_obb carom_obb_fit(const vec3s *points, size_t count);         /* never larger than the AABB */
carom_capsule carom_capsule_fit(const vec3s *points, size_t count); /* never larger than the smallest sphere */

/* The hull of flat points is a polygon with a face on each side, and that of points on a line is one edge. */
typedef struct carom_convex_hull {
    const vec3s *vertices;
    size_t vertex_count;
    const uint32_t *edges; /* two indices each; none crosses a flat face */
    size_t edge_count;
    const uint32_t *triangles; /* three indices each, anticlockwise seen from outside */
    size_t triangle_count;
    size_t face_count; /* triangles in one plane count as one */
} carom_convex_hull;

typedef enum carom_volume_type {
    CAROM_VOLUME_AABB,
    CAROM_VOLUME_SPHERE,
    CAROM_VOLUME_OBB,
    CAROM_VOLUME_CAPSULE,
    CAROM_VOLUME_HULL,
    CAROM_VOLUME_TYPE_COUNT,
} carom_volume_type;

/* Every type of volume around the same points. */
typedef struct carom_volume_set {
    carom_aabb aabb;
    carom_sphere sphere;
    carom_obb obb;
    carom_capsule capsule;
    carom_convex_hull hull;
    double volume[CAROM_VOLUME_TYPE_COUNT]; /* m^3 */
} carom_volume_set;

/* Needs at least one point. Returns NULL on failure. */
carom_volume_set *carom_volume_set_create(const vec3s *points, size_t count, carom_error *error);
void carom_volume_set_destroy(carom_volume_set *volumes); /* NULL is ignored */

/* "aabb", "sphere", "obb", "capsule" or "hull". */
const char *carom_volume_type_name(carom_volume_type type);

CAROM_END_DECLS
#endif
