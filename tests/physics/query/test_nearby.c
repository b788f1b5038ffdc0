#include "physics/query/stage.h"

static void short_list_keeps_the_lowest_slots_in_order(void **state) {
    carom_world *world = *state;
    random_source random = {1};
    carom_body all[50];
    for (int i = 0; i < 50; i++) {
        all[i] = stage_put(world, sample_sphere(0.1f), random_point(&random, 4));
    }
    carom_shape *region = sample_box(v3_all(10));
    assert_int_equal(carom_overlap_shape(world, region, stage_at(0, 0, 0), NULL, NULL, 0), 50);
    for (size_t capacity = 1; capacity <= 50; capacity += 7) {
        carom_body found[51] = {0};
        assert_int_equal(carom_overlap_shape(world, region, stage_at(0, 0, 0), NULL, found, capacity), 50);
        assert_memory_equal(found, all, capacity * sizeof *found);
        assert_same_body(found[capacity], (carom_body){0});
    }
    carom_shape_release(region);
}

static void touching_counts_as_overlap_and_shared_bounds_do_not(void **state) {
    carom_world *world = *state;
    stage_put(world, sample_sphere(1), v3_zero());
    carom_shape *cube = sample_box(v3_all(2));
    assert_int_equal(carom_overlap_shape(world, cube, stage_at(2, 0, 0), NULL, NULL, 0), 1);
    assert_int_equal(carom_overlap_shape(world, cube, stage_at(2.0001f, 0, 0), NULL, NULL, 0), 0);
    assert_int_equal(carom_overlap_shape(world, cube, stage_at(1.8f, 1.8f, 0), NULL, NULL, 0), 0);
    assert_int_equal(carom_overlap_shape(world, cube, stage_at(0, 0, 0), &(carom_query_filter){.mask = 2}, NULL, 0), 0);
    carom_shape_release(cube);
}

static void swept_box_may_be_a_point_a_sheet_or_vast(void **state) {
    carom_world *world = *state;
    stage_put(world, sample_sphere(1), v3(5, 5, 0));
    stage_put(world, sample_sphere(1), v3(8, 2, 0));
    stage_put(world, sample_terrain(2, 0), v3(0, -1, 0));
    const carom_aabb point = {v3_zero(), v3_zero()};
    assert_int_equal(carom_bodies_in_swept_box(world, point, v3(10, 10, 0), NULL, NULL, 0), 1);
    assert_int_equal(carom_bodies_in_swept_box(world, point, v3(0.3f, -2, 0.1f), NULL, NULL, 0), 1);
    const carom_aabb sheet = {v3(-20, 0, -20), v3(20, 0, 20)};
    assert_int_equal(carom_bodies_in_swept_box(world, sheet, v3(0, 3.9f, 0), NULL, NULL, 0), 1);
    const carom_aabb above = {v3(-1e18f, 2.99f, -1e18f), v3_all(1e18f)};
    assert_int_equal(carom_bodies_in_swept_box(world, above, v3_zero(), NULL, NULL, 0), 2);
    assert_int_equal(carom_bodies_in_swept_box(world, aabb_move(above, v3(0, 0.02f, 0)), v3_zero(), NULL, NULL, 0), 1);
}

static void closest_points_of_two_bodies_lie_on_each(void **state) {
    carom_world *world = *state;
    const carom_body ball = stage_put(world, sample_sphere(1), v3(4, 5, 0));
    const carom_body cube = stage_put(world, sample_box(v3_all(2)), v3_zero());
    carom_closest closest;
    assert_true(carom_closest_between(world, ball, cube, &closest, NULL));
    assert_near(closest.distance, 4, 1e-5);
    assert_vec3_near(closest.point, v3(1, 1, 0), 1e-5);
    assert_vec3_near(closest.own_point, v3(3.4f, 4.2f, 0), 1e-5);
    assert_vec3_near(closest.normal, v3(0.6f, 0.8f, 0), 1e-5);

    assert_true(carom_body_set_pose(world, ball, stage_at(0, 1.75f, 0), NULL));
    assert_true(carom_closest_between(world, cube, ball, &closest, NULL));
    assert_near(closest.distance, -0.25, 1e-5);
    assert_vec3_near(closest.normal, v3(0, -1, 0), 1e-5);

    carom_error error;
    assert_false(carom_closest_between(world, ball, ball, &closest, &error));
    assert_int_equal(error.status, CAROM_ERROR_INVALID);
    assert_true(carom_body_remove(world, cube, NULL));
    assert_false(carom_closest_between(world, ball, cube, &closest, &error));
    assert_int_equal(error.status, CAROM_ERROR_STALE);
}

static void closest_body_is_found_only_within_the_limit(void **state) {
    carom_shape *ball = sample_sphere(1);
    assert_false(carom_closest_to_shape(*state, ball, stage_at(0, 0, 0), INFINITY, NULL, NULL));
    stage_put(*state, sample_sphere(1), v3(600, 800, 0));
    assert_false(carom_closest_to_shape(*state, ball, stage_at(0, 0, 0), 997.9f, NULL, NULL));
    assert_true(carom_closest_to_shape(*state, ball, stage_at(0, 0, 0), 998.1f, NULL, NULL));
    assert_false(carom_closest_to_shape(*state, ball, stage_at(0, 0, 0), NAN, NULL, NULL));
    carom_shape_release(ball);
}

typedef struct last_polygon {
    carom_body body;
    uint32_t face;
    vec3s normal, corner;
} last_polygon;

static void note_polygon(carom_body body, const carom_polygon *polygon, void *user) {
    last_polygon *last = user;
    assert_true(body.slot >= last->body.slot);
    *last = (last_polygon){body, polygon->face, polygon->normal, polygon->corners[0]};
}

static void polygons_are_those_that_meet_the_box_itself(void **state) {
    carom_world *world = *state;
    stage_put(world, sample_terrain(8, 0), v3(100, 0, 0));
    const carom_body cube = stage_put(world, sample_box(v3_all(2)), v3(100, 5, 0));
    last_polygon last = {0};

    /* Within one cell, clear of its diagonal and then across it. */
    const carom_aabb corner = {v3(100.1f, -1, 0.1f), v3(100.4f, 1, 0.4f)};
    assert_int_equal(carom_polygons_in_box(world, corner, NULL, note_polygon, &last), 1);
    assert_int_equal(last.face, 2 * (4 * 8 + 4));
    assert_int_equal(carom_polygons_in_box(world, aabb_move(corner, v3(0.3f, 0, 0)), NULL, NULL, NULL), 2);

    assert_int_equal(carom_polygons_in_box(world, aabb_around(v3(100, 5, 0), v3_all(0.9f)), NULL, NULL, NULL), 0);
    assert_int_equal(carom_polygons_in_box(world, aabb_around(v3(99, 5, 0), v3_all(0.5f)), NULL, note_polygon, &last),
                     1);
    assert_same_body(last.body, cube);
    assert_int_equal(last.face, 1);
    assert_vec3_near(last.normal, v3(-1, 0, 0), 0);
    assert_near(last.corner.x, 99, 0);
}

static void polygons_of_thousands_of_bodies_come_in_order(void **state) {
    random_source random = {2};
    for (int i = 0; i < 2500; i++) {
        stage_put(*state, sample_box(v3_all(1)), random_point(&random, 50));
    }
    const carom_aabb everywhere = aabb_around(v3_zero(), v3_all(1e18f));
    assert_int_equal(carom_polygons_in_box(*state, everywhere, NULL, note_polygon, &(last_polygon){0}), 6 * 2500);
}

static void bad_boxes_hold_nothing(void **state) {
    stage_put(*state, sample_box(v3_all(1)), v3_zero());
    const carom_aabb boxes[] = {
        {v3(1, -1, -1), v3(-1, 1, 1)}, {v3(NAN, -1, -1), v3_all(1)}, {v3_all(-1), v3_all(INFINITY)}};
    for (int i = 0; i < 3; i++) {
        assert_int_equal(carom_bodies_in_swept_box(*state, boxes[i], v3_zero(), NULL, NULL, 0), 0);
        assert_int_equal(carom_polygons_in_box(*state, boxes[i], NULL, NULL, NULL), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(short_list_keeps_the_lowest_slots_in_order),
        stage_test(touching_counts_as_overlap_and_shared_bounds_do_not),
        stage_test(swept_box_may_be_a_point_a_sheet_or_vast),
        stage_test(closest_points_of_two_bodies_lie_on_each),
        stage_test(closest_body_is_found_only_within_the_limit),
        stage_test(polygons_are_those_that_meet_the_box_itself),
        stage_test(polygons_of_thousands_of_bodies_come_in_order),
        stage_test(bad_boxes_hold_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
