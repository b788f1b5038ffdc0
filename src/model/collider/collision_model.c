/* The list of parts, and the shape that is made from it. Each part, and the mesh, keeps its vertices and triangles in
 * one block. */
#include "model/collider/collision_model.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "model/intern.h"

static bool fail_memory(carom_error *error) {
    return carom_fail_memory(error, "making a collision model");
}

carom_collision_model *carom_collision_model_create(carom_error *error) {
    carom_collision_model *collision = calloc(1, sizeof *collision);
    if (!collision) fail_memory(error);
    return collision;
}

void carom_collision_model_destroy(carom_collision_model *collision) {
    if (!collision) return;
    for (size_t i = 0; i < collision->part_count; i++) {
        free((void *)collision->parts[i].vertices);
    }
    free(collision->parts);
    free((void *)collision->vertices);
    free(collision);
}

/* Points the two arrays at a copy of themselves. */
static bool copy_arrays(const vec3s **vertices, size_t vertex_count, const uint32_t **triangles, size_t triangle_count,
                        carom_error *error) {
    const size_t vertex_bytes = vertex_count * sizeof(vec3s), triangle_bytes = 3 * triangle_count * sizeof(uint32_t);
    vec3s *block = malloc(vertex_bytes + triangle_bytes);
    if (!block) return fail_memory(error);
    *vertices = memcpy(block, *vertices, vertex_bytes);
    *triangles = memcpy(block + vertex_count, *triangles, triangle_bytes);
    return true;
}

bool carom_collision_model_set_mesh(carom_collision_model *collision, const vec3s *vertices, size_t vertex_count,
                                    const uint32_t *triangles, size_t triangle_count, carom_error *error) {
    if (!copy_arrays(&vertices, vertex_count, &triangles, triangle_count, error)) return false;
    collision->vertices = vertices;
    collision->vertex_count = vertex_count;
    collision->triangles = triangles;
    collision->triangle_count = triangle_count;
    return true;
}

static bool append_copy(carom_collision_model *collision, carom_collision_part part, carom_error *error) {
    carom_collision_part *parts = realloc(collision->parts, (collision->part_count + 1) * sizeof *parts);
    if (!parts) return fail_memory(error);
    collision->parts = parts;
    if (!copy_arrays(&part.vertices, part.vertex_count, &part.triangles, part.triangle_count, error)) return false;
    parts[collision->part_count++] = part;
    return true;
}

carom_collision_model *carom_collision_model_copy(const carom_collision_model *collision, carom_error *error) {
    carom_collision_model *copy = carom_collision_model_create(error);
    if (!copy) return NULL;
    copy->added_thickness = collision->added_thickness;
    bool done = collision->triangle_count == 0 ||
                carom_collision_model_set_mesh(copy, collision->vertices, collision->vertex_count, collision->triangles,
                                               collision->triangle_count, error);
    for (size_t i = 0; done && i < collision->part_count; i++) {
        done = append_copy(copy, collision->parts[i], error);
    }
    if (done) return copy;
    carom_collision_model_destroy(copy);
    return NULL;
}

/* ---- Editing ---- */

/* A shape's polygons, on their way to being a part's triangles. */
typedef struct tessellation {
    carom_frame frame;
    carom_intern vertices;
    carom_indices corners;
    bool failed;
} tessellation;

static void add_polygon(const carom_polygon *polygon, void *user) {
    tessellation *mesh = user;
    for (size_t i = 1; i + 1 < polygon->corner_count; i++) {
        const size_t fan[3] = {0, i, i + 1};
        for (int k = 0; k < 3 && !mesh->failed; k++) {
            uint32_t number;
            const vec3s point = frame_to_world(&mesh->frame, polygon->corners[fan[k]]);
            mesh->failed = !carom_intern_add_point(&mesh->vertices, point, &number) ||
                           !carom_push(&mesh->vertices.heap, &mesh->corners, number);
        }
    }
}

static bool append_shape(carom_collision_model *collision, const carom_shape *shape, carom_pose pose,
                         carom_error *error) {
    tessellation mesh = {.frame = frame_at(pose.position, pose.rotation), .vertices.item_size = sizeof(vec3s)};
    carom_shape_visit_polygons(shape, add_polygon, &mesh);
    const carom_shape_desc desc = carom_shape_describe(shape);
    const carom_mass mass = carom_shape_mass(shape, 1);
    const carom_collision_part part = {
        .type = desc.type,
        .vertices = mesh.vertices.distinct.items,
        .vertex_count = mesh.vertices.distinct.count,
        .triangles = mesh.corners.items,
        .triangle_count = mesh.corners.count / 3,
        .pose = desc.type == CAROM_SHAPE_HULL ? (carom_pose){.rotation = quat_identity()} : pose,
        .size = desc.size,
        .radius = desc.radius,
        .height = desc.height,
        .volume = mass.mass,
        .center = frame_to_world(&mesh.frame, mass.center),
    };
    const bool done = mesh.failed ? fail_memory(error) : append_copy(collision, part, error);
    carom_free(&mesh.vertices.heap, &mesh.corners);
    carom_intern_free(&mesh.vertices);
    return done;
}

static bool check_type(carom_shape_type type, carom_error *error) {
    return type == CAROM_SHAPE_HULL || type == CAROM_SHAPE_BOX || type == CAROM_SHAPE_SPHERE ||
           type == CAROM_SHAPE_CAPSULE ||
           carom_fail(error, CAROM_ERROR_INVALID, "a part must be a hull, a box, a sphere or a capsule");
}

static bool check_index(const carom_collision_model *collision, size_t index, carom_error *error) {
    return index < collision->part_count ||
           carom_fail(error, CAROM_ERROR_INVALID, "there is no part %zu among %zu, counted from 0", index,
                      collision->part_count);
}

bool carom_collision_model_add_part(carom_collision_model *collision, const carom_shape_desc *shape, carom_pose pose,
                                    carom_error *error) {
    if (!check_type(shape->type, error)) return false;
    if (collision->triangle_count > 0) return carom_fail(error, CAROM_ERROR_INVALID, "a mesh cannot have parts too");
    const float length2 = quat_length2(pose.rotation);
    if (!v3_finite(pose.position) || !isfinite(length2)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the pose of a part is not finite");
    }
    pose.rotation = length2 > 0 ? quat_unit(pose.rotation) : quat_identity();
    carom_shape *made = carom_shape_create(shape, error);
    const bool done = made && append_shape(collision, made, pose, error);
    carom_shape_release(made);
    return done;
}

bool carom_collision_model_replace_part(carom_collision_model *collision, size_t index, carom_shape_type type,
                                        carom_error *error) {
    if (!check_index(collision, index, error) || !check_type(type, error)) return false;
    const carom_collision_part old = collision->parts[index];
    if (old.type == type) return true;
    carom_pose pose = {0};
    carom_shape_desc desc = {.type = type, .points = old.vertices, .point_count = old.vertex_count};
    carom_fit_primitive(&desc, &pose);
    if (!carom_collision_model_add_part(collision, &desc, pose, error)) return false;
    collision->parts[index] = collision->parts[--collision->part_count];
    free((void *)old.vertices);
    return true;
}

bool carom_collision_model_remove_part(carom_collision_model *collision, size_t index, carom_error *error) {
    if (!check_index(collision, index, error)) return false;
    if (collision->part_count == 1) return carom_fail(error, CAROM_ERROR_INVALID, "the only part cannot be deleted");
    carom_collision_part *part = &collision->parts[index];
    free((void *)part->vertices);
    memmove(part, part + 1, (--collision->part_count - index) * sizeof *part);
    return true;
}

/* ---- The shape ---- */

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
        fail_memory(error);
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
    bool done = parts || fail_memory(error);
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
        fail_memory(error);
        return NULL;
    }
    const bool mirrored = ((scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0)) != 0;
    for (size_t i = 0; i < corner_count; i++) {
        corners[i] = collision->triangles[mirrored ? i - i % 3 + (2 - i % 3) : i];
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
