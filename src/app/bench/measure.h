/* Running one workload, and telling what it cost. */
#ifndef CAROM_APP_BENCH_MEASURE_H
#define CAROM_APP_BENCH_MEASURE_H

#include "app/bench/workload.h"

typedef struct carom_bench_settings {
    float size;
    const uint32_t *steps; /* NULL: each workload's own */
    carom_scene_desc scene;
    const char *folder; /* where to save each scene before it runs; may be NULL */
} carom_bench_settings;

typedef struct carom_measurement {
    const carom_workload *workload;
    carom_stats stats; /* at the end */
    uint64_t hash;
    size_t steps; /* that were timed */
    double build_ms, mean_ms, slowest_ms;
    double stage_ms[CAROM_STAGE_COUNT], serial_ms[CAROM_STAGE_COUNT]; /* means */
    carom_fault fault;
} carom_measurement;

/* Shows its progress on standard error. An outcome that is not sound is a `fault`, and no failure. */
bool carom_measure(const carom_workload *workload, const carom_bench_settings *settings, carom_measurement *result,
                   carom_error *error);

/* Both write to standard output. */
void carom_print_measurement(const carom_measurement *result);
void carom_print_measurements_json(const carom_measurement *results, size_t count, float size);

#endif
