#include <cglm/struct/vec3.h>

#include "app/window/sandbox/tools/drag.h"
#include "support/check.h"

static const vec3s AHEAD = {{0, 0, -1}};

static carom_body add_box(carom_scene *scene, vec3s size, carom_entity_desc entity) {
    entity.body.shape = carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = size}, NULL);
    const carom_body body = carom_scene_add_entity(scene, &entity, NULL);
    carom_shape_release(entity.body.shape);
    assert_true(carom_body_exists(carom_scene_world(scene), body));
    return body;
}

static carom_scene *create_scene(void) {
    return carom_scene_create(&(carom_scene_desc){.threads = 1}, NULL);
}

static void pull_one_step(const carom_drag *drag, carom_scene *scene) {
    assert_true(carom_drag_pull(drag, carom_scene_world(scene), NULL));
    assert_true(carom_scene_step(scene, NULL));
}

/* Grabs a plank near its corner, and carries it five lengths against gravity. */
static void carry_plank(float length, float mass, float timestep) {
    carom_scene *scene = create_scene();
    carom_world *world = carom_scene_world(scene);
    carom_settings settings = carom_default_settings();
    settings.timestep = timestep;
    assert_true(carom_world_set_settings(world, &settings, NULL));
    add_box(scene, (vec3s){{length, 0.3f * length, 0.1f * length}}, (carom_entity_desc){.body.mass = mass});

    const carom_sightline line = {{{0.45f * length, 0.1f * length, 3 * length}}, AHEAD, 10 * length};
    carom_drag drag = carom_drag_grab(scene, line, AHEAD);
    assert_true(carom_drag_holding(&drag, world));
    drag.target = glms_vec3_muladds((vec3s){{3, 4, 0}}, length, drag.target);
    for (int i = 0; i < (int)(8 / timestep); i++) {
        pull_one_step(&drag, scene);
        assert_below(carom_drag_point(&drag, world).y, drag.target.y + 0.5f * length);
    }
    assert_vec3_near(carom_drag_point(&drag, world), drag.target, 0.03 * length);
    assert_below(glms_vec3_norm(carom_body_angular_velocity(world, drag.body)), 0.5);
    carom_scene_destroy(scene);
}

static void any_body_follows_and_comes_to_rest(void **state) {
    (void)state;
    carry_plank(0.01f, 1e-4f, 1.0f / 60);
    carry_plank(1, 0.01f, 1.0f / 60);
    carry_plank(1, 1e5f, 1.0f / 60);
    carry_plank(20, 4e4f, 1.0f / 60);
    carry_plank(1, 10, 1.0f / 15);
    carry_plank(1, 10, 1.0f / 240);
}

static void a_ragdoll_hangs_calmly_from_any_limb(void **state) {
    (void)state;
    const vec2s limbs[] = {{{0, 4.3f}}, {{0.1f, 4}}, {{0.7f, 4.1f}}, {{-0.1f, 2.8f}}}; /* head, chest, forearm, shin */
    for (size_t i = 0; i < sizeof limbs / sizeof *limbs; i++) {
        carom_scene *scene =
            carom_scene_load(CAROM_TEST_ASSETS "/ragdoll.json", &(carom_scene_desc){.threads = 1}, NULL);
        const carom_world *world = carom_scene_world(scene);
        carom_drag drag = carom_drag_grab(scene, (carom_sightline){{{limbs[i].x, limbs[i].y, 5}}, AHEAD, 10}, AHEAD);
        assert_true(carom_drag_holding(&drag, world));
        drag.target = (vec3s){{3, 6, 0}};
        for (int step = 0; step < 15 * 60; step++) {
            pull_one_step(&drag, scene);
        }
        /* It may still swing, but a pull that was too stiff would shake the limb at every step. */
        for (int step = 0; step < 60; step++) {
            const vec3s velocity = carom_body_velocity(world, drag.body);
            pull_one_step(&drag, scene);
            assert_vec3_near(carom_body_velocity(world, drag.body), velocity, 9.81 / 60);
            assert_vec3_near(carom_drag_point(&drag, world), drag.target, 1);
        }
        carom_scene_destroy(scene);
    }
}

static void a_wall_stops_the_pull(void **state) {
    (void)state;
    carom_scene *scene = create_scene();
    const carom_body box = add_box(scene, glms_vec3_one(), (carom_entity_desc){0});
    add_box(scene, (vec3s){{0.2f, 50, 50}}, (carom_entity_desc){.body = {.type = CAROM_BODY_STATIC, .position.x = 3}});
    carom_drag drag = carom_drag_grab(scene, (carom_sightline){{{0, 0, 5}}, AHEAD, 10}, AHEAD);
    drag.target.x = 1000;
    for (int i = 0; i < 120; i++) {
        pull_one_step(&drag, scene);
        assert_below(carom_body_pose(carom_scene_world(scene), box).position.x, 2.5);
    }
    assert_above(carom_body_pose(carom_scene_world(scene), box).position.x, 2);
    carom_scene_destroy(scene);
}

static void it_reaches_through_invisible_walls_but_not_visible_ones(void **state) {
    (void)state;
    carom_scene *scene = create_scene();
    const vec3s wall = {{4, 4, 1}};
    const carom_body box = add_box(scene, glms_vec3_one(), (carom_entity_desc){0});
    for (int i = 0; i < 3; i++) { /* each overlaps the next */
        const carom_body_desc body = {.type = CAROM_BODY_STATIC, .position.z = 3 + 0.4f * (float)i};
        add_box(scene, wall, (carom_entity_desc){.body = body, .hidden = true});
    }
    const carom_sightline line = {{{0, 0, 10}}, AHEAD, 2000};
    const carom_drag drag = carom_drag_grab(scene, line, AHEAD);
    assert_true(carom_body_equal(drag.body, box));
    assert_near(drag.depth, 9.5, 1e-3);

    add_box(scene, wall, (carom_entity_desc){.body = {.type = CAROM_BODY_STATIC, .position.z = 7}});
    const carom_drag blocked = carom_drag_grab(scene, line, AHEAD);
    assert_false(carom_drag_holding(&blocked, carom_scene_world(scene)));
    carom_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_body_follows_and_comes_to_rest),
        cmocka_unit_test(a_ragdoll_hangs_calmly_from_any_limb),
        cmocka_unit_test(a_wall_stops_the_pull),
        cmocka_unit_test(it_reaches_through_invisible_walls_but_not_visible_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
