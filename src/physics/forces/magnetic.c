#include <carom/force.h>

#include "physics/forces/inverse_square.h"

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_magnetic *magnetic = parameters;
    for (size_t i = begin; i < end; i++) {
        if (field->charges[i] == 0 || field->masses[i] == 0) continue;
        vec3s push = v3_zero();
        for (size_t k = 0; k < field->charged_count; k++) {
            const uint32_t other = field->charged[k];
            const vec3s away = carom_inverse_square(v3_sub(field->positions[i], field->positions[other]));
            push = v3_add_scaled(push, away, field->charges[other]);
        }
        loads.forces[i] = v3_add_scaled(loads.forces[i], push, magnetic->strength * field->charges[i]);
    }
}

static const char *check(const void *parameters) {
    const carom_magnetic *magnetic = parameters;
    return isfinite(magnetic->strength) ? NULL : "strength is not finite";
}

const carom_force_type carom_force_magnetic = {
    .name = "magnetic",
    .parameters_size = sizeof(carom_magnetic),
    .apply = apply,
    .check = check,
};
