/* What pixels must show, by geometry and optics, at both qualities. */
#include <cglm/struct.h>

#include "render/shadow.h"
#include "render/studio.h"

/* A sphere straight ahead appears as a disc whose radius is the tangent of the angle that it subtends. */
static float disc_area(float radius, float distance) {
    return CAROM_PI * square(radius * pixels_per_metre(sqrtf(square(distance) - square(radius))));
}

static void assert_area(vec3s hue, float area) {
    const float perimeter = 4 * sqrtf(area);
    assert_near(count_hue(hue), area, 0.75f * perimeter);
}

static void sphere_has_its_true_size_at_every_level_of_detail(void **state) {
    (void)state;
    add_sphere(v3(0, 2, 0), 1, RED);
    size_t nearer_triangles = SIZE_MAX;
    const float distances[] = {2.5f, 4.6f, 20};
    for (int i = 0; i < 3; i++) {
        the.camera.position.z = distances[i];
        const size_t triangles = draw().triangles;
        assert_area(RED, disc_area(1, distances[i]));
        assert_true(triangles <= nearer_triangles);
        nearer_triangles = triangles;
    }
    assert_int_equal(nearer_triangles, 2);
}

static void shapes_have_their_true_outlines(void **state) {
    (void)state;
    const vec3s pyramid[] = {v3(-1, -1, 0), v3(1, -1, 0), v3(0, 1, 0), v3(0, 0, -0.5f)};
    const uint32_t away[] = {0, 2, 1};
    carom_shape *cube = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = v3_all(1)}, NULL);
    const carom_shape_part pair[] = {{cube, {.position = v3(-1, 0, 0)}}, {cube, {.position = v3(1, 0.5f, 0)}}};
    const struct {
        carom_shape_desc shape;
        float area;
    } cases[] = {
        {{.type = CAROM_SHAPE_BOX, .size = v3(3, 2, 1)}, 6},
        {{.type = CAROM_SHAPE_CAPSULE, .radius = 0.5f, .height = 2}, 2 + CAROM_PI / 4},
        {{.type = CAROM_SHAPE_CYLINDER, .radius = 1, .height = 2}, 4},
        {{.type = CAROM_SHAPE_HULL, .points = pyramid, .point_count = 4}, 2},
        {{.type = CAROM_SHAPE_MESH, .points = pyramid, .point_count = 3, .triangles = away, .triangle_count = 1}, 2},
        {{.type = CAROM_SHAPE_COMPOUND, .parts = pair, .part_count = 2}, 2},
    };

    /* From far off through a long lens, the view is as good as parallel: 4 m fill the picture's height. */
    the.camera = (carom_camera){.position = v3(0, 2, 200), .field_of_view = 2 * atanf(2.0f / 200)};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const carom_body body = add_shape(cases[i].shape, v3(0, 2, 0), RED);
        draw();
        assert_area(RED, cases[i].area * square(STUDIO_HEIGHT / 4.0f));
        carom_scene_remove_entity(the.scene, body, NULL);
    }
    carom_shape_release(cube);
}

static void nearer_things_hide_farther_ones_at_any_scale_and_place(void **state) {
    (void)state;
    const struct { float scale, offset; } cases[] = {{0.002f, 0}, {1, 0}, {2000, 0}, {1, 10000}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const float scale = cases[i].scale;
        const vec3s center = v3(cases[i].offset, scale, 0);
        const carom_body ball = add_sphere(center, 0.5f * scale, RED);
        const carom_body wall = add_box(v3_add(center, v3(0, 0, -0.5f * scale)), v3_scale(v3(2, 2, 1), scale), GREEN);
        the.camera.position = v3_add(center, v3(0, 0, 4 * scale));
        draw();
        assert_area(RED, disc_area(0.5f, 4));
        assert_true(has_hue(color_at(v3_add(center, v3(0.7f * scale, 0.7f * scale, 0))), GREEN));
        carom_scene_remove_entity(the.scene, ball, NULL);
        carom_scene_remove_entity(the.scene, wall, NULL);
    }
}

static vec3s shadow_on_ground(vec3s point) {
    const vec3s to_sun = carom_sun_axes().forward;
    return v3_add_scaled(point, to_sun, -point.y / to_sun.y);
}

static void shadow_falls_away_from_the_sun_even_from_out_of_view(void **state) {
    (void)state;
    const vec3s center = v3(0, 8, 0), shadow = shadow_on_ground(center);
    add_sphere(center, 1, RED);
    the.camera.position = v3_add(shadow, v3(0, 3, 5));
    carom_camera_look_at(&the.camera, shadow);
    assert_int_equal(draw().visible_instances, 0);

    /* Across the light, the shadow is as wide as the sphere. */
    const vec3s across = carom_sun_axes().right;
    const float lit = brightness_at(v3_add_scaled(shadow, across, 2));
    assert_below(brightness_at(shadow), 0.8f * lit);
    assert_below(brightness_at(v3_add_scaled(shadow, across, 0.8f)), 0.8f * lit);
    assert_near(brightness_at(v3_add_scaled(shadow, across, 1.25f)), lit, 0.03);
}

static void floor_in_the_plane_of_the_ground_is_unbroken_and_evenly_lit(void **state) {
    (void)state;
    const carom_instance_desc floor = {
        .model = square_model("floor.obj", "Kd 0.6 0.05 0.05\nNs 0", 255),
        .pose.rotation = glms_quatv(-CAROM_PI / 2, v3(1, 0, 0)),
        .scale = v3_all(50),
    };
    carom_scene_add_instance(the.scene, &floor, NULL);
    the.options.hide_grid = false;
    the.camera.pitch = -0.7f;
    draw();
    assert_int_equal(count_hue(RED), STUDIO_WIDTH * STUDIO_HEIGHT);
    for (int y = 0; y < STUDIO_HEIGHT; y++) {
        assert_near(color_of_pixel(y, y).r, color_of_pixel(0, 0).r, 0.03);
    }
}

static void grid_has_a_line_at_a_power_of_ten_at_any_height(void **state) {
    (void)state;
    the.options.hide_grid = false;
    for (int power = -3; power <= 3; power += 3) {
        const float unit = powf(10, (float)power);

        /* Straight down on the line x = unit, with the middle of a pixel on it. */
        const float height = 0.7f * unit;
        the.camera = (carom_camera){.position = v3(unit - 0.5f / pixels_per_metre(height), height, 0.55f * unit),
                                    .pitch = -CAROM_PI / 2};
        draw();
        assert_above(brightness_at(v3(unit, 0, 0.55f * unit)), brightness_at(v3(1.05f * unit, 0, 0.55f * unit)) + 0.04);
    }
}

static void lamp_lights_what_is_in_range_in_its_colour(void **state) {
    (void)state;
    const vec3s near = v3(-1.5f, 0, -1), far = v3(2, 0, -1);
    draw();
    const vec3s near_unlit = color_at(near), far_unlit = color_at(far);
    const carom_lamp lamp = {.position = v3(-1.5f, 1, -1), .color = RED, .intensity = 5, .range = 3};
    assert_true(carom_scene_add_lamp(the.scene, lamp, NULL));
    draw();
    assert_above(color_at(near).r, near_unlit.r + 0.15);
    assert_near(color_at(near).b, near_unlit.b, 0.01);
    assert_vec3_near(color_at(far), far_unlit, 0.01);
}

static void flashlight_brightens_only_the_middle(void **state) {
    (void)state;
    add_box(v3(0, 4, 0), v3(12, 8, 1), GREY);
    const vec3s middle = v3(0.3f, 2.3f, 0.5f), edge = v3(3.2f, 3.5f, 0.5f);
    draw();
    const float middle_unlit = brightness_at(middle), edge_unlit = brightness_at(edge);
    the.options.flashlight = true;
    draw();
    assert_above(brightness_at(middle), middle_unlit + 0.1);
    assert_near(brightness_at(edge), edge_unlit, 0.01);
}

static void texture_is_the_right_way_up_and_can_be_hidden(void **state) {
    (void)state;
    add_model(square_model("square.obj", "Kd 1 1 1\nmap_Kd quarters.png", 255), v3(0, 2, 0));
    draw();
    assert_true(has_hue(color_at(v3(-0.5f, 2.5f, 0)), RED));
    assert_true(has_hue(color_at(v3(0.5f, 2.5f, 0)), GREEN));
    assert_true(has_hue(color_at(v3(-0.5f, 1.5f, 0)), BLUE));
    the.options.hide_textures = true;
    draw();
    assert_vec3_near(color_at(v3(-0.5f, 2.5f, 0)), color_at(v3(0.5f, 2.5f, 0)), 0.02);
}

static void holes_in_a_texture_let_sight_and_light_through(void **state) {
    (void)state;
    const vec3s hole = v3(0.5f, 2.5f, 0), solid = v3(-0.5f, 3.5f, 0);
    the.camera = (carom_camera){.position = v3(1, 4, 7), .pitch = -0.3f};
    draw();
    const vec3s behind_hole = color_at(hole);
    const float lit = brightness_at(shadow_on_ground(hole));

    add_model(square_model("square.obj", "Kd 1 1 1\nmap_Kd quarters.png", 0), v3(0, 3, 0));
    draw();
    assert_true(has_hue(color_at(solid), RED));
    assert_vec3_near(color_at(hole), behind_hole, 0.03);
    assert_near(brightness_at(shadow_on_ground(hole)), lit, 0.03);
    assert_below(brightness_at(shadow_on_ground(solid)), 0.8f * lit);
}

static void see_through_things_blend_from_back_to_front(void **state) {
    (void)state;
    add_model(square_model("red.obj", "Kd 1 0 0\nd 0.6", 255), v3(0, 2, 1));
    add_model(square_model("green.obj", "Kd 0 1 0\nd 0.6", 255), v3(0, 2, -1));
    for (int side = 0; side < 2; side++) {
        the.camera = (carom_camera){.position = v3(0, 2, side ? -6 : 6), .yaw = side ? CAROM_PI : 0};
        draw();
        const vec3s color = color_at(v3(0.1f, 2.2f, 0));
        assert_above(side ? color.g - color.r : color.r - color.g, 0.1);
        assert_above(side ? color.r : color.g, color.b + 0.05); /* the farther one shows too */
    }
}

static void wireframe_shows_edges_and_no_faces(void **state) {
    (void)state;
    add_box(v3(0, 2, -1), v3_all(2), RED);
    the.options.wireframe = true;
    draw();
    assert_true(has_hue_near(v3(1, 2.3f, 0), RED));
    assert_false(has_hue_near(v3(0.3f, 2, 0), RED));
}

static void held_model_is_never_cut_by_the_scene(void **state) {
    (void)state;
    the.options.held_model = square_model("held.obj", "Kd 1 0 0", 255);
    the.options.held_pose.position = v3(1, 0, -8);
    add_box(v3(0, 2, 0), v3(20, 20, 1), GREEN);
    the.camera = (carom_camera){.position = v3(0, 2, 0.6f), .yaw = 0.4f, .pitch = 0.2f};
    draw();
    assert_area(RED, square(2 * pixels_per_metre(8)));
    assert_true(has_hue(color_of_pixel(STUDIO_WIDTH / 2 + (int)pixels_per_metre(8), STUDIO_HEIGHT / 2), RED));
}

static void held_model_keeps_its_colour_before_a_tiny_scene(void **state) {
    (void)state;
    the.options.held_model = square_model("held.obj", "Kd 1 0 0", 255);
    the.options.held_pose.position = v3(0, 0, -8);
    add_sphere(v3(0, 0.002f, 0), 0.002f, GREY);
    the.camera = (carom_camera){.position = v3(0, 0.002f, 0.01f)};
    draw();
    assert_area(RED, square(2 * pixels_per_metre(8)));
}

static void marks_are_hidden_unless_on_top_and_last_one_frame(void **state) {
    (void)state;
    add_box(v3(0, 2, 0), v3(3, 3, 1), GREY);
    const vec3s behind = v3(-1, 2, -2), on_top = v3(1, 2, -2), in_front = v3(0, 1, 2);
    carom_renderer_add_point(the.renderer, behind, (carom_mark_style){.color = 0xFF0000});
    carom_renderer_add_point(the.renderer, on_top, (carom_mark_style){.color = 0xFF0000, .on_top = true});
    carom_renderer_add_line(the.renderer, v3(-1, 1, 2), v3(1, 1, 2), (carom_mark_style){.color = 0x00FF00});
    draw();
    assert_false(has_hue_near(behind, RED));
    assert_true(has_hue_near(on_top, RED));
    assert_true(has_hue_near(in_front, GREEN));
    draw();
    assert_int_equal(count_hue(RED) + count_hue(GREEN), 0);

    /* A line with a width covers its length times that. */
    carom_renderer_add_line(the.renderer, v3(-1, 1, 2), v3(1, 1, 2), (carom_mark_style){0x00FF00, .width = 4});
    draw();
    const double thin = (double)count_hue(GREEN);
    assert_above(thin, 40);
    carom_renderer_add_line(the.renderer, v3(1, 1, 2), v3(-1, 1, 2), (carom_mark_style){0x00FF00, .width = 12});
    draw();
    assert_near((double)count_hue(GREEN) / thin, 3, 0.6);
}

static void volumes_change_colour_while_they_overlap(void **state) {
    (void)state;
    add_sphere(v3(0, 2, 0), 1, GREY);
    const carom_body other = add_sphere(v3(1.8f, 3.8f, 0), 1, GREY);
    const vec3s box_edge = v3(-1, 2, 1);

    /* Their boxes overlap at a corner, which the spheres do not reach. */
    the.options.volumes = CAROM_SHOW_AABB;
    assert_int_equal(draw().overlapping_volumes, 2);
    assert_true(has_hue_near(box_edge, RED));
    the.options.volumes = CAROM_SHOW_CHOSEN;
    assert_int_equal(draw().overlapping_volumes, 0);
    assert_int_equal(count_hue(RED), 0);

    carom_body_set_pose(carom_scene_world(the.scene), other, (carom_pose){.position = v3(2.1f, 2, 0)}, NULL);
    the.options.volumes = CAROM_SHOW_AABB;
    assert_int_equal(draw().overlapping_volumes, 0);
    assert_true(has_hue_near(box_edge, GREEN));
}

static void resting_on_each_other_is_no_overlap(void **state) {
    (void)state;
    add_box(v3(0, 0.5f, 0), v3_all(1), GREY);
    const carom_body upper = add_box(v3(0, 1.498f, 0), v3_all(1), GREY);
    add_sphere(v3(0.998f, 0.5f, 0), 0.5f, GREY);
    the.options.volumes = CAROM_SHOW_CHOSEN;
    assert_int_equal(draw().overlapping_volumes, 0);

    carom_body_set_pose(carom_scene_world(the.scene), upper, (carom_pose){.position = v3(0, 1.45f, 0)}, NULL);
    assert_int_equal(draw().overlapping_volumes, 2);
}

static void floors_overlap_nothing(void **state) {
    (void)state;
    const carom_body slab = add_box(v3(0, -0.5f, 0), v3(20, 1, 20), GREY);
    add_sphere(v3(0, 0.5f, 0), 1, GREY);
    the.options.volumes = CAROM_SHOW_AABB | CAROM_SHOW_SPHERE;
    assert_int_equal(draw().volumes, 4);
    assert_int_equal(draw().overlapping_volumes, 0);

    assert_true(carom_body_set_type(carom_scene_world(the.scene), slab, CAROM_BODY_DYNAMIC, NULL));
    assert_int_equal(draw().overlapping_volumes, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(sphere_has_its_true_size_at_every_level_of_detail),
        studio_test(shapes_have_their_true_outlines),
        studio_test(nearer_things_hide_farther_ones_at_any_scale_and_place),
        studio_test(shadow_falls_away_from_the_sun_even_from_out_of_view),
        studio_test(floor_in_the_plane_of_the_ground_is_unbroken_and_evenly_lit),
        studio_test(grid_has_a_line_at_a_power_of_ten_at_any_height),
        studio_test(lamp_lights_what_is_in_range_in_its_colour),
        studio_test(flashlight_brightens_only_the_middle),
        studio_test(texture_is_the_right_way_up_and_can_be_hidden),
        studio_test(holes_in_a_texture_let_sight_and_light_through),
        studio_test(see_through_things_blend_from_back_to_front),
        studio_test(wireframe_shows_edges_and_no_faces),
        studio_test(held_model_is_never_cut_by_the_scene),
        studio_test(held_model_keeps_its_colour_before_a_tiny_scene),
        studio_test(marks_are_hidden_unless_on_top_and_last_one_frame),
        studio_test(volumes_change_colour_while_they_overlap),
        studio_test(resting_on_each_other_is_no_overlap),
        studio_test(floors_overlap_nothing),
    };
    return cmocka_run_group_tests_name("plain", tests, studio_open_plain, studio_close) +
           cmocka_run_group_tests_name("full", tests, studio_open_full, studio_close);
}
