/* Making, finding and removing particles and sticks, and what is refused. */
#include <stdio.h>

#include "physics/structure/rig.h"

static void mistakes_are_refused_with_their_cause(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "mistakes");
    carom_error error;
    carom_particle_desc desc = carom_default_particle();
    desc.name = "knot";
    const carom_particle knot = rig_particle(desc);
    assert_int_equal(carom_particle_create(lab_world(), &desc, &error).generation, 0);
    assert_mentions(error.message, "particle \"knot\": that name is taken");
    desc.mass = -1;
    assert_false(carom_particle_set(lab_world(), knot, &desc, &error));
    assert_mentions(error.message, "mass is -1");

    assert_int_equal(carom_stick_create(lab_world(), &(carom_stick_desc){.a = knot, .b = knot}, &error).generation, 0);
    assert_mentions(error.message, "same particle");
    assert_int_equal(carom_stick_create(lab_world(), &(carom_stick_desc){.a = knot, .name = "tie"}, &error).generation,
                     0);
    assert_mentions(error.message, "stick \"tie\": b is no particle");
    assert_int_equal(carom_particle_count(lab_world()) + carom_stick_count(lab_world()), 1);
}

static void labels_follow_their_particles(void **state) {
    (void)state;
    enum { NAMES = 60 };
    random_source random = {2};
    carom_particle holders[NAMES] = {0};
    lab_begin((lab_setup){0}, "labels");
    for (int round = 0; round < 2000; round++) {
        const uint32_t index = random_below(&random, NAMES);
        const uint32_t other = random_below(&random, NAMES);
        char name[32];
        (void)snprintf(name, sizeof name, "n\xc5\x93ud %u", index);
        assert_true(carom_particle_equal(carom_particle_find(lab_world(), name), holders[index]));
        if (holders[index].generation != 0) {
            assert_true(carom_particle_remove(lab_world(), holders[index], NULL));
            holders[index] = (carom_particle){0};
        } else if (holders[other].generation != 0) {
            carom_particle_desc desc = rig_info(holders[other]).desc;
            desc.name = name;
            assert_true(carom_particle_set(lab_world(), holders[other], &desc, NULL));
            holders[index] = holders[other];
            holders[other] = (carom_particle){0};
        } else {
            holders[index] = rig_particle((carom_particle_desc){.name = name});
        }
    }
}

static void removing_a_particle_takes_its_sticks_and_its_cage(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "box");
    const carom_cage cage =
        carom_build_box(lab_world(), &(carom_box_desc){.build.name = "box", .size = v3_all(1)}, NULL);
    const carom_particle center = rig_named("box.8");
    assert_true(carom_particle_remove(lab_world(), center, NULL));
    assert_int_equal(carom_stick_count(lab_world()), 24);
    assert_false(carom_cage_exists(lab_world(), cage));
    assert_int_equal(carom_cage_count(lab_world()), 0);
    assert_int_equal(rig_point(v3_zero()).slot, center.slot);
    assert_false(carom_particle_exists(lab_world(), center));
}

static void removing_a_cage_leaves_its_particles(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "box");
    const carom_cage cage = carom_build_box(lab_world(), &(carom_box_desc){.size = v3_all(1)}, NULL);
    assert_true(carom_cage_remove(lab_world(), cage, NULL));
    assert_false(carom_cage_remove(lab_world(), cage, NULL));
    assert_int_equal(carom_cage_count(lab_world()), 0);
    assert_int_equal(carom_particle_count(lab_world()), CAROM_CAGE_PARTICLES);
}

static void sleepers_fall_when_their_shelf_goes(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++) {
        lab_begin((lab_setup){.sleep = true}, "way %d", way);
        const carom_body shelf = lab_fix(lab_box(4, 0.2f, 1), v3(0, -0.1f, 0), quat_identity());
        const carom_particle particle = rig_point(v3(1.5f, 0.05f, 0));
        lab_run(1);
        assert_true(rig_info(particle).asleep);
        if (way == 0) assert_true(carom_body_remove(lab_world(), shelf, NULL));
        if (way == 1) assert_true(carom_body_set_pose(lab_world(), shelf, (carom_pose){.position = v3(9, 0, 0)}, NULL));
        if (way == 2) assert_true(carom_body_set_shape(lab_world(), shelf, lab_box(1, 0.2f, 1), NULL));
        lab_step();
        lab_expect_share(rig_velocity(particle).y, -LAB_GRAVITY * LAB_STEP, 1e-3);
    }
}

static void coincident_charges_stay_finite(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "coincident");
    assert_int_not_equal(carom_force_create(lab_world(), &carom_force_magnetic, &(carom_magnetic){10}, NULL).generation,
                         0);
    const carom_particle first = rig_particle((carom_particle_desc){.charge = 1});
    rig_stick((carom_stick_desc){.a = first, .b = rig_particle((carom_particle_desc){.charge = 1}), .length = 1});
    rig_stick(
        (carom_stick_desc){.a = first, .b = rig_particle((carom_particle_desc){.charge = -1}), .compliance = 0.1f});
    lab_run(0.5f);
    lab_expect_below(rig_fastest(), 1e3);
}

static void a_step_that_overflows_changes_nothing(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "overflow");
    const carom_particle speck = rig_particle((carom_particle_desc){.name = "speck", .mass = 1e-12f});
    assert_true(carom_particle_add_force(lab_world(), speck, v3(1e12f, 0, 0), NULL));
    const uint64_t before = carom_world_hash(lab_world());
    carom_error error;
    assert_false(carom_world_step(lab_world(), &error));
    assert_mentions(error.message, "particle \"speck\"");
    assert_true(carom_world_hash(lab_world()) == before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(mistakes_are_refused_with_their_cause),
        lab_test(labels_follow_their_particles),
        lab_test(removing_a_particle_takes_its_sticks_and_its_cage),
        lab_test(removing_a_cage_leaves_its_particles),
        lab_test(sleepers_fall_when_their_shelf_goes),
        lab_test(coincident_charges_stay_finite),
        lab_test(a_step_that_overflows_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
