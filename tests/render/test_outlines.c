/* The volumes that turn with a body, normals and figures. */
#include <cglm/struct/vec3.h>

#include "render/studio.h"
#include "support/check.h"

static const versors EIGHTH_TURN = {{0, 0, 0.38268343f, 0.92387953f}}; /* about Z */

/* Whether the colour of a kind of line is within two pixels of a point. Antialiasing may have tinged or dimmed it. */
static bool has_line_near(vec3s point, uint32_t flag) {
    const uint32_t packed = carom_show_color(flag);
    const vec3s color = v3((float)(packed >> 16), (float)(packed >> 8 & 255), (float)(packed & 255));
    const float pixel = 1 / pixels_per_metre(the.camera.position.z - point.z);
    for (int i = 0; i < 25; i++) {
        const int across = i % 5 - 2, up = i / 5 - 2;
        const vec3s seen = color_at(v3_add_scaled(point, v3((float)across, (float)up, 0), pixel));
        if (glms_vec3_distance(seen, v3_scale(color, 1.0f / 255)) < 0.3f) return true;
        if (v3_length(seen) > 0.5f && glms_vec3_angle(seen, color) < 0.15f) return true;
    }
    return false;
}

static void turned_volumes_follow_the_body(void **state) {
    (void)state;
    add_box(v3(0, 2, -1), v3(20, 20, 0.1f), v3_zero());
    const carom_body body = add_box(v3(0, 2, 0), v3(3, 1, 0.2f), v3_zero());
    const carom_pose pose = {v3(0, 2, 0), EIGHTH_TURN};
    assert_true(carom_body_set_pose(carom_scene_world(the.scene), body, pose, NULL));
    const vec3s on_edge = v3_add(pose.position, quat_rotate(EIGHTH_TURN, v3(0.7f, 0.5f, 0.1f)));
    const uint32_t kinds[] = {CAROM_SHOW_OBB, CAROM_SHOW_HULL};
    for (size_t i = 0; i < 2; i++) {
        the.options.volumes = kinds[i];
        draw();
        assert_true(has_line_near(on_edge, kinds[i]));
        assert_false(has_line_near(v3(-1, 2.5f, 0.1f), kinds[i])); /* where that edge was before the turn */
    }
}

static void a_capsule_is_its_own_outline(void **state) {
    (void)state;
    add_shape((carom_shape_desc){.type = CAROM_SHAPE_CAPSULE, .radius = 0.5f, .height = 2}, v3(0, 2, 0), v3_zero());
    the.options.volumes = CAROM_SHOW_CAPSULE;
    draw();
    assert_true(has_line_near(v3(0, 2.4f, 0.5f), CAROM_SHOW_CAPSULE));
    assert_true(has_line_near(v3(0.35f, 3, 0.35f), CAROM_SHOW_CAPSULE));
    assert_false(has_line_near(v3(0.25f, 2, 0.43f), CAROM_SHOW_CAPSULE));
}

static void instances_share_one_draw_call_for_each_kind(void **state) {
    (void)state;
    const carom_model *model = square_model("square", "Kd 0 0 0\n", 255);
    for (int i = 0; i < 20; i++) {
        add_model(model, v3(0, 2, (float)-i));
    }
    the.options.volumes = CAROM_SHOW_AABB | CAROM_SHOW_SPHERE | CAROM_SHOW_OBB | CAROM_SHOW_CAPSULE | CAROM_SHOW_HULL;
    const carom_render_stats stats = draw();
    assert_int_equal(stats.volumes, 5 * 20);
    assert_int_equal(stats.volume_draw_calls, 5);
}

static void normals_stand_out_from_corners_and_faces(void **state) {
    (void)state;
    add_model(square_model("square", "Kd 0 0 0\n", 255), v3(2, 2, 0));
    the.options.volumes = CAROM_SHOW_VERTEX_NORMALS;
    draw();
    assert_true(has_line_near(v3(3, 3, 0.15f), CAROM_SHOW_VERTEX_NORMALS));
    the.options.volumes = CAROM_SHOW_FACE_NORMALS;
    draw();
    assert_true(has_line_near(v3(2.33f, 2.33f, 0.1f), CAROM_SHOW_FACE_NORMALS) ||
                has_line_near(v3(2.33f, 1.67f, 0.1f), CAROM_SHOW_FACE_NORMALS));
}

static void a_figure_takes_the_place_of_an_omitted_body_for_one_frame(void **state) {
    (void)state;
    const vec3s corners[] = {v3(-1, -1, 0), v3(1, -1, 0), v3(0, 1, 0)};
    const carom_figure_desc desc = {
        .positions = corners, .vertex_count = 3, .triangles = (uint32_t[]){0, 1, 2}, .triangle_count = 1};
    carom_figure *figure = carom_figure_create(the.renderer, &desc, NULL);
    the.options.omitted = add_box(v3(0, 2, 0), v3_all(2), RED);
    carom_renderer_add_figure(the.renderer, figure, (carom_pose){.position = v3(0, 2, 0)}, 0x00FF00);
    draw();
    assert_true(has_hue(color_at(v3(0, 2, 0)), GREEN));
    assert_int_equal(count_hue(RED), 0);
    draw();
    assert_int_equal(count_hue(GREEN), 0);
    carom_figure_destroy(the.renderer, figure);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(turned_volumes_follow_the_body),
        studio_test(a_capsule_is_its_own_outline),
        studio_test(instances_share_one_draw_call_for_each_kind),
        studio_test(normals_stand_out_from_corners_and_faces),
        studio_test(a_figure_takes_the_place_of_an_omitted_body_for_one_frame),
    };
    return cmocka_run_group_tests(tests, studio_open_plain, studio_close);
}
