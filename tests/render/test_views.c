/* What an editor needs: orthographic views, several to a frame, and highlights. */
#include "render/studio.h"

static void orthographic_size_does_not_depend_on_depth(void **state) {
    (void)state;
    the.camera = (carom_camera){.view_height = 15}; /* ten pixels a metre */
    add_box(v3(-5, 0, -300), v3(3, 2, 1), RED);
    add_box(v3(0, 0, 40), v3(3, 2, 1), GREEN); /* behind the camera */
    add_sphere(v3(5, 4, -20), 1, BLUE);
    add_sphere(v3(50, 0, 0), 1, BLUE);
    assert_int_equal(draw().visible_instances, 3);
    assert_in_range(count_hue(RED), 30 * 20, 32 * 22);
    assert_in_range(count_hue(GREEN), 30 * 20, 32 * 22);
    assert_in_range(count_hue(BLUE), 290, 390);
    assert_true(has_hue(color_at(v3(5, 4, 0)), BLUE));
}

static void orthographic_rays_pass_through_what_they_point_at(void **state) {
    (void)state;
    const carom_camera above = {.position = v3(1, 9, 2), .pitch = -0.5f * CAROM_PI, .view_height = 4};
    const vec3s point = v3(2, -3, 1.5f);
    vec2s pixel;
    assert_true(carom_camera_project(&above, point, 200, 100, &pixel));
    assert_float_equal(pixel.x, 125, 1e-3f);
    assert_float_equal(pixel.y, 37.5f, 1e-3f);
    const vec3s start = carom_camera_ray_start(&above, pixel.x, pixel.y, 200, 100);
    const vec3s reached = v3_add_scaled(start, carom_camera_ray(&above, pixel.x, pixel.y, 200, 100), 12);
    assert_true(v3_length(v3_sub(reached, point)) < 1e-4f);
}

static void viewport_leaves_the_rest_of_the_picture(void **state) {
    (void)state;
    the.camera = (carom_camera){.view_height = 1};
    add_box(v3_zero(), v3_all(3), RED);
    add_box(v3(10, 0, 0), v3_all(3), GREEN);
    draw();
    the.camera.position.x = 10;
    carom_renderer_set_viewport(the.renderer, &(carom_rectangle){.x = 120, .y = 10, .width = 50, .height = 40});
    draw();
    assert_int_equal(count_hue(GREEN), 50 * 40);
    assert_int_equal(count_hue(RED), STUDIO_WIDTH * STUDIO_HEIGHT - 50 * 40);
    assert_true(has_hue(color_of_pixel(120, 10), GREEN) && has_hue(color_of_pixel(169, 49), GREEN));
}

static void highlight_outlines_a_body_even_behind_another(void **state) {
    (void)state;
    const carom_body ball = add_sphere(v3(0, 2, -2), 0.5f, BLUE);
    add_box(v3(0, 2, 0), v3(3, 3, 0.2f), BLUE);
    carom_renderer_highlight_body(the.renderer, ball);
    draw();
    assert_true(has_hue_near(v3(0.52f, 2, -2), RED));
    assert_true(has_hue(color_at(v3(0, 2, -2)), BLUE));
    assert_false(has_hue_near(v3(1.5f, 2, 0), RED));

    carom_renderer_clear_highlights(the.renderer);
    draw();
    assert_int_equal(count_hue(RED), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(orthographic_size_does_not_depend_on_depth),
        studio_test(orthographic_rays_pass_through_what_they_point_at),
        studio_test(viewport_leaves_the_rest_of_the_picture),
        studio_test(highlight_outlines_a_body_even_behind_another),
    };
    return cmocka_run_group_tests_name("plain", tests, studio_open_plain, studio_close) +
           cmocka_run_group_tests_name("full", tests, studio_open_full, studio_close);
}
