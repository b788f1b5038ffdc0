#include <locale.h>

#include "editor/disk/refuge.h"
#include "editor/editing.h"
#include "editor/lists.h"
#include "editor/plots.h"

static bool edit_a_list(carom_editor *editor, random_source *random) {
    size_t count;
    const carom_property *rows = carom_editor_properties(editor, &count);
    const carom_item_edit edit = {random_below(random, 3), random_below(random, 4), random_below(random, 2),
                                  CAROM_VALUE(VECTOR, .vector = random_point(random, 2)), CAROM_ALL_COMPONENTS};
    for (size_t i = 0; i < count; i++) {
        if (rows[i].field->type >= CAROM_VALUE_POINTS) return carom_editor_edit_list(editor, &rows[i], edit, &error);
    }
    return false;
}

static bool edit_at_random(carom_editor *editor, random_source *random) {
    const vec3s point = random_point(random, 3);
    carom_transform transform = carom_transform_about(point);
    size_t count;
    switch (random_below(random, 16)) {
    case 0:
        return place(editor, CAROM_KIND_BODY, carom_placing_variants(CAROM_KIND_BODY)[random_below(random, 7)], point);
    case 1:
        return place(editor, CAROM_KIND_JOINT, carom_placing_variants(CAROM_KIND_JOINT)[random_below(random, 6)],
                     point);
    case 2:
        return carom_editor_draw_stick(editor, &(carom_site){.position = point}, &(carom_site){0}, &error);
    case 3:
        transform.turn = random_rotation(random);
        transform.scale = v3(1.5f, 1, 0.75f);
        return carom_editor_transform(editor, &transform, &error);
    case 4:
        return carom_editor_mirror_copy(editor, (int)random_below(random, 3), &error);
    case 5:
        return carom_editor_duplicate(editor, point, &error);
    case 6:
        return carom_editor_delete(editor, &error);
    case 7:
        return carom_editor_brace(editor, &error);
    case 8: {
        char *text = carom_editor_copy(editor, &error);
        const bool pasted = text && carom_editor_paste(editor, text, point, &error);
        free(text);
        return pasted;
    }
    case 9:
        return place(editor, CAROM_KIND_STRUCTURE, "box", point);
    case 10:
        return carom_editor_combine(editor, &error) || carom_editor_separate(editor, &error);
    case 11:
        return place(editor, random_below(random, 2) ? CAROM_KIND_VEHICLE : CAROM_KIND_CHARACTER, NULL, point);
    case 12:
        return carom_editor_fasten(editor, &error);
    case 13:
        return edit_a_list(editor, random);
    default: {
        const carom_property *rows = carom_editor_properties(editor, &count);
        const carom_property *row = &rows[random_below(random, (uint32_t)count)];
        return carom_editor_set_property(editor, row, CAROM_VALUE(NUMBER, .number = 1), CAROM_ALL_COMPONENTS, &error);
    }
    }
}

static void random_edits_undo_and_redo_to_the_same_file(void **state) {
    (void)state;
    random_source random = {7};
    carom_editor *editor = new_editor();
    char *original = text_of(editor);
    int made = 0;
    for (int i = 0; i < 200; i++) {
        carom_editor_deselect(editor);
        for (int j = 0; j < 4; j++) {
            const carom_id id = random_below(&random, carom_design_id_limit(carom_editor_design(editor)));
            carom_editor_select(editor, (carom_target){id, 0}, CAROM_SELECT_ADD);
        }
        char *before = text_of(editor);
        if (edit_at_random(editor, &random)) {
            made++;
            free(before);
        } else {
            assert_text(editor, before);
        }
    }
    assert_above(made, 75);
    char *edited = text_of(editor);
    while (carom_editor_undo_label(editor)) {
        assert_done(carom_editor_undo(editor, &error));
    }
    assert_text(editor, original);
    assert_false(carom_editor_edited(editor));
    while (carom_editor_redo_label(editor)) {
        assert_done(carom_editor_redo(editor, &error));
    }
    assert_text(editor, edited);
    carom_editor_destroy(editor);
}

static void a_braced_cube_has_three_sticks_a_corner_less_six(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    for (int i = 0; i < 8; i++) {
        assert_done(place(editor, CAROM_KIND_PARTICLE, NULL, v3(i & 1 ? 1 : 0, i & 2 ? 2 : 1, i & 4 ? 1 : 0)));
    }
    carom_editor_select_all(editor);
    assert_done(carom_editor_brace(editor, &error));
    assert_int_equal(carom_design_count(carom_editor_design(editor), CAROM_KIND_STICK), 3 * 8 - 6);
    carom_editor_destroy(editor);
}

static void a_kept_state_survives_a_crash(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id ball = place(editor, CAROM_KIND_BODY, "sphere", v3(0, 1, 0));
    carom_scene *run = carom_editor_start_run(editor, &error);
    take_steps(run, 90);
    assert_done(carom_editor_keep_state(editor, run, &error));
    carom_scene_destroy(run);
    assert_near(carom_design_get(carom_editor_design(editor), ball, "position").vector.y, 0.5, 0.01);

    char *work = text_of(editor);
    carom_listing found = {0};
    assert_done(carom_editor_autosave(editor, 0, &error) && carom_list_abandoned(&found, &error));
    assert_int_equal(found.entries.count, 0);
    assert_done(carom_editor_abandon(editor, &error) && carom_list_abandoned(&found, &error));
    assert_int_equal(found.entries.count, 1);
    carom_editor_destroy(editor);

    editor = new_editor();
    assert_done(carom_editor_recover(editor, found.entries.items[0].path, &error));
    assert_true(carom_editor_edited(editor));
    assert_done(carom_editor_save(editor, "椅子 2.json", &error) &&
                carom_editor_open(editor, "椅子 2.json", false, &error));
    assert_text(editor, work);
    carom_listing_release(&found);
    carom_editor_destroy(editor);
}

static void boxes_fall_when_their_shelf_is_deleted_moved_or_shrunk(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id shelf = place(editor, CAROM_KIND_BODY, "box", v3(0, 2, 0));
    assert_done(carom_editor_set(editor, shelf, "type", CAROM_VALUE(TEXT, .text = "static"), &error));
    assert_done(place(editor, CAROM_KIND_BODY, "box", v3(0, 3, 0)));
    carom_transform changes[2] = {carom_transform_moving(v3(5, 0, 0)), carom_transform_about(v3(0, 2, 0))};
    changes[1].scale = v3_all(0.5f);
    for (int i = 0; i < 3; i++) {
        carom_editor_select(editor, (carom_target){shelf, 0}, CAROM_SELECT_ONLY);
        assert_done(i < 2 ? carom_editor_transform(editor, &changes[i], &error) : carom_editor_delete(editor, &error));
        carom_scene *run = carom_editor_start_run(editor, &error);
        take_steps(run, 1);
        assert_near(entity_named(run, "box-2").body.velocity.y, -9.81 / 60, 1e-3);
        carom_scene_destroy(run);
        assert_done(carom_editor_undo(editor, &error));
    }
    carom_editor_destroy(editor);
}

/* The run lends its models, which are slow to load and to decompose. */
static void assert_runs_as(const carom_scene *run, const char *path, const char *title) {
    carom_design *design = carom_design_load(path, &error);
    carom_scene *reopened = design ? carom_design_build(design, &(carom_scene_desc){.threads = 1}, run, &error) : NULL;
    carom_design_destroy(design);
    assert_done(reopened);
    take_steps(reopened, 2);
    if (hash_of(run) != hash_of(reopened)) fail_msg("%s runs differently from %s", title, path);
    carom_scene_destroy(reopened);
}

static void every_example_runs_the_same_once_saved(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    carom_listing examples = {0};
    assert_done(carom_list_examples(&examples, CAROM_TEST_ASSETS, &error));
    assert_above((double)examples.entries.count, 0);
    for (size_t i = 0; i < examples.entries.count; i++) {
        assert_done(carom_editor_open(editor, examples.entries.items[i].path, true, &error));
        assert_done(carom_editor_save(editor, "copy.json", &error));
        carom_scene *run = carom_editor_start_run(editor, &error);
        assert_done(run);
        save_to(run, "captured.json"); /* as `carom run --save` does */
        take_steps(run, 2);
        assert_runs_as(run, "copy.json", examples.entries.items[i].title);
        assert_runs_as(run, "captured.json", examples.entries.items[i].title);
        carom_scene_destroy(run);
    }
    carom_listing_release(&examples);
    carom_editor_destroy(editor);
}

static void plots_are_added_in_one_step_and_go_with_what_they_measure(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    assert_done(carom_editor_new(editor, true, &error));
    const carom_id particle = place(editor, CAROM_KIND_PARTICLE, NULL, v3(0, 1, 0));
    const carom_measure measures[] = {{0, "momentum"}, {particle, "speed"}, {0, "momentum"}};
    char *before = text_of(editor);
    assert_done(carom_editor_add_plots(editor, measures, 3, &error));
    assert_int_equal(carom_design_count(carom_editor_design(editor), CAROM_KIND_PLOT), 2);
    assert_done(carom_editor_undo(editor, &error));
    assert_text(editor, before);

    assert_done(carom_editor_redo(editor, &error) && carom_editor_remove(editor, particle, &error));
    assert_int_equal(carom_design_count(carom_editor_design(editor), CAROM_KIND_PLOT), 1);
    assert_true(carom_editor_find_plot(editor, measures[0]) != 0);
    carom_editor_destroy(editor);
}

/* Opens the chair, gives it a mass and a name as they would be typed, pastes a copy, and saves. */
static void furnish(const char *path) {
    carom_editor *editor = new_editor();
    assert_done(carom_editor_open(editor, "Mes modèles/椅子 2.obj", false, &error));
    select_only(editor, carom_design_find(carom_editor_design(editor), CAROM_KIND_BODY, "model"));
    const char *const typed[][2] = {{"mass", "2.5"}, {"name", "=椅子 %s##"}};
    for (size_t i = 0; i < 2; i++) {
        const carom_property *row = property_named(editor, CAROM_KIND_BODY, typed[i][0]);
        carom_value value;
        assert_done(carom_field_parse(row->field, typed[i][1], &value, &error) &&
                    carom_editor_set_property(editor, row, value, CAROM_ALL_COMPONENTS, &error));
    }
    char *text = carom_editor_copy(editor, &error);
    assert_done(text && carom_editor_paste(editor, text, v3(1.25f, 0, 0), &error) &&
                carom_editor_save(editor, path, &error));
    free(text);
    carom_editor_destroy(editor);
}

static void foreign_names_and_a_decimal_comma_change_nothing_in_the_file(void **state) {
    (void)state;
    put_folder("Mes modèles");
    put_file("Mes modèles/椅子 2.mtl", "newmtl red\nKd 1 0 0\n");
    put_file("Mes modèles/椅子 2.obj", "mtllib 椅子 2.mtl\nusemtl red\nv 0 0 0\nv 0.5 0 0\nv 0 0.5 0\nv 0 0 0.5\n"
                                       "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    furnish("Mes modèles/plain.json");
    assert_int_equal(shell("localedef -i de_DE -f ISO-8859-1 ./de_DE"), 0);
    setenv("LOCPATH", getenv("DESK"), 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    furnish("Mes modèles/german.json");
    setlocale(LC_NUMERIC, "C");

    assert_string_equal(file_text("Mes modèles/german.json"), file_text("Mes modèles/plain.json"));
    assert_mentions(file_text("Mes modèles/german.json"), "\"file\": \"椅子 2.obj\"");
    carom_editor *editor = new_editor();
    assert_done(carom_editor_open(editor, "Mes modèles/german.json", false, &error));
    const carom_id copy = carom_design_find(carom_editor_design(editor), CAROM_KIND_BODY, "=椅子 %s##-2");
    assert_near(value_of(editor, copy, "mass").number, 2.5, 0);
    assert_near(value_of(editor, copy, "position").vector.x, 1.25, 0);
    carom_editor_destroy(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(random_edits_undo_and_redo_to_the_same_file),
        desk_test(a_braced_cube_has_three_sticks_a_corner_less_six),
        desk_test(plots_are_added_in_one_step_and_go_with_what_they_measure),
        desk_test(a_kept_state_survives_a_crash),
        desk_test(boxes_fall_when_their_shelf_is_deleted_moved_or_shrunk),
        desk_test(foreign_names_and_a_decimal_comma_change_nothing_in_the_file),
        desk_test(every_example_runs_the_same_once_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
