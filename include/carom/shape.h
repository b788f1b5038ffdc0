/* Collision shapes. A shape never changes once made, so any number of bodies, worlds, snapshots and threads share
 * it. It is freed when the last of them and its maker have released it. */
#ifndef CAROM_SHAPE_H
#define CAROM_SHAPE_H

#include <carom/base.h>

CAROM_BEGIN_DECLS

typedef struct carom_shape carom_shape;

typedef enum carom_shape_type {
    CAROM_SHAPE_SPHERE,
    CAROM_SHAPE_BOX,
    CAROM_SHAPE_CAPSULE,
    CAROM_SHAPE_CYLINDER,
    CAROM_SHAPE_HULL,
    CAROM_SHAPE_MESH,     /* for static and kinematic bodies only */
    CAROM_SHAPE_COMPOUND, /* of any shapes but meshes; one compound in another counts as its own parts, in order */
} carom_shape_type;

/* How a mesh finds its triangles. All give the same answers; they differ in speed and memory. */
typedef enum carom_mesh_index {
    CAROM_INDEX_BVH,
    CAROM_INDEX_OCTREE,
    CAROM_INDEX_QUADTREE_BSP, /* a quadtree with a BSP tree in each leaf */
    CAROM_INDEX_COUNT,
} carom_mesh_index;

typedef struct carom_shape_part {
    carom_shape *shape;
    carom_pose pose; /* in the compound's frame */
} carom_shape_part;

/* Each type reads only its own fields. Arrays are copied. */
typedef struct carom_shape_desc {
    carom_shape_type type;
    float radius;        /* sphere, capsule, cylinder */
    float height;        /* along Y: a cylinder's whole height, a capsule's straight part (which may be 0) */
    vec3s size;          /* box: whole edges */
    const vec3s *points; /* hull: any points that span it; mesh: the vertices */
    size_t point_count;
    const uint32_t *triangles; /* mesh: three indices each, anticlockwise seen from outside */
    size_t triangle_count;
    carom_mesh_index index;        /* mesh */
    const carom_shape_part *parts; /* compound */
    size_t part_count;
    const carom_allocator *allocator; /* copied; NULL: the heap */
} carom_shape_desc;

/* How much mass there is and how it is spread. */
typedef struct carom_mass {
    float mass;    /* kg */
    vec3s center;  /* in the shape's frame */
    mat3s inertia; /* kg m^2, about the centre, in the shape's axes */
} carom_mass;

/* The same distribution, with `total` kg in all. */
carom_mass carom_mass_scaled(carom_mass mass, float total);

/* Returns NULL on failure. The caller holds one reference. */
carom_shape *carom_shape_create(const carom_shape_desc *desc, carom_error *error);
carom_shape *carom_shape_retain(carom_shape *shape);
void carom_shape_release(carom_shape *shape); /* NULL is ignored */

/* A description that makes the same shape again. Its arrays belong to the shape. */
carom_shape_desc carom_shape_describe(const carom_shape *shape);

/* The mass of the solid shape at a density in kg/m^3. All zero for a mesh. Where the parts of a compound overlap,
 * each counts in full. */
carom_mass carom_shape_mass(const carom_shape *shape, float density);

/* A box that encloses the shape at a pose. */
carom_aabb carom_shape_bounds(const carom_shape *shape, carom_pose pose);

#define CAROM_CURVED_FACE UINT32_MAX

/* A flat convex polygon on a shape's surface, anticlockwise seen from outside. */
typedef struct carom_polygon {
    const vec3s *corners; /* valid during the callback */
    size_t corner_count;
    vec3s normal;
    uint32_t part; /* index in a compound; otherwise 0 */
    uint32_t face; /* a mesh's triangle, a flat face of another shape, or CAROM_CURVED_FACE for a facet */
} carom_polygon;

/* Visits the surface in the shape's own frame. Curved surfaces are cut into facets, and a face of more than 64
 * corners comes in several polygons. */
void carom_shape_visit_polygons(const carom_shape *shape, void (*visit)(const carom_polygon *polygon, void *user),
                                void *user);

CAROM_END_DECLS
#endif
