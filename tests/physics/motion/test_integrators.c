#include "physics/fixture.h"

/* The user's own force: a spring to the origin, with an angular frequency of 1. */
static void pull(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    (void)parameters;
    for (size_t i = begin; i < end; i++) {
        loads.forces[i] = v3_add_scaled(loads.forces[i], field->positions[i], -field->masses[i]);
    }
}

/* The user's own integrator, which ignores all forces. */
static void coast(const carom_system *system, float h) {
    for (size_t i = 0; i < system->count; i++) {
        system->positions[i] = v3_add_scaled(system->positions[i], system->velocities[i], h);
    }
}

/* One step of half a second, from x = 1 and v = 2. */
static void assert_step(const carom_integrator *integrator, double x, double v) {
    static const carom_force_type spring = {.name = "spring", .apply = pull};
    carom_world *world = world_with((carom_settings){.timestep = 0.5f, .substeps = 1, .integrator = integrator});
    const carom_body ball =
        add_body(world, (carom_body_desc){sample_sphere(0.1f), .position = {{1, 0, 0}}, .velocity = {{2, 0, 0}}});
    carom_force_create(world, &spring, NULL, NULL);
    run_steps(world, 1);
    assert_near(position_of(world, ball).x, x, 1e-6);
    assert_near(carom_body_velocity(world, ball).x, v, 1e-6);
    carom_world_destroy(world);
}

static void each_integrator_takes_the_textbook_step(void **state) {
    (void)state;
    const double h = 0.5, x = 1, v = 2;
    assert_step(&carom_explicit_euler, x + h * v, v - h * x);
    assert_step(&carom_semi_implicit_euler, x + h * (v - h * x), v - h * x);
    const double verlet_x = x + h * v - h * h * x / 2;
    assert_step(&carom_verlet, verlet_x, v - h * (x + verlet_x) / 2);

    /* On a linear law, RK4 is the Taylor series to the fourth power. */
    const double cosine = 1 - h * h / 2 + h * h * h * h / 24;
    const double sine = h - h * h * h / 6;
    assert_step(&carom_rk4, x * cosine + v * sine, v * cosine - x * sine);
    assert_step(&(carom_integrator){"coast", 0, coast}, x + h * v, v);
}

/* How far a body is from its true place after one radian of a unit orbit. */
static double orbit_error(const carom_integrator *integrator, int steps) {
    carom_world *world =
        world_with((carom_settings){.timestep = 1 / (float)steps, .substeps = 1, .integrator = integrator});
    const carom_body moon =
        add_body(world, (carom_body_desc){sample_sphere(0.1f), .position = {{1, 0, 0}}, .velocity = {{0, 1, 0}}});
    carom_force_create(world, &carom_force_attractor, &(carom_attractor){.strength = 1}, NULL);
    run_steps(world, steps);
    const vec3s place = position_of(world, moon);
    carom_world_destroy(world);
    return hypot(place.x - cos(1), place.y - sin(1));
}

static double order_of(const carom_integrator *integrator, int steps) {
    return log2(orbit_error(integrator, steps) / orbit_error(integrator, 2 * steps));
}

static void each_integrator_has_its_order_on_an_orbit(void **state) {
    (void)state;
    assert_near(order_of(&carom_explicit_euler, 32), 1, 0.15);
    assert_near(order_of(&carom_semi_implicit_euler, 32), 1, 0.15);
    assert_near(order_of(&carom_verlet, 16), 2, 0.15);
    assert_near(order_of(&carom_rk4, 4), 4, 0.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_integrator_takes_the_textbook_step),
        cmocka_unit_test(each_integrator_has_its_order_on_an_orbit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
