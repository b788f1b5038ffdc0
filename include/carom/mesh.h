/* Questions put to mesh shapes on their own, with no world: what their indexes look like, what a query costs, and
 * where two meshes cut each other. Everything is in a shape's own frame, and triangles are numbered as in its
 * description. Those with no area are never found. A shape that is not a mesh has no triangles and no nodes. */
#ifndef CAROM_MESH_H
#define CAROM_MESH_H

#include <carom/shape.h>

CAROM_BEGIN_DECLS

/* ---- Indexes ---- */

/* "bvh", "octree" or "quadtree-bsp". */
const char *carom_mesh_index_name(carom_mesh_index index);

/* The same mesh with another index. Returns NULL on failure. The caller holds one reference. */
carom_shape *carom_mesh_with_index(carom_shape *mesh, carom_mesh_index index, carom_error *error);

typedef struct carom_index_stats {
    size_t node_count;
    uint32_t level_count;
    size_t bytes; /* of the index alone */
    double build_ms;
} carom_index_stats;

/* Counts by visiting every node, so keep the answer. */
carom_index_stats carom_mesh_index_stats(const carom_shape *mesh);

typedef struct carom_index_node {
    carom_aabb box;
    uint32_t level;          /* 0 for the root */
    uint32_t triangle_count; /* above 0 for a leaf, and otherwise 0 */
    /* A node of a BSP tree is only the part of its box where normal . x <= offset. Other nodes have a zero normal. */
    vec3s normal;
    float offset;
} carom_index_node;

/* Visits the nodes on the levels from 0 to `last_level`, each before its children. */
void carom_mesh_visit_nodes(const carom_shape *mesh, uint32_t last_level,
                            void (*visit)(const carom_index_node *node, void *user), void *user);

/* ---- Queries. Every index gives the same answers. Each adds its work to `cost`, which may be NULL. ---- */

typedef struct carom_index_cost {
    size_t nodes_visited; /* those that the query reached into, leaves included */
    size_t triangles_tested;
} carom_index_cost;

typedef struct carom_mesh_hit {
    float fraction;      /* of the translation */
    uint32_t triangle;   /* the lowest, if several are met at once */
    vec3s point, normal; /* the normal is the triangle's own, whichever side is met */
} carom_mesh_hit;

/* Finds the first triangle on the way from `origin` to `origin + translation`. `hit` may be NULL. */
bool carom_mesh_cast_ray(const carom_shape *mesh, vec3s origin, vec3s translation, carom_mesh_hit *hit,
                         carom_index_cost *cost);

/* Returns how many triangles touch a box, and lists up to `capacity` of them, always in the same order. */
size_t carom_mesh_triangles_in_box(const carom_shape *mesh, carom_aabb box, uint32_t *triangles, size_t capacity,
                                   carom_index_cost *cost);

/* ---- Mesh against mesh ---- */

typedef struct carom_triangle_pair {
    uint32_t a, b;
} carom_triangle_pair;

/* Only surfaces count, so a mesh that lies wholly inside another has no pairs. */
typedef struct carom_mesh_intersection {
    const carom_triangle_pair *pairs; /* that cut or touch each other, sorted by a and then b */
    size_t pair_count;

    /* For a and then b, the nodes of its BVH that met one of the other's, each once. Empty unless asked for. */
    const carom_index_node *visited[2];
    size_t visited_count[2];

    uint64_t box_tests, triangle_tests;
    uint64_t brute_force_tests; /* every triangle against every other */
} carom_mesh_intersection;

/* Descends the BVHs of two mesh shapes, which every mesh has whatever its index. Returns NULL on failure. */
carom_mesh_intersection *carom_mesh_intersect(const carom_shape *a, carom_pose pose_a, const carom_shape *b,
                                              carom_pose pose_b, bool list_visited, carom_error *error);
void carom_mesh_intersection_destroy(carom_mesh_intersection *intersection); /* NULL is ignored */

CAROM_END_DECLS
#endif
