/* Being in a car: the keys, the gamepad, the camera and route files. */
#include <stdio.h>
#include <unistd.h>

#include <GLFW/glfw3.h>

#include "app/window/sandbox/input/gamepad.h"
#include "app/window/sandbox/ride/driving.h"
#include "geometry/vector.h"
#include "support/check.h"
#include "window/opening.h"

enum { MOST_DEEDS = 64 };

typedef struct circuit {
    carom_sandbox sandbox;
    carom_deed deeds[MOST_DEEDS];
    uint64_t steps[MOST_DEEDS]; /* taken before each */
    size_t count;
    char folder[32];
} circuit;

static carom_world *world_of(const circuit *place) {
    return carom_scene_world(place->sandbox.scene);
}

static void note(const carom_deed *deed, void *user) {
    circuit *place = user;
    assert_true(place->count < MOST_DEEDS);
    place->steps[place->count] = carom_world_stats(world_of(place)).steps;
    place->deeds[place->count++] = *deed;
}

static void press(circuit *place, carom_action action) {
    carom_sandbox_update(&place->sandbox, &(carom_intent){.presses = {action}, .press_count = 1}, 0);
}

static void drive(circuit *place, float right, float forward, int frames) {
    for (int i = 0; i < frames; i++) {
        carom_sandbox_update(&place->sandbox, &(carom_intent){.stick = {right, forward}}, FRAME);
    }
}

/* In an empty folder, in a new car that faces -Z on a wide floor. */
static int get_in(void **state) {
    circuit *place = calloc(1, sizeof *place);
    *state = place;
    snprintf(place->folder, sizeof place->folder, "/tmp/carom-XXXXXX");
    const carom_viewport viewport = {1000, 700, 1000, 700, 1, false};
    if (!mkdtemp(place->folder) || chdir(place->folder) != 0 ||
        !open_sandbox(&place->sandbox, CAROM_TEST_FILES "/yard.json", viewport, NULL)) {
        return -1;
    }
    place->sandbox.witness = (carom_witness){note, place};
    press(place, CAROM_ACTION_DRIVE);
    drive(place, 0, 0, 60);
    return 0;
}

static int clear_away(void **state) {
    circuit *place = *state;
    carom_sandbox_close(&place->sandbox);
    (void)remove("yard.route.json");
    const int result = rmdir(place->folder);
    free(place);
    return result;
}

static vec3s car_place(const circuit *place) {
    return carom_body_pose(world_of(place), place->sandbox.ride.body).position;
}

static carom_vehicle_info car_of(const circuit *place) {
    carom_vehicle_info car;
    assert_true(carom_vehicle_get(world_of(place), place->sandbox.ride.body, &car, NULL));
    return car;
}

static carom_route_info route_of(const circuit *place) {
    carom_route_info route;
    assert_true(carom_route_get(world_of(place), place->sandbox.ride.body, &route, NULL));
    return route;
}

static void lay_route(circuit *place) {
    for (int i = 0; i < 4; i++) {
        press(place, CAROM_ACTION_DROP_WAYPOINT);
        drive(place, 0.3f, 0.5f, 100);
    }
}

static void one_key_brakes_and_then_reverses(void **state) {
    assert_near(car_place(*state).y, 0.6, 0.01);
    drive(*state, 0, 1, 60);
    assert_near(car_of(*state).speed, 5, 0.2);
    drive(*state, 0, -1, 20);
    assert_near(car_of(*state).controls.brake, 1, 0);
    drive(*state, 0, -1, 70);
    assert_below(car_of(*state).speed, -1);
}

static void getting_out_parks_the_car_and_getting_in_finds_it_again(void **state) {
    circuit *place = *state;
    const carom_body car = place->sandbox.ride.body;
    drive(place, 0, 1, 30);
    press(place, CAROM_ACTION_DRIVE);
    drive(place, 0, 1, 150);
    assert_true(carom_body_asleep(world_of(place), car));
    press(place, CAROM_ACTION_DRIVE);
    assert_true(carom_body_equal(place->sandbox.ride.body, car));
    press(place, CAROM_ACTION_RESET);
    drive(place, 0, 1, 1);
    assert_null(place->sandbox.ride.kind);
}

static void the_camera_glides_across_a_reset(void **state) {
    circuit *place = *state;
    const carom_camera *camera = &place->sandbox.flight.camera;
    const vec3s start = car_place(place);
    const vec3s seat = camera->position;
    press(place, CAROM_ACTION_DROP_WAYPOINT);
    drive(place, 0, 1, 200);
    const float jump = v3_length(v3_sub(car_place(place), start));
    assert_above(jump, 20);
    vec3s before = camera->position;
    press(place, CAROM_ACTION_PUT_BACK);
    assert_vec3_near(car_place(place), start, 0.15);
    for (int frame = 0; frame < 120; frame++) {
        drive(place, 0, 0, 1);
        assert_below(v3_length(v3_sub(camera->position, before)), jump / 15);
        before = camera->position;
    }
    assert_vec3_near(camera->position, seat, 0.05);
}

static void a_car_that_falls_off_the_world_is_put_back(void **state) {
    circuit *place = *state;
    const vec3s start = car_place(place);
    press(place, CAROM_ACTION_DROP_WAYPOINT);
    assert_true(carom_body_set_pose(world_of(place), place->sandbox.ride.body, (carom_pose){.position.x = 900}, NULL));
    drive(place, 0, 0, 60);
    press(place, CAROM_ACTION_DROP_WAYPOINT);
    drive(place, 0, 0, 60 * 6);
    assert_vec3_near(car_place(place), start, 0.05);
}

static void the_camera_stays_in_front_of_a_wall(void **state) {
    circuit *place = *state;
    const float wall = 19.5f;
    for (int frame = 0; frame < 400; frame++) {
        drive(place, 0, -1, 1);
        assert_below(place->sandbox.flight.camera.position.z, wall - 0.1);
    }
    assert_near(car_place(place).z, wall - 2, 0.1);
}

static void the_computer_laps_a_dropped_route_until_a_key_is_touched(void **state) {
    circuit *place = *state;
    press(place, CAROM_ACTION_COMPUTER_DRIVES);
    assert_mentions(place->sandbox.messages.items[0].text, "empty");
    lay_route(place);
    press(place, CAROM_ACTION_COMPUTER_DRIVES);
    drive(place, 0, 0, 60 * 30);
    assert_above(route_of(place).progress.laps, 1);
    drive(place, 1, 0, 1);
    assert_false(route_of(place).driver.enabled);
}

static void a_route_comes_back_from_its_file_and_survives_a_bad_one(void **state) {
    circuit *place = *state;
    lay_route(place);
    press(place, CAROM_ACTION_DELETE);
    const vec3s last = route_of(place).points[2];
    press(place, CAROM_ACTION_SAVE_ROUTE);
    press(place, CAROM_ACTION_CLEAR_ROUTE);
    press(place, CAROM_ACTION_SAVE_ROUTE); /* is refused, and so leaves the file */
    press(place, CAROM_ACTION_LOAD_ROUTE);
    assert_int_equal(route_of(place).point_count, 3);
    assert_vec3_near(route_of(place).points[2], last, 0);

    assert_int_equal(truncate("yard.route.json", 70), 0);
    place->sandbox.messages.count = 0;
    carom_sandbox_drop(&place->sandbox, "yard.route.json");
    assert_mentions(place->sandbox.messages.items[0].text, "yard.route.json");
    assert_int_equal(route_of(place).point_count, 3);
}

static void the_deeds_of_a_drive_repeat_it_exactly(void **state) {
    circuit *place = *state;
    lay_route(place);
    press(place, CAROM_ACTION_PUT_BACK);
    press(place, CAROM_ACTION_COMPUTER_DRIVES);
    drive(place, 0, 0, 100);

    carom_scene *again = carom_scene_load(CAROM_TEST_FILES "/yard.json", NULL, NULL);
    size_t done = 0;
    for (uint64_t step = 0; step < carom_world_stats(world_of(place)).steps; step++) {
        for (; done < place->count && place->steps[done] == step; done++) {
            assert_true(carom_do((carom_doer){.scene = again}, &place->deeds[done], NULL, NULL));
        }
        assert_true(carom_scene_step(again, NULL));
    }
    assert_true(carom_world_hash(carom_scene_world(again)) == carom_world_hash(world_of(place)));
    carom_scene_destroy(again);
}

static void a_gamepad_works_the_stick_and_presses_each_button_once(void **state) {
    (void)state;
    carom_input input = {0};
    GLFWgamepadstate pad = {.axes = {[GLFW_GAMEPAD_AXIS_LEFT_X] = 0.05f, [GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1}};
    pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
    pad.buttons[GLFW_GAMEPAD_BUTTON_B] = GLFW_PRESS;
    carom_gamepad_feed(&input, &pad);
    carom_gamepad_feed(&input, &pad);
    const carom_intent intent = carom_input_take(&input);
    assert_near(intent.stick.right, 0, 0);
    assert_near(intent.stick.forward, 1, 1e-6);
    assert_int_equal(intent.press_count, 1);
    assert_int_equal(intent.presses[0], CAROM_ACTION_PUT_BACK);
    carom_gamepad_feed(&input, NULL);
    assert_near(carom_input_take(&input).stick.forward, 0, 0);
}

#define car_test(test) cmocka_unit_test_setup_teardown(test, get_in, clear_away)

int main(void) {
    const struct CMUnitTest tests[] = {
        car_test(one_key_brakes_and_then_reverses),
        car_test(getting_out_parks_the_car_and_getting_in_finds_it_again),
        car_test(the_camera_glides_across_a_reset),
        car_test(a_car_that_falls_off_the_world_is_put_back),
        car_test(the_camera_stays_in_front_of_a_wall),
        car_test(the_computer_laps_a_dropped_route_until_a_key_is_touched),
        car_test(a_route_comes_back_from_its_file_and_survives_a_bad_one),
        car_test(the_deeds_of_a_drive_repeat_it_exactly),
        cmocka_unit_test(a_gamepad_works_the_stick_and_presses_each_button_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
