#include "physics/query/common.h"
#include "physics/query/pair.h"
#include "physics/query/strands.h"

typedef struct cast {
    const carom_shape *shape; /* NULL for a ray */
    carom_frame frame;
    vec3s travel;
    float skin;
    const carom_query_filter *filter;
    carom_hit best;
    bool found;
} cast;

static float try_body(const carom_placed_shape *placed, float fraction, void *user) {
    cast *search = user;
    if (!query_sees(search->filter, placed)) return fraction;
    if (search->shape) {
        search->found |=
            carom_improve_shape_hit(search->shape, &search->frame, search->travel, search->skin, placed, &search->best);
    } else {
        search->found |= carom_improve_ray_hit(search->travel, search->skin, placed, &search->best);
    }
    return search->best.fraction;
}

static bool run_cast(const carom_world *world, vec3s origin, carom_aabb bounds, cast *search, carom_hit *hit) {
    /* Whoever puts something at the point of a hit can do so no more exactly than a float allows there. */
    search->skin = max_of(CAROM_CAST_SKIN, FLT_EPSILON * v3_magnitude(origin));
    search->best.fraction = 1;
    carom_world_lookup(world, origin, aabb_grow(bounds, search->skin), search->travel, try_body, search);
    if (search->filter && search->filter->structures) {
        carom_strand_lookup(world, origin, aabb_grow(bounds, search->skin), search->travel, try_body, search);
    }
    if (search->found && hit) {
        *hit = search->best;
        hit->spot = carom_take_spot(world, origin, hit->point, &hit->body);
        hit->point = v3_add(hit->point, origin);
    }
    return search->found;
}

bool carom_cast_ray(const carom_world *world, vec3s origin, vec3s translation, const carom_query_filter *filter,
                    carom_hit *hit) {
    if (!query_vector_is_sound(origin) || !query_vector_is_sound(translation)) return false;
    cast search = {.travel = translation, .filter = filter};
    return run_cast(world, origin, (carom_aabb){v3_zero(), v3_zero()}, &search, hit);
}

bool carom_cast_shape(const carom_world *world, const carom_shape *shape, carom_pose pose, vec3s translation,
                      const carom_query_filter *filter, carom_hit *hit) {
    if (!query_shape_is_sound(shape, pose) || shape->mesh || !query_vector_is_sound(translation)) return false;
    cast search = {.shape = shape, .frame = query_frame(pose), .travel = translation, .filter = filter};
    return run_cast(world, pose.position, carom_shape_bounds_in(shape, &search.frame), &search, hit);
}
