/* The three indexes and the mesh-against-mesh test, against brute force by other methods. */
#include <stdlib.h>
#include <string.h>

#include "geometry/aabb.h"
#include "geometry/double3.h"
#include "physics/fixture.h"

enum { MOST_TRIANGLES = 1200, MESH_KINDS = 5, GRID = 24 };

typedef struct soup {
    vec3s corners[MOST_TRIANGLES][3];
    size_t count;
} soup;

static void add_triangle(soup *mesh, vec3s a, vec3s b, vec3s c) {
    memcpy(mesh->corners[mesh->count++], (vec3s[]){a, b, c}, sizeof *mesh->corners);
}

static vec3s on_floor(float u, float v) {
    return v3(8 * u - 4, 0, 8 * v - 4);
}

static vec3s on_hills(float u, float v) {
    return v3_add(on_floor(u, v), v3(0, 0.5f * sinf(9 * u) * cosf(7 * v), 0));
}

static vec3s on_torus(float u, float v) {
    const float radius = 2.5f + cosf(2 * CAROM_PI * v);
    return v3(radius * cosf(2 * CAROM_PI * u), radius * sinf(2 * CAROM_PI * u), sinf(2 * CAROM_PI * v));
}

static void add_surface(soup *mesh, vec3s (*at)(float u, float v)) {
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const float u = (float)row / GRID, v = (float)column / GRID;
            const float next_u = (float)(row + 1) / GRID, next_v = (float)(column + 1) / GRID;
            add_triangle(mesh, at(u, v), at(u, next_v), at(next_u, v));
            add_triangle(mesh, at(next_u, v), at(u, next_v), at(next_u, next_v));
        }
    }
}

/* A floor, hills, a torus, a heap of triangles of all sizes, and a fan that no split can part. */
static const soup *make_soup(int kind) {
    static soup meshes[MESH_KINDS];
    soup *mesh = &meshes[kind];
    random_source random = {1};
    mesh->count = 0;
    if (kind < 3) add_surface(mesh, kind == 0 ? on_floor : (kind == 1 ? on_hills : on_torus));
    for (int i = 0; kind >= 3 && i < 600; i++) {
        const float size = i % 40 ? 0.4f : 4;
        const vec3s a = random_point(&random, 3), b = v3_add(a, random_point(&random, size));
        add_triangle(mesh, a, b, kind == 3 ? v3_add(a, random_point(&random, size)) : v3_zero());
    }
    return mesh;
}

static carom_shape *try_shape(const soup *mesh, carom_mesh_index index, const carom_allocator *allocator) {
    uint32_t indices[3 * MOST_TRIANGLES];
    for (uint32_t i = 0; i < 3 * mesh->count; i++) {
        indices[i] = i;
    }
    const carom_shape_desc desc = {
        .type = CAROM_SHAPE_MESH,
        .points = &mesh->corners[0][0],
        .point_count = 3 * mesh->count,
        .triangles = indices,
        .triangle_count = mesh->count,
        .index = index,
        .allocator = allocator,
    };
    return carom_shape_create(&desc, NULL);
}

static carom_shape *make_shape(const soup *mesh, carom_mesh_index index) {
    carom_shape *shape = try_shape(mesh, index, NULL);
    assert_non_null(shape);
    return shape;
}

/* The fraction at which a segment passes through a triangle, by Cramer's rule; 2 if it does not. */
static double crossing(const vec3s corners[3], vec3s from, double3 travel) {
    const double3 a = d3_from(corners[0]), start = d3_sub(d3_from(from), a);
    const double3 side = d3_sub(d3_from(corners[1]), a), other = d3_sub(d3_from(corners[2]), a);
    const double3 normal = d3_cross(side, other), swept = d3_cross(start, travel);
    const double scale = -d3_dot(travel, normal);
    const double u = d3_dot(other, swept) / scale, v = -d3_dot(side, swept) / scale, t = d3_dot(start, normal) / scale;
    return u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= 1 ? t : 2;
}

/* Whether anything is left of a triangle once it is clipped to each side of a box. */
static bool survives_clipping(const vec3s corners[3], carom_aabb box) {
    double polygon[12][3], clipped[12][3];
    int count = 3;
    for (int i = 0; i < 9; i++) {
        polygon[i / 3][i % 3] = corners[i / 3].raw[i % 3];
    }
    for (int side = 0; side < 6 && count > 0; side++) {
        const int axis = side / 2;
        const double sign = side % 2 ? 1 : -1, limit = side % 2 ? box.max.raw[axis] : box.min.raw[axis];
        int kept = 0;
        for (int i = 0; i < count; i++) {
            const double *from = polygon[i], *to = polygon[(i + 1) % count];
            const double out = sign * (from[axis] - limit), next_out = sign * (to[axis] - limit);
            if (out <= 0) memcpy(clipped[kept++], from, sizeof *clipped);
            if (out * next_out >= 0) continue;
            for (int k = 0; k < 3; k++) {
                clipped[kept][k] = from[k] + (to[k] - from[k]) * out / (out - next_out);
            }
            kept++;
        }
        memcpy(polygon, clipped, (size_t)kept * sizeof *clipped);
        count = kept;
    }
    return count > 0;
}

static void check_rays(const soup *mesh, const carom_shape *shape) {
    random_source random = {2};
    carom_index_cost cost = {0};
    size_t hits = 0;
    for (int trial = 0; trial < 300; trial++) {
        const vec3s origin = random_point(&random, 5);
        const vec3s travel = trial % 4 ? v3_sub(random_point(&random, 4), origin) : v3(0, -2 * origin.y, 0);
        double first = 2;
        uint32_t triangle = 0;
        for (uint32_t i = 0; i < mesh->count; i++) {
            const double fraction = crossing(mesh->corners[i], origin, d3_from(travel));
            if (fraction < first) triangle = i;
            first = fmin(first, fraction);
        }
        carom_mesh_hit hit;
        assert_int_equal(carom_mesh_cast_ray(shape, origin, travel, &hit, &cost), first <= 1);
        if (first > 1) continue;
        assert_int_equal(hit.triangle, triangle);
        assert_near(hit.fraction, first, 1e-6);
        hits++;
    }
    assert_above((double)hits, 50);
    assert_above((double)cost.nodes_visited, (double)hits);
    assert_below((double)cost.triangles_tested, 300.0 * (double)mesh->count / 4);
}

static void check_boxes(const soup *mesh, const carom_shape *shape) {
    random_source random = {3};
    for (int trial = 0; trial < 100; trial++) {
        const vec3s half = trial == 0 ? v3_all(1e15f) : v3_abs(random_point(&random, trial % 5 ? 1 : 5));
        const carom_aabb box = aabb_around(random_point(&random, 3), half);
        uint32_t found[MOST_TRIANGLES];
        int listed[MOST_TRIANGLES] = {0};
        const size_t count = carom_mesh_triangles_in_box(shape, box, found, MOST_TRIANGLES, NULL);
        for (size_t i = 0; i < count; i++) {
            listed[found[i]]++;
        }
        for (size_t i = 0; i < mesh->count; i++) {
            assert_int_equal(listed[i], survives_clipping(mesh->corners[i], box));
        }
    }
}

static void every_index_agrees_with_brute_force(void **state) {
    (void)state;
    for (int kind = 0; kind < MESH_KINDS; kind++) {
        const soup *mesh = make_soup(kind);
        for (carom_mesh_index index = CAROM_INDEX_BVH; index < CAROM_INDEX_COUNT; index++) {
            carom_shape *shape = make_shape(mesh, index);
            check_rays(mesh, shape);
            check_boxes(mesh, shape);
            carom_shape_release(shape);
        }
    }
}

/* The cuts of the cells run along the floor's edges and through its corners, and so do these queries. */
static void queries_along_the_cuts_lose_nothing(void **state) {
    (void)state;
    const soup *mesh = make_soup(0);
    carom_shape *bvh = make_shape(mesh, CAROM_INDEX_BVH);
    for (carom_mesh_index index = CAROM_INDEX_OCTREE; index < CAROM_INDEX_COUNT; index++) {
        carom_shape *shape = carom_mesh_with_index(bvh, index, NULL);
        for (size_t i = 0; i < mesh->count; i++) {
            const vec3s corner = mesh->corners[i][0], above = v3_add(corner, v3(0, 1, 0));
            carom_mesh_hit hit, expected;
            assert_true(carom_mesh_cast_ray(bvh, above, v3(0, -2, 0), &expected, NULL));
            assert_true(carom_mesh_cast_ray(shape, above, v3(0, -2, 0), &hit, NULL));
            assert_int_equal(hit.triangle, expected.triangle);
            const size_t touching = carom_mesh_triangles_in_box(shape, (carom_aabb){corner, corner}, NULL, 0, NULL);
            assert_int_equal(touching, carom_mesh_triangles_in_box(bvh, (carom_aabb){corner, corner}, NULL, 0, NULL));
            if (v3_magnitude(corner) < 4) assert_int_equal(touching, 6);
        }
        carom_shape_release(shape);
    }
    carom_shape_release(bvh);
}

typedef struct node_tally {
    carom_aabb path[64];
    size_t nodes, listings, planes;
} node_tally;

static void tally_node(const carom_index_node *node, void *user) {
    node_tally *tally = user;
    if (node->level > 0) assert_true(aabb_contains(tally->path[node->level - 1], node->box));
    tally->path[node->level] = node->box;
    tally->nodes++;
    tally->listings += node->triangle_count;
    tally->planes += !v3_is_zero(node->normal);
}

static void nodes_nest_and_list_each_triangle_a_few_times(void **state) {
    (void)state;
    for (int trial = 0; trial < MESH_KINDS * CAROM_INDEX_COUNT; trial++) {
        const soup *mesh = make_soup(trial / CAROM_INDEX_COUNT);
        const carom_mesh_index index = (carom_mesh_index)(trial % CAROM_INDEX_COUNT);
        carom_shape *shape = make_shape(mesh, index);
        node_tally all = {0}, root = {0};
        carom_mesh_visit_nodes(shape, UINT32_MAX, tally_node, &all);
        carom_mesh_visit_nodes(shape, 0, tally_node, &root);
        assert_int_equal(root.nodes, 1);
        assert_int_equal(all.nodes, carom_mesh_index_stats(shape).node_count);
        assert_in_range(all.listings, mesh->count, (index == CAROM_INDEX_BVH ? 1 : 8) * mesh->count);
        assert_int_equal(all.planes > 0, index == CAROM_INDEX_QUADTREE_BSP);
        carom_shape_release(shape);
    }
}

typedef struct outcome {
    vec3s positions[12];
    carom_hit casts[40];
    carom_closest closest[40];
} outcome;

static void play_on_hills(carom_mesh_index index, outcome *seen) {
    carom_world *world = default_world();
    add_body(world, (carom_body_desc){.type = CAROM_BODY_STATIC, .shape = make_shape(make_soup(1), index)});
    carom_shape *probe = sample_sphere(0.3f);
    random_source random = {4};
    for (int i = 0; i < 40; i++) {
        const carom_pose pose = {.position = v3_add(random_point(&random, 2), v3(0, 3, 0))};
        assert_true(carom_cast_shape(world, probe, pose, v3(1, -8, 1), NULL, &seen->casts[i]));
        assert_true(carom_closest_to_shape(world, probe, pose, 10, NULL, &seen->closest[i]));
    }
    carom_body bodies[12];
    for (int i = 0; i < 12; i++) {
        const int row = i / 4;
        const vec3s place = v3((float)(i % 4) - 1.5f, 1.5f, (float)row - 1);
        bodies[i] = i % 2 ? add_ball(world, 0.3f, place) : add_cube(world, 0.5f, place);
    }
    run_seconds(world, 1.5f);
    for (int i = 0; i < 12; i++) {
        seen->positions[i] = position_of(world, bodies[i]);
        assert_above(seen->positions[i].y, -0.5);
    }
    carom_shape_release(probe);
    carom_world_destroy(world);
}

static void physics_is_the_same_on_every_index(void **state) {
    (void)state;
    outcome expected, seen;
    play_on_hills(CAROM_INDEX_BVH, &expected);
    for (carom_mesh_index index = CAROM_INDEX_OCTREE; index < CAROM_INDEX_COUNT; index++) {
        play_on_hills(index, &seen);
        assert_memory_equal(seen.positions, expected.positions, sizeof seen.positions);
        for (int i = 0; i < 40; i++) {
            assert_near(seen.casts[i].fraction, expected.casts[i].fraction, 1e-6);
            assert_near(seen.closest[i].distance, expected.closest[i].distance, 1e-6);
        }
    }
}

static void running_out_of_memory_leaves_nothing_behind(void **state) {
    (void)state;
    carom_shape *shape = NULL;
    memory_meter meter;
    for (size_t refused = 1; !shape; refused++) {
        meter = (memory_meter){.refuse = refused};
        const carom_allocator allocator = metered_allocator(&meter);
        shape = try_shape(make_soup(1), CAROM_INDEX_OCTREE, &allocator);
        if (!shape) assert_int_equal(meter.blocks, 0);
    }
    carom_shape_release(shape);
    assert_int_equal(meter.blocks, 0);
}

/* Triangles that are not in one plane meet just if an edge of one passes through the other. */
static bool an_edge_pierces(const vec3s a[3], const vec3s b[3]) {
    for (int i = 0; i < 3; i++) {
        if (crossing(b, a[i], d3_sub(d3_from(a[(i + 1) % 3]), d3_from(a[i]))) <= 1) return true;
        if (crossing(a, b[i], d3_sub(d3_from(b[(i + 1) % 3]), d3_from(b[i]))) <= 1) return true;
    }
    return false;
}

static void place_soup(const soup *mesh, carom_pose pose, soup *placed, carom_aabb *bounds) {
    placed->count = mesh->count;
    for (size_t i = 0; i < 3 * mesh->count; i++) {
        placed->corners[i / 3][i % 3] = v3_add(pose.position, quat_rotate(pose.rotation, mesh->corners[i / 3][i % 3]));
    }
    for (size_t i = 0; i < mesh->count; i++) {
        bounds[i] = carom_region_fit(CAROM_REGION_AABB, placed->corners[i], 3).aabb;
    }
}

static void intersecting_pairs_are_those_of_brute_force(void **state) {
    (void)state;
    static soup a, b;
    static carom_aabb bounds[2][MOST_TRIANGLES];
    random_source random = {5};
    for (int kind = 1; kind < 4; kind++) {
        carom_shape *first = make_shape(make_soup(kind), CAROM_INDEX_BVH);
        carom_shape *second = make_shape(make_soup(kind + 1), CAROM_INDEX_OCTREE);
        const carom_pose pose_a = {random_point(&random, 1), random_rotation(&random)};
        const carom_pose pose_b = {random_point(&random, 1), random_rotation(&random)};
        place_soup(make_soup(kind), pose_a, &a, bounds[0]);
        place_soup(make_soup(kind + 1), pose_b, &b, bounds[1]);
        carom_mesh_intersection *found = carom_mesh_intersect(first, pose_a, second, pose_b, true, NULL);

        size_t count = 0;
        for (uint32_t i = 0; i < a.count * b.count; i++) {
            const carom_triangle_pair pair = {i / (uint32_t)b.count, i % (uint32_t)b.count};
            if (!aabb_overlap(bounds[0][pair.a], bounds[1][pair.b])) continue;
            if (!an_edge_pierces(a.corners[pair.a], b.corners[pair.b])) continue;
            assert_true(count < found->pair_count);
            assert_memory_equal(&found->pairs[count++], &pair, sizeof pair);
        }
        assert_int_equal(found->pair_count, count);
        assert_above((double)count, 100);
        assert_int_equal(found->brute_force_tests, a.count * b.count);
        assert_below((double)found->triangle_tests, (double)found->brute_force_tests / 10);
        assert_in_range(found->visited_count[0], 10, carom_mesh_index_stats(first).node_count);
        carom_mesh_intersection_destroy(found);
        carom_shape_release(first);
        carom_shape_release(second);
    }
}

static size_t pairs_at(const carom_shape *shape, carom_pose pose) {
    carom_mesh_intersection *found = carom_mesh_intersect(shape, (carom_pose){0}, shape, pose, false, NULL);
    const size_t count = found->pair_count;
    assert_int_equal(found->visited_count[0], 0);
    carom_mesh_intersection_destroy(found);
    return count;
}

static void triangles_in_one_plane_meet_only_where_they_touch(void **state) {
    (void)state;
    static soup one = {{{{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}}}, 1};
    carom_shape *shape = make_shape(&one, CAROM_INDEX_BVH);
    assert_int_equal(pairs_at(shape, (carom_pose){0}), 1);
    assert_int_equal(pairs_at(shape, (carom_pose){.position = v3(0.5f, 0.5f, 0)}), 1);
    assert_int_equal(pairs_at(shape, (carom_pose){.position = v3(0.51f, 0.5f, 0)}), 0);
    assert_int_equal(pairs_at(shape, (carom_pose){.position = v3(0, 0, 1e-6f)}), 0);
    carom_shape_release(shape);
}

static void other_shapes_and_unknown_indexes_are_refused(void **state) {
    (void)state;
    carom_error error;
    carom_shape *ball = sample_sphere(1), *mesh = make_shape(make_soup(0), CAROM_INDEX_BVH);
    assert_null(carom_mesh_intersect(mesh, (carom_pose){0}, ball, (carom_pose){0}, false, &error));
    assert_mentions(error.message, "shape b is not a mesh");
    assert_null(carom_mesh_with_index(mesh, CAROM_INDEX_COUNT, &error));
    assert_mentions(error.message, "not a type of mesh index");
    assert_string_equal(carom_mesh_index_name(CAROM_INDEX_OCTREE), "octree");
    assert_string_equal(carom_mesh_index_name(CAROM_INDEX_COUNT), "");
    assert_false(carom_mesh_cast_ray(mesh, v3(0, NAN, 0), v3(0, -2, 0), NULL, NULL));
    carom_shape_release(ball);
    carom_shape_release(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_index_agrees_with_brute_force),
        cmocka_unit_test(queries_along_the_cuts_lose_nothing),
        cmocka_unit_test(nodes_nest_and_list_each_triangle_a_few_times),
        cmocka_unit_test(physics_is_the_same_on_every_index),
        cmocka_unit_test(running_out_of_memory_leaves_nothing_behind),
        cmocka_unit_test(intersecting_pairs_are_those_of_brute_force),
        cmocka_unit_test(triangles_in_one_plane_meet_only_where_they_touch),
        cmocka_unit_test(other_shapes_and_unknown_indexes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
