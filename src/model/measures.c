#include "model/measures.h"

#include <stdlib.h>

#include "base/error.h"

static bool measure(carom_measured *measured, const carom_model *model, size_t mesh, carom_error *error) {
    const bool whole = mesh == CAROM_WHOLE_MODEL;
    const carom_model_mesh *meshes = whole ? model->meshes : &model->meshes[mesh];
    measured->triangle_count = whole ? model->triangle_count : meshes->triangle_count;
    measured->volumes = carom_model_volumes(model, mesh, error);
    return measured->volumes &&
           carom_model_survey(meshes, whole ? model->mesh_count : 1, &measured->defects, &measured->solid, error);
}

static bool measure_all(carom_measures *measures, const carom_model *model, carom_progress *progress, void *user,
                        carom_error *error) {
    const size_t count = model->mesh_count;
    for (size_t i = 0; i < count; i++) {
        if (progress && !progress(0.5f * (float)i / (float)count, user)) {
            return carom_fail(error, CAROM_ERROR_CANCELLED, "cancelled");
        }
        if (!measure(&measures->meshes[i], model, i, error)) return false;
    }
    measures->mesh_count = count;
    measures->whole = measures->meshes[0];
    return count == 1 || measure(&measures->whole, model, CAROM_WHOLE_MODEL, error);
}

carom_measures *carom_measures_take(const carom_model *model, carom_progress *progress, void *user,
                                    carom_error *error) {
    carom_measures *measures = calloc(1, sizeof *measures + model->mesh_count * sizeof *measures->meshes);
    if (!measures) carom_fail_memory(error, "measuring a model");
    if (measures && measure_all(measures, model, progress, user, error)) return measures;
    free(measures);
    return NULL;
}

void carom_measures_destroy(carom_measures *measures) {
    free(measures);
}
