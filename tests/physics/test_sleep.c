#include "physics/fixture.h"

static void boxes_fall_at_once_when_their_shelf_is_removed_moved_shrunk_or_masked(void **state) {
    (void)state;
    carom_shape *stub = sample_box(v3_all(0.1f));
    for (int change = 0; change < 4; change++) {
        carom_world *world = default_world();
        const carom_body shelf = add_static_box(world, v3(8, 0.2f, 1), v3(0, 1.9f, 0));
        carom_body boxes[3];
        for (int i = 0; i < 3; i++) {
            boxes[i] = add_cube(world, 0.5f, v3(1 + (float)i, 2.25f, 0));
        }
        run_seconds(world, 1);
        assert_int_equal(carom_world_stats(world).awake_bodies, 0);
        if (change == 0) carom_body_remove(world, shelf, NULL);
        if (change == 1) carom_body_set_pose(world, shelf, (carom_pose){0}, NULL);
        if (change == 2) carom_body_set_shape(world, shelf, stub, NULL);
        if (change == 3) carom_body_set_filter(world, shelf, (carom_filter){1, 2}, NULL);
        run_steps(world, 1);
        assert_int_equal(count_events(world, CAROM_EVENT_CONTACT_END), 3);
        for (int i = 0; i < 3; i++) {
            assert_near(carom_body_velocity(world, boxes[i]).y, -GRAVITY * TIMESTEP, 1e-4);
        }
        carom_world_destroy(world);
    }
    carom_shape_release(stub);
}

static void a_stack_on_the_verge_of_sleep_falls_when_its_floor_goes(void **state) {
    (void)state;
    carom_settings settings = carom_default_settings();
    settings.timestep = 0.001f;
    carom_world *world = world_with(settings);
    const carom_body floor = add_floor(world);
    const carom_body box = add_cube(world, 1, v3(0, 0.5f, 0));
    add_cube(world, 1, v3(0, 1.5f, 0));
    carom_snapshot *verge = NULL;
    for (int step = 0; step < 2000 && !carom_body_asleep(world, box); step++) {
        carom_snapshot_destroy(verge);
        verge = carom_snapshot_take(world, NULL);
        run_steps(world, 1);
    }
    assert_true(carom_body_asleep(world, box));
    assert_true(carom_snapshot_restore(verge, world, NULL) && carom_body_remove(world, floor, NULL));
    run_seconds(world, 0.1f);
    assert_near(carom_body_velocity(world, box).y, -0.1 * GRAVITY, 0.02);
    carom_snapshot_destroy(verge);
    carom_world_destroy(world);
}

static void a_slow_kinematic_body_carries_its_load(void **state) {
    add_body(*state, (carom_body_desc){sample_box(v3(4, 1, 4)), CAROM_BODY_KINEMATIC, .velocity = {{0.002f, 0, 0}}});
    const carom_body load = add_cube(*state, 1, v3(0, 1, 0));
    run_seconds(*state, 10);
    assert_near(position_of(*state, load).x, 0.02, 5e-4);
}

static float contact_force_on(const carom_world *world, carom_body body) {
    carom_contact contacts[4];
    assert_int_equal(carom_body_contacts(world, body, contacts, 4), 4);
    float force = 0;
    for (int i = 0; i < 4; i++) {
        assert_vec3_near(contacts[i].normal, v3(0, 1, 0), 1e-4);
        force += contacts[i].force;
    }
    return force;
}

static void sleepers_keep_their_contact_and_joint_forces(void **state) {
    carom_world *world = *state;
    const carom_body floor = add_floor(world);
    const carom_body box = add_cube(world, 1, v3(0, 0.5f, 0));
    const carom_body bob = add_cube(world, 1, v3(5, 3, 0));
    const carom_joint joint = add_joint(world, (carom_joint_desc){CAROM_JOINT_BALL, floor, bob, .anchor = {{5, 4, 0}}});
    run_seconds(world, 2);
    assert_true(carom_body_asleep(world, box) && carom_body_asleep(world, bob));
    assert_near(contact_force_on(world, box), 1000 * GRAVITY, 50);
    assert_near(joint_info(world, joint).force, 1000 * GRAVITY, 50);

    carom_settings settings = carom_world_settings(world);
    settings.timestep /= 2;
    assert_true(carom_world_set_settings(world, &settings, NULL));
    run_seconds(world, 2);
    assert_near(contact_force_on(world, box), 1000 * GRAVITY, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_fall_at_once_when_their_shelf_is_removed_moved_shrunk_or_masked),
        cmocka_unit_test(a_stack_on_the_verge_of_sleep_falls_when_its_floor_goes),
        world_test(a_slow_kinematic_body_carries_its_load),
        world_test(sleepers_keep_their_contact_and_joint_forces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
