/* Measures what it costs to keep a run's history: history_cost STEPS SCENE...
 *
 * The scene is stepped on one thread and timed by the process's CPU clock, so that other work on the machine does not
 * count. The cost is all the time in carom_history_step() that is not spent in carom_scene_step(). */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <carom/history.h>

enum { SEEKS = 10 };

static double cpu_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

/* Each step reads the clock twice, and one reading's time falls on either side. Beside a small step that is much. */
static double ms_to_read_clock(void) {
    enum { READINGS = 10000 };
    const double began = cpu_ms();
    for (int i = 1; i < READINGS; i++) {
        (void)cpu_ms();
    }
    return (cpu_ms() - began) / READINGS;
}

static bool timed_step(carom_scene *scene, void *stepping_ms, carom_error *error) {
    const double began = cpu_ms();
    const bool stepped = carom_scene_step(scene, error);
    *(double *)stepping_ms += cpu_ms() - began;
    return stepped;
}

static bool record(carom_history *history, uint64_t steps, carom_error *error) {
    for (uint64_t step = 0; step < steps; step++) {
        if (!carom_history_step(history, error)) return false;
    }
    return true;
}

/* Backwards through the run, and then to its end, which checks the replay. */
static bool time_seeks(carom_history *history, uint64_t steps, double *slowest_ms, carom_error *error) {
    for (uint64_t seek = SEEKS; seek > 0; seek--) {
        const double began = cpu_ms();
        if (!carom_history_seek(history, steps * seek / (SEEKS + 1), 0, error)) return false;
        if (cpu_ms() - began > *slowest_ms) *slowest_ms = cpu_ms() - began;
    }
    return carom_history_seek(history, steps, 0, error);
}

static bool measure(carom_scene *scene, const char *name, uint64_t steps, carom_error *error) {
    double stepping_ms = 0, seek_ms = 0;
    const double reading_ms = ms_to_read_clock() * (double)steps, began = cpu_ms();
    const carom_history_desc desc = {.step = timed_step, .user = &stepping_ms};
    carom_history *history = carom_history_create(scene, &desc, error);
    bool done = history && record(history, steps, error);
    if (done) {
        const double share = (cpu_ms() - began - stepping_ms - reading_ms) / (stepping_ms - reading_ms);
        const double step_ms = (stepping_ms - reading_ms) / (double)steps;
        const double size = (double)carom_history_size(history) / (1 << 20);
        done = time_seeks(history, steps, &seek_ms, error);
        printf("%s: step %.3f ms, history %.1f%%, %.1f MiB, slowest seek %.0f ms\n", name, step_ms, 100 * share, size,
               seek_ms);
    }
    carom_history_destroy(history);
    return done;
}

int main(int count, char **arguments) {
    const long steps = count > 2 ? strtol(arguments[1], NULL, 10) : 0;
    if (steps <= 0) {
        (void)fputs("usage: history_cost STEPS SCENE...\n", stderr);
        return EXIT_FAILURE;
    }
    for (int i = 2; i < count; i++) {
        carom_error error;
        carom_scene *scene = carom_scene_open(arguments[i], &(carom_scene_desc){.threads = 1}, &error);
        const bool done = scene && measure(scene, arguments[i], (uint64_t)steps, &error);
        carom_scene_destroy(scene);
        if (done) continue;
        (void)fprintf(stderr, "history_cost: %s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
