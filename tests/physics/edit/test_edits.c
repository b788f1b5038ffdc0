/* Handles, bad input and pushes. */
#include "physics/fairground.h"

static void assert_refused(bool done, const carom_error *error, carom_status status, const char *cause) {
    assert_false(done);
    assert_int_equal(error->status, status);
    assert_mentions(error->message, cause);
}

static void a_handle_stays_stale_when_its_slot_is_reused(void **state) {
    carom_world *world = *state;
    carom_error error;
    const carom_body floor = add_floor(world);
    const carom_body old = add_ball(world, 1, v3(0, 5, 0));
    const carom_joint_desc desc = {.a = floor, .b = old};
    const carom_joint joint = add_joint(world, desc);
    assert_true(carom_body_remove(world, old, NULL));
    assert_int_equal(add_ball(world, 1, v3(0, 5, 0)).slot, old.slot);
    const uint64_t before = fingerprint(world);
    assert_refused(carom_body_remove(world, old, &error), &error, CAROM_ERROR_STALE, "stale");
    assert_refused(carom_body_add_impulse(world, old, v3_all(1), NULL, &error), &error, CAROM_ERROR_STALE, "stale");
    assert_refused(carom_body_wake(world, (carom_body){0}, &error), &error, CAROM_ERROR_STALE, "no body");
    assert_refused(carom_joint_remove(world, joint, &error), &error, CAROM_ERROR_STALE, "stale");
    assert_refused(carom_joint_create(world, &desc, &error).generation, &error, CAROM_ERROR_STALE, "body b");
    assert_refused(carom_force_remove(world, (carom_force){3, 1}, &error), &error, CAROM_ERROR_STALE, "stale");
    assert_int_equal(fingerprint(world), before);
}

static void bad_input_is_refused_with_its_cause_and_changes_nothing(void **state) {
    carom_world *world = *state;
    carom_error error;
    const carom_body ball = add_ball(world, 1, v3_zero());
    carom_shape *sphere = body_info(world, ball).shape;
    carom_shape *mesh = sample_terrain(2, 0);
    const uint64_t before = fingerprint(world);
    const struct {
        carom_body_desc desc;
        const char *cause;
    } cases[] = {
        {{.shape = NULL}, "no shape"},
        {{.shape = mesh}, "triangle mesh"},
        {{sphere, .name = "100%s", .mass = -1}, "\"100%s\": mass is -1"},
        {{sphere, .distribution = &(carom_mass){0}}, "mass is 0"},
        {{sphere, .distribution = &(carom_mass){.mass = 1}}, "inertia"},
        {{sphere, .position = {{NAN, 0, 0}}}, "position"},
        {{sphere, .rotation = {{INFINITY, 0, 0, 0}}}, "rotation"},
        {{sphere, CAROM_BODY_STATIC, .velocity = {{1, 0, 0}}}, "kinematic"},
        {{sphere, .material = &(carom_material){.restitution = 2}}, "restitution"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(carom_body_create(world, &cases[i].desc, &error).generation, &error, CAROM_ERROR_INVALID,
                       cases[i].cause);
    }
    const carom_joint_desc loop = {.a = ball, .b = ball};
    assert_refused(carom_body_set_mass(world, ball, 0, &error), &error, CAROM_ERROR_INVALID, "mass is 0");
    assert_refused(carom_body_set_shape(world, ball, mesh, &error), &error, CAROM_ERROR_INVALID, "triangle mesh");
    assert_refused(carom_joint_create(world, &loop, &error).generation, &error, CAROM_ERROR_INVALID, "itself");
    assert_refused(carom_world_set_settings(world, &(carom_settings){0}, &error), &error, CAROM_ERROR_INVALID,
                   "integrator");
    assert_int_equal(fingerprint(world), before);
    carom_shape_release(mesh);
}

static void poison_charged(const void *parameters, const carom_force_field *field, size_t begin, size_t end,
                           carom_loads loads) {
    (void)parameters;
    for (size_t i = begin; i < end; i++) {
        if (field->charges[i] != 0) loads.forces[i].x = NAN;
    }
}

static void a_step_that_is_not_finite_names_the_body_and_keeps_the_state(void **state) {
    static const carom_force_type poison = {.name = "poison", .apply = poison_charged};
    carom_world *world = *state;
    carom_error error;
    add_ball(world, 1, v3(9, 0, 0));
    add_body(world, (carom_body_desc){sample_sphere(1), .name = "victim", .charge = 1});
    const carom_force force = carom_force_create(world, &poison, NULL, NULL);
    const uint64_t before = fingerprint(world);
    assert_refused(carom_world_step(world, &error), &error, CAROM_ERROR_NOT_FINITE, "victim");
    assert_int_equal(fingerprint(world), before);
    assert_true(carom_force_remove(world, force, NULL));
    run_steps(world, 1);
}

static void a_force_lasts_one_step_and_an_impulse_acts_at_once(void **state) {
    carom_world *world = *state;
    const carom_body ball = add_body(world, (carom_body_desc){sample_sphere(1), .mass = 5}); /* inertia 2 */
    assert_true(carom_body_add_impulse(world, ball, v3(10, 0, 0), &(vec3s){{0, -1, 0}}, NULL));
    assert_vec3_near(carom_body_velocity(world, ball), v3(2, 0, 0), 1e-5);
    assert_vec3_near(carom_body_angular_velocity(world, ball), v3(0, 0, 5), 1e-5);
    assert_true(carom_body_add_force(world, ball, v3(0, 300, 0), NULL, NULL));
    assert_true(carom_body_add_torque(world, ball, v3(0, 0, 120), NULL));
    run_steps(world, 3);
    assert_vec3_near(carom_body_velocity(world, ball), v3(2, 1, 0), 1e-4);
    assert_vec3_near(carom_body_angular_velocity(world, ball), v3(0, 0, 6), 1e-4);
}

static void damping_decays_at_its_rate(void **state) {
    const carom_body ball = add_body(*state, (carom_body_desc){sample_sphere(1), .velocity = {{1, 0, 0}},
                                                               .angular_velocity = {{0, 1, 0}}, .damping = {1, 2}});
    run_seconds(*state, 1);
    assert_near(carom_body_velocity(*state, ball).x, exp(-1), 2e-3);
    assert_near(carom_body_angular_velocity(*state, ball).y, exp(-2), 2e-3);
}

static void changing_a_far_body_does_not_round_its_position(void **state) {
    carom_world *world = *state;
    const float start = 10000;
    const carom_body body = add_body(
        world, (carom_body_desc){.shape = sample_sphere(1), .position = v3(start, 0, 0), .velocity = v3(0.02f, 0, 0)});
    carom_shape *lopsided = sample_box_hull(v3(1, 1, 1), v3(0.3f, 0, 0));

    /* Each step takes it a third of the way to the next float, so rounding would hold it still. */
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        assert_true(carom_body_set_mass(world, body, (float)step + 1, NULL));
        assert_true(carom_body_set_type(world, body, step % 2 ? CAROM_BODY_DYNAMIC : CAROM_BODY_KINEMATIC, NULL));
        assert_true(carom_body_set_shape(world, body, lopsided, NULL));
    }
    assert_near(position_of(world, body).x - start, 0.02, 0.001);
    carom_shape_release(lopsided);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        weightless_test(changing_a_far_body_does_not_round_its_position),
        world_test(a_handle_stays_stale_when_its_slot_is_reused),
        world_test(bad_input_is_refused_with_its_cause_and_changes_nothing),
        world_test(a_step_that_is_not_finite_names_the_body_and_keeps_the_state),
        weightless_test(a_force_lasts_one_step_and_an_impulse_acts_at_once),
        weightless_test(damping_decays_at_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
