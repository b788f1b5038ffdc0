/* The queries that list bodies. */
#include "physics/query/body_list.h"
#include "physics/query/common.h"
#include "physics/query/pair.h"

typedef struct shape_search {
    const carom_shape *shape;
    carom_frame frame;
    const carom_query_filter *filter;
    carom_body_list found;
} shape_search;

static bool shape_touches(const carom_shape *shape, const carom_frame *frame, const carom_placed_shape *target) {
    for (uint32_t i = 0; i < carom_piece_count(shape); i++) {
        const carom_piece piece = carom_piece_at(shape, i);
        if (carom_piece_touches(&piece, frame, v3_zero(), target)) return true;
    }
    return false;
}

static float try_shape(const carom_placed_shape *placed, float fraction, void *user) {
    shape_search *search = user;
    if (!query_sees(search->filter, placed)) return fraction;

    /* One side is gone through piece by piece and the other by its tree, so the simpler should be the first. */
    const carom_placed_shape own = {.shape = search->shape, .frame = search->frame};
    const bool touching = carom_piece_count(own.shape) <= carom_piece_count(placed->shape)
                              ? shape_touches(own.shape, &own.frame, placed)
                              : shape_touches(placed->shape, &placed->frame, &own);
    if (touching) carom_body_list_add(&search->found, placed->body);
    return fraction;
}

size_t carom_overlap_shape(const carom_world *world, const carom_shape *shape, carom_pose pose,
                           const carom_query_filter *filter, carom_body *bodies, size_t capacity) {
    if (!query_shape_is_sound(shape, pose)) return 0;
    shape_search search = {shape, query_frame(pose), filter, {.bodies = bodies, .capacity = bodies ? capacity : 0}};
    const carom_aabb bounds = aabb_grow(carom_shape_bounds_in(shape, &search.frame), CAROM_CAST_SKIN);
    carom_world_lookup(world, pose.position, bounds, v3_zero(), try_shape, &search);
    carom_body_list_sort(&search.found);
    return search.found.count;
}

typedef struct box_search {
    carom_aabb box;
    vec3s travel;
    const carom_query_filter *filter;
    carom_body_list found;
} box_search;

static bool box_touches(carom_aabb box, vec3s travel, const carom_placed_shape *target) {
    const carom_aabb bounds = carom_shape_bounds_in(target->shape, &target->frame);
    if (aabb_contains(box, bounds)) return true;

    /* Only the part of the box that can reach the body matters, and the rest of a vast one would cost precision. */
    const float margin = v3_magnitude(aabb_size(bounds));
    const carom_aabb in_reach = aabb_sweep(aabb_grow(bounds, margin), v3_negate(travel));
    if (!aabb_overlap(box, in_reach)) return false;
    box = aabb_intersection(box, in_reach);

    const carom_piece piece = {
        .convex = {.kind = CAROM_CONVEX_BOX, .half_size = v3_scale(aabb_size(box), 0.5f)},
        .frame = frame_identity(),
    };
    const carom_frame frame = frame_at(aabb_center(box), quat_identity());
    return carom_piece_touches(&piece, &frame, travel, target);
}

static float try_box(const carom_placed_shape *placed, float fraction, void *user) {
    box_search *search = user;
    if (query_sees(search->filter, placed) && box_touches(search->box, search->travel, placed)) {
        carom_body_list_add(&search->found, placed->body);
    }
    return fraction;
}

size_t carom_bodies_in_swept_box(const carom_world *world, carom_aabb box, vec3s translation,
                                 const carom_query_filter *filter, carom_body *bodies, size_t capacity) {
    if (!query_box_is_sound(box) || !query_vector_is_sound(translation)) return 0;
    const vec3s origin = query_box_origin(box);
    box_search search = {
        .box = aabb_move(box, v3_negate(origin)),
        .travel = translation,
        .filter = filter,
        .found = {.bodies = bodies, .capacity = bodies ? capacity : 0},
    };
    carom_world_lookup(world, origin, aabb_grow(search.box, CAROM_CAST_SKIN), translation, try_box, &search);
    carom_body_list_sort(&search.found);
    return search.found.count;
}
