#include <carom/force.h>

#include "geometry/vector.h"

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_gravity *gravity = parameters;
    for (size_t i = begin; i < end; i++) {
        loads.forces[i] = v3_add_scaled(loads.forces[i], gravity->acceleration, field->masses[i]);
    }
}

static const char *check(const void *parameters) {
    const carom_gravity *gravity = parameters;
    return v3_finite(gravity->acceleration) ? NULL : "acceleration is not finite";
}

const carom_force_type carom_force_gravity = {
    .name = "gravity",
    .parameters_size = sizeof(carom_gravity),
    .apply = apply,
    .check = check,
};
