/* Vehicles in scene files, and route files. */
#include <stdio.h>

#include <carom/driving.h>
#include <carom/thing.h>

#include "scene/desk.h"

#define START "{'format': 'carom-scene', 'version': 1, "
#define FLOOR                                                                                                          \
    "'bodies': [{'type': 'static', 'shape': {'type': 'box', 'size': [300, 2, 300]}, 'position': [0, -1, 0]}], "
#define ROUTE "[[0, 0, -10], [20, 0, -10], [10, 0, 10]]"

static carom_thing car_in(const carom_scene *scene) {
    return carom_thing_find(scene, CAROM_KIND_NONE, "car");
}

static carom_value field_of(const carom_scene *scene, const char *field) {
    carom_value value;
    assert_true(carom_thing_get(scene, car_in(scene), field, &value, NULL));
    return value;
}

static void a_bare_entry_is_the_standard_car_and_rolls_freely(void **state) {
    (void)state;
    carom_scene *scene = scene_from(START FLOOR "'vehicles': [{'name': 'car', 'position': [0, 1, 0]}]}");
    take_steps(scene, 120);
    assert_near(field_of(scene, "mass").number, 1200, 0);
    assert_near(field_of(scene, "position").vector.y, 0.6, 0.005);
    assert_false(field_of(scene, "brake").flag);
    const carom_id id = carom_scene_id_of(scene, field_of(scene, "body").link.thing);
    assert_true(carom_thing_equal(carom_scene_thing_of(scene, id), car_in(scene)));

    assert_true(carom_thing_set(scene, car_in(scene), "throttle", CAROM_VALUE(NUMBER, .number = 1), NULL));
    take_steps(scene, 60);
    assert_near(field_of(scene, "velocity").vector.z, -5, 0.1);
    assert_true(carom_thing_set(scene, car_in(scene), "position", CAROM_VALUE(VECTOR, .vector = {{9, 1, 0}}), NULL));
    assert_near(field_of(scene, "position").vector.x, 9, 1e-5);
    assert_true(carom_thing_remove(scene, car_in(scene), NULL));
    assert_int_equal(carom_vehicle_count(carom_scene_world(scene)), 0);
    carom_scene_destroy(scene);
}

static void a_saved_race_is_taken_up_where_it_was(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    put_json("loop.json", "{'format': 'carom-route', 'version': 1, 'points': " ROUTE "}");
    carom_scene *scene = scene_from(START FLOOR "'vehicles': [{'name': 'car', 'position': [0.3, 0.4, 0.1], "
                                                "'route_file': 'loop.json', 'shape': {'type': 'model', 'file': "
                                                "'cube.obj', 'collider': 'box', 'scale': [2, 1, 4]}}]}");
    save_to(scene, "start.json");
    carom_scene *twin = scene_at("start.json");
    take_steps(scene, 1000);
    take_steps(twin, 1000);
    assert_true(hash_of(twin) == hash_of(scene));
    assert_int_equal(field_of(scene, "laps").integer, 1);

    save_to(scene, "later.json");
    carom_scene *later = scene_at("later.json");
    assert_int_equal(carom_scene_entity_count(later), 2);
    assert_int_equal(carom_scene_instance_count(later), 1);
    assert_int_equal(field_of(later, "next_waypoint").integer, field_of(scene, "next_waypoint").integer);
    assert_near(field_of(later, "lap_time").number, field_of(scene, "lap_time").number, 1e-4);
    assert_int_equal(field_of(later, "laps").integer, 1);
    carom_scene_destroy(later);
    carom_scene_destroy(twin);
    carom_scene_destroy(scene);
}

static void a_bad_route_is_refused_with_its_place_and_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"'route': []", "empty"},
        {"'route': [[1, 2, 3]]", "one point"},
        {"'route': [[1, 2, 3], [1, 2, 3]]", "the same"},
        {"'route_file': 'nowhere.json'", "nowhere.json"},
        {"'route': " ROUTE ", 'next_waypoint': 3", "its route has 3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, START "'vehicles': [{%s}]}", cases[i][0]);
        put_json("scene.json", text);
        carom_error error;
        assert_null(carom_scene_load("scene.json", NULL, &error));
        assert_mentions(error.message, "vehicles[0]");
        assert_mentions(error.message, cases[i][1]);
    }
}

static void an_unreadable_route_file_leaves_the_route(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"[]", "an object"},
        {"{'format': 'carom-scene', 'version': 1}", "carom-route"},
        {"{'format': 'carom-route', 'version': 2, 'points': " ROUTE "}", "version"},
        {"{'format': 'carom-route', 'version': 1}", "points"},
        {"{'format': 'carom-route', 'version': 1, 'points': [[0, 0, 0], [1, 'a', 0]]}", "points[1][1]"},
        {"{'format': 'carom-route', 'version': 1, 'points': [[0, 0, 0]]}", "one point"},
    };
    carom_scene *scene = scene_from(START "'vehicles': [{'name': 'car', 'route': " ROUTE "}]}");
    const carom_body car = CAROM_HANDLE(carom_body, car_in(scene));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        put_json("bad.json", cases[i][0]);
        carom_error error;
        assert_false(carom_route_load(carom_scene_world(scene), car, "bad.json", &error));
        assert_mentions(error.message, "bad.json");
        assert_mentions(error.message, cases[i][1]);
        assert_int_equal(field_of(scene, "route").list.count, 3);
    }
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_bare_entry_is_the_standard_car_and_rolls_freely),
        desk_test(a_saved_race_is_taken_up_where_it_was),
        desk_test(a_bad_route_is_refused_with_its_place_and_cause),
        desk_test(an_unreadable_route_file_leaves_the_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
