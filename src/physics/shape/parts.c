#include "physics/shape/parts.h"

#include "base/error.h"
#include "geometry/mass.h"

static carom_convex convex_from(const carom_shape_desc *desc, const carom_hull *hull) {
    const vec3s half_height = v3(0, desc->height / 2, 0);
    if (hull) return (carom_convex){.kind = CAROM_CONVEX_HULL, .hull = hull};
    if (desc->type == CAROM_SHAPE_BOX) {
        return (carom_convex){.kind = CAROM_CONVEX_BOX, .half_size = v3_scale(desc->size, 0.5f)};
    }
    if (desc->type == CAROM_SHAPE_CYLINDER) {
        return (carom_convex){.kind = CAROM_CONVEX_CYLINDER, .radius = desc->radius, .half_size = half_height};
    }
    if (desc->type == CAROM_SHAPE_CAPSULE && half_height.y > 0) {
        return (carom_convex){.kind = CAROM_CONVEX_CAPSULE, .radius = desc->radius, .half_size = half_height};
    }
    return (carom_convex){.kind = CAROM_CONVEX_SPHERE, .radius = desc->radius};
}

/* The least width across a flat face or a round side. */
static float thickness_of(const carom_convex *convex) {
    float thickness = convex->radius > 0 ? 2 * convex->radius : FLT_MAX;
    for (uint32_t face = 0; face < carom_convex_face_count(convex); face++) {
        const carom_plane plane = carom_convex_face_plane(convex, face);
        const vec3s furthest = carom_convex_support(convex, v3_negate(plane.normal));
        thickness = min_of(thickness, plane.offset - v3_dot(plane.normal, furthest));
    }
    return thickness;
}

static carom_part *allocate_parts(carom_shape *shape, uint32_t count) {
    carom_part *parts = carom_allocate(&shape->heap, count * sizeof *parts);
    shape->parts = parts;
    shape->part_count = parts ? count : 0;
    return parts;
}

/* Works out all that follows from the parts' shapes and frames. */
static void measure(carom_shape *shape, carom_part *parts) {
    carom_moments total = {0};
    shape->bounds = aabb_empty();
    shape->thickness = FLT_MAX;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        carom_part *part = &parts[i];
        const carom_moments own = carom_convex_moments(&part->convex);
        const carom_moments placed = carom_moments_in_frame(&own, &part->frame);
        part->center = d3_round(placed.center);
        part->bounds = carom_convex_bounds(&part->convex, &part->frame);
        carom_moments_add(&total, &placed);
        shape->bounds = aabb_union(shape->bounds, part->bounds);
        shape->thickness = min_of(shape->thickness, part->thickness);
    }
    shape->unit_mass = (carom_mass){(float)total.volume, d3_round(total.center), carom_moments_inertia(&total)};
}

bool carom_shape_make_convex(carom_shape *shape, const carom_shape_desc *desc, carom_error *error) {
    if (desc->type == CAROM_SHAPE_HULL) {
        shape->hull = carom_hull_create(&shape->heap, desc->points, desc->point_count, error);
        if (!shape->hull) return false;
    }
    carom_part *part = allocate_parts(shape, 1);
    if (!part) return carom_fail_memory(error, "making a shape");
    *part = (carom_part){.convex = convex_from(desc, shape->hull), .frame = frame_identity()};
    part->thickness = thickness_of(&part->convex);
    measure(shape, part);
    return true;
}

static bool make_tree(carom_shape *shape) {
    const uint32_t count = shape->part_count;
    shape->part_order = carom_allocate(&shape->heap, count * sizeof *shape->part_order);
    if (!shape->part_order) return false;
    carom_box_item *items = carom_allocate(&shape->heap, count * sizeof *items);
    if (!items) return false;

    for (uint32_t i = 0; i < count; i++) {
        items[i] = (carom_box_item){shape->parts[i].bounds, i};
    }
    const bool built = carom_box_tree_build(&shape->part_tree, &shape->heap, items, count);
    for (uint32_t i = 0; i < count; i++) {
        shape->part_order[i] = items[i].id;
    }
    carom_release(&shape->heap, items, count * sizeof *items);
    return built;
}

bool carom_shape_make_compound(carom_shape *shape, const carom_shape_desc *desc, carom_error *error) {
    uint32_t count = 0;
    for (size_t i = 0; i < desc->part_count; i++) {
        count += desc->parts[i].shape->part_count;
    }
    carom_part *parts = allocate_parts(shape, count);
    if (!parts) return carom_fail_memory(error, "making a compound");

    carom_part *next = parts;
    for (size_t i = 0; i < desc->part_count; i++) {
        const carom_shape_part *child = &desc->parts[i];
        const carom_frame frame = frame_at(child->pose.position, quat_unit(child->pose.rotation));
        for (uint32_t j = 0; j < child->shape->part_count; j++, next++) {
            *next = child->shape->parts[j];
            next->frame = frame_compose(&frame, &child->shape->parts[j].frame);
        }
    }
    measure(shape, parts);
    return make_tree(shape) || carom_fail_memory(error, "making a compound");
}

void carom_shape_free_parts(carom_shape *shape) {
    carom_box_tree_free(&shape->part_tree, &shape->heap);
    carom_release(&shape->heap, shape->part_order, shape->part_count * sizeof *shape->part_order);
    carom_release(&shape->heap, (void *)shape->parts, shape->part_count * sizeof *shape->parts);
    if (shape->hull) carom_hull_destroy(&shape->heap, shape->hull);
}
