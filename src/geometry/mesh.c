#include "geometry/mesh.h"

#include <inttypes.h>

#include "base/clock.h"
#include "base/error.h"
#include "geometry/double3.h"
#include "geometry/triangle_overlap.h"
#include "geometry/wings.h"

/* Beyond this, products of coordinates overflow. */
#define FURTHEST_VERTEX 1e12f

typedef struct source_mesh {
    const vec3s *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t triangle_count;
} source_mesh;

static bool check_vertices(const source_mesh *source, carom_error *error) {
    if (!source->vertices || source->vertex_count == 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a mesh has no vertices");
    }
    for (size_t i = 0; i < source->vertex_count; i++) {
        if (!v3_finite(source->vertices[i])) {
            return carom_fail(error, CAROM_ERROR_INVALID, "vertex %zu of a mesh is not finite", i);
        }
        if (v3_magnitude(source->vertices[i]) > FURTHEST_VERTEX) {
            return carom_fail(error, CAROM_ERROR_INVALID, "vertex %zu of a mesh is more than %g m from its origin", i,
                              (double)FURTHEST_VERTEX);
        }
    }
    return true;
}

static bool check_triangles(const source_mesh *source, carom_error *error) {
    if (!source->indices || source->triangle_count == 0) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a mesh has no triangles");
    }
    if (source->triangle_count > CAROM_BOX_TREE_MAX_ITEMS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "a mesh has %zu triangles; the most is %d",
                          source->triangle_count, CAROM_BOX_TREE_MAX_ITEMS);
    }
    for (size_t i = 0; i < 3 * source->triangle_count; i++) {
        if (source->indices[i] < source->vertex_count) continue;
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "triangle %zu of a mesh has index %" PRIu32 ", which is out of range for %zu vertices", i / 3,
                          source->indices[i], source->vertex_count);
    }
    return true;
}

static void read_corners(const source_mesh *source, uint32_t index, vec3s corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        corners[i] = source->vertices[source->indices[3 * (size_t)index + i]];
    }
}

/* Along the normal, and twice as long as the area is large. */
static double3 area_vector(const vec3s corners[3]) {
    return d3_cross(d3_sub(d3_from(corners[1]), d3_from(corners[0])), d3_sub(d3_from(corners[2]), d3_from(corners[0])));
}

static carom_triangle read_triangle(const source_mesh *source, uint32_t index) {
    carom_triangle triangle = {.index = index};
    read_corners(source, index, triangle.corners);
    const double3 area = area_vector(triangle.corners);
    triangle.normal = d3_round(d3_unit(area));

    const carom_aabb box = triangle_bounds(triangle.corners);
    const float length = v3_magnitude(aabb_size(box));
    const float rounding = min_of(2 * FLT_EPSILON * aabb_magnitude(box), 1e-3f * length);
    triangle.sliver = d3_length(area) < (double)length * rounding;
    return triangle;
}

/* Returns how many triangles have an area. */
static uint32_t list_boxes(const source_mesh *source, carom_box_item *items) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        vec3s corners[3];
        read_corners(source, i, corners);
        if (d3_length2(area_vector(corners)) > 0) items[count++] = (carom_box_item){triangle_bounds(corners), i};
    }
    return count;
}

static bool arrange_triangles(carom_mesh_tree *mesh, carom_heap *heap, const source_mesh *source, carom_box_item *items,
                              carom_error *error) {
    const uint32_t count = list_boxes(source, items);
    if (count == 0) return carom_fail(error, CAROM_ERROR_INVALID, "no triangle of a mesh has any area");
    const double start = carom_clock_ms();
    if (!carom_box_tree_build(&mesh->tree, heap, items, count)) return carom_fail_memory(error, "making a mesh");
    mesh->index_build_ms = carom_clock_ms() - start;

    mesh->triangles = carom_allocate(heap, count * sizeof *mesh->triangles);
    if (!mesh->triangles) return carom_fail_memory(error, "making a mesh");
    mesh->triangle_count = count;
    for (uint32_t i = 0; i < count; i++) {
        mesh->triangles[i] = read_triangle(source, items[i].id);
    }
    return true;
}

static bool fill(carom_mesh_tree *mesh, carom_heap *heap, const source_mesh *source, carom_error *error) {
    const size_t size = source->triangle_count * sizeof(carom_box_item);
    carom_box_item *items = carom_allocate(heap, size);
    if (!items) return carom_fail_memory(error, "making a mesh");
    const bool arranged = arrange_triangles(mesh, heap, source, items, error);
    carom_release(heap, items, size);
    if (!arranged) return false;
    return carom_find_wings(heap, mesh->triangles, mesh->triangle_count) || carom_fail_memory(error, "making a mesh");
}

carom_mesh_tree *carom_mesh_tree_create(carom_heap *heap, const vec3s *vertices, size_t vertex_count,
                                        const uint32_t *indices, size_t triangle_count, carom_error *error) {
    const source_mesh source = {vertices, vertex_count, indices, triangle_count};
    if (!check_vertices(&source, error) || !check_triangles(&source, error)) return NULL;

    carom_mesh_tree *mesh = carom_allocate(heap, sizeof *mesh);
    if (!mesh) {
        carom_fail_memory(error, "making a mesh");
        return NULL;
    }
    *mesh = (carom_mesh_tree){0};
    if (fill(mesh, heap, &source, error)) return mesh;
    carom_mesh_tree_destroy(heap, mesh);
    return NULL;
}

void carom_mesh_tree_destroy(carom_heap *heap, carom_mesh_tree *mesh) {
    if (!mesh) return;
    carom_box_tree_free(&mesh->tree, heap);
    carom_cell_tree_free(&mesh->cells, heap);
    carom_release(heap, mesh->triangles, mesh->triangle_count * sizeof *mesh->triangles);
    carom_release(heap, mesh, sizeof *mesh);
}

static carom_aabb cube_around(carom_aabb box) {
    return aabb_union(box, aabb_around(aabb_center(box), v3_all(v3_magnitude(aabb_size(box)) / 2)));
}

bool carom_mesh_tree_choose_index(carom_mesh_tree *mesh, carom_heap *heap, carom_mesh_index index) {
    if (index == CAROM_INDEX_BVH) return true;
    const bool octree = index == CAROM_INDEX_OCTREE;
    const carom_aabb root = octree ? cube_around(mesh->tree.bounds) : mesh->tree.bounds;
    const double start = carom_clock_ms();
    if (!carom_cell_tree_build(&mesh->cells, heap, mesh->triangles, mesh->triangle_count, root,
                               octree ? carom_split_octree : carom_split_quadtree_bsp)) {
        return false;
    }
    mesh->index = index;
    mesh->index_build_ms = carom_clock_ms() - start;
    return true;
}

typedef bool triangle_visitor(const carom_triangle *triangle, void *user);

static void query_cells(const carom_mesh_tree *mesh, carom_aabb box, triangle_visitor *visit, void *user) {
    carom_cell_overlap_walk walk;
    carom_cell_overlap_walk_begin(&walk, &mesh->cells, box);
    for (uint32_t item; carom_cell_overlap_walk_next(&walk, &item);) {
        if (!mesh->triangles[item].sliver && !visit(&mesh->triangles[item], user)) return;
    }
}

static void query_boxes(const carom_mesh_tree *mesh, carom_aabb box, triangle_visitor *visit, void *user) {
    /* A large mesh is seldom in the cache. Finding a batch before reading any of it lets the misses overlap. */
    enum { BATCH = 32 };
    carom_overlap_walk walk;
    carom_overlap_walk_begin(&walk, &mesh->tree, box);
    for (uint32_t count = BATCH; count == BATCH;) {
        uint32_t found[BATCH];
        for (count = 0; count < BATCH && carom_overlap_walk_next(&walk, &found[count]); count++) {
            __builtin_prefetch(&mesh->triangles[found[count]].corners);
            __builtin_prefetch(&mesh->triangles[found[count]].sliver);
        }
        for (uint32_t i = 0; i < count; i++) {
            const carom_triangle *triangle = &mesh->triangles[found[i]];
            if (!triangle->sliver && !visit(triangle, user)) return;
        }
    }
}

void carom_mesh_tree_query(const carom_mesh_tree *mesh, carom_aabb box, triangle_visitor *visit, void *user) {
    if (mesh->index == CAROM_INDEX_BVH) {
        query_boxes(mesh, box, visit, user);
    } else {
        query_cells(mesh, box, visit, user);
    }
}
