/* A workload is a large scene, and a check that its outcome is what mechanics allows. */
#ifndef CAROM_APP_BENCH_WORKLOAD_H
#define CAROM_APP_BENCH_WORKLOAD_H

#include "app/bench/site.h"

/* What became of one dynamic body. */
typedef struct carom_journey {
    vec3s start, end;
    vec3s start_velocity, end_velocity;
    float volume;
    bool asleep;
} carom_journey;

typedef struct carom_outcome {
    const carom_site *site;
    const carom_journey *journeys; /* in order of creation */
    size_t count;
    bool complete; /* it had all the steps that the workload asks for */
} carom_outcome;

/* Why an outcome is not sound; empty if it is. */
typedef struct carom_fault {
    char text[128];
} carom_fault;

carom_fault carom_fault_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Finds bodies that have left the site's bin. */
carom_fault carom_check_bin(const carom_outcome *outcome);

typedef struct carom_workload {
    const char *name, *summary;
    uint32_t steps;         /* to time */
    uint32_t untimed_steps; /* that come first */
    bool sleep, weightless;
    void (*build)(carom_site *site);
    carom_fault (*check)(const carom_outcome *outcome);
} carom_workload;

extern const carom_workload carom_spheres_workload, carom_rocks_workload, carom_capsules_workload, carom_mixed_workload;
extern const carom_workload carom_pyramids_workload, carom_stack_workload, carom_sleepers_workload;
extern const carom_workload carom_net_workload, carom_figures_workload;
extern const carom_workload carom_terrain_workload, carom_gas_workload;
extern const carom_workload carom_cloth_workload, carom_cars_workload, carom_characters_workload;

#endif
