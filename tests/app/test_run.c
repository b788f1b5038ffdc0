/* The command line, through the built program. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "scene/desk.h"

static const char *out, *err;

/* Returns the exit status, and leaves what it printed in `out` and `err`. */
static int carom(const char *arguments) {
    char command[512];
    (void)snprintf(command, sizeof command, "\"$CAROM\" %s >out.txt 2>err.txt", arguments);
    const int status = shell(command);
    out = file_text("out.txt");
    err = file_text("err.txt");
    return status;
}

static void put_scene(void) {
    put_json("drop.json", "{'world': {'gravity': [0, -10, 0], 'timestep': 0.01, 'integrator': 'verlet'},"
                          " 'shapes': {'ball': {'type': 'sphere', 'radius': 0.1}},"
                          " 'bodies': [{'name': 'post', 'type': 'static', 'shape': 'ball', 'position': [5, 0, 0]},"
                          "   {'name': '=1+1, \\'é\\'', 'shape': 'ball', 'velocity': [2, 0, 0], 'mass': 1},"
                          "   {'name': 'sign', 'shape': 'ball', 'position': [5, -1, 0], 'mass': 3}],"
                          " 'joints': [{'type': 'hinge', 'a': 'post', 'b': 'sign', 'anchor': [5, 0, 0],"
                          "   'axis': [0, 0, 1]}]}");
}

static json_t *read_json(const char *text) {
    json_error_t error;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!value) fail_msg("%s", error.text);
    return value;
}

static double number_in(const json_t *object, const char *key, size_t index) {
    const json_t *value = json_object_get(object, key);
    if (json_is_array(value)) value = json_array_get(value, index);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    assert_int_equal(carom("--version"), 0);
    assert_string_equal(out, "carom " CAROM_VERSION "\n");
    assert_int_equal(carom("--help"), 0);
    assert_mentions(out, "carom run SCENE");
    assert_mentions(out, "carom inspect");
    assert_int_equal(carom("run --steps x --help"), 0);
    assert_mentions(out, "--trace OUT.csv");
    assert_string_equal(err, "");
}

static void bad_usage_exits_2_and_says_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"rnu drop.json", "did you mean 'run'?"},
        {"--frobnicate", "there is no option --frobnicate"},
        {"run --steps 1", "SCENE is required"},
        {"run drop.json", "--steps is required"},
        {"run drop.json --steps", "--steps needs a value"},
        {"run drop.json --report --steps 1", "--report needs a value"},
        {"run drop.json --steps -1", "--steps is '-1'"},
        {"run drop.json --steps 1.5", "whole number"},
        {"run drop.json --steps 99999999999999999999", "whole number"},
        {"run drop.json --stpes 1", "did you mean --steps?"},
        {"run drop.json --steps 1 --threads 0", "from 1 to 256"},
        {"run drop.json --steps 1 --simd mmx", "avx2"},
        {"run drop.json other.json --steps 1", "'other.json' is one argument too many"},
        {"run drop.json --steps 1 --report ./drop.json", "would overwrite the scene"},
        {"run drop.json --steps 1 --report a --save ./a", "would both be written"},
    };
    put_scene();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(carom(cases[i][0]), 2);
        assert_mentions(err, cases[i][1]);
        assert_string_equal(out, "");
    }
}

static void bad_input_exits_1_with_one_message_and_writes_nothing(void **state) {
    (void)state;
    put_json("-bad.json", "{'shapes': {'ball': {'type': 'sphere', 'radius': -0.5}}}");
    put_file("report.json", "old");
    assert_int_equal(carom("run --steps=1 --report=report.json -- -bad.json"), 1);
    assert_string_equal(err, "carom: -bad.json: shapes.ball.radius is -0.5; it must be above 0\n");
    assert_string_equal(file_text("report.json"), "old");
    assert_int_equal(count_files("."), 4);
}

static void a_model_is_told_apart_from_a_scene(void **state) {
    (void)state;
    put_file("mug.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_int_equal(carom("run mug.obj --steps 1"), 1);
    assert_mentions(err, "takes a scene file");
}

static void an_output_that_cannot_be_written_is_found_before_the_run(void **state) {
    (void)state;
    put_scene();
    assert_int_equal(carom("run drop.json --steps 4000000000 --save nowhere/end.json"), 1);
    assert_mentions(err, "nowhere/end.json: cannot write it");
    assert_int_equal(carom("run drop.json --steps 4000000000 --report ."), 1);
    assert_mentions(err, "Is a directory");
}

static void running_out_of_space_fails_and_keeps_the_old_file(void **state) {
    (void)state;
    put_scene();
    put_file("trace.csv", "old");
    assert_int_equal(shell("ulimit -f 8; \"$CAROM\" run drop.json --steps 5000 --trace trace.csv 2>err.txt"), 1);
    assert_mentions(file_text("err.txt"), "trace.csv: cannot write it");
    assert_string_equal(file_text("trace.csv"), "old");
    assert_int_equal(count_files("."), 3);
}

static void the_report_has_the_end_state_in_file_order(void **state) {
    (void)state;
    put_scene();
    assert_int_equal(carom("run drop.json --steps 100 --threads 2 --simd scalar --report /dev/stdout"), 0);
    assert_string_equal(err, "");
    json_t *report = read_json(out);
    assert_near(number_in(report, "steps", 0), 100, 0);
    assert_near(number_in(report, "threads", 0), 2, 0);
    assert_string_equal(json_string_value(json_object_get(report, "simd")), "scalar");
    assert_int_equal(json_array_size(json_object_get(report, "step_ms")), 100);
    assert_int_equal(json_object_size(json_object_get(report, "stage_ms")), CAROM_STAGE_COUNT);
    assert_above(number_in(report, "peak_memory", 0), 1);

    const json_t *ball = json_array_get(json_object_get(report, "bodies"), 1);
    assert_string_equal(json_string_value(json_object_get(ball, "name")), "=1+1, \"é\"");
    assert_near(number_in(ball, "position", 0), 2, 1e-4);
    assert_near(number_in(ball, "position", 1), -5, 1e-4); /* g t^2 / 2 */
    assert_near(number_in(ball, "velocity", 1), -10, 1e-3);
    const json_t *hinge = json_array_get(json_object_get(report, "joints"), 0);
    assert_near(number_in(hinge, "force", 0), 30, 0.3); /* the sign's weight */
    assert_near(number_in(hinge, "angle", 0), 0, 1e-3);
    assert_true(json_is_false(json_object_get(hinge, "broken")));
    json_decref(report);
}

static void characters_and_vehicles_are_reported_and_traced(void **state) {
    (void)state;
    put_json("both.json", "{'format': 'carom-scene', 'version': 1, 'world': {'gravity': [0, 0, 0], 'timestep': 0.25}, "
                          "'characters': [{'name': 'ada', 'walk': [2, 0, 0]}], "
                          "'vehicles': [{'name': 'car', 'position': [0, 0, 9]}]}");
    assert_int_equal(carom("run both.json --steps 2 --trace trace.csv --report report.json"), 0);
    assert_mentions(file_text("report.json"), "{\"name\": \"ada\", \"position\": [1, 0, 0], \"grounded\": false");
    assert_mentions(file_text("trace.csv"), "\n2,0.5,character,0,\"ada\",1,0,0,,,,,2,0,0,");
    assert_mentions(file_text("trace.csv"), "\n2,0.5,vehicle,0,\"car\",0,");
    assert_int_equal(count_lines(file_text("trace.csv")), 1 + 2 * 3);
}

static void the_trace_has_each_moving_body_at_each_step(void **state) {
    (void)state;
    put_scene();
    assert_int_equal(carom("run drop.json --steps 10 --trace trace.csv"), 0);
    const char *trace = file_text("trace.csv");
    assert_int_equal(count_lines(trace), 1 + 3 * 11); /* two bodies and a joint */
    assert_mentions(trace, "broken\n0,0,body,1,\"'=1+1, \"\"é\"\"\",0,0,0,0,0,0,1,2,0,0,0,0,0,2,0,,\n");
    assert_mentions(trace, "\n10,0.1,body,2,\"sign\",");
}

static void set_changes_fields_before_the_run(void **state) {
    (void)state;
    put_json("hang.json", "{'particles': [{'pinned': true}, {'name': 'bob', 'position': [0, -1, 0]}],"
                          "'sticks': [{'a': 0, 'b': 'bob'}]}");
    assert_int_equal(
        carom("run hang.json --steps 20 --set particles.bob.mass=3 --set world.gravity=0,-2,0 --report r.json"), 0);
    json_t *report = json_load_file("r.json", 0, NULL);
    assert_near(json_number_value(json_object_get(json_array_get(json_object_get(report, "sticks"), 0), "force")), 6,
                0.06);
    json_decref(report);
    assert_int_equal(carom("run hang.json --steps 1 --set particles.bob.mass=0"), 1);
    assert_int_equal(carom("run hang.json --steps 1 --set mass"), 2);
}

static void a_saved_design_runs_to_the_same_hash_on_any_threads_and_lanes(void **state) {
    (void)state;
    put_scene();
    put_folder("copy");
    assert_int_equal(carom("run drop.json --steps 50 --threads 1 --simd scalar"), 0);
    const char *hash = strstr(out, "state_hash");
    assert_non_null(hash);
    assert_int_equal(carom("run drop.json --steps 0 --save copy/design.json"), 0);
    assert_int_equal(carom("run copy/design.json --steps 50 --threads 3"), 0);
    assert_mentions(out, hash);
    assert_int_equal(carom("run copy/design.json --steps 51"), 0);
    assert_null(strstr(out, hash));
}

static void a_step_that_fails_exits_1_and_saves_nothing(void **state) {
    (void)state;
    put_json("wild.json", "{'world': {'gravity': [0, -1e12, 0], 'timestep': 1e6},"
                          " 'bodies': [{'name': 'comet', 'shape': {'type': 'sphere', 'radius': 1}}]}");
    assert_int_equal(carom("run wild.json --steps 10 --report report.json --save end.json"), 1);
    assert_mentions(err, "comet");
    assert_mentions(file_text("report.json"), "comet");
    assert_int_equal(shell("test -e end.json"), 1);
}

static void an_overload_is_one_warning_that_names_the_setting(void **state) {
    (void)state;
    put_json("heavy.json", "{'world': {'substeps': 1}, 'shapes': {'cube': {'type': 'box', 'size': [1, 1, 1]}},"
                           " 'bodies': [{'name': 'floor', 'type': 'static', 'shape': 'cube'},"
                           "   {'name': 'carton', 'shape': 'cube', 'position': [0, 1, 0], 'mass': 0.01},"
                           "   {'name': 'anvil', 'shape': 'cube', 'position': [0, 2, 0], 'mass': 10000}]}");
    assert_int_equal(carom("run heavy.json --steps 60"), 0);
    assert_int_equal(count_lines(err), 1);
    assert_mentions(err, "warning");
    assert_mentions(err, "\"carton\"");
    assert_mentions(err, "\"substeps\"");
}

int main(void) {
    setenv("CAROM", CAROM_PROGRAM, 1);
    const struct CMUnitTest tests[] = {
        desk_test(help_and_version_go_to_standard_output),
        desk_test(bad_usage_exits_2_and_says_why),
        desk_test(bad_input_exits_1_with_one_message_and_writes_nothing),
        desk_test(a_model_is_told_apart_from_a_scene),
        desk_test(an_output_that_cannot_be_written_is_found_before_the_run),
        desk_test(running_out_of_space_fails_and_keeps_the_old_file),
        desk_test(the_report_has_the_end_state_in_file_order),
        desk_test(set_changes_fields_before_the_run),
        desk_test(characters_and_vehicles_are_reported_and_traced),
        desk_test(the_trace_has_each_moving_body_at_each_step),
        desk_test(a_saved_design_runs_to_the_same_hash_on_any_threads_and_lanes),
        desk_test(a_step_that_fails_exits_1_and_saves_nothing),
        desk_test(an_overload_is_one_warning_that_names_the_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
