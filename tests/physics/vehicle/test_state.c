/* Vehicles and routes as part of a world's state. */
#include "physics/fixture.h"
#include "physics/vehicle/garage.h"

static const vec3s triangle[] = {{{0, 0, -10}}, {{20, 0, -10}}, {{0, 0, 10}}};

static void a_route_needs_two_different_points(void **state) {
    (void)state;
    begin_on_floor("bad routes");
    const carom_body car = add_car(0, 0, 0);
    hand_to_driver(car, triangle, 3);
    const vec3s same[] = {{{1, 2, 3}}, {{1, 2, 3}}, {{NAN, 0, 0}}};
    const char *const causes[] = {"empty", "one point", "the same", "a waypoint"};
    for (size_t count = 0; count < 4; count++) {
        carom_error error;
        assert_false(carom_route_set(lab_world(), car, same, count, &error));
        assert_mentions(error.message, causes[count]);
        assert_int_equal(route_info(car).point_count, 3);
    }
}

static void consecutive_equal_points_count_as_one(void **state) {
    (void)state;
    begin_on_floor("repeats");
    const carom_body car = add_car(0, 0, 0);
    hand_to_driver(car, (const vec3s[]){triangle[0], triangle[0], triangle[1], triangle[2], triangle[2], triangle[0]},
                   6);
    assert_int_equal(route_info(car).point_count, 3);
    assert_memory_equal(route_info(car).points, triangle, sizeof triangle);
}

static void routes_are_edited_without_disturbing_each_other(void **state) {
    (void)state;
    begin_on_floor("edits");
    carom_world *world = lab_world();
    const carom_body first = add_car(0, 0, 0);
    const carom_body second = add_car(5, 0, 0);
    for (int i = 0; i < 3; i++) {
        assert_true(carom_route_add(world, first, triangle[2 - i], NULL));
        assert_true(carom_route_add(world, second, triangle[i], NULL));
    }
    assert_true(carom_route_remove_last(world, first, NULL));
    assert_true(carom_vehicle_reset(world, first, NULL));
    assert_vec3_near(car_place(first), v3(20, CAR_HEIGHT, -10), 0.15);

    assert_true(carom_route_set(world, first, route_info(second).points, 2, NULL));
    assert_true(carom_body_equal(carom_vehicle_next(world, first), second));
    assert_int_equal(carom_vehicle_next(world, second).generation, 0);
    assert_true(carom_body_remove(world, first, NULL));
    assert_int_equal(carom_vehicle_next(world, first).generation, 0);
    assert_int_equal(carom_vehicle_count(world), 1);
    assert_true(carom_body_equal(carom_vehicle_next(world, (carom_body){0}), second));
    assert_memory_equal(route_info(second).points, triangle, sizeof triangle);
    assert_true(carom_route_clear(world, second, NULL) && carom_route_remove_last(world, second, NULL));
    assert_int_equal(route_info(second).point_count, 0);
}

static void a_reset_finds_room_and_ground(void **state) {
    (void)state;
    begin_on_floor("resets");
    const carom_body car = add_car(7, 0, 0);
    carom_body_set_pose(lab_world(), car, (carom_pose){.position = v3(0, -50, 0)}, NULL);
    const carom_body squatter = add_car(7, 0, 0);
    assert_true(carom_vehicle_reset(lab_world(), car, NULL));
    lab_run(2);
    lab_expect_near(car_place(car).y, CAR_HEIGHT, 0.01);
    lab_expect_near(fabsf(car_place(car).x - car_place(squatter).x), 2.5, 0.6);
}

static void a_reset_passes_over_waypoints_that_are_over_nothing(void **state) {
    (void)state;
    begin_on_floor("waypoints dropped in a fall");
    const carom_body car = add_car(0, 0, 0);
    const vec3s points[] = {{{10, 0, 0}}, {{20, 0, 0}}, {{3000, 0, 0}}, {{30, -80, 0}}};
    for (size_t i = 0; i < LAB_COUNT(points); i++) {
        assert_true(carom_route_add(lab_world(), car, points[i], NULL));
    }
    assert_true(carom_vehicle_reset(lab_world(), car, NULL));
    lab_run(2);
    assert_vec3_near(car_place(car), v3(20, CAR_HEIGHT, 0), 0.05);
}

static void bad_descriptions_are_refused_with_their_cause(void **state) {
    (void)state;
    begin_on_floor("bad vehicles");
    const carom_vehicle_desc descs[] = {
        {.mass = -1},
        {.tuning.top_speed = NAN},
        {.shape = lab_grid(1, 1, 1)},
        {.wheels = &(carom_wheel_desc){.width = 1}, .wheel_count = 1},
        {.controls.throttle = INFINITY},
    };
    const char *const causes[] = {"mass", "top_speed", "mesh", "radius", "throttle"};
    for (size_t i = 0; i < LAB_COUNT(descs); i++) {
        carom_error error;
        assert_false(carom_body_exists(lab_world(), carom_vehicle_create(lab_world(), &descs[i], &error)));
        assert_mentions(error.message, causes[i]);
    }
    assert_int_equal(carom_body_count(lab_world()), 1);
    assert_false(carom_vehicle_reset(lab_world(), carom_body_next(lab_world(), (carom_body){0}), NULL));
}

/* Cars that meet each other and some crates. Every fifth starts on its roof. */
static carom_world *scramble(carom_world_desc desc) {
    carom_world *world = carom_world_create(&desc, NULL);
    add_floor(world);
    for (int i = 0; i < 18; i++) {
        const vec3s place = v3(3.0f * (float)(i % 6), 1, 5.0f * floorf((float)i / 6));
        add_cube(world, 0.2f, v3(place.x, 0.1f, -4 - place.z / 3));
        const carom_vehicle_desc car = {.position = place, .rotation = {{0, 0, i % 5 == 0, 0}}};
        const carom_body body = carom_vehicle_create(world, &car, NULL);
        assert_true(carom_route_set(world, body, triangle, 3, NULL));
        assert_true(carom_route_set_driver(world, body, (carom_driver){.enabled = true}, NULL));
    }
    return world;
}

static uint64_t hash_after_scramble(carom_world *world, int steps) {
    run_steps(world, steps);
    const uint64_t hash = carom_world_hash(world);
    carom_world_destroy(world);
    return hash;
}

static void threads_lanes_and_rewinding_change_no_bit(void **state) {
    (void)state;
    const uint64_t right =
        hash_after_scramble(scramble((carom_world_desc){.threads = 1, .simd = CAROM_SIMD_SCALAR}), 240);
    carom_world *world = scramble((carom_world_desc){.threads = 3});
    run_steps(world, 150);
    carom_snapshot *snapshot = carom_snapshot_take(world, NULL);
    assert_true(hash_after_scramble(world, 90) == right);

    world = default_world();
    assert_true(carom_snapshot_restore(snapshot, world, NULL));
    carom_snapshot_destroy(snapshot);
    assert_true(hash_after_scramble(world, 90) == right);
}

static void a_step_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    memory_meter meter = {0};
    const carom_allocator allocator = metered_allocator(&meter);
    carom_world *world = scramble((carom_world_desc){.threads = 1, .allocator = &allocator});
    size_t failures = 0;
    for (int step = 0; step < 40; step++) {
        const uint64_t before = carom_world_hash(world);
        for (size_t granted = 0;; granted++) {
            meter.refuse = meter.requests + granted + 1;
            if (carom_world_step(world, NULL)) break;
            assert_true(carom_world_hash(world) == before);
            failures++;
        }
    }
    assert_true(failures > 0);
    assert_true(hash_after_scramble(world, 0) == hash_after_scramble(scramble((carom_world_desc){.threads = 1}), 40));
    assert_int_equal(meter.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_route_needs_two_different_points),
        lab_test(consecutive_equal_points_count_as_one),
        lab_test(routes_are_edited_without_disturbing_each_other),
        lab_test(a_reset_finds_room_and_ground),
        lab_test(a_reset_passes_over_waypoints_that_are_over_nothing),
        lab_test(bad_descriptions_are_refused_with_their_cause),
        cmocka_unit_test(threads_lanes_and_rewinding_change_no_bit),
        cmocka_unit_test(a_step_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
