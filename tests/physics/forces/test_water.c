#include <carom/builder.h>

#include "physics/forces/toys.h"

static carom_world *lake(void) {
    carom_world *world = default_world();
    const carom_water water = still_water();
    add_force(world, &carom_force_water, &water);
    return world;
}

static void assert_at_rest(const carom_world *world, carom_body body) {
    assert_below(v3_length(carom_body_velocity(world, body)), 0.005);
    assert_below(v3_length(carom_body_angular_velocity(world, body)), 0.005);
}

/* How far under the surface the shape's origin ends, after it is dropped in. */
static float resting_depth(carom_shape *shape, float density, versors rotation) {
    carom_world *world = lake();
    const carom_body body =
        add_body(world, (carom_body_desc){.shape = shape, .density = density, .position.y = 2, .rotation = rotation});
    run_seconds(world, 10);
    assert_at_rest(world, body);
    const float depth = -position_of(world, body).y;
    carom_world_destroy(world);
    return depth;
}

/* The density at which a ball floats with this share of its diameter under water. */
static float ball_density(float share) {
    return 1000 * square(share) * (3 - 2 * share);
}

static void slabs_float_at_the_ratio_of_the_densities(void **state) {
    (void)state;
    const vec3s size = v3(2, 0.4f, 3);
    const float densities[] = {5, 30, 200, 500, 900};
    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++) {
        const float draft = size.y * densities[i] / 1000;
        const carom_shape_part halves[] = {{sample_box(v3(1, 0.4f, 3)), .pose.position.x = -0.5f},
                                           {sample_box_hull(v3(1, 0.4f, 3), v3_zero()), .pose.position.x = 0.5f}};
        carom_shape *slabs[] = {sample_box(size), sample_box_hull(size, v3_zero()), sample_compound(halves, 2),
                                sample_cylinder(1.5f, size.y)};
        for (size_t k = 0; k < sizeof slabs / sizeof(carom_shape *); k++) {
            assert_near(resting_depth(slabs[k], densities[i], quat_identity()) + size.y / 2, draft, 0.005 * draft);
        }
    }
}

static void balls_float_on_a_cap_of_their_own_weight(void **state) {
    (void)state;
    const float shares[] = {0.01f, 0.03f, 0.25f, 0.7f}; /* a balloon, a beach ball, cork and oak */
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        const float depth = resting_depth(sample_sphere(0.25f), ball_density(shares[i]), quat_identity());
        assert_near(depth + 0.25f, 0.5f * shares[i], 0.005 * shares[i]);
    }
}

static void a_log_of_half_the_density_lies_half_under(void **state) {
    (void)state;
    assert_near(resting_depth(sample_capsule(0.2f, 2), 500, quat_from_turn(v3(0, 0, 0.5f))), 0, 0.002);
}

static void a_raft_rights_itself_and_rests(void **state) {
    (void)state;
    random_source random = {11};
    for (int trial = 0; trial < 8; trial++) {
        carom_world *world = lake();
        const carom_body raft = add_body(world, (carom_body_desc){.shape = sample_box(v3(2, 0.3f, 3)),
                                                                  .density = random_between(&random, 20, 750),
                                                                  .position.y = 3,
                                                                  .rotation = random_rotation(&random)});
        run_seconds(world, 10);
        assert_at_rest(world, raft);
        assert_above(fabsf(quat_rotate(carom_body_pose(world, raft).rotation, v3(0, 1, 0)).y), 0.9999);
        carom_world_destroy(world);
    }
}

static void cargo_sinks_a_raft_by_its_weight_however_light_the_raft(void **state) {
    (void)state;
    const float masses[] = {100, 5, 0.2f};
    for (size_t i = 0; i < sizeof masses / sizeof *masses; i++) {
        carom_world *world = lake();
        const carom_body raft = add_body(
            world, (carom_body_desc){.shape = sample_box(v3(3, 0.4f, 3)), .mass = masses[i], .position.y = 0.2f});
        add_body(world, (carom_body_desc){.shape = sample_box(v3(1, 0.2f, 1)), .mass = 800, .position.y = 0.5f});
        run_seconds(world, 10);
        assert_near(0.2f - position_of(world, raft).y, (800 + masses[i]) / 9000, 0.001);
        carom_world_destroy(world);
    }
}

static void a_moored_buoy_pulls_with_its_whole_lift_and_is_not_shot_up_when_cut_loose(void **state) {
    (void)state;
    carom_world *world = lake();
    carom_particle_desc sinker = carom_default_particle();
    sinker.position.y = -20;
    sinker.pinned = true;
    const carom_particle buoy = add_bead(world, v3(0, -18, 0), 0.5f, 0.5f);
    const carom_stick_desc line = {.a = carom_particle_create(world, &sinker, NULL), .b = buoy};
    const carom_stick mooring = carom_stick_create(world, &line, NULL);
    run_seconds(world, 1);
    const float lift = (1000 * CAROM_PI / 6 - 0.5f) * GRAVITY;
    assert_near(carom_stick_force(world, mooring), lift, 0.001 * lift);

    /* A bubble starts off at twice the acceleration of gravity. */
    assert_true(carom_stick_remove(world, mooring, NULL));
    run_seconds(world, 1.0f / 60);
    assert_near(carom_particle_velocity(world, buoy).y, 2 * GRAVITY / 60, 0.02);
    carom_world_destroy(world);
}

static void the_water_that_a_ball_carries_goes_with_the_lake(void **state) {
    carom_world *world = *state;
    const carom_water water = still_water();
    const carom_force force = add_force(world, &carom_force_water, &water);
    const carom_body ball =
        add_body(world, (carom_body_desc){.shape = sample_sphere(0.5f), .mass = 2, .position.y = -9});
    run_seconds(world, 0.5f);
    assert_true(carom_force_remove(world, force, NULL));
    const float before = carom_body_velocity(world, ball).x;
    assert_true(carom_body_add_impulse(world, ball, v3(6, 0, 0), NULL, NULL));
    assert_near(carom_body_velocity(world, ball).x - before, 3, 1e-5);
}

static void a_cage_floats_as_the_box_round_its_corners_does(void **state) {
    (void)state;
    const float masses[] = {9, 300, 1500};
    for (size_t i = 0; i < sizeof masses / sizeof *masses; i++) {
        carom_world *world = lake();
        const carom_box_desc desc = {.build = {.mass = masses[i], .radius = 0.05f},
                                     .pose = {v3(0, 1, 0), quat_from_turn(v3(0.4f, 0, 0.2f))},
                                     .size = v3(1.9f, 0.4f, 1.9f)};
        const carom_cage cage = carom_build_box(world, &desc, NULL);
        run_seconds(world, 10);
        carom_cage_info info;
        assert_true(carom_cage_get(world, cage, &info, NULL));
        assert_near(0.25f - info.pose.position.y, masses[i] / 4000, 0.02 * masses[i] / 4000);
        assert_above(quat_rotate(info.pose.rotation, v3(0, 1, 0)).y, 0.9999);
        carom_world_destroy(world);
    }
}

static void floats_fall_asleep_and_follow_a_small_rise_of_the_water(void **state) {
    carom_world *world = *state;
    carom_water water = still_water();
    const carom_force force = add_force(world, &carom_force_water, &water);
    const carom_body raft =
        add_body(world, (carom_body_desc){.shape = sample_box(v3(2, 0.4f, 2)), .density = 500, .position.y = 0.1f});
    const carom_particle bead = add_bead(world, v3(5, 0.1f, 0), 500 * 4 * CAROM_PI / 3 * 0.008f, 0.2f);
    run_seconds(world, 12);
    assert_true(v3_is_zero(carom_body_velocity(world, raft)) && v3_is_zero(carom_particle_velocity(world, bead)));
    assert_int_equal(carom_world_stats(world).awake_bodies, 0);

    water.level = 0.003f;
    assert_true(carom_force_set_parameters(world, force, &water, NULL));
    run_seconds(world, 6);
    assert_near(position_of(world, raft).y, water.level, 2e-4);
    assert_near(carom_particle_position(world, bead).y, water.level, 2e-4);
}

static void a_beach_ball_rises_at_its_terminal_speed(void **state) {
    (void)state;
    carom_world *world = lake();
    const carom_body ball =
        add_body(world, (carom_body_desc){.shape = sample_sphere(0.25f), .density = 2, .position.y = -20});
    run_seconds(world, 1);

    /* The root of drag * v * (1 + v) = g * (1 - the ratio of the densities). */
    const float terminal = sqrtf(0.25f + GRAVITY * (1 - 0.002f) / CAROM_DEFAULT_WATER_DRAG) - 0.5f;
    assert_near(carom_body_velocity(world, ball).y, terminal, 0.02 * terminal);
    carom_world_destroy(world);
}

static void a_current_carries_what_floats_and_a_region_has_dry_land_beside_it(void **state) {
    carom_world *world = *state;
    carom_water river = still_water();
    river.current = v3(1.5f, 0, 0);
    river.region = (carom_aabb){v3(-100, -5, -2), v3(100, 1, 2)};
    add_force(world, &carom_force_water, &river);
    const carom_body in = add_body(world, (carom_body_desc){.shape = sample_box(v3(1, 0.2f, 1)), .density = 500});
    const carom_body out =
        add_body(world, (carom_body_desc){.shape = sample_sphere(0.5f), .density = 500, .position.z = 3});
    run_seconds(world, 6);
    assert_vec3_near(carom_body_velocity(world, in), river.current, 0.01);
    assert_vec3_near(carom_body_velocity(world, out), v3(0, -6 * GRAVITY, 0), 0.01);
}

static void particles_float_as_balls_do(void **state) {
    (void)state;
    const float shares[] = {0.02f, 0.1f, 0.6f};
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        carom_world *world = lake();
        const float mass = ball_density(shares[i]) * 4 / 3 * CAROM_PI * 1e-3f;
        const carom_particle bead = add_bead(world, v3(0, 1, 0), mass, 0.1f);
        run_seconds(world, 10);
        assert_near(0.1f - carom_particle_position(world, bead).y, 0.2f * shares[i], 0.004 * shares[i]);
        carom_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slabs_float_at_the_ratio_of_the_densities),
        cmocka_unit_test(balls_float_on_a_cap_of_their_own_weight),
        cmocka_unit_test(a_log_of_half_the_density_lies_half_under),
        cmocka_unit_test(a_raft_rights_itself_and_rests),
        cmocka_unit_test(cargo_sinks_a_raft_by_its_weight_however_light_the_raft),
        cmocka_unit_test(a_moored_buoy_pulls_with_its_whole_lift_and_is_not_shot_up_when_cut_loose),
        world_test(the_water_that_a_ball_carries_goes_with_the_lake),
        cmocka_unit_test(a_cage_floats_as_the_box_round_its_corners_does),
        world_test(floats_fall_asleep_and_follow_a_small_rise_of_the_water),
        cmocka_unit_test(a_beach_ball_rises_at_its_terminal_speed),
        world_test(a_current_carries_what_floats_and_a_region_has_dry_land_beside_it),
        cmocka_unit_test(particles_float_as_balls_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
