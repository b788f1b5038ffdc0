#include <cglm/struct.h>

#include <carom/region.h>

#include "geometry/aabb.h"
#include "support/check.h"

static carom_region box(vec3s min, vec3s max) {
    return carom_region_from_aabb((carom_aabb){min, max});
}

static carom_region sphere(vec3s center, float radius) {
    return carom_region_from_sphere((carom_sphere){center, radius});
}

static carom_region random_region(random_source *random, float spread, float size) {
    const vec3s center = random_point(random, spread);
    if (random_below(random, 2)) return sphere(center, random_between(random, 0, size));
    return carom_region_from_aabb(aabb_around(center, v3_abs(random_point(random, size))));
}

static vec3s corner(carom_aabb of, int index) {
    return v3(index & 1 ? of.max.x : of.min.x, index & 2 ? of.max.y : of.min.y, index & 4 ? of.max.z : of.min.z);
}

/* The point of a region that is farthest along a unit direction. */
static vec3s extreme(const carom_region *region, vec3s direction) {
    if (region->type == CAROM_REGION_AABB) {
        return corner(region->aabb, (direction.x > 0) + 2 * (direction.y > 0) + 4 * (direction.z > 0));
    }
    return v3_add_scaled(region->sphere.center, direction, region->sphere.radius);
}

static void regions_know_their_centre_and_size(void **state) {
    (void)state;
    const carom_region slab = box(v3(1, 2, 3), v3(2, 6, 9)), ball = sphere(v3(1, 2, 3), 0.5f);
    assert_vec3_near(carom_region_center(&slab), v3(1.5f, 4, 6), 0);
    assert_vec3_near(carom_region_dimensions(&slab), v3(1, 4, 6), 0);
    assert_vec3_near(carom_region_center(&ball), v3(1, 2, 3), 0);
    assert_vec3_near(carom_region_dimensions(&ball), v3(1, 1, 1), 0);
}

static void touching_counts_and_the_least_gap_does_not(void **state) {
    (void)state;
    const carom_region ball = sphere(v3_zero(), 7), shrunk = sphere(v3_zero(), nextafterf(7, 0));
    const vec3s on_surface = v3(2, 3, 6);
    const carom_region outside[] = {box(on_surface, v3_all(9)), sphere(v3_scale(on_surface, 2), 7)};
    const carom_region inside[] = {box(v3_all(-1), on_surface), sphere(v3(3, 4, 0), 2)};
    assert_true(carom_region_contains_point(&ball, on_surface));
    assert_false(carom_region_contains_point(&shrunk, on_surface));
    for (int i = 0; i < 2; i++) {
        assert_true(carom_region_intersects(&ball, &outside[i]) && carom_region_intersects(&outside[i], &ball));
        assert_false(carom_region_intersects(&shrunk, &outside[i]) || carom_region_intersects(&outside[i], &shrunk));
        assert_true(carom_region_contains(&ball, &inside[i]));
        assert_false(carom_region_contains(&shrunk, &inside[i]));
    }
    assert_true(carom_region_intersects(&inside[0], &outside[0]));
}

/* Convex solids are apart if some direction separates them, and nested if the inner one sticks out in none. */
static void intersection_and_containment_match_a_search_over_directions(void **state) {
    (void)state;
    enum { DIRECTIONS = 2000 };
    random_source random = {1};
    vec3s directions[DIRECTIONS] = {{{1, 0, 0}}, {{-1, 0, 0}}, {{0, 1, 0}}, {{0, -1, 0}}, {{0, 0, 1}}, {{0, 0, -1}}};
    for (int i = 6; i < DIRECTIONS; i++) {
        directions[i] = random_direction(&random);
    }
    int apart = 0, nested = 0;
    for (int trial = 0; trial < 1500; trial++) {
        const carom_region a = random_region(&random, 1, 2), b = random_region(&random, 1, 0.6f);
        float gap = -FLT_MAX, overhang = -FLT_MAX;
        for (int i = 0; i < DIRECTIONS; i++) {
            const vec3s along = directions[i], end = extreme(&a, along);
            gap = max_of(gap, v3_dot(along, v3_sub(extreme(&b, v3_negate(along)), end)));
            overhang = max_of(overhang, v3_dot(along, v3_sub(extreme(&b, along), end)));
        }
        /* The search can only underestimate, so it leaves a narrow band undecided. */
        if (gap > 1e-5f || gap < -0.1f) assert_int_equal(carom_region_intersects(&a, &b), gap < 0);
        if (overhang > 1e-5f || overhang < -0.1f) assert_int_equal(carom_region_contains(&a, &b), overhang < 0);
        assert_int_equal(carom_region_intersects(&a, &b), carom_region_intersects(&b, &a));
        apart += gap > 0;
        nested += overhang < -0.1f;
    }
    assert_true(apart > 100 && nested > 20);
}

static void transformed_box_is_the_box_of_its_corners(void **state) {
    (void)state;
    random_source random = {2};
    for (int trial = 0; trial < 500; trial++) {
        const carom_aabb before = aabb_around(random_point(&random, 3), v3_abs(random_point(&random, 2)));
        const carom_pose pose = {random_point(&random, 5), random_rotation(&random)};
        const vec3s scale = random_point(&random, 3);
        carom_aabb right = aabb_empty();
        for (int i = 0; i < 8; i++) {
            const vec3s turned = glms_quat_rotatev(pose.rotation, v3_mul(corner(before, i), scale));
            right = aabb_include(right, v3_add(turned, pose.position));
        }
        const carom_region region = carom_region_from_aabb(before);
        const carom_region after = carom_region_transform(&region, pose, scale);
        assert_vec3_near(after.aabb.min, right.min, 1e-4);
        assert_vec3_near(after.aabb.max, right.max, 1e-4);
        assert_vec3_near(carom_region_transform(&region, (carom_pose){0}, v3_zero()).aabb.min, before.min, 0);
    }
}

static void stretched_sphere_takes_the_longest_axis(void **state) {
    (void)state;
    const carom_region ball = sphere(v3(1, 0, 0), 0.5f);
    const carom_pose pose = {v3(0, 10, 0), glms_quatv(CAROM_PI / 2, v3(0, 1, 0))};
    const carom_region after = carom_region_transform(&ball, pose, v3(2, -3, 1));
    assert_vec3_near(after.sphere.center, v3(0, 10, -2), 1e-5);
    assert_near(after.sphere.radius, 1.5, 0);
}

static carom_sphere fit_and_check_sphere(const vec3s *points, size_t count) {
    const carom_region fitted = carom_region_fit(CAROM_REGION_SPHERE, points, count);
    for (size_t i = 0; i < count; i++) {
        assert_true(carom_region_contains_point(&fitted, points[i]));
    }
    return fitted.sphere;
}

/* The farthest distance is convex in the centre, so nested ternary searches find its minimum. */
static float least_reach(const vec3s *points, size_t count, vec3s center, int axis) { // NOLINT(misc-no-recursion)
    if (axis == 3) {
        float reach2 = 0;
        for (size_t i = 0; i < count; i++) {
            reach2 = max_of(reach2, v3_length2(v3_sub(points[i], center)));
        }
        return sqrtf(reach2);
    }
    float low = -1, high = 1, least = 0;
    while (high - low > 2e-4f) {
        vec3s left = center, right = center;
        left.raw[axis] = low + 0.45f * (high - low);
        right.raw[axis] = low + 0.55f * (high - low);
        const float at_left = least_reach(points, count, left, axis + 1);
        const float at_right = least_reach(points, count, right, axis + 1);
        least = min_of(at_left, at_right);
        low = at_left < at_right ? low : left.raw[axis];
        high = at_left < at_right ? right.raw[axis] : high;
    }
    return least;
}

static void fitted_sphere_is_no_larger_than_a_search_finds(void **state) {
    (void)state;
    random_source random = {3};
    for (size_t trial = 0; trial < 40; trial++) {
        vec3s points[12];
        const size_t count = 1 + trial % 12;
        for (size_t i = 0; i < count; i++) {
            points[i] = random_point(&random, 1);
        }
        assert_below(fit_and_check_sphere(points, count).radius, least_reach(points, count, v3_zero(), 0) + 1e-6);
    }
}

static void fitted_sphere_copes_with_lines_circles_and_shells_of_any_size(void **state) {
    (void)state;
    enum { COUNT = 360 };
    random_source random = {4};
    for (int trial = 0; trial < 600; trial++) {
        const float radius = powf(10, random_between(&random, -20, 20));
        const vec3s center = random_point(&random, 3 * radius);
        const versors rotation = trial % 2 ? random_rotation(&random) : quat_identity();
        vec3s points[COUNT];
        for (int i = 0; i < COUNT; i++) {
            const float angle = 2 * CAROM_PI * (float)i / COUNT;
            const vec3s kinds[] = {v3(cosf(angle), 0, 0), v3(cosf(angle), sinf(angle), 0), random_direction(&random)};
            points[i] = v3_add_scaled(center, quat_rotate(rotation, kinds[trial % 3]), radius);
        }
        assert_near(fit_and_check_sphere(points, COUNT).radius / radius, 1, 2e-6);
    }
    const vec3s same[] = {v3(1, 2, 3), v3(1, 2, 3), v3(1, 2, 3)};
    assert_near(fit_and_check_sphere(same, 3).radius, 0, 0);
}

static void overlaps_match_testing_every_pair(void **state) {
    (void)state;
    enum { COUNT = 1200 };
    static carom_region regions[COUNT];
    static uint32_t groups[COUNT];
    static bool found[COUNT];
    random_source random = {5};
    for (int trial = 0; trial < 8; trial++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            const bool twin = trial >= 4 && i % 20 >= 1 && i % 20 < 12;
            regions[i] = twin ? regions[i - 1] : random_region(&random, 20, i % 100 ? 0.8f : 8);
            groups[i] = trial % 2 ? i / 20 : i;
        }
        assert_true(carom_region_find_overlaps(regions, trial % 2 ? groups : NULL, COUNT, found, NULL));
        int overlapping = 0;
        for (int i = 0; i < COUNT; i++) {
            bool right = false;
            for (int j = 0; j < COUNT && !right; j++) {
                right = groups[i] != groups[j] && carom_region_intersects(&regions[i], &regions[j]);
            }
            assert_int_equal(found[i], right);
            overlapping += right;
        }
        assert_in_range(overlapping, 20, COUNT - 20);
    }
}

static void a_hundred_thousand_regions_in_one_place_are_no_trouble(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    static carom_region regions[COUNT];
    static uint32_t one_group[COUNT];
    static bool found[COUNT];
    for (int i = 0; i < COUNT; i++) {
        regions[i] = sphere(v3_zero(), 1);
    }
    assert_true(carom_region_find_overlaps(regions, NULL, COUNT, found, NULL));
    assert_true(found[0] && found[COUNT - 1]);
    assert_true(carom_region_find_overlaps(regions, one_group, COUNT, found, NULL));
    assert_false(found[0] || found[COUNT - 1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_know_their_centre_and_size),
        cmocka_unit_test(touching_counts_and_the_least_gap_does_not),
        cmocka_unit_test(intersection_and_containment_match_a_search_over_directions),
        cmocka_unit_test(transformed_box_is_the_box_of_its_corners),
        cmocka_unit_test(stretched_sphere_takes_the_longest_axis),
        cmocka_unit_test(fitted_sphere_is_no_larger_than_a_search_finds),
        cmocka_unit_test(fitted_sphere_copes_with_lines_circles_and_shells_of_any_size),
        cmocka_unit_test(overlaps_match_testing_every_pair),
        cmocka_unit_test(a_hundred_thousand_regions_in_one_place_are_no_trouble),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
