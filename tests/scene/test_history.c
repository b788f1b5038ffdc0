/* Rewinding a run, and measuring it. */
#include <stdio.h>
#include <string.h>

#include <carom/history.h>
#include <carom/plot.h>

#include "geometry/vector.h"
#include "scene/desk.h"

static carom_error error;

#define assert_done(call) assert_true((call) || (print_error("%s\n", error.message), false))

#define FLOOR                                                                                                          \
    "{'name': 'floor', 'type': 'static', 'shape': {'type': 'box', 'size': [80, 2, 80]}, 'position': [0, -1, 0]}"
#define BALL "'shape': {'type': 'sphere', 'radius': 0.5}"

/* ---- History ---- */

/* A ball on its way to a pyramid of 15 boxes, beside a compound that falls asleep, and a motor that a script sets. */
static carom_scene *pyramid(void) {
    put_file("motor.lua", "function on_start() state.hits = 0 end\n"
                          "function on_collision() state.hits = state.hits + 1 end\n"
                          "function on_step() scene.find('axle').motor.speed = state.hits % 3 + math.random() end\n");
    char boxes[2048] = "";
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i < 5 - row; i++) {
            const size_t length = strlen(boxes);
            (void)snprintf(boxes + length, sizeof boxes - length, ",{'shape': 'box', 'position': [%d, %d, 0]}",
                           2 * i + row - 4, 2 * row + 1);
        }
    }
    char json[4096];
    (void)snprintf(
        json, sizeof json,
        "{'shapes': {'box': {'type': 'box', 'size': [1.9, 2, 2]}}, 'bodies': [" FLOOR ","
        "{'name': 'ball', " BALL ", 'mass': 20000, 'position': [0, 9, 20], 'velocity': [0, 0, -20]},"
        "{'name': 'wheel', 'shape': 'box', 'position': [20, 3, 0]},"
        "{'shape': {'type': 'compound', 'parts': [{'shape': 'box'}, {'shape': 'box', 'position': [2, 0, 0]}]},"
        "'position': [-20, 1, 0]}%s], 'scripts': ['motor.lua'],"
        "'joints': [{'name': 'axle', 'type': 'hinge', 'a': 'floor', 'b': 'wheel', 'anchor': [20, 3, 0],"
        "'axis': [0, 0, 1], 'motor': {'speed': 1, 'max_torque': 1e6}}]}",
        boxes);
    return scene_from(json);
}

static bool kick(carom_scene *scene, const void *input, void *user, carom_error *why) {
    (void)user;
    const carom_thing ball = carom_thing_find(scene, CAROM_KIND_BODY, "ball");
    return carom_thing_set(scene, ball, "velocity", CAROM_VALUE(VECTOR, .vector = *(const vec3s *)input), why);
}

static carom_history *history_of(carom_scene *scene, size_t budget) {
    const carom_history_desc desc = {.budget = budget, .input_size = sizeof(vec3s), .apply = kick};
    carom_history *history = carom_history_create(scene, &desc, &error);
    assert_done(history);
    return history;
}

static void kick_and_log(carom_history *history, carom_scene *scene, vec3s velocity) {
    assert_done(carom_history_log(history, &velocity, &error) && kick(scene, &velocity, NULL, &error));
}

static void every_step_after_a_rewind_is_as_it_was(void **state) {
    (void)state;
    enum { STEPS = 600, KICKED = 200 };
    static uint64_t hashes[STEPS + 1];
    carom_scene *scene = pyramid();
    for (int step = 0; step <= STEPS; step++) {
        if (step == KICKED) assert_done(kick(scene, &(vec3s){{1, 9, 9}}, NULL, &error));
        hashes[step] = hash_of(scene);
        take_steps(scene, 1);
    }
    carom_scene_destroy(scene);

    scene = pyramid();
    carom_history *history = history_of(scene, 0);
    for (int step = 0; step < STEPS; step++) {
        if (step == KICKED) kick_and_log(history, scene, v3(1, 9, 9));
        assert_done(carom_history_step(history, &error));
    }
    /* The ball meets the boxes after 18.5 m, in step 56. */
    const uint64_t moments[] = {54, 56, 70, KICKED, 0};
    for (size_t i = 0; i < sizeof moments / sizeof *moments; i++) {
        assert_done(carom_history_seek(history, moments[i], 0, &error));
        for (uint64_t step = moments[i]; step < (i == 0 ? STEPS : moments[i] + 30); step++) {
            assert_int_equal(hash_of(scene), hashes[step]);
            assert_done(carom_history_step(history, &error));
        }
        assert_done(carom_history_seek(history, UINT64_MAX, 0, &error));
        assert_int_equal(hash_of(scene), hashes[STEPS]);
    }
    carom_history_destroy(history);
    carom_scene_destroy(scene);
}

/* Its log outgrows a small budget many times over. */
static void under_random_use_it_stays_exact_and_within_its_budget(void **state) {
    (void)state;
    enum { TURNS = 6000 };
    static uint64_t hashes[TURNS + 1];
    carom_scene *scene = scene_from("{'bodies': [" FLOOR ", {'name': 'ball', " BALL ", 'position': [0, 2, 0]}]}");
    carom_history *history = history_of(scene, 0);
    const size_t budget = 8 * carom_history_size(history);
    carom_history_destroy(history);
    history = history_of(scene, budget);

    random_source random = {7};
    hashes[0] = hash_of(scene);
    for (int turn = 0; turn < TURNS; turn++) {
        const carom_history_span before = carom_history_get_span(history);
        const uint32_t choice = random_below(&random, 100);
        if (choice < 45 && (before.present == before.end || before.present + 20 > before.end)) {
            kick_and_log(history, scene, random_point(&random, 3));
            assert_int_equal(carom_history_get_span(history).end, before.present);
        } else if (choice < 96) {
            assert_done(carom_history_step(history, &error));
        } else {
            assert_done(carom_history_seek(history, random_below(&random, 2 * (uint32_t)before.end + 1), 0, &error));
        }
        const carom_history_span span = carom_history_get_span(history);
        const bool is_new = span.present == span.end && (span.end > before.end || span.present == before.present);
        if (is_new) hashes[span.present] = hash_of(scene);
        assert_int_equal(hash_of(scene), hashes[span.present]);
        assert_true(carom_history_size(history) <= budget);
    }
    assert_above((double)carom_history_get_span(history).earliest, 0);
    carom_history_destroy(history);
    carom_scene_destroy(scene);
}

static void a_change_that_was_not_logged_is_found_out(void **state) {
    (void)state;
    carom_scene *scene = scene_from("{'bodies': [{'name': 'ball', " BALL "}]}");
    carom_history *history = history_of(scene, 0);
    assert_done(carom_history_step(history, &error) && kick(scene, &(vec3s){{1, 0, 0}}, NULL, &error));
    assert_done(carom_history_step(history, &error) && carom_history_seek(history, 0, 0, &error));
    assert_false(carom_history_step(history, &error) && carom_history_step(history, &error));
    assert_mentions(error.message, "differs from the recorded run");
    assert_done(carom_history_step(history, &error));
    carom_history_destroy(history);
    carom_scene_destroy(scene);
}

static void breaks_and_explosions_are_marked_until_they_are_cut_off(void **state) {
    (void)state;
    carom_scene *scene =
        scene_from("{'particles': [{'position': [0, 9, 0], 'pinned': true}, {'position': [0, 8, 0], 'mass': 100}],"
                   "'sticks': [{'a': 0, 'b': 1, 'break_force': 50}], 'forces': [{'type': 'bomb', 'fuse': 0.51}]}");
    carom_history *history = history_of(scene, 0);
    for (int step = 0; step < 60; step++) {
        assert_done(carom_history_step(history, &error));
    }
    size_t count = 0;
    const carom_history_mark *marks = carom_history_marks(history, &count);
    assert_int_equal(count, 2);
    assert_true(marks[0].type == CAROM_EVENT_STICK_BREAK && marks[0].step == 1);
    assert_int_equal(marks[1].type, CAROM_EVENT_EXPLOSION);
    assert_near((double)marks[1].step / 60, 0.51, 1.5 / 60);

    assert_done(carom_history_seek(history, 10, 0, &error));
    carom_history_cut(history);
    carom_history_marks(history, &count);
    assert_int_equal(count, 1);
    carom_history_destroy(history);
    carom_scene_destroy(scene);
}

/* ---- Plots ---- */

/* Destroys the scene. */
static carom_plots *plots_over(carom_scene *scene, int steps, size_t budget) {
    carom_plots *plots = carom_plots_of_scene(scene, budget, &error);
    assert_done(plots && carom_plots_take_sample(plots, scene, &error));
    for (int step = 0; step < steps; step++) {
        take_steps(scene, 1);
        assert_done(carom_plots_take_sample(plots, scene, &error));
    }
    carom_scene_destroy(scene);
    return plots;
}

static double value_at(const carom_plots *plots, size_t index) {
    return (double)carom_plots_sample(plots, index).values[0];
}

/* The first curve is the total and the second the kinetic energy, which must have had its turn. */
static void assert_energy_kept(const char *json, int steps, double energy, double tolerance) {
    carom_plots *plots = plots_over(scene_from(json), steps, SIZE_MAX);
    double most_kinetic = 0;
    for (size_t i = 0; i <= (size_t)steps; i++) {
        assert_near(value_at(plots, i), energy, tolerance * fabs(energy));
        most_kinetic = fmax(most_kinetic, (double)carom_plots_sample(plots, i).values[1]);
    }
    assert_above(most_kinetic, 0.2 * fabs(energy));
    carom_plots_destroy(plots);
}

#define ENERGIES "'plots': [{'field': 'total_energy'}, {'field': 'kinetic_energy'}]"
#define WEIGHTLESS "'world': {'gravity': [0, 0, 0], 'integrator': 'rk4'}"

/* A bounce from 2 m takes 1.28 s. */
static void the_energy_of_thirty_perfect_bounces_shows_no_trend(void **state) {
    (void)state;
    for (int rate = 60; rate <= 240; rate *= 4) {
        char json[512];
        (void)snprintf(json, sizeof json,
                       "{'world': {'timestep': %.9f}, 'bodies': [" FLOOR ", {" BALL ", 'mass': 1, 'friction': 0,"
                       "'restitution': 1, 'position': [0, 2.5, 0]}], " ENERGIES "}",
                       1.0 / rate);
        assert_energy_kept(json, 39 * rate, 9.81 * 2.5, 0.008); /* 1% of the drop */
    }
}

static void the_total_energy_counts_attractors_charges_and_springs(void **state) {
    (void)state;
    assert_energy_kept("{" WEIGHTLESS ", 'bodies': [{" BALL
                       ", 'mass': 2, 'position': [4, 0, 0], 'velocity': [0, 0, 4]}],"
                       "'forces': [{'type': 'attractor', 'strength': 100}], " ENERGIES "}",
                       300, 0.5 * 2 * 16 - 100.0 * 2 / 4, 1e-3);
    assert_energy_kept("{" WEIGHTLESS ", 'bodies': [{" BALL ", 'mass': 1, 'charge': 2, 'type': 'static'},"
                       "{" BALL ", 'mass': 1, 'charge': 3, 'position': [2, 0, 0]}],"
                       "'forces': [{'type': 'magnetic', 'strength': 5}], " ENERGIES "}",
                       60, 5.0 * 2 * 3 / 2, 1e-3);
    assert_energy_kept("{" WEIGHTLESS ", 'bodies': [{" BALL ", 'mass': 2, 'position': [3, 0, 0]}],"
                       "'forces': [{'type': 'gravity', 'acceleration': [-4, 0, 0]}], " ENERGIES "}",
                       60, 2 * 4 * 3, 1e-3);
    assert_energy_kept("{" WEIGHTLESS ", 'bodies': [{" BALL ", 'type': 'static'}, {" BALL
                       ", 'mass': 1, 'position': [4, 0, 0]}],"
                       "'joints': [{'type': 'spring', 'a': 0, 'b': 1, 'anchor': [0, 0, 0], 'anchor_b': [4, 0, 0],"
                       "'length': 3, 'stiffness': 8, 'damping': 0}], " ENERGIES "}",
                       120, 0.5 * 8, 0.02);
}

static void a_hinges_plotted_angle_passes_a_half_turn_without_a_jump(void **state) {
    (void)state;
    const double limits[][2] = {{0, 180}, {-20, 250}, {-15, 15}}, degree = (double)CAROM_PI / 180;
    for (size_t i = 0; i < 3; i++) {
        char json[768];
        (void)snprintf(
            json, sizeof json,
            "{'bodies': [" FLOOR ", {" BALL ", 'position': [0, 2, 0]}], 'joints': [{'type': 'hinge', 'a': 0,"
            "'b': 1, 'anchor': [0, 2, 0], 'axis': [0, 0, 1], 'limits': [%f, %f],"
            "'motor': {'speed': 2, 'max_torque': 5000}}], 'plots': [{'thing': 'joints[0]', 'field': 'angle'}]}",
            limits[i][0] * degree, limits[i][1] * degree);
        carom_plots *plots = plots_over(scene_from(json), 180, SIZE_MAX);
        for (size_t step = 1; step <= 180; step++) {
            assert_near(value_at(plots, step), value_at(plots, step - 1), 1.01 * 2 / 60);
        }
        assert_near(value_at(plots, 180), limits[i][1] * degree, degree);
        carom_plots_destroy(plots);
    }
}

#define DRIFTER(name)                                                                                                  \
    "{" WEIGHTLESS ", 'bodies': [{'name': '" name "', " BALL ", 'velocity': [3, 0, 0]}],"                              \
    "'plots': [{'thing': 'bodies[0]', 'field': 'position'}]}"

static void a_long_plot_is_thinned_evenly_to_its_budget(void **state) {
    (void)state;
    carom_plots *plots = plots_over(scene_from(DRIFTER("ball")), 2000, 8192);
    carom_plots *brief = plots_over(scene_from(DRIFTER("ball")), 0, 8192);
    assert_true(carom_plots_size(plots) - carom_plots_size(brief) <= 8192);
    carom_plots_destroy(brief);
    const size_t count = carom_plots_sample_count(plots);
    const uint64_t stride = carom_plots_sample(plots, 1).step;
    assert_true(stride > 1 && stride * count > 2000);
    for (size_t i = 0; i < count; i++) {
        assert_near(value_at(plots, i), 3.0 * (double)(i * stride) / 60, 0.01);
    }
    carom_plots_destroy(plots);
}

static void plots_are_saved_with_the_scene_and_no_name_becomes_a_formula(void **state) {
    (void)state;
    carom_scene *scene = scene_from(DRIFTER("=SUM(1,\\'2\\')"));
    save_to(scene, "saved.json");
    carom_scene_destroy(scene);
    carom_plots *plots = plots_over(scene_at("saved.json"), 0, SIZE_MAX);
    assert_done(carom_plots_save(plots, "plots.csv", &error));
    assert_mentions(file_text("plots.csv"), "step,time,\"'=SUM(1,\"\"2\"\") position x (m)\",\"'=");
    assert_mentions(file_text("plots.csv"), "\n0,0,0,0,0\n");
    carom_plots_destroy(plots);
}

static void a_plot_of_what_cannot_be_plotted_is_refused_by_its_place(void **state) {
    (void)state;
    put_json("bad.json", "{'bodies': [{" BALL "}], 'plots': [{'thing': 'bodies[0]', 'field': 'shape'}]}");
    assert_null(carom_scene_open("bad.json", NULL, &error));
    assert_mentions(error.message, "plots[0].field is \"shape\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(every_step_after_a_rewind_is_as_it_was),
        desk_test(under_random_use_it_stays_exact_and_within_its_budget),
        desk_test(a_change_that_was_not_logged_is_found_out),
        desk_test(breaks_and_explosions_are_marked_until_they_are_cut_off),
        desk_test(the_energy_of_thirty_perfect_bounces_shows_no_trend),
        desk_test(the_total_energy_counts_attractors_charges_and_springs),
        desk_test(a_hinges_plotted_angle_passes_a_half_turn_without_a_jump),
        desk_test(a_long_plot_is_thinned_evenly_to_its_budget),
        desk_test(plots_are_saved_with_the_scene_and_no_name_becomes_a_formula),
        desk_test(a_plot_of_what_cannot_be_plotted_is_refused_by_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
