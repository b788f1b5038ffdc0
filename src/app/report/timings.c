/* Timing the steps of a run. */
#include <stdlib.h>

#include "app/report/report.h"
#include "base/clock.h"
#include "base/error.h"

static bool make_room(carom_report *report) {
    if (report->steps < report->capacity) return true;
    const size_t capacity = 2 * report->capacity + 1024;
    float *step_ms = realloc(report->step_ms, capacity * sizeof *step_ms);
    if (!step_ms) return false;
    report->step_ms = step_ms;
    report->capacity = capacity;
    return true;
}

bool carom_report_step(carom_report *report, carom_scene *scene, carom_error *error) {
    if (!make_room(report)) return carom_fail_memory(error, "recording the time of a step");
    const double start = carom_clock_ms();
    if (!carom_scene_step(scene, error)) return false;
    report->step_ms[report->steps++] = (float)(carom_clock_ms() - start);
    report->summed++;

    const carom_stats stats = carom_world_stats(carom_scene_world(scene));
    for (int stage = 0; stage < CAROM_STAGE_COUNT; stage++) {
        report->stage_ms[stage] += stats.stage_ms[stage];
        report->serial_ms[stage] += stats.serial_ms[stage];
    }
    return true;
}

void carom_report_clear(carom_report *report) {
    free(report->step_ms);
    *report = (carom_report){0};
}
