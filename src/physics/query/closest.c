/* The queries for nearest points. */
#include "physics/edit/edit.h"
#include "physics/query/common.h"
#include "physics/query/pair.h"
#include "physics/query/strands.h"

typedef struct closest_search {
    const carom_shape *shape;
    carom_frame frame;
    const carom_query_filter *filter;
    carom_closest best;
    bool found;
} closest_search;

static float try_body(const carom_placed_shape *placed, float fraction, void *user) {
    closest_search *search = user;
    if (query_sees(search->filter, placed)) {
        search->found |= carom_improve_closest(search->shape, &search->frame, placed, &search->best);
    }
    return fraction;
}

static void report(const carom_closest *best, vec3s origin, carom_closest *closest) {
    if (!closest) return;
    *closest = *best;
    closest->point = v3_add(best->point, origin);
    closest->own_point = v3_add(best->own_point, origin);
}

bool carom_closest_to_shape(const carom_world *world, const carom_shape *shape, carom_pose pose, float max_distance,
                            const carom_query_filter *filter, carom_closest *closest) {
    if (!query_shape_is_sound(shape, pose) || isnan(max_distance)) return false;
    max_distance = min_of(max_distance, CAROM_QUERY_RANGE);
    closest_search search = {.shape = shape, .frame = query_frame(pose), .filter = filter};
    const carom_aabb bounds = carom_shape_bounds_in(shape, &search.frame);

    /* The search widens in stages, so that a generous limit does not bring in the whole world. */
    float radius = v3_magnitude(aabb_size(bounds));
    do {
        search.best.distance = min_of(radius, max_distance);
        const carom_aabb near = aabb_grow(bounds, max_of(search.best.distance, 0) + CAROM_CAST_SKIN);
        carom_world_lookup(world, pose.position, near, v3_zero(), try_body, &search);
        if (filter && filter->structures) carom_strand_lookup(world, pose.position, near, v3_zero(), try_body, &search);
        radius *= 4;
    } while (!search.found && search.best.distance < max_distance);

    if (!search.found) return false;
    search.best.spot = carom_take_spot(world, pose.position, search.best.point, &search.best.body);
    report(&search.best, pose.position, closest);
    return true;
}

static bool place(const carom_world *world, vec3s origin, carom_body body, carom_placed_shape *placed,
                  carom_error *error) {
    return carom_world_place(world, origin, body, placed) ||
           carom_fail_stale("body", body.slot, body.generation, error);
}

bool carom_closest_between(const carom_world *world, carom_body own, carom_body body, carom_closest *closest,
                           carom_error *error) {
    const vec3s origin = carom_body_pose(world, own).position;
    carom_placed_shape asker;
    carom_placed_shape target;
    if (!place(world, origin, own, &asker, error) || !place(world, origin, body, &target, error)) return false;
    if (carom_body_equal(own, body)) {
        return carom_fail(error, CAROM_ERROR_INVALID, "closest points need two different bodies");
    }

    carom_closest best = {.distance = FLT_MAX};
    if (!carom_improve_closest(asker.shape, &asker.frame, &target, &best)) {
        return carom_fail(error, CAROM_ERROR_NOT_FINITE, "the bodies are too far apart to measure");
    }
    report(&best, origin, closest);
    return true;
}
