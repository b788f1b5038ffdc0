#include "physics/shape/polygons.h"
#include "geometry/mesh_walk.h"

#include "geometry/double3.h"
#include "physics/query/body_list.h"
#include "physics/query/common.h"

/* Bodies are put in order this many at a time, which needs no memory but the stack. */
enum { BATCH = 1024 };

typedef struct polygon_search {
    vec3s origin;
    carom_aabb box; /* measured from the origin */
    const carom_query_filter *filter;
    carom_polygon_visitor *visit;
    void *user;
    size_t count;

    uint32_t first_slot; /* of the batch */
    carom_body_list batch;
    carom_placed_shape placed; /* the body whose turn it is */
} polygon_search;

/* Of the corner of the box that is farthest along the axis, or else farthest against it. */
static double reach_of(carom_aabb box, double3 axis, bool along) {
    const vec3s corner =
        v3((axis.x > 0) == along ? box.max.x : box.min.x, (axis.y > 0) == along ? box.max.y : box.min.y,
           (axis.z > 0) == along ? box.max.z : box.min.z);
    return d3_dot(axis, d3_from(corner));
}

static bool separated_along(double3 axis, const vec3s *corners, size_t count, carom_aabb box) {
    const double low = reach_of(box, axis, false);
    const double high = reach_of(box, axis, true);
    bool all_below = true;
    bool all_above = true;
    for (size_t i = 0; i < count && (all_below || all_above); i++) {
        const double along = d3_dot(axis, d3_from(corners[i]));
        all_below &= along < low;
        all_above &= along > high;
    }
    return all_below || all_above;
}

/* The separating axis test. */
static bool polygon_meets_box(const vec3s *corners, size_t count, vec3s normal, carom_aabb box) {
    carom_aabb bounds = aabb_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = aabb_include(bounds, corners[i]);
    }
    if (!aabb_overlap(box, bounds)) return false;
    if (aabb_contains(box, bounds)) return true;
    if (separated_along(d3_from(normal), corners, count, box)) return false;

    static const double3 box_edges[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < count; i++) {
        const double3 edge = d3_sub(d3_from(corners[(i + 1) % count]), d3_from(corners[i]));
        for (int axis = 0; axis < 3; axis++) {
            if (separated_along(d3_cross(edge, box_edges[axis]), corners, count, box)) return false;
        }
    }
    return true;
}

static void try_polygon(const carom_polygon *local, void *user) {
    polygon_search *search = user;
    const carom_frame *frame = &search->placed.frame;
    vec3s corners[CAROM_POLYGON_CORNERS];
    for (size_t i = 0; i < local->corner_count; i++) {
        corners[i] = frame_to_world(frame, local->corners[i]);
    }
    const carom_polygon polygon = {corners, local->corner_count, frame_rotate(frame, local->normal), local->part,
                                   local->face};
    if (!polygon_meets_box(corners, polygon.corner_count, polygon.normal, search->box)) return;

    search->count++;
    for (size_t i = 0; i < polygon.corner_count; i++) {
        corners[i] = v3_add(corners[i], search->origin);
    }
    if (search->visit) search->visit(search->placed.body, &polygon, search->user);
}

static bool try_part(uint32_t part, void *user) {
    polygon_search *search = user;
    carom_part_polygons(search->placed.shape, part, try_polygon, search);
    return true;
}

static void try_mesh(polygon_search *search, const carom_mesh_tree *mesh, carom_aabb box) {
    carom_mesh_overlap_walk walk;
    carom_mesh_overlap_walk_begin(&walk, mesh, box);
    for (uint32_t item; carom_mesh_overlap_walk_next(&walk, &item);) {
        const carom_triangle *triangle = &mesh->triangles[item];
        try_polygon(&(carom_polygon){triangle->corners, 3, triangle->normal, .face = triangle->index}, search);
    }
}

static void try_placed_body(polygon_search *search) {
    const carom_placed_shape *placed = &search->placed;
    const carom_frame query_axes = frame_identity();
    const carom_frame seen_from_body = frame_relative(&placed->frame, &query_axes);
    carom_aabb box = aabb_in_frame(search->box, &seen_from_body);
    box = aabb_grow(box, 8 * FLT_EPSILON * aabb_magnitude(box));
    if (placed->shape->mesh) {
        try_mesh(search, placed->shape->mesh, box);
    } else {
        carom_shape_query_parts(placed->shape, box, try_part, search);
    }
}

static float add_to_batch(const carom_placed_shape *placed, float fraction, void *user) {
    polygon_search *search = user;
    if (placed->body.slot >= search->first_slot && query_sees(search->filter, placed)) {
        carom_body_list_add(&search->batch, placed->body);
    }
    return fraction;
}

size_t carom_polygons_in_box(const carom_world *world, carom_aabb box, const carom_query_filter *filter,
                             carom_polygon_visitor *visit, void *user) {
    if (!query_box_is_sound(box)) return 0;
    const vec3s origin = query_box_origin(box);
    polygon_search search = {origin, aabb_move(box, v3_negate(origin)), filter, visit, .user = user};
    carom_body bodies[BATCH];
    do {
        search.batch = (carom_body_list){.bodies = bodies, .capacity = BATCH};
        carom_world_lookup(world, origin, aabb_grow(search.box, CAROM_CAST_SKIN), v3_zero(), add_to_batch, &search);
        const size_t kept = carom_body_list_sort(&search.batch);
        for (size_t i = 0; i < kept; i++) {
            if (carom_world_place(world, origin, bodies[i], &search.placed)) try_placed_body(&search);
            search.first_slot = bodies[i].slot + 1;
        }
    } while (search.batch.count > BATCH);
    return search.count;
}
