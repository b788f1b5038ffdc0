#include "editor/arrange.h"
#include "editor/disk/refuge.h"
#include "editor/files.h"
#include "editor/inspect.h"
#include "editor/place.h"
#include "editor/plots.h"
#include "editor/view/gizmo.h"
#include "geometry/vector.h"
#include "scene/desk.h"

static carom_error error;

#define assert_done(call) ((call) ? (void)0 : print_and_fail())

static void print_and_fail(void) {
    fail_msg("%s", error.message);
}

static carom_editor *new_editor(void) {
    carom_path state;
    assert_true(carom_path_absolute("state", &state));
    setenv("XDG_STATE_HOME", state.text, 1);
    carom_editor *editor = carom_editor_create(&(carom_scene_desc){.threads = 1}, &error);
    assert_done(editor);
    return editor;
}

static carom_id place(carom_editor *editor, carom_kind kind, const char *variant, vec3s position) {
    const carom_site site = {.position = position};
    return carom_editor_place(editor, &(carom_placing){kind, variant, NULL, &site}, &error);
}

static char *text_of(const carom_editor *editor) {
    char *text = carom_design_to_text(carom_editor_design(editor), NULL, &error);
    assert_done(text);
    return text;
}

static void assert_text(const carom_editor *editor, char *expected) {
    char *text = text_of(editor);
    assert_string_equal(text, expected);
    free(text);
    free(expected);
}

static bool edit_at_random(carom_editor *editor, random_source *random) {
    const vec3s point = random_point(random, 3);
    carom_transform transform = carom_transform_about(point);
    size_t count;
    switch (random_below(random, 11)) {
    case 0:
        return place(editor, CAROM_KIND_BODY, carom_placing_variants(CAROM_KIND_BODY)[random_below(random, 6)], point);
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
    for (int i = 0; i < 150; i++) {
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

static void a_picked_box_follows_the_gizmo_in_one_step(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id box = place(editor, CAROM_KIND_BODY, "box", v3(0, 1, 0));
    const carom_lens front = {v3(0, 1, 0), v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, -1), 5, {{1000, 1000}}, true};
    assert_int_equal(carom_editor_pick(editor, &front, (vec2s){{520, 480}}).id, box);

    const carom_gizmo gizmo = {.mode = CAROM_GIZMO_MOVE, .center = v3(0, 1, 0)};
    const vec2s start = {{570, 500}};
    carom_gizmo_drag drag = carom_gizmo_grab(&gizmo, &front, carom_gizmo_hit(&gizmo, &front, start), start);
    carom_editor_begin_gesture(editor);
    for (int i = 1; i <= 4; i++) { /* 100 points to a metre */
        const carom_transform move =
            carom_gizmo_follow(&drag, (vec2s){{570 + 50 * (float)i, 530}}, (carom_snapping){0});
        assert_done(carom_editor_transform(editor, &move, &error));
    }
    carom_editor_end_gesture(editor);
    assert_vec3_near(carom_design_get(carom_editor_design(editor), box, "position").vector, v3(2, 1, 0), 1e-5);
    assert_done(carom_editor_undo(editor, &error));
    assert_vec3_near(carom_design_get(carom_editor_design(editor), box, "position").vector, v3(0, 1, 0), 0);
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
        carom_scene *reopened = scene_at("copy.json");
        take_steps(run, 2);
        take_steps(reopened, 2);
        assert_int_equal(hash_of(run), hash_of(reopened));
        carom_scene_destroy(run);
        carom_scene_destroy(reopened);
    }
    carom_listing_release(&examples);
    carom_editor_destroy(editor);
}

static void every_joint_force_and_builder_can_be_placed(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id bodies[] = {place(editor, CAROM_KIND_BODY, "box", v3(0, 1, 0)),
                               place(editor, CAROM_KIND_BODY, "hull", v3(3, 1, 0))};
    const carom_kind kinds[] = {CAROM_KIND_JOINT, CAROM_KIND_FORCE, CAROM_KIND_STRUCTURE};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        for (const char *const *variant = carom_placing_variants(kinds[i]); *variant; variant++) {
            if (carom_placing_needs_file(kinds[i], *variant)) continue;
            carom_editor_select_many(editor, bodies, 2, CAROM_SELECT_ONLY);
            assert_done(place(editor, kinds[i], *variant, v3(1, 2, 3)));
            assert_done(carom_editor_duplicate(editor, v3(0, 0, 4), &error));
        }
    }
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

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(random_edits_undo_and_redo_to_the_same_file),
        desk_test(a_picked_box_follows_the_gizmo_in_one_step),
        desk_test(a_braced_cube_has_three_sticks_a_corner_less_six),
        desk_test(plots_are_added_in_one_step_and_go_with_what_they_measure),
        desk_test(a_kept_state_survives_a_crash),
        desk_test(boxes_fall_when_their_shelf_is_deleted_moved_or_shrunk),
        desk_test(every_example_runs_the_same_once_saved),
        desk_test(every_joint_force_and_builder_can_be_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
