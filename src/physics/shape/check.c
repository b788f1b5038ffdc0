#include "physics/shape/check.h"

#include "base/count.h"
#include "base/error.h"
#include "physics/shape/shape.h"

static bool check_length(float length, const char *what, carom_error *error) {
    if (!isfinite(length)) return carom_fail(error, CAROM_ERROR_INVALID, "%s is not finite", what);
    if (length <= 0) return carom_fail(error, CAROM_ERROR_INVALID, "%s is %g; it must be above 0", what, length);
    return true;
}

static bool check_part(const carom_shape_part *part, size_t index, carom_error *error) {
    const char *fault = NULL;
    if (!part->shape) {
        fault = "has no shape";
    } else if (part->shape->type == CAROM_SHAPE_MESH) {
        fault = "is a mesh; parts must be convex";
    } else if (!v3_finite(part->pose.position)) {
        fault = "has a position that is not finite";
    } else if (!isfinite(quat_length2(part->pose.rotation))) {
        fault = "has a rotation that is not finite";
    }
    return !fault || carom_fail(error, CAROM_ERROR_INVALID, "part %zu of a compound %s", index, fault);
}

static bool check_compound(const carom_shape_desc *desc, carom_error *error) {
    if (!desc->parts || desc->part_count == 0) return carom_fail(error, CAROM_ERROR_INVALID, "a compound has no parts");
    size_t total = 0;
    for (size_t i = 0; i < desc->part_count; i++) {
        if (!check_part(&desc->parts[i], i, error)) return false;
        total += desc->parts[i].shape->part_count;
        if (total > CAROM_BOX_TREE_MAX_ITEMS) {
            return carom_fail(error, CAROM_ERROR_INVALID, "a compound has more than %d parts",
                              CAROM_BOX_TREE_MAX_ITEMS);
        }
    }
    return true;
}

bool carom_check_shape_desc(const carom_shape_desc *desc, carom_error *error) {
    if (!desc) return carom_fail(error, CAROM_ERROR_INVALID, "a shape needs a description");
    switch (desc->type) {
    case CAROM_SHAPE_SPHERE:
        return check_length(desc->radius, "a sphere's radius", error);
    case CAROM_SHAPE_BOX:
        return check_length(desc->size.x, "a box's size along x", error) &&
               check_length(desc->size.y, "a box's size along y", error) &&
               check_length(desc->size.z, "a box's size along z", error);
    case CAROM_SHAPE_CAPSULE:
        return check_length(desc->radius, "a capsule's radius", error) &&
               (desc->height == 0 || check_length(desc->height, "a capsule's height", error));
    case CAROM_SHAPE_CYLINDER:
        return check_length(desc->radius, "a cylinder's radius", error) &&
               check_length(desc->height, "a cylinder's height", error);
    case CAROM_SHAPE_HULL:
        return (desc->points && desc->point_count > 0) ||
               carom_fail(error, CAROM_ERROR_INVALID, "a hull has no points, and so no volume");
    case CAROM_SHAPE_MESH:
        return (unsigned)desc->index < CAROM_INDEX_COUNT ||
               carom_fail(error, CAROM_ERROR_INVALID, "%d is not a type of mesh index", (int)desc->index);
    case CAROM_SHAPE_COMPOUND:
        return check_compound(desc, error);
    }
    return carom_fail(error, CAROM_ERROR_INVALID, "%d is not a type of shape", (int)desc->type);
}

bool carom_check_shape_mass(const carom_shape *shape, carom_error *error) {
    const carom_mass *mass = &shape->unit_mass;
    const float values[] = {mass->mass, mass->inertia.m00, mass->inertia.m11, mass->inertia.m22};
    for (size_t i = 0; i < CAROM_COUNT(values); i++) {
        if (isnormal(values[i])) continue;
        return carom_fail(error, CAROM_ERROR_INVALID, "a shape %g m across is too %s for its inertia to be computed",
                          v3_magnitude(aabb_size(shape->bounds)), isfinite(values[i]) ? "small" : "large");
    }
    return true;
}
