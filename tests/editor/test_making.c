/* Making each kind of thing that a scene file can hold, and changing it afterwards. */
#include <string.h>

#include <carom/cage.h>

#include "editor/editing.h"
#include "editor/lists.h"

static carom_id place_file(carom_editor *editor, carom_kind kind, const char *variant, const char *file) {
    const carom_id id = carom_editor_place(editor, &(carom_placing){kind, variant, file, NULL}, &error);
    assert_done(id);
    return id;
}

static bool edit_list(carom_editor *editor, carom_kind kind, const char *name, carom_item_edit edit) {
    return carom_editor_edit_list(editor, property_named(editor, kind, name), edit, &error);
}

static bool set(carom_editor *editor, carom_kind kind, const char *name, carom_value value) {
    return carom_editor_set_property(editor, property_named(editor, kind, name), value, CAROM_ALL_COMPONENTS, &error);
}

static void transform(carom_editor *editor, carom_transform change) {
    assert_done(carom_editor_transform(editor, &change, &error));
}

static vec3s point_of(const carom_editor *editor, carom_id id, const char *field, size_t index) {
    return ((const vec3s *)value_of(editor, id, field).list.items)[index];
}

static carom_aabb bounds_of_selection(const carom_editor *editor) {
    carom_aabb box;
    assert_true(carom_editor_selection_bounds(editor, &box));
    return box;
}

static float mass_of(const carom_editor *editor, const char *name) {
    return entity_named(carom_editor_scene(editor), name).body.mass.mass;
}

/* Row after row, a metre apart, from (0, 1, 0) along X and Z. They are left selected. */
static void place_grid(carom_editor *editor, carom_id *ids, size_t columns, size_t rows) {
    for (size_t i = 0; i < columns * rows; i++) {
        const size_t row = i / columns;
        ids[i] = place(editor, CAROM_KIND_PARTICLE, NULL, v3((float)(i % columns), 1, (float)row));
    }
    carom_editor_select_many(editor, ids, columns * rows, CAROM_SELECT_ONLY);
}

static void keep_a_run(carom_editor *editor, int steps) {
    carom_scene *run = carom_editor_start_run(editor, &error);
    assert_done(run);
    take_steps(run, steps);
    assert_done(carom_editor_keep_state(editor, run, &error));
    carom_scene_destroy(run);
}

static void assert_saved_file_runs_the_same(carom_editor *editor) {
    assert_done(carom_editor_save(editor, "saved.json", &error));
    carom_scene *run = carom_editor_start_run(editor, &error);
    carom_scene *reopened = scene_at("saved.json");
    take_steps(run, 3);
    take_steps(reopened, 3);
    assert_int_equal(hash_of(run), hash_of(reopened));
    carom_scene_destroy(run);
    carom_scene_destroy(reopened);
}

static const char *file_for(carom_kind kind, const char *variant) {
    if (!carom_placing_needs_file(kind, variant)) return NULL;
    if (kind == CAROM_KIND_SCRIPT) return "idle.lua";
    return kind == CAROM_KIND_STRUCTURE ? "pair.json" : "cube.obj";
}

static void every_kind_can_be_placed_turned_copied_and_saved(void **state) {
    (void)state;
    put_file("idle.lua", "function on_step() end");
    put_json("pair.json", "{'format': 'carom-structure', 'version': 1, 'particles': [{}, {'position': [1, 0, 0]}]}");
    put_cube_model("cube.obj");
    carom_editor *editor = new_editor();
    const carom_id bodies[] = {place(editor, CAROM_KIND_BODY, "box", v3(0, 1, 9)),
                               place(editor, CAROM_KIND_BODY, "hull", v3(3, 1, 9))};
    carom_id particles[6];
    place_grid(editor, particles, 3, 2);
    carom_transform turn = carom_transform_about(v3_zero());
    turn.turn = carom_rotation_about(v3(0, 1, 0), 0.5f);
    float across = 0;
    for (carom_kind kind = CAROM_KIND_BODY; kind < CAROM_KIND_COUNT; kind++) {
        const carom_kind_info *info = carom_kind_describe(kind);
        if (info->single || kind == CAROM_KIND_PLOT || kind == CAROM_KIND_CAGE) continue;
        const char *const *variant =
            carom_placing_variants(kind) ? carom_placing_variants(kind) : (const char *[]){NULL};
        do {
            const bool on_particles = kind == CAROM_KIND_STICK || kind == CAROM_KIND_SKIN;
            carom_editor_select_many(editor, on_particles ? particles : bodies, on_particles ? 6 : 2,
                                     CAROM_SELECT_ONLY);
            const carom_site site = {.position = v3(across += 10, 2, 0)};
            const size_t before = count_of(editor, kind);
            assert_done(
                carom_editor_place(editor, &(carom_placing){kind, *variant, file_for(kind, *variant), &site}, &error));
            transform(editor, turn);
            assert_done(carom_editor_duplicate(editor, v3(0, 0, 20), &error));
            assert_true(count_of(editor, kind) >= before + 2); /* a tie brings its ends, and the ties among those */
            assert_done(carom_editor_undo(editor, &error));
        } while (*variant && *++variant);
    }
    assert_saved_file_runs_the_same(editor);
    carom_editor_destroy(editor);
}

static void a_joint_can_become_one_of_any_other_type(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id bodies[] = {place(editor, CAROM_KIND_BODY, "box", v3(0, 1, 0)),
                               place(editor, CAROM_KIND_BODY, "box", v3(3, 1, 0))};
    const char *const *types = carom_placing_variants(CAROM_KIND_JOINT);
    for (size_t from = 0; types[from]; from++) {
        carom_editor_select_many(editor, bodies, 2, CAROM_SELECT_ONLY);
        const carom_id joint = place_file(editor, CAROM_KIND_JOINT, types[from], NULL);
        for (uint32_t to = 0; types[to]; to++) {
            assert_done(set(editor, CAROM_KIND_JOINT, "type", CAROM_VALUE(CHOICE, .integer = to)));
            assert_int_equal(value_of(editor, joint, "type").integer, to);
            if (to != from) assert_done(carom_editor_undo(editor, &error));
        }
    }
    carom_editor_destroy(editor);
}

static void a_hull_grows_by_a_point_and_keeps_enough_to_be_one(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    assert_done(place(editor, CAROM_KIND_BODY, "hull", v3(0, 1, 0))); /* half of a box 2 by 1 by 1 */
    assert_near(mass_of(editor, "hull"), 1000, 0.1);
    for (size_t i = 6; i < 8; i++) {
        const carom_value corner = CAROM_VALUE(VECTOR, .vector = v3(-1, 1, i == 6 ? -0.5f : 0.5f));
        assert_done(edit_list(editor, CAROM_KIND_SHAPE, "points", (carom_item_edit){.action = CAROM_ITEM_APPEND}));
        assert_done(edit_list(editor, CAROM_KIND_SHAPE, "points",
                              (carom_item_edit){CAROM_ITEM_SET, i, 0, corner, CAROM_ALL_COMPONENTS}));
    }
    assert_near(mass_of(editor, "hull"), 2000, 0.1);
    while (edit_list(editor, CAROM_KIND_SHAPE, "points", (carom_item_edit){.action = CAROM_ITEM_REMOVE})) {
    }
    assert_above((double)carom_item_count(property_named(editor, CAROM_KIND_SHAPE, "points")), 3.5);
    assert_mentions(error.message, "shape");
    carom_editor_destroy(editor);
}

static void a_dragged_point_of_a_turned_hull_lands_under_the_pointer_in_one_step(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id hull = place(editor, CAROM_KIND_BODY, "hull", v3(5, 1, 0));
    const versors quarter = carom_rotation_about(v3(0, 1, 0), CAROM_PI / 2);
    assert_done(carom_editor_set(editor, hull, "rotation", CAROM_VALUE(ROTATION, .rotation = quarter), &error));
    assert_vec3_near(carom_editor_item_place(editor, property_named(editor, CAROM_KIND_SHAPE, "points"), 2),
                     v3(4.5f, 2, -1), 1e-5);
    char *before = text_of(editor);
    carom_editor_begin_gesture(editor);
    for (int i = 3; i <= 5; i++) {
        const carom_property *points = property_named(editor, CAROM_KIND_SHAPE, "points");
        assert_done(carom_editor_move_item(editor, points, 2, v3(5, (float)i, -3), &error));
    }
    carom_editor_end_gesture(editor);
    assert_vec3_near(bounds_of_selection(editor).max, v3(5.5f, 5, 1), 1e-3);
    assert_near(bounds_of_selection(editor).min.z, -3, 1e-3);
    assert_done(carom_editor_undo(editor, &error));
    assert_text(editor, before);
    carom_editor_destroy(editor);
}

static void a_removed_vertex_takes_its_triangles_along(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    assert_done(place(editor, CAROM_KIND_BODY, "mesh", v3(0, 1, 0)));
    assert_done(edit_list(editor, CAROM_KIND_SHAPE, "vertices", (carom_item_edit){.action = CAROM_ITEM_REMOVE}));

    /* Five of the wedge's eight had that corner, and the first that is left was (3, 4, 5). */
    const carom_property *triangles = property_named(editor, CAROM_KIND_SHAPE, "triangles");
    assert_int_equal(carom_item_count(triangles), 3);
    assert_vec3_near(carom_item_at(triangles, 0).values[0].vector, v3(2, 3, 4), 0);
    const carom_item_edit beyond = {CAROM_ITEM_SET, 0, 0, CAROM_VALUE(VECTOR, .vector = v3(5, 0, 0)), CAROM_BIT(0)};
    assert_false(edit_list(editor, CAROM_KIND_SHAPE, "triangles", beyond));
    carom_editor_destroy(editor);
}

static void combined_bodies_keep_their_places_and_mass_and_part_again(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id ids[] = {place(editor, CAROM_KIND_BODY, "box", v3(1, 1, 0)),
                            place(editor, CAROM_KIND_BODY, "box", v3(4, 2, 1))};
    const versors quarter = carom_rotation_about(v3(0, 1, 0), CAROM_PI / 2);
    assert_done(carom_editor_set(editor, ids[0], "rotation", CAROM_VALUE(ROTATION, .rotation = quarter), &error));
    assert_done(carom_editor_set(editor, ids[0], "mass", CAROM_VALUE(NUMBER, .number = 200), &error));
    carom_editor_select_many(editor, ids, 2, CAROM_SELECT_ONLY);
    assert_done(carom_editor_combine(editor, &error));
    assert_int_equal(count_of(editor, CAROM_KIND_BODY), 2);
    assert_near(mass_of(editor, "box"), 1200, 0.01);
    assert_vec3_near(bounds_of_selection(editor).max, v3(4.5f, 2.5f, 1.5f), 1e-3);

    const carom_item_edit raise = {CAROM_ITEM_SET, 1, 1, CAROM_VALUE(VECTOR, .vector = v3(0, 5, 0)), CAROM_BIT(1)};
    assert_done(edit_list(editor, CAROM_KIND_SHAPE, "parts", raise));
    assert_saved_file_runs_the_same(editor);
    assert_done(carom_editor_separate(editor, &error));
    assert_vec3_near(entity_named(carom_editor_scene(editor), "box-2").body.pose.position, v3(4, 6, 1), 1e-4);
    assert_near(mass_of(editor, "box-2"), 600, 0.01);
    assert_int_equal(count_of(editor, CAROM_KIND_SHAPE), 3);
    carom_editor_destroy(editor);
}

static void a_car_and_its_waypoints_move_apart(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id car = place(editor, CAROM_KIND_VEHICLE, NULL, v3(0, 0.6f, 0));
    assert_done(edit_list(editor, CAROM_KIND_VEHICLE, "route", (carom_item_edit){.action = CAROM_ITEM_APPEND}));
    const vec3s first = point_of(editor, car, "route", 0);
    const vec3s second = point_of(editor, car, "route", 1);
    const carom_lens top = {v3_zero(), v3(1, 0, 0), v3(0, 0, -1), v3(0, -1, 0), 50, {{1000, 1000}}, true};

    carom_editor_select(editor, carom_editor_pick(editor, &top, (vec2s){{500 + 10 * first.x, 500 + 10 * first.z}}),
                        CAROM_SELECT_ONLY);
    transform(editor, carom_transform_moving(v3(-2, 0, 0)));
    assert_done(carom_editor_duplicate(editor, v3(0, 0, -5), &error));
    assert_vec3_near(point_of(editor, car, "route", 1), v3_add(first, v3(-2, 0, -5)), 1e-5);
    assert_done(carom_editor_delete(editor, &error));

    carom_editor_select(editor, carom_editor_pick(editor, &top, (vec2s){{500, 515}}), CAROM_SELECT_ONLY);
    carom_transform turn = carom_transform_moving(v3(0, 0, 1));
    turn.turn = carom_rotation_about(v3(0, 1, 0), CAROM_PI / 2);
    transform(editor, turn);
    assert_vec3_near(value_of(editor, car, "position").vector, v3(0, 0.6f, 1), 1e-5);
    assert_vec3_near(quat_rotate(value_of(editor, car, "rotation").rotation, v3(0, 0, -1)), v3(-1, 0, 0), 1e-4);
    assert_vec3_near(point_of(editor, car, "route", 0), v3_add(first, v3(-2, 0, 0)), 1e-5);
    assert_vec3_near(point_of(editor, car, "route", 1), second, 0);
    carom_editor_destroy(editor);
}

static void a_character_stands_where_it_is_put_and_can_be_turned(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    const carom_id walker = place(editor, CAROM_KIND_CHARACTER, NULL, v3(2, 0, 0));
    const carom_lens front = {v3_zero(), v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, -1), 5, {{1000, 1000}}, true};
    assert_int_equal(carom_editor_pick(editor, &front, (vec2s){{700, 380}}).id, walker);
    assert_near(bounds_of_selection(editor).max.y, 1.8, 0.05);
    carom_transform turn = carom_transform_about(v3(2, 0, 0));
    turn.turn = carom_rotation_about(v3(0, 1, 0), CAROM_PI / 2);
    transform(editor, turn);
    assert_vec3_near(value_of(editor, walker, "facing").vector, v3(-1, 0, 0), 1e-5);
    carom_editor_destroy(editor);
}

static void a_mapped_model_lies_over_its_particles_and_outlasts_one(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_editor *editor = new_editor();
    carom_id particles[6];
    place_grid(editor, particles, 3, 2);
    const carom_id skin = place_file(editor, CAROM_KIND_SKIN, NULL, "cube.obj");
    const float side = 2 + 2 * CAROM_DEFAULT_PARTICLE_RADIUS;
    assert_vec3_near(value_of(editor, skin, "scale").vector, v3_all(side), 1e-4);
    assert_vec3_near(value_of(editor, skin, "position").vector, v3_sub(v3(1, 1, 0.5f), v3_all(side / 2)), 1e-3);

    const carom_lens front = {v3_zero(), v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, -1), 5, {{1000, 1000}}, true};
    assert_int_equal(carom_editor_pick(editor, &front, (vec2s){{650, 330}}).id, skin);

    /* Once it has rest places, moving it must leave those behind, or it would be drawn where it was. */
    keep_a_run(editor, 5);
    select_only(editor, skin);
    transform(editor, carom_transform_moving(v3(0, 3, 0)));
    assert_vec3_near(point_of(editor, skin, "rest", 1), v3(1, 1, 0), 1e-5);
    assert_near(value_of(editor, skin, "position").vector.y, 4 - side / 2, 1e-3);

    select_only(editor, particles[1]);
    assert_done(carom_editor_delete(editor, &error));
    assert_int_equal(value_of(editor, skin, "particles").list.count, 5);
    assert_vec3_near(point_of(editor, skin, "rest", 1), v3(2, 1, 0), 1e-5);
    assert_saved_file_runs_the_same(editor);
    carom_editor_destroy(editor);
}

static void a_sheet_finds_its_columns_and_goes_with_any_particle(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    carom_id particles[6];
    place_grid(editor, particles, 3, 2);
    assert_int_equal(value_of(editor, place_file(editor, CAROM_KIND_SKIN, "sheet", NULL), "columns").integer, 3);
    select_only(editor, particles[4]);
    assert_done(carom_editor_delete(editor, &error));
    assert_int_equal(count_of(editor, CAROM_KIND_SKIN), 0);

    const carom_id cloth = place(editor, CAROM_KIND_STRUCTURE, "cloth", v3(0, 5, 0));
    assert_int_equal(count_of(editor, CAROM_KIND_SKIN), 1);
    carom_transform widen = carom_transform_about(v3(0, 5, 0));
    widen.scale.x = 1.5f;
    transform(editor, widen);
    assert_vec3_near(value_of(editor, cloth, "across").vector, v3(3, 0, 0), 0);
    assert_done(carom_editor_delete(editor, &error));
    assert_int_equal(count_of(editor, CAROM_KIND_SKIN), 0);
    carom_editor_destroy(editor);
}

static void a_cage_takes_its_particles_in_any_order(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    carom_id particles[9] = {place(editor, CAROM_KIND_PARTICLE, NULL, v3(0, 2, 0))};
    for (int i = 0; i < 8; i++) {
        particles[1 + i] = place(editor, CAROM_KIND_PARTICLE, NULL, v3(i & 4 ? -1 : 1, i & 1 ? 1 : 3, i & 2 ? 1 : -1));
    }
    carom_editor_select_many(editor, particles, 9, CAROM_SELECT_ONLY);
    const carom_link *links = value_of(editor, place_file(editor, CAROM_KIND_CAGE, NULL, NULL), "particles").list.items;
    for (int i = 0; i < 8; i++) {
        assert_vec3_near(value_of(editor, links[i].id, "position").vector,
                         v3(i & 1 ? 1 : -1, i & 2 ? 3 : 1, i & 4 ? 1 : -1), 0);
    }
    assert_int_equal(links[8].id, particles[0]);
    carom_editor_destroy(editor);
}

static void connected_particles_hang_from_the_body_that_they_are_fastened_to(void **state) {
    (void)state;
    carom_editor *editor = new_editor();
    carom_id particles[4];
    place_grid(editor, particles, 2, 2);
    assert_done(carom_editor_connect(editor, &error));
    assert_int_equal(count_of(editor, CAROM_KIND_STICK), 4 * 3 / 2);
    assert_false(carom_editor_connect(editor, &error));

    const carom_id post = place(editor, CAROM_KIND_BODY, "box", v3(-1, 1, 0));
    assert_done(set(editor, CAROM_KIND_BODY, "type", CAROM_VALUE(TEXT, .text = "static")));
    carom_editor_select_many(editor, particles, 3, CAROM_SELECT_ADD);
    assert_done(carom_editor_fasten(editor, &error));
    select_only(editor, post);
    transform(editor, carom_transform_moving(v3(0, 0, 0.01f)));
    assert_vec3_near(value_of(editor, particles[1], "position").vector, v3(1, 1, 0.01f), 1e-6);
    keep_a_run(editor, 30);
    assert_near(value_of(editor, particles[1], "position").vector.y, 1, 1e-3);

    carom_editor_select_many(editor, particles, 4, CAROM_SELECT_ONLY);
    assert_done(carom_editor_fasten(editor, &error));
    keep_a_run(editor, 120);
    assert_near(value_of(editor, particles[1], "position").vector.y, CAROM_DEFAULT_PARTICLE_RADIUS, 0.05);
    carom_editor_destroy(editor);
}

static void an_exported_structure_opens_alone_and_lands_in_the_test_level(void **state) {
    (void)state;
    put_file("idle.lua", "function on_step() end");
    put_folder("parts");
    carom_editor *editor = new_editor();
    const carom_id script = place_file(editor, CAROM_KIND_SCRIPT, NULL, "idle.lua");
    assert_done(carom_editor_draw_stick(editor, &(carom_site){.position = v3(9, 1, 0)},
                                        &(carom_site){.position = v3(9, 2, 0)}, &error)); /* stays behind */
    carom_id particles[4];
    place_grid(editor, particles, 2, 2);
    assert_done(carom_editor_brace(editor, &error));
    carom_editor_select(editor, (carom_target){.id = script}, CAROM_SELECT_ADD);
    assert_done(carom_editor_export_structure(editor, "parts/raft.json", &error));
    assert_mentions(file_text("parts/raft.json"), "\"../idle.lua\"");

    assert_done(carom_editor_open(editor, "parts/raft.json", false, &error));
    assert_int_equal(count_of(editor, CAROM_KIND_STICK), 2 * 4 - 3);
    const carom_id corner = carom_design_at(carom_editor_design(editor), CAROM_KIND_PARTICLE, 0);
    assert_vec3_near(value_of(editor, corner, "position").vector, v3(-0.5f, 0, -0.5f), 0);
    assert_false(place(editor, CAROM_KIND_BODY, "box", v3_zero()));

    keep_a_run(editor, 120); /* with no floor it would be 20 m down, and falling */
    assert_near(value_of(editor, corner, "velocity").vector.y, 0, 0.01);
    assert_int_equal(count_of(editor, CAROM_KIND_BODY), 0);
    assert_done(carom_editor_set_camera(editor, &(carom_viewpoint){.position = v3(1, 2, 3)}, &error));
    assert_saved_file_runs_the_same(editor);
    assert_mentions(file_text("saved.json"), "\"camera\": {\"position\": [1, 2, 3]");
    carom_editor_destroy(editor);
}

static void a_script_takes_the_selected_structure_for_its_scope(void **state) {
    (void)state;
    put_file("idle.lua", "function on_step() end");
    carom_editor *editor = new_editor();
    assert_done(place(editor, CAROM_KIND_STRUCTURE, "rope", v3(0, 1, 0)));
    assert_string_equal(value_of(editor, place_file(editor, CAROM_KIND_SCRIPT, NULL, "idle.lua"), "scope").text,
                        "rope");
    carom_editor_destroy(editor);
}

static void a_model_from_the_workshop_keeps_its_scale_and_its_collider(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_editor *editor = new_editor();
    const carom_model *model =
        carom_model_load("cube.obj", &(carom_model_options){.scale = 0.5f, .up = CAROM_UP_Z}, &error);
    assert_done(model);
    carom_shape *ball = carom_model_create_shape(model, CAROM_COLLIDER_SPHERE, v3_all(1), &error);
    assert_done(carom_editor_add_model_body(editor, &(carom_model_body){model, .position = v3(0, 1, 0)}, &error));
    assert_vec3_near(bounds_of_selection(editor).max, v3_add(v3(0, 1, 0), model->aabb.max), 0.01);
    assert_done(carom_editor_add_model_body(editor, &(carom_model_body){model, ball, .position = v3(3, 1, 0)}, &error));
    assert_vec3_near(property_named(editor, CAROM_KIND_BODY, "model.scale")->value.vector, v3_all(0.5f), 0);
    assert_int_equal(property_named(editor, CAROM_KIND_BODY, "model.up")->value.integer, CAROM_UP_Z);
    assert_near(mass_of(editor, "cube"), 125, 2);
    assert_near(mass_of(editor, "cube-2"), 1000 * 4.0 / 3 * CAROM_PI * pow(0.25 * sqrt(3), 3), 1);
    assert_saved_file_runs_the_same(editor);

    assert_done(carom_editor_refit_model_body(editor, &(carom_model_body){.model = model}, &error));
    assert_near(mass_of(editor, "cube-2"), 125, 2);
    assert_vec3_near(bounds_of_selection(editor).max, v3_add(v3(3, 1, 0), model->aabb.max), 0.01);
    assert_int_equal(count_of(editor, CAROM_KIND_BODY), 3);
    assert_int_equal(count_of(editor, CAROM_KIND_SHAPE), 3);
    carom_shape_release(ball);
    carom_model_release(model);
    carom_editor_destroy(editor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(every_kind_can_be_placed_turned_copied_and_saved),
        desk_test(a_joint_can_become_one_of_any_other_type),
        desk_test(a_hull_grows_by_a_point_and_keeps_enough_to_be_one),
        desk_test(a_dragged_point_of_a_turned_hull_lands_under_the_pointer_in_one_step),
        desk_test(a_removed_vertex_takes_its_triangles_along),
        desk_test(combined_bodies_keep_their_places_and_mass_and_part_again),
        desk_test(a_car_and_its_waypoints_move_apart),
        desk_test(a_character_stands_where_it_is_put_and_can_be_turned),
        desk_test(a_mapped_model_lies_over_its_particles_and_outlasts_one),
        desk_test(a_sheet_finds_its_columns_and_goes_with_any_particle),
        desk_test(a_cage_takes_its_particles_in_any_order),
        desk_test(connected_particles_hang_from_the_body_that_they_are_fastened_to),
        desk_test(an_exported_structure_opens_alone_and_lands_in_the_test_level),
        desk_test(a_script_takes_the_selected_structure_for_its_scope),
        desk_test(a_model_from_the_workshop_keeps_its_scale_and_its_collider),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
