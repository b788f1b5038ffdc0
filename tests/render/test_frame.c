/* What a frame costs, follows and leaves behind. */
#include <sched.h>
#include <string.h>

#include <glad/gl.h>

#include "render/studio.h"

static void add_crowd(const carom_model *model, random_source *random, int count) {
    for (int i = 0; i < count; i++) {
        add_model(model, v3_add(v3(0, 4, -40), random_point(random, 3)));
        add_sphere(v3_add(v3(0, 4, -40), random_point(random, 3)), random_between(random, 0.1f, 0.3f), RED);
        add_box(v3_add(v3(0, 4, -40), random_point(random, 3)), v3_all(random_between(random, 0.1f, 0.3f)), RED);
    }
}

static void draw_calls_do_not_grow_with_instances(void **state) {
    (void)state;
    random_source random = {1};
    const carom_model *model = square_model("square.obj", "Kd 1 1 1", 255);
    the.options.volumes = CAROM_SHOW_AABB | CAROM_SHOW_SPHERE;
    add_crowd(model, &random, 1);
    const carom_render_stats few = draw();
    add_crowd(model, &random, 499);
    const carom_render_stats many = draw();
    assert_int_equal(many.visible_instances, 1500);
    assert_int_equal(many.volumes, 3000);
    assert_int_equal(many.draw_calls, few.draw_calls);
    assert_int_equal(many.volume_draw_calls, 2);
    assert_int_equal(many.gpu_meshes, 1);
}

static void culling_keeps_exactly_what_is_in_the_picture(void **state) {
    (void)state;
    random_source random = {2};
    the.camera = (carom_camera){.yaw = 1, .pitch = 0.4f};
    size_t inside = 0;
    for (int i = 0; i < 1000; i++) {
        const vec3s point = random_point(&random, 20);
        add_sphere(point, 0.001f, RED);
        vec2s pixel;
        inside += carom_camera_project(&the.camera, point, STUDIO_WIDTH, STUDIO_HEIGHT, &pixel) && pixel.x > 0 &&
                  pixel.x < STUDIO_WIDTH && pixel.y > 0 && pixel.y < STUDIO_HEIGHT;
    }
    const carom_render_stats stats = draw();
    assert_int_equal(stats.instances, 1000);
    assert_int_equal(stats.visible_instances, inside);
}

static void thing_whose_centre_is_out_of_view_is_still_drawn(void **state) {
    (void)state;
    add_box(v3(20, 2, 0), v3(40, 1, 1), RED);
    draw();
    assert_true(has_hue(color_at(v3(1, 2, 0.5f)), RED));
}

static void invisible_entity_shows_its_volume_only_when_asked(void **state) {
    (void)state;
    carom_scene_destroy(the.scene);
    the.scene =
        scene_from("{'format': 'carom-scene', 'version': 1, 'bodies': [{'shape': {'type': 'sphere', 'radius': 1},"
                   "'position': [0, 2, 0], 'color': [1, 0, 0], 'visible': false}]}");
    the.options.volumes = CAROM_SHOW_AABB;
    assert_int_equal(draw().volumes, 0);
    the.options.volumes |= CAROM_SHOW_HIDDEN;
    assert_int_equal(draw().volumes, 1);
    assert_int_equal(count_hue(RED), 0);
}

static void late_overlaps_catch_up(void **state) {
    (void)state;
    for (int i = 0; i < 5000; i++) {
        add_sphere(v3(3 * (float)i, 2, 100), 1, RED);
    }
    add_sphere(v3(1.5f, 2, 100), 1, RED); /* between the first two */
    the.options.volumes = CAROM_SHOW_SPHERE;
    the.options.late_overlaps = true;
    for (int frame = 0; frame < 10000 && draw().overlapping_volumes != 3; frame++) {
        sched_yield();
    }
    assert_int_equal(draw().overlapping_volumes, 3);
}

/* Searches after the first are asked for by the quicker way. */
static void late_overlaps_follow_bodies_that_move(void **state) {
    (void)state;
    for (int i = 0; i < 5000; i++) {
        add_sphere(v3(3 * (float)i, 2, 100), 1, RED);
    }
    add_box(v3(0, 2, 0), v3_all(1), GREY);
    const carom_body ball = add_sphere(v3(-3, 2, 0), 1, GREY);
    the.options.volumes = CAROM_SHOW_AABB;
    assert_int_equal(draw().overlapping_volumes, 0);

    the.options.late_overlaps = true;
    const vec3s places[] = {v3(0.8f, 2, 0), v3(1.5f, 2, 100)}; /* in the box, then between the first two balls */
    for (size_t i = 0; i < 2; i++) {
        const carom_pose pose = {places[i], {{0, 0, 0, 1}}};
        assert_true(carom_body_set_pose(carom_scene_world(the.scene), ball, pose, NULL));
        for (int frame = 0; frame < 10000 && draw().overlapping_volumes != 2 + i; frame++) {
            sched_yield();
        }
        assert_int_equal(draw().overlapping_volumes, 2 + i);
    }
}

/* While no answer is due within the frame, bare spheres take a quicker way. */
static void volumes_look_the_same_between_searches(void **state) {
    (void)state;
    static uint8_t searched[3 * STUDIO_WIDTH * STUDIO_HEIGHT];
    for (int i = 0; i < 8000; i++) {
        add_sphere(v3(3 * (float)i, 2, 100), 1, RED);
    }
    add_sphere(v3(-2, 2, 0), 0.5f, GREY);
    add_box(v3(0, 2, 0), v3_all(1), GREY);
    add_sphere(v3(0.8f, 2.8f, 0), 0.5f, GREY);  /* its box overlaps the other's, and so does its sphere */
    add_sphere(v3(-1.2f, 1.2f, 0), 0.5f, GREY); /* only its box overlaps the first's */
    the.options.volumes = CAROM_SHOW_AABB | CAROM_SHOW_SPHERE;
    const carom_render_stats before = draw();
    memcpy(searched, the.pixels, sizeof searched);

    the.options.late_overlaps = true;
    const carom_render_stats after = draw();
    assert_true(after.volume_draw_calls > before.volume_draw_calls);
    assert_int_equal(after.volumes, before.volumes);
    int differing = 0;
    for (size_t i = 0; i < sizeof searched; i++) {
        differing += searched[i] != the.pixels[i];
    }
    assert_in_range(differing, 0, 200); /* where wires of two colours cross, either may win */
}

static void bodies_are_drawn_between_steps(void **state) {
    (void)state;
    carom_scene_destroy(the.scene);
    the.scene = scene_from("{'format': 'carom-scene', 'version': 1, 'world': {'gravity': [0, 0, 0], 'timestep': 0.1},"
                           "'bodies': [{'shape': {'type': 'sphere', 'radius': 0.2}, 'position': [0, 2, 0],"
                           "'velocity': [20, 0, 0], 'color': [1, 0, 0]}]}");
    carom_scene_keep_poses(the.scene);
    take_steps(the.scene, 1);
    draw();
    assert_true(has_hue(color_at(v3(2, 2, 0)), RED));
    the.options.lag = 0.75f;
    draw();
    assert_true(has_hue(color_at(v3(0.5f, 2, 0)), RED));
}

static void sleeping_bodies_turn_blue(void **state) {
    (void)state;
    carom_scene_destroy(the.scene);
    the.scene = scene_from(
        "{'format': 'carom-scene', 'version': 1, 'bodies': ["
        "{'type': 'static', 'shape': {'type': 'box', 'size': [3, 1, 3]}, 'position': [0, 0.5, 0]},"
        "{'shape': {'type': 'box', 'size': [1, 1, 1]}, 'position': [0, 1.5, 0], 'color': [0.6, 0.2, 0.2]}]}");
    the.options.tint_sleeping = true;
    draw();
    assert_true(has_hue(color_at(v3(0, 1.5f, 0.5f)), RED));
    take_steps(the.scene, 300);
    draw();
    assert_true(has_hue(color_at(v3(0, 1.5f, 0.5f)), BLUE));
}

static void view_of_no_size_is_harmless(void **state) {
    (void)state;
    add_sphere(v3(0, 2, 0), 1, RED);
    draw();
    const int area = count_hue(RED);
    const int sizes[][2] = {{0, 0}, {900, 0}, {0, 900}};
    for (int i = 0; i < 3; i++) {
        carom_renderer_resize(the.renderer, sizes[i][0], sizes[i][1]);
        carom_renderer_add_point(the.renderer, v3(2, 2, 0), (carom_mark_style){.color = 0xFF0000});
        assert_int_equal(draw().draw_calls, 0);
    }
    carom_renderer_resize(the.renderer, STUDIO_WIDTH, STUDIO_HEIGHT);
    draw();
    assert_int_equal(count_hue(RED), area);
}

static void view_too_large_for_the_device_is_refused(void **state) {
    (void)state;
    carom_renderer_resize(the.renderer, 1000000, 10);
    assert_false(carom_scene_render(the.renderer, the.scene, &the.camera));
    assert_mentions(carom_renderer_error(the.renderer)->message, "1000000x10");
}

/* Asks OpenGL itself, which hands out small names. */
static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 2000; name++) {
        count += glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name) + glIsFramebuffer(name) +
                 glIsRenderbuffer(name) + glIsSampler(name) + glIsProgram(name) + glIsShader(name);
    }
    return count;
}

static void gpu_copies_go_when_their_source_leaves_the_scene(void **state) {
    (void)state;
    draw();
    const int before = count_gl_objects();
    const vec3s points[] = {v3(0, 0, 0), v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)};
    const carom_body hull =
        add_shape((carom_shape_desc){.type = CAROM_SHAPE_HULL, .points = points, .point_count = 4}, v3_zero(), RED);
    const carom_instance square = add_model(square_model("square.obj", "map_Kd quarters.png", 255), v3(0, 2, 0));
    assert_int_equal(draw().gpu_meshes, 2);
    assert_int_equal(draw().gpu_textures, 1);
    assert_true(count_gl_objects() > before);

    carom_scene_remove_entity(the.scene, hull, NULL);
    carom_scene_remove_instance(the.scene, square, NULL);
    assert_int_equal(draw().gpu_meshes, 0);
    assert_int_equal(count_gl_objects(), before);
}

static void destroyed_renderer_leaves_no_object(void **state) {
    (void)state;
    add_model(square_model("square.obj", "map_Kd quarters.png", 0), v3(0, 2, 0));
    the.options.volumes = CAROM_SHOW_AABB;
    for (carom_quality quality = CAROM_QUALITY_PLAIN; quality <= CAROM_QUALITY_FULL; quality++) {
        const int before = count_gl_objects();
        carom_renderer *renderer = carom_renderer_create(&(carom_renderer_desc){carom_offscreen_loader, quality}, NULL);
        carom_renderer_set_options(renderer, &the.options);
        for (int size = 10; size <= 20; size += 10) {
            carom_renderer_resize(renderer, size, size);
            assert_true(carom_scene_render(renderer, the.scene, &the.camera));
        }
        carom_renderer_destroy(renderer);
        assert_int_equal(count_gl_objects(), before);
        assert_int_equal(glGetError(), GL_NO_ERROR);
    }
}

static void software_renderer_gets_the_plain_quality(void **state) {
    (void)state;
    carom_renderer *renderer = carom_renderer_create(&(carom_renderer_desc){.loader = carom_offscreen_loader}, NULL);
    const carom_render_stats stats = carom_renderer_stats(renderer);
    const bool software = strstr(stats.device, "pipe") != NULL;
    carom_renderer_destroy(renderer);
    assert_int_equal(stats.quality, software ? CAROM_QUALITY_PLAIN : CAROM_QUALITY_FULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(draw_calls_do_not_grow_with_instances),
        studio_test(culling_keeps_exactly_what_is_in_the_picture),
        studio_test(thing_whose_centre_is_out_of_view_is_still_drawn),
        studio_test(invisible_entity_shows_its_volume_only_when_asked),
        studio_test(late_overlaps_catch_up),
        studio_test(late_overlaps_follow_bodies_that_move),
        studio_test(volumes_look_the_same_between_searches),
        studio_test(bodies_are_drawn_between_steps),
        studio_test(sleeping_bodies_turn_blue),
        studio_test(view_of_no_size_is_harmless),
        studio_test(view_too_large_for_the_device_is_refused),
        studio_test(gpu_copies_go_when_their_source_leaves_the_scene),
        studio_test(destroyed_renderer_leaves_no_object),
        studio_test(software_renderer_gets_the_plain_quality),
    };
    return cmocka_run_group_tests(tests, studio_open_plain, studio_close);
}
