/* The host's allocator, and what happens when it refuses. */
#include "physics/fairground.h"

static carom_world *metered_world(memory_meter *meter, uint32_t threads, carom_error *error) {
    const carom_allocator allocator = metered_allocator(meter);
    return carom_world_create(&(carom_world_desc){.threads = threads, .allocator = &allocator}, error);
}

static void assert_all_given_back(const memory_meter *meter) {
    assert_int_equal(meter->blocks, 0);
    assert_int_equal(meter->bytes, 0);
}

static void a_world_that_cannot_be_made_holds_nothing(void **state) {
    (void)state;
    for (size_t refuse = 1;; refuse++) {
        memory_meter meter = {.refuse = refuse};
        carom_error error;
        carom_world *world = metered_world(&meter, 3, &error);
        const bool made = world != NULL;
        carom_world_destroy(world);
        assert_all_given_back(&meter);
        assert_int_equal(made, meter.requests < refuse);
        if (made) break;
        assert_int_equal(error.status, CAROM_ERROR_MEMORY);
    }
}

/* Two worlds are given the same calls. One has all the memory that it wants. */
typedef struct twins {
    carom_world *fed, *starved;
    memory_meter meter;
    size_t refusals;
} twins;

typedef bool call(carom_world *world, uint64_t seed, carom_error *error);

static bool step(carom_world *world, uint64_t seed, carom_error *error) {
    (void)seed;
    return carom_world_step(world, error);
}

static bool take_and_restore(carom_world *world, uint64_t seed, carom_error *error) {
    (void)seed;
    carom_snapshot *snapshot = carom_snapshot_take(world, error);
    const bool restored = snapshot && carom_snapshot_restore(snapshot, world, error);
    carom_snapshot_destroy(snapshot);
    return restored;
}

/* Refuses each of a call's requests in turn, until it gets by. What a failed call has kept it does not ask for again,
 * so the count of requests to grant then starts afresh. */
static void call_both(twins *pair, call *function, uint64_t seed) {
    const bool accepted = function(pair->fed, seed, NULL);
    const uint64_t before = fingerprint(pair->starved);
    size_t most_held = pair->meter.bytes;
    for (size_t granted = 0;; granted++) {
        carom_error error = {0};
        pair->meter.refuse = pair->meter.requests + 1 + granted;
        const bool done = function(pair->starved, seed, &error);
        if (pair->meter.requests < pair->meter.refuse) {
            assert_int_equal(done, accepted);
            break;
        }
        pair->refusals++;
        assert_false(done);
        assert_int_equal(error.status, CAROM_ERROR_MEMORY);
        assert_mentions(error.message, "out of memory");
        assert_int_equal(fingerprint(pair->starved), before);
        if (pair->meter.bytes > most_held) {
            most_held = pair->meter.bytes;
            granted = 0;
        }
    }
    pair->meter.refuse = 0;
    assert_int_equal(fingerprint(pair->starved), fingerprint(pair->fed));
}

static void starve(twins *pair, uint64_t seed, int steps_between_edits) {
    for (int i = 0; i < FAIRGROUND_STEPS; i++) {
        if (i % steps_between_edits == 0) call_both(pair, edit_at_random, seed * 1000 + (uint64_t)i);
        call_both(pair, step, 0);

        /* This leaves the arrays with no room to spare, so that all must grow again. */
        if (i % 25 == 3) call_both(pair, take_and_restore, 0);
    }
    assert_true(pair->refusals > 50);
    carom_world_destroy(pair->fed);
    carom_world_destroy(pair->starved);
    assert_all_given_back(&pair->meter);
}

static void running_out_anywhere_in_a_busy_scene_loses_nothing(void **state) {
    (void)state;
    twins pair = {.fed = default_world()};
    pair.starved = metered_world(&pair.meter, 2, NULL);
    build_fairground(pair.fed);
    build_fairground(pair.starved);
    starve(&pair, 1, 10);
}

static void running_out_anywhere_while_building_loses_nothing(void **state) {
    (void)state;
    twins pair = {.fed = default_world()};
    pair.starved = metered_world(&pair.meter, 1, NULL);
    starve(&pair, 2, 1);
}

static void a_steady_step_allocates_nothing(void **state) {
    (void)state;
    memory_meter meter = {0};
    carom_world *world = metered_world(&meter, 2, NULL);
    carom_settings settings = carom_default_settings();
    settings.sleep = false;
    assert_true(carom_world_set_settings(world, &settings, NULL));
    const carom_body floor = add_floor(world);
    for (int i = 0; i < 100; i++) {
        const int row = i / 10;
        add_cube(world, 0.5f, v3((float)row, 0.25f + 0.5f * (float)(i % 5), (float)(i % 10 < 5)));
    }
    const carom_body wheel = add_cube(world, 1, v3(0, 3, 9));
    add_joint(world, (carom_joint_desc){CAROM_JOINT_HINGE, floor, wheel, v3(0, 3, 9), .axis = {{1, 0, 0}},
                                        .motor = {3, 1e4f}});
    carom_force_create(world, &carom_force_gravity, &(carom_gravity){{{0, -1, 0}}}, NULL);
    run_steps(world, 100);

    const size_t requests = meter.requests;
    run_steps(world, 200);
    assert_int_equal(meter.requests, requests);
    assert_int_equal(carom_world_stats(world).memory, meter.bytes);
    assert_true(carom_world_stats(world).peak_memory >= meter.bytes);
    carom_world_destroy(world);
    assert_all_given_back(&meter);
}

static void bodies_that_come_and_go_do_not_pile_up_memory(void **state) {
    carom_world *world = *state;
    add_floor(world);
    size_t early = 0;
    for (int i = 0; i < 400; i++) {
        const carom_body body =
            add_body(world, (carom_body_desc){sample_box(v3_all(1)), .name = "visitor", .position = {{0, 0.5f, 0}}});
        run_steps(world, i % 2 ? 40 : 1);
        assert_int_equal(carom_body_asleep(world, body), i % 2);
        assert_true(carom_body_remove(world, body, NULL));
        if (i == 100) early = carom_world_stats(world).memory;
    }
    assert_int_equal(carom_world_stats(world).memory, early);
}

static void a_snapshot_reports_what_it_holds_and_outlives_its_world(void **state) {
    memory_meter meter = {0};
    carom_world *world = metered_world(&meter, 1, NULL);
    build_fairground(world);
    run_steps(world, 5);
    const uint64_t print = fingerprint(world);
    const size_t before = meter.bytes;
    carom_snapshot *snapshot = carom_snapshot_take(world, NULL);
    assert_int_equal(carom_snapshot_size(snapshot), meter.bytes - before);
    carom_world_destroy(world);
    assert_true(carom_snapshot_restore(snapshot, *state, NULL));
    carom_snapshot_destroy(snapshot);
    assert_int_equal(fingerprint(*state), print);
    run_steps(*state, 5);

    /* A character's capsule is a shape that its first world allocated, and lasts as long as the character. */
    while (carom_character_count(*state) > 0) {
        assert_true(carom_body_remove(*state, carom_character_next(*state, (carom_body){0}), NULL));
    }
    run_steps(*state, 1);
    assert_all_given_back(&meter);
}

static size_t memory_with_balls(size_t reserved, int balls) {
    carom_world *world = default_world();
    assert_true(carom_world_reserve(world, reserved, 0, NULL));
    for (int i = 0; i < balls; i++) {
        add_ball(world, 0.25f, v3((float)i, 0, 0));
    }
    run_steps(world, 1);
    const size_t memory = carom_world_stats(world).memory;
    carom_world_destroy(world);
    return memory;
}

static void a_world_that_is_told_its_size_holds_less_and_can_still_grow(void **state) {
    (void)state;
    assert_true(memory_with_balls(500, 500) < memory_with_balls(0, 500));
    assert_true(memory_with_balls(500, 500) < memory_with_balls(500, 501));
}

static void reserving_too_much_is_refused_and_does_no_harm(void **state) {
    carom_error error;
    assert_false(carom_world_reserve(*state, SIZE_MAX, 0, &error));
    assert_false(carom_world_reserve(*state, 0, SIZE_MAX, &error));
    assert_mentions(error.message, "memory");
    add_ball(*state, 1, v3_zero());
    run_steps(*state, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_that_cannot_be_made_holds_nothing),
        cmocka_unit_test(running_out_anywhere_in_a_busy_scene_loses_nothing),
        cmocka_unit_test(running_out_anywhere_while_building_loses_nothing),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        world_test(bodies_that_come_and_go_do_not_pile_up_memory),
        world_test(a_snapshot_reports_what_it_holds_and_outlives_its_world),
        cmocka_unit_test(a_world_that_is_told_its_size_holds_less_and_can_still_grow),
        world_test(reserving_too_much_is_refused_and_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
