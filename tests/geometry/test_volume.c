#include <cglm/struct.h>

#include <carom/volume.h>

#include "geometry/aabb.h"
#include "geometry/double3.h"
#include "support/check.h"

#define PI 3.14159265358979323846

static versors turn_about(vec3s axis, float degrees) {
    return glms_quatv(glm_rad(degrees), axis);
}

static void box_corners(vec3s size, versors rotation, vec3s corners[8]) {
    for (int i = 0; i < 8; i++) {
        const vec3s signs = v3(i & 1 ? 0.5f : -0.5f, i & 2 ? 0.5f : -0.5f, i & 4 ? 0.5f : -0.5f);
        corners[i] = quat_rotate(rotation, v3_mul(signs, size));
    }
}

static carom_volume_set *fit(const vec3s *points, size_t count) {
    carom_error error;
    carom_volume_set *set = carom_volume_set_create(points, count, &error);
    if (!set) fail_msg("%s", error.message);
    return set;
}

static double outside_obb(carom_obb obb, vec3s point) {
    const vec3s local = v3_abs(quat_unrotate(obb.rotation, v3_sub(point, obb.center)));
    return glms_vec3_max(v3_add_scaled(local, obb.size, -0.5f));
}

static double outside_capsule(carom_capsule capsule, vec3s point) {
    vec3s local = quat_unrotate(capsule.rotation, v3_sub(point, capsule.center));
    local.y -= clamp_to(local.y, -capsule.height / 2, capsule.height / 2);
    return d3_length(d3_from(local)) - capsule.radius;
}

static double reach_along(const vec3s *points, size_t count, vec3s direction) {
    double reach = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        reach = fmax(reach, d3_dot(d3_from(points[i]), d3_from(direction)));
    }
    return reach;
}

static void assert_holds(const carom_volume_set *set, const vec3s *points, size_t count) {
    const double rounding = 16 * FLT_EPSILON * aabb_magnitude(set->aabb);
    for (size_t i = 0; i < count; i++) {
        assert_true(aabb_contains(set->aabb, (carom_aabb){points[i], points[i]}));
        assert_below(v3_length(v3_sub(points[i], set->sphere.center)) - set->sphere.radius, rounding);
        assert_below(outside_obb(set->obb, points[i]), rounding);
        assert_below(outside_capsule(set->capsule, points[i]), rounding);
    }
    random_source random = {7};
    for (int i = 0; i < 100; i++) {
        const vec3s direction = random_direction(&random);
        const double hull_reach = reach_along(set->hull.vertices, set->hull.vertex_count, direction);
        assert_near(hull_reach, reach_along(points, count, direction), 2 * rounding);
    }
}

static void tiny_and_large_boxes_give_the_same_axes(void **state) {
    (void)state;
    const versors rotation = turn_about(v3_unit_or(v3(1, 2, 3), v3_zero()), 30);
    for (int large = 0; large < 2; large++) {
        const double unit = large ? 1 : 1e-3, volume = unit * unit * unit;
        const vec3s size = v3_scale(v3(0.5f, 1, 2), (float)unit);
        vec3s corners[8];
        box_corners(size, rotation, corners);
        carom_volume_set *set = fit(corners, 8);
        assert_int_equal(set->hull.vertex_count, 8);
        assert_int_equal(set->hull.edge_count, 12);
        assert_near(set->volume[CAROM_VOLUME_HULL], volume, 1e-3 * volume);
        assert_near(set->volume[CAROM_VOLUME_OBB], volume, 1e-3 * volume);
        assert_vec3_near(set->obb.size, size, 1e-5 * unit);
        assert_vec3_near(quat_rotate(set->obb.rotation, v3(1, 0, 0)), quat_rotate(rotation, v3(1, 0, 0)), 1e-5);
        assert_vec3_near(quat_rotate(set->obb.rotation, v3(0, 1, 0)), quat_rotate(rotation, v3(0, 1, 0)), 1e-5);
        carom_volume_set_destroy(set);
    }
}

static void turned_prism_has_merged_faces_and_is_its_own_hull(void **state) {
    (void)state;
    const versors rotation = quat_mul(turn_about(v3(0, 0, 1), 41), turn_about(v3(1, 0, 0), 17));
    vec3s points[26]; /* the last two are the middles of the caps */
    for (int i = 0; i < 26; i++) {
        const int side = i / 2;
        const float angle = (float)side * CAROM_PI / 6, radius = side < 12 ? 1 : 0;
        points[i] = quat_rotate(rotation, v3(radius * cosf(angle), i % 2 ? 0.2f : -0.2f, radius * sinf(angle)));
    }
    carom_volume_set *set = fit(points, 26), *again = fit(set->hull.vertices, set->hull.vertex_count);
    assert_int_equal(set->hull.vertex_count, 24);
    assert_int_equal(set->hull.face_count, 14);
    assert_int_equal(set->hull.edge_count, 36);
    assert_near(set->volume[CAROM_VOLUME_HULL], 1.2, 1e-5);
    assert_near(set->volume[CAROM_VOLUME_OBB], 0.4 * (2 + sqrt(3)), 1e-4); /* across the flats both ways */
    assert_int_equal(again->hull.triangle_count, 44);
    assert_memory_equal(again->hull.vertices, set->hull.vertices, sizeof(vec3s[24]));
    assert_memory_equal(again->hull.triangles, set->hull.triangles, sizeof(uint32_t[44][3]));
    carom_volume_set_destroy(set);
    carom_volume_set_destroy(again);
}

/* The cube that it is cut from touches only its edges. A box on one of its faces is twice as large. */
static void tetrahedron_gets_the_cube_on_its_edges(void **state) {
    (void)state;
    random_source random = {1};
    for (int trial = 0; trial < 20; trial++) {
        vec3s cube[8];
        box_corners(v3_all(1), random_rotation(&random), cube);
        const carom_obb obb = carom_obb_fit((vec3s[]){cube[0], cube[3], cube[5], cube[6]}, 4);
        assert_near(obb.size.x * obb.size.y * obb.size.z, 1, 0.01);
    }
}

static void no_random_turn_beats_the_obb(void **state) {
    (void)state;
    random_source random = {2};
    for (int trial = 0; trial < 20; trial++) {
        vec3s points[24];
        const size_t count = 5 + (size_t)trial;
        for (size_t i = 0; i < count; i++) {
            points[i] = v3_mul(random_point(&random, 1), v3(1, 1.5f, 2));
        }
        const vec3s size = carom_obb_fit(points, count).size;
        for (int turn = 0; turn < 2000; turn++) {
            const versors rotation = random_rotation(&random);
            carom_aabb box = aabb_empty();
            for (size_t i = 0; i < count; i++) {
                box = aabb_include(box, quat_rotate(rotation, points[i]));
            }
            const vec3s other = aabb_size(box);
            assert_below(size.x * size.y * size.z, 1.01 * other.x * other.y * other.z);
        }
    }
}

static void points_on_a_capsule_give_that_capsule(void **state) {
    (void)state;
    random_source random = {3};
    for (int trial = 0; trial < 4; trial++) {
        const vec3s axis = random_direction(&random), center = random_point(&random, 5);
        const float height = 0.5f + 2 * (float)trial;
        vec3s points[3000];
        for (size_t i = 0; i < 3000; i++) {
            const vec3s out = random_direction(&random);
            const vec3s end = v3_add_scaled(center, axis, copysignf(height / 2, v3_dot(out, axis)));
            points[i] = v3_add_scaled(end, out, 0.5f);
        }
        const carom_capsule capsule = carom_capsule_fit(points, 3000);
        assert_near(capsule.radius, 0.5, 0.003);
        assert_near(capsule.height, height, 0.02);
        assert_vec3_near(capsule.center, center, 0.01);
        assert_above(fabsf(v3_dot(quat_rotate(capsule.rotation, v3(0, 1, 0)), axis)), 0.9999);
    }
}

/* Clouds and shells of every proportion, from solid down to a point, at sizes from microns to kilometres. */
static void every_volume_holds_its_points(void **state) {
    (void)state;
    static const float WIDTHS[] = {1, 1, 0.3f, 1e-2f, 1e-4f, 1e-5f, 1e-6f, 0};
    random_source random = {4};
    for (int trial = 0; trial < 200; trial++) {
        const float unit = powf(10, random_between(&random, -6, 4));
        const vec3s size = v3(trial % 50 ? 1 : 0, WIDTHS[random_below(&random, 8)], WIDTHS[random_below(&random, 8)]);
        const versors rotation = trial % 4 ? random_rotation(&random) : quat_identity();
        const vec3s center = random_point(&random, trial % 3 ? 1 : 100);
        vec3s points[400];
        const size_t count = 1 + random_below(&random, trial % 2 ? 400 : 12);
        for (size_t i = 0; i < count; i++) {
            const vec3s point = trial % 5 ? random_point(&random, 1) : random_direction(&random);
            points[i] = v3_scale(v3_add(center, quat_rotate(rotation, v3_mul(point, size))), unit);
        }
        carom_volume_set *set = fit(points, count);
        assert_holds(set, points, count);
        assert_below(set->volume[CAROM_VOLUME_OBB], set->volume[CAROM_VOLUME_AABB] * 1.0001);
        assert_below(set->volume[CAROM_VOLUME_CAPSULE], set->volume[CAROM_VOLUME_SPHERE]);
        for (int type = 0; type < CAROM_VOLUME_HULL; type++) {
            assert_below(set->volume[CAROM_VOLUME_HULL], set->volume[type] * 1.0001);
        }
        carom_volume_set_destroy(set);
    }
}

static void flat_grid_gives_its_rectangle(void **state) {
    (void)state;
    const versors rotation = turn_about(v3_unit_or(v3(3, 1, 2), v3_zero()), 25);
    vec3s points[5][9];
    for (int row = 0; row < 5; row++) {
        for (int column = 0; column < 9; column++) {
            points[row][column] = quat_rotate(rotation, v3((float)column, 0, (float)row));
        }
    }
    carom_volume_set *sheet = fit(&points[0][0], 45), *line = fit(points[1], 9), *dot = fit(points[1], 1);
    assert_vec3_near(sheet->obb.size, v3(8, 0, 4), 1e-5);
    assert_int_equal(sheet->hull.vertex_count, 4);
    assert_int_equal(sheet->hull.edge_count, 4);
    assert_int_equal(sheet->hull.face_count, 2);
    assert_true(sheet->volume[CAROM_VOLUME_HULL] == 0);
    assert_int_equal(line->hull.vertex_count, 2);
    assert_int_equal(line->hull.edge_count, 1);
    assert_near(line->capsule.height, 8, 1e-4);
    assert_int_equal(dot->hull.vertex_count, 1);
    assert_int_equal(dot->hull.edge_count, 0);
    carom_volume_set_destroy(sheet);
    carom_volume_set_destroy(line);
    carom_volume_set_destroy(dot);
}

static void cube_has_the_volumes_of_geometry(void **state) {
    (void)state;
    vec3s corners[8];
    box_corners(v3_all(2), quat_identity(), corners);
    carom_volume_set *set = fit(corners, 8);
    assert_true(set->obb.rotation.w == 1);
    assert_near(set->volume[CAROM_VOLUME_AABB], 8, 1e-6);
    assert_near(set->volume[CAROM_VOLUME_SPHERE], 4 * PI * sqrt(3), 1e-4);
    carom_volume_set_destroy(set);
}

static void bad_points_are_refused(void **state) {
    (void)state;
    carom_error error;
    assert_null(carom_volume_set_create(NULL, 0, &error));
    assert_mentions(error.message, "no points");
    assert_null(carom_volume_set_create((vec3s[]){v3_zero(), v3(0, NAN, 0)}, 2, &error));
    assert_mentions(error.message, "point 1 is not finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_and_large_boxes_give_the_same_axes),
        cmocka_unit_test(turned_prism_has_merged_faces_and_is_its_own_hull),
        cmocka_unit_test(tetrahedron_gets_the_cube_on_its_edges),
        cmocka_unit_test(no_random_turn_beats_the_obb),
        cmocka_unit_test(points_on_a_capsule_give_that_capsule),
        cmocka_unit_test(every_volume_holds_its_points),
        cmocka_unit_test(flat_grid_gives_its_rectangle),
        cmocka_unit_test(cube_has_the_volumes_of_geometry),
        cmocka_unit_test(bad_points_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
