#include <carom/force.h>

#include "physics/forces/inverse_square.h"

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_attractor *attractor = parameters;
    for (size_t i = begin; i < end; i++) {
        const vec3s pull = carom_inverse_square(v3_sub(attractor->position, field->positions[i]));
        loads.forces[i] = v3_add_scaled(loads.forces[i], pull, attractor->strength * field->masses[i]);
    }
}

static const char *check(const void *parameters) {
    const carom_attractor *attractor = parameters;
    if (!v3_finite(attractor->position)) return "position is not finite";
    return isfinite(attractor->strength) ? NULL : "strength is not finite";
}

const carom_force_type carom_force_attractor = {
    .name = "attractor",
    .parameters_size = sizeof(carom_attractor),
    .apply = apply,
    .check = check,
};
