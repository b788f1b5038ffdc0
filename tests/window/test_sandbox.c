/* The sandbox as a user works it, with no display. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <cglm/struct/vec3.h>

#include "app/window/sandbox/sandbox.h"
#include "support/check.h"
#include "window/opening.h"

/* A blue 2 m box in the air at (0, 3, 0) and a small green ball, seen from (0, 3, 10) with a field of view of 1. */
#define RANGE CAROM_TEST_FILES "/range.json"

static int open_range(void **state) {
    carom_sandbox *sandbox = malloc(sizeof *sandbox);
    *state = sandbox;
    return open_sandbox(sandbox, RANGE, (carom_viewport){1000, 700, 1000, 700, 1, false}, NULL) ? 0 : -1;
}

static int close_range(void **state) {
    carom_sandbox_close(*state);
    free(*state);
    return 0;
}

static carom_world *world_of(const carom_sandbox *sandbox) {
    return carom_scene_world(sandbox->scene);
}

static carom_body entity_at(const carom_sandbox *sandbox, size_t index) {
    carom_body body = {0};
    for (size_t i = 0; i <= index; i++) {
        body = carom_scene_next_entity(sandbox->scene, body);
    }
    return body;
}

static carom_body_info body_at(const carom_sandbox *sandbox, size_t index) {
    carom_body_info info;
    assert_true(carom_body_get(world_of(sandbox), entity_at(sandbox, index), &info, NULL));
    return info;
}

static void press(carom_sandbox *sandbox, carom_action action) {
    carom_sandbox_update(sandbox, &(carom_intent){.presses = {action}, .press_count = 1}, 0);
}

static void run_frames(carom_sandbox *sandbox, const carom_intent *intent, int frames) {
    for (int i = 0; i < frames; i++) {
        carom_sandbox_update(sandbox, intent, FRAME);
    }
}

static void wait_frames(carom_sandbox *sandbox, int frames) {
    run_frames(sandbox, &(carom_intent){.press_count = 0}, frames);
}

static void it_opens_paused_steps_runs_and_goes_back(void **state) {
    carom_sandbox *sandbox = *state;
    const uint64_t start = carom_world_hash(world_of(sandbox));
    assert_true(!sandbox->display.hide_volumes && sandbox->display.volume_kind == CAROM_SHOW_AABB);
    wait_frames(sandbox, 10);
    press(sandbox, CAROM_ACTION_STEP);
    wait_frames(sandbox, 10);
    assert_int_equal(sandbox->report.steps, 1);

    press(sandbox, CAROM_ACTION_PHYSICS);
    wait_frames(sandbox, 10);
    assert_int_equal(sandbox->report.steps, 11);

    press(sandbox, CAROM_ACTION_LAUNCH);
    press(sandbox, CAROM_ACTION_RESET);
    wait_frames(sandbox, 10);
    assert_int_equal(sandbox->report.steps, 0);
    assert_int_equal(carom_world_hash(world_of(sandbox)), start);
}

static void each_shape_is_launched_and_hits_what_is_in_the_middle(void **state) {
    carom_sandbox *sandbox = *state;
    const carom_shape_type types[CAROM_MISSILE_COUNT] = {CAROM_SHAPE_SPHERE,   CAROM_SHAPE_BOX,  CAROM_SHAPE_CAPSULE,
                                                         CAROM_SHAPE_CYLINDER, CAROM_SHAPE_HULL, CAROM_SHAPE_COMPOUND};
    for (int missile = 0; missile < CAROM_MISSILE_COUNT; missile++) {
        press(sandbox, CAROM_ACTION_RESET);
        assert_true(carom_body_set_type(world_of(sandbox), entity_at(sandbox, 1), CAROM_BODY_STATIC, NULL));
        press(sandbox, (carom_action)(CAROM_ACTION_CHOOSE_SPHERE + missile));
        press(sandbox, CAROM_ACTION_LAUNCH);
        assert_true(sandbox->running);
        assert_int_equal(carom_shape_describe(body_at(sandbox, 3).shape).type, types[missile]);

        float nearest = INFINITY;
        for (int frame = 0; frame < 40; frame++) {
            wait_frames(sandbox, 1);
            nearest = fminf(nearest, glms_vec3_distance(body_at(sandbox, 3).center, (vec3s){{0, 3, 1}}));
        }
        assert_below(nearest, 0.5);
        assert_int_equal(carom_body_count(world_of(sandbox)), 4);
    }
}

static void holding_launches_a_stream_and_what_is_lost_is_removed(void **state) {
    carom_sandbox *sandbox = *state;
    sandbox->flight.camera.position.x = 500; /* past the floor's edge */
    press(sandbox, CAROM_ACTION_LAUNCH);
    run_frames(sandbox, &(carom_intent){.launching = true}, 120);
    assert_in_range(carom_body_count(world_of(sandbox)) - 3, 14, 20);
    wait_frames(sandbox, 15 * 60);
    assert_int_equal(carom_body_count(world_of(sandbox)), 3);
}

static void the_ball_under_the_pointer_is_dragged_at_any_scale(void **state) {
    carom_sandbox *sandbox = *state;
    const carom_viewport screens[] = {
        {1000, 700, 1000, 700, 1, false},
        {1500, 1050, 1500, 1050, 1.5f, false}, /* where window units are pixels */
        {1000, 700, 2000, 1400, 2, false},     /* where they are not */
    };
    for (size_t i = 0; i < CAROM_COUNT(screens); i++) {
        press(sandbox, CAROM_ACTION_RESET);
        sandbox->viewport = screens[i];
        const float width = (float)screens[i].width, height = (float)screens[i].height;
        assert_near(width / carom_viewport_units_per_point(&screens[i]), 1000, 1e-3);

        const float units_per_metre = height / 2 / tanf(0.5f) / 8; /* at the ball's depth */
        const vec2s ball = {{width / 2 + 4 * units_per_metre, height / 2 + 2.8f * units_per_metre}};
        const vec2s above = {{ball.x, ball.y - units_per_metre}};
        run_frames(sandbox, &(carom_intent){.grabbed = true, .grab_pointer = ball, .pointer = above}, 1);
        assert_vec3_near(body_at(sandbox, 2).center, ((vec3s){{4, 1.2f, 2}}), 0.03);
        assert_int_equal(sandbox->report.steps, 0);
    }
}

static void time_stands_still_while_the_window_has_no_size(void **state) {
    carom_sandbox *sandbox = *state;
    const carom_viewport open = sandbox->viewport;
    const carom_viewport closed[] = {{0, 0, 0, 0, 1, false}, {900, 0, 900, 0, 1, false}, {900, 700, 900, 700, 1, true}};
    press(sandbox, CAROM_ACTION_PHYSICS);
    for (size_t i = 0; i < CAROM_COUNT(closed); i++) {
        sandbox->viewport = closed[i];
        carom_sandbox_update(sandbox, &(carom_intent){.look = {{5, 5}}, .fly.z = 1, .grabbed = true}, 30);
        sandbox->viewport = open;
        wait_frames(sandbox, 1);
        assert_int_equal(sandbox->report.steps, i + 1);
        assert_vec3_near(sandbox->flight.camera.position, ((vec3s){{0, 3, 10}}), 0);
    }
}

static void apply_infinity(const void *parameters, const carom_force_field *field, size_t begin, size_t end,
                           carom_loads loads) {
    (void)parameters;
    for (size_t i = begin; i < end; i++) {
        if (field->masses[i] > 1000) loads.forces[i].x = INFINITY;
    }
}

static void a_failed_step_pauses_and_says_why(void **state) {
    carom_sandbox *sandbox = *state;
    static const carom_force_type INFINITE = {.name = "infinite", .parameters_size = 1, .apply = apply_infinity};
    carom_force_create(world_of(sandbox), &INFINITE, "", NULL);
    press(sandbox, CAROM_ACTION_PHYSICS);
    wait_frames(sandbox, 5);
    assert_false(sandbox->running);
    assert_int_equal(sandbox->messages.count, 1);
    assert_mentions(sandbox->messages.items[0].text, "blue");
    assert_vec3_near(body_at(sandbox, 1).center, ((vec3s){{0, 3, 0}}), 0);
}

static void a_bad_drop_leaves_the_scene_and_a_message_until_dismissed(void **state) {
    carom_sandbox *sandbox = *state;
    press(sandbox, CAROM_ACTION_PHYSICS);
    wait_frames(sandbox, 5);
    const uint64_t hash = carom_world_hash(world_of(sandbox));
    carom_sandbox_drop(sandbox, CAROM_TEST_FILES "/100%s gone.obj");
    carom_sandbox_drop(sandbox, __FILE__);
    carom_sandbox_drop(sandbox, __FILE__);
    carom_messages_age(&sandbox->messages, 3600);
    assert_int_equal(sandbox->messages.count, 2);
    assert_mentions(sandbox->messages.items[0].text, "100%s gone.obj");
    assert_mentions(sandbox->messages.items[1].text, "test_sandbox.c");
    assert_true(sandbox->running && carom_world_hash(world_of(sandbox)) == hash);
    press(sandbox, CAROM_ACTION_DISMISS);
    assert_int_equal(sandbox->messages.count, 0);
}

static void drop_tetrahedron(carom_sandbox *sandbox, double size) {
    char folder[] = "Mes modèles XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/椅子 2.obj", folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fprintf(file, "v 0 0 0\nv %g 0 0\nv 0 %g 0\nv 0 0 %g\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n", size, size, size);
    fclose(file);
    carom_sandbox_drop(sandbox, path);
    remove(path);
    rmdir(folder);
}

static void a_dropped_model_of_any_size_is_set_down_framed_and_kept(void **state) {
    carom_sandbox *sandbox = *state;
    const float sizes[] = {0.01f, 1, 800};
    for (size_t i = 0; i < CAROM_COUNT(sizes); i++) {
        const carom_viewport viewport = sandbox->viewport;
        carom_sandbox_close(sandbox);
        assert_true(open_sandbox(sandbox, RANGE, viewport, NULL));
        sandbox->pointer = (vec2s){{100, 650}};
        drop_tetrahedron(sandbox, sizes[i]);
        press(sandbox, CAROM_ACTION_RESET);

        const carom_body_info model = body_at(sandbox, 3);
        assert_string_equal(model.name, "椅子 2.obj");
        assert_int_equal(model.type, CAROM_BODY_DYNAMIC);
        const float ground = sizes[i] > 100 ? 4 : 0; /* the largest lands on the blue box */
        assert_near(model.pose.position.y, ground, 0.01);

        vec2s pixel;
        assert_true(carom_camera_project(&sandbox->flight.camera, model.center, 1000, 700, &pixel));
        assert_near(pixel.x, 500, 100);
        assert_near(pixel.y, 350, 100);
        assert_near(sandbox->flight.reach / sizes[i], 2.5, 1.5);
    }
}

#define range_test(name) cmocka_unit_test_setup_teardown(name, open_range, close_range)

int main(void) {
    const struct CMUnitTest tests[] = {
        range_test(it_opens_paused_steps_runs_and_goes_back),
        range_test(each_shape_is_launched_and_hits_what_is_in_the_middle),
        range_test(holding_launches_a_stream_and_what_is_lost_is_removed),
        range_test(the_ball_under_the_pointer_is_dragged_at_any_scale),
        range_test(time_stands_still_while_the_window_has_no_size),
        range_test(a_failed_step_pauses_and_says_why),
        range_test(a_bad_drop_leaves_the_scene_and_a_message_until_dismissed),
        range_test(a_dropped_model_of_any_size_is_set_down_framed_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
