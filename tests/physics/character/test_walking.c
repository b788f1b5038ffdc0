/* Characters on stairs, slopes and platforms, and among bodies. */
#include "physics/character/walker.h"

static void set_walk(carom_body character, vec3s walk) {
    assert_true(carom_character_set_walk(lab_world(), character, walk, NULL));
}

static void run_grounded(carom_body character, float seconds) {
    const int steps = (int)lroundf(seconds / carom_world_settings(lab_world()).timestep);
    int airborne = 0;
    for (int step = 0; step < steps; step++) {
        lab_step();
        airborne += !character_info(character).grounded;
    }
    lab_expect_near(airborne, 0, 0);
}

static void add_block(float from_x, float to_x, float top) {
    lab_fix(lab_box(to_x - from_x, top + 1, 40), v3((from_x + to_x) / 2, (top - 1) / 2, 0), quat_identity());
}

/* It rises along +X from the origin. */
static void add_ramp(float degrees, lab_ground ground) {
    lab_lay_ground(ground, 60, lab_turn(v3(0, 0, 1), degrees * LAB_DEGREE));
}

static void stairs_are_climbed_at_any_speed_angle_and_timestep(void **state) {
    (void)state;
    const float rates[] = {30, 60, 240};
    for (int run = 0; run < 12; run++) {
        const float speed = run % 2 ? 5 : 0.3f;
        const vec3s walk = v3_scale(run / 2 % 2 ? v3(sqrtf(0.5f), 0, sqrtf(0.5f)) : v3(1, 0, 0), speed);
        lab_begin((lab_setup){.timestep = 1 / rates[run / 4]}, "%g, %g m/s at %g Hz", walk.x, walk.z, rates[run / 4]);
        add_block(-5, 0, 0);
        for (int i = 0; i < 8; i++) {
            add_block(0.28f * (float)i, i == 7 ? 9 : 0.28f * (float)(i + 1), 0.18f * (float)(i + 1));
        }
        add_block(3, 9, 1.44f + 0.4f);
        const carom_body walker = add_character(v3(-0.5f, 0, 0), walk);
        run_grounded(walker, 3.5f / walk.x);
        lab_expect_near(character_info(walker).position.y, 1.44, 1e-3);
        lab_expect_near(character_info(walker).position.x, 2.7, 1e-3);

        set_walk(walker, v3_negate(walk));
        run_grounded(walker, 3.2f / walk.x);
        lab_expect_near(character_info(walker).position.y, 0, 1e-3);
        lab_expect_near(character_info(walker).position.x, -0.5, walk.x / rates[run / 4] + 0.01);
    }
}

static void a_step_is_climbed_up_to_the_limit_and_no_further(void **state) {
    (void)state;
    const float limits[] = {0.1f, 0.3f, 0.6f};
    for (size_t i = 0; i < 2 * LAB_COUNT(limits); i++) {
        carom_physique physique = carom_default_physique();
        physique.step_height = limits[i / 2];
        const float height = physique.step_height + (i % 2 ? 0.01f : 0);
        lab_begin((lab_setup){0}, "%g m with a limit of %g", height, physique.step_height);
        add_block(-5, 0, 0);
        add_block(0, 9, height);
        const carom_body walker = add_character(v3(-1, 0, 0), v3(1.5f, 0, 0));
        assert_true(carom_character_set_physique(lab_world(), walker, physique, NULL));
        run_grounded(walker, 1.5f);
        lab_expect_near(character_info(walker).position.y, i % 2 ? 0 : height, 1e-3);
    }
}

static void a_steep_slope_is_a_wall_and_a_gentle_one_is_ground(void **state) {
    (void)state;
    for (lab_ground ground = LAB_SLAB; ground < LAB_GROUNDS; ground++) {
        lab_begin((lab_setup){0}, "55 degrees, %s", lab_ground_names[ground]);
        add_block(-5, 5, 0);
        add_ramp(55, ground);
        carom_body walker = add_character(v3(-1, 0, -8), v3(2, 0, 2));
        for (int step = 0; step < 300; step++) {
            run_grounded(walker, LAB_STEP);
            lab_expect_near(character_info(walker).position.y, 5e-4, 5e-4);
        }
        lab_expect_near(character_info(walker).position.z, 2, 0.01);

        lab_begin((lab_setup){0}, "35 degrees, %s", lab_ground_names[ground]);
        add_ramp(35, ground);
        walker = add_character(v3(0, 0.1f, 0), v3_zero());
        lab_run(0.5f);
        const vec3s start = character_info(walker).position;
        run_grounded(walker, 10);
        lab_expect_below(v3_length(v3_sub(character_info(walker).position, start)), 1e-5);
        for (int way = 1; way >= -1; way -= 2) {
            set_walk(walker, v3(6 * (float)way, 0, 0));
            run_grounded(walker, 2);
            lab_expect_near(character_info(walker).position.y - start.y, (way > 0 ? 12 : 0) * tanf(35 * LAB_DEGREE),
                            0.01);
        }

        lab_begin((lab_setup){0}, "dropped on 55 degrees, %s", lab_ground_names[ground]);
        add_block(-5, 5, 0);
        add_ramp(55, ground);
        walker = add_character(v3(2, 4, 0), v3(1, 0, 0));
        lab_run(2.5f);
        lab_expect_near(character_info(walker).position.y, 0, 1e-3);
    }
}

/* A mesh has no inside, so the floor goes on behind its ramp. */
static void a_steep_ramp_that_stands_on_a_floor_lifts_it_at_no_pace(void **state) {
    (void)state;
    const float slopes[] = {47, 50, 55, 70};
    for (int run = 0; run < 32; run++) {
        const float degrees = slopes[run % 4], speed = run / 4 % 2 ? 0.3f : 5;
        const lab_ground ground = run / 8 % 2 ? LAB_MESH : LAB_SLAB;
        lab_begin((lab_setup){.timestep = run < 16 ? 1.0f / 30 : 1.0f / 240}, "run %d, %g degrees", run, degrees);
        add_block(-5, 5, 0);
        add_ramp(degrees, ground);
        const carom_body walker = add_character(v3(-0.3f, 0, 0), v3(speed, 0, speed));
        float highest = 0;
        for (int step = 0; step < 240 && character_info(walker).position.z < 15; step++) {
            lab_step();
            highest = max_of(highest, character_info(walker).position.y);
        }
        lab_expect_below(highest, 1e-3);
        lab_expect_near(character_info(walker).position.x, -0.3 * tanf(degrees * LAB_DEGREE / 2), 2e-3);
    }
}

static void placed_on_a_slope_it_keeps_its_place(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "40 degrees");
    add_ramp(40, LAB_SLAB);
    const carom_body walker = add_character(v3_zero(), v3_zero());
    lab_run(1);
    assert_vec3_near(character_info(walker).position, v3(0, 0.3f / cosf(40 * LAB_DEGREE) - 0.3f, 0), 1e-3);
}

static void a_lift_does_not_press_it_through_a_ceiling(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "crushed");
    lab_fix(lab_box(9, 0.2f, 9), v3(0, 2.1f, 0), quat_identity());
    lab_add((carom_body_desc){lab_box(4, 4, 4), CAROM_BODY_KINEMATIC, .position = v3(0, -2, 0),
                              .velocity = v3(0, 0.2f, 0)});
    const carom_body walker = add_character(v3_zero(), v3_zero());
    lab_run(2.5f);
    lab_expect_near(character_info(walker).position.y, 2 - 1.8, 1e-3);
}

static void a_corner_does_not_shake_it(void **state) {
    (void)state;
    random_source random = {4};
    for (int trial = 0; trial < 12; trial++) {
        const float half = random_between(&random, 10, 75) * LAB_DEGREE;
        const float lean = trial % 3 == 0 ? random_between(&random, -0.4f, 0.4f) : 0;
        lab_begin((lab_setup){0}, "%g degrees, leaning by %g", 2 * half / LAB_DEGREE, lean);
        add_block(-9, 9, 0);
        for (int side = -1; side <= 1; side += 2) {
            const versors turn =
                quat_mul(lab_turn(v3(0, 1, 0), (float)side * half), lab_turn(v3(1, 0, 0), (float)side * lean));
            lab_fix(lab_box(30, 10, 0.01f), v3_zero(), turn);
        }
        const carom_body walker =
            add_character(v3(-7, 0, 0), v3(random_between(&random, 4, 9), 0, random_between(&random, -0.5f, 0.5f)));
        lab_run(3);
        const vec3s rest = character_info(walker).position;
        for (int step = 0; step < 30; step++) {
            run_grounded(walker, LAB_STEP);
            lab_expect_below(v3_length(v3_sub(character_info(walker).position, rest)), 1e-5);
        }
        if (lean == 0) lab_expect_near(rest.x, -0.305f / sinf(half), 5e-3);
    }
}

static void a_jump_is_a_parabola_and_a_ceiling_ends_it(void **state) {
    (void)state;
    for (int low = 0; low < 2; low++) {
        lab_begin((lab_setup){0}, low ? "indoors" : "outdoors");
        add_block(-5, 5, 0);
        if (low) lab_fix(lab_box(9, 1, 9), v3(0, 2.7f, 0), quat_identity());
        const carom_body walker = add_character(v3_zero(), v3_zero());
        lab_step();
        float peak = 0;
        for (int step = 0; step < 60; step++) {
            if (step % 20 == 0 && step < 30 - 20 * low) assert_true(carom_character_jump(lab_world(), walker, NULL));
            lab_step();
            peak = max_of(peak, character_info(walker).position.y);
        }
        lab_expect_near(peak, low ? 0.4 : 4.5 * 4.5 / (2 * LAB_GRAVITY), 2e-3);
        lab_expect_near(character_info(walker).grounded, true, 0);
    }
}

static void a_platform_carries_it(void **state) {
    (void)state;
    const vec3s velocities[] = {v3(2, 0, 1), v3(0, 3, 0), v3(0.5f, -3, 0), v3_zero()};
    for (size_t i = 0; i < LAB_COUNT(velocities); i++) {
        lab_begin((lab_setup){0}, "platform %zu", i);
        const vec3s spin = v3(0, v3_is_zero(velocities[i]) ? CAROM_PI / 2 : 0, 0);
        const carom_body lift = lab_add((carom_body_desc){.shape = lab_box(6, 0.2f, 6),
                                                          .type = CAROM_BODY_KINEMATIC,
                                                          .position = v3(0, -0.1f, 0),
                                                          .velocity = velocities[i],
                                                          .angular_velocity = spin});
        const carom_body rider = add_character(v3(2, 0, 0), v3_zero());
        run_grounded(rider, 3);
        const carom_pose pose = lab_body(lift).pose;
        lab_expect_below(v3_length(v3_sub(character_info(rider).position,
                                          v3_add(pose.position, quat_rotate(pose.rotation, v3(2, 0.1f, 0))))),
                         2e-3);
    }
}

static void it_pushes_light_bodies_and_not_heavy_ones(void **state) {
    (void)state;
    const float masses[] = {2, 30, 500};
    for (size_t i = 0; i < LAB_COUNT(masses); i++) {
        lab_begin((lab_setup){.friction = 0.6f, .sleep = true}, "%g kg", masses[i]);
        add_block(-9, 9, 0);
        const carom_body crate = lab_add(
            (carom_body_desc){.shape = lab_box(0.8f, 0.8f, 0.8f), .mass = masses[i], .position = v3(1, 0.4f, 0)});
        const carom_body walker = add_character(v3(-1, 0, 0), v3(1.5f, 0, 0));
        run_grounded(walker, 3);
        lab_expect_near(lab_body(crate).center.x, masses[i] < 100 ? 4.2 : 1, masses[i] < 100 ? 0.2 : 1e-3);
        lab_expect_near(lab_body(crate).center.x - character_info(walker).position.x, 0.72, 0.03);
    }
}

static void what_nothing_stops_sweeps_it_along(void **state) {
    (void)state;
    for (carom_body_type type = CAROM_BODY_DYNAMIC; type <= CAROM_BODY_KINEMATIC; type += 2) {
        lab_begin((lab_setup){0}, "type %d", type);
        add_block(-9, 30, 0);
        const carom_body ram = lab_add((carom_body_desc){
            .shape = lab_box(2, 2, 2), .type = type, .mass = 1500, .position = v3(-4, 1, 0), .velocity = v3(10, 0, 0)});
        const carom_body walker = add_character(v3_zero(), v3_zero());
        run_grounded(walker, 1);
        lab_expect_above(lab_body(ram).velocity.x, 9.4);
        lab_expect_near(character_info(walker).position.x - lab_body(ram).center.x, 1.3, 0.01);
    }
}

static void it_weighs_on_a_bridge(void **state) {
    (void)state;
    lab_begin((lab_setup){.sleep = true}, "a rope bridge with rungs");
    carom_particle last[2];
    for (int i = 0; i <= 16; i++) {
        carom_particle next[2];
        const float x = 0.25f * (float)i - 2;
        for (int side = 0; side < 2; side++) {
            const vec3s place = v3(x, 0.08f * (x * x - 4), (float)side - 0.5f);
            next[side] =
                rig_particle((carom_particle_desc){.position = place, .pinned = i % 16 == 0, .mass = 3, .drag = 4});
            if (i > 0) rig_rod(last[side], next[side]);
            last[side] = next[side];
        }
        rig_rod(next[0], next[1]);
    }
    const carom_body walker = add_character(v3(-1.9f, 0.05f, 0), v3(1, 0, 0));
    lab_run(1.9f);
    set_walk(walker, v3_zero());
    lab_run(1.5f);
    for (int step = 0; step < 30; step++) {
        run_grounded(walker, LAB_STEP);
        lab_expect_share(rig_support().y, (80 + 34 * 3) * LAB_GRAVITY, 0.02);
    }
    lab_expect_near(character_info(walker).position.x, 0, 0.3);
}

static void a_light_plank_that_springs_up_does_not_throw_it(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "1 kg at 8 m/s");
    const carom_body plank = lab_add(
        (carom_body_desc){lab_box(1, 0.1f, 1), .position = v3(0, -0.05f, 0), .velocity = v3(0, 8, 0), .mass = 1});
    const carom_body walker = add_character(v3_zero(), v3_zero());
    lab_step();
    assert_true(carom_body_remove(lab_world(), plank, NULL));
    lab_step();
    lab_expect_below(character_info(walker).flight.y, 8.0 * 1 / 80 + 1e-6); /* all the momentum that the plank had */
}

static void it_eases_out_of_what_it_is_placed_in(void **state) {
    (void)state;
    for (int kind = 0; kind < 4; kind++) {
        lab_begin((lab_setup){0}, "case %d", kind);
        lab_lay_ground(kind == 1 ? LAB_MESH : LAB_SLAB, 16, quat_identity());
        if (kind == 2) lab_fix(lab_box(2, 4, 8), v3(-0.6f, 2, 0), quat_identity());
        const vec3s start = v3(0.1f, kind < 2 ? -0.5f : 0, 0.3f);
        const carom_body walker = add_character(start, v3_zero());
        const carom_body twin = kind == 3 ? add_character(start, v3_zero()) : walker;
        for (int step = 0; step < 60; step++) {
            lab_step();
            lab_expect_below(v3_length(character_info(walker).velocity), 3.1);
        }
        lab_expect_near(character_info(walker).position.y, 0, 1e-3);
        lab_expect_near(character_info(walker).grounded, true, 0);
        if (kind == 2) lab_expect_near(character_info(walker).position.x, 0.7, 1e-3);
        if (kind == 3)
            lab_expect_near(fabsf(character_info(walker).position.x - character_info(twin).position.x), 0.6, 0.04);
    }
}

static void it_finds_another_way_out_when_the_shortest_is_barred(void **state) {
    (void)state;
    const struct {
        const char *name;
        vec3s sizes[2], places[2], end;
    } traps[] = {
        {"a tower", {{{6, 20, 8}}}, {{{-0.5f, 10, 0}}}, {{2.8f, 0, 0}}},
        {"a block", {{{20, 3, 20}}}, {{{0, 1.5f, 0}}}, {{0, 3, 0}}},
        {"a joint", {{{1, 5, 9}}, {{2, 5, 9}}}, {{{0.5f, 2.5f, 0}}, {{-1, 2.5f, 0}}}, {{1.3f, 0, 0}}},
        {"a tower by a wall", {{{6, 20, 20}}, {{0.1f, 20, 20}}}, {{{-1, 10, 0}}, {{2.1f, 10, 0}}}, {{-4.3f, 0, 0}}},
    };
    for (size_t i = 0; i < LAB_COUNT(traps); i++) {
        lab_begin((lab_setup){0}, "%s", traps[i].name);
        add_block(-20, 20, 0);
        for (int k = 0; k < 2 && traps[i].sizes[k].x > 0; k++) {
            const vec3s size = traps[i].sizes[k];
            lab_fix(lab_box(size.x, size.y, size.z), traps[i].places[k], quat_identity());
        }
        const carom_body walker = add_character(v3_zero(), v3_zero());
        for (int step = 0; step < 120; step++) {
            lab_step();
            lab_expect_below(v3_length(character_info(walker).velocity), 3.1);
        }
        lab_expect_below(v3_length(v3_sub(character_info(walker).position, traps[i].end)), 0.06);
        lab_expect_near(character_info(walker).grounded, true, 0);
    }
}

static void sunk_to_the_neck_in_the_only_floor_it_comes_up(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "a mesh");
    lab_lay_ground(LAB_MESH, 16, quat_identity());
    const carom_body walker = add_character(v3(0.3f, -1.5f, 0.7f), v3_zero());
    lab_run(1);
    assert_vec3_near(character_info(walker).position, v3(0.3f, 0, 0.7f), 1e-3);
}

static void it_passes_through_sensors_and_trips_them(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "sensor");
    add_block(-5, 5, 0);
    lab_add((carom_body_desc){.shape = lab_box(1, 4, 4), .type = CAROM_BODY_STATIC, .sensor = true});
    const carom_body walker = add_character(v3(-2, 0, 0), v3(4, 0, 0));
    size_t events = 0;
    for (int step = 0; step < 60; step++) {
        size_t count = 0;
        lab_step();
        carom_world_events(lab_world(), &count);
        events += count;
    }
    lab_expect_near(character_info(walker).position.x, 2, 1e-3);
    lab_expect_near(events, 2, 0);
}

static void mistakes_are_refused(void **state) {
    (void)state;
    lab_begin((lab_setup){0}, "mistakes");
    carom_error error;
    carom_physique physique = carom_default_physique();
    physique.max_slope = 45;
    assert_int_equal(
        carom_character_create(lab_world(), &(carom_character_desc){.name = "ada", .physique = &physique}, &error)
            .generation,
        0);
    assert_mentions(error.message, "character \"ada\": max_slope is 45; it is in radians");
    const carom_body first = add_character(v3_zero(), v3_zero());
    const carom_body second = add_character(v3(3, 0.1f, 0), v3_zero());
    assert_true(carom_body_equal(carom_character_next(lab_world(), first), second));
    assert_int_equal(carom_character_next(lab_world(), second).generation, 0);
    assert_true(carom_body_remove(lab_world(), first, NULL));
    assert_int_equal(carom_character_next(lab_world(), first).generation, 0);
    assert_false(carom_character_jump(lab_world(), first, &error));
    assert_true(carom_body_equal(carom_character_next(lab_world(), (carom_body){0}), second));
    assert_true(character_info(second).position.y == 0.1f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(stairs_are_climbed_at_any_speed_angle_and_timestep),
        lab_test(a_step_is_climbed_up_to_the_limit_and_no_further),
        lab_test(a_steep_slope_is_a_wall_and_a_gentle_one_is_ground),
        lab_test(a_steep_ramp_that_stands_on_a_floor_lifts_it_at_no_pace),
        lab_test(placed_on_a_slope_it_keeps_its_place),
        lab_test(a_lift_does_not_press_it_through_a_ceiling),
        lab_test(a_corner_does_not_shake_it),
        lab_test(a_jump_is_a_parabola_and_a_ceiling_ends_it),
        lab_test(a_platform_carries_it),
        lab_test(it_pushes_light_bodies_and_not_heavy_ones),
        lab_test(what_nothing_stops_sweeps_it_along),
        lab_test(it_weighs_on_a_bridge),
        lab_test(a_light_plank_that_springs_up_does_not_throw_it),
        lab_test(it_eases_out_of_what_it_is_placed_in),
        lab_test(it_finds_another_way_out_when_the_shortest_is_barred),
        lab_test(sunk_to_the_neck_in_the_only_floor_it_comes_up),
        lab_test(it_passes_through_sensors_and_trips_them),
        lab_test(mistakes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
