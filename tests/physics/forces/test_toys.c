/* Bombs, springs, pushes, wind and vortices. */
#include <carom/builder.h>

#include "physics/forces/toys.h"

static carom_body add_weight(carom_world *world, float mass, vec3s position) {
    return add_body(world, (carom_body_desc){.shape = sample_sphere(0.1f), .mass = mass, .position = position});
}

/* What force.h promises for a ball whose centre is this far away. */
static float blast_speed(const carom_bomb *bomb, float distance, float radius, float mass) {
    const float closeness = max_of(1 - (distance - radius) / bomb->radius, 0);
    const float impulse = bomb->impulse * CAROM_PI * square(radius) * square(closeness);
    return impulse / (mass + impulse / bomb->speed);
}

static void a_blast_falls_off_with_distance(void **state) {
    carom_world *world = *state;
    const carom_bomb bomb = carom_default_bomb();
    random_source random = {1};
    carom_body balls[10];
    vec3s expected[10];
    for (int i = 0; i < 10; i++) {
        const vec3s direction = random_direction(&random);
        const float mass = i == 3 ? 0.001f : 20;
        balls[i] = add_weight(world, mass, v3_scale(direction, (float)i + 1));
        expected[i] = v3_scale(direction, blast_speed(&bomb, (float)i + 1, 0.1f, mass));
    }
    run_seconds(world, 1);
    assert_true(carom_explode(world, &bomb, NULL));
    run_steps(world, 2);
    for (int i = 0; i < 10; i++) {
        assert_vec3_near(carom_body_velocity(world, balls[i]), expected[i], 1e-3);
    }
    assert_true(carom_body_asleep(world, balls[9]));
}

static void a_bomb_waits_for_its_fuse_and_goes_off_once(void **state) {
    carom_world *world = *state;
    add_floor(world);
    const carom_body crate =
        add_body(world, (carom_body_desc){.shape = sample_box(v3_all(1)), .mass = 200, .position = v3(1.5f, 0.5f, 0)});
    carom_bomb bomb = carom_default_bomb();
    bomb.fuse = 2;
    const carom_force lit = add_force(world, &carom_force_bomb, &bomb);
    run_steps(world, 120);
    assert_true(carom_body_asleep(world, crate));
    assert_true(carom_force_exists(world, lit));
    assert_int_equal(carom_force_count(world), 1);

    run_steps(world, 1);
    assert_int_equal(count_events(world, CAROM_EVENT_EXPLOSION), 1);
    assert_near(first_event(world, CAROM_EVENT_EXPLOSION)->radius, bomb.radius, 0);
    assert_false(carom_force_exists(world, lit));
    assert_int_equal(carom_force_count(world), 0);
    assert_above(carom_body_velocity(world, crate).x, 3);
    assert_above(carom_body_angular_velocity(world, crate).z, 1); /* struck low */
    run_steps(world, 1);
    assert_int_equal(count_events(world, CAROM_EVENT_EXPLOSION), 0);
}

static void a_blast_throws_nothing_through_a_wall(void **state) {
    carom_world *world = *state;
    add_static_box(world, v3(0.02f, 20, 20), v3(0.7f, 0, 0));
    const carom_body ball = add_weight(world, 0.01f, v3(0.5f, 0, 0));
    carom_bomb bomb = carom_default_bomb();
    bomb.speed = 300;
    assert_true(carom_explode(world, &bomb, NULL));
    run_steps(world, 10);
    assert_near(position_of(world, ball).x, 0.59, 0.01);
}

/* Follows something that starts 0.2 m out on a spring, and should swing once a second about x = 1. */
static void assert_swings(carom_world *world, const carom_anchor *end) {
    float last = 0.2f, first_crossing = 0, last_crossing = 0, peak = 0;
    int crossings = 0;
    for (int step = 1; step <= 600; step++) {
        run_steps(world, 1);
        vec3s position;
        assert_true(carom_anchor_position(world, end, &position));
        const float x = position.x - 1;
        if (last > 0 && x <= 0) {
            last_crossing = TIMESTEP * ((float)step + x / (last - x));
            if (crossings++ == 0) first_crossing = last_crossing;
        }
        if (step > 530) peak = max_of(peak, x);
        last = x;
    }
    assert_near((last_crossing - first_crossing) / (float)(crossings - 1), 1, 0.005);
    assert_near(peak, 0.2, 0.004);
}

static const float ONCE_A_SECOND = 4 * CAROM_PI * CAROM_PI; /* N/m for each kg */

static void a_spring_keeps_its_period_and_its_swing(void **state) {
    const carom_spring spring = {.b.body = add_weight(*state, 2, v3(1.2f, 0, 0)), .length = 1, 2 * ONCE_A_SECOND};
    add_force(*state, &carom_force_spring, &spring);
    assert_swings(*state, &spring.b);
}

static void so_it_does_for_a_body_that_slides(void **state) {
    add_floor(*state);
    const carom_body block = add_body(*state, (carom_body_desc){.shape = sample_box(v3_all(0.5f)),
                                                                .mass = 2,
                                                                .position = v3(1.2f, 0.25f, 0),
                                                                .material = &(carom_material){0}});
    const carom_spring spring = {.a.point.y = 0.25f, .b.body = block, .length = 1, 2 * ONCE_A_SECOND};
    add_force(*state, &carom_force_spring, &spring);
    assert_swings(*state, &spring.b);
}

static void and_for_a_particle(void **state) {
    const carom_spring spring = {.b.particle = add_bead(*state, v3(1.2f, 0, 0), 1, 0.1f), .length = 1, ONCE_A_SECOND};
    add_force(*state, &carom_force_spring, &spring);
    assert_swings(*state, &spring.b);
}

static void a_spring_of_any_stiffness_stays_finite_and_ends_with_its_body(void **state) {
    carom_world *world = *state;
    const carom_body a = add_weight(world, 0.01f, v3_zero()), b = add_weight(world, 0.02f, v3(1, 0, 0));
    add_force(world, &carom_force_spring,
              &(carom_spring){{a, .point.y = 0.1f}, {.body = b}, .length = 0.8f, .stiffness = 1e12f, .damping = 1e9f});
    run_seconds(world, 2);
    assert_near(v3_length(v3_sub(position_of(world, a), position_of(world, b))), 0.8, 0.11);
    assert_true(carom_body_remove(world, a, NULL));
    const vec3s velocity = carom_body_velocity(world, b);
    run_steps(world, 5);
    assert_vec3_near(carom_body_velocity(world, b), velocity, 0);
}

static void a_push_moves_only_what_it_names(void **state) {
    carom_world *world = *state;
    const versors quarter_turn = quat_from_turn(v3(0, 0, CAROM_PI / 2));
    const carom_body rocket =
        add_body(world, (carom_body_desc){.shape = sample_sphere(0.1f), .mass = 2, .rotation = quarter_turn});
    const carom_body wheel = add_weight(world, 5, v3(0, 0, 3)), bystander = add_weight(world, 2, v3(0, 0, 6));
    add_force(world, &carom_force_push, &(carom_push){.on.body = rocket, .force.x = 6, .turns = true});
    add_force(world, &carom_force_push, &(carom_push){{wheel, .point.x = 0.1f}, .force.y = 1, .turns = true});
    run_seconds(world, 1);
    assert_vec3_near(carom_body_velocity(world, rocket), v3(0, 3, 0), 1e-3);
    assert_vec3_near(carom_body_angular_velocity(world, wheel), v3(0, 0, 0.1f / (0.4f * 5 * 0.01f)), 1e-3);
    assert_vec3_near(carom_body_velocity(world, bystander), v3_zero(), 0);
}

static void wind_drags_by_the_area_that_faces_it(void **state) {
    carom_world *world = *state;
    add_force(world, &carom_force_wind, &(carom_wind){.velocity.x = 10, .density = 1.2f});
    const carom_body plate = add_body(world, (carom_body_desc){.shape = sample_box(v3(0.1f, 2, 1)), .mass = 30});
    const carom_body feather = add_weight(world, 1e-6f, v3(0, 5, 0));
    run_seconds(world, 3);

    /* Under square drag, the inverse of the speed that it lags by grows steadily. */
    const float lag = 1 / (0.1f + 3 * 1.2f * 2 / (2 * 30));
    assert_vec3_near(carom_body_velocity(world, plate), v3(10 - lag, 0, 0), 0.02);
    assert_vec3_near(carom_body_velocity(world, feather), v3(10, 0, 0), 0.01);
}

static void wind_meets_a_cage_as_a_closed_box(void **state) {
    carom_world *world = *state;
    const carom_box_desc box = {.build = {.mass = 900, .radius = 0.05f}, .size = v3(0.9f, 1.9f, 2.9f)};
    const carom_cage cage = carom_build_box(world, &box, NULL);
    add_force(world, &carom_force_wind, &(carom_wind){.velocity = v3(10, 0, 0), .density = 1.2f});
    run_steps(world, 6);
    carom_cage_info info;
    assert_true(carom_cage_get(world, cage, &info, NULL));
    const float expected = 1.2f * 2 * 3 * square(10) / 2 / 900 * 0.1f;
    assert_near(carom_particle_velocity(world, info.particles[CAROM_CAGE_CENTER]).x, expected, 0.02 * expected);
}

static void gusts_vary_about_the_mean(void **state) {
    (void)state;
    const carom_wind wind = {.velocity = v3(3, 0, 4), .gusts = 0.5f, .density = 1.2f};
    vec3s sum = v3_zero();
    float furthest = 0;
    for (int i = 0; i < 5000; i++) {
        const vec3s gust = v3_sub(carom_wind_velocity(&wind, v3(1, 2, 3), 0.05 * i), wind.velocity);
        sum = v3_add(sum, gust);
        furthest = max_of(furthest, v3_length(gust));
    }
    assert_below(v3_length(sum) / 5000, 0.02);
    assert_near(furthest, 2.5, 1.2);
}

static void a_vortex_lifts_any_mass_and_keeps_it_circling(void **state) {
    carom_world *world = *state;
    add_floor(world);
    const carom_vortex vortex = carom_default_vortex();
    add_force(world, &carom_force_vortex, &vortex);
    const carom_body inside[] = {add_cube(world, 1, v3(3, 0.5f, 0)), add_weight(world, 0.01f, v3(-2, 0.1f, 1))};
    const carom_body outside = add_cube(world, 1, v3(8, 0.5f, 0));
    run_seconds(world, 10);
    for (int i = 0; i < 2; i++) {
        const vec3s position = position_of(world, inside[i]);
        const float distance = v3_length(v3(position.x, 0, position.z));
        assert_near(position.y, vortex.height / 2, 0.45 * vortex.height);
        assert_near(distance, carom_vortex_funnel(&vortex, position.y), 0.5);
        assert_near(v3_cross(position, carom_body_velocity(world, inside[i])).y / distance, vortex.speed,
                    vortex.speed / 4);
    }
    assert_true(carom_body_asleep(world, outside));
}

static carom_particle add_charge(carom_world *world, vec3s position) {
    carom_particle_desc desc = carom_default_particle();
    desc.position = position;
    desc.charge = 1;
    return carom_particle_create(world, &desc, NULL);
}

static void charges_repel_whether_particles_or_bodies(void **state) {
    carom_world *world = *state;
    add_force(world, &carom_force_magnetic, &(carom_magnetic){.strength = 8});
    const carom_particle particle = add_charge(world, v3(2, 0, 0));
    const carom_body body = add_body(world, (carom_body_desc){.shape = sample_sphere(0.1f), .mass = 4, .charge = 1});
    run_steps(world, 1);
    assert_vec3_near(carom_particle_velocity(world, particle), v3(2 * TIMESTEP, 0, 0), 1e-4);
    assert_vec3_near(carom_body_velocity(world, body), v3(-0.5f * TIMESTEP, 0, 0), 1e-4);
}

/* Every kind of force, each centred on the origin. */
static void add_every_force(carom_world *world, carom_body body, carom_particle particle, float fuse) {
    const carom_vortex vortex = carom_default_vortex();
    const carom_water water = still_water();
    carom_bomb bomb = carom_default_bomb();
    bomb.fuse = fuse;
    add_force(world, &carom_force_vortex, &vortex);
    add_force(world, &carom_force_water, &water);
    add_force(world, &carom_force_bomb, &bomb);
    add_force(world, &carom_force_wind, &(carom_wind){.velocity.y = 5, .gusts = 0.5f, .density = 1.2f});
    add_force(world, &carom_force_magnetic, &(carom_magnetic){.strength = 1});
    add_force(world, &carom_force_attractor, &(carom_attractor){.strength = 1});
    add_force(world, &carom_force_spring, &(carom_spring){.a.body = body, .b.particle = particle, 1, 50, 1});
    add_force(world, &carom_force_push, &(carom_push){.on.particle = particle, .force.z = 3});
}

static void things_in_one_place_give_no_nan(void **state) {
    carom_world *world = *state;
    add_charge(world, v3_zero());
    const carom_body body = add_body(world, (carom_body_desc){.shape = sample_box(v3_all(1)), .charge = 1});
    const carom_particle particle = add_charge(world, v3_zero());
    add_every_force(world, body, particle, 0);
    run_steps(world, 30);
    assert_true(v3_finite(position_of(world, body)) && v3_finite(carom_particle_position(world, particle)));
}

static void bits_are_the_same_on_any_threads_and_after_a_restore(void **state) {
    carom_world *world = *state;
    random_source random = {9};
    carom_body body = {0};
    carom_particle particle = {0};
    for (int i = 0; i < 150; i++) {
        const vec3s place = v3(3 * (float)(i % 15) - 21, 0, 3 * floorf((float)i / 15) - 14);
        body = add_body(world, (carom_body_desc){.shape = sample_random(&random, (carom_shape_type)(i % 5)),
                                                 .density = i % 7 ? 400 : 4,
                                                 .position = place});
        particle = add_charge(world, v3_add(place, v3(0, 3, 0)));
    }
    const carom_box_desc sunken = {.build.compliance = 1e-5f, .pose.position.y = -5, .size = v3_all(1)};
    assert_int_not_equal(carom_build_box(world, &sunken, NULL).generation, 0);
    add_every_force(world, body, particle, 0.2f);
    run_steps(world, 5);
    carom_snapshot *snapshot = carom_snapshot_take(world, NULL);
    carom_world *other = carom_world_create(&(carom_world_desc){.threads = 3}, NULL);
    assert_true(carom_snapshot_restore(snapshot, other, NULL));
    size_t explosions = 0;
    for (int step = 0; step < 15; step++) {
        run_steps(world, 1);
        run_steps(other, 1);
        assert_int_equal(carom_world_hash(other), carom_world_hash(world));
        explosions += count_events(other, CAROM_EVENT_EXPLOSION);
    }
    assert_int_equal(explosions, 1);
    carom_snapshot_destroy(snapshot);
    carom_world_destroy(other);
}

static void senseless_parameters_are_refused_by_name(void **state) {
    carom_error error;
    assert_int_equal(carom_force_create(*state, &carom_force_water, &(carom_water){0}, &error).generation, 0);
    assert_mentions(error.message, "water force: density");
    assert_false(carom_explode(*state, &(carom_bomb){.radius = NAN}, &error));
    assert_mentions(error.message, "bomb force: radius");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        weightless_test(a_blast_falls_off_with_distance),
        world_test(a_bomb_waits_for_its_fuse_and_goes_off_once),
        weightless_test(a_blast_throws_nothing_through_a_wall),
        weightless_test(a_spring_keeps_its_period_and_its_swing),
        world_test(so_it_does_for_a_body_that_slides),
        weightless_test(and_for_a_particle),
        weightless_test(a_spring_of_any_stiffness_stays_finite_and_ends_with_its_body),
        weightless_test(a_push_moves_only_what_it_names),
        weightless_test(wind_drags_by_the_area_that_faces_it),
        world_test(wind_meets_a_cage_as_a_closed_box),
        cmocka_unit_test(gusts_vary_about_the_mean),
        world_test(a_vortex_lifts_any_mass_and_keeps_it_circling),
        weightless_test(charges_repel_whether_particles_or_bodies),
        world_test(things_in_one_place_give_no_nan),
        world_test(bits_are_the_same_on_any_threads_and_after_a_restore),
        world_test(senseless_parameters_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
