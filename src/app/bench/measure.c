#include "app/bench/measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <cglm/struct/vec3.h>

#include "app/app.h"
#include "app/report/report.h"
#include "base/clock.h"
#include "base/error.h"

static bool build(const carom_workload *workload, carom_site *site, carom_error *error) {
    carom_settings settings = carom_default_settings();
    settings.sleep = workload->sleep;
    if (workload->weightless) settings.gravity = glms_vec3_zero();
    if (!carom_world_set_settings(carom_scene_world(site->scene), &settings, error)) return false;
    workload->build(site);
    if (carom_site_failed(site)) *error = site->error;
    return !carom_site_failed(site);
}

static bool save(const carom_site *site, const char *folder, const char *name, carom_error *error) {
    char path[CAROM_PATH_CAPACITY];
    if (snprintf(path, sizeof path, "%s/%s.json", folder, name) >= (int)sizeof path) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the folder's name is too long");
    }
    return carom_site_save(site, path, error);
}

/* Notes where each dynamic body has got to, and before the first step also where it starts. Returns their number. */
static size_t follow_bodies(const carom_world *world, carom_journey *journeys, bool starting) {
    size_t count = 0;
    carom_body_info info;
    for (carom_body body = carom_body_next(world, (carom_body){0}); carom_body_get(world, body, &info, NULL);
         body = carom_body_next(world, body)) {
        if (info.type != CAROM_BODY_DYNAMIC) continue;
        carom_journey *journey = &journeys[count++];
        if (starting) {
            journey->start = info.center;
            journey->start_velocity = info.velocity;
            journey->volume = carom_shape_mass(info.shape, 1).mass;
        }
        journey->end = info.center;
        journey->end_velocity = info.velocity;
        journey->asleep = info.asleep;
    }
    return count;
}

/* A terminal gets one line that counts up and is then wiped. A log gets one line for each scene. */
static bool take_steps(const carom_workload *workload, uint32_t timed, carom_scene *scene, carom_report *report,
                       carom_error *error) {
    const uint64_t untimed = timed > 0 ? workload->untimed_steps : 0, total = untimed + timed;
    if (!isatty(STDERR_FILENO)) (void)fprintf(stderr, "%s: %llu steps\n", workload->name, (unsigned long long)total);
    carom_progress_begin(workload->name);
    bool going = true;
    for (uint64_t step = 0; going && step < total; step++) {
        carom_progress_show((double)step / (double)total);
        going = step < untimed ? carom_scene_step(scene, error) : carom_report_step(report, scene, error);
        if (going && carom_interrupted()) going = carom_fail(error, CAROM_ERROR_CANCELLED, "interrupted");
    }
    carom_progress_wipe();
    return going;
}

static void summarise(const carom_report *report, const carom_world *world, carom_measurement *result) {
    result->stats = carom_world_stats(world);
    result->hash = carom_world_hash(world);
    result->steps = report->steps;
    if (report->steps == 0) return;
    for (size_t i = 0; i < report->steps; i++) {
        result->mean_ms += report->step_ms[i] / (double)report->steps;
        result->slowest_ms = fmax(result->slowest_ms, report->step_ms[i]);
    }
    for (int stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        result->stage_ms[stage] = report->stage_ms[stage] / (double)report->steps;
        result->serial_ms[stage] = report->serial_ms[stage] / (double)report->steps;
    }
}

static bool run(const carom_site *site, uint32_t steps, carom_measurement *result, carom_error *error) {
    const carom_workload *workload = result->workload;
    const carom_world *world = carom_scene_world(site->scene);
    carom_journey *journeys = calloc(carom_body_count(world), sizeof *journeys);
    if (!journeys) return carom_fail(error, CAROM_ERROR_MEMORY, "out of memory");
    follow_bodies(world, journeys, true);

    carom_report report = {0};
    const bool finished = take_steps(workload, steps, site->scene, &report, error);
    summarise(&report, world, result);
    if (finished && steps > 0) {
        const size_t count = follow_bodies(world, journeys, false);
        result->fault = workload->check(&(carom_outcome){site, journeys, count, steps >= workload->steps});
    }
    carom_report_clear(&report);
    free(journeys);
    return finished;
}

bool carom_measure(const carom_workload *workload, const carom_bench_settings *settings, carom_measurement *result,
                   carom_error *error) {
    const double start_ms = carom_clock_ms();
    carom_site site = {.scene = carom_scene_create(&settings->scene, error), .size = settings->size};
    bool going = site.scene && build(workload, &site, error);
    *result = (carom_measurement){.workload = workload, .build_ms = carom_clock_ms() - start_ms};
    if (going && settings->folder) going = save(&site, settings->folder, workload->name, error);
    if (going) going = run(&site, settings->steps ? *settings->steps : workload->steps, result, error);
    carom_site_clear(&site);
    return going;
}
