#include "support/check.h"

#include <stdlib.h>
#include <string.h>

#include "geometry/mesh.h"

enum { SOUP = 1500 };

/* Three vertices to a triangle, none of them shared. */
static carom_mesh_tree *make_soup(carom_heap *heap, const vec3s *corners, uint32_t triangle_count) {
    uint32_t *indices = malloc(sizeof(uint32_t[3]) * triangle_count);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        indices[i] = i;
    }
    carom_mesh_tree *mesh = carom_mesh_tree_create(heap, corners, 3 * triangle_count, indices, triangle_count, NULL);
    free(indices);
    assert_non_null(mesh);
    return mesh;
}

static carom_aabb box_of(const vec3s *corners) {
    return aabb_include(aabb_include((carom_aabb){corners[0], corners[0]}, corners[1]), corners[2]);
}

static void scatter(random_source *random, vec3s corners[3 * SOUP]) {
    for (int i = 0; i < SOUP; i++) {
        const vec3s center = random_point(random, 10);
        for (int j = 0; j < 3; j++) {
            corners[3 * i + j] = v3_add(center, random_point(random, i % 100 == 0 ? 8 : 0.5f));
        }
    }
}

static bool tally(const carom_triangle *triangle, void *user) {
    ((int *)user)[triangle->index]++;
    return true;
}

static void box_query_finds_what_brute_force_does(void **state) {
    (void)state;
    random_source random = {1};
    static vec3s corners[3 * SOUP];
    scatter(&random, corners);
    carom_heap heap = {0};
    carom_mesh_tree *mesh = make_soup(&heap, corners, SOUP);

    for (int trial = 0; trial < 200; trial++) {
        const float half = trial == 0 ? INFINITY : random_between(&random, 0, 5);
        const carom_aabb box = aabb_around(random_point(&random, 10), v3_all(half));
        int visits[SOUP] = {0};
        carom_mesh_tree_query(mesh, box, tally, visits);
        for (int i = 0; i < SOUP; i++) {
            assert_int_equal(visits[i], aabb_overlap(box, box_of(&corners[3 * i])));
        }
    }
    carom_mesh_tree_destroy(&heap, mesh);
    assert_int_equal(heap.used, 0);
}

static bool stop_at_once(const carom_triangle *triangle, void *user) {
    (void)triangle;
    ++*(int *)user;
    return false;
}

static void visitor_can_stop_a_query(void **state) {
    (void)state;
    static vec3s corners[3 * SOUP];
    scatter(&(random_source){2}, corners);
    carom_heap heap = {0};
    carom_mesh_tree *mesh = make_soup(&heap, corners, SOUP);
    int visits = 0;
    carom_mesh_tree_query(mesh, mesh->tree.bounds, stop_at_once, &visits);
    assert_int_equal(visits, 1);
    carom_mesh_tree_destroy(&heap, mesh);
}

static void swept_box_finds_all_it_passes_and_little_else(void **state) {
    (void)state;
    random_source random = {3};
    static vec3s corners[3 * SOUP];
    scatter(&random, corners);
    carom_heap heap = {0};
    carom_mesh_tree *mesh = make_soup(&heap, corners, SOUP);

    for (int trial = 0; trial < 40; trial++) {
        carom_probe probe = {CAROM_PROBE_SWEEP, aabb_around(random_point(&random, 8), v3_all(0.4f)),
                             random_point(&random, 10)};
        if (trial % 2) probe.travel.raw[trial % 3] = -0.0f;
        bool found[SOUP] = {0};
        carom_ranked_walk walk;
        carom_ranked_walk_begin(&walk, &mesh->tree, &probe);
        for (uint32_t item; carom_ranked_walk_next(&walk, 1, &item);) {
            found[mesh->triangles[item].index] = true;
        }
        for (int i = 0; i < SOUP; i++) {
            bool met = false;
            bool nearly_met = false;
            for (int step = 0; step <= 50; step++) {
                const carom_aabb moved = aabb_move(probe.box, v3_scale(probe.travel, (float)step / 50));
                met |= aabb_overlap(moved, box_of(&corners[3 * i]));
                nearly_met |= aabb_overlap(aabb_grow(moved, 0.11f), box_of(&corners[3 * i]));
            }
            assert_true(found[i] ? nearly_met : !met);
        }
    }
    carom_mesh_tree_destroy(&heap, mesh);
}

static void piled_and_wildly_uneven_triangles_are_all_found(void **state) {
    (void)state;
    static vec3s corners[3 * SOUP];
    float size = 1e11f;
    for (int i = 0; i < SOUP; i++) {
        if (i < 200) size *= 0.8f;
        memcpy(&corners[3 * i], (vec3s[]){v3(size, 0, 0), v3(0, size, 0), v3(0, 0, size)}, sizeof(vec3s[3]));
    }
    carom_heap heap = {0};
    carom_mesh_tree *mesh = make_soup(&heap, corners, SOUP);
    int visits[SOUP] = {0};
    carom_mesh_tree_query(mesh, mesh->tree.bounds, tally, visits);
    for (int i = 0; i < SOUP; i++) {
        assert_int_equal(visits[i], 1);
    }
    carom_mesh_tree_destroy(&heap, mesh);
}

/* A floor tile on the -x side of an edge along Z, with a fin from that edge to each tip. Gives the tile's wing. */
static vec3s wing_among(const vec3s *tips, const bool *flipped, uint32_t count) {
    const vec3s start = v3(0, 0, 1);
    const vec3s end = v3(0, 0, -1);
    vec3s corners[12] = {start, end, v3(-1, 0, 0)};
    for (uint32_t i = 0; i < count; i++) {
        corners[3 * i + 3] = flipped[i] ? start : v3(-0.0f, -0.0f, -1);
        corners[3 * i + 4] = flipped[i] ? end : start;
        corners[3 * i + 5] = tips[i];
    }
    carom_heap heap = {0};
    carom_mesh_tree *mesh = make_soup(&heap, corners, count + 1);
    const carom_triangle *tile = mesh->triangles;
    while (tile->index != 0) {
        tile++;
    }
    assert_vec3_near(tile->normal, v3(0, 1, 0), 0);
    assert_true(v3_is_zero(tile->wings[1]) && v3_is_zero(tile->wings[2]));
    const vec3s wing = tile->wings[0];
    carom_mesh_tree_destroy(&heap, mesh);
    return wing;
}

static void wing_follows_the_neighbour_though_no_vertex_is_shared(void **state) {
    (void)state;
    assert_vec3_near(wing_among((vec3s[]){v3(3, -4, 7)}, (bool[]){false}, 1), v3(0.6f, -0.8f, 0), 1e-6);
    assert_vec3_near(wing_among((vec3s[]){v3(2, 0, 0)}, (bool[]){true}, 1), v3(1, 0, 0), 1e-6);
}

static void wing_continues_the_front_surface(void **state) {
    (void)state;
    const vec3s onward = v3(1, 0, 0);
    const vec3s up = v3(0, 1, 0);
    const vec3s down = v3(0, -1, 0);
    assert_vec3_near(wing_among((vec3s[]){down, onward}, (bool[]){false, false}, 2), onward, 1e-6);
    assert_vec3_near(wing_among((vec3s[]){onward, up, down}, (bool[]){false, false, false}, 3), up, 1e-6);
    assert_vec3_near(wing_among((vec3s[]){up, onward}, (bool[]){true, false}, 2), onward, 1e-6);
}

static void back_of_a_double_sided_sheet_is_no_neighbour(void **state) {
    (void)state;
    assert_true(v3_is_zero(wing_among((vec3s[]){v3(-1, 0, 0)}, (bool[]){false}, 1)));
}

static void triangles_with_no_area_and_slivers_give_no_contact(void **state) {
    (void)state;
    const vec3s corners[] = {
        v3(0, 0, 0), v3(1, 1, 1), v3(2, 2, 2),           /* in a line */
        v3(0, 0, 0), v3(0, 0, 1), v3(1, 0, 0),           /* sound */
        v3(4, 4, 4), v3(6, 4, 4), v3(5, 4 + 4.8e-7f, 4), /* off a line by one bit */
    };
    carom_heap heap = {0};
    carom_mesh_tree *mesh = make_soup(&heap, corners, 3);
    int visits[3] = {0};
    carom_mesh_tree_query(mesh, aabb_around(v3_zero(), v3_all(10)), tally, visits);
    assert_memory_equal(visits, ((int[]){0, 1, 0}), sizeof visits);
    carom_mesh_tree_destroy(&heap, mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_query_finds_what_brute_force_does),
        cmocka_unit_test(visitor_can_stop_a_query),
        cmocka_unit_test(swept_box_finds_all_it_passes_and_little_else),
        cmocka_unit_test(piled_and_wildly_uneven_triangles_are_all_found),
        cmocka_unit_test(wing_follows_the_neighbour_though_no_vertex_is_shared),
        cmocka_unit_test(wing_continues_the_front_surface),
        cmocka_unit_test(back_of_a_double_sided_sheet_is_no_neighbour),
        cmocka_unit_test(triangles_with_no_area_and_slivers_give_no_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
