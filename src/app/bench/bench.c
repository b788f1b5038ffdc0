/* `carom bench`: times large scenes that it builds itself. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "app/app.h"
#include "app/bench/measure.h"

#define WORKLOAD_NAMES                                                                                                 \
    "spheres,pyramids,rocks,terrain,net,gas,sleepers,capsules,mixed,stack,figures,cloth,cars,characters"

static const carom_workload *const workloads[] = {
    &carom_spheres_workload, &carom_pyramids_workload,   &carom_rocks_workload,    &carom_terrain_workload,
    &carom_net_workload,     &carom_gas_workload,        &carom_sleepers_workload, &carom_capsules_workload,
    &carom_mixed_workload,   &carom_stack_workload,      &carom_figures_workload,  &carom_cloth_workload,
    &carom_cars_workload,    &carom_characters_workload,
};

enum { WORKLOAD_COUNT = CAROM_COUNT(workloads) };

typedef struct bench_request {
    uint32_t chosen; /* a bit for each workload */
    uint32_t steps;
    bool json;
    carom_bench_settings settings;
} bench_request;

static uint32_t bit_named(const char *name, size_t length) {
    for (uint32_t i = 0; i < WORKLOAD_COUNT; i++) {
        if (strlen(workloads[i]->name) == length && strncmp(workloads[i]->name, name, length) == 0) return 1U << i;
    }
    return 0;
}

static const char *read_names(const char *text, void *target) {
    uint32_t chosen = 0;
    do {
        const size_t length = strcspn(text, ",");
        const uint32_t bit = bit_named(text, length);
        if (bit == 0) return "one or more of " WORKLOAD_NAMES;
        chosen |= bit;
        text += length;
    } while (*text++ == ',');
    *(uint32_t *)target = chosen;
    return NULL;
}

static const char *read_size(const char *text, void *target) {
    return carom_read_positive(text, target) || *(float *)target > 100 ? "a number above 0 and up to 100" : NULL;
}

static const char *read_steps(const char *text, void *target) {
    bench_request *request = target;
    request->settings.steps = &request->steps;
    return carom_read_count(text, &request->steps);
}

/* A run that stops early still prints the scenes that it finished. */
static int measure_all(const bench_request *request) {
    carom_measurement results[WORKLOAD_COUNT];
    size_t count = 0;
    int status = CAROM_EXIT_SUCCESS;
    for (uint32_t i = 0; i < WORKLOAD_COUNT; i++) {
        if (!(request->chosen & 1U << i)) continue;
        carom_error error;
        if (!carom_measure(workloads[i], &request->settings, &results[count], &error)) {
            status = carom_print_error("%s: %s", workloads[i]->name, error.message);
            break;
        }
        const carom_measurement *result = &results[count++];
        if (!request->json) carom_print_measurement(result);
        if (result->fault.text[0]) {
            status = carom_print_error("%s: the outcome is not sound: %s", workloads[i]->name, result->fault.text);
        }
    }
    if (request->json) carom_print_measurements_json(results, count, request->settings.size);
    return status;
}

static int bench(const carom_command *command, int count, char **arguments) {
    bench_request request = {.chosen = UINT32_MAX, .settings = {.size = 1}};
    carom_bench_settings *settings = &request.settings;
    const carom_option options[] = {
        {"--scenes", "A,B", "default: " WORKLOAD_NAMES, read_names, .target = &request.chosen},
        {"--size", "K", "multiplies the number of bodies; default: 1", read_size, .target = &settings->size},
        {"--steps", "N", "how many to time; default: each scene's own", read_steps, .target = &request},
        {"--threads", "T", "default: one for each core", carom_read_threads, .target = &settings->scene.threads},
        {"--simd", "LEVEL", "auto (default), scalar, sse2, avx2, avx512 or neon", carom_read_simd,
         .target = &settings->scene.simd},
        {"--json", NULL, "print the results as JSON", carom_read_flag, .target = &request.json},
        {"--save", "DIR", "write each scene's start to DIR/NAME.json", carom_read_text, .target = &settings->folder},
    };
    int status;
    if (!carom_parse_options(command, options, CAROM_COUNT(options), count, arguments, &status)) return status;
    if (settings->folder && mkdir(settings->folder, 0777) != 0 && errno != EEXIST) {
        return carom_print_error("%s: cannot make the folder: %s", settings->folder, strerror(errno));
    }
    carom_catch_interruptions();
    return measure_all(&request);
}

const carom_command carom_bench_command = {
    .name = "bench",
    .usage = "[OPTIONS]",
    .summary = "Times large scenes of its own, stage by stage, and checks that each outcome is sound.",
    .main = bench,
};
