/* What holds for the patch of any two shapes. The distances that it is held to are proved in test_distance.c. */
#include "geometry/nearest.h"

#include "geometry/distance.h"
#include "geometry/patch.h"

/* These are in units of the shapes' scale. */
static const float MAX_GAP = 0.04f;
static const double TOLERANCE = 5e-3; /* within which a face is preferred to a better axis */
static const double SHALLOW = 0.03;   /* within which the way out that was hinted at may stand */

static bool is_curved(const specimen *shape) {
    return shape->shape.kind == CAROM_CONVEX_CAPSULE || shape->shape.kind == CAROM_CONVEX_CYLINDER;
}

static void check_points(const specimen *a, const specimen *b, const carom_patch *patch, float distance, float scale) {
    /* The far point on a tilted capsule is that of the sphere there, which is a little inside it. */
    const double off_surface = scale * (is_curved(a) || is_curved(b) ? 0.15 : 0.01);
    float least_gap = FLT_MAX;
    assert_in_range(patch->count, 1, CAROM_PATCH_POINTS);
    for (uint32_t i = 0; i < patch->count; i++) {
        const carom_patch_point point = patch->points[i];
        least_gap = min_of(least_gap, point.gap);
        assert_below(point.gap, MAX_GAP * scale * 1.0001);
        assert_above(point.gap, patch->separation - TOLERANCE * scale);
        if (distance < -SHALLOW * scale) continue;
        assert_near(specimen_height(a, point.position), 0, off_surface);
        assert_near(specimen_height(b, v3_add_scaled(point.position, patch->normal, point.gap)), 0, off_surface);
    }
    assert_below(least_gap, distance + TOLERANCE * scale);
}

static void check_patch(const specimen *a, const specimen *b, vec3s hint, float scale, bool tidy) {
    const float distance = nearest_of(a, b).distance;
    carom_patch patch;
    carom_find_patch(&a->shape, &a->frame, &b->shape, &b->frame, MAX_GAP * scale, hint, &patch);
    assert_near(v3_length(patch.normal), 1, 1e-5);
    assert_below(patch.separation, specimen_separation(a, b, patch.normal) + scale * (tidy ? 1e-2 : 2e-4));

    if (distance < (MAX_GAP - TOLERANCE) * scale) {
        assert_above(patch.separation, distance - scale * (tidy ? SHALLOW : TOLERANCE));
        check_points(a, b, &patch, distance, scale);
    } else if (distance > (MAX_GAP + TOLERANCE) * scale) {
        assert_int_equal(patch.count, 0);
        assert_above(patch.separation, (MAX_GAP - TOLERANCE) * scale);
    }
}

static void check_all_kinds(bool tidy, uint64_t seed) {
    random_source random = {seed};
    for (uint32_t trial = 0; trial < 400 * SPECIMEN_KINDS * CAROM_CONVEX_TRIANGLE; trial++) {
        const float scale = powf(10, random_between(&random, -3, 3));
        specimen a, b;
        specimen_random(&a, &random, trial % SPECIMEN_KINDS, scale, tidy);
        specimen_random(&b, &random, trial / SPECIMEN_KINDS % CAROM_CONVEX_TRIANGLE, scale, tidy);
        check_patch(&a, &b, v3_zero(), scale, tidy);

        const carom_nearest nearest = nearest_of(&a, &b);
        const float gap = random_below(&random, 3) == 0 ? 0 : scale * random_between(&random, -0.02f, 0.06f);
        b.frame.origin = v3_add_scaled(b.frame.origin, nearest.normal, gap - nearest.distance);
        check_patch(&a, &b, v3_zero(), scale, tidy);
        check_patch(&a, &b, v3_add(nearest.normal, random_point(&random, 0.03f)), scale, tidy);
        check_patch(&a, &b, random_direction(&random), scale, tidy);
        specimen_free(&a);
        specimen_free(&b);
    }
}

static void any_two_shapes_meet_where_they_are_nearest(void **state) {
    (void)state;
    check_all_kinds(false, 1);
}

static void so_do_flush_and_coincident_ones(void **state) {
    (void)state;
    check_all_kinds(true, 2);
}

static void a_face_patch_keeps_to_its_face(void **state) {
    (void)state;
    random_source random = {3};
    uint32_t points = 0;
    for (uint32_t trial = 0; trial < 4000; trial++) {
        specimen a, b;
        specimen_random(&a, &random, CAROM_CONVEX_BOX + trial % 4, 1, trial % 7 == 0);
        specimen_random(&b, &random, trial % CAROM_CONVEX_TRIANGLE, 1, trial % 7 == 0);
        const uint32_t face = random_below(&random, carom_convex_face_count(&a.shape));
        const vec3s normal = frame_rotate(&a.frame, carom_convex_face_plane(&a.shape, face).normal);
        b.frame.origin = v3_add_scaled(b.frame.origin, normal, -(float)specimen_separation(&a, &b, normal));

        carom_patch patch;
        carom_find_face_patch(&a.shape, &a.frame, face, &b.shape, &b.frame, 0.1f, &patch);
        assert_vec3_near(patch.normal, normal, 1e-6);
        assert_near(patch.separation, 0, 1e-5);
        for (uint32_t i = 0; i < patch.count; i++) {
            assert_near(patch.points[i].gap, 0.05, 0.05001);
            assert_near(specimen_height(&a, patch.points[i].position), 0, TOLERANCE);
        }
        points += patch.count;
        specimen_free(&a);
        specimen_free(&b);
    }
    assert_above(points, 1000);
}

static void reducing_keeps_the_corners_whatever_the_rounding(void **state) {
    (void)state;
    random_source random = {4};
    for (int trial = 0; trial < 200; trial++) {
        carom_patch_point grid[25];
        for (int i = 0; i < 25; i++) {
            const int place = (7 * i + trial) % 25, row = place / 5;
            grid[i] = (carom_patch_point){v3((float)(place % 5 - 2), 0, (float)(row - 2)),
                                          random_between(&random, -1e-6f, 1e-6f)};
        }
        assert_int_equal(carom_reduce_points(grid, 25, v3(0, 1, 0)), 4);
        for (int i = 0; i < 4; i++) {
            assert_vec3_near(v3_abs(grid[i].position), v3(2, 0, 2), 0);
        }
    }
}

static void reducing_keeps_the_deepest_point_and_the_ends_of_a_line(void **state) {
    (void)state;
    carom_patch_point line[6];
    for (int i = 0; i < 6; i++) {
        line[i] = (carom_patch_point){v3((float)i, 0, 0), i == 2 ? -0.1f : 0};
    }
    const uint32_t count = carom_reduce_points(line, 6, v3(0, 1, 0));
    assert_int_equal(count, 3);
    assert_near(line[0].gap, -0.1, 1e-6);
    assert_near(fabsf(line[1].position.x - line[2].position.x), 5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_shapes_meet_where_they_are_nearest),
        cmocka_unit_test(so_do_flush_and_coincident_ones),
        cmocka_unit_test(a_face_patch_keeps_to_its_face),
        cmocka_unit_test(reducing_keeps_the_corners_whatever_the_rounding),
        cmocka_unit_test(reducing_keeps_the_deepest_point_and_the_ends_of_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
