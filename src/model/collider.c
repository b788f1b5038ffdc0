/* Collision shapes made from a model's meshes. */
#include <cglm/struct/vec3.h>

#include <carom/collider.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "model/arena.h"
#include "model/intern.h"
#include "model/normals.h"

typedef struct request {
    const carom_model *model;
    vec3s scale;
    carom_arena scratch;
    carom_error *error;
} request;

static carom_shape *fail_memory(const request *asked) {
    carom_fail_memory(asked->error, "making a collision shape");
    return NULL;
}

static carom_aabb scaled_box(carom_aabb box, vec3s scale) {
    const carom_region region = carom_region_from_aabb(box);
    return carom_region_transform(&region, (carom_pose){0}, scale).aabb;
}

/* What a flat mesh is thickened to. One that is a mere point goes by the size of the whole model. */
static float least_thickness(const request *asked, const carom_model_mesh *mesh) {
    float length = glms_vec3_max(aabb_size(scaled_box(mesh->aabb, asked->scale)));
    if (length == 0) length = glms_vec3_max(aabb_size(scaled_box(asked->model->aabb, asked->scale)));
    return length > 0 ? min_of(length / 100, 0.01f) : 0.01f;
}

/* Volumes are fitted afresh to these, because a stretched mesh has a tighter one than its own stretched. */
static vec3s *scaled_points(request *asked, const carom_model_mesh *mesh) {
    vec3s *points = carom_arena_new(&asked->scratch, vec3s, mesh->vertex_count);
    for (size_t i = 0; points && i < mesh->vertex_count; i++) {
        points[i] = v3_mul(mesh->positions[i], asked->scale);
    }
    return points;
}

static carom_shape *create_box(const request *asked, const carom_model_mesh *mesh, vec3s *position) {
    const carom_aabb box = scaled_box(mesh->aabb, asked->scale);
    const vec3s size = v3_max(aabb_size(box), v3_all(least_thickness(asked, mesh)));
    *position = aabb_center(box);
    return carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = size}, asked->error);
}

static carom_shape *create_sphere(request *asked, const carom_model_mesh *mesh, vec3s *position) {
    const vec3s *points = scaled_points(asked, mesh);
    if (!points) return fail_memory(asked);
    const carom_sphere sphere = carom_region_fit(CAROM_REGION_SPHERE, points, mesh->vertex_count).sphere;
    const float radius = max_of(sphere.radius, least_thickness(asked, mesh) / 2);
    *position = sphere.center;
    return carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_SPHERE, .radius = radius}, asked->error);
}

static carom_shape *create_obb(request *asked, const carom_model_mesh *mesh, carom_pose *pose) {
    const vec3s *points = scaled_points(asked, mesh);
    if (!points) return fail_memory(asked);
    const carom_obb obb = carom_obb_fit(points, mesh->vertex_count);
    const vec3s size = v3_max(obb.size, v3_all(least_thickness(asked, mesh)));
    *pose = (carom_pose){obb.center, obb.rotation};
    return carom_shape_create(&(carom_shape_desc){.type = CAROM_SHAPE_BOX, .size = size}, asked->error);
}

static carom_shape *create_capsule(request *asked, const carom_model_mesh *mesh, carom_pose *pose) {
    const vec3s *points = scaled_points(asked, mesh);
    if (!points) return fail_memory(asked);
    const carom_capsule capsule = carom_capsule_fit(points, mesh->vertex_count);
    const float radius = max_of(capsule.radius, least_thickness(asked, mesh) / 2);
    const carom_shape_desc desc = {.type = CAROM_SHAPE_CAPSULE, .radius = radius, .height = capsule.height};
    *pose = (carom_pose){capsule.center, capsule.rotation};
    return carom_shape_create(&desc, asked->error);
}

/* The point farthest from the line through `start` along a unit `direction`, or from `start` if that is zero. */
static vec3s farthest_from(const vec3s *points, size_t count, vec3s start, vec3s direction) {
    vec3s farthest = start;
    float most = 0;
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = v3_sub(points[i], start);
        const float distance2 = v3_length2(v3_add_scaled(offset, direction, -v3_dot(offset, direction)));
        if (distance2 > most) {
            most = distance2;
            farthest = points[i];
        }
    }
    return farthest;
}

/* Three axes: along the points, across them, and out of the plane that they lie nearest to. */
static mat3s natural_axes(const vec3s *points, size_t count) {
    const vec3s start = farthest_from(points, count, points[0], v3_zero());
    const vec3s end = farthest_from(points, count, start, v3_zero());
    mat3s axes;
    axes.col[0] = v3_unit_or(v3_sub(end, start), v3(1, 0, 0));
    axes.col[2] = carom_triangle_normal(start, end, farthest_from(points, count, start, axes.col[0]));
    if (v3_is_zero(axes.col[2])) axes.col[2] = v3_perpendicular(axes.col[0]);
    axes.col[1] = v3_cross(axes.col[2], axes.col[0]);
    return axes;
}

static float width_along(const vec3s *points, size_t count, vec3s axis) {
    float low = FLT_MAX, high = -FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        low = min_of(low, v3_dot(points[i], axis));
        high = max_of(high, v3_dot(points[i], axis));
    }
    return high - low;
}

/* Wherever the points are thinner than `thickness`, doubles them and moves the two copies apart. */
static vec3s *thicken(carom_arena *scratch, vec3s *points, size_t *count, float thickness) {
    const mat3s axes = natural_axes(points, *count);
    for (int axis = 0; axis < 3; axis++) {
        const float shift = (thickness - width_along(points, *count, axes.col[axis])) / 2;
        if (shift <= 0) continue;
        vec3s *doubled = carom_arena_new(scratch, vec3s, 2 * *count);
        if (!doubled) return NULL;
        for (size_t i = 0; i < *count; i++) {
            doubled[2 * i] = v3_add_scaled(points[i], axes.col[axis], -shift);
            doubled[2 * i + 1] = v3_add_scaled(points[i], axes.col[axis], shift);
        }
        points = doubled;
        *count *= 2;
    }
    return points;
}

/* Made about the mesh's own centre, so that a small part far from the origin keeps its precision. */
static carom_shape *create_hull(request *asked, const carom_model_mesh *mesh, vec3s *position) {
    size_t count = mesh->vertex_count;
    vec3s *points = carom_arena_new(&asked->scratch, vec3s, count);
    if (!points) return fail_memory(asked);
    *position = v3_mul(aabb_center(mesh->aabb), asked->scale);
    for (size_t i = 0; i < count; i++) {
        points[i] = v3_sub(v3_mul(mesh->positions[i], asked->scale), *position);
    }
    points = thicken(&asked->scratch, points, &count, least_thickness(asked, mesh));
    if (!points) return fail_memory(asked);
    const carom_shape_desc hull = {.type = CAROM_SHAPE_HULL, .points = points, .point_count = count};
    return carom_shape_create(&hull, asked->error);
}

static carom_shape *create_part(request *asked, const carom_model_mesh *mesh, carom_collider_type type,
                                carom_pose *pose) {
    switch (type) {
    case CAROM_COLLIDER_SPHERE:
        return create_sphere(asked, mesh, &pose->position);
    case CAROM_COLLIDER_OBB:
        return create_obb(asked, mesh, pose);
    case CAROM_COLLIDER_CAPSULE:
        return create_capsule(asked, mesh, pose);
    case CAROM_COLLIDER_HULL:
        return create_hull(asked, mesh, &pose->position);
    default:
        return create_box(asked, mesh, &pose->position);
    }
}

static carom_shape *create_compound(request *asked, carom_collider_type type) {
    const size_t count = asked->model->mesh_count;
    carom_shape_part *parts = carom_arena_new(&asked->scratch, carom_shape_part, count);
    if (!parts) return fail_memory(asked);

    size_t made = 0;
    for (; made < count; made++) {
        parts[made].shape = create_part(asked, &asked->model->meshes[made], type, &parts[made].pose);
        if (!parts[made].shape) break;
    }
    const carom_shape_desc desc = {.type = CAROM_SHAPE_COMPOUND, .parts = parts, .part_count = count};
    carom_shape *compound = made == count ? carom_shape_create(&desc, asked->error) : NULL;
    for (size_t i = 0; i < made; i++) {
        carom_shape_release(parts[i].shape);
    }
    return compound;
}

/* Vertices that were split for their normals or textures are joined again, so that triangles know their neighbours. */
static carom_shape *create_mesh(request *asked) {
    const carom_model *model = asked->model;
    vec3s *points = carom_arena_new(&asked->scratch, vec3s, 3 * model->triangle_count);
    uint32_t *triangles = carom_arena_new(&asked->scratch, uint32_t, 3 * model->triangle_count);
    if (!points || !triangles) return fail_memory(asked);

    const bool mirrored = ((asked->scale.x < 0) ^ (asked->scale.y < 0) ^ (asked->scale.z < 0)) != 0;
    size_t corner_count = 0, point_count;
    for (const carom_model_mesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
            const size_t corner = mirrored ? i - i % 3 + (2 - i % 3) : i;
            points[corner_count++] = v3_mul(mesh->positions[mesh->triangles[corner]], asked->scale);
        }
    }
    if (!carom_number_places(points, corner_count, triangles, &point_count)) return fail_memory(asked);

    /* Places are numbered in order of first sight, so each moves down over points that are done with. */
    for (size_t i = 0; i < corner_count; i++) {
        points[triangles[i]] = points[i];
    }
    const carom_shape_desc desc = {
        .type = CAROM_SHAPE_MESH,
        .points = points,
        .point_count = point_count,
        .triangles = triangles,
        .triangle_count = model->triangle_count,
    };
    return carom_shape_create(&desc, asked->error);
}

static carom_shape *create_parts(const carom_model *model, vec3s scale, carom_error *error) {
    if (model->collision) return carom_collision_model_create_shape(model->collision, scale, error);
    carom_collision_model *parts = carom_model_decompose(model, NULL, error);
    carom_shape *shape = parts ? carom_collision_model_create_shape(parts, scale, error) : NULL;
    carom_collision_model_destroy(parts);
    return shape;
}

carom_shape *carom_model_create_shape(const carom_model *model, carom_collider_type type, vec3s scale,
                                      carom_error *error) {
    if (v3_is_zero(scale)) scale = v3_all(1);
    if (!v3_finite(scale) || scale.x == 0 || scale.y == 0 || scale.z == 0) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s: the scale is (%g, %g, %g); each must be finite and not 0",
                        model->path, scale.x, scale.y, scale.z);
        return NULL;
    }
    if (type == CAROM_COLLIDER_PARTS) return create_parts(model, scale, error);
    carom_error cause;
    request asked = {.model = model, .scale = scale, .error = &cause};
    carom_shape *shape = type == CAROM_COLLIDER_MESH ? create_mesh(&asked) : create_compound(&asked, type);
    carom_arena_free(&asked.scratch);
    if (!shape) carom_set_error(error, cause.status, "%s: cannot make its collider: %s", model->path, cause.message);
    return shape;
}
