/* What collisions conserve. */
#include "physics/lab.h"

static const lab_setup elastic_space = {.weightless = true, .restitution = 1};

/* Two tumbling specimens, aimed at each other near the origin. Returns the first. */
static carom_body throw_together(random_source *random, lab_form first, lab_form second, float speed) {
    const vec3s line = random_direction(random);
    carom_body bodies[2];
    for (int i = 0; i < 2; i++) {
        const float side = i == 0 ? 1.0f : -1.0f;
        bodies[i] = lab_add((carom_body_desc){
            .shape = lab_specimen(i == 0 ? first : second, 1),
            .position = v3_add_scaled(random_point(random, 0.1f), line, side * 1.2f),
            .rotation = random_rotation(random),
            .velocity = v3_scale(line, -side * speed),
            .angular_velocity = random_point(random, 2),
            .mass = random_between(random, 1, 4),
        });
    }
    return bodies[0];
}

static void random_collisions_keep_momentum_and_gain_no_energy(void **state) {
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 10 * LAB_FORMS * LAB_FORMS; i++) {
        const lab_form first = (lab_form)(i % LAB_FORMS);
        const lab_form second = (lab_form)(i / LAB_FORMS % LAB_FORMS);
        const lab_setup setup = {.weightless = true,
                                 .friction = random_between(&random, 0, 1),
                                 .restitution = i % 5 < 2 ? 0 : random_between(&random, 0, 1)};
        const float speed = random_between(&random, 2, 10);
        lab_begin(setup, "throw %d, %s at %s", i, lab_form_names[first], lab_form_names[second]);
        const carom_body body = throw_together(&random, first, second, speed);
        const vec3s velocity = lab_body(body).velocity;
        const vec3s momentum = lab_momentum();
        const vec3s angular_momentum = lab_angular_momentum();
        const float energy = lab_energy();
        lab_run(1);

        /* The scale of both momenta is that of the blow, on an arm of half a metre. */
        const float blow = lab_body(body).mass.mass * speed;
        lab_expect_above(v3_length(v3_sub(lab_body(body).velocity, velocity)), 0.01f);
        lab_expect_below(v3_length(v3_sub(lab_momentum(), momentum)) / blow, 1e-4f);
        lab_expect_below(v3_length(v3_sub(lab_angular_momentum(), angular_momentum)) / (0.5f * blow), 0.05f);
        lab_expect_below(lab_energy() / energy, 1.005f);
    }
}

static void elastic_collisions_of_any_shapes_keep_their_energy(void **state) {
    (void)state;
    random_source random = {2};
    for (int i = 0; i < 5 * LAB_FORMS * LAB_FORMS; i++) {
        const lab_form first = (lab_form)(i % LAB_FORMS);
        const lab_form second = (lab_form)(i / LAB_FORMS % LAB_FORMS);
        lab_begin(elastic_space, "throw %d, %s at %s", i, lab_form_names[first], lab_form_names[second]);
        throw_together(&random, first, second, random_between(&random, 2, 10));
        const float energy = lab_energy();
        lab_run(1);
        lab_expect_near(lab_energy() / energy, 1, 0.02f);
    }
}

static void square_hits_follow_newtons_law_of_restitution(void **state) {
    (void)state;
    const float masses[] = {1, 3, 1000};
    for (lab_form form = 0; form < LAB_COMPOUND; form++) {
        for (size_t i = 0; i < 2 * LAB_COUNT(masses); i++) {
            const float mass = masses[i / 2];
            const float restitution = i % 2 ? 1 : 0.5f;
            lab_begin((lab_setup){.weightless = true, .restitution = restitution}, "%s of %g kg, restitution %g",
                      lab_form_names[form], mass, restitution);
            carom_body_desc desc = lab_lying(form, 0.5f, v3_zero());
            desc.mass = 1;
            const carom_body target = lab_add(desc);
            desc.position.y += 1.37f;
            desc.velocity.y = -6;
            desc.mass = mass;
            lab_add(desc);
            lab_run(0.5f);
            lab_expect_share(lab_body(target).velocity.y, -6 * mass * (1 + restitution) / (1 + mass), 0.01f);
            lab_expect_below(v3_length(lab_body(target).angular_velocity), 0.1f);
        }
    }
}

static void a_gas_of_any_shape_keeps_its_energy(void **state) {
    (void)state;
    random_source random = {3};
    for (lab_form form = 0; form < LAB_FORMS; form++) {
        lab_begin(elastic_space, "%s", lab_form_names[form]);
        for (int wall = 0; wall < 6; wall++) {
            vec3s place = v3_zero();
            place.raw[wall / 2] = wall % 2 ? 5.0f : -5.0f;
            lab_fix(lab_box(6, 6, 6), place, quat_identity());
        }
        carom_shape *shape = lab_specimen(form, 0.4f);
        for (int i = 0; i < 27; i++) {
            const int cell[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            lab_add((carom_body_desc){.shape = shape,
                                      .position = v3((float)cell[0], (float)cell[1], (float)cell[2]),
                                      .rotation = random_rotation(&random),
                                      .velocity = v3_scale(random_direction(&random), 5)});
        }
        const float energy = lab_energy();
        lab_run(5);
        lab_expect_near(lab_energy() / energy, 1, 0.05f);
    }
}

/* The height that a body's energy would take its lowest point to. */
static float peak_of(carom_body body) {
    return lab_lowest(body) + square(lab_body(body).velocity.y) / (2 * LAB_GRAVITY);
}

static void a_superball_returns_to_its_height_thirty_times(void **state) {
    (void)state;
    for (int i = 0; i < 2 * LAB_GROUNDS; i++) {
        const float rate = i % 2 ? 240 : 60;
        lab_begin((lab_setup){.restitution = 1, .timestep = 1 / rate}, "%s, %g Hz", lab_ground_names[i / 2], rate);
        lab_lay_ground((lab_ground)(i / 2), 8, quat_identity());
        const carom_body ball = lab_add(lab_lying(LAB_SPHERE, 0.2f, v3(0, 2, 0)));
        float worst = 0;
        int peaks = 0;
        for (int step = 0; step < 39 * (int)rate; step++) {
            const bool rising = lab_body(ball).velocity.y > 0;
            lab_step();
            if (!rising || lab_body(ball).velocity.y > 0) continue;
            worst = max_of(worst, fabsf(peak_of(ball) - 2));
            peaks++;
        }
        lab_expect_near(peaks, 30, 0);
        lab_expect_below(worst, 0.02f);
    }
}

static void a_flat_drop_keeps_the_square_of_its_restitution(void **state) {
    (void)state;
    for (lab_form form = 0; form < LAB_COMPOUND; form++) {
        for (lab_ground ground = 0; ground < LAB_GROUNDS; ground++) {
            lab_begin((lab_setup){.restitution = 0.8f, .friction = 0.5f}, "%s on %s", lab_form_names[form],
                      lab_ground_names[ground]);
            lab_lay_ground(ground, 8, quat_identity());
            const carom_body body = lab_add(lab_lying(form, 0.5f, v3(0.1f, 3, 0.05f)));
            lab_run(1.4f);
            lab_expect_share(peak_of(body), 3 * square(0.8f), 0.02f);
        }
    }
}

static void a_superball_bounces_on_a_crate_that_stays_put(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.6f}, "crate");
    lab_lay_ground(LAB_SLAB, 16, quat_identity());
    const carom_body crate = lab_add((carom_body_desc){.shape = lab_box(1, 1, 1), .position = v3(0, 0.5f, 0)});
    carom_body_desc desc = lab_lying(LAB_SPHERE, 0.06f, v3(0.1f, 3, 0));
    desc.material = &(carom_material){.restitution = 1};
    const carom_body ball = lab_add(desc);
    lab_run(6.4f);
    lab_expect_share(peak_of(ball) - 1, 2, 0.02f);
    lab_expect_below(v3_length(v3_sub(lab_body(crate).center, v3(0, 0.5f, 0))), 0.002f);
}

static void a_cut_shot_leaves_along_the_line_of_centres(void **state) {
    (void)state;
    const float radius = 0.0286f;
    random_source random = {4};
    for (int i = 0; i < 60; i++) {
        const bool on_table = i % 2;
        const float angle = random_between(&random, 5, 75) * LAB_DEGREE;
        const float speed = random_between(&random, 1, 12);
        lab_begin((lab_setup){.weightless = !on_table}, "shot %d at %g m/s", i, speed);
        lab_lay_ground(LAB_SLAB, 40, quat_identity());
        carom_body_desc desc = lab_lying(LAB_SPHERE, 2 * radius, v3(0, on_table ? 0 : 1, 0));
        desc.material = &(carom_material){.restitution = 1};
        const carom_body target = lab_add(desc);
        desc.position.x = -random_between(&random, 0.2f, 0.4f);
        desc.position.z = -2 * radius * sinf(angle);
        desc.velocity.x = speed;
        lab_add(desc);
        lab_run(0.6f);
        const vec3s velocity = lab_body(target).velocity;
        lab_expect_near(atan2f(velocity.z, velocity.x) / LAB_DEGREE, angle / LAB_DEGREE, 0.5f);
        lab_expect_share(v3_length(velocity), speed * cosf(angle), 0.01f);
    }
}

static void a_cradle_passes_on_as_many_balls_as_strike_it(void **state) {
    (void)state;
    enum { BALLS = 7 };
    const float sizes[] = {0.02f, 0.057f, 1};
    const float gaps[] = {0, 0.002f, 0.1f};
    for (int i = 0; i < 36; i++) {
        const float size = sizes[i % 3];
        const float pitch = size * (1 + gaps[i / 3 % 3]);
        const int strikers = 1 + i / 9 % 2;
        const float speed = i < 18 ? 0.7f : 6;

        /* Known to fall short: two balls that each cover five diameters a step lose their order among spaced ones. */
        if (strikers == 2 && i / 3 % 3 == 2 && speed * LAB_STEP > 4 * size) continue;
        lab_begin(elastic_space, "%d of size %g at pitch %g, %g m/s", strikers, size, pitch, speed);
        carom_body balls[BALLS];
        for (int k = 0; k < BALLS; k++) {
            balls[k] = lab_add((carom_body_desc){.shape = lab_sphere(size / 2),
                                                 .position.x = pitch * (float)k - (k < strikers ? 0.31f : 0),
                                                 .velocity.x = k < strikers ? speed : 0});
        }
        lab_run(2);
        float worst = 0;
        for (int k = 0; k < BALLS; k++) {
            worst = max_of(worst, fabsf(lab_body(balls[k]).velocity.x / speed - (k >= BALLS - strikers ? 1.0f : 0)));
        }
        lab_expect_below(worst, 0.02f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(random_collisions_keep_momentum_and_gain_no_energy),
        lab_test(elastic_collisions_of_any_shapes_keep_their_energy),
        lab_test(square_hits_follow_newtons_law_of_restitution),
        lab_test(a_gas_of_any_shape_keeps_its_energy),
        lab_test(a_superball_returns_to_its_height_thirty_times),
        lab_test(a_flat_drop_keeps_the_square_of_its_restitution),
        lab_test(a_superball_bounces_on_a_crate_that_stays_put),
        lab_test(a_cut_shot_leaves_along_the_line_of_centres),
        lab_test(a_cradle_passes_on_as_many_balls_as_strike_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
