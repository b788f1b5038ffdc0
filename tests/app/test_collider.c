/* `carom collider`, through the built program, and convex parts in scene files. */
#include <stdlib.h>

#include <jansson.h>

#include "scene/desk.h"

/* An L of two 1 m cubes side by side and one on top, as one mesh. */
static const char *const step = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\n"
                                "v 0 0 1\nv 2 0 1\nv 2 1 1\nv 1 1 1\nv 1 2 1\nv 0 2 1\n"
                                "f 1 4 3 2\nf 1 6 5 4\nf 7 8 9 10\nf 7 10 11 12\n"
                                "f 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\nf 4 5 11 10\nf 5 6 12 11\nf 6 1 7 12\n";

static void each_part_is_an_object_and_a_second_run_gives_the_same_bytes(void **state) {
    (void)state;
    put_file("step.obj", step);
    assert_int_equal(shell("\"$CAROM\" collider step.obj -o a.obj >out.txt"), 0);
    assert_mentions(file_text("out.txt"), "2 parts");
    assert_int_equal(shell("test \"$(grep -c '^o ' a.obj)\" = 2"), 0);
    assert_int_equal(shell("\"$CAROM\" collider step.obj -o b.obj >out.txt && cmp -s a.obj b.obj"), 0);
}

static void a_batch_goes_on_past_a_bad_file(void **state) {
    (void)state;
    put_file("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\np 1 2 3\n");
    put_file("the \"step\".obj", step);
    put_folder("other");
    put_cube_model("other/the \"step\".obj");
    put_folder("out");
    assert_int_equal(shell("\"$CAROM\" collider points.obj the* other/* -o out --json >out.txt 2>err.txt"), 1);
    assert_mentions(file_text("err.txt"), "[2/3]");
    assert_int_equal(count_files("out"), 1);

    json_t *report = json_loads(file_text("out.txt"), 0, NULL);
    int failures;
    double first, second;
    const char *cause, *output, *clash;
    assert_int_equal(json_unpack(report, "{si s[{ss} {ss s[{sF} {sF}!]} {ss}!]}", "failures", &failures, "models",
                                 "error", &cause, "output", &output, "parts", "volume", &first, "volume", &second,
                                 "error", &clash),
                     0);
    assert_int_equal(failures, 2);
    assert_mentions(cause, "points.obj");
    assert_string_equal(output, "out/the \"step\".obj");
    assert_near(first + second, 3, 0.01);
    assert_mentions(clash, "would replace");
    json_decref(report);
}

static void failures_leave_no_file_and_spare_the_input(void **state) {
    (void)state;
    put_folder("work");
    put_file("work/step.obj", step);
    const char *const cases[][2] = {
        {"-o work/a.obj --max-parts 0", "--max-parts is 0"},
        {"-o work/a.obj --max-vertices 3", "--max-vertices is 3"},
        {"-o work/a.obj --max-triangles 0", "--max-triangles is 0"},
        {"-o work/gone/a.obj", "cannot write"},
        {"-o ./work/../work/step.obj", "not overwritten"},
        {"-o work", "not overwritten"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        setenv("OPTIONS", cases[i][0], 1);
        assert_int_equal(shell("\"$CAROM\" collider work/step.obj $OPTIONS 2>err.txt"), 1);
        assert_mentions(file_text("err.txt"), cases[i][1]);
        assert_int_equal(count_files("work"), 1);
        assert_string_equal(file_text("work/step.obj"), step);
    }
}

static void a_model_shape_is_its_convex_parts_by_default(void **state) {
    (void)state;
    put_file("step.obj", step);
    carom_scene *scene = scene_from("{'bodies': [{'name': 'a', 'shape': {'type': 'model', 'file': 'step.obj'}},"
                                    "{'name': 'b', 'shape': {'type': 'model', 'file': 'step.obj', 'scale': 2}}]}");
    for (carom_body body = carom_body_next(carom_scene_world(scene), (carom_body){0}); body.generation != 0;
         body = carom_body_next(carom_scene_world(scene), body)) {
        const carom_shape *shape = carom_body_shape(carom_scene_world(scene), body);
        const float height = carom_shape_bounds(shape, (carom_pose){0}).max.y;
        assert_int_equal(carom_shape_describe(shape).part_count, 2);
        assert_near(carom_shape_mass(shape, 1).mass / powf(height / 2, 3), 3, 0.01);
    }
    assert_int_equal(carom_body_count(carom_scene_world(scene)), 2);
    carom_scene_destroy(scene);
}

int main(void) {
    setenv("CAROM", CAROM_PROGRAM, 1);
    const struct CMUnitTest tests[] = {
        desk_test(each_part_is_an_object_and_a_second_run_gives_the_same_bytes),
        desk_test(a_batch_goes_on_past_a_bad_file),
        desk_test(failures_leave_no_file_and_spare_the_input),
        desk_test(a_model_shape_is_its_convex_parts_by_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
