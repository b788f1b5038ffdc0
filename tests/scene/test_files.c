/* Loading and saving sound scene files. */
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "geometry/vector.h"
#include "model/io/number.h"
#include "scene/desk.h"

/* A scene that uses every key. */
static carom_scene *load_everything(void) {
    put_cube_model("cube.obj");
    put_file("everything.json", file_text(EVERYTHING_JSON));
    return scene_at("everything.json");
}

static carom_joint_info joint_at(const carom_scene *scene, int index) {
    carom_joint joint = {0};
    for (int i = 0; i <= index; i++) {
        joint = carom_joint_next(carom_scene_world(scene), joint);
    }
    carom_joint_info info;
    assert_true(carom_joint_get(carom_scene_world(scene), joint, &info, NULL));
    return info;
}

static void check_bodies(const carom_scene *scene) {
    const carom_entity_info ball = entity_named(scene, "ball");
    assert_vec3_near(ball.body.pose.position, v3(1, 2, 3), 0);
    assert_near(ball.body.pose.rotation.z, 0.6, 1e-6);
    assert_vec3_near(ball.body.velocity, v3(4, 5, 6), 0);
    assert_vec3_near(ball.body.angular_velocity, v3(7, 8, 9), 0);
    assert_true(ball.body.mass.mass == 2.5f && ball.body.charge == -6);
    assert_true(ball.body.material.friction == 0.1f && ball.body.material.restitution == 0.2f);
    assert_true(ball.body.material.rolling_resistance == 0.03f);
    assert_true(ball.body.damping.linear == 0.4f && ball.body.damping.angular == 0.5f);
    assert_true(ball.body.filter.layers == 5 && ball.body.filter.mask == 0xFFFFFFFDu);
    assert_vec3_near(ball.color, v3(0.1f, 0.2f, 0.3f), 0);

    const carom_entity_info drum = entity_named(scene, "drum");
    assert_vec3_near(drum.body.center, v3(-12, 0.4f, 0), 1e-6);
    assert_vec3_near(drum.body.mass.inertia.col[1], v3(0, 0.12f, 0), 1e-6);
    assert_near(entity_named(scene, "crate").body.mass.mass, 1000, 0.1); /* 1 x 0.5 x 2 m of water */
    assert_true(entity_named(scene, "ground").hidden);
    assert_true(entity_named(scene, "").body.sensor);
    assert_int_equal(entity_named(scene, "lift").body.type, CAROM_BODY_KINEMATIC);
}

static void check_joints(const carom_scene *scene) {
    assert_true(joint_at(scene, 0).twist.enabled && joint_at(scene, 0).twist.high == 0.25f);
    assert_true(joint_at(scene, 1).motor.speed == 8 && joint_at(scene, 1).motor.max_force == 5000);
    assert_vec3_near(joint_at(scene, 1).axis, v3_scale(v3(1, 2, 3), 1 / sqrtf(14)), 1e-5);
    assert_true(joint_at(scene, 2).limits.low == -1 && joint_at(scene, 2).motor.max_force == 900);
    assert_true(joint_at(scene, 3).collide && joint_at(scene, 3).break_force == 10);
    assert_near(joint_at(scene, 4).length, sqrt(5), 1e-5);
    const carom_joint_info spring = joint_at(scene, 5);
    assert_true(spring.length == 1.5f && spring.stiffness == 800 && spring.damping == 20);
}

static void check_looks(const carom_scene *scene) {
    carom_instance_desc look;
    assert_int_equal(carom_scene_instance_count(scene), 3);
    assert_true(carom_scene_get_instance(scene, entity_named(scene, "crate").instance, &look, NULL));
    assert_true(look.tinted && look.bounds == CAROM_REGION_SPHERE && look.scale.z == 2);
    assert_true(carom_scene_get_instance(scene, entity_named(scene, "drum").instance, &look, NULL));
    assert_true(!look.tinted && look.pose.position.x == -0.25f && look.scale.z == 0.5f);
    size_t count;
    const carom_lamp *lamp = carom_scene_lamps(scene, &count);
    assert_true(count == 1 && lamp->intensity == 7 && lamp->range == 8 && lamp->color.z == 0.25f);
    assert_true(carom_scene_viewpoint(scene)->field_of_view == 0.75f);
}

static void check_everything(const carom_scene *scene) {
    const carom_world *world = carom_scene_world(scene);
    const carom_settings settings = carom_world_settings(world);
    assert_true(settings.gravity.y == -9 && settings.timestep == 0.01f && !settings.sleep && settings.substeps == 6);
    assert_true(settings.bounce_speed == 0.3f && settings.hit_speed == 0.7f);
    assert_ptr_equal(settings.integrator, &carom_rk4);
    carom_force force = carom_force_next(world, carom_force_next(world, (carom_force){0}));
    assert_ptr_equal(carom_force_type_of(world, force), &carom_force_magnetic);
    const carom_attractor *attractor = carom_force_parameters(world, carom_force_next(world, force));
    assert_true(attractor->position.y == 40 && attractor->strength == 30);
    check_bodies(scene);
    check_joints(scene);
    check_looks(scene);
}

static void every_key_reaches_the_scene_and_survives_saving(void **state) {
    (void)state;
    carom_scene *scene = load_everything();
    check_everything(scene);
    save_to(scene, "saved.json");
    carom_scene *again = scene_at("saved.json");
    check_everything(again);
    save_to(again, "saved again.json");
    assert_string_equal(file_text("saved again.json"), file_text("saved.json"));
    carom_scene_destroy(scene);
    carom_scene_destroy(again);
}

static void a_scene_saved_before_its_first_step_runs_the_same(void **state) {
    (void)state;
    carom_scene *scene = load_everything();
    save_to(scene, "saved.json");
    carom_scene *again = scene_at("saved.json");
    for (int step = 0; step < 150; step++) {
        assert_int_equal(hash_of(again), hash_of(scene));
        take_steps(scene, 1);
        take_steps(again, 1);
    }
    carom_scene_destroy(scene);
    carom_scene_destroy(again);
}

static void joints_that_have_moved_keep_their_zero(void **state) {
    (void)state;
    carom_scene *scene = load_everything();
    take_steps(scene, 100);
    save_to(scene, "saved.json");
    carom_scene *again = scene_at("saved.json");
    assert_near(joint_at(again, 1).position, 8, 0.2); /* 8 rad/s for 1 s: more than a turn */
    assert_true(joint_at(again, 3).broken);
    take_steps(again, 100);
    assert_near(joint_at(again, 1).position, 10, 0.02);
    assert_near(entity_named(again, "shuttle").body.pose.position.x, 10.5, 0.01);
    carom_scene_destroy(scene);
    carom_scene_destroy(again);
}

static void a_scene_built_in_code_gets_the_names_that_a_file_needs(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    carom_world *world = carom_scene_world(scene);
    carom_shape *shape = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = 1}, NULL);
    const char *const names[] = {"shot", "shot", "shot-1", NULL, "say \"%n\"\\\n"};
    carom_body bodies[5];
    for (int i = 0; i < 5; i++) {
        const carom_entity_desc desc = {.body = {.shape = shape, .name = names[i], .position = v3(3 * (float)i, 0, 0)}};
        bodies[i] = carom_scene_add_entity(scene, &desc, NULL);
    }
    carom_shape_release(shape);
    carom_joint_create(world, &(carom_joint_desc){.type = CAROM_JOINT_FIXED, .a = bodies[1], .b = bodies[3]}, NULL);
    assert_true(carom_body_set_mass(world, bodies[2], 7, NULL));

    save_to(scene, "saved.json");
    carom_scene *again = scene_at("saved.json");
    assert_int_equal(carom_scene_entity_count(again), 5);
    assert_near(entity_named(again, "shot").body.center.x, 0, 0);
    assert_near(entity_named(again, "shot-1").body.mass.mass, 7, 0);
    assert_near(entity_named(again, names[4]).body.center.x, 12, 0);
    assert_near(carom_body_pose(carom_scene_world(again), joint_at(again, 0).a).position.x, 3, 0);
    assert_near(carom_body_pose(carom_scene_world(again), joint_at(again, 0).b).position.x, 9, 0);
    carom_scene_destroy(scene);
    carom_scene_destroy(again);
}

static void a_file_from_windows_loads_and_its_paths_follow_it(void **state) {
    (void)state;
    put_folder("Mes modèles");
    put_folder("scènes");
    put_folder("scènes/été");
    put_cube_model("Mes modèles/椅子 2.obj");
    put_json("scènes/A.JSON", "\xEF\xBB\xBF{\r\n'models': [{'file': '..\\\\Mes modèles\\\\椅子 2.obj'}]\r\n}\r\n");
    carom_scene *scene = scene_at("scènes/A.JSON");
    save_to(scene, "scènes/été/椅子.json");
    assert_mentions(file_text("scènes/été/椅子.json"), "\"../../Mes modèles/椅子 2.obj\"");
    save_to(scene, "Mes modèles/beside.json");
    assert_mentions(file_text("Mes modèles/beside.json"), "\"椅子 2.obj\"");
    carom_scene_destroy(scene);
    carom_scene_destroy(scene_at("scènes/été/椅子.json"));
}

static void count_warning(const char *message, void *count) {
    assert_mentions(message, "gone.mtl");
    ++*(int *)count;
}

static void a_missing_material_file_is_one_warning(void **state) {
    (void)state;
    put_file("bare.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n");
    put_json("scene.json", "{'models': [{'file': 'bare.obj'}, {'file': 'bare.obj'}]}");
    int warnings = 0;
    const carom_scene_desc desc = {.warn = count_warning, .user = &warnings};
    carom_scene *scene = carom_scene_load("scene.json", &desc, NULL);
    assert_int_equal(carom_scene_instance_count(scene), 2);
    assert_int_equal(warnings, 1);
    carom_scene_destroy(scene);
}

static void a_decimal_comma_locale_changes_no_byte(void **state) {
    (void)state;
    carom_scene *scene = load_everything();
    save_to(scene, "plain.json");
    carom_scene_destroy(scene);

    assert_int_equal(shell("localedef -i de_DE -f ISO-8859-1 ./de_DE"), 0);
    setenv("LOCPATH", getenv("DESK"), 1);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
    scene = scene_at("everything.json");
    save_to(scene, "german.json");
    const float mass = entity_named(scene, "ball").body.mass.mass;
    carom_scene_destroy(scene);
    setlocale(LC_NUMERIC, "C");

    assert_near(mass, 2.5, 0);
    assert_string_equal(file_text("german.json"), file_text("plain.json"));
}

static void floats_are_written_short_and_read_back_exactly(void **state) {
    (void)state;
    assert_string_equal(carom_format_float(0.1f).text, "0.1");
    assert_string_equal(carom_format_float(-9.81f).text, "-9.81");
    assert_string_equal(carom_format_float(1200).text, "1200");
    assert_string_equal(carom_format_float(1.0f / 3).text, "0.33333334");
    assert_string_equal(carom_format_float(-0.0f).text, "-0.0");
    random_source random = {1};
    for (int i = 0; i < 50000; i++) {
        const uint32_t bits = random_below(&random, 1u << 16) << 16 | random_below(&random, 1u << 16);
        float number;
        memcpy(&number, &bits, sizeof number);
        if (isfinite(number)) assert_true((float)strtod(carom_format_float(number).text, NULL) == number);
    }
}

static void a_save_that_fails_leaves_the_old_file_and_nothing_else(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    carom_settings settings = carom_default_settings();
    carom_integrator own = carom_verlet;
    own.name = "leapfrog";
    settings.integrator = &own;
    assert_true(carom_world_set_settings(carom_scene_world(scene), &settings, NULL));

    carom_error error;
    assert_false(carom_scene_save(scene, "scene.json", &error));
    assert_mentions(error.message, "leapfrog");
    assert_false(carom_scene_save(scene, "nowhere/scene.json", &error));
    assert_mentions(error.message, "nowhere/scene.json: cannot write it: No such file");
    assert_string_equal(file_text("scene.json"), "{}");
    assert_int_equal(count_files("."), 1);
    carom_scene_destroy(scene);
}

/* To the program, a limit on the size of files is a disk with that much room. */
static bool save_with_room(const carom_scene *scene, rlim_t bytes, carom_error *error) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max}), 0);
    const bool saved = carom_scene_save(scene, "work.json", error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return saved;
}

static void a_disk_that_fills_anywhere_in_a_save_loses_nothing(void **state) {
    (void)state;
    carom_scene *scene = load_everything();
    save_to(scene, "whole.json");
    const char *whole = file_text("whole.json");
    put_file("work.json", "yesterday's work");
    const size_t files = count_files(".");

    (void)signal(SIGXFSZ, SIG_IGN);
    carom_error error;
    for (size_t short_by = 1; short_by <= strlen(whole); short_by += 500) {
        assert_false(save_with_room(scene, strlen(whole) - short_by, &error));
        assert_mentions(error.message, "work.json: cannot write it: File too large");
        assert_string_equal(file_text("work.json"), "yesterday's work");
        assert_int_equal(count_files("."), files);
    }
    assert_true(save_with_room(scene, strlen(whole), &error));
    assert_string_equal(file_text("work.json"), whole);
    carom_scene_destroy(scene);
}

static void saving_keeps_links_and_permissions(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    assert_int_equal(shell("chmod 640 scene.json && ln -s scene.json link.json"), 0);
    save_to(scene, "link.json");
    assert_mentions(file_text("scene.json"), "carom-scene");
    struct stat status;
    assert_true(lstat("link.json", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("scene.json", &status) == 0 && (status.st_mode & 0777) == 0640);
    carom_scene_destroy(scene);
}

static void saving_keeps_an_up_axis_a_collider_and_an_index(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_scene *scene = scene_from(
        "{'format': 'carom-scene', 'version': 1, 'bodies': ["
        "{'type': 'static', 'shape': {'type': 'model', 'file': 'cube.obj', 'collider': 'mesh', 'index': 'octree'}},"
        "{'position': [0, 1, 1], 'shape': {'type': 'model', 'file': 'cube.obj', 'collider': 'obb', 'up': 'z'}}]}");
    save_to(scene, "saved.json");
    assert_mentions(file_text("saved.json"), "\"index\": \"octree\"");
    assert_mentions(file_text("saved.json"), "\"up\": \"z\"");
    carom_scene *again = scene_at("saved.json");
    take_steps(scene, 30);
    take_steps(again, 30);
    assert_true(hash_of(scene) == hash_of(again));
    carom_scene_destroy(scene);
    carom_scene_destroy(again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(every_key_reaches_the_scene_and_survives_saving),
        desk_test(a_scene_saved_before_its_first_step_runs_the_same),
        desk_test(joints_that_have_moved_keep_their_zero),
        desk_test(a_scene_built_in_code_gets_the_names_that_a_file_needs),
        desk_test(a_file_from_windows_loads_and_its_paths_follow_it),
        desk_test(a_missing_material_file_is_one_warning),
        desk_test(a_decimal_comma_locale_changes_no_byte),
        cmocka_unit_test(floats_are_written_short_and_read_back_exactly),
        desk_test(a_save_that_fails_leaves_the_old_file_and_nothing_else),
        desk_test(a_disk_that_fills_anywhere_in_a_save_loses_nothing),
        desk_test(saving_keeps_links_and_permissions),
        desk_test(saving_keeps_an_up_axis_a_collider_and_an_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
