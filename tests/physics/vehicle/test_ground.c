/* What wheels and the ground do to each other. */
#include "physics/vehicle/garage.h"

static carom_body park_on_slope(lab_ground ground, float degrees, float yaw) {
    const versors tilt = lab_turn(v3(1, 0, 0), degrees * LAB_DEGREE);
    lab_lay_ground(ground, 60, tilt);
    return add_vehicle((carom_vehicle_desc){
        .position = quat_rotate(tilt, v3(0, CAR_HEIGHT + 0.2f, 0)),
        .rotation = quat_mul(tilt, lab_turn(v3(0, 1, 0), yaw * LAB_DEGREE)),
        .tuning.grip = 1,
        .controls.brake = 1,
    });
}

static void a_braked_car_stays_still_on_a_slope(void **state) {
    (void)state;
    const float yaws[] = {0, 180, 90, 40};
    for (size_t i = 0; i < 2 * LAB_COUNT(yaws); i++) {
        const bool sleep = i % 2 == 0;
        lab_begin((lab_setup){.friction = 1, .sleep = sleep}, "facing %g, sleep %d", yaws[i / 2], sleep);
        const carom_body car = park_on_slope(i % 3 == 0 ? LAB_MESH : LAB_SLAB, 12, yaws[i / 2]);
        lab_run(3);
        const vec3s settled = car_place(car);
        float fastest = 0;
        for (int step = 0; step < 60 * 60; step++) {
            lab_step();
            fastest = max_of(fastest, lab_speed(car));
        }
        lab_expect_below(v3_length(v3_sub(car_place(car), settled)), 0.001);
        lab_expect_below(fastest, 0.001);
        assert_int_equal(carom_body_asleep(lab_world(), car), sleep);
    }
}

static void it_slides_on_ice_and_rolls_without_brakes(void **state) {
    (void)state;
    const float slope = 12 * LAB_DEGREE;
    lab_begin((lab_setup){.friction = 0.01f, .sleep = true}, "ice");
    carom_body car = park_on_slope(LAB_SLAB, 12, 0);
    lab_run(3);
    lab_expect_share(lab_speed(car), 3 * LAB_GRAVITY * (sinf(slope) - 0.1f * cosf(slope)), 0.03);

    lab_begin((lab_setup){.friction = 1, .sleep = true}, "released");
    car = park_on_slope(LAB_SLAB, 12, 0);
    lab_run(3);
    control(car, (carom_controls){0});
    lab_run(2);
    lab_expect_share(lab_speed(car), 2 * LAB_GRAVITY * (sinf(slope) - 0.02f * cosf(slope)), 0.03);
}

enum { PLANKS = 24 };

/* Planks 30 cm wide with gaps of 8 cm, from z = 0 towards -Z, that lie loose on two beams. Returns the beams. */
static carom_body build_plank_bridge(float plank_mass) {
    const carom_shape_part beams[] = {{lab_box(0.3f, 0.3f, 9.2f), {.position = v3(-1.2f, 0, 0)}},
                                      {lab_box(0.3f, 0.3f, 9.2f), {.position = v3(1.2f, 0, 0)}}};
    lab_fix(lab_box(6, 1, 100), v3(0, -0.5f, 50), quat_identity());
    lab_fix(lab_box(6, 1, 100), v3(0, -0.5f, -50 - (0.08f + 0.38f * PLANKS)), quat_identity());
    for (int i = 0; i < PLANKS; i++) {
        lab_add((carom_body_desc){.shape = lab_box(3, 0.06f, 0.3f),
                                  .position = v3(0, -0.03f, -0.23f - 0.38f * (float)i),
                                  .mass = plank_mass});
    }
    carom_shape *shape = lab_shape((carom_shape_desc){.type = CAROM_SHAPE_COMPOUND, .parts = beams, .part_count = 2});
    return lab_fix(shape, v3(0, -0.21f, -4.6f), quat_identity());
}

static float lowest_wheel(carom_body car) {
    const carom_vehicle_info info = car_info(car);
    const carom_pose pose = lab_body(car).pose;
    float lowest = FLT_MAX;
    for (size_t i = 0; i < info.wheel_count; i++) {
        lowest = min_of(lowest, pose.position.y + quat_rotate(pose.rotation, info.wheels[i].pose.position).y);
    }
    return lowest;
}

static void wheels_cross_gaps_and_planks_carry_the_car(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "planks");
    const carom_body beams = build_plank_bridge(25);
    const carom_body car = add_car(0, 1.6f, 0);
    float lowest = FLT_MAX;
    for (int step = 0; step < 60 * 15 && car_place(car).z > -4; step++) {
        hold_speed(car, 0.5f, 0);
        lab_step();
        lowest = min_of(lowest, lowest_wheel(car));
    }
    lab_expect_below(car_place(car).z, -4);
    lab_expect_near(0.35f - lowest, 0.0023, 0.002);

    control(car, (carom_controls){.brake = 1});
    lab_run(3);
    assert_true(carom_body_asleep(lab_world(), car));
    lab_expect_share(lab_support(beams) - PLANKS * 25 * LAB_GRAVITY, CAR_WEIGHT, 0.01);
}

static void very_light_planks_lie_still_under_it(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "planks of 1 kg");
    const carom_body beams = build_plank_bridge(1);
    const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, 0.8f, -4.6f), .controls.brake = 1});
    lab_run(3);
    assert_true(carom_body_asleep(lab_world(), car));
    lab_expect_share(lab_support(beams), CAR_WEIGHT + PLANKS * LAB_GRAVITY, 0.01);
}

static void a_kerb_at_speed_is_a_bump_and_not_a_ramp(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        begin_on_floor("kerb");
        lab_fix(lab_box(10, 0.2f, 100), v3(0, 0, -60 - 0.11f * (float)i), quat_identity());
        const carom_body car = add_vehicle(
            (carom_vehicle_desc){.position = v3(0, CAR_HEIGHT, 0), .velocity = v3(0, 0, i % 2 ? -30 : -12)});
        float highest = 0;
        for (int step = 0; step < 120; step++) {
            lab_step();
            highest = max_of(highest, car_place(car).y);
        }
        lab_expect_near(highest, CAR_HEIGHT + 0.1 + 0.04, 0.05);
    }
}

static void tyres_push_the_ground_back(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "a sledge on ice");
    lab_lay_ground(LAB_SLAB, 100, quat_identity());
    const carom_body sledge = lab_add((carom_body_desc){.shape = lab_box(4, 0.2f, 20),
                                                        .position = v3(0, 0.1f, 0),
                                                        .mass = 600,
                                                        .material = &(carom_material){.friction = 1}});
    const carom_body car =
        add_vehicle((carom_vehicle_desc){.position = v3(0, CAR_HEIGHT + 0.2f, 0), .controls.throttle = 0.5f});
    lab_run(1);
    const float push = 3000 - 0.01f * CAR_WEIGHT; /* less half the rolling resistance */
    lab_expect_share(lab_body(sledge).velocity.z, push / 600, 0.01);
    lab_expect_share(lab_body(car).velocity.z, -push / 1200, 0.01);
}

static void a_parked_car_goes_with_its_ground(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 1, .sleep = true}, "ferry");
    const carom_body ferry = lab_add(
        (carom_body_desc){.shape = lab_box(8, 1, 8), .type = CAROM_BODY_KINEMATIC, .position = v3(0, -0.5f, 0)});
    const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, CAR_HEIGHT, 0), .controls.brake = 1});
    lab_run(1);
    assert_true(carom_body_asleep(lab_world(), car));
    carom_body_set_velocity(lab_world(), ferry, v3(1, 0.5f, 1), v3_zero(), NULL);
    lab_run(3);
    assert_vec3_near(lab_body(car).velocity, v3(1, 0.5f, 1), 0.002);

    carom_body_set_velocity(lab_world(), ferry, v3_zero(), v3_zero(), NULL);
    lab_run(3);
    assert_true(carom_body_asleep(lab_world(), car));
    carom_body_remove(lab_world(), ferry, NULL);
    lab_run(0.5f);
    lab_expect_share(lab_body(car).velocity.y, -0.5f * LAB_GRAVITY, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_braked_car_stays_still_on_a_slope),        lab_test(it_slides_on_ice_and_rolls_without_brakes),
        lab_test(wheels_cross_gaps_and_planks_carry_the_car), lab_test(very_light_planks_lie_still_under_it),
        lab_test(a_kerb_at_speed_is_a_bump_and_not_a_ramp),   lab_test(tyres_push_the_ground_back),
        lab_test(a_parked_car_goes_with_its_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
