/* Being on foot: the keys, the gamepad, the cameras, the launcher and the obstacle course. */
#include <GLFW/glfw3.h>

#include <carom/thing.h>

#include "app/window/sandbox/input/gamepad.h"
#include "app/window/sandbox/ride/driving.h"
#include "app/window/sandbox/ride/walking.h"
#include "geometry/vector.h"
#include "support/check.h"
#include "window/opening.h"

static const float WALL = 19.5f; /* the Z of its near face */

static carom_world *world_of(const carom_sandbox *sandbox) {
    return carom_scene_world(sandbox->scene);
}

static void hold(carom_sandbox *sandbox, carom_intent intent, int frames) {
    for (int i = 0; i < frames; i++) {
        carom_sandbox_update(sandbox, &intent, FRAME);
    }
}

static void rest(carom_sandbox *sandbox, int frames) {
    hold(sandbox, (carom_intent){0}, frames);
}

static void press(carom_sandbox *sandbox, carom_action action) {
    carom_sandbox_update(sandbox, &(carom_intent){.presses = {action}, .press_count = 1}, 0);
}

static void click(carom_sandbox *sandbox) {
    carom_sandbox_update(sandbox, &(carom_intent){.grabbed = true}, 0);
}

static carom_character_info walker_of(const carom_sandbox *sandbox) {
    carom_character_info walker;
    assert_true(carom_character_get(world_of(sandbox), sandbox->ride.body, &walker, NULL));
    return walker;
}

static void look(carom_sandbox *sandbox, float yaw, float pitch) {
    const carom_camera *camera = &sandbox->flight.camera;
    carom_chase_look(&sandbox->ride.chase, (vec2s){{camera->yaw - yaw, camera->pitch - pitch}}, 0);
    rest(sandbox, 1);
}

static carom_sandbox *open_scene(void **state, const char *path) {
    carom_sandbox *sandbox = calloc(1, sizeof *sandbox);
    *state = sandbox;
    assert_true(open_sandbox(sandbox, path, (carom_viewport){1000, 700, 1000, 700, 1, false}, NULL));
    return sandbox;
}

/* Facing -Z on a wide floor, with a wall some way behind. */
static carom_sandbox *set_out(void **state) {
    carom_sandbox *sandbox = open_scene(state, CAROM_TEST_FILES "/yard.json");
    sandbox->timeline.enabled = true;
    press(sandbox, CAROM_ACTION_WALK);
    rest(sandbox, 60);
    return sandbox;
}

static int clear_away(void **state) {
    if (*state) carom_sandbox_close(*state);
    free(*state);
    return 0;
}

static void it_walks_the_way_that_the_camera_looks_and_space_jumps(void **state) {
    carom_sandbox *sandbox = set_out(state);
    assert_true(sandbox->running && walker_of(sandbox).grounded && carom_walking_holds_pointer(sandbox));
    look(sandbox, CAROM_PI / 2, 0);
    hold(sandbox, (carom_intent){.fly = {{1, 0, 1}}}, 30);
    const vec3s walk = walker_of(sandbox).velocity;
    assert_vec3_near(v3_unit_or(walk, v3_zero()), v3(-sqrtf(0.5f), 0, -sqrtf(0.5f)), 1e-3);
    hold(sandbox, (carom_intent){.fly.z = 1, .fast = true}, 30);
    assert_vec3_near(walker_of(sandbox).velocity, v3(-2 * v3_length(walk), 0, 0), 1e-3);
    rest(sandbox, 15);
    assert_vec3_near(walker_of(sandbox).velocity, v3_zero(), 1e-4);

    press(sandbox, CAROM_ACTION_LAUNCH);
    hold(sandbox, (carom_intent){.launching = true}, 30);
    assert_near(walker_of(sandbox).position.y, 4.5 * 0.5 - 9.81 * 0.25 / 2, 0.01);
    assert_int_equal(sandbox->launcher.launched, 0);

    press(sandbox, CAROM_ACTION_DISMISS);
    assert_false(carom_walking_holds_pointer(sandbox));
    press(sandbox, CAROM_ACTION_WALK);
    assert_null(sandbox->ride.kind);
    assert_int_equal(carom_character_count(world_of(sandbox)), 0);
    assert_int_equal(sandbox->messages.count, 0);
}

static void the_camera_is_at_the_eyes_or_behind_and_never_in_a_wall_or_the_floor(void **state) {
    carom_sandbox *sandbox = set_out(state);
    const vec3s *camera = &sandbox->flight.camera.position;
    assert_above(camera->z - walker_of(sandbox).position.z, 3);
    assert_int_equal(carom_walking_unseen(sandbox).generation, 0);
    hold(sandbox, (carom_intent){.fly.z = -1, .fast = true}, 200);
    assert_near(walker_of(sandbox).position.z, WALL - 0.3, 0.01);
    random_source random = {3};
    for (int i = 0; i < 200; i++) {
        look(sandbox, random_between(&random, -3.2f, 3.2f), random_between(&random, -1.5f, 1.5f));
        rest(sandbox, i % 10 == 0 ? 30 : 0);
        assert_below(camera->z, WALL - 0.005);
        assert_above(camera->y, 0.02);
    }
    press(sandbox, CAROM_ACTION_VIEW);
    rest(sandbox, 30);
    assert_vec3_near(*camera, v3_add(walker_of(sandbox).position, v3(0, 1.6f, 0)), 0.03);
    assert_true(carom_body_equal(carom_walking_unseen(sandbox), sandbox->ride.body));
}

static void the_camera_looks_past_a_post_and_a_beam_but_not_a_board(void **state) {
    carom_sandbox *sandbox = set_out(state);
    const vec3s seat = sandbox->flight.camera.position;
    const vec3s between = v3_scale(v3_add(seat, sandbox->ride.chase.last_focus), 0.5f);
    const vec3s sizes[] = {{{0.2f, 6, 0.2f}}, {{6, 0.2f, 0.2f}}, {{1.5f, 1.5f, 0.02f}}};
    for (size_t i = 0; i < 3; i++) {
        carom_shape *shape = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = sizes[i]}, NULL);
        const carom_entity_desc desc = {.body = {shape, CAROM_BODY_STATIC, .position = between}};
        const carom_body body = carom_scene_add_entity(sandbox->scene, &desc, NULL);
        carom_shape_release(shape);
        rest(sandbox, 2);
        if (i < 2) assert_vec3_near(sandbox->flight.camera.position, seat, 0.01);
        if (i == 2) assert_below(sandbox->flight.camera.position.z, between.z);
        assert_true(carom_scene_remove_entity(sandbox->scene, body, NULL));
    }
}

static void the_left_button_throws_a_sphere_but_never_through_a_wall(void **state) {
    carom_sandbox *sandbox = set_out(state);
    look(sandbox, CAROM_PI, 0);
    for (int i = 0; i < 30; i++) {
        click(sandbox);
        hold(sandbox, (carom_intent){.fly.z = 1}, 12);
    }
    assert_near(walker_of(sandbox).position.z, WALL - 0.3, 0.01);
    assert_above(sandbox->launcher.launched, 15);
    for (size_t i = 0; i < sandbox->launcher.shots.count; i++) {
        assert_below(sandbox->launcher.shots.items[i].origin.z, WALL);
    }
}

static carom_body add_target(carom_sandbox *sandbox, float mass) {
    const carom_sightline line = carom_sandbox_sightline(sandbox, (vec2s){{500, 350}});
    carom_shape *ball = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = 0.5f}, NULL);
    const carom_entity_desc desc = {.body = {ball, .position = carom_sightline_at(line, 60), .mass = mass}};
    const carom_body body = carom_scene_add_entity(sandbox->scene, &desc, NULL);
    carom_shape_release(ball);
    return body;
}

static void a_ray_strikes_at_once_as_a_sphere_that_sticks_would(void **state) {
    carom_sandbox *sandbox = set_out(state);
    look(sandbox, 0, 0);
    const double reach = sandbox->flight.reach, speed = 6 * sqrt(reach);
    const double thrown = 1000 * 4 * CAROM_PI / 3 * pow(0.018 * reach, 3);
    press(sandbox, CAROM_ACTION_CHOOSE_RAY);
    for (int power = -2; power <= 3; power++) {
        const double mass = pow(10, power);
        const carom_body target = add_target(sandbox, (float)mass);
        click(sandbox);
        carom_body_info struck;
        assert_true(carom_body_get(world_of(sandbox), target, &struck, NULL));
        assert_near(struck.velocity.z * (thrown + mass) / (thrown * speed), -1, 1e-3);
        assert_true(carom_scene_remove_entity(sandbox->scene, target, NULL));
        rest(sandbox, 10);
    }
    assert_int_equal(sandbox->launcher.launched, 0);
}

static void a_walk_with_jumps_and_shots_rewinds_and_replays_to_the_bit(void **state) {
    carom_sandbox *sandbox = set_out(state);
    random_source random = {5};
    for (int i = 0; i < 24; i++) {
        const carom_action actions[] = {CAROM_ACTION_LAUNCH, CAROM_ACTION_CHOOSE_RAY, CAROM_ACTION_CHOOSE_BOX,
                                        CAROM_ACTION_PUT_BACK, CAROM_ACTION_VIEW};
        press(sandbox, actions[random_below(&random, 5)]);
        click(sandbox);
        const vec3s way = random_point(&random, 1);
        hold(sandbox, (carom_intent){.foot = {.move = {{way.x, way.z}}, .turn.x = way.y}}, 10);
    }
    const uint64_t steps = carom_world_stats(world_of(sandbox)).steps, hash = carom_world_hash(world_of(sandbox));
    carom_timeline_seek(sandbox, 30);
    while (carom_timeline_travelling(&sandbox->timeline)) {
        rest(sandbox, 1);
    }
    press(sandbox, CAROM_ACTION_PHYSICS);
    while (carom_world_stats(world_of(sandbox)).steps < steps - 2) {
        rest(sandbox, 1);
    }
    while (carom_world_stats(world_of(sandbox)).steps < steps) {
        press(sandbox, CAROM_ACTION_STEP);
    }
    assert_true(carom_world_hash(world_of(sandbox)) == hash);
}

static void from_a_car_one_steps_out_beside_it_and_can_get_back_in(void **state) {
    carom_sandbox *sandbox = set_out(state);
    press(sandbox, CAROM_ACTION_DRIVE);
    rest(sandbox, 60);
    const carom_body car = sandbox->ride.body;
    assert_true(sandbox->ride.kind == &carom_driving && carom_character_count(world_of(sandbox)) == 0);
    press(sandbox, CAROM_ACTION_WALK);
    rest(sandbox, 60);
    const vec3s offset = v3_sub(walker_of(sandbox).position, carom_body_pose(world_of(sandbox), car).position);
    assert_vec3_near(offset, v3(-1.5f, -0.6f, 0), 0.1);
    press(sandbox, CAROM_ACTION_VIEW);
    rest(sandbox, 30);
    press(sandbox, CAROM_ACTION_DRIVE);
    assert_true(carom_body_equal(sandbox->ride.body, car));
}

static void one_who_falls_off_the_world_is_put_back(void **state) {
    carom_sandbox *sandbox = set_out(state);
    const vec3s start = walker_of(sandbox).position;
    assert_true(carom_character_set_position(world_of(sandbox), sandbox->ride.body, v3(300, 0, 0), NULL));
    rest(sandbox, 360);
    assert_vec3_near(walker_of(sandbox).position, start, 0.01);
}

static void one_lands_on_the_ground_of_any_scene_or_model(void **state) {
    const char *const files[] = {CAROM_TEST_ASSETS "/demo.json", CAROM_TEST_ASSETS "/race-track.json",
                                 CAROM_TEST_ASSETS "/raft.json", CAROM_TEST_ASSETS "/models/lamp.glb"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        clear_away(state);
        carom_sandbox *sandbox = open_scene(state, files[i]);
        press(sandbox, CAROM_ACTION_WALK);
        rest(sandbox, 90);
        assert_true(walker_of(sandbox).grounded);
    }
}

static carom_body character_named(const carom_sandbox *sandbox, const char *name) {
    return CAROM_HANDLE(carom_body, carom_thing_find(sandbox->scene, CAROM_KIND_CHARACTER, name));
}

static void the_pacer_laps_the_obstacle_course_and_the_user_takes_the_idle_character(void **state) {
    carom_sandbox *sandbox = open_scene(state, CAROM_TEST_ASSETS "/obstacle-course.json");
    press(sandbox, CAROM_ACTION_WALK);
    assert_true(carom_body_equal(sandbox->ride.body, character_named(sandbox, "you")));
    press(sandbox, CAROM_ACTION_WALK);
    assert_int_equal(carom_character_count(world_of(sandbox)), 2);

    const carom_body pacer = character_named(sandbox, "pacer");
    float highest = 0;
    for (int i = 0; i < 50 * 60 && sandbox->messages.count == 0; i++) {
        assert_true(carom_scene_step(sandbox->scene, NULL));
        highest = max_of(highest, carom_body_pose(world_of(sandbox), pacer).position.y - 0.9f);
    }
    assert_near(highest, 4.5, 0.1);
    assert_int_equal(sandbox->messages.count, 1);
    assert_mentions(sandbox->messages.items[0].text, "pacer: a lap in");
}

static void a_gamepad_walks_turns_and_jumps_and_fires_once_for_each_press(void **state) {
    (void)state;
    carom_input input = {0};
    GLFWgamepadstate pad = {.axes = {[GLFW_GAMEPAD_AXIS_LEFT_Y] = -1, [GLFW_GAMEPAD_AXIS_RIGHT_X] = -1}};
    pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1;
    pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    pad.buttons[GLFW_GAMEPAD_BUTTON_A] = GLFW_PRESS;
    for (int frame = 0; frame < 2; frame++) {
        carom_gamepad_feed(&input, &pad);
        const carom_foot_input foot = carom_input_take(&input).foot;
        assert_vec3_near(v3(foot.move.x, foot.move.y, foot.turn.x), v3(0, 1, -1), 1e-6);
        assert_true(foot.firing && !foot.running && foot.jumped == (frame == 0) && foot.fired == (frame == 0));
    }
}

#define foot_test(test) cmocka_unit_test_teardown(test, clear_away)

int main(void) {
    const struct CMUnitTest tests[] = {
        foot_test(it_walks_the_way_that_the_camera_looks_and_space_jumps),
        foot_test(the_camera_is_at_the_eyes_or_behind_and_never_in_a_wall_or_the_floor),
        foot_test(the_camera_looks_past_a_post_and_a_beam_but_not_a_board),
        foot_test(the_left_button_throws_a_sphere_but_never_through_a_wall),
        foot_test(a_ray_strikes_at_once_as_a_sphere_that_sticks_would),
        foot_test(a_walk_with_jumps_and_shots_rewinds_and_replays_to_the_bit),
        foot_test(from_a_car_one_steps_out_beside_it_and_can_get_back_in),
        foot_test(one_who_falls_off_the_world_is_put_back),
        foot_test(one_lands_on_the_ground_of_any_scene_or_model),
        foot_test(the_pacer_laps_the_obstacle_course_and_the_user_takes_the_idle_character),
        cmocka_unit_test(a_gamepad_walks_turns_and_jumps_and_fires_once_for_each_press),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
