/* Particles and sticks against the ground, bodies and each other. */
#include <string.h>

#include "physics/structure/rig.h"

static void a_box_comes_to_rest_on_any_ground(void **state) {
    (void)state;
    for (lab_ground ground = LAB_SLAB; ground < LAB_GROUNDS; ground++) {
        lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "%s", lab_ground_names[ground]);
        lab_lay_ground(ground, 8, quat_identity());
        const carom_pose pose = {v3(0.2f, 1.5f, 0.1f), lab_turn(v3(0.6f, 0, 0.8f), 0.4f)};
        carom_build_box(lab_world(), &(carom_box_desc){.build.name = "box", .pose = pose, .size = v3(1, 0.6f, 0.8f)},
                        NULL);
        for (int step = 0; step < 150; step++) {
            lab_step();
            lab_expect_above(rig_lowest(), -0.005);
        }
        lab_expect_near(rig_lowest(), 0, 5e-4);
        lab_expect_near(rig_info(rig_named("box.0")).asleep, true, 0);
    }
}

static void friction_follows_coulomb(void **state) {
    (void)state;
    for (int degrees = 20; degrees <= 35; degrees += 15) {
        lab_begin((lab_setup){.friction = 0.5f}, "%d degrees", degrees);
        const float angle = (float)degrees * LAB_DEGREE;
        const versors tilt = lab_turn(v3(0, 0, 1), angle);
        lab_lay_ground(LAB_SLAB, 40, tilt);

        /* A heavy mass on three light feet. */
        const carom_particle load =
            rig_particle((carom_particle_desc){.position = quat_rotate(tilt, v3(0, 0.4f, 0)), .mass = 100});
        const vec3s places[] = {v3(-1, 0.05f, 1), v3(-1, 0.05f, -1), v3(1, 0.05f, 0)};
        carom_particle feet[3];
        for (int i = 0; i < 3; i++) {
            feet[i] = rig_particle((carom_particle_desc){.position = quat_rotate(tilt, places[i]), .friction = 0.5f});
            rig_rod(feet[i], load);
        }
        for (int i = 0; i < 3; i++) {
            rig_rod(feet[i], feet[(i + 1) % 3]);
        }
        lab_run(0.5f);
        const vec3s start = rig_position(load);
        const float speed = v3_length(rig_velocity(load));
        lab_run(1);
        const float acceleration = max_of(LAB_GRAVITY * (sinf(angle) - 0.5f * cosf(angle)), 0);
        lab_expect_near(v3_length(rig_velocity(load)) - speed, acceleration, 0.01f * acceleration + 1e-3f);
        if (acceleration == 0) lab_expect_below(v3_length(v3_sub(rig_position(load), start)), 1e-4);
    }
}

static void seams_do_not_trip_a_sliding_rope(void **state) {
    (void)state;
    for (lab_ground ground = LAB_MESH; ground < LAB_GROUNDS; ground++) {
        lab_begin((lab_setup){0}, "%s", lab_ground_names[ground]);
        lab_lay_ground(ground, 8, quat_identity());
        const carom_particle head = rig_point(v3(-3.3f, 0.05f, -3.2f));
        rig_rope(head, rig_point(v3(-3.1f, 0.05f, -1.3f)), 4, (carom_particle_desc){0});
        rig_throw_all(v3(5, 0, 2));
        for (int step = 0; step < 60; step++) {
            lab_step();
            lab_expect_below(fabsf(rig_velocity(head).y), 0.02);
        }
        lab_expect_share(rig_momentum().x, 25, 0.005);
    }
}

static void nothing_tunnels_through_a_thin_wall(void **state) {
    (void)state;
    random_source random = {3};
    for (int trial = 0; trial < 24; trial++) {
        lab_begin((lab_setup){.weightless = true}, "trial %d", trial);
        lab_fix(trial % 2 ? lab_grid(4, 4, 10) : lab_box(40, 0.002f, 40), v3_zero(), quat_identity());
        const vec3s start = v3(random_between(&random, -1, 1), random_between(&random, 0.7f, 4), 0);
        const vec3s velocity = v3(random_between(&random, -5, 5), -random_between(&random, 20, 300), 0);
        if (trial % 3 == 0)
            rig_particle((carom_particle_desc){.position = start, .radius = 0.005f, .velocity = velocity});
        if (trial % 3 == 1) {
            carom_build_box(lab_world(),
                            &(carom_box_desc){.pose = {start, lab_turn(v3(0.6f, 0, 0.8f), 1)}, .size = v3_all(0.5f)},
                            NULL);
            rig_throw_all(velocity);
        }
        if (trial % 3 == 2) {
            /* One that is at rest until it is struck towards the wall. */
            rig_particle((carom_particle_desc){.position = v3(start.x, 0.2f, 0), .mass = 0.01f});
            rig_particle((carom_particle_desc){.position = start, .velocity = v3(0, velocity.y, 0)});
        }
        for (int step = 0; step < 15; step++) {
            lab_step();
            lab_expect_above(rig_lowest(), -0.04);
        }
    }
}

static void nothing_slips_through_a_stick(void **state) {
    (void)state;
    random_source random = {5};
    for (int trial = 0; trial < 24; trial++) {
        lab_begin((lab_setup){.weightless = true}, "trial %d", trial);
        const vec3s start = v3(random_between(&random, -0.5f, 0.5f), random_between(&random, 0.5f, 3), 0);
        const vec3s velocity = v3(0, -random_between(&random, 5, 200), 0);
        if (trial % 4 == 3) {
            lab_fix(lab_capsule(0.01f, 2), v3_zero(), lab_turn(v3(0, 0, 1), CAROM_PI / 2));
        } else {
            rig_rod(rig_pin(v3(-1, 0, 0)), rig_pin(v3(1, 0, 0)));
        }
        carom_body ball = {0};
        carom_particle ends[2] = {0};
        if (trial % 4 == 0) {
            ball = lab_add((carom_body_desc){.shape = lab_sphere(0.03f), .position = start, .velocity = velocity});
        } else if (trial % 4 == 1) {
            ends[0] = ends[1] = rig_particle((carom_particle_desc){.position = start, .velocity = velocity});
        } else {
            ends[0] =
                rig_particle((carom_particle_desc){.position = v3_add(start, v3(0, 0, -1)), .velocity = velocity});
            ends[1] = rig_particle((carom_particle_desc){.position = v3_add(start, v3(0, 0, 1)), .velocity = velocity});
            rig_rod(ends[0], ends[1]);
        }
        lab_run(0.7f);
        const float height =
            trial % 4 == 0 ? lab_body(ball).center.y : (rig_position(ends[0]).y + rig_position(ends[1]).y) / 2;
        lab_expect_above(height, 0.055);
    }
}

static void a_rope_lies_across_a_rope_and_on_itself(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "across");
    const carom_particle_desc each = {.radius = 0.02f, .drag = 2, .friction = 0.6f};
    rig_rope(rig_pin(v3(-1, 0, 0)), rig_pin(v3(1, 0, 0)), 5, each);
    const carom_particle middle =
        rig_rope(rig_point(v3(0.1f, 0.5f, -1.05f)), rig_point(v3(0.1f, 0.5f, 0.95f)), 10, each);
    lab_run(2);
    lab_expect_above(rig_position(middle).y, -0.2);
    lab_expect_share(rig_support().y, 17 * LAB_GRAVITY, 0.1);

    /* One structure, whose arm swings down onto its own rail. */
    lab_begin((lab_setup){0}, "on itself");
    const carom_particle hinge = rig_pin(v3(0, 0, -1));
    const carom_particle rail = rig_pin(v3(-1, 0, 0));
    const carom_particle tip = rig_point(v3(0, 1, 1));
    rig_rod(rail, rig_pin(v3(1, 0, 0)));
    rig_rod(rail, hinge);
    rig_rod(hinge, tip);
    lab_run(1.5f);
    lab_expect_near(rig_position(tip).y, 0.1f * sqrtf(5), 0.002);
}

static void crossed_braces_and_roots_bear_no_false_load(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "a braced square, rooted in a wall");
    lab_fix(lab_box(2, 4, 2), v3(-0.9f, 0, 0), quat_identity());
    const carom_particle corners[] = {rig_pin(v3_zero()), rig_point(v3(1, 0, 0)), rig_point(v3(1, 1, 0)),
                                      rig_pin(v3(0, 1, 0))};
    for (int a = 0; a < 4; a++) {
        for (int b = 0; b < a; b++) {
            rig_rod(corners[a], corners[b]);
        }
    }
    lab_run(0.5f);
    lab_expect_below(rig_fastest(), 1e-3);
    for (carom_stick stick = {0}; (stick = carom_stick_next(lab_world(), stick)).generation != 0;) {
        lab_expect_near(rig_stick_info(stick).force, 0, 0.1);
    }
}

static void a_cloth_catches_a_ball(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.5f}, "5 kg at 15 m/s");
    const carom_cloth_desc cloth = {.build.mass = 2,
                                    .corner = v3(-1, 0, -1),
                                    .across = v3(2, 0, 0),
                                    .down = v3(0, 0, 2),
                                    .columns = 12,
                                    .rows = 12,
                                    .pins = CAROM_PIN_START | CAROM_PIN_END | CAROM_PIN_TOP | CAROM_PIN_BOTTOM};
    assert_true(carom_build_cloth(lab_world(), &cloth, NULL));
    const carom_body ball = lab_add((carom_body_desc){
        .shape = lab_sphere(0.12f), .mass = 5, .position = v3(0.1f, 1, 0.05f), .velocity = v3(0, -15, 0)});
    const float energy = rig_energy();
    for (int step = 0; step < 20; step++) {
        lab_step();
        lab_expect_above(lab_body(ball).center.y, -0.2);
        lab_expect_below(rig_energy(), energy + 1);
    }
}

static void a_moving_platform_carries_a_particle_and_wakes_it(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.8f, .sleep = true}, "platform");
    const carom_body platform = lab_add(
        (carom_body_desc){.shape = lab_box(4, 1, 4), .type = CAROM_BODY_KINEMATIC, .position = v3(0, -0.5f, 0)});
    const carom_particle rider = rig_point(v3(0, 0.05f, 0));
    lab_run(1);
    lab_expect_near(rig_info(rider).asleep, true, 0);
    assert_true(carom_body_set_velocity(lab_world(), platform, v3(1, 0.5f, 0), v3_zero(), NULL));
    lab_run(1);
    lab_expect_near(rig_velocity(rider).x, 1, 1e-3);
    lab_expect_near(rig_position(rider).y, 0.55, 1e-3);
}

static void a_hit_is_reported(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "hit");
    const carom_stick bar = rig_rod(rig_pin(v3(-1, 0, 0)), rig_pin(v3(1, 0, 0)));
    const carom_body ball = lab_add((carom_body_desc){
        .shape = lab_sphere(0.1f), .mass = 2, .position = v3(0.4f, 0.16f, 0), .velocity = v3(0, -3, 0)});
    lab_step();
    size_t count = 0;
    const carom_event *hit = carom_world_events(lab_world(), &count);
    assert_int_equal(count, 1);
    assert_true(hit->type == CAROM_EVENT_STRUCTURE_HIT && carom_stick_equal(hit->sticks[0], bar) &&
                carom_body_equal(hit->b, ball));
    lab_expect_near(hit->speed, 3, 1e-3);
    lab_expect_share(hit->impulse, 6, 0.05);
    lab_expect_below(v3_length(v3_sub(hit->point, v3(0.4f, 0.05f, 0))), 1e-3);
}

/* 6,400 at one spot make 20,476,800 pairs. */
static void a_heap_at_one_spot_is_refused_until_it_is_gone(void **state) {
    (void)state;
    enum { HEAP = 6400 };
    static carom_particle particles[HEAP];
    static carom_body bodies[HEAP];
    for (int of_bodies = 0; of_bodies < 2; of_bodies++) {
        lab_begin((lab_setup){0}, "of %s", of_bodies ? "bodies" : "particles");
        const carom_body_desc ball = {.shape = lab_sphere(0.1f)};
        for (int i = 0; i < HEAP; i++) {
            if (of_bodies) bodies[i] = carom_body_create(lab_world(), &ball, NULL);
            if (!of_bodies) particles[i] = rig_point(v3_zero());
        }
        const uint64_t hash = carom_world_hash(lab_world());
        carom_error error;
        assert_false(carom_world_step(lab_world(), &error));
        assert_non_null(strstr(error.message, "more than 20000000 pairs"));
        assert_int_equal(carom_world_hash(lab_world()), hash);

        for (int i = 100; i < HEAP; i++) {
            assert_true(of_bodies ? carom_body_remove(lab_world(), bodies[i], NULL)
                                  : carom_particle_remove(lab_world(), particles[i], NULL));
        }
        lab_step();
        const carom_stats stats = carom_world_stats(lab_world());
        assert_int_equal(of_bodies ? stats.pairs : stats.contacts, 100 * 99 / 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_box_comes_to_rest_on_any_ground),
        lab_test(friction_follows_coulomb),
        lab_test(seams_do_not_trip_a_sliding_rope),
        lab_test(nothing_tunnels_through_a_thin_wall),
        lab_test(nothing_slips_through_a_stick),
        lab_test(a_rope_lies_across_a_rope_and_on_itself),
        lab_test(crossed_braces_and_roots_bear_no_false_load),
        lab_test(a_cloth_catches_a_ball),
        lab_test(a_moving_platform_carries_a_particle_and_wakes_it),
        lab_test(a_hit_is_reported),
        lab_test(a_heap_at_one_spot_is_refused_until_it_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
