/* What the property panel shows and takes. */
#include <stdio.h>
#include <string.h>

#include "editor/arithmetic.h"
#include "editor/editing.h"
#include "editor/models.h"

static bool work_out(const char *text, float *answer) {
    carom_label sum;
    snprintf(sum.text, sizeof sum.text, "%s", text);
    return carom_work_out(&sum, answer);
}

static void sums_follow_the_rules_of_arithmetic(void **state) {
    (void)state;
    static const struct {
        const char *text;
        float answer;
    } SUMS[] = {{"1/60", 1.0f / 60}, {" 1 + 2*3 ", 7},       {"(1+2)*3", 9},      {"8/4/2", 1},  {"1-2-3", -4},
                {"-2^2", -4},        {"2^3^2", 512},         {"2^-1", 0.5f},      {"2,5", 2.5f}, {".5e1", 5},
                {"1e-3", 0.001f},    {"sqrt(3^2 + 4^2)", 5}, {"2*pi", 6.2831855f}};
    static const char *const NONSENSE[] = {"",     "abc", "1 2",   "1+",       "(1", "1)", "1/0", "0/0", "1e",
                                           "1e39", ".",   "1.2.3", "sqrt(-1)", "1^", "^0", "inf", "nan", "0x10"};
    float answer = 0;
    for (size_t i = 0; i < sizeof SUMS / sizeof *SUMS; i++) {
        if (!work_out(SUMS[i].text, &answer) || answer != SUMS[i].answer) fail_msg("%s", SUMS[i].text);
    }
    for (size_t i = 0; i < sizeof NONSENSE / sizeof *NONSENSE; i++) {
        if (work_out(NONSENSE[i], &answer)) fail_msg("%s", NONSENSE[i]);
    }
}

static void a_typed_float_keeps_its_bits(void **state) {
    (void)state;
    random_source random = {5};
    for (int i = 0; i < 2000; i++) {
        const float number = ldexpf(random_between(&random, -1, 1), (int)random_below(&random, 200) - 100);
        char text[32];
        float answer = 0;
        snprintf(text, sizeof text, "%.9g", (double)number);
        if (!work_out(text, &answer) || answer != number) fail_msg("%s", text);
    }
}

static void a_value_that_is_left_out_shows_the_one_in_use(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    place(editor, CAROM_KIND_BODY, "sphere", v3(0, 1, 0));
    assert_near(property_named(editor, CAROM_KIND_BODY, "mass")->in_use.number, 1000 * CAROM_PI / 6, 0.1);
    carom_editor_select_all(editor);
    assert_int_equal(property_named(editor, CAROM_KIND_BODY, "mass")->in_use.type, CAROM_VALUE_NONE);
    carom_editor_destroy(editor);
}

static void a_shape_becomes_a_model_in_one_step_or_not_at_all(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_editor *editor = new_editor();
    place(editor, CAROM_KIND_BODY, "sphere", v3(0, 1, 0));
    char *before = text_of(editor);
    const carom_property form = *property_named(editor, CAROM_KIND_SHAPE, "type");
    assert_false(carom_editor_set_variant(editor, &form, "model", "missing.obj", &error));
    assert_non_null(strstr(error.message, "missing.obj"));
    assert_done(carom_editor_set_variant(editor, &form, "model", "cube.obj", &error));
    assert_near(property_named(editor, CAROM_KIND_BODY, "mass")->in_use.number, 1000, 10);
    assert_done(carom_editor_undo(editor, &error));
    assert_text(editor, before);
    carom_editor_destroy(editor);
}

static void try_each_variant(carom_kind placed, carom_kind changed, const char *field, const char *from) {
    carom_editor *editor = new_editor();
    place(editor, CAROM_KIND_BODY, "box", v3(2, 1, 0));
    carom_editor_select_all(editor);
    assert_done(place(editor, placed, from, v3(0, 3, 0)));
    const carom_property row = *property_named(editor, changed, field);
    for (const char *const *to = row.field->choices; *to; to++) {
        if (carom_placing_needs_file(changed, *to)) continue;
        if (!carom_editor_set_property(editor, &row, CAROM_VALUE(TEXT, .text = *to), CAROM_ALL_COMPONENTS, &error)) {
            fail_msg("%s to %s: %s", from, *to, error.message);
        }
        if (strcmp(*to, from) != 0) assert_done(carom_editor_undo(editor, &error));
    }
    carom_editor_destroy(editor);
}

static void any_variant_can_be_changed_into_any_other(void **state) {
    (void)state;
    static const carom_kind KINDS[] = {CAROM_KIND_BODY, CAROM_KIND_JOINT, CAROM_KIND_STRUCTURE, CAROM_KIND_FORCE};
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++) {
        const carom_kind changed = KINDS[i] == CAROM_KIND_BODY ? CAROM_KIND_SHAPE : KINDS[i];
        for (const char *const *from = carom_placing_variants(changed); *from; from++) {
            if (carom_placing_needs_file(changed, *from)) continue;
            try_each_variant(KINDS[i], changed, changed == CAROM_KIND_STRUCTURE ? "builder" : "type", *from);
        }
    }
}

static void a_prepared_model_is_placed_without_reading_it_again(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_editor *editor = new_editor();
    carom_preparation work = {0};
    for (int solid = 0; solid < 2; solid++) {
        assert_true(carom_editor_plan_model(editor, "cube.obj", solid, &work));
        assert_done(carom_prepare_model(&work, NULL, NULL, &error) && carom_editor_keep_model(editor, &work, &error));
        carom_preparation_clear(&work);
        assert_false(carom_editor_plan_model(editor, "cube.obj", solid, &work));
    }
    assert_false(carom_editor_edited(editor));
    put_file("cube.obj", "no longer a model");
    assert_done(carom_editor_place(editor, &(carom_placing){CAROM_KIND_BODY, "model", .file = "cube.obj"}, &error));
    carom_editor_destroy(editor);
}

/* The script counts its steps, and stops the particle at the sixtieth. */
static void a_kept_state_keeps_what_a_script_remembers(void **state) {
    (void)state;
    put_file("count.lua", "state = {steps = 0}\n"
                          "function on_step()\n"
                          "  state.steps = state.steps + 1\n"
                          "  scene.find('particle').velocity = vector(state.steps <= 60 and 1 or 0, 0, 0)\n"
                          "end\n");
    carom_editor *editor = new_editor();
    const carom_id particle = place(editor, CAROM_KIND_PARTICLE, NULL, v3(0, 5, 0));
    assert_done(carom_editor_place(editor, &(carom_placing){CAROM_KIND_SCRIPT, .file = "count.lua"}, &error));
    for (int i = 0; i < 3; i++) {
        carom_scene *run = carom_editor_start_run(editor, &error);
        take_steps(run, 40);
        assert_done(carom_editor_keep_state(editor, run, &error));
        carom_scene_destroy(run);
    }
    assert_near(value_of(editor, particle, "position").vector.x, 1, 0.02);
    carom_editor_destroy(editor);
}

static void unpacking_leaves_the_same_scene_and_every_other_record_alone(void **state) {
    (void)state;
    static const char *const EXAMPLES[] = {"flag", "walker", "denting-crate", "hover-car"};
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s.json", CAROM_TEST_ASSETS, EXAMPLES[i]);
        carom_editor *editor = new_editor();
        assert_done(carom_editor_open(editor, path, true, &error));
        const carom_id ball = place(editor, CAROM_KIND_BODY, "sphere", v3(50, 1, 50));
        char *before = text_of(editor);
        carom_scene *packed = carom_editor_start_run(editor, &error);
        assert_done(carom_editor_unpack(editor, &error));
        carom_scene *unpacked = carom_editor_start_run(editor, &error);

        assert_int_equal(count_of(editor, CAROM_KIND_STRUCTURE), 0);
        assert_int_equal(count_of(editor, CAROM_KIND_STICK), carom_stick_count(carom_scene_world(packed)));
        assert_int_equal(value_of(editor, ball, "mass").type, CAROM_VALUE_NONE);
        take_steps(packed, 5);
        take_steps(unpacked, 5);
        assert_int_equal(hash_of(packed), hash_of(unpacked));
        assert_done(carom_editor_undo(editor, &error));
        assert_text(editor, before);
        carom_scene_destroy(packed);
        carom_scene_destroy(unpacked);
        carom_editor_destroy(editor);
    }
}

static void what_is_tied_to_a_structure_outlasts_its_unpacking(void **state) {
    (void)state;
    put_json("tied.json",
             "{'version': 1, 'particles': [{'name': 'hook', 'position': [0, 3, 0]}],"
             " 'structures': [{'name': 'crate', 'builder': 'box'}],"
             " 'sticks': [{'name': 'line', 'a': 'hook', 'b': 'crate.0'}],"
             " 'plots': [{'thing': 'line', 'field': 'force'}, {'thing': 'crate.0', 'field': 'position'}]}");
    carom_editor *editor = new_editor();
    for (int keeping = 0; keeping < 2; keeping++) {
        assert_done(carom_editor_open(editor, "tied.json", false, &error));
        carom_scene *run = carom_editor_start_run(editor, &error);
        assert_done(keeping ? carom_editor_keep_state(editor, run, &error) : carom_editor_unpack(editor, &error));
        assert_int_equal(count_of(editor, CAROM_KIND_STICK), carom_stick_count(carom_scene_world(run)));
        assert_int_equal(count_of(editor, CAROM_KIND_PLOT), 2);
        carom_scene_destroy(run);
    }
    carom_editor_destroy(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_follow_the_rules_of_arithmetic),
        cmocka_unit_test(a_typed_float_keeps_its_bits),
        desk_test(a_value_that_is_left_out_shows_the_one_in_use),
        desk_test(a_shape_becomes_a_model_in_one_step_or_not_at_all),
        desk_test(any_variant_can_be_changed_into_any_other),
        desk_test(a_prepared_model_is_placed_without_reading_it_again),
        desk_test(a_kept_state_keeps_what_a_script_remembers),
        desk_test(unpacking_leaves_the_same_scene_and_every_other_record_alone),
        desk_test(what_is_tied_to_a_structure_outlasts_its_unpacking),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
