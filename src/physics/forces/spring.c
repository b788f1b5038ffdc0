#include "physics/forces/subject.h"

static void apply(const void *parameters, const carom_force_field *field, size_t begin, size_t end, carom_loads loads) {
    const carom_spring *spring = parameters;
    carom_hold a, b;
    if (!carom_find_hold(field, &spring->a, &a) || !carom_find_hold(field, &spring->b, &b)) return;
    const bool moves_a = a.index >= begin && a.index < end;
    const bool moves_b = b.index >= begin && b.index < end;
    if (!moves_a && !moves_b) return;

    const vec3s span = v3_add(v3_sub(b.center, a.center), v3_sub(b.arm, a.arm));
    const vec3s direction = v3_unit_or(span, v3_zero());
    const float mobility = carom_subject_mobility(field, a.index, a.arm, direction) +
                           carom_subject_mobility(field, b.index, b.arm, direction);
    if (mobility == 0) return;

    /* A force that is held over a step can follow nothing faster than about a radian a step. */
    const float stopping = 1 / (mobility * field->timestep);
    const float stiffness = min_of(spring->stiffness, stopping / field->timestep);
    const float damping = min_of(spring->damping, stopping / 2);
    const float tension =
        stiffness * (v3_length(span) - spring->length) + damping * v3_dot(v3_sub(b.velocity, a.velocity), direction);
    if (moves_a) carom_subject_push(field, a.index, a.arm, v3_scale(direction, tension), loads);
    if (moves_b) carom_subject_push(field, b.index, b.arm, v3_scale(direction, -tension), loads);
}

static const char *check(const void *parameters) {
    const carom_spring *spring = parameters;
    if (!v3_finite(spring->a.point) || !v3_finite(spring->b.point)) return "the point of an end is not finite";
    if (!carom_is_not_negative(spring->length)) return "length must be 0 or more";
    if (!carom_is_not_negative(spring->stiffness)) return "stiffness must be 0 or more";
    return carom_is_not_negative(spring->damping) ? NULL : "damping must be 0 or more";
}

const carom_force_type carom_force_spring = {
    .name = "spring",
    .parameters_size = sizeof(carom_spring),
    .apply = apply,
    .check = check,
};
