/* Refusing bad arguments, with the cause. */
#include <stdio.h>

#include "geometry/principal_axes.h"
#include "physics/edit/edit.h"
#include "physics/shape/shape.h"

/* Far beyond anything physical, and small enough that a step's products of such numbers still fit a float. */
static const float largest = 1e12f;
static const float lightest = 1e-12f;

carom_mention carom_mention_named(const char *kind, const char *name, uint32_t slot) {
    carom_mention mention;
    int length = 0;
    while (name && length < 120 && name[length] != '\0') {
        length++;
    }
    while (length > 0 && ((unsigned char)name[length] & 0xc0) == 0x80) {
        length--; /* not in the middle of a letter */
    }
    if (length > 0) {
        (void)snprintf(mention.text, sizeof mention.text, "%s \"%.*s\"", kind, length, name);
    } else {
        (void)snprintf(mention.text, sizeof mention.text, "%s %u", kind, slot);
    }
    return mention;
}

carom_mention carom_mention_body(const char *name, uint32_t slot) {
    return carom_mention_named("body", name, slot);
}

carom_mention carom_mention_of(const carom_state *state, uint32_t slot) {
    const uint32_t name = state->records.items[slot].name;
    return carom_mention_body(name == CAROM_NONE ? NULL : &state->names.items[name], slot);
}

static bool refuse(const char *what, const char *field, float value, const char *rule, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: %s is %g; it must be %s", what, field, (double)value, rule);
}

bool carom_check_finite(const char *what, const char *field, float value, carom_error *error) {
    return isfinite(value) || refuse(what, field, value, "finite", error);
}

bool carom_check_positive(const char *what, const char *field, float value, carom_error *error) {
    return carom_check_finite(what, field, value, error) && (value > 0 || refuse(what, field, value, "above 0", error));
}

bool carom_check_not_negative(const char *what, const char *field, float value, carom_error *error) {
    return carom_check_finite(what, field, value, error) &&
           (value >= 0 || refuse(what, field, value, "0 or more", error));
}

bool carom_check_vector(const char *what, const char *field, vec3s value, carom_error *error) {
    if (fabsf(value.x) <= largest && fabsf(value.y) <= largest && fabsf(value.z) <= largest) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: %s is (%g, %g, %g); it must be finite, and within %g", what,
                      field, (double)value.x, (double)value.y, (double)value.z, (double)largest);
}

bool carom_check_pose(const char *what, carom_pose pose, carom_error *error) {
    if (!isfinite(quat_length2(pose.rotation))) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: rotation is not finite", what);
    }
    return carom_check_vector(what, "position", pose.position, error);
}

bool carom_check_material(const char *what, carom_material material, carom_error *error) {
    const bool restitution_in_range = material.restitution >= 0 && material.restitution <= 1;
    return carom_check_not_negative(what, "friction", material.friction, error) &&
           carom_check_not_negative(what, "rolling_resistance", material.rolling_resistance, error) &&
           (restitution_in_range || refuse(what, "restitution", material.restitution, "from 0 to 1", error));
}

bool carom_check_damping(const char *what, carom_damping damping, carom_error *error) {
    return carom_check_not_negative(what, "linear damping", damping.linear, error) &&
           carom_check_not_negative(what, "angular damping", damping.angular, error);
}

bool carom_check_mass(const char *what, const carom_mass *mass, carom_error *error) {
    if (!carom_check_positive(what, "mass", mass->mass, error) ||
        !carom_check_vector(what, "centre of mass", mass->center, error)) {
        return false;
    }
    if (mass->mass < lightest) return refuse(what, "mass", mass->mass, "at least 1e-12", error);

    const mat3s *inertia = &mass->inertia;
    const float trace = inertia->raw[0][0] + inertia->raw[1][1] + inertia->raw[2][2];
    for (int i = 0; i < 3; i++) {
        const int k = (i + 1) % 3;
        if (!(fabsf(inertia->raw[i][k] - inertia->raw[k][i]) <= 1e-4f * fabsf(trace))) {
            return carom_fail(error, CAROM_ERROR_INVALID, "%s: inertia must be finite and symmetric", what);
        }
    }
    float moments[3];
    vec3s axes[3];
    carom_principal_axes(inertia, moments, axes);
    return carom_check_finite(what, "the largest moment of inertia", moments[2], error) &&
           (moments[0] > 1e-30f || refuse(what, "the smallest moment of inertia", moments[0], "above 0", error));
}

bool carom_check_type(const char *what, carom_body_type type, const carom_shape *shape, carom_error *error) {
    if (!shape) return carom_fail(error, CAROM_ERROR_INVALID, "%s: it has no shape", what);
    if ((unsigned)type > CAROM_BODY_KINEMATIC) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: %d is not a type of body", what, (int)type);
    }
    if (type == CAROM_BODY_DYNAMIC && shape->mesh) {
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "%s: a triangle mesh can only be static or kinematic; a dynamic body needs convex parts",
                          what);
    }
    return true;
}

bool carom_check_velocity(const char *what, carom_body_type type, vec3s velocity, vec3s spin, carom_error *error) {
    if (!carom_check_vector(what, "velocity", velocity, error) ||
        !carom_check_vector(what, "angular_velocity", spin, error)) {
        return false;
    }
    if (type != CAROM_BODY_STATIC || (v3_is_zero(velocity) && v3_is_zero(spin))) return true;
    return carom_fail(error, CAROM_ERROR_INVALID, "%s: a static body cannot have a velocity; make it kinematic", what);
}

bool carom_fail_stale(const char *kind, uint32_t slot, uint32_t generation, carom_error *error) {
    if (generation == 0) {
        return carom_fail(error, CAROM_ERROR_STALE, "the handle of %s %u (generation 0) is stale: it names no %s", kind,
                          slot, kind);
    }
    return carom_fail(error, CAROM_ERROR_STALE,
                      "the handle of %s %u (generation %u) is stale: that %s is not in this world", kind, slot,
                      generation, kind);
}

bool carom_check_body(const carom_world *world, carom_body body, carom_error *error) {
    return carom_body_exists(world, body) || carom_fail_stale("body", body.slot, body.generation, error);
}
