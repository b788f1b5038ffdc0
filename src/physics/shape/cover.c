#include "physics/shape/shape.h"

#include "geometry/distance.h"

bool carom_convex_covers(const carom_convex *convex, vec3s point, float tolerance) {
    if (convex->kind <= CAROM_CONVEX_BOX) {
        const vec3s outside = v3_max(v3_sub(v3_abs(point), convex->half_size), v3_zero());
        return v3_length2(outside) <= square(convex->radius + tolerance);
    }

    /* The planes of the faces settle most points cheaply. */
    float height = -FLT_MAX;
    for (uint32_t face = 0; face < carom_convex_face_count(convex); face++) {
        const carom_plane plane = carom_convex_face_plane(convex, face);
        height = max_of(height, v3_dot(plane.normal, point) - plane.offset);
        if (height > tolerance) return false;
    }
    if (convex->kind == CAROM_CONVEX_HULL && height <= 0) return true;

    const carom_convex dot = {.kind = CAROM_CONVEX_SPHERE};
    const carom_frame own = frame_identity();
    const carom_frame at_point = frame_at(point, quat_identity());
    return carom_convex_nearest(convex, &own, &dot, &at_point).distance <= tolerance;
}

typedef struct cover_search {
    const carom_shape *shape;
    vec3s point;
    float tolerance;
    bool covered;
} cover_search;

static bool try_part(uint32_t index, void *user) {
    cover_search *search = user;
    const carom_part *part = &search->shape->parts[index];
    search->covered =
        carom_convex_covers(&part->convex, frame_to_local(&part->frame, search->point), search->tolerance);
    return !search->covered;
}

static bool try_triangle(const carom_triangle *triangle, void *user) {
    cover_search *search = user;
    const carom_convex convex = {.kind = CAROM_CONVEX_TRIANGLE, .corners = triangle->corners};
    search->covered = carom_convex_covers(&convex, search->point, search->tolerance);
    return !search->covered;
}

bool carom_shape_covers(const carom_shape *shape, vec3s point, float tolerance) {
    cover_search search = {shape, point, tolerance, false};
    const carom_aabb near = aabb_around(point, v3_all(tolerance));
    if (shape->mesh) {
        carom_mesh_tree_query(shape->mesh, near, try_triangle, &search);
    } else {
        carom_shape_query_parts(shape, near, try_part, &search);
    }
    return search.covered;
}
