/* Bounding regions: simple solids that stand in for detailed geometry. A region includes its surface, so two that
 * only touch intersect. Regions are plain values, and no function here keeps any state. */
#ifndef CAROM_REGION_H
#define CAROM_REGION_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

typedef struct carom_sphere {
    vec3s center;
    float radius;
} carom_sphere;

typedef enum carom_region_type {
    CAROM_REGION_AABB,
    CAROM_REGION_SPHERE,
} carom_region_type;

typedef struct carom_region {
    carom_region_type type;
    union {
        carom_aabb aabb;
        carom_sphere sphere;
    };
} carom_region;

carom_region carom_region_from_aabb(carom_aabb aabb);
carom_region carom_region_from_sphere(carom_sphere sphere);

/* The smallest region of a type that holds the points, which must be finite. With none, a point at the origin. */
carom_region carom_region_fit(carom_region_type type, const vec3s *points, size_t count);

vec3s carom_region_center(const carom_region *region);
vec3s carom_region_dimensions(const carom_region *region); /* whole widths along X, Y and Z */
carom_aabb carom_region_bounds(const carom_region *region);

/* These test the true solids, for any pairing of types, and not boxes around them. */
bool carom_region_contains_point(const carom_region *region, vec3s point);
bool carom_region_contains(const carom_region *outer, const carom_region *inner);
bool carom_region_intersects(const carom_region *a, const carom_region *b);

/* The smallest region of the same type that holds `region` once it is scaled along its axes and then placed at
 * `pose`. An all-zero scale means unscaled. Transform the original each time: a box grows whenever it turns. */
carom_region carom_region_transform(const carom_region *region, carom_pose pose, vec3s scale);

/* Sets overlapping[i] to whether regions[i] intersects any other, in about n log n time whatever their sizes.
 * `groups` may be NULL; otherwise regions with the same group, such as the meshes of one body, ignore each other.
 * Fails only when out of memory. */
bool carom_region_find_overlaps(const carom_region *regions, const uint32_t *groups, size_t count, bool *overlapping,
                                carom_error *error);

CAROM_END_DECLS
#endif
