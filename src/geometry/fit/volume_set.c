#include <cglm/struct/vec3.h>

#include <carom/volume.h>

#include "base/error.h"
#include "geometry/aabb.h"
#include "geometry/fit/rim.h"
#include "geometry/hull_outline.h"

typedef struct volumes_storage {
    carom_volume_set volumes; /* first, so that a pointer to it is one to the whole */
    carom_heap heap;
    CAROM_ARRAY(vec3s) vertices;
    carom_indices edges, triangles;
} volumes_storage;

static bool fail_memory(carom_error *error) {
    return carom_fail_memory(error, "fitting bounding volumes");
}

/* An edge is in two faces, and is listed by the one in which it runs to a higher vertex. */
static bool add_face(volumes_storage *storage, const uint32_t *corners, size_t count) {
    if (!carom_reserve_more(&storage->heap, &storage->edges, 2 * count)) return false;
    if (!carom_reserve_more(&storage->heap, &storage->triangles, 3 * count)) return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = corners[i], to = corners[(i + 1) % count];
        if (from >= to) continue;
        carom_append(&storage->edges, from);
        carom_append(&storage->edges, to);
    }
    for (size_t i = 2; i < count; i++) {
        carom_append(&storage->triangles, corners[0]);
        carom_append(&storage->triangles, corners[i - 1]);
        carom_append(&storage->triangles, corners[i]);
    }
    storage->volumes.hull.face_count += count > 2;
    return true;
}

/* The outline lists its vertices in the order of the points that they came from. */
static bool add_vertices(volumes_storage *storage, const carom_outline *outline, const vec3s *points,
                         const vec3s *stretched) {
    if (!carom_reserve(&storage->heap, &storage->vertices, outline->vertices.count)) return false;
    for (size_t i = 0; storage->vertices.count < outline->vertices.count; i++) {
        const vec3s wanted = outline->vertices.items[storage->vertices.count];
        if (v3_is_zero(v3_sub(stretched[i], wanted))) carom_append(&storage->vertices, points[i]);
    }
    return true;
}

/* `stretched` is the points themselves, or an affine image of them, which has the same hull. */
static bool wrap_solid(volumes_storage *storage, const vec3s *points, const vec3s *stretched, size_t count,
                       carom_error *error) {
    carom_outline outline = {0};
    bool ok = carom_outline_find(&storage->heap, stretched, count, &outline, error);
    ok = ok && (add_vertices(storage, &outline, points, stretched) || fail_memory(error));
    for (size_t i = 0; ok && i < outline.rings.count; i++) {
        ok = add_face(storage, outline.rings.items[i].corners, outline.rings.items[i].count) || fail_memory(error);
    }
    carom_outline_free(&storage->heap, &outline);
    return ok;
}

/* At the knife edge of a thin hull, faces that are merged within rounding would cut off far more than that. */
static bool wrap_thin(volumes_storage *storage, const vec3s *points, size_t count, carom_error *error) {
    const carom_obb obb = storage->volumes.obb;
    const carom_frame frame = frame_at(obb.center, obb.rotation);
    const vec3s stretch = glms_vec3_div(v3_all(v3_magnitude(obb.size)), obb.size);
    CAROM_ARRAY(vec3s) stretched = {0};
    if (!carom_resize(&storage->heap, &stretched, count)) return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        stretched.items[i] = v3_mul(frame_to_local(&frame, points[i]), stretch);
    }
    const bool ok = wrap_solid(storage, points, stretched.items, count, error);
    carom_free(&storage->heap, &stretched);
    return ok;
}

/* Joins all the vertices in a ring, with a face on each side. */
static bool add_polygon(volumes_storage *storage) {
    const size_t count = storage->vertices.count;
    carom_indices corners = {0};
    bool ok = carom_resize(&storage->heap, &corners, count);
    for (int side = 0; ok && side < (count > 2 ? 2 : 1); side++) {
        for (size_t i = 0; i < count; i++) {
            corners.items[i] = (uint32_t)(side == 0 ? i : count - 1 - i);
        }
        ok = add_face(storage, corners.items, count);
    }
    carom_free(&storage->heap, &corners);
    return ok;
}

static int thinnest_axis(vec3s size) {
    if (size.x <= size.y && size.x <= size.z) return 0;
    return size.y <= size.z ? 1 : 2;
}

static bool wrap_flat(volumes_storage *storage, const vec3s *points, size_t count, float rounding) {
    const carom_obb obb = storage->volumes.obb;
    const carom_frame frame = frame_at(obb.center, obb.rotation);
    const int thin = thinnest_axis(obb.size);
    const double3 x_axis = d3_from(frame.axes.col[(thin + 1) % 3]), y_axis = d3_from(frame.axes.col[(thin + 2) % 3]);

    CAROM_ARRAY(carom_flat_point) work = {0};
    bool ok = carom_resize(&storage->heap, &work, 3 * count);
    if (ok) {
        carom_flat_point *rim = work.items + count;
        const size_t corner_count = carom_find_rim(points, count, x_axis, y_axis, rounding, work.items, rim);
        for (size_t i = 0; ok && i < corner_count; i++) {
            ok = carom_add_item(&storage->heap, &storage->vertices, points[rim[i].index]);
        }
    }
    carom_free(&storage->heap, &work);
    return ok && add_polygon(storage);
}

static double enclosed_volume(const carom_convex_hull *hull) {
    double sum = 0;
    for (size_t i = 0; i < hull->triangle_count; i++) {
        double3 corners[3];
        for (size_t k = 0; k < 3; k++) {
            corners[k] = d3_sub(d3_from(hull->vertices[hull->triangles[3 * i + k]]), d3_from(hull->vertices[0]));
        }
        sum += d3_dot(corners[0], d3_cross(corners[1], corners[2]));
    }
    return sum / 6;
}

static bool find_hull(volumes_storage *storage, const vec3s *points, size_t count, carom_error *error) {
    carom_volume_set *volumes = &storage->volumes;
    const float rounding = 2 * FLT_EPSILON * aabb_magnitude(volumes->aabb);
    const float thickness = glms_vec3_min(volumes->obb.size);
    const bool flat = count < 4 || thickness <= 8 * rounding;
    if (flat) {
        if (!wrap_flat(storage, points, count, rounding)) return fail_memory(error);
    } else if (thickness < 4e-3f * aabb_magnitude(volumes->aabb)) {
        if (!wrap_thin(storage, points, count, error)) return false;
    } else if (!wrap_solid(storage, points, points, count, error)) {
        return false;
    }

    volumes->hull.vertices = storage->vertices.items;
    volumes->hull.vertex_count = storage->vertices.count;
    volumes->hull.edges = storage->edges.items;
    volumes->hull.edge_count = storage->edges.count / 2;
    volumes->hull.triangles = storage->triangles.items;
    volumes->hull.triangle_count = storage->triangles.count / 3;
    volumes->volume[CAROM_VOLUME_HULL] = flat ? 0 : enclosed_volume(&volumes->hull);
    return true;
}

static double box_volume(vec3s size) {
    return (double)size.x * size.y * size.z;
}

static double capsule_volume(double radius, double height) {
    return 3.14159265358979323846 * radius * radius * (height + 4 * radius / 3);
}

static void fit_simple_volumes(carom_volume_set *volumes, const vec3s *points, size_t count) {
    volumes->aabb = carom_region_fit(CAROM_REGION_AABB, points, count).aabb;
    volumes->sphere = carom_region_fit(CAROM_REGION_SPHERE, points, count).sphere;
    volumes->obb = carom_obb_fit(points, count);
    volumes->capsule = carom_capsule_fit(points, count);
    volumes->volume[CAROM_VOLUME_AABB] = box_volume(aabb_size(volumes->aabb));
    volumes->volume[CAROM_VOLUME_SPHERE] = capsule_volume(volumes->sphere.radius, 0);
    volumes->volume[CAROM_VOLUME_OBB] = box_volume(volumes->obb.size);
    volumes->volume[CAROM_VOLUME_CAPSULE] = capsule_volume(volumes->capsule.radius, volumes->capsule.height);
}

static bool check_points(const vec3s *points, size_t count, carom_error *error) {
    if (!points || count == 0) return carom_fail(error, CAROM_ERROR_INVALID, "there are no points to fit volumes to");
    for (size_t i = 0; i < count; i++) {
        if (!v3_finite(points[i])) return carom_fail(error, CAROM_ERROR_INVALID, "point %zu is not finite", i);
    }
    return true;
}

carom_volume_set *carom_volume_set_create(const vec3s *points, size_t count, carom_error *error) {
    if (!check_points(points, count, error)) return NULL;
    carom_heap heap = {0};
    volumes_storage *storage = carom_allocate(&heap, sizeof *storage);
    if (!storage) {
        fail_memory(error);
        return NULL;
    }
    *storage = (volumes_storage){.heap = heap};
    fit_simple_volumes(&storage->volumes, points, count);
    if (find_hull(storage, points, count, error)) return &storage->volumes;
    carom_volume_set_destroy(&storage->volumes);
    return NULL;
}

void carom_volume_set_destroy(carom_volume_set *volumes) {
    if (!volumes) return;
    volumes_storage *storage = (volumes_storage *)volumes;
    carom_heap heap = storage->heap;
    carom_free(&heap, &storage->vertices);
    carom_free(&heap, &storage->edges);
    carom_free(&heap, &storage->triangles);
    carom_release(&heap, storage, sizeof *storage);
}

const char *carom_volume_type_name(carom_volume_type type) {
    static const char *const NAMES[CAROM_VOLUME_TYPE_COUNT] = {"aabb", "sphere", "obb", "capsule", "hull"};
    return (unsigned)type < CAROM_VOLUME_TYPE_COUNT ? NAMES[type] : "";
}
