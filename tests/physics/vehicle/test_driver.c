/* The computer driver. */
#include "physics/vehicle/garage.h"

static const vec3s square_route[] = {{{0, 0, -20}}, {{60, 0, -20}}, {{60, 0, 40}}, {{0, 0, 40}}};

/* Returns the seconds taken, or more than `limit`. */
static float seconds_to_lap(carom_body car, uint32_t laps, float limit) {
    int steps = 0;
    for (; route_info(car).progress.laps < laps && (float)steps * LAB_STEP <= limit; steps++) {
        lab_step();
    }
    return (float)steps * LAB_STEP;
}

static void it_laps_a_figure_of_eight_in_under_a_minute(void **state) {
    (void)state;
    const size_t counts[] = {8, 16, 80, 400};
    for (size_t i = 0; i < LAB_COUNT(counts); i++) {
        begin_on_floor("figure of eight");
        vec3s points[400];
        lay_figure_of_eight(points, counts[i]);
        const carom_body car = add_car(0, 0, 1.7f * (float)i);
        hand_to_driver(car, points, counts[i]);
        const float seconds = seconds_to_lap(car, 1, 60);
        lab_expect_below(seconds, 50);
        lab_expect_near(route_info(car).progress.last_lap, seconds, 2 * LAB_STEP);
        lab_expect_near(route_info(car).progress.resets, 0, 0);
    }
}

static void it_laps_random_routes_from_anywhere_and_visits_every_waypoint(void **state) {
    (void)state;
    random_source random = {8};
    for (int trial = 0; trial < 24; trial++) {
        lab_begin((lab_setup){.friction = random_between(&random, 0.3f, 1)}, "route %d", trial);
        lab_lay_ground(LAB_SLAB, 1000, quat_identity());
        const float half_width = random_between(&random, 5, 60);
        const size_t count = 2 + random_below(&random, 6);
        vec3s points[8];
        float misses[8];
        for (size_t i = 0; i < count; i++) {
            points[i] = v3_mul(random_point(&random, half_width), v3(1, 0, 1));
            misses[i] = FLT_MAX;
        }
        const vec3s start = random_point(&random, 40);
        const carom_body car = add_car(start.x, start.z, start.y);
        hand_to_driver(car, points, count);
        for (int step = 0; step < 60 * 120 && route_info(car).progress.laps == 0; step++) {
            lab_step();
            for (size_t i = 0; i < count; i++) {
                misses[i] = min_of(misses[i], v3_length(v3_mul(v3_sub(car_place(car), points[i]), v3(1, 0, 1))));
            }
        }
        lab_expect_near(route_info(car).progress.laps, 1, 0);
        lab_expect_near(route_info(car).progress.resets, 0, 0);
        for (size_t i = 0; i < count; i++) {
            lab_expect_below(misses[i], 4.05);
        }
    }
}

static void a_waypoint_is_visited_from_above_but_not_from_below(void **state) {
    (void)state;
    for (int buried = 0; buried < 2; buried++) {
        begin_on_floor(buried ? "under the road" : "on a bridge");
        const carom_body car = add_car(0, 0, 0);
        hand_to_driver(car, (const vec3s[]){{{0, buried ? -10 : 10, -10}}, {{0, 0, -200}}}, 2);
        lab_run(4);
        lab_expect_near(route_info(car).progress.next, buried, 0);
    }
}

static void it_does_not_weave_on_a_straight(void **state) {
    (void)state;
    begin_on_floor("straight");
    const carom_body car = add_car(3, 0, 0.5f);
    hand_to_driver(car, (const vec3s[]){{{0, 0, 0}}, {{0, 0, -900}}}, 2);
    lab_run(5);
    for (int second = 0; second < 15; second++) {
        lab_run(1);
        lab_expect_near(car_place(car).x, 0, 0.1);
        lab_expect_near(car_info(car).controls.steering, 0, 0.03);
    }
    lab_expect_near(car_info(car).speed, 25, 1);
}

static void it_backs_away_from_a_wall(void **state) {
    (void)state;
    begin_on_floor("nose to a wall");
    lab_fix(lab_box(3, 2, 1), v3(30, 1, 7.4f), quat_identity());
    const carom_body car = add_car(30, 10, 0);
    hand_to_driver(car, square_route, 4);
    lab_expect_below(seconds_to_lap(car, 1, 60), 60);
    lab_expect_near(route_info(car).progress.resets, 0, 0);
}

static void it_finds_a_way_round_what_stands_on_its_route(void **state) {
    (void)state;
    const vec3s sizes[] = {{{0.3f, 3, 0.3f}}, {{4, 3, 4}}, {{1, 1, 12}}, {{10, 3, 3}}};
    for (size_t i = 0; i < 2 * LAB_COUNT(sizes); i++) {
        begin_on_floor("an obstacle");
        const vec3s size = sizes[i / 2];
        lab_fix(lab_box(size.x, size.y, size.z), v3(30, size.y / 2, i % 2 ? -20 : -20.5f), quat_identity());
        const carom_body car = add_car(0, 0, 0);
        hand_to_driver(car, square_route, 4);
        lab_expect_below(seconds_to_lap(car, 1, 60), 60);
        lab_expect_near(route_info(car).progress.resets, 0, 0);
    }
}

static void it_drives_round_a_character(void **state) {
    (void)state;
    begin_on_floor("someone in the road");
    const vec3s place = v3(35, 0, -20);
    const carom_body person = carom_character_create(lab_world(), &(carom_character_desc){.position = place}, NULL);
    const carom_body car = add_car(0, 0, 0);
    hand_to_driver(car, square_route, 4);
    lab_expect_below(seconds_to_lap(car, 1, 40), 40);
    assert_vec3_near(lab_body(person).center, v3(35, 0.9f, -20), 1e-3);
}

static void it_turns_round_within_its_turning_circle(void **state) {
    (void)state;
    begin_on_floor("there and back");
    const carom_body car = add_car(0, 0, 0);
    hand_to_driver(car, (const vec3s[]){{{0, 0, -30}}, {{0, 0, 30}}}, 2);
    float widest = 0;
    for (int step = 0; step < 60 * 30; step++) {
        lab_step();
        widest = max_of(widest, fabsf(car_place(car).x));
    }
    lab_expect_above(route_info(car).progress.laps, 1);
    lab_expect_below(widest, 1.15 * 2 * 4.5);
}

static void it_is_put_back_when_overturned(void **state) {
    (void)state;
    begin_on_floor("on its roof");
    const carom_body car = add_car(0, 0, 0);
    hand_to_driver(car, square_route, 4);
    lab_run(6);
    carom_body_set_pose(lab_world(), car, (carom_pose){v3(30, 1, 0), lab_turn(v3(0, 0, 1), CAROM_PI)}, NULL);
    for (int step = 0; step < 300 && route_info(car).progress.resets == 0; step++) {
        lab_step();
    }
    assert_vec3_near(car_place(car), v3(0, CAR_HEIGHT, -20), 0.15);
    assert_vec3_near(quat_rotate(lab_body(car).pose.rotation, v3(0, 0, -1)), v3(1, 0, 0), 1e-3);
    lab_expect_below(seconds_to_lap(car, 1, 60), 60);
    lab_expect_near(route_info(car).progress.resets, 1, 0);
}

static void a_waypoint_out_of_reach_is_skipped_and_costs_the_lap(void **state) {
    (void)state;
    begin_on_floor("a wall across the route");
    lab_fix(lab_box(1, 5, 1000), v3(30, 2.5f, 0), quat_identity());
    const carom_body car = add_car(0, 0, 0);
    hand_to_driver(car, square_route, 4);
    for (int step = 0; step < 60 * 90 && car_place(car).x < 31; step++) {
        lab_step();
    }
    lab_expect_near(route_info(car).progress.resets, 2, 0);
    assert_false(route_info(car).progress.lapping);
}

static void rivals_share_a_route_with_a_parked_car(void **state) {
    (void)state;
    begin_on_floor("traffic");
    vec3s points[16];
    lay_figure_of_eight(points, 16);
    add_vehicle((carom_vehicle_desc){.position = v3(35, CAR_HEIGHT, -38), .controls.brake = 1});
    carom_body cars[4];
    for (int i = 0; i < 4; i++) {
        cars[i] = add_car(i % 2 ? -2 : 2, 6 + 5 * (float)i, 0);
        hand_to_driver(cars[i], points, 16);
        carom_route_set_driver(lab_world(), cars[i], (carom_driver){true, 10 + 4 * (float)i, 0}, NULL);
    }
    lab_run(110);
    for (int i = 0; i < 4; i++) {
        lab_expect_above(route_info(cars[i]).progress.laps, 2);
        lab_expect_near(route_info(cars[i]).progress.resets, 0, 0);
    }
}

static void two_that_start_abreast_can_both_turn_round(void **state) {
    (void)state;
    begin_on_floor("abreast");
    const vec3s points[] = {{{0, 0, 70}}, {{40, 0, 70}}};
    const carom_body cars[] = {add_car(-1.5f, 0, 0), add_car(1.5f, 0, 0)};
    hand_to_driver(cars[0], points, 2);
    hand_to_driver(cars[1], points, 2);
    lab_run(20);
    for (int i = 0; i < 2; i++) {
        assert_true(route_info(cars[i]).progress.lapping);
        lab_expect_near(route_info(cars[i]).progress.resets, 0, 0);
    }
}

static void any_body_can_be_driven(void **state) {
    (void)state;
    const float lengths[] = {0.3f, 10};
    for (size_t i = 0; i < LAB_COUNT(lengths); i++) {
        begin_on_floor("a box on wheels");
        const float length = lengths[i];
        vec3s points[4];
        for (int k = 0; k < 4; k++) {
            points[k] = v3_scale(square_route[k], length / 4);
        }
        const carom_body car = add_vehicle((carom_vehicle_desc){.shape = lab_box(0.4f * length, 0.3f * length, length),
                                                                .position = v3(0, 0.3f * length, 0),
                                                                .mass = 20 * length * length * length});
        hand_to_driver(car, points, 4);
        lab_expect_below(seconds_to_lap(car, 1, 60), 30 * sqrtf(length / 4));
        lab_expect_near(route_info(car).progress.resets, 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(it_laps_a_figure_of_eight_in_under_a_minute),
        lab_test(it_laps_random_routes_from_anywhere_and_visits_every_waypoint),
        lab_test(a_waypoint_is_visited_from_above_but_not_from_below),
        lab_test(it_does_not_weave_on_a_straight),
        lab_test(it_backs_away_from_a_wall),
        lab_test(it_finds_a_way_round_what_stands_on_its_route),
        lab_test(it_drives_round_a_character),
        lab_test(it_turns_round_within_its_turning_circle),
        lab_test(it_is_put_back_when_overturned),
        lab_test(a_waypoint_out_of_reach_is_skipped_and_costs_the_lap),
        lab_test(rivals_share_a_route_with_a_parked_car),
        lab_test(two_that_start_abreast_can_both_turn_round),
        lab_test(any_body_can_be_driven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
