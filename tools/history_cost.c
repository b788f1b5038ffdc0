/* Measures what it costs to keep a run's history: history_cost STEPS SCENE...
 *
 * Two copies of the scene take turns on one thread, one with a history and one without, so that both meet the same
 * conditions. They are timed by the process's CPU clock, which takes as long to read as a small step takes to run, and
 * so is read only between turns. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <carom/history.h>

enum { SEEKS = 10 };
static const double TURN_MS = 0.5;

static double cpu_ms(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

/* One of the two copies of a scene. */
typedef struct runner {
    carom_scene *scene;
    carom_history *history; /* NULL for the one that keeps none */
    double ms;
} runner;

static bool take_turn(runner *run, uint64_t steps, carom_error *error) {
    const double began = cpu_ms();
    for (uint64_t step = 0; step < steps; step++) {
        if (!(run->history ? carom_history_step(run->history, error) : carom_scene_step(run->scene, error))) {
            return false;
        }
    }
    run->ms += cpu_ms() - began;
    return true;
}

/* Turns are kept short in time, since a run's work may nearly all lie in a few of its steps. */
static bool race(runner runs[2], uint64_t steps, carom_error *error) {
    for (uint64_t turn = 0, length = 1; steps > 0; turn++) {
        const double before = runs[0].ms;
        if (length > steps) length = steps;
        if (!take_turn(&runs[turn % 2], length, error) || !take_turn(&runs[1 - turn % 2], length, error)) return false;
        steps -= length;
        length = runs[0].ms - before < TURN_MS ? 2 * length : (length + 1) / 2;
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

static bool measure(carom_scene *plain, carom_scene *recorded, const char *name, uint64_t steps, carom_error *error) {
    const double began = cpu_ms();
    carom_history *history = carom_history_create(recorded, NULL, error);
    const double start_ms = cpu_ms() - began;
    runner runs[2] = {{.scene = plain}, {recorded, history, start_ms}};
    bool done = history && race(runs, steps, error);
    if (done) {
        const double size = (double)carom_history_size(history) / (1 << 20);
        double seek_ms = 0;
        done = time_seeks(history, steps, &seek_ms, error);
        printf("%s: step %.4f ms, history %.1f%% with its start of %.2f ms, %.1f MiB, slowest seek %.0f ms\n", name,
               runs[0].ms / (double)steps, 100 * (runs[1].ms / runs[0].ms - 1), start_ms, size, seek_ms);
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
        const carom_scene_desc desc = {.threads = 1};
        carom_scene *plain = carom_scene_open(arguments[i], &desc, &error);
        carom_scene *recorded = plain ? carom_scene_open(arguments[i], &desc, &error) : NULL;
        const bool done = recorded && measure(plain, recorded, arguments[i], (uint64_t)steps, &error);
        carom_scene_destroy(recorded);
        carom_scene_destroy(plain);
        if (done) continue;
        (void)fprintf(stderr, "history_cost: %s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
