#include "app/window/sandbox/time/clock.h"
#include "support/check.h"

static const double TIMESTEP = 1.0 / 60;

/* One frame in which each step costs `step_cost` seconds. Returns how many it took. */
static int run_frame(carom_clock *clock, double elapsed, double step_cost) {
    int steps = 0;
    carom_clock_begin_frame(clock, elapsed, TIMESTEP);
    while (carom_clock_take_step(clock, steps * step_cost)) {
        steps++;
    }
    carom_clock_end_frame(clock);
    return steps;
}

static void drawn_time_follows_wall_time_at_any_frame_rate(void **state) {
    (void)state;
    const double rates[] = {3, 24, 59.94, 60, 144, 1000};
    random_source random = {1};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        carom_clock clock = {0};
        double wall = 0, steps = 0;
        while (wall < 10) {
            const double elapsed = random_between(&random, 0.7f, 1.3f) / rates[i];
            wall += elapsed;
            steps += run_frame(&clock, elapsed, 0.001);
            assert_near((steps + carom_clock_blend(&clock)) * TIMESTEP, wall, 1e-6);
            assert_true(carom_clock_blend(&clock) >= 0 && carom_clock_blend(&clock) <= 1);
            assert_false(carom_clock_overloaded(&clock));
        }
    }
}

static void slow_steps_slow_the_scene_and_not_the_window(void **state) {
    (void)state;
    const double step_cost = 2 * TIMESTEP;
    carom_clock clock = {0};
    double elapsed = TIMESTEP;
    for (int frame = 0; frame < 200; frame++) {
        const int steps = run_frame(&clock, elapsed, step_cost);
        assert_true(steps >= 1);
        elapsed = steps * step_cost;
        assert_below(elapsed, CAROM_STEP_BUDGET + step_cost);
    }
    assert_true(carom_clock_overloaded(&clock));
    assert_near(carom_clock_pace(&clock), 0.5, 0.02);

    for (int frame = 0; frame < 180; frame++) {
        assert_true(run_frame(&clock, TIMESTEP, 0.001) <= 2);
    }
    assert_false(carom_clock_overloaded(&clock));
}

static void a_stall_is_not_caught_up_on(void **state) {
    (void)state;
    carom_clock clock = {0};
    assert_below(run_frame(&clock, 30, 0) * TIMESTEP, CAROM_LONGEST_FRAME + 1e-9);
    assert_true(run_frame(&clock, TIMESTEP, 0) <= 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_time_follows_wall_time_at_any_frame_rate),
        cmocka_unit_test(slow_steps_slow_the_scene_and_not_the_window),
        cmocka_unit_test(a_stall_is_not_caught_up_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
