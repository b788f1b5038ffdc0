/* Characters in scene files and in scripts. */
#include <stdio.h>

#include <carom/walking.h>

#include "geometry/vector.h"
#include "scene/script/stage.h"

#define START "{'format': 'carom-scene', 'version': 1, "
#define FLOOR                                                                                                          \
    "{'name': 'floor', 'type': 'static', 'shape': {'type': 'box', 'size': [40, 2, 40]}, 'position': [0, -1, 0]}"
#define ON_FLOOR START "'bodies': [" FLOOR "], "

static carom_thing hero_in(const carom_scene *scene) {
    return carom_thing_find(scene, CAROM_KIND_CHARACTER, "hero");
}

static void set(carom_scene *scene, const char *field, carom_value value) {
    assert_true(carom_thing_set(scene, hero_in(scene), field, value, NULL));
}

static void a_bare_entry_has_the_default_physique_and_keeps_up_its_walk(void **state) {
    (void)state;
    carom_scene *scene = scene_from(ON_FLOOR "'characters': [{'name': 'hero', 'walk': [2, 0, 0]}]}");
    const carom_body body = CAROM_HANDLE(carom_body, hero_in(scene));
    const carom_physique usual = carom_default_physique();
    carom_character_info info;
    assert_true(carom_character_get(carom_scene_world(scene), body, &info, NULL));
    assert_memory_equal(&info.physique, &usual, sizeof usual);

    take_steps(scene, 120);
    assert_vec3_near(field_of(scene, "hero", "position").vector, v3(4, 0, 0), 0.01);
    assert_true(field_of(scene, "hero", "grounded").flag);
    assert_string_equal(carom_thing_name(scene, field_of(scene, "hero", "ground").link.thing), "floor");
    assert_int_equal(carom_thing_find(scene, CAROM_KIND_BODY, "hero").kind, CAROM_KIND_NONE);
    const carom_id id = carom_scene_id_of(scene, CAROM_THING(CAROM_KIND_BODY, body));
    assert_true(carom_thing_equal(carom_scene_thing_of(scene, id), hero_in(scene)));
    carom_scene_destroy(scene);
}

static void saving_and_snapshots_keep_every_field_to_the_bit(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_scene *scene = scene_from(
        ON_FLOOR "'characters': [{'position': [-3, 0.1, 0.3], 'facing': [1, 0, 0]}, {'name': 'hero', 'position': "
                 "[0.1, 0.7, 0.3], 'height': 1.3, 'radius': 0.21, 'step_height': 0.1, 'max_slope': 0.5, 'mass': 30, "
                 "'strength': 70, 'jump_speed': 3, 'walk': [0.3, 0, 1.1], 'flight': [1, 2, 0], 'layers': 3, "
                 "'color': [1, 0, 0], 'model': {'file': 'cube.obj', 'scale': 0.5, 'position': [0.1, 0, 0]}}]}");
    save_to(scene, "start.json");
    carom_scene *twin = scene_at("start.json");
    take_steps(scene, 20);
    carom_scene_snapshot *snapshot = carom_scene_snapshot_take(scene, NULL);
    set(scene, "walk", CAROM_VALUE(VECTOR, .vector = v3(-1, 0, 0)));
    take_steps(scene, 20);
    assert_true(carom_thing_remove(scene, carom_thing_next(scene, CAROM_KIND_CHARACTER, (carom_thing){0}), NULL));
    assert_near(field_of(scene, "hero", "facing").vector.x, -1, 0.01);
    assert_true(carom_scene_snapshot_restore(snapshot, scene, NULL));
    take_steps(scene, 80);
    take_steps(twin, 100);
    assert_true(hash_of(twin) == hash_of(scene));

    save_to(scene, "later.json");
    carom_scene *later = scene_at("later.json");
    assert_int_equal(carom_scene_entity_count(later), 3);
    assert_vec3_near(field_of(later, "hero", "facing").vector, v3_unit_or(v3(0.3f, 0, 1.1f), v3_zero()), 1e-6);
    const char *const kept[] = {"position", "height",     "radius", "step_height", "max_slope",   "mass",
                                "strength", "jump_speed", "layers", "color",       "model.scale", "model.position"};
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        const carom_value saved = field_of(later, "hero", kept[i]), live = field_of(scene, "hero", kept[i]);
        assert_true(carom_value_equal(&saved, &live));
    }
    carom_scene_snapshot_destroy(snapshot);
    carom_scene_destroy(later);
    carom_scene_destroy(twin);
    carom_scene_destroy(scene);
}

static void a_model_stands_at_the_feet_and_turns_to_the_walk(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_scene *scene = scene_from(START "'world': {'gravity': [0, 0, 0]}, 'characters': [{'name': 'hero', "
                                          "'position': [0, 3, 0], 'model': 'cube.obj'}]}");
    const vec3s walks[] = {v3(0, 0, 1), v3(1, 0, 0), v3(-0.6f, 0, 0.8f), v3(0, 0, -1)};
    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
        set(scene, "walk", CAROM_VALUE(VECTOR, .vector = walks[i]));
        set(scene, "height", CAROM_VALUE(NUMBER, .number = 1 + (float)i));
        take_steps(scene, 60);
        carom_drawable drawable;
        assert_true(carom_scene_next_drawable(scene, &(size_t){0}, 1, &drawable));
        assert_vec3_near(drawable.pose.position, field_of(scene, "hero", "position").vector, 1e-5);
        assert_vec3_near(quat_rotate(drawable.pose.rotation, v3(0, 0, -1)), walks[i], 1e-3);
    }
    carom_scene_destroy(scene);
}

static void a_bad_character_is_refused_with_its_place_and_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"'height': 0.5", "twice the radius"}, {"'max_slope': 45", "radians"},           {"'radius': 0", "above 0"},
        {"'facing': [0, 1, 0]", "facing"},     {"'model': 'nowhere.glb'", "model.file"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, START "'characters': [{%s}]}", cases[i][0]);
        put_json("scene.json", text);
        carom_error error;
        assert_null(carom_scene_load("scene.json", NULL, &error));
        assert_mentions(error.message, "characters[0]");
        assert_mentions(error.message, cases[i][1]);
    }
}

static void an_invisible_wall_stops_it_and_foliage_does_not(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_scene *scene = scene_from(
        START "'bodies': [" FLOOR ", {'type': 'static', 'visible': false, 'position': [5.5, 1, 0], 'shape': {'type': "
              "'box', 'size': [1, 2, 4]}}], 'models': [{'file': 'cube.obj', 'position': [1, 0, -1], 'scale': 2}], "
              "'characters': [{'name': 'hero', 'walk': [3, 0, 0]}]}");
    take_steps(scene, 80);
    assert_near(field_of(scene, "hero", "position").vector.x, 4, 0.01);
    take_steps(scene, 80);
    assert_near(field_of(scene, "hero", "position").vector.x, 5 - 0.3, 0.01);
    carom_scene_destroy(scene);
}

static void a_script_spawns_steers_and_hears_of_one(void **state) {
    (void)state;
    carom_scene *scene = stage_with(
        "function on_start()\n"
        "  state.hero = scene.spawn('character', {name = 'hero', position = {0, 0, 9}, walk = {2, 0, 0}})\n"
        "  scene.spawn('body', {type = 'static', sensor = true, shape = 'round', position = {2, 1, 9}})\n"
        "  assert(scene.find('hero') == state.hero and scene.cast_ray({0, 5, 9}, {0, -1, 9}).thing == state.hero)\n"
        "  assert(scene.cast_ray({0, 1, 9}, {0, -1, 9}, {ignore = state.hero}).thing.name == 'floor')\n"
        "end\n"
        "function on_sensor_begin(_, who)\n"
        "  if who == state.hero and who.grounded then who.walk, who.jump = vector(), true end\n"
        "end");
    float highest = 0;
    for (int i = 0; i < 120; i++) {
        take_steps(scene, 1);
        highest = max_of(highest, field_of(scene, "hero", "position").vector.y);
    }
    assert_near(highest, 4.5 * 4.5 / (2 * 9.81), 0.01);
    assert_near(field_of(scene, "hero", "position").vector.x, 2 - 0.5 - 0.27, 0.1);
    carom_scene_destroy(scene);
}

static void a_failed_script_takes_back_a_jump(void **state) {
    (void)state;
    carom_scene *scene =
        stage_with("function on_start() scene.spawn('character', {name = 'hero', position = {0, 0, 9}}) end\n"
                   "function on_step() if scene.steps == 5 then scene.find('hero').jump = true error('no') end end");
    take_steps(scene, 5);
    const uint64_t before = hash_of(scene);
    assert_mentions(step_error(scene), "no");
    assert_false(field_of(scene, "hero", "jump").flag);
    assert_true(hash_of(scene) == before);
    carom_scene_destroy(scene);
}

static void a_script_spawns_finds_and_pushes_a_vehicle(void **state) {
    (void)state;
    assert_runs("local car = scene.spawn('vehicle', {name = 'car', position = {0, 0.6, 9}, throttle = 0.5})\n"
                "assert(scene.all('vehicle')[1] == car and scene.cast_ray({0, 5, 9}, {0, 0, 9}).thing == car)\n"
                "car:add_impulse{2400, 0, 0} assert(math.abs(car.velocity.x - 2) < 1e-5 and car.throttle == 0.5)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(a_bare_entry_has_the_default_physique_and_keeps_up_its_walk),
        desk_test(saving_and_snapshots_keep_every_field_to_the_bit),
        desk_test(a_model_stands_at_the_feet_and_turns_to_the_walk),
        desk_test(a_bad_character_is_refused_with_its_place_and_cause),
        desk_test(an_invisible_wall_stops_it_and_foliage_does_not),
        desk_test(a_script_spawns_steers_and_hears_of_one),
        desk_test(a_failed_script_takes_back_a_jump),
        desk_test(a_script_spawns_finds_and_pushes_a_vehicle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
