#include "geometry/nearest.h"

#include "geometry/distance.h"

/* A point in each shape that far apart, and a plane between them that thick, prove a distance. A depth is checked
 * against every axis that could beat it. */
static void check_nearest(const specimen *a, const specimen *b, double tolerance, random_source *random) {
    const carom_nearest nearest = nearest_of(a, b);
    assert_near(v3_length(nearest.normal), 1, 1e-6);
    assert_near(specimen_separation(a, b, nearest.normal), nearest.distance, tolerance);
    assert_below(specimen_best_separation(a, b, random), nearest.distance + tolerance);
    assert_near(specimen_height(a, nearest.on_a), 0, tolerance);
    assert_near(specimen_height(b, nearest.on_b), 0, tolerance);
    assert_vec3_near(v3_add_scaled(nearest.on_a, nearest.normal, nearest.distance), nearest.on_b, tolerance);
}

static void check_all_kinds(bool tidy, uint64_t seed) {
    random_source random = {seed};
    for (uint32_t trial = 0; trial < 200 * SPECIMEN_KINDS * SPECIMEN_KINDS; trial++) {
        const float scale = powf(10, random_between(&random, -3, 3));
        specimen a, b;
        specimen_random(&a, &random, trial % SPECIMEN_KINDS, scale, tidy);
        specimen_random(&b, &random, trial / SPECIMEN_KINDS % SPECIMEN_KINDS, scale, tidy);

        /* From the very axis of a cylinder every way out is as short, and the search stops before it has tried all. */
        const bool has_cylinder = a.shape.kind == CAROM_CONVEX_CYLINDER || b.shape.kind == CAROM_CONVEX_CYLINDER;
        check_nearest(&a, &b, scale * (tidy && has_cylinder ? 1e-2 : 1e-5), &random);

        const carom_nearest nearest = nearest_of(&a, &b);
        b.frame.origin = v3_add_scaled(b.frame.origin, nearest.normal, -nearest.distance);
        check_nearest(&a, &b, scale * 1e-5, &random);
        specimen_free(&a);
        specimen_free(&b);
    }
}

static void any_two_shapes_agree_with_brute_force(void **state) {
    (void)state;
    check_all_kinds(false, 1);
}

static void so_do_flush_and_coincident_ones(void **state) {
    (void)state;
    check_all_kinds(true, 2);
}

static void a_point_is_measured_against_every_kind(void **state) {
    (void)state;
    random_source random = {3};
    for (uint32_t trial = 0; trial < 1200; trial++) {
        specimen shape, point;
        specimen_random(&shape, &random, trial % SPECIMEN_KINDS, 1, false);
        specimen_random(&point, &random, CAROM_CONVEX_SPHERE, 1, false);
        point.shape.radius = 0;
        check_nearest(&shape, &point, 1e-5, &random);
        assert_near(nearest_of(&point, &point).distance, 0, 0);
        specimen_free(&shape);
    }
}

static void a_tiny_part_is_placed_precisely_over_a_vast_floor(void **state) {
    (void)state;
    random_source random = {4};
    const carom_convex floor = {.kind = CAROM_CONVEX_BOX, .half_size = {{1000, 0.5f, 1000}}};
    for (uint32_t trial = 0; trial < 600; trial++) {
        specimen part;
        specimen_random(&part, &random, trial % SPECIMEN_KINDS, 1e-3f, false);
        const vec3s aside = random_point(&random, 900);
        const carom_frame frame = frame_at(v3(aside.x, -0.5f, aside.z), quat_identity());
        const carom_nearest nearest = carom_convex_nearest(&floor, &frame, &part.shape, &part.frame);
        assert_near(nearest.distance, carom_convex_bounds(&part.shape, &part.frame).min.y, 2e-6);
        assert_vec3_near(nearest.normal, v3(0, 1, 0), 1e-4);
        assert_near(specimen_height(&part, nearest.on_b), 0, 2e-6);
        specimen_free(&part);
    }
}

static void a_rough_distance_is_a_true_separation(void **state) {
    (void)state;
    random_source random = {5};
    for (uint32_t trial = 0; trial < 1800; trial++) {
        specimen a, b;
        specimen_random(&a, &random, trial % SPECIMEN_KINDS, 1, false);
        specimen_random(&b, &random, trial / SPECIMEN_KINDS % SPECIMEN_KINDS, 1, false);
        b.frame.origin = v3_add_scaled(a.frame.origin, random_direction(&random), 5);
        const carom_nearest rough = carom_convex_nearest_roughly(&a.shape, &a.frame, &b.shape, &b.frame, 0, 0.1f);
        assert_near(specimen_separation(&a, &b, rough.normal), rough.distance, 1e-5);
        assert_above(rough.distance, 0.799 * nearest_of(&a, &b).distance);
        specimen_free(&a);
        specimen_free(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_shapes_agree_with_brute_force),
        cmocka_unit_test(so_do_flush_and_coincident_ones),
        cmocka_unit_test(a_point_is_measured_against_every_kind),
        cmocka_unit_test(a_tiny_part_is_placed_precisely_over_a_vast_floor),
        cmocka_unit_test(a_rough_distance_is_a_true_separation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
