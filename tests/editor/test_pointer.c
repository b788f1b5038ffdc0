/* Picking, the gizmos and dragging. */
#include "editor/editing.h"
#include "editor/view/gizmo.h"

/* Both are 1000 points square. The first has 100 points to a metre, and the second a field of view of 90 degrees. */
static const carom_lens front = {{{0, 1, 0}}, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, -1}}, 5, {{1000, 1000}}, true};
static const carom_lens ahead = {{{0, 1, 10}}, {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, -1}}, 1, {{1000, 1000}}, false};

static vec2s seen_ahead(vec3s place) {
    const float scale = 500 / (10 - place.z);
    return (vec2s){{500 + scale * place.x, 500 - scale * (place.y - 1)}};
}

static carom_id picked_at(carom_editor *editor, vec3s place) {
    return carom_editor_pick(editor, &ahead, seen_ahead(place)).id;
}

static carom_gizmo_drag grab(carom_gizmo gizmo, const carom_lens *lens, vec2s pointer, carom_grip expected) {
    const carom_grip grip = carom_gizmo_hit(&gizmo, lens, pointer);
    assert_true(carom_grip_equal(grip, expected));
    return carom_gizmo_grab(&gizmo, lens, grip, pointer);
}

static void perspective_picks_the_nearest_thing_that_can_be_seen(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id far = place(editor, CAROM_KIND_BODY, "box", v3(4, 3, -10));
    const carom_id near = place(editor, CAROM_KIND_BODY, "sphere", v3(2, 2, 0)); /* on the same line of sight */
    const carom_id particle = place(editor, CAROM_KIND_PARTICLE, NULL, v3(-3, 2, 4));
    assert_done(place(editor, CAROM_KIND_PARTICLE, NULL, v3(3, 2.5f, -5))); /* between the two */
    assert_int_equal(picked_at(editor, v3(2, 2, 0)), near);
    assert_int_equal(picked_at(editor, v3(-3, 2, 4)), particle);
    assert_int_equal(picked_at(editor, v3(2, 2.6f, 0)), 0);
    assert_int_equal(picked_at(editor, v3(-1, 0, 5)), carom_design_at(carom_editor_design(editor), CAROM_KIND_BODY, 0));

    assert_done(carom_editor_set(editor, near, "visible", CAROM_VALUE(BOOL, .flag = false), &error));
    assert_int_equal(picked_at(editor, v3(4.45f, 3.45f, -9.5f)), far);

    const carom_site site = carom_editor_aim(editor, &ahead, seen_ahead(v3(-1.1f, 0, 4.9f)), 0.5f, NULL);
    assert_vec3_near(site.position, v3(-1, 0, 5), 1e-4);
    carom_editor_destroy(editor);
}

static void a_box_in_perspective_takes_what_projects_into_it(void **state) {
    (void)state;
    random_source random = {3};
    carom_editor *editor = new_editor();
    carom_id ids[60];
    vec3s places[60];
    for (size_t i = 0; i < 60; i++) {
        places[i] = random_point(&random, 14); /* some are behind the view */
        ids[i] = place(editor, CAROM_KIND_PARTICLE, NULL, places[i]);
    }
    carom_editor_select_box(editor, &ahead, (vec2s){{900, 800}}, (vec2s){{300, 100}}, CAROM_SELECT_ONLY);
    for (size_t i = 0; i < 60; i++) {
        const vec2s at = seen_ahead(places[i]);
        const bool inside = places[i].z < 10 && at.x > 300 && at.x < 900 && at.y > 100 && at.y < 800;
        assert_int_equal(carom_editor_is_selected(editor, ids[i]), inside);
    }
    assert_above((double)carom_editor_count_selected(editor, CAROM_KIND_PARTICLE), 3);
    carom_editor_destroy(editor);
}

static void a_picked_box_follows_the_gizmo_in_one_step(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id box = place(editor, CAROM_KIND_BODY, "box", v3(0, 1, 0));
    assert_int_equal(carom_editor_pick(editor, &front, (vec2s){{520, 480}}).id, box);

    const carom_gizmo gizmo = {.mode = CAROM_GIZMO_MOVE, .center = v3(0, 1, 0)};
    carom_gizmo_drag drag = grab(gizmo, &front, (vec2s){{570, 500}}, (carom_grip){CAROM_GRIP_AXIS, 0});
    for (int i = 1; i <= 4; i++) {
        const carom_transform move =
            carom_gizmo_follow(&drag, (vec2s){{570 + 50 * (float)i, 530}}, (carom_snapping){0});
        assert_done(carom_editor_drag(editor, &move, &error));
    }
    assert_done(carom_editor_drop(editor, &error));
    assert_vec3_near(value_of(editor, box, "position").vector, v3(2, 1, 0), 1e-5);
    assert_done(carom_editor_undo(editor, &error));
    assert_vec3_near(value_of(editor, box, "position").vector, v3(0, 1, 0), 0);
    carom_editor_destroy(editor);
}

static void an_arm_that_runs_into_the_distance_stays_under_the_pointer(void **state) {
    (void)state;
    const carom_gizmo gizmo = {.mode = CAROM_GIZMO_MOVE, .center = v3(-6, 4, 0)};
    carom_gizmo_drag drag = grab(gizmo, &ahead, seen_ahead(v3(-6, 4, 1.5f)), (carom_grip){CAROM_GRIP_AXIS, 2});
    const carom_transform move = carom_gizmo_follow(&drag, seen_ahead(v3(-6, 4, -6)), (carom_snapping){0});
    assert_vec3_near(move.move, v3(0, 0, -7.5f), 1e-3);
}

static vec3s on_level_ring(vec3s center, float radius, float angle) {
    return v3_add(center, v3(radius * sinf(angle), 0, radius * cosf(angle)));
}

static void a_ring_turns_things_as_far_as_the_pointer_goes_round_it(void **state) {
    (void)state;
    const vec3s center = v3(0, -7, 0);
    const float radius = CAROM_GIZMO_POINTS * 10 / 500;
    const float start = 0.7f;
    const carom_gizmo gizmo = {.mode = CAROM_GIZMO_ROTATE, .center = center};
    carom_gizmo_drag drag =
        grab(gizmo, &ahead, seen_ahead(on_level_ring(center, radius, start)), (carom_grip){CAROM_GRIP_AXIS, 1});
    for (int i = 1; i <= 20; i++) { /* more than a whole turn */
        const vec3s reached = on_level_ring(center, radius, start + 0.4f * (float)i);
        const carom_transform turn = carom_gizmo_follow(&drag, seen_ahead(reached), (carom_snapping){0});
        assert_vec3_near(carom_transform_point(&turn, on_level_ring(center, radius, start)), reached, 1e-3);
    }
    const vec2s nearly_a_quarter = seen_ahead(on_level_ring(center, radius, start + 2 * CAROM_PI + 1.5f));
    const carom_transform snapped =
        carom_gizmo_follow(&drag, nearly_a_quarter, (carom_snapping){.angle = CAROM_PI / 12});
    assert_vec3_near(carom_transform_direction(&snapped, v3(0, 0, 1)), v3(1, 0, 0), 1e-5);
}

static void a_block_stretches_a_turned_box_along_its_own_axis(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id box = place(editor, CAROM_KIND_BODY, "box", v3(0, 1, 0));
    const versors upended = carom_rotation_about(v3(0, 0, 1), CAROM_PI / 2); /* its X points up */
    assert_done(carom_editor_set(editor, box, "rotation", CAROM_VALUE(ROTATION, .rotation = upended), &error));

    const carom_gizmo gizmo = {CAROM_GIZMO_SCALE, v3(0, 1, 0), upended};
    carom_gizmo_drag drag = grab(gizmo, &front, (vec2s){{500, 420}}, (carom_grip){CAROM_GRIP_AXIS, 0});
    const carom_transform stretch = carom_gizmo_follow(&drag, (vec2s){{520, 298}}, (carom_snapping){.factor = 0.1f});
    assert_done(carom_editor_transform(editor, &stretch, &error));
    assert_vec3_near(property_named(editor, CAROM_KIND_SHAPE, "size")->value.vector, v3(2.5f, 1, 1), 1e-5);
    assert_vec3_near(value_of(editor, box, "position").vector, v3(0, 1, 0), 0);

    /* Past the middle it is thin, and never inside out. */
    assert_above(carom_gizmo_follow(&drag, (vec2s){{500, 900}}, (carom_snapping){0}).scale.x, 0);
    carom_editor_destroy(editor);
}

static vec3s drawn_at(const carom_editor *editor, carom_id body) {
    const carom_scene *scene = carom_editor_scene(editor);
    return carom_scene_body_pose(scene, CAROM_HANDLE(carom_body, carom_scene_thing_of(scene, body)), 0).position;
}

static void a_drag_of_thousands_changes_the_design_only_when_it_is_dropped(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id first = place(editor, CAROM_KIND_BODY, "sphere", v3(0, 1, 0));
    for (int i = 0; i < 11; i++) {
        carom_editor_select_all(editor);
        carom_editor_select(editor,
                            (carom_target){.id = carom_design_at(carom_editor_design(editor), CAROM_KIND_BODY, 0)},
                            CAROM_SELECT_REMOVE);
        assert_done(carom_editor_duplicate(editor, v3((float)(2 << i), 0, 0), &error));
    }
    assert_true(carom_design_find(carom_editor_design(editor), CAROM_KIND_BODY, "sphere-2048"));
    carom_editor_select_all(editor);
    char *before = text_of(editor);
    const uint64_t revision = carom_editor_revision(editor);
    const carom_transform up = carom_transform_moving(v3(0, 3, 0));

    assert_done(carom_editor_drag(editor, &up, &error));
    assert_vec3_near(drawn_at(editor, first), v3(0, 4, 0), 1e-6);
    assert_int_equal(carom_editor_revision(editor), revision);
    carom_editor_cancel_gesture(editor);
    assert_vec3_near(drawn_at(editor, first), v3(0, 1, 0), 1e-6);

    assert_done(carom_editor_drag(editor, &up, &error) && carom_editor_drag(editor, &up, &error));
    assert_done(carom_editor_drop(editor, &error));
    assert_vec3_near(value_of(editor, first, "position").vector, v3(0, 4, 0), 0);
    assert_vec3_near(drawn_at(editor, first), v3(0, 4, 0), 1e-6);
    assert_done(carom_editor_undo(editor, &error));
    assert_text(editor, before);
    carom_editor_destroy(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(perspective_picks_the_nearest_thing_that_can_be_seen),
        desk_test(a_box_in_perspective_takes_what_projects_into_it),
        desk_test(a_picked_box_follows_the_gizmo_in_one_step),
        cmocka_unit_test(an_arm_that_runs_into_the_distance_stays_under_the_pointer),
        cmocka_unit_test(a_ring_turns_things_as_far_as_the_pointer_goes_round_it),
        desk_test(a_block_stretches_a_turned_box_along_its_own_axis),
        desk_test(a_drag_of_thousands_changes_the_design_only_when_it_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
