/* The report of a run: how long it took, and where everything ended. */
#ifndef CAROM_APP_REPORT_H
#define CAROM_APP_REPORT_H

#include <carom/scene.h>

/* The timings of a run. All zero is empty. */
typedef struct carom_report {
    float *step_ms;
    size_t steps, capacity;
    double stage_ms[CAROM_STAGE_COUNT], serial_ms[CAROM_STAGE_COUNT];
    size_t summed; /* steps in those sums; a rewind lowers only `steps` */
} carom_report;

/* Steps the scene and records the time that took. */
bool carom_report_step(carom_report *report, carom_scene *scene, carom_error *error);

/* Writes the timings and the scene's present state as JSON. The file is replaced whole or not at all. */
bool carom_report_write(const carom_report *report, const carom_scene *scene, const char *path, carom_error *error);

/* Frees the timings and leaves the report empty. */
void carom_report_clear(carom_report *report);

#endif
