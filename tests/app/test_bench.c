/* `carom bench`, through the built program. */
#include <stdio.h>
#include <stdlib.h>

#include <jansson.h>

#include "scene/desk.h"

enum { SCENE_COUNT = 14 };

static json_t *bench(const char *arguments) {
    char command[256];
    (void)snprintf(command, sizeof command, "\"$CAROM\" bench --json %s >out.txt 2>err.txt", arguments);
    if (shell(command) != 0) fail_msg("%s", file_text("err.txt"));
    json_t *results = json_loads(file_text("out.txt"), JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(results);
    return results;
}

static json_t *field(const json_t *results, size_t scene, const char *key) {
    json_t *value = json_object_get(json_array_get(json_object_get(results, "scenes"), scene), key);
    assert_non_null(value);
    return value;
}

static void every_scene_is_sound_at_a_tiny_size(void **state) {
    (void)state;
    json_t *results = bench("--size 0.001 --threads 1");
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        assert_true(json_is_true(field(results, i, "sound")));
        assert_true(json_integer_value(field(results, i, "steps")) > 0);
        assert_mentions(file_text("err.txt"), json_string_value(field(results, i, "name")));
    }
    json_decref(results);
}

static void saved_scenes_run_to_the_same_hash(void **state) {
    (void)state;
    json_t *results = bench("--size 0.001 --steps 30 --scenes rocks,net,gas,figures,characters --save 'my scenes'");
    for (size_t i = 0; i < 5; i++) {
        char command[256];
        (void)snprintf(command, sizeof command, "\"$CAROM\" run 'my scenes/%s.json' --steps 30 >run.txt",
                       json_string_value(field(results, i, "name")));
        assert_int_equal(shell(command), 0);
        assert_mentions(file_text("run.txt"), json_string_value(field(results, i, "state_hash")));
    }
    assert_int_equal(count_files("my scenes"), 5);
    assert_mentions(file_text("my scenes/net.json"), "\"anchor\"");
    json_decref(results);
}

static double pieces_in(const json_t *results, size_t scene) {
    return json_number_value(field(results, scene, "bodies")) + json_number_value(field(results, scene, "particles"));
}

static void size_multiplies_the_bodies(void **state) {
    (void)state;
    json_t *small = bench("--steps 0 --size 0.25"), *large = bench("--steps 0 --size 1");
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        assert_near(pieces_in(large, i) / pieces_in(small, i), 4, 1);
    }
    json_decref(small);
    json_decref(large);
}

static void bad_requests_say_why(void **state) {
    (void)state;
    assert_int_equal(shell("\"$CAROM\" bench --scenes net,sphere 2>err.txt"), 2);
    assert_mentions(file_text("err.txt"), "spheres,pyramids");
    assert_int_equal(shell("\"$CAROM\" bench --size 1e9 2>err.txt"), 2);
    assert_mentions(file_text("err.txt"), "up to 100");
    assert_int_equal(shell("\"$CAROM\" bench --save no/such/folder 2>err.txt"), 1);
    assert_mentions(file_text("err.txt"), "no/such/folder");
}

int main(void) {
    setenv("CAROM", CAROM_PROGRAM, 1);
    const struct CMUnitTest tests[] = {
        desk_test(every_scene_is_sound_at_a_tiny_size),
        desk_test(saved_scenes_run_to_the_same_hash),
        desk_test(size_multiplies_the_bodies),
        desk_test(bad_requests_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
