/* Fast bodies hit what is in their way, and nothing else. */
#include "physics/lab.h"

typedef enum wall { THIN_BOX, THIN_MESH, KINEMATIC_BOX, HEAVY_BOX, WALLS } wall;
static const char *const wall_names[WALLS] = {"box", "mesh", "kinematic box", "dynamic box"};

/* A vast wall across the X axis. */
static carom_body raise_wall(wall kind, float x) {
    if (kind == THIN_MESH) return lab_fix(lab_grid(20, 20, 40), v3(x, 0, 0), lab_turn(v3(0, 0, 1), CAROM_PI / 2));
    carom_body_desc desc = {.shape = lab_box(0.01f, 800, 800), .position.x = x, .type = CAROM_BODY_STATIC};
    if (kind == KINEMATIC_BOX) desc.type = CAROM_BODY_KINEMATIC;
    if (kind == HEAVY_BOX) desc.type = CAROM_BODY_DYNAMIC;
    if (kind == KINEMATIC_BOX || kind == HEAVY_BOX) desc.velocity.x = -20;
    return lab_add(desc);
}

static carom_body shoot(random_source *random, carom_shape *shape, vec3s from, vec3s velocity, float spin) {
    return lab_add((carom_body_desc){.shape = shape,
                                     .position = from,
                                     .rotation = random_rotation(random),
                                     .velocity = velocity,
                                     .angular_velocity = v3_scale(random_direction(random), spin)});
}

static void nothing_passes_through_a_thin_wall(void **state) {
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 2 * LAB_FORMS * WALLS; i++) {
        const lab_form form = (lab_form)(i % LAB_FORMS);
        const wall kind = (wall)(i / LAB_FORMS % WALLS);
        const float restitution = i < LAB_FORMS * WALLS ? 0 : 0.6f;
        int through = 0;
        int gained = 0;
        for (int shot = 0; shot < 30; shot++) {
            lab_begin((lab_setup){.weightless = true, .friction = 0.5f, .restitution = restitution},
                      "%s at %s, restitution %g", lab_form_names[form], wall_names[kind], restitution);
            const carom_body barrier = raise_wall(kind, 0);
            const vec3s heading =
                v3_unit_or(v3_add(v3(1, 0, 0), random_point(&random, shot % 2 ? 0.7f : 0)), v3_zero());
            const carom_body body = shoot(&random, lab_specimen(form, random_between(&random, 0.03f, 0.4f)),
                                          v3(-random_between(&random, 2, 10), 0, 0),
                                          v3_scale(heading, random_between(&random, 60, 500)), shot % 3 ? 50 : 0);
            const float energy = carom_body_kinetic_energy(lab_world(), body);
            lab_run(0.4f);
            through += lab_body(body).center.x > lab_body(barrier).center.x;
            gained += kind <= THIN_MESH && carom_body_kinetic_energy(lab_world(), body) > 1.01f * energy;
        }
        lab_expect_below(through, 0);
        lab_expect_below(gained, 0);
    }
}

static void a_bouncing_body_stays_between_close_walls(void **state) {
    (void)state;
    random_source random = {2};
    for (int i = 0; i < 2 * LAB_FORMS; i++) {
        int escaped = 0;
        for (int shot = 0; shot < 10; shot++) {
            lab_begin((lab_setup){.weightless = true, .restitution = 0.9f}, "%s between two of %s",
                      lab_form_names[i / 2], wall_names[i % 2]);
            raise_wall((wall)(i % 2), -0.3f);
            raise_wall((wall)(i % 2), 0.3f);
            const carom_body body = shoot(&random, lab_specimen((lab_form)(i / 2), 0.1f), v3_zero(),
                                          v3(random_between(&random, 30, 500), 0, 0), 20);
            lab_run(1);
            escaped += fabsf(lab_body(body).center.x) > 0.3f;
        }
        lab_expect_below(escaped, 0);
    }
}

static void a_resting_body_is_not_shot_through_the_wall_behind_it(void **state) {
    (void)state;
    random_source random = {3};
    for (int i = 0; i < 2 * LAB_FORMS; i++) {
        int through = 0;
        for (int shot = 0; shot < 20; shot++) {
            lab_begin((lab_setup){.weightless = true, .friction = 0.5f, .restitution = shot % 2 ? 0.5f : 0},
                      "%s before %s", lab_form_names[i / 2], wall_names[i % 2]);
            raise_wall((wall)(i % 2), 0);
            const vec3s place = v3(-random_between(&random, 0.2f, 1), 0, 0);
            const carom_body target = shoot(&random, lab_specimen((lab_form)(i / 2), 0.2f), place, v3_zero(), 0);
            const carom_body bullet = shoot(&random, lab_sphere(0.1f), v3(-random_between(&random, 3, 9), 0, 0),
                                            v3(random_between(&random, 50, 500), 0, 0), 0);
            lab_run(0.5f);
            through += lab_body(target).center.x > 0 || lab_body(bullet).center.x > 0;
        }
        lab_expect_below(through, 0);
    }
}

static void a_bullet_does_not_drive_one_body_through_the_next(void **state) {
    (void)state;
    random_source random = {4};
    for (int shot = 0; shot < 20; shot++) {
        const float speed = random_between(&random, 30, 300);
        lab_begin((lab_setup){.weightless = true, .restitution = 1}, "%g m/s", speed);
        carom_body balls[4];
        for (int k = 0; k < 4; k++) {
            balls[k] =
                shoot(&random, lab_sphere(0.05f), v3(k == 0 ? -random_between(&random, 2, 6) : 0.4f * (float)k, 0, 0),
                      v3(k == 0 ? speed : 0, 0, 0), 0);
        }
        lab_run(0.5f);
        lab_expect_share(lab_body(balls[3]).velocity.x, speed, 0.01f);
    }
}

static void bullets_of_any_shapes_meet_in_flight(void **state) {
    (void)state;
    random_source random = {5};
    for (int i = 0; i < LAB_FORMS * LAB_FORMS; i++) {
        int missed = 0;
        for (int shot = 0; shot < 10; shot++) {
            lab_begin((lab_setup){.weightless = true, .restitution = 0.5f}, "%s and %s", lab_form_names[i % LAB_FORMS],
                      lab_form_names[i / LAB_FORMS]);
            /* Their centres of mass would pass through the origin at the same moment. */
            const float time = random_between(&random, 0.02f, 0.1f);
            const vec3s velocities[2] = {v3(random_between(&random, 50, 500), 0, 0),
                                         shot % 2 ? v3(0, 300, 0) : v3(-300, 0, 0)};
            const carom_body first = shoot(&random, lab_specimen((lab_form)(i % LAB_FORMS), 0.1f),
                                           v3_scale(velocities[0], -time), velocities[0], shot < 5 ? 0 : 50);
            shoot(&random, lab_specimen((lab_form)(i / LAB_FORMS), 0.1f), v3_scale(velocities[1], -time), velocities[1],
                  0);
            lab_run(0.2f);
            missed += v3_length(v3_sub(lab_body(first).velocity, velocities[0])) < 1;
        }
        lab_expect_below(missed, 0);
    }
}

static void a_near_miss_is_not_deflected(void **state) {
    (void)state;
    random_source random = {6};
    for (int i = 0; i < LAB_FORMS * (LAB_FORMS + 1); i++) {
        const lab_form form = (lab_form)(i % LAB_FORMS);
        const lab_form obstacle = (lab_form)(i / LAB_FORMS);
        int deflected = 0;
        for (int shot = 0; shot < 20; shot++) {
            lab_begin((lab_setup){.weightless = true, .friction = 0.6f, .restitution = shot % 2 ? 0.5f : 0},
                      "%s past %s", lab_form_names[form], obstacle == LAB_FORMS ? "mesh" : lab_form_names[obstacle]);
            carom_body_desc block = {.shape = obstacle == LAB_FORMS ? lab_grid(2, 2, 0.5f) : lab_specimen(obstacle, 1),
                                     .type =
                                         shot % 4 < 2 || obstacle == LAB_FORMS ? CAROM_BODY_STATIC : CAROM_BODY_DYNAMIC,
                                     .rotation = shot < 4 ? quat_identity() : random_rotation(&random)};
            block.position.y = -carom_shape_bounds(block.shape, (carom_pose){.rotation = block.rotation}).max.y;
            lab_add(block);
            carom_body_desc desc = {.shape = lab_specimen(form, 0.5f),
                                    .rotation = shot < 4 ? quat_identity() : random_rotation(&random),
                                    .velocity.x = random_between(&random, 15, 300)};
            desc.position =
                v3(-random_between(&random, 3, 6),
                   0.01f - carom_shape_bounds(desc.shape, (carom_pose){.rotation = desc.rotation}).min.y, 0);
            const carom_body body = lab_add(desc);
            lab_run(0.6f);
            deflected += v3_length(v3_sub(lab_body(body).velocity, desc.velocity)) > 1e-3f * desc.velocity.x;
        }
        lab_expect_below(deflected, 0);
    }
}

static void a_whirling_bar_strikes_a_ball_in_its_circle(void **state) {
    (void)state;
    for (int i = 0; i < 20; i++) {
        const float angle = 0.3f + 0.13f * (float)i;
        lab_begin((lab_setup){.weightless = true}, "%s bar, ball at %g rad", i % 2 ? "kinematic" : "dynamic", angle);
        lab_add((carom_body_desc){.shape = lab_box(2, 0.04f, 0.2f),
                                  .type = i % 2 ? CAROM_BODY_KINEMATIC : CAROM_BODY_DYNAMIC,
                                  .angular_velocity.z = 50});
        const carom_body ball = lab_add(
            (carom_body_desc){.shape = lab_sphere(0.03f), .position = v3(0.8f * cosf(angle), 0.8f * sinf(angle), 0)});
        lab_run(angle / 50 + 1.5f * LAB_STEP);
        lab_expect_near(lab_speed(ball), 50 * 0.8f * 1.15f, 50 * 0.8f * 0.25f);
    }
}

static void a_spinning_stick_gains_no_energy_from_a_wall(void **state) {
    (void)state;
    random_source random = {5};
    for (int shot = 0; shot < 60; shot++) {
        lab_begin((lab_setup){.weightless = true, .friction = 0.6f}, "shot %d", shot);
        raise_wall((wall)(shot / 2 % 2), 0);
        carom_shape *stick = shot % 2 ? lab_capsule(0.01f, 1) : lab_box(0.02f, 1, 0.02f);
        shoot(&random, stick, v3(-2, 0, 0), v3(random_between(&random, 8, 60), 0, 0), 30);
        const float energy = lab_energy();
        lab_run(0.6f);
        lab_expect_below(lab_energy() / energy, 1.01f);
    }
}

static void a_moving_wall_sweeps_sticks_before_it(void **state) {
    (void)state;
    random_source random = {6};
    for (int shot = 0; shot < 25; shot++) {
        lab_begin((lab_setup){.weightless = true, .friction = 0.6f}, "shot %d", shot);
        const carom_body barrier = raise_wall(KINEMATIC_BOX, 0);
        const carom_body stick = shoot(&random, lab_box(0.02f, 1, 0.02f), v3(-2, 0, 0), v3(5, 0, 0), 5);
        lab_run(0.6f);
        lab_expect_below(lab_body(stick).center.x, lab_body(barrier).center.x);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_spinning_stick_gains_no_energy_from_a_wall),
        lab_test(a_moving_wall_sweeps_sticks_before_it),

        lab_test(nothing_passes_through_a_thin_wall),
        lab_test(a_bouncing_body_stays_between_close_walls),
        lab_test(a_resting_body_is_not_shot_through_the_wall_behind_it),
        lab_test(a_bullet_does_not_drive_one_body_through_the_next),
        lab_test(bullets_of_any_shapes_meet_in_flight),
        lab_test(a_near_miss_is_not_deflected),
        lab_test(a_whirling_bar_strikes_a_ball_in_its_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
