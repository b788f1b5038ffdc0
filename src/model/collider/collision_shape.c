/* The shape that is made from a collision model. */
#include <stdlib.h>

#include "geometry/vector.h"
#include "model/collider/collision_model.h"

static carom_shape *create_primitive(const carom_collision_part *part, float scale, carom_pose *pose,
                                     carom_error *error) {
    *pose = (carom_pose){v3_scale(part->pose.position, scale), part->pose.rotation};
    const carom_shape_desc desc = {
        .type = part->type,
        .size = v3_scale(part->size, fabsf(scale)),
        .radius = part->radius * fabsf(scale),
        .height = part->height * fabsf(scale),
    };
    return carom_shape_create(&desc, error);
}

/* Makes a hull or a mesh once its points are moved to `origin` and scaled. */
static carom_shape *create_from_points(carom_shape_desc desc, vec3s origin, vec3s scale, carom_error *error) {
    vec3s *points = malloc(desc.point_count * sizeof *points);
    if (!points) {
        carom_collision_fail_memory(error);
        return NULL;
    }
    for (size_t i = 0; i < desc.point_count; i++) {
        points[i] = v3_mul(v3_sub(desc.points[i], origin), scale);
    }
    desc.points = points;
    carom_shape *shape = carom_shape_create(&desc, error);
    free(points);
    return shape;
}

static carom_shape *create_part(const carom_collision_part *part, vec3s scale, carom_pose *pose, carom_error *error) {
    const bool is_even = scale.x == scale.y && scale.y == scale.z;
    if (part->type != CAROM_SHAPE_HULL && is_even) return create_primitive(part, scale.x, pose, error);
    *pose = (carom_pose){.position = v3_mul(part->center, scale)};
    const carom_shape_desc hull = {
        .type = CAROM_SHAPE_HULL, .points = part->vertices, .point_count = part->vertex_count};
    return create_from_points(hull, part->center, scale, error);
}

static carom_shape *create_compound(const carom_collision_model *collision, vec3s scale, carom_error *error) {
    const size_t count = collision->part_count;
    carom_shape_part *parts = calloc(count, sizeof *parts);
    bool done = parts || carom_collision_fail_memory(error);
    for (size_t i = 0; done && i < count; i++) {
        parts[i].shape = create_part(&collision->parts[i], scale, &parts[i].pose, error);
        done = parts[i].shape != NULL;
    }
    const carom_shape_desc desc = {.type = CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = count};
    carom_shape *compound = done ? carom_shape_create(&desc, error) : NULL;
    for (size_t i = 0; parts && i < count; i++) {
        carom_shape_release(parts[i].shape);
    }
    free(parts);
    return compound;
}

static carom_shape *create_mesh(const carom_collision_model *collision, vec3s scale, carom_error *error) {
    const size_t corner_count = 3 * collision->triangle_count;
    uint32_t *corners = malloc(corner_count * sizeof *corners);
    if (!corners) {
        carom_collision_fail_memory(error);
        return NULL;
    }
    const bool mirrored = ((scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0)) != 0;
    for (size_t i = 0; i < corner_count; i++) {
        const size_t reversed = i - i % 3 + (2 - i % 3);
        corners[i] = collision->triangles[mirrored ? reversed : i];
    }
    const carom_shape_desc desc = {
        .type = CAROM_SHAPE_MESH,
        .points = collision->vertices,
        .point_count = collision->vertex_count,
        .triangles = corners,
        .triangle_count = collision->triangle_count,
    };
    carom_shape *shape = create_from_points(desc, v3_zero(), scale, error);
    free(corners);
    return shape;
}

carom_shape *carom_collision_model_create_shape(const carom_collision_model *collision, vec3s scale,
                                                carom_error *error) {
    if (v3_is_zero(scale)) scale = v3_all(1);
    if (!v3_finite(scale) || scale.x == 0 || scale.y == 0 || scale.z == 0) {
        carom_set_error(error, CAROM_ERROR_INVALID, "the scale is (%g, %g, %g); each must be finite and not 0", scale.x,
                        scale.y, scale.z);
        return NULL;
    }
    if (collision->part_count > 0) return create_compound(collision, scale, error);
    if (collision->triangle_count > 0) return create_mesh(collision, scale, error);
    carom_set_error(error, CAROM_ERROR_INVALID, "the collision model is empty");
    return NULL;
}
