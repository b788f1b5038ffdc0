/* What `carom collider` prints about each model: a few lines of text, or an entry in one JSON document. */
#ifndef CAROM_APP_COLLIDER_REPORT_H
#define CAROM_APP_COLLIDER_REPORT_H

#include <carom/collider.h>

#include "scene/io/json_writer.h"

typedef struct carom_collider_outcome {
    const char *input, *output;
    const carom_model *model;
    const carom_collision_model *collision;
    carom_collision_fit fit;
    float seconds;
} carom_collider_outcome;

/* Set `json` and leave the rest zero. */
typedef struct carom_collider_report {
    bool json;
    carom_json_writer writer;
    size_t failures;
} carom_collider_report;

void carom_collider_report_begin(carom_collider_report *report);
void carom_collider_report_success(carom_collider_report *report, const carom_collider_outcome *outcome);
void carom_collider_report_failure(carom_collider_report *report, const char *input, const char *message);
void carom_collider_report_end(carom_collider_report *report);

#endif
