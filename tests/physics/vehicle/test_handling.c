/* The standard car on level ground. */
#include "physics/vehicle/garage.h"

/* Of its tyres, whose grip is 1.2, on the default ground. */
#define FRICTION sqrtf(1.2f * CAROM_DEFAULT_FRICTION)

static carom_body add_moving_car(float speed) {
    return add_vehicle((carom_vehicle_desc){.position = v3(0, CAR_HEIGHT, 0), .velocity = v3(0, 0, -speed)});
}

static void a_dropped_car_settles_level_on_its_wheels(void **state) {
    (void)state;
    const float heights[] = {0.6f, 1, 3, 8};
    for (size_t i = 0; i < LAB_COUNT(heights); i++) {
        begin_on_floor("dropped");
        const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, heights[i], 0)});
        lab_run(5);
        lab_expect_near(car_place(car).y, CAR_HEIGHT, 0.002);
        lab_expect_above(uprightness(car), 0.9999);
        assert_true(carom_body_asleep(lab_world(), car));
        for (int wheel = 0; wheel < 4; wheel++) {
            lab_expect_share(car_info(car).wheels[wheel].load, CAR_WEIGHT / 4, 0.01);
            lab_expect_near(car_info(car).wheels[wheel].rise, 0, 0.002);
        }
    }
}

static void reverse_has_half_the_force(void **state) {
    (void)state;
    for (int sense = -1; sense <= 1; sense += 2) {
        begin_on_floor(sense > 0 ? "forwards" : "backwards");
        const carom_body car = add_car(0, 0, 0);
        control(car, (carom_controls){.throttle = (float)sense});
        lab_run(1);
        lab_expect_share(lab_body(car).velocity.z, sense > 0 ? -6000.0 / 1200 : 3000.0 / 1200, 0.02);
        lab_expect_share(car_info(car).wheels[0].spin * 0.35f, car_info(car).speed, 0.02);
    }
}

static void drag_sets_the_top_speed(void **state) {
    (void)state;
    begin_on_floor("flat out");
    const carom_body car = add_car(0, 0, 0);
    control(car, (carom_controls){.throttle = 1});
    lab_run(30);
    lab_expect_share(car_info(car).speed, 40, 0.01);
    lab_expect_near(car_place(car).x, 0, 0.5);
}

static void friction_sets_the_braking_distance(void **state) {
    (void)state;
    begin_on_floor("braking");
    const carom_body car = add_moving_car(10);
    control(car, (carom_controls){.brake = 1});
    lab_run(4);
    lab_expect_share(-car_place(car).z, square(10) / (2 * FRICTION * LAB_GRAVITY), 0.06);
    assert_true(carom_body_asleep(lab_world(), car));
}

static void full_lock_follows_the_turning_circle(void **state) {
    (void)state;
    begin_on_floor("walking pace");
    const carom_body car = add_car(0, 0, 0);
    for (int step = 0; step < 240; step++) {
        hold_speed(car, 1, 1);
        lab_step();
    }
    const carom_vehicle_info info = car_info(car);
    lab_expect_share(info.speed / -lab_body(car).angular_velocity.y, 4.5, 0.02);
    lab_expect_share(tanf(info.wheels[1].steering), 2.6f / (4.5f - info.wheels[1].desc.position.x), 0.01);
}

static float slide_of(carom_body car) {
    return fabsf(quat_unrotate(lab_body(car).pose.rotation, lab_body(car).velocity).x);
}

static void it_neither_rolls_over_nor_spins_at_its_limit(void **state) {
    (void)state;
    const carom_controls pedals[] = {{.throttle = 1}, {.throttle = 0}, {.brake = 0.4f}, {.brake = 1}};
    for (size_t i = 0; i < 3 * LAB_COUNT(pedals); i++) {
        const float speed = 12.0f * (float)(1 + i % 3);
        lab_begin((lab_setup){.friction = i % 2 ? 1 : 0.6f}, "pedals %zu at %g m/s", i / 3, speed);
        lab_lay_ground(LAB_SLAB, 1000, quat_identity());
        const carom_body car = add_moving_car(speed);
        carom_controls controls = pedals[i / 3];
        float least_upright = 1;
        float worst_slide = 0;
        for (int step = 0; step < 240; step++) {
            controls.steering = step < 90 ? 1 : -1;
            control(car, controls);
            lab_step();
            least_upright = min_of(least_upright, uprightness(car));
            worst_slide = max_of(worst_slide, slide_of(car));
        }
        lab_expect_above(least_upright, cosf(8 * LAB_DEGREE));
        lab_expect_below(worst_slide, speed * sinf(15 * LAB_DEGREE));
    }
}

static void the_handbrake_swings_the_tail_out(void **state) {
    (void)state;
    begin_on_floor("handbrake turn");
    const carom_body car = add_moving_car(18);
    control(car, (carom_controls){.steering = 1, .handbrake = true});
    lab_run(1);
    lab_expect_above(slide_of(car), 5);
    lab_expect_above(car_info(car).wheels[3].slip, 5);
    lab_expect_near(car_info(car).wheels[3].spin, 0, 0);
}

static void the_hard_stops_bear_what_the_springs_cannot(void **state) {
    (void)state;
    begin_on_floor("overloaded");
    const carom_body car = add_car(0, 0, 0);
    for (int step = 0; step < 120; step++) {
        carom_body_add_force(lab_world(), car, v3(0, -10 * CAR_WEIGHT, 0), NULL, NULL);
        lab_step();
    }
    lab_expect_near(car_place(car).y, CAR_HEIGHT - 0.14, 0.003);
    lab_expect_share(car_info(car).wheels[0].load, 11 * CAR_WEIGHT / 4, 0.02);
}

static void a_car_placed_inside_the_ground_eases_out(void **state) {
    (void)state;
    const float heights[] = {0.3f, 0, -0.5f};
    for (size_t i = 0; i < LAB_COUNT(heights); i++) {
        begin_on_floor("sunk");
        const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, heights[i], 0)});
        float highest = -1;
        for (int step = 0; step < 240; step++) {
            lab_step();
            highest = max_of(highest, car_place(car).y);
        }
        lab_expect_below(highest, CAR_HEIGHT + 0.1);
        lab_expect_near(car_place(car).y, CAR_HEIGHT, 0.005);
    }
}

static void a_car_placed_inside_a_building_eases_out(void **state) {
    (void)state;
    const float widths[] = {1, 6};
    for (size_t i = 0; i < LAB_COUNT(widths); i++) {
        begin_on_floor("walled in");
        const carom_body building = lab_fix(lab_box(widths[i], 4, 8), v3(0.3f, 2, 0), quat_identity());
        const carom_body car = add_car(0, 0, 0);
        for (int step = 0; step < 300; step++) {
            lab_step();
            lab_expect_below(lab_speed(car), 2);
        }
        carom_closest closest;
        assert_true(carom_closest_between(lab_world(), car, building, &closest, NULL));
        lab_expect_above(closest.distance, -0.02);
        lab_expect_above(car_place(car).y, CAR_HEIGHT - 0.02);
    }
}

static void a_car_placed_across_the_joint_between_two_walls_eases_out(void **state) {
    (void)state;
    begin_on_floor("two walls");
    lab_fix(lab_box(1, 5, 20), v3(0.5f, 2.5f, 0), quat_identity());
    lab_fix(lab_box(2, 5, 20), v3(-1, 2.5f, 0), quat_identity());
    const carom_body car = add_car(0, 0, 0);
    for (int step = 0; step < 240; step++) {
        const vec3s before = car_place(car);
        lab_step();
        lab_expect_below(v3_length(v3_sub(car_place(car), before)) / LAB_STEP, 2);
    }
    assert_vec3_near(car_place(car), v3(1 + 0.9f, CAR_HEIGHT, 0), 0.05);
}

static void a_car_stays_inside_what_it_does_not_collide_with(void **state) {
    (void)state;
    begin_on_floor("a hitching post");
    const carom_body post = lab_fix(lab_box(1, 5, 1), v3(0, 2.5f, 0), quat_identity());
    const carom_body car = add_car(0, 0, 0);
    lab_join((carom_joint_desc){.type = CAROM_JOINT_BALL, .a = post, .b = car, .anchor = v3(0, CAR_HEIGHT, 0)});
    for (int step = 0; step < 120; step++) {
        lab_step();
        assert_vec3_near(car_place(car), v3(0, CAR_HEIGHT, 0), 0.005);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_dropped_car_settles_level_on_its_wheels),
        lab_test(reverse_has_half_the_force),
        lab_test(drag_sets_the_top_speed),
        lab_test(friction_sets_the_braking_distance),
        lab_test(full_lock_follows_the_turning_circle),
        lab_test(it_neither_rolls_over_nor_spins_at_its_limit),
        lab_test(the_handbrake_swings_the_tail_out),
        lab_test(the_hard_stops_bear_what_the_springs_cannot),
        lab_test(a_car_placed_inside_the_ground_eases_out),
        lab_test(a_car_placed_inside_a_building_eases_out),
        lab_test(a_car_placed_across_the_joint_between_two_walls_eases_out),
        lab_test(a_car_stays_inside_what_it_does_not_collide_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
