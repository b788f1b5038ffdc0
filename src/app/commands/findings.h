/* What `carom inspect` finds out about a model. */
#ifndef CAROM_APP_FINDINGS_H
#define CAROM_APP_FINDINGS_H

#include <carom/model.h>

/* What is known of one mesh, or of the whole model. */
typedef struct carom_measures {
    size_t triangle_count;
    const carom_volume_set *volumes;
    carom_mesh_defects defects;
    carom_mesh_solid solid;
} carom_measures;

typedef struct carom_findings {
    const carom_model *model;
    carom_measures *of_mesh, total;
} carom_findings;

static inline double carom_tightness_of(const carom_measures *measured, carom_volume_type type) {
    return carom_volume_tightness(measured->volumes, type, &measured->solid);
}

/* To standard output. Mass and inertia are for the density that a body has by default. False if writing fails. */
bool carom_print_findings_json(const carom_findings *found);
bool carom_print_findings_text(const carom_findings *found);

#endif
