#include "physics/forces/subject.h"

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_push *push = parameters;
    carom_hold hold;
    if (!carom_find_hold(field, &push->on, &hold) || hold.index < begin || hold.index >= end) return;
    const carom_bulk *bulk = carom_subject_bulk(field, hold.index);
    const vec3s force = bulk && push->turns ? quat_rotate(bulk->rotation, push->force) : push->force;
    carom_subject_push(field, hold.index, hold.arm, force, loads);
}

static const char *check(const void *parameters) {
    const carom_push *push = parameters;
    if (!v3_finite(push->on.point)) return "point is not finite";
    return v3_finite(push->force) ? NULL : "force is not finite";
}

const carom_force_type carom_force_push = {
    .name = "push",
    .parameters_size = sizeof(carom_push),
    .apply = apply,
    .check = check,
    .held = true,
};
