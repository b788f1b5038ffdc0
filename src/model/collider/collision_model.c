/* The list of parts. Each part, and the mesh, keeps its vertices and triangles in one block. */
#include "model/collider/collision_model.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "model/intern.h"

carom_collision_model *carom_collision_model_create(carom_error *error) {
    carom_collision_model *collision = calloc(1, sizeof *collision);
    if (!collision) carom_collision_fail_memory(error);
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
    if (!block) return carom_collision_fail_memory(error);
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
    if (!parts) return carom_collision_fail_memory(error);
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
                           !carom_add_item(&mesh->vertices.heap, &mesh->corners, number);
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
    const bool done = mesh.failed ? carom_collision_fail_memory(error) : append_copy(collision, part, error);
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
    if (!v3_finite(pose.position) || !isfinite(quat_length2(pose.rotation))) {
        return carom_fail(error, CAROM_ERROR_INVALID, "the pose of a part is not finite");
    }
    pose.rotation = quat_unit(pose.rotation);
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
    if (collision->part_count == 1) return carom_fail(error, CAROM_ERROR_INVALID, "the only part cannot be removed");
    carom_collision_part *part = &collision->parts[index];
    free((void *)part->vertices);
    memmove(part, part + 1, (--collision->part_count - index) * sizeof *part);
    return true;
}
