/* Entities, instances and lamps, through the API. */
#include "geometry/vector.h"
#include "scene/desk.h"

static carom_body add_ball(carom_scene *scene, carom_body_desc body, bool hidden) {
    body.shape = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = 0.5f}, NULL);
    const carom_body entity = carom_scene_add_entity(scene, &(carom_entity_desc){.body = body, .hidden = hidden}, NULL);
    carom_shape_release(body.shape);
    assert_int_not_equal(entity.generation, 0);
    return entity;
}

static const carom_model *cube_in(carom_scene *scene) {
    put_cube_model("cube.obj");
    const carom_model *model = carom_scene_load_model(scene, "cube.obj", NULL);
    assert_non_null(model);
    return model;
}

static carom_drawable only_drawable(const carom_scene *scene, float blend) {
    carom_drawable drawable;
    size_t cursor = 0;
    assert_true(carom_scene_next_drawable(scene, &cursor, blend, &drawable));
    assert_false(carom_scene_next_drawable(scene, &cursor, blend, &(carom_drawable){0}));
    return drawable;
}

static void entities_and_instances_are_held_apart(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    const carom_model *model = cube_in(scene);
    const carom_body wall = add_ball(scene, (carom_body_desc){.position = {{0, 50, 0}}}, true);
    const carom_body crate = add_ball(scene, (carom_body_desc){0}, false);
    carom_scene_add_instance(scene, &(carom_instance_desc){.model = model, .body = crate}, NULL);
    carom_scene_add_instance(scene, &(carom_instance_desc){.model = model, .pose.position = {{4, 0, 0}}}, NULL);
    assert_int_equal(carom_scene_entity_count(scene), 2);
    assert_int_equal(carom_scene_instance_count(scene), 2);

    size_t count = 0;
    carom_drawable drawable;
    for (size_t cursor = 0; carom_scene_next_drawable(scene, &cursor, 1, &drawable); count++) {
        assert_int_equal(drawable.hidden, carom_body_equal(drawable.body, wall));
        assert_ptr_equal(drawable.model, drawable.hidden ? NULL : model);
    }
    assert_int_equal(count, 3);
    carom_aabb bounds;
    assert_true(carom_scene_bounds(scene, &bounds));
    assert_vec3_near(bounds.min, v3(0, 0, 0), 1e-5);
    assert_vec3_near(bounds.max, v3(5, 1, 1), 1e-5);

    assert_true(carom_scene_remove_entity(scene, crate, NULL));
    assert_int_equal(carom_scene_instance_count(scene), 1);
    assert_int_equal(carom_body_count(carom_scene_world(scene)), 1);
    carom_scene_destroy(scene);
}

static void stale_handles_are_refused_after_their_slots_are_reused(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    const carom_instance_desc desc = {.model = cube_in(scene)};
    const carom_instance instance = carom_scene_add_instance(scene, &desc, NULL);
    const carom_body entity = add_ball(scene, (carom_body_desc){0}, false);
    assert_true(carom_scene_instance_exists(scene, instance));
    assert_true(carom_scene_remove_instance(scene, instance, NULL));
    assert_false(carom_scene_instance_exists(scene, instance));
    assert_true(carom_scene_remove_entity(scene, entity, NULL));
    take_steps(scene, 1);
    assert_int_equal(carom_scene_add_instance(scene, &desc, NULL).slot, instance.slot);
    add_ball(scene, (carom_body_desc){0}, false);

    carom_error error;
    assert_false(carom_scene_remove_instance(scene, instance, &error));
    assert_int_equal(error.status, CAROM_ERROR_STALE);
    assert_false(carom_scene_remove_entity(scene, entity, NULL));
    assert_false(carom_scene_get_instance(scene, (carom_instance){0}, &(carom_instance_desc){0}, NULL));
    const carom_instance_desc rider = {.model = desc.model, .body = entity};
    assert_int_equal(carom_scene_add_instance(scene, &rider, NULL).generation, 0);
    assert_int_equal(carom_scene_instance_count(scene), 1);
    assert_int_equal(carom_scene_entity_count(scene), 1);
    carom_scene_destroy(scene);
}

static void entities_stay_in_order_of_creation(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    random_source random = {7};
    carom_body expected[200];
    uint32_t count = 0;
    for (int round = 0; round < 200; round++) {
        if (count > 0 && random_below(&random, 5) < 2) {
            const uint32_t victim = random_below(&random, count--);
            assert_true(carom_scene_remove_entity(scene, expected[victim], NULL));
            for (uint32_t i = victim; i < count; i++) {
                expected[i] = expected[i + 1];
            }
            take_steps(scene, 1);
        } else {
            expected[count++] = add_ball(scene, (carom_body_desc){.position = v3(2 * (float)round, 0, 0)}, false);
        }
        carom_body body = {0};
        for (uint32_t i = 0; i < count; i++) {
            body = carom_scene_next_entity(scene, body);
            assert_true(carom_body_equal(body, expected[i]));
        }
        assert_int_equal(carom_scene_next_entity(scene, body).generation, 0);
    }
    carom_scene_destroy(scene);
}

static void a_carried_model_is_drawn_between_the_last_two_steps(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{'world': {'gravity': [0, 0, 0], 'timestep': 0.1}}");
    const carom_body body =
        add_ball(scene, (carom_body_desc){.velocity = {{10, 0, 0}}, .angular_velocity = {{0, 0, 2}}}, false);
    const carom_instance_desc desc = {.model = cube_in(scene), .body = body, .pose.position = {{0, 1, 0}}};
    carom_scene_add_instance(scene, &desc, NULL);
    take_steps(scene, 1);
    carom_scene_keep_poses(scene);
    take_steps(scene, 1);

    for (int quarter = 0; quarter <= 4; quarter++) {
        const float blend = (float)quarter / 4;
        const float time = 0.1f * (1 + blend);
        const vec3s expected = v3(10 * time - sinf(2 * time), cosf(2 * time), 0);
        assert_vec3_near(only_drawable(scene, blend).pose.position, expected, 1e-3);
    }
    carom_scene_destroy(scene);
}

static void a_reset_undoes_steps_and_edits_as_often_as_asked(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_scene *scene = scene_from("{'bodies': [{'shape': {'type': 'model', 'file': 'cube.obj'}}], 'lamps': [{}]}");
    assert_false(carom_scene_reset(scene, NULL));
    assert_true(carom_scene_mark_start(scene, NULL));
    const carom_body cube = carom_scene_next_entity(scene, (carom_body){0});
    take_steps(scene, 20);
    const uint64_t later = hash_of(scene);

    for (int round = 0; round < 2; round++) {
        assert_true(carom_scene_remove_entity(scene, cube, NULL));
        assert_true(carom_scene_remove_lamp(scene, 0, NULL));
        add_ball(scene, (carom_body_desc){0}, false);
        assert_true(carom_scene_reset(scene, NULL));
        assert_non_null(only_drawable(scene, 0).model);
        assert_vec3_near(only_drawable(scene, 0).pose.position, v3_zero(), 0);
        take_steps(scene, 20);
        assert_int_equal(hash_of(scene), later);
    }
    carom_scene_destroy(scene);
}

static void a_model_file_is_loaded_once_however_it_is_spelled(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{}");
    put_folder("aside");
    const carom_model *model = cube_in(scene);
    assert_ptr_equal(carom_scene_load_model(scene, "aside/../cube.obj", NULL), model);
    carom_scene_destroy(scene);
}

static void a_lone_model_of_any_size_is_shown_where_it_is(void **state) {
    (void)state;
    static const struct {
        const char *text;
        float size;
    } models[] = {
        {"v 0 0 0\nv 1e-6 0 0\nv 0 1e-6 1e-6\nf 1 2 3\n", 1e-6f},
        {"v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n", 1},
        {"v 0 0 0\nv 1e7 0 0\nv 0 1e7 1e7\nf 1 2 3\n", 1e7f},
    };
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        put_file("model.obj", models[i].text);
        carom_scene *scene = scene_at("model.obj");
        take_steps(scene, 3);
        carom_aabb bounds;
        assert_true(carom_scene_bounds(scene, &bounds));
        assert_vec3_near(bounds.max, v3_all(models[i].size), 1e-4f * models[i].size);
        assert_int_equal(carom_scene_instance_count(scene), 1);
        carom_scene_destroy(scene);
    }
}

static void balls_land_on_a_lone_model_and_beside_it(void **state) {
    (void)state;
    put_cube_model("cube.obj");
    carom_scene *scene = scene_at("cube.obj");
    add_ball(scene, (carom_body_desc){.name = "on", .position = {{0.5f, 2, 0.5f}}}, false);
    add_ball(scene, (carom_body_desc){.name = "beside", .position = {{5, 2, 0}}}, false);
    take_steps(scene, 90);
    assert_near(entity_named(scene, "on").body.center.y, 1.5, 0.01);
    assert_near(entity_named(scene, "beside").body.center.y, 0.5, 0.01);
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(entities_and_instances_are_held_apart),
        desk_test(stale_handles_are_refused_after_their_slots_are_reused),
        desk_test(entities_stay_in_order_of_creation),
        desk_test(a_carried_model_is_drawn_between_the_last_two_steps),
        desk_test(a_reset_undoes_steps_and_edits_as_often_as_asked),
        desk_test(a_model_file_is_loaded_once_however_it_is_spelled),
        desk_test(a_lone_model_of_any_size_is_shown_where_it_is),
        desk_test(balls_land_on_a_lone_model_and_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
