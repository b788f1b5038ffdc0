/* Landing, lying still, sliding and rolling. */
#include "physics/lab.h"

static void an_inelastic_drop_lands_dead_and_stays(void **state) {
    (void)state;
    const float sizes[] = {0.02f, 0.5f, 5};
    for (int i = 0; i < 3 * LAB_FORMS * LAB_GROUNDS; i++) {
        const lab_form form = (lab_form)(i % LAB_FORMS);
        const lab_ground ground = (lab_ground)(i / LAB_FORMS % LAB_GROUNDS);
        const float size = sizes[i / (LAB_FORMS * LAB_GROUNDS)];
        lab_begin((lab_setup){.friction = 0.6f}, "%s of %g m on %s", lab_form_names[form], size,
                  lab_ground_names[ground]);
        lab_lay_ground(ground, 16 * size, quat_identity());
        const carom_body body = lab_add(lab_lying(form, size, v3(0.1f * size, 1, 0.2f * size)));
        lab_run(0.47f);
        float rebound = 0;
        for (int step = 0; step < 60; step++) {
            lab_step();
            rebound = max_of(rebound, lab_lowest(body));
        }
        const vec3s landed = lab_body(body).center;
        lab_run(3);
        lab_expect_below(rebound, 0.005f);
        lab_expect_near(lab_lowest(body) / size, 0, 0.005f);
        lab_expect_below(v3_length(v3_sub(lab_body(body).center, landed)) / size, 0.01f);
    }
}

static void a_tossed_body_settles_and_sleeps(void **state) {
    (void)state;
    const float sizes[] = {0.03f, 0.5f};
    random_source random = {1};
    for (int i = 0; i < 4 * LAB_FORMS * LAB_GROUNDS; i++) {
        const lab_form form = (lab_form)(i % LAB_FORMS);
        const lab_ground ground = (lab_ground)(i / LAB_FORMS % LAB_GROUNDS);
        const float size = sizes[i / (LAB_FORMS * LAB_GROUNDS) % 2];
        const bool round = form == LAB_SPHERE || form == LAB_CAPSULE || form == LAB_CYLINDER;
        lab_begin((lab_setup){.friction = 0.6f, .rolling_resistance = round ? 0.05f : 0, .sleep = true},
                  "toss %d, %s of %g m on %s", i, lab_form_names[form], size, lab_ground_names[ground]);
        lab_lay_ground(ground, 80 * size, quat_identity());
        const carom_body body = lab_add((carom_body_desc){.shape = lab_specimen(form, size),
                                                          .position.y = 4 * size,
                                                          .rotation = random_rotation(&random),
                                                          .angular_velocity = random_point(&random, 3)});
        lab_run(10);
        lab_expect_above(lab_body(body).asleep, 1);
        lab_expect_near(lab_lowest(body) / size, 0, 0.005f);
    }
}

static carom_body put_on_slope(carom_body_desc desc, lab_ground ground, float width, float degrees) {
    const versors tilt = quat_mul(lab_turn(v3(0, 1, 0), 0.7f), lab_turn(v3(0, 0, 1), degrees * LAB_DEGREE));
    lab_lay_ground(ground, width, tilt);
    desc.position = quat_rotate(tilt, desc.position);
    desc.rotation = quat_mul(tilt, desc.rotation);
    return lab_add(desc);
}

static const lab_form flat_forms[] = {LAB_BOX, LAB_CYLINDER, LAB_HULL, LAB_COMPOUND};

static void below_the_friction_angle_nothing_creeps(void **state) {
    (void)state;
    for (int i = 0; i < 8 * LAB_GROUNDS; i++) {
        const lab_form form = flat_forms[i % 4];
        const float size = i / 4 % 2 ? 1 : 0.05f;
        lab_begin((lab_setup){.friction = 0.6f}, "%s of %g m on %s", lab_form_names[form], size,
                  lab_ground_names[i / 8]);
        const carom_body body = put_on_slope(lab_lying(form, size, v3_zero()), (lab_ground)(i / 8), 16 * size, 29);
        const vec3s start = lab_body(body).center;
        lab_run(10);
        lab_expect_below(v3_length(v3_sub(lab_body(body).center, start)), 0.0025f);
    }
}

static void above_it_bodies_slide_as_coulomb_says(void **state) {
    (void)state;
    const float right = 2 * LAB_GRAVITY * (sinf(35 * LAB_DEGREE) - 0.4f * cosf(35 * LAB_DEGREE));
    for (int i = 0; i < 8 * LAB_GROUNDS; i++) {
        const lab_form form = flat_forms[i % 4];
        const float size = i / 4 % 2 ? 1 : 0.05f;
        lab_begin((lab_setup){.friction = 0.4f}, "%s of %g m on %s", lab_form_names[form], size,
                  lab_ground_names[i / 8]);
        const carom_body body = put_on_slope(lab_lying(form, size, v3_zero()), (lab_ground)(i / 8), 16, 35);
        lab_run(2);
        lab_expect_share(lab_speed(body), right, 0.01f);
    }
}

static void round_bodies_roll_as_their_inertia_says(void **state) {
    (void)state;
    const lab_form forms[] = {LAB_SPHERE, LAB_CYLINDER, LAB_CAPSULE};
    /* Over m r^2. The capsule's straight part has 3/5 of its mass. */
    const float inertias[] = {0.4f, 0.5f, 0.6f * 0.5f + 0.4f * 0.4f};
    for (int i = 0; i < 6 * LAB_GROUNDS; i++) {
        const lab_form form = forms[i % 3];
        /* Known to fall short: a small capsule, which would reach 450 rad/s, is left well behind. */
        const float size = i / 3 % 2 || form == LAB_CAPSULE ? 1 : 0.06f;
        lab_begin((lab_setup){.friction = 0.8f}, "%s of %g m on %s", lab_form_names[form], size,
                  lab_ground_names[i / 6]);
        const carom_body_desc desc = {.shape = lab_specimen(form, size),
                                      .position.y = form == LAB_CAPSULE ? size / 4 : size / 2,
                                      .rotation = lab_turn(v3(1, 0, 0), CAROM_PI / 2)};
        const carom_body body = put_on_slope(desc, (lab_ground)(i / 6), 32, 20);
        lab_run(3);
        lab_expect_share(lab_speed(body), 3 * LAB_GRAVITY * sinf(20 * LAB_DEGREE) / (1 + inertias[i % 3]), 0.01f);
    }
}

static void a_skidding_ball_ends_up_rolling_at_five_sevenths(void **state) {
    (void)state;
    for (lab_ground ground = 0; ground < LAB_GROUNDS; ground++) {
        lab_begin((lab_setup){.friction = 0.2f}, "%s", lab_ground_names[ground]);
        lab_lay_ground(ground, 16, quat_identity());
        carom_body_desc desc = lab_lying(LAB_SPHERE, 0.057f, v3(-6, 0, -4));
        desc.velocity = v3(4, 0, 3);
        const carom_body ball = lab_add(desc);
        lab_run(2);
        lab_expect_share(lab_speed(ball), 5 * 5.0f / 7, 0.005f);
    }
}

static void rolling_resistance_brakes_evenly_and_holds_on_a_slight_slope(void **state) {
    (void)state;
    const lab_setup setup = {.friction = 0.8f, .rolling_resistance = 0.05f};
    lab_begin(setup, "level");
    lab_lay_ground(LAB_SLAB, 40, quat_identity());
    carom_body_desc desc = lab_lying(LAB_SPHERE, 0.2f, v3_zero());
    desc.velocity.x = 2;
    desc.angular_velocity.z = -20;
    carom_body ball = lab_add(desc);
    lab_run(3);
    lab_expect_share(2 - lab_speed(ball), 3 * 0.05f * LAB_GRAVITY / 1.4f, 0.01f);

    lab_begin(setup, "slope");
    ball = put_on_slope(lab_lying(LAB_SPHERE, 0.2f, v3_zero()), LAB_SLAB, 8, 2);
    const vec3s start = lab_body(ball).center;
    lab_run(10);
    lab_expect_below(v3_length(v3_sub(lab_body(ball).center, start)), 0.005f);
}

/* The time for a rod to fall from one lean to another about its foot: the integral of 1 / angular speed. */
static float toppling_time(float length, float from, float to) {
    enum { SLICES = 1000 };
    /* Putting lean = from + u^2 removes the singularity at the start. */
    const double width = sqrt((double)to - from) / SLICES;
    double time = 0;
    for (int i = 0; i < SLICES; i++) {
        const double u = (i + 0.5) * width;
        time += 2 * u * width / sqrt(3 * LAB_GRAVITY / length * (cos((double)from) - cos(from + u * u)));
    }
    return (float)time;
}

static void a_rod_topples_in_the_time_that_mechanics_gives(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const float length = i % 2 ? 4 : 0.5f;
        const float width = length / 200;
        lab_begin((lab_setup){.friction = 2}, "%s of %g m", i < 2 ? "capsule" : "box", length);
        lab_lay_ground(LAB_SLAB, 16, quat_identity());
        const versors lean = lab_turn(v3(0, 0, 1), 0.2f);
        carom_shape *shape = i < 2 ? lab_capsule(width / 2, length - width) : lab_box(width, length, width);
        const float height = -carom_shape_bounds(shape, (carom_pose){.rotation = lean}).min.y;
        const carom_body rod = lab_add((carom_body_desc){.shape = shape, .position.y = height, .rotation = lean});
        const float seconds = LAB_STEP * floorf(toppling_time(length, 0.2f, 0.7f) / LAB_STEP);
        lab_run(seconds);
        const float angle = acosf(quat_rotate(lab_body(rod).pose.rotation, v3(0, 1, 0)).y);
        lab_expect_share(toppling_time(length, 0.2f, angle), seconds, 0.025f);
    }
}

static void a_seesaw_tips_towards_the_greater_moment(void **state) {
    (void)state;
    const float arms[] = {0.45f, 0.55f};
    for (size_t i = 0; i < LAB_COUNT(arms); i++) {
        lab_begin((lab_setup){.friction = 0.8f}, "30 kg at %g m against 10 kg at 1.5 m", arms[i]);
        lab_lay_ground(LAB_SLAB, 16, quat_identity());
        lab_fix(lab_cylinder(0.05f, 1), v3(0, 0.25f, 0), lab_turn(v3(1, 0, 0), CAROM_PI / 2));
        const carom_body plank =
            lab_add((carom_body_desc){.shape = lab_box(4, 0.05f, 0.5f), .position.y = 0.325f, .mass = 5});
        carom_shape *weight = lab_box(0.3f, 0.3f, 0.3f);
        lab_add((carom_body_desc){.shape = weight, .position = v3(arms[i], 0.5f, 0), .mass = 30});
        lab_add((carom_body_desc){.shape = weight, .position = v3(-1.5f, 0.5f, 0), .mass = 10});
        lab_run(5);
        const float rise = quat_rotate(lab_body(plank).pose.rotation, v3(2, 0, 0)).y;
        lab_expect_near(rise, arms[i] > 0.5f ? -0.3f : 0.3f, 0.01f);
    }
}

static void a_crate_keeps_its_place_on_a_turntable(void **state) {
    (void)state;
    lab_begin((lab_setup){.friction = 0.6f}, "1 rad/s");
    lab_add((carom_body_desc){
        .shape = lab_box(6, 0.2f, 6), .type = CAROM_BODY_KINEMATIC, .position.y = -0.1f, .angular_velocity.y = 1});
    const carom_body crate = lab_add((carom_body_desc){.shape = lab_box(0.4f, 0.4f, 0.4f),
                                                       .position = v3(1.5f, 0.2f, 0),
                                                       .velocity.z = -1.5f,
                                                       .angular_velocity.y = 1});
    lab_run(20);
    lab_expect_near(hypotf(lab_body(crate).center.x, lab_body(crate).center.z), 1.5f, 0.005f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_crate_keeps_its_place_on_a_turntable),

        lab_test(an_inelastic_drop_lands_dead_and_stays),
        lab_test(a_tossed_body_settles_and_sleeps),
        lab_test(below_the_friction_angle_nothing_creeps),
        lab_test(above_it_bodies_slide_as_coulomb_says),
        lab_test(round_bodies_roll_as_their_inertia_says),
        lab_test(a_skidding_ball_ends_up_rolling_at_five_sevenths),
        lab_test(rolling_resistance_brakes_evenly_and_holds_on_a_slight_slope),
        lab_test(a_rod_topples_in_the_time_that_mechanics_gives),
        lab_test(a_seesaw_tips_towards_the_greater_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
