/* Designs, structure files, and live things reached through the field tables. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <carom/thing.h>

#include "geometry/vector.h"
#include "scene/desk.h"

#define NUMBER(x) CAROM_VALUE(NUMBER, .number = (x))
#define TEXT(x) CAROM_VALUE(TEXT, .text = (x))

#define PAIR                                                                                                           \
    "{'format': 'carom-structure', 'particles': [{'name': 'top', 'position': [0, 1, 0], 'pinned': true},"              \
    "{'name': 'bob', 'position': [1, 1, 0], 'mass': 2}], 'sticks': [{'name': 'rod', 'a': 'top', 'b': 1}]}"

#define YARD                                                                                                           \
    "{'shapes': {'ball': {'type': 'sphere', 'radius': 0.5}},"                                                          \
    "'bodies': [{'name': 'ball', 'shape': 'ball', 'position': [0, 9, 0], 'density': 10},"                              \
    "  {'name': 'post', 'type': 'static', 'shape': {'type': 'box', 'size': [1, 1, 1]}, 'position': [2, 9, 0]}],"       \
    "'joints': [{'name': 'pin', 'type': 'hinge', 'a': 'post', 'b': 'ball', 'anchor': [1, 9, 0], 'axis': [0, 0, 1]}],"  \
    "'particles': [{'name': 'knot', 'position': [5, 0, 0]}, {'position': [0, 9, 1], 'body': 'ball'}],"                 \
    "'structures': [{'name': 'one', 'file': 'pair.json', 'position': [5, 0, 0], 'scale': 2, 'rotation': [0, 1, 0, "    \
    "0]},"                                                                                                             \
    "  {'name': 'crate', 'builder': 'box', 'position': [-9, 0, 0]},"                                                   \
    "  {'name': 'flag', 'builder': 'cloth', 'position': [9, 9, 9], 'columns': 3, 'rows': 3, 'pin': {'start': true}}]," \
    "'sticks': [{'a': 'knot', 'b': 'one.bob', 'limit': 'max', 'muscle': {'amplitude': 0.1, 'frequency': 1}}],"         \
    "'forces': [{'type': 'wind', 'velocity': [3, 0, 0]}, {'type': 'water', 'level': -5},"                              \
    "  {'type': 'spring', 'a': 'flag.2.2', 'anchor_b': [9, 0, 9], 'stiffness': 5}],"                                   \
    "'lamps': [{'name': 'sun'}]}"

static carom_design *design_at(const char *path) {
    carom_error error = {0};
    carom_design *design = carom_design_load(path, &error);
    assert_string_equal(error.message, "");
    return design;
}

static carom_design *yard(void) {
    put_json("pair.json", PAIR);
    put_json("yard.json", YARD);
    return design_at("yard.json");
}

static carom_scene *built(const carom_design *design, const carom_scene *earlier) {
    carom_error error = {0};
    carom_scene *scene = carom_design_build(design, &(carom_scene_desc){.threads = 1}, earlier, &error);
    assert_string_equal(error.message, "");
    return scene;
}

static carom_thing named(const carom_scene *scene, const char *name) {
    return carom_thing_find(scene, CAROM_KIND_NONE, name);
}

static carom_value reading(const carom_scene *scene, const char *name, const char *field) {
    carom_value value;
    assert_true(carom_thing_get(scene, named(scene, name), field, &value, NULL));
    return value;
}

static void a_structure_is_scaled_turned_moved_and_labelled(void **state) {
    (void)state;
    carom_design *design = yard();
    carom_scene *scene = built(design, NULL);
    assert_vec3_near(reading(scene, "one.bob", "position").vector, v3(3, 2, 0), 1e-6);
    assert_near(reading(scene, "one.rod", "length").number, 2, 1e-6);
    assert_int_equal(carom_scene_id_of(scene, named(scene, "one.bob")),
                     carom_design_find(design, CAROM_KIND_STRUCTURE, "one"));
    assert_int_equal(carom_particle_count(carom_scene_world(scene)), 2 + 2 + 9 + 9);
    assert_true(carom_thing_remove(scene, named(scene, "crate"), NULL));
    assert_int_equal(carom_particle_count(carom_scene_world(scene)), 2 + 2 + 9);
    carom_scene_destroy(scene);
    carom_design_destroy(design);
}

static void a_saved_design_and_a_captured_scene_both_run_the_same(void **state) {
    (void)state;
    carom_design *design = yard();
    put_folder("out");
    carom_scene *scenes[3] = {built(design, NULL)};
    assert_true(carom_design_save(design, "out/design.json", NULL));
    save_to(scenes[0], "out/captured.json");
    scenes[1] = scene_at("out/design.json");
    scenes[2] = scene_at("out/captured.json");
    for (int i = 0; i < 3; i++) {
        take_steps(scenes[i], 20);
        assert_int_equal(hash_of(scenes[i]), hash_of(scenes[0]));
    }
    for (int i = 0; i < 3; i++) {
        carom_scene_destroy(scenes[i]);
    }
    carom_design_destroy(design);
}

static void a_structure_file_loads_into_any_world_or_not_at_all(void **state) {
    (void)state;
    put_json("pair.json", PAIR);
    carom_world *world = carom_world_create(&(carom_world_desc){.threads = 1}, NULL);
    const carom_structure_desc desc = {.name = "p", .pose.position = v3(0, 0, 4), .velocity = v3(0, 0, 1)};
    assert_true(carom_structure_load(world, "pair.json", &desc, NULL));
    assert_vec3_near(carom_particle_position(world, carom_particle_find(world, "p.bob")), v3(1, 1, 4), 0);
    assert_vec3_near(carom_particle_velocity(world, carom_particle_find(world, "p.bob")), v3(0, 0, 1), 0);
    assert_vec3_near(carom_particle_velocity(world, carom_particle_find(world, "p.top")), v3_zero(), 0);
    assert_true(carom_particle_remove(world, carom_particle_find(world, "p.top"), NULL));
    assert_false(carom_structure_load(world, "pair.json", &desc, NULL)); /* its second label is taken */
    assert_int_equal(carom_particle_count(world), 1);
    carom_world_destroy(world);
}

static void a_selection_saved_as_a_structure_rests_on_the_test_level(void **state) {
    (void)state;
    put_json("three.json", "{'particles': [{'name': 'a', 'position': [7, 1, 0]}, {'position': [8, 1, 0]}, {}],"
                           "'sticks': [{'a': 0, 'b': 1}, {'a': 1, 'b': 2}]}");
    carom_design *design = design_at("three.json");
    const carom_id ids[] = {carom_design_at(design, CAROM_KIND_PARTICLE, 0),
                            carom_design_at(design, CAROM_KIND_PARTICLE, 1)};
    assert_true(carom_design_save_structure(design, ids, 2, v3(7, 0, 0), "two.json", NULL));
    carom_scene *scene = scene_at("two.json");
    assert_int_equal(carom_stick_count(carom_scene_world(scene)), 1);
    take_steps(scene, 90);
    assert_vec3_near(reading(scene, "a", "position").vector, v3(0, CAROM_DEFAULT_PARTICLE_RADIUS, 0), 0.01);
    carom_scene_destroy(scene);
    carom_design_destroy(design);
}

static void an_update_remakes_only_what_changed_and_what_links_to_it(void **state) {
    (void)state;
    carom_design *design = yard();
    carom_scene *scene = built(design, NULL);
    const carom_thing post = named(scene, "post");
    assert_true(carom_design_assign(design, "bodies.ball.mass=2", NULL));
    assert_true(carom_design_assign(design, "structures.one.position=0, 0, 7", NULL));
    assert_true(carom_design_remove(design, carom_design_find(design, CAROM_KIND_LAMP, "sun"), NULL));
    assert_true(carom_scene_update(scene, design, NULL));
    assert_true(carom_thing_equal(named(scene, "post"), post));
    assert_near(reading(scene, "ball", "mass").number, 2, 0);
    assert_true(carom_thing_equal(reading(scene, "pin", "b").link.thing, named(scene, "ball")));
    assert_vec3_near(reading(scene, "one.top", "position").vector, v3(0, 2, 7), 1e-6);
    assert_false(carom_thing_exists(scene, named(scene, "sun")));

    carom_scene *fresh = built(design, scene);
    assert_int_equal(carom_stick_count(carom_scene_world(scene)), carom_stick_count(carom_scene_world(fresh)));
    assert_ptr_equal(entity_named(fresh, "post").body.shape, entity_named(scene, "post").body.shape);
    carom_scene_destroy(scene);
    carom_scene_destroy(fresh);
    carom_design_destroy(design);
}

static void any_record_removed_and_put_back_gives_the_same_text(void **state) {
    (void)state;
    carom_design *design = yard();
    char *before = carom_design_to_text(design, "yard.json", NULL);
    for (carom_id id = 2; id < carom_design_id_limit(design); id++) {
        carom_design *copy = carom_design_copy(design, NULL);
        assert_true(carom_design_remove(design, id, NULL));
        assert_true(carom_design_insert(design, id, carom_design_index(copy, id), carom_design_record(copy, id), NULL));
        carom_design_destroy(copy);
    }
    char *after = carom_design_to_text(design, "yard.json", NULL);
    assert_string_equal(after, before);
    free(before);
    free(after);
    carom_design_destroy(design);
}

static void a_snapshot_undoes_what_was_set_made_and_removed(void **state) {
    (void)state;
    carom_design *design = yard();
    carom_scene *scene = built(design, NULL);
    carom_scene_snapshot *snapshot = carom_scene_snapshot_take(scene, NULL);
    take_steps(scene, 10);
    const uint64_t hash = hash_of(scene);

    assert_true(carom_thing_set(scene, named(scene, "pin"), "motor.speed", NUMBER(3), NULL));
    assert_true(carom_thing_set(scene, named(scene, "pin"), "name", TEXT("axle"), NULL));
    assert_true(carom_thing_set(scene, named(scene, "ball"), "friction", NUMBER(0.25f), NULL));
    assert_near(reading(scene, "axle", "motor.speed").number, 3, 0);
    assert_near(reading(scene, "ball", "friction").number, 0.25, 0);
    assert_false(carom_thing_set(scene, named(scene, "ball"), "speed", NUMBER(1), NULL));
    carom_record *record = carom_record_create(CAROM_KIND_BODY, NULL);
    assert_true(carom_record_set(record, "shape", TEXT("ball"), NULL) &&
                carom_record_set(record, "name", TEXT("new"), NULL));
    assert_true(carom_thing_exists(scene, carom_thing_create(scene, record, NULL)));
    assert_true(carom_thing_remove(scene, named(scene, "one"), NULL));

    assert_true(carom_scene_snapshot_restore(snapshot, scene, NULL));
    assert_true(carom_thing_exists(scene, named(scene, "pin")) && !carom_thing_exists(scene, named(scene, "new")));
    take_steps(scene, 10);
    assert_int_equal(hash_of(scene), hash);
    carom_record_destroy(record);
    carom_scene_snapshot_destroy(snapshot);
    carom_scene_destroy(scene);
    carom_design_destroy(design);
}

static void mistakes_in_structures_and_assignments_give_their_place(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"{'particles': [{'name': 'a'}], 'sticks': [{'a': 'a', 'b': 'z'}]}",
         "sticks[0].b is \"z\", but none of the particles"},
        {"{'particles': [{}], 'sticks': [{'a': 0, 'b': 1}]}", "sticks[0].b is 1, but there are only 1"},
        {"{'particles': [{'name': 'a'}], 'sticks': [{'a': 'a', 'b': 0}]}", "sticks[0].b is the same particle"},
        {"{'particles': [{'name': 'a'}, {'name': 'a'}]}", "particles[1].name is \"a\", which is already"},
        {"{'structures': [{'name': 'p', 'file': 'pair.json'}], 'sticks': [{'a': 'p.top', 'b': 'p.x'}]}",
         "sticks[0].b is \"p.x\""},
        {"{'structures': ['bad.json']}", "structures[0].file is bad.json"},
    };
    static const char *const assignments[][2] = {
        {"bodies.ball.mass=-1", "bodies[0].mass is -1; it must be above 0"},
        {"bodies.bal.mass=1", "did you mean \"ball\"?"},
        {"joints[0].motor.sped=1", "did you mean \"motor.speed\"?"},
        {"sticks[1].length=1", "has 1, counted from 0"},
        {"bodies.ball.shape.radius=1", "set shapes.ball.radius instead"},
        {"bodies.post.shape.radius=1", "bodies[1].shape.radius is not"},
        {"world.gravity=1 2", "world.gravity must be 3 numbers"},
    };
    carom_design *design = yard();
    carom_error error;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        put_json("bad.json", files[i][0]);
        assert_null(carom_scene_load("bad.json", NULL, &error));
        assert_mentions(error.message, files[i][1]);
    }
    for (size_t i = 0; i < sizeof assignments / sizeof *assignments; i++) {
        assert_false(carom_design_assign(design, assignments[i][0], &error));
        assert_mentions(error.message, assignments[i][1]);
    }
    carom_design_destroy(design);
}

static char *text_after(const char *json, const char *const *assignments) {
    put_json("set.json", json);
    carom_design *design = design_at("set.json");
    for (; *assignments; assignments++) {
        carom_error error = {0};
        carom_design_assign(design, *assignments, &error);
        assert_string_equal(error.message, "");
    }
    char *text = carom_design_to_text(design, "set.json", NULL);
    carom_design_destroy(design);
    return text;
}

static void assigning_within_shapes_and_lists_is_the_same_as_editing_the_file(void **state) {
    (void)state;
#define TOOLS(radius, rod_at, head, corner, triangles, route)                                                          \
    "{'shapes': {'rod': {'type': 'sphere', 'radius': 1},"                                                              \
    "  'floor': {'type': 'mesh', 'vertices': [[0, 0, 0], [0, 0, 1], " corner "], 'triangles': " triangles "}},"        \
    "'bodies': [{'shape': {'type': 'sphere', 'radius': " radius "}}, {'shape': {'type': 'compound', 'parts': ["        \
    "  {'shape': 'rod', 'position': " rod_at "}, {'shape': {'type': 'box', 'size': " head "}}]}}],"                    \
    "'vehicles': [{'route': " route "}]}"
    char *assigned = text_after(
        TOOLS("1", "[0, 0, 0]", "[1, 1, 1]", "[1, 0, 0]", "[[0, 1, 2]]", "[[0, 0, 0], [9, 0, 0], [9, 0, 9]]"),
        (const char *const[]){"bodies[0].shape.radius=2", "bodies[1].shape.parts[0].position=0,3,0",
                              "bodies[1].shape.parts[1].shape.size=4,5,6", "shapes.floor.vertices[2]=7,0,0",
                              "shapes.floor.triangles=[[2,1,0]]", "vehicles[0].route=[[1,0,0],[8,0,0],[8,0,8]]", NULL});
    char *edited = text_after(
        TOOLS("2", "[0, 3, 0]", "[4, 5, 6]", "[7, 0, 0]", "[[2, 1, 0]]", "[[1, 0, 0], [8, 0, 0], [8, 0, 8]]"),
        (const char *const[]){NULL});
    assert_string_equal(assigned, edited);
    free(assigned);
    free(edited);
}

static void a_file_as_people_save_it_gives_the_clean_result(void **state) {
    (void)state;
    put_folder("Parts");
    put_json("Parts/pair.json", PAIR);
    put_json("messy.json", "// a note\r\n{'shapes': {'s': {'type': 'Sphere', 'radius': 1,},}, /* 'more', */"
                           "'structures': [{'name': 'é😀 //,]', 'file': 'parts\\\\PAIR.json'},],}");
    assert_int_equal(
        shell("iconv -f UTF-8 -t UTF-16 messy.json >marked.json && iconv -f UTF-8 -t UTF-16BE messy.json >big.json"),
        0);
    for (const char *const *path = (const char *const[]){"messy.json", "marked.json", "big.json", NULL}; *path;
         path++) {
        carom_scene *scene = scene_at(*path);
        assert_near(reading(scene, "é😀 //,].bob", "mass").number, 2, 0);
        carom_scene_destroy(scene);
    }
}

static void the_defaults_in_the_tables_are_the_engines(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{'forces': [{'type': 'vortex'}, {'type': 'bomb'}]}");
    const carom_world *world = carom_scene_world(scene);
    const carom_settings settings = carom_world_settings(world);
    const carom_settings standard = carom_default_settings();
    assert_true(settings.timestep == standard.timestep && settings.gravity.y == standard.gravity.y);
    assert_true(settings.bounce_speed == standard.bounce_speed && settings.hit_speed == standard.hit_speed);
    const carom_force first = carom_force_next(world, (carom_force){0});
    const carom_vortex vortex = carom_default_vortex();
    const carom_bomb bomb = carom_default_bomb();
    assert_memory_equal(carom_force_parameters(world, first), &vortex, sizeof vortex);
    assert_memory_equal(carom_force_parameters(world, carom_force_next(world, first)), &bomb, sizeof bomb);
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_structure_is_scaled_turned_moved_and_labelled),
        desk_test(a_saved_design_and_a_captured_scene_both_run_the_same),
        desk_test(a_structure_file_loads_into_any_world_or_not_at_all),
        desk_test(a_selection_saved_as_a_structure_rests_on_the_test_level),
        desk_test(an_update_remakes_only_what_changed_and_what_links_to_it),
        desk_test(any_record_removed_and_put_back_gives_the_same_text),
        desk_test(a_snapshot_undoes_what_was_set_made_and_removed),
        desk_test(mistakes_in_structures_and_assignments_give_their_place),
        desk_test(assigning_within_shapes_and_lists_is_the_same_as_editing_the_file),
        desk_test(a_file_as_people_save_it_gives_the_clean_result),
        desk_test(the_defaults_in_the_tables_are_the_engines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
