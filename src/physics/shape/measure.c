/* Questions about one shape. */
#include "physics/shape/shape.h"

/* With more parts than this, a looser box is cheaper than visiting them all. */
enum { MOST_PARTS_FOR_TIGHT_BOUNDS = 32 };

carom_mass carom_shape_mass(const carom_shape *shape, float density) {
    carom_mass mass = shape->unit_mass;
    mass.mass *= density;
    for (int i = 0; i < 3; i++) {
        mass.inertia.col[i] = v3_scale(mass.inertia.col[i], density);
    }
    return mass;
}

carom_aabb carom_shape_bounds_in(const carom_shape *shape, const carom_frame *frame) {
    if (shape->type < CAROM_SHAPE_MESH) return carom_convex_bounds(&shape->parts[0].convex, frame);
    if (shape->mesh || shape->part_count > MOST_PARTS_FOR_TIGHT_BOUNDS) return aabb_in_frame(shape->bounds, frame);

    carom_aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const carom_frame placed = frame_compose(frame, &shape->parts[i].frame);
        bounds = aabb_union(bounds, carom_convex_bounds(&shape->parts[i].convex, &placed));
    }
    return bounds;
}

carom_aabb carom_shape_bounds(const carom_shape *shape, carom_pose pose) {
    const carom_frame frame = frame_at(pose.position, quat_unit(pose.rotation));
    return carom_shape_bounds_in(shape, &frame);
}

static float reach_of_points(const vec3s *points, uint32_t count, vec3s center) {
    float reach2 = 0;
    for (uint32_t i = 0; i < count; i++) {
        reach2 = max_of(reach2, v3_length2(v3_sub(points[i], center)));
    }
    return sqrtf(reach2);
}

static float reach_of_convex(const carom_convex *convex, vec3s center) {
    if (convex->kind == CAROM_CONVEX_HULL) {
        return reach_of_points(convex->hull->vertices, convex->hull->vertex_count, center);
    }
    const vec3s far_corner = v3_add(v3_abs(center), convex->half_size);
    if (convex->kind == CAROM_CONVEX_CYLINDER) {
        const float across = sqrtf(square(center.x) + square(center.z)) + convex->radius;
        return sqrtf(square(across) + square(far_corner.y));
    }
    return v3_length(far_corner) + convex->radius;
}

float carom_shape_reach(const carom_shape *shape, vec3s center) {
    float reach = 0;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const carom_part *part = &shape->parts[i];
        reach = max_of(reach, reach_of_convex(&part->convex, frame_to_local(&part->frame, center)));
    }
    for (uint32_t i = 0; shape->mesh && i < shape->mesh->triangle_count; i++) {
        reach = max_of(reach, reach_of_points(shape->mesh->triangles[i].corners, 3, center));
    }
    return reach;
}

void carom_shape_query_parts(const carom_shape *shape, carom_aabb box, bool (*visit)(uint32_t part, void *user),
                             void *user) {
    if (shape->type != CAROM_SHAPE_COMPOUND) {
        if (!shape->mesh && aabb_overlap(shape->bounds, box)) visit(0, user);
        return;
    }
    carom_overlap_walk walk;
    carom_overlap_walk_begin(&walk, &shape->part_tree, box);
    for (uint32_t item; carom_overlap_walk_next(&walk, &item);) {
        if (!visit(shape->part_order[item], user)) return;
    }
}
