/* A mesh shape's index, laid open: its nodes, and what queries cost. */
#include <carom/mesh.h>

#include "base/error.h"
#include "geometry/mesh_walk.h"
#include "geometry/ray.h"
#include "geometry/triangle_overlap.h"
#include "physics/query/common.h"
#include "physics/shape/shape.h"

const char *carom_mesh_index_name(carom_mesh_index index) {
    static const char *const NAMES[CAROM_INDEX_COUNT] = {"bvh", "octree", "quadtree-bsp"};
    return (unsigned)index < CAROM_INDEX_COUNT ? NAMES[index] : "";
}

carom_shape *carom_mesh_with_index(carom_shape *mesh, carom_mesh_index index, carom_error *error) {
    if (!mesh || !mesh->mesh) {
        carom_set_error(error, CAROM_ERROR_INVALID, "only a mesh shape has an index");
        return NULL;
    }
    if (mesh->desc.index == index) return carom_shape_retain(mesh);
    carom_shape_desc desc = mesh->desc;
    desc.index = index;
    return carom_shape_create(&desc, error);
}

/* ---- Nodes ---- */

typedef struct tour {
    const carom_mesh_tree *mesh;
    uint32_t last_level;
    void (*visit)(const carom_index_node *node, void *user);
    void *user;
} tour;

/* `child` is as in carom_box_node, except that zero is the root. */
static void tour_boxes(const tour *trip, int32_t child, carom_aabb box, uint32_t level) {
    trip->visit(&(carom_index_node){.box = box, .level = level, .triangle_count = child < 0}, trip->user);
    if (child < 0 || level == trip->last_level) return;
    const carom_box_node *node = &trip->mesh->tree.nodes.items[child];
    for (int lane = 0; lane < CAROM_BOX_TREE_WIDTH; lane++) {
        if (node->children[lane] != 0) tour_boxes(trip, node->children[lane], carom_box_in_lane(node, lane), level + 1);
    }
}

static void tour_cells(const tour *trip, uint32_t number, uint32_t level) {
    const carom_space_cell *cell = &trip->mesh->cells.cells.items[number];
    trip->visit(&(carom_index_node){cell->box, level, cell->item_count, cell->normal, cell->offset}, trip->user);
    for (uint32_t i = 0; i < cell->child_count && level < trip->last_level; i++) {
        tour_cells(trip, cell->first + i, level + 1);
    }
}

void carom_mesh_visit_nodes(const carom_shape *mesh, uint32_t last_level,
                            void (*visit)(const carom_index_node *node, void *user), void *user) {
    if (!mesh || !mesh->mesh) return;
    const tour trip = {mesh->mesh, last_level, visit, user};
    if (trip.mesh->index == CAROM_INDEX_BVH) {
        tour_boxes(&trip, 0, trip.mesh->tree.bounds, 0);
    } else {
        tour_cells(&trip, 0, 0);
    }
}

static void count_node(const carom_index_node *node, void *user) {
    carom_index_stats *stats = user;
    stats->node_count++;
    if (node->level >= stats->level_count) stats->level_count = node->level + 1;
}

static size_t index_bytes(const carom_mesh_tree *mesh) {
    if (mesh->index == CAROM_INDEX_BVH) return mesh->tree.nodes.count * sizeof(carom_box_node);
    return mesh->cells.cells.count * sizeof(carom_space_cell) + mesh->cells.items.count * sizeof(uint32_t);
}

carom_index_stats carom_mesh_index_stats(const carom_shape *mesh) {
    if (!mesh || !mesh->mesh) return (carom_index_stats){0};
    carom_index_stats stats = {.bytes = index_bytes(mesh->mesh), .build_ms = mesh->mesh->index_build_ms};
    carom_mesh_visit_nodes(mesh, UINT32_MAX, count_node, &stats);
    return stats;
}

/* ---- Queries. The leaves of a BVH are its triangles, so each one tested is also a node visited. ---- */

static void add_cost(carom_index_cost *cost, size_t nodes, size_t triangles) {
    if (!cost) return;
    cost->nodes_visited += nodes;
    cost->triangles_tested += triangles;
}

static void try_triangle(const carom_triangle *triangle, vec3s origin, vec3s translation, carom_mesh_hit *best) {
    double along;
    if (!carom_line_through_triangle(triangle->corners, origin, translation, &along) || along < 0 || along > 1) return;
    const float fraction = (float)along;
    if (fraction == best->fraction ? triangle->index >= best->triangle : fraction > best->fraction) return;
    *best = (carom_mesh_hit){fraction, triangle->index, v3_add_scaled(origin, translation, fraction), triangle->normal};
}

bool carom_mesh_cast_ray(const carom_shape *mesh, vec3s origin, vec3s translation, carom_mesh_hit *hit,
                         carom_index_cost *cost) {
    if (!mesh || !mesh->mesh || !query_vector_is_sound(origin) || !query_vector_is_sound(translation)) return false;
    carom_mesh_hit best = {.fraction = 1, .triangle = CAROM_NONE};
    size_t tested = 0;
    carom_mesh_ranked_walk walk;
    carom_mesh_ranked_walk_begin(&walk, mesh->mesh, &(carom_probe){CAROM_PROBE_SWEEP, {origin, origin}, translation});
    for (uint32_t item; carom_mesh_ranked_walk_next(&walk, best.fraction, &item); tested++) {
        try_triangle(&mesh->mesh->triangles[item], origin, translation, &best);
    }
    add_cost(cost, walk.by_cells ? walk.cells.visited : walk.boxes.visited + tested, tested);
    if (best.triangle != CAROM_NONE && hit) *hit = best;
    return best.triangle != CAROM_NONE;
}

size_t carom_mesh_triangles_in_box(const carom_shape *mesh, carom_aabb box, uint32_t *triangles, size_t capacity,
                                   carom_index_cost *cost) {
    if (!mesh || !mesh->mesh || !query_box_is_sound(box)) return 0;
    size_t tested = 0, found = 0;
    carom_mesh_overlap_walk walk;
    carom_mesh_overlap_walk_begin(&walk, mesh->mesh, box);
    for (uint32_t item; carom_mesh_overlap_walk_next(&walk, &item); tested++) {
        const carom_triangle *triangle = &mesh->mesh->triangles[item];
        if (!carom_triangle_meets_box(triangle->corners, box)) continue;
        if (found < capacity) triangles[found] = triangle->index;
        found++;
    }
    add_cost(cost, walk.by_cells ? walk.cells.visited : walk.boxes.visited + tested, tested);
    return found;
}
