/* Single joints against statics and the laws of oscillation. */
#include "physics/lab.h"

static const char *const type_names[] = {"ball", "hinge", "slider", "fixed", "distance", "spring"};
static const lab_setup earth = {0};
static const lab_setup space = {.weightless = true};

/* Joins a body to a static post. */
static carom_joint pin(carom_body body, carom_joint_desc desc) {
    desc.a = lab_fix(lab_sphere(0.01f), desc.anchor, quat_identity());
    desc.b = body;
    return lab_join(desc);
}

static carom_body add_ball(float radius, float mass, vec3s position) {
    return lab_add((carom_body_desc){.shape = lab_sphere(radius), .mass = mass, .position = position});
}

static carom_body add_bar(float mass) {
    return lab_add((carom_body_desc){.shape = lab_box(1, 0.1f, 0.1f), .mass = mass, .position.x = 0.5f});
}

static void a_motor_drives_a_hinge_to_its_limits(void **state) {
    (void)state;
    const float ranges[][2] = {{0, 180}, {-20, 250}, {-15, 15}, {-400, 800}};
    for (size_t i = 0; i < 2 * LAB_COUNT(ranges); i++) {
        const float *range = ranges[i / 2];
        lab_begin(earth, "%g to %g degrees", range[0], range[1]);
        const carom_joint hinge = pin(add_bar(2), (carom_joint_desc){
                                                      .type = CAROM_JOINT_HINGE,
                                                      .axis.z = 1,
                                                      .limits = {true, range[0] * LAB_DEGREE, range[1] * LAB_DEGREE},
                                                      .motor = {i % 2 ? 2 : -2, 1000},
                                                  });
        float jump = 0;
        for (int step = 0; step < 480; step++) {
            const float before = lab_joint(hinge).position;
            lab_step();
            jump = max_of(jump, fabsf(lab_joint(hinge).position - before));
        }
        lab_expect_near(lab_joint(hinge).position / LAB_DEGREE, range[i % 2], 1);
        lab_expect_below(jump, 2 * LAB_STEP + LAB_DEGREE);
    }
}

static void a_motor_gives_no_more_than_its_strength(void **state) {
    (void)state;
    lab_begin(space, "hinge");
    const carom_body wheel = add_ball(0.5f, 10, v3_zero());
    pin(wheel, (carom_joint_desc){.type = CAROM_JOINT_HINGE, .axis.x = 1, .motor = {50, 4}});
    lab_run(2);
    lab_expect_share(lab_body(wheel).angular_velocity.x, 2 * 4 / (0.4f * 10 * 0.25f), 0.005f);

    lab_begin(earth, "slider");
    const carom_body lift = add_ball(0.5f, 10, v3_zero());
    const carom_joint slider = pin(
        lift, (carom_joint_desc){.type = CAROM_JOINT_SLIDER, .axis.y = 1, .limits = {true, -1, 3}, .motor = {50, 120}});
    lab_run(1);
    lab_expect_share(lab_body(lift).velocity.y, 12 - LAB_GRAVITY, 0.005f);
    lab_run(2);
    lab_expect_near(lab_joint(slider).position, 3, 0.002f);

    lab_begin(earth, "winch");
    const carom_joint winch =
        pin(add_ball(0.2f, 10, v3(0, -3, 0)),
            (carom_joint_desc){
                .type = CAROM_JOINT_DISTANCE, .anchor_b.y = -3, .limits = {true, 1, 3}, .motor = {-0.5f, 500}});
    lab_run(2);
    lab_expect_near(lab_joint(winch).position, 2, 0.01f);
}

static void a_rope_and_a_cone_stop_a_falling_body(void **state) {
    (void)state;
    lab_begin(earth, "rope");
    const carom_joint rope =
        pin(add_ball(0.1f, 50, v3(0, -0.5f, 0)),
            (carom_joint_desc){.type = CAROM_JOINT_DISTANCE, .anchor_b.y = -0.5f, .limits = {true, 0, 3}});
    lab_run(0.5f);
    lab_expect_share(lab_joint(rope).position, 0.5f + LAB_GRAVITY / 8, 0.01f);
    lab_run(1);
    lab_expect_near(lab_joint(rope).position, 3, 0.003f);

    lab_begin(earth, "cone");
    const carom_joint cone =
        pin(add_bar(2), (carom_joint_desc){.type = CAROM_JOINT_BALL, .axis.x = 1, .limits = {true, 0, 0.5f}});
    lab_run(2);
    lab_expect_near(lab_joint(cone).position, 0.5f, LAB_DEGREE);

    lab_begin(space, "twist");
    const carom_body bar = add_bar(2);
    pin(bar, (carom_joint_desc){.type = CAROM_JOINT_BALL, .axis.x = 1, .twist = {true, -0.3f, 0.8f}});
    assert_true(carom_body_set_velocity(lab_world(), bar, v3_zero(), v3(5, 0, 0), NULL));
    lab_run(1);
    lab_expect_near(2 * asinf(lab_body(bar).pose.rotation.x), 0.8f, LAB_DEGREE);
}

static void force_readings_agree_with_statics(void **state) {
    (void)state;
    for (carom_joint_type type = CAROM_JOINT_BALL; type <= CAROM_JOINT_SPRING; type++) {
        lab_begin(earth, "hanging from a %s joint", type_names[type]);
        const bool is_spring = type == CAROM_JOINT_SPRING;
        const carom_joint joint =
            pin(add_ball(0.1f, 7, v3(0, -1, 0)), (carom_joint_desc){.type = type,
                                                                    .anchor_b.y = -1,
                                                                    .axis.z = 1,
                                                                    .stiffness = is_spring ? 700 : 0,
                                                                    .damping = is_spring ? 100 : 0});
        lab_run(3);
        lab_expect_share(lab_joint(joint).force, 7 * LAB_GRAVITY, 0.005f);
    }
    lab_begin(earth, "cantilever");
    const carom_joint weld = pin(add_bar(4), (carom_joint_desc){.type = CAROM_JOINT_FIXED});
    lab_run(2);
    lab_expect_share(lab_joint(weld).force, 4 * LAB_GRAVITY, 0.005f);
    lab_expect_share(lab_joint(weld).torque, 4 * LAB_GRAVITY * 0.5f, 0.005f);

    lab_begin(earth, "two stays at 30 degrees");
    const carom_body lamp = add_ball(0.1f, 5, v3_zero());
    const carom_joint stay = pin(lamp, (carom_joint_desc){.type = CAROM_JOINT_DISTANCE, .anchor = v3(sqrtf(3), 1, 0)});
    pin(lamp, (carom_joint_desc){.type = CAROM_JOINT_DISTANCE, .anchor = v3(-sqrtf(3), 1, 0)});
    lab_run(2);
    lab_expect_share(lab_joint(stay).force, 5 * LAB_GRAVITY, 0.005f);
}

static void a_joint_breaks_only_beyond_its_strength(void **state) {
    (void)state;
    for (int i = 0; i < 2 * CAROM_JOINT_SPRING; i++) {
        const bool weak = i % 2;
        lab_begin(earth, "%s %s joint", weak ? "weak" : "strong", type_names[i / 2]);
        const carom_body load = add_ball(0.1f, 10, v3(0, -1, 0));
        const carom_joint joint =
            pin(load,
                (carom_joint_desc){
                    .type = (carom_joint_type)(i / 2), .anchor_b.y = -1, .axis.z = 1, .break_force = weak ? 90 : 110});
        lab_run(1);
        lab_expect_near(lab_joint(joint).broken, weak, 0);
        lab_expect_near(lab_speed(load), weak ? LAB_GRAVITY : 0, 0.4f);
    }
}

static void a_spring_keeps_its_period_and_energy(void **state) {
    (void)state;
    const float frequencies[] = {0.5f, 2, 10};
    for (size_t i = 0; i < LAB_COUNT(frequencies); i++) {
        lab_begin(space, "%g Hz", frequencies[i]);
        const float rate = 2 * CAROM_PI * frequencies[i];
        const carom_body bob = add_ball(0.1f, 3, v3(1.2f, 0, 0));
        pin(bob,
            (carom_joint_desc){
                .type = CAROM_JOINT_SPRING, .anchor_b.x = 1.2f, .length = &(float){1}, .stiffness = 3 * square(rate)});
        float phase = 0;
        float amplitude = 0;
        for (int step = 0; step < 600; step++) {
            lab_step();
            const float stretch = lab_body(bob).center.x - 1;
            const float swing = -lab_body(bob).velocity.x / rate;
            phase += remainderf(atan2f(swing, stretch) - phase, 2 * CAROM_PI);
            if (step >= 480) amplitude += hypotf(stretch, swing) / 120;
        }
        lab_expect_share(phase / 10, rate, 0.005f);
        lab_expect_share(amplitude, 0.2f, 0.02f);
    }
}

static void a_pendulum_keeps_its_energy(void **state) {
    (void)state;
    const carom_joint_type types[] = {CAROM_JOINT_BALL, CAROM_JOINT_HINGE, CAROM_JOINT_DISTANCE};
    const float arms[] = {0.1f, 0.5f, 2, 10};
    /* Known to fall short: the last four, rods that whip about on a distance joint, lose energy when they are short. */
    for (int i = 0; i < 20; i++) {
        const float arm = arms[i % 4];
        const bool is_rod = i >= 12;
        lab_begin(earth, "%s on %g m, %s joint", is_rod ? "rod" : "bob", arm, type_names[types[i / 4 % 3]]);
        carom_shape *shape = is_rod ? lab_box(arm, arm / 20, arm / 10) : lab_sphere(arm / 20);
        const carom_body bob = lab_add((carom_body_desc){.shape = shape, .position.x = arm, .mass = 1});
        pin(bob, (carom_joint_desc){.type = types[i / 4 % 3], .anchor_b.x = is_rod ? arm / 2 : arm, .axis.z = 1});
        lab_run(20);
        lab_expect_near(lab_energy() / (LAB_GRAVITY * arm), 0, 0.05f);
    }
}

static void a_double_pendulum_keeps_its_energy(void **state) {
    (void)state;
    for (carom_joint_type type = CAROM_JOINT_BALL; type <= CAROM_JOINT_HINGE; type++) {
        lab_begin(earth, "%s joints", type_names[type]);
        const carom_body upper = add_bar(1);
        const carom_body lower =
            lab_add((carom_body_desc){.shape = lab_box(1, 0.1f, 0.1f), .mass = 1, .position.x = 1.5f});
        pin(upper, (carom_joint_desc){.type = type, .axis.z = 1});
        lab_join((carom_joint_desc){.type = type, .a = upper, .b = lower, .anchor.x = 1, .axis.z = 1});
        lab_run(10);
        lab_expect_near(lab_energy() / (2 * LAB_GRAVITY), 0, 0.05f);
    }
}

static void a_gyroscope_precesses_at_torque_over_angular_momentum(void **state) {
    (void)state;
    const float radius = 0.5f;
    const float arm = 0.2f;
    const float spin = 50;
    const float rate = LAB_GRAVITY * arm / (0.5f * square(radius) * spin);
    lab_begin(earth, "disc");
    const carom_body disc = lab_add((carom_body_desc){.shape = lab_cylinder(radius, 0.05f),
                                                      .position.x = arm,
                                                      .rotation = lab_turn(v3(0, 0, 1), -CAROM_PI / 2),
                                                      .velocity.z = -rate * arm,
                                                      .angular_velocity = v3(spin, rate, 0)});
    pin(disc, (carom_joint_desc){.type = CAROM_JOINT_BALL});
    lab_run(5);
    const vec3s center = lab_body(disc).center;
    lab_expect_share(atan2f(-center.z, center.x), 5 * rate, 0.02f);
    lab_expect_near(center.y / arm, 0, 0.03f);
}

static void a_joint_holds_at_fifty_radians_a_second(void **state) {
    (void)state;
    const carom_joint_type types[] = {CAROM_JOINT_BALL, CAROM_JOINT_HINGE, CAROM_JOINT_DISTANCE};
    for (size_t i = 0; i < LAB_COUNT(types); i++) {
        lab_begin(space, "%s joint", type_names[types[i]]);
        const carom_body bob = lab_add((carom_body_desc){.shape = lab_box(0.4f, 0.1f, 0.2f),
                                                         .mass = 2,
                                                         .position.x = 1,
                                                         .velocity.y = 50,
                                                         .angular_velocity.z = 50});
        const carom_joint joint = pin(bob, (carom_joint_desc){.type = types[i], .anchor_b.x = 1, .axis.z = 1});
        lab_run(5);
        lab_expect_near(v3_length(lab_body(bob).center), 1, 0.005f);
        lab_expect_share(lab_speed(bob), 50, 0.025f);
        lab_expect_share(lab_joint(joint).force, 2 * square(50), 0.08f);
    }
}

static void jointed_bodies_in_space_keep_their_momenta(void **state) {
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 4 * (CAROM_JOINT_SPRING + 1); i++) {
        const carom_joint_type type = (carom_joint_type)(i / 4);
        lab_begin(space, "%s joint, throw %d", type_names[type], i % 4);
        carom_body ends[2];
        for (int k = 0; k < 2; k++) {
            ends[k] =
                lab_add((carom_body_desc){.shape = lab_specimen(k ? LAB_BOX : LAB_HULL, 0.6f),
                                          .position.x = (float)k - 0.5f,
                                          .velocity = v3_add(v3(0, 4 * (float)k - 2, 0), random_point(&random, 1)),
                                          .angular_velocity = random_point(&random, 4),
                                          .mass = 1});
        }
        lab_join((carom_joint_desc){.type = type,
                                    .a = ends[0],
                                    .b = ends[1],
                                    .anchor_b.x = 0.4f,
                                    .axis = random_direction(&random),
                                    .stiffness = type == CAROM_JOINT_SPRING ? 50 : 0});
        const vec3s momentum = lab_momentum();
        const vec3s angular_momentum = lab_angular_momentum();
        const float energy = lab_energy();
        lab_run(5);
        lab_expect_below(v3_length(v3_sub(lab_momentum(), momentum)), 1e-3f);
        lab_expect_below(v3_length(v3_sub(lab_angular_momentum(), angular_momentum)) / v3_length(angular_momentum),
                         0.02f);
        lab_expect_below(lab_energy() / energy, 1.02f);
    }
}

static void the_strongest_motor_stops_at_its_limit(void **state) {
    (void)state;
    lab_begin(space, "100,000 N m");
    const carom_body arm = lab_add((carom_body_desc){.shape = lab_box(1, 0.1f, 0.1f), .position.x = 0.5f, .mass = 1});
    pin(arm, (carom_joint_desc){.type = CAROM_JOINT_HINGE,
                                .axis.z = 1,
                                .limits = {true, -15 * LAB_DEGREE, 15 * LAB_DEGREE},
                                .motor = {2, 1e5f}});
    lab_run(3);
    lab_expect_near(atan2f(lab_body(arm).center.y, lab_body(arm).center.x) / LAB_DEGREE, 15, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(the_strongest_motor_stops_at_its_limit),

        lab_test(a_motor_drives_a_hinge_to_its_limits),
        lab_test(a_motor_gives_no_more_than_its_strength),
        lab_test(a_rope_and_a_cone_stop_a_falling_body),
        lab_test(force_readings_agree_with_statics),
        lab_test(a_joint_breaks_only_beyond_its_strength),
        lab_test(a_spring_keeps_its_period_and_energy),
        lab_test(a_pendulum_keeps_its_energy),
        lab_test(a_double_pendulum_keeps_its_energy),
        lab_test(a_gyroscope_precesses_at_torque_over_angular_momentum),
        lab_test(a_joint_holds_at_fifty_radians_a_second),
        lab_test(jointed_bodies_in_space_keep_their_momenta),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
