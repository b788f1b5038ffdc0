#include <carom/render.h>

#include "geometry/aabb.h"
#include "support/check.h"

static void unturned_camera_looks_along_negative_z(void **state) {
    (void)state;
    const carom_camera_axes axes = carom_camera_get_axes(&(carom_camera){0});
    assert_vec3_near(axes.forward, v3(0, 0, -1), 1e-6);
    assert_vec3_near(axes.right, v3(1, 0, 0), 1e-6);
    assert_vec3_near(axes.up, v3(0, 1, 0), 1e-6);
    assert_vec3_near(carom_camera_get_axes(&(carom_camera){.yaw = CAROM_PI / 2}).forward, v3(-1, 0, 0), 1e-6);
}

static void camera_looks_at_its_target(void **state) {
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 100; i++) {
        carom_camera camera = {.position = random_point(&random, 10)};
        const vec3s direction = i == 0 ? v3(0, -1, 0) : random_direction(&random);
        carom_camera_look_at(&camera, v3_add_scaled(camera.position, direction, 5));
        assert_vec3_near(carom_camera_get_axes(&camera).forward, direction, 1e-5);
    }
}

static void top_of_the_picture_is_half_the_field_of_view_up(void **state) {
    (void)state;
    const carom_camera camera = {.field_of_view = 1};
    assert_vec3_near(carom_camera_ray(&camera, 400, 0, 800, 600), v3(0, sinf(0.5f), -cosf(0.5f)), 1e-6);
    assert_vec3_near(carom_camera_ray(&camera, 0, 0, 900, 0), v3(0, 0, -1), 1e-6);
}

static void projecting_undoes_a_ray(void **state) {
    (void)state;
    random_source random = {2};
    for (int i = 0; i < 100; i++) {
        const carom_camera camera = {.yaw = random_between(&random, -4, 4), .pitch = random_between(&random, -1, 1)};
        const float x = random_between(&random, 0, 1000), y = random_between(&random, 0, 700);
        const vec3s ray = carom_camera_ray(&camera, x, y, 1000, 700);
        vec2s pixel;
        assert_true(carom_camera_project(&camera, v3_scale(ray, 7), 1000, 700, &pixel));
        assert_near(pixel.x, x, 0.01);
        assert_near(pixel.y, y, 0.01);
        assert_false(carom_camera_project(&camera, v3_negate(ray), 1000, 700, &pixel));
    }
}

static void framed_box_of_any_size_fits_and_fills_the_picture(void **state) {
    (void)state;
    random_source random = {3};
    for (int i = 0; i < 200; i++) {
        const float scale = powf(10, random_between(&random, -3, 3));
        const vec3s half = v3_scale(v3_abs(random_point(&random, 1)), scale);
        const carom_aabb box = aabb_around(random_point(&random, 5 * scale), half);
        const float aspect = random_between(&random, 0.5f, 2);
        const carom_camera camera = carom_camera_overlooking(box, aspect);

        float reach = 0; /* 1 at the edge of the picture */
        for (int corner = 0; corner < 8; corner++) {
            const vec3s side = v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
            vec2s pixel;
            assert_true(carom_camera_project(&camera, v3_add(aabb_center(box), v3_mul(half, side)), aspect, 1, &pixel));
            reach = max_of(reach, max_of(fabsf(2 * pixel.x / aspect - 1), fabsf(2 * pixel.y - 1)));
        }
        assert_below(reach, 1);
        assert_above(reach, 0.7);
    }
}

static void framing_a_point_in_a_view_of_no_size_stays_finite(void **state) {
    (void)state;
    const carom_camera camera = carom_camera_overlooking((carom_aabb){v3_all(1), v3_all(1)}, NAN);
    assert_true(v3_finite(camera.position));
    assert_above(v3_length(v3_sub(camera.position, v3_all(1))), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unturned_camera_looks_along_negative_z),
        cmocka_unit_test(camera_looks_at_its_target),
        cmocka_unit_test(top_of_the_picture_is_half_the_field_of_view_up),
        cmocka_unit_test(projecting_undoes_a_ray),
        cmocka_unit_test(framed_box_of_any_size_fits_and_fills_the_picture),
        cmocka_unit_test(framing_a_point_in_a_view_of_no_size_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
