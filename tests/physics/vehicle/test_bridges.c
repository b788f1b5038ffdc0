/* Wheels on particles and sticks. */
#include <carom/builder.h>

#include "physics/vehicle/garage.h"

static vec3s load_on_pins(void) {
    vec3s total = v3_zero();
    carom_particle_info info;
    for (carom_particle particle = carom_particle_next(lab_world(), (carom_particle){0});
         carom_particle_get(lab_world(), particle, &info, NULL);
         particle = carom_particle_next(lab_world(), particle)) {
        if (info.desc.pinned) total = v3_add(total, info.reaction);
    }
    return total;
}

static carom_particle add_pin(vec3s position) {
    carom_particle_desc desc = carom_default_particle();
    desc.position = position;
    desc.pinned = true;
    return carom_particle_create(lab_world(), &desc, NULL);
}

/* A truss of 1 kg particles under a level deck, from z = 0 to -8. Its two upper chords lie under the wheels. */
static void build_truss(float rise) {
    const carom_truss_desc truss = {
        .end = v3(0, rise, -8), .bays = 4, .width = 1.6f, .height = -1.5f, .pins = CAROM_PIN_START | CAROM_PIN_END};
    assert_true(carom_build_truss(lab_world(), &truss, NULL));
}

static void a_parked_car_adds_its_weight_to_the_supports(void **state) {
    (void)state;
    for (int slope = 0; slope < 2; slope++) {
        lab_begin((lab_setup){.sleep = true}, "slope %d", slope);
        build_truss((float)slope);
        lab_run(0.5f);
        const float bare = fabsf(load_on_pins().y);
        const carom_body car =
            add_vehicle((carom_vehicle_desc){.position = v3(0, 0.7f + 0.5f * (float)slope, -4),
                                             .rotation = lab_turn(v3(1, 0, 0), 0.124f * (float)slope),
                                             .controls.brake = 1});
        lab_run(2);
        lab_expect_share(fabsf(load_on_pins().y) - bare, CAR_WEIGHT, 0.01);
        assert_true(carom_body_asleep(lab_world(), car));
        assert_true(carom_stick_exists(lab_world(), car_info(car).wheels[0].spot.stick));
    }
}

static void a_braked_car_does_not_creep_down_a_sloping_truss(void **state) {
    (void)state;
    lab_begin((lab_setup){.sleep = false}, "awake");
    build_truss(1);
    const carom_body car = add_vehicle((carom_vehicle_desc){
        .position = v3(0, 1.2f, -4), .rotation = lab_turn(v3(1, 0, 0), 0.124f), .controls.brake = 1});
    lab_run(1.5f);
    const vec3s settled = car_place(car);
    lab_run(1);
    lab_expect_below(v3_length(v3_sub(car_place(car), settled)), 1e-4);
}

static void it_drives_along_a_truss_without_shaking_it(void **state) {
    (void)state;
    lab_begin((lab_setup){.sleep = true}, "rails");
    build_truss(0);
    lab_run(0.2f);
    const float bare = fabsf(load_on_pins().y);
    const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, 0.65f, -1.5f)});
    lab_run(0.5f);
    for (int step = 0; step < 80; step++) {
        hold_speed(car, 3, 0);
        lab_step();
        lab_expect_share(fabsf(load_on_pins().y) - bare, CAR_WEIGHT, 0.1);
    }
    lab_expect_below(car_place(car).z, -3);
}

/* Each plank lies across a bay, fastened to the four particles at its corners. */
static void planks_fastened_to_a_truss_pass_the_weight_on(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "planks");
    build_truss(0);
    carom_particle_info info;
    for (int bay = 0; bay < 4; bay += 2) {
        const float middle = -1 - 2 * (float)bay;
        const carom_body plank = lab_add(
            (carom_body_desc){.shape = lab_box(2.4f, 0.06f, 2.4f), .position = v3(0, 0.09f, middle), .mass = 20});
        for (carom_particle particle = carom_particle_next(lab_world(), (carom_particle){0});
             carom_particle_get(lab_world(), particle, &info, NULL);
             particle = carom_particle_next(lab_world(), particle)) {
            if (info.desc.position.y < -0.5f || fabsf(info.desc.position.z - middle) > 1.1f) continue;
            info.desc.body = plank;
            assert_true(carom_particle_set(lab_world(), particle, &info.desc, NULL));
        }
    }
    lab_run(0.5f);
    const float bare = fabsf(load_on_pins().y);
    const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, 0.75f, -3), .controls.brake = 1});
    lab_run(2);
    assert_true(carom_body_exists(lab_world(), car_info(car).wheels[0].ground));
    assert_true(carom_body_asleep(lab_world(), car));
    lab_expect_share(fabsf(load_on_pins().y) - bare, CAR_WEIGHT, 0.01);
}

static void it_drives_over_a_deck_of_sticks(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.6f}, "sleepers");
    lab_fix(lab_box(6, 1, 20), v3(0, -0.45f, 10.1f), quat_identity());
    lab_fix(lab_box(6, 1, 20), v3(0, -0.45f, -13.9f), quat_identity());
    for (int i = 0; i < 20; i++) {
        const float z = -0.2f * (float)i;
        const carom_stick_desc stick = {add_pin(v3(-2, 0, z)), add_pin(v3(2, 0, z))};
        carom_stick_create(lab_world(), &stick, NULL);
    }
    const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, 0.65f, 2)});
    for (int step = 0; step < 200; step++) {
        hold_speed(car, 3, 0);
        lab_step();
        lab_expect_near(car_place(car).y, 0.65, 0.03);
    }
    lab_expect_below(car_place(car).z, -4);
}

/* From z = 0 to -8, between banks whose tops are level with its planks at y = 0. Its ends are set in them. */
static void build_planked_truss(float height, float break_force) {
    lab_fix(lab_box(9, 3, 20), v3(0, -1.5f, 9.9f), quat_identity());
    lab_fix(lab_box(9, 3, 20), v3(0, -1.5f, -17.9f), quat_identity());
    const carom_truss_desc truss = {.build = {.radius = 0.08f, .break_force = break_force},
                                    .start = v3(0, -0.08f, 0),
                                    .end = v3(0, -0.08f, -8),
                                    .bays = 4,
                                    .width = 3,
                                    .height = height,
                                    .pins = CAROM_PIN_START | CAROM_PIN_END,
                                    .planks = true};
    assert_true(carom_build_truss(lab_world(), &truss, NULL));
}

static void a_truss_with_planks_carries_wheels_and_feet_across(void **state) {
    (void)state;
    for (int over = 0; over < 2; over++) {
        lab_begin((lab_setup){.friction = 0.6f}, "truss %s its deck", over ? "over" : "under");
        build_planked_truss(over ? 2.5f : -1.5f, 0);
        const carom_body car = add_vehicle((carom_vehicle_desc){
            .position = v3(-0.2f, CAR_HEIGHT, 2), .rotation = lab_turn(v3(0, 1, 0), -0.03f), .velocity = v3(0, 0, -6)});
        const carom_character_desc runner = {.position = v3(0.9f, 0, -1), .walk = v3(-1.3f, 0, -7)};
        const carom_body feet = carom_character_create(lab_world(), &runner, NULL);
        carom_character_info info;
        for (int step = 0; step < 130; step++) {
            hold_speed(car, 6, 0);
            lab_step();
            assert_true(carom_character_get(lab_world(), feet, &info, NULL));
            lab_expect_near(car_place(car).y, CAR_HEIGHT, 0.04);
            lab_expect_near(info.position.y, 0, 0.04);
        }
        lab_expect_below(car_place(car).z, -10);
        lab_expect_below(info.position.z, -15);
    }
}

/* By moments about the middle, a car parked there loads each lower chord with over 5 kN. */
static void planks_do_not_hold_up_a_truss_that_is_too_weak(void **state) {
    (void)state;
    for (int weak = 0; weak < 2; weak++) {
        lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "%s", weak ? "weak" : "strong");
        build_planked_truss(-1.5f, weak ? 4500 : 15000);
        const carom_body car =
            add_vehicle((carom_vehicle_desc){.position = v3(0, CAR_HEIGHT, -4), .controls.brake = 1});
        lab_run(0.8f);
        assert_int_equal(car_place(car).y < 0, weak);
    }
}

static void a_sleeping_car_falls_with_its_bridge(void **state) {
    (void)state;
    lab_begin((lab_setup){.sleep = true}, "unpinned");
    build_truss(0);
    const carom_body car = add_vehicle((carom_vehicle_desc){.position = v3(0, 0.65f, -4), .controls.brake = 1});
    lab_run(1.5f);
    assert_true(carom_body_asleep(lab_world(), car));
    carom_particle_info info;
    for (carom_particle particle = carom_particle_next(lab_world(), (carom_particle){0});
         carom_particle_get(lab_world(), particle, &info, NULL);
         particle = carom_particle_next(lab_world(), particle)) {
        info.desc.pinned = false;
        assert_true(carom_particle_set(lab_world(), particle, &info.desc, NULL));
    }
    lab_run(0.5f);
    lab_expect_below(lab_body(car).velocity.y, -0.4 * LAB_GRAVITY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_parked_car_adds_its_weight_to_the_supports),
        lab_test(a_braked_car_does_not_creep_down_a_sloping_truss),
        lab_test(it_drives_along_a_truss_without_shaking_it),
        lab_test(planks_fastened_to_a_truss_pass_the_weight_on),
        lab_test(it_drives_over_a_deck_of_sticks),
        lab_test(a_truss_with_planks_carries_wheels_and_feet_across),
        lab_test(planks_do_not_hold_up_a_truss_that_is_too_weak),
        lab_test(a_sleeping_car_falls_with_its_bridge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
