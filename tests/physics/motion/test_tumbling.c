/* Bodies that nothing touches. */
#include "physics/lab.h"

static void a_tumbling_body_keeps_its_angular_momentum_and_energy(void **state) {
    (void)state;
    const float spins[] = {2, 10, 50};
    random_source random = {1};
    for (int i = 0; i < 6 * (LAB_FORMS + 2); i++) {
        const int form = i / 6;
        const float spin = spins[i % 3];
        lab_begin((lab_setup){.weightless = true}, "shape %d at %g rad/s", form, spin);
        carom_shape *shape = form < LAB_FORMS    ? lab_specimen((lab_form)form, 1)
                             : form == LAB_FORMS ? lab_box(1, 0.001f, 0.4f)
                                                 : lab_box(2, 0.02f, 0.05f);
        lab_add((carom_body_desc){.shape = shape,
                                  .rotation = random_rotation(&random),
                                  .angular_velocity = v3_scale(random_direction(&random), spin)});
        const vec3s momentum = lab_angular_momentum();
        const float energy = lab_energy();
        lab_run(20);
        lab_expect_below(v3_length(v3_sub(lab_angular_momentum(), momentum)) / v3_length(momentum), 0.005f);
        lab_expect_near(lab_energy() / energy, 1, 0.02f);
    }
}

static void only_a_spin_about_the_middle_axis_flips(void **state) {
    (void)state;
    for (int axis = 0; axis < 3; axis++) {
        lab_begin((lab_setup){.weightless = true}, "axis %d", axis);
        vec3s along = v3_zero();
        along.raw[axis] = 1;
        const carom_body book = lab_add((carom_body_desc){.shape = lab_box(0.3f, 0.2f, 0.03f),
                                                          .angular_velocity = v3_add_scaled(v3_all(0.05f), along, 10)});
        float least = 1;
        for (int step = 0; step < 300; step++) {
            lab_step();
            least = min_of(least, v3_dot(quat_rotate(lab_body(book).pose.rotation, along), along));
        }
        lab_expect_near(least, axis == 1 ? -1 : 1, 0.01f);
    }
}

static void a_spinning_body_follows_the_same_parabola_anywhere(void **state) {
    (void)state;
    for (int i = 0; i < 2 * LAB_FORMS; i++) {
        lab_begin((lab_setup){0}, "%s, %s", lab_form_names[i / 2], i % 2 ? "10 km out" : "at the origin");
        const carom_body body = lab_add((carom_body_desc){.shape = lab_specimen((lab_form)(i / 2), 1),
                                                          .position.x = i % 2 ? 10000 : 0,
                                                          .velocity = v3(0.01f, 10, 4),
                                                          .angular_velocity = v3(3, 7, -2)});
        const vec3s start = lab_body(body).center;
        lab_run(2);
        const vec3s moved = v3_sub(lab_body(body).center, start);
        lab_expect_near(moved.x, 0.02f, 0.002f);
        lab_expect_near(moved.z, 8, 0.002f);
        /* Four substeps of semi-implicit Euler fall further by g t dt / 8. */
        lab_expect_near(moved.y, 20 - 2 * LAB_GRAVITY, 1.05f * LAB_GRAVITY * 2 * LAB_STEP / 8);
    }
}

static void a_fast_spin_near_the_long_axis_keeps_its_energy(void **state) {
    (void)state;
    lab_begin((lab_setup){.weightless = true}, "drill");
    lab_add((carom_body_desc){.shape = lab_box(0.02f, 1, 0.03f), .angular_velocity = v3(1, 50, 1)});
    const float energy = lab_energy();
    for (int second = 0; second < 20; second++) {
        lab_run(1);
        lab_expect_share(lab_energy(), energy, 0.02f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        lab_test(a_fast_spin_near_the_long_axis_keeps_its_energy),

        lab_test(a_tumbling_body_keeps_its_angular_momentum_and_energy),
        lab_test(only_a_spin_about_the_middle_axis_flips),
        lab_test(a_spinning_body_follows_the_same_parabola_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
