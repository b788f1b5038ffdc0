/* The work is done in the target's frame, where its tree is. */
#include "physics/query/pair.h"

#include "geometry/ray.h"
#include "geometry/sweep.h"

/* The piece that asks, as the target sees it. */
typedef struct visitor {
    const carom_piece *piece;
    carom_frame frame;
    carom_aabb bounds;
    vec3s travel;
    float skin;
} visitor;

/* What settles a tie, so that the order of the search never does. */
typedef struct precedence {
    carom_body body;
    uint32_t part, triangle;
} precedence;

static bool precedes(precedence a, precedence b) {
    if (carom_body_equal(b.body, (carom_body){0})) return true;
    if (a.body.slot != b.body.slot) return a.body.slot < b.body.slot;
    return a.part != b.part ? a.part < b.part : a.triangle < b.triangle;
}

/* A bound on the rounding in a distance between something in `box` and the target, both in the target's frame. */
static float rounding_between(carom_aabb box, const carom_shape *target) {
    return 2 * FLT_EPSILON * (aabb_magnitude(box) + aabb_magnitude(target->bounds));
}

static visitor visitor_to(const carom_placed_shape *target, const carom_piece *piece, const carom_frame *frame,
                          vec3s travel, float skin) {
    const carom_frame outer = frame_relative(&target->frame, frame);
    visitor seen = {piece, frame_compose(&outer, &piece->frame), .travel = frame_unrotate(&target->frame, travel)};
    seen.bounds = carom_convex_bounds(&piece->convex, &seen.frame);
    seen.skin = skin + rounding_between(seen.bounds, target->shape);
    return seen;
}

static void begin_sweep_walk(carom_piece_walk *walk, const carom_placed_shape *target, const visitor *mover) {
    const carom_probe probe = {CAROM_PROBE_SWEEP, aabb_grow(mover->bounds, mover->skin), mover->travel};
    carom_piece_walk_begin(walk, target->shape, &probe);
}

static carom_sweep sweep_towards(const visitor *mover, const carom_piece *piece) {
    /* Thin pieces could pass right through each other and never overlap by a whole skin. */
    const float skin = min_of(mover->skin, (mover->piece->thickness + piece->thickness) / 8);
    return (carom_sweep){&mover->piece->convex, &piece->convex, &mover->frame, &piece->frame, mover->travel, skin};
}

static bool beats(const carom_hit *a, const carom_hit *b) {
    if (a->fraction != b->fraction) return a->fraction < b->fraction;
    if (a->started_inside != b->started_inside) return a->started_inside;
    return precedes((precedence){a->body, a->part, a->triangle}, (precedence){b->body, b->part, b->triangle});
}

static bool offer_impact(const carom_placed_shape *target, const carom_piece *piece, const carom_impact *impact,
                         carom_hit *best) {
    const carom_hit hit = {
        .body = target->body,
        .fraction = impact->fraction,
        .point = frame_to_world(&target->frame, impact->point),
        .normal = frame_rotate(&target->frame, impact->normal),
        .part = piece->part,
        .triangle = piece->triangle,
        .started_inside = impact->started_inside,
    };
    if (!beats(&hit, best)) return false;
    *best = hit;
    return true;
}

static bool ray_meets_solid(const visitor *ray, const carom_piece *piece, carom_impact *impact) {
    const vec3s origin = frame_to_local(&piece->frame, ray->frame.origin);
    carom_span span;
    if (!carom_line_through_convex(&piece->convex, origin, frame_unrotate(&piece->frame, ray->travel), &span)) {
        return false;
    }
    if (span.enter > 1 || span.leave < 0) return false;
    if (span.enter >= 0) {
        *impact = (carom_impact){.fraction = (float)span.enter, .normal = frame_rotate(&piece->frame, span.normal)};
        return true;
    }

    /* The ray starts in or on the solid, and follows the same rules as a shape that does. */
    const carom_sweep sweep = sweep_towards(ray, piece);
    if (!carom_sweep_impact(&sweep, 1, impact)) return false;
    impact->fraction = 0;
    return true;
}

static bool ray_meets_triangle(const visitor *ray, const carom_triangle *triangle, carom_impact *impact) {
    double fraction;
    if (!carom_line_through_triangle(triangle->corners, ray->frame.origin, ray->travel, &fraction)) return false;

    /* A ray that starts on the surface, to either side, is free to leave by the front and is stopped otherwise. */
    const float climb = v3_dot(triangle->normal, ray->travel);
    const bool from_behind = climb > 0;
    if (from_behind ? fraction * climb <= ray->skin : fraction * v3_magnitude(ray->travel) < -ray->skin) return false;
    *impact = (carom_impact){
        .fraction = (float)fmin(fmax(fraction, 0), 2),
        .normal = from_behind ? v3_negate(triangle->normal) : triangle->normal,
    };
    return true;
}

bool carom_improve_ray_hit(vec3s travel, float skin, const carom_placed_shape *target, carom_hit *best) {
    const carom_piece point = {.convex = {.kind = CAROM_CONVEX_SPHERE}, .frame = frame_identity()};
    const visitor ray = visitor_to(target, &point, &point.frame, travel, skin);
    const carom_mesh_tree *mesh = target->shape->mesh;

    bool improved = false;
    carom_piece_walk walk;
    begin_sweep_walk(&walk, target, &ray);
    for (uint32_t index; carom_piece_walk_next(&walk, best->fraction, &index);) {
        const carom_piece piece = carom_piece_at(target->shape, index);
        carom_impact impact;
        if (mesh ? ray_meets_triangle(&ray, &mesh->triangles[index], &impact)
                 : ray_meets_solid(&ray, &piece, &impact)) {
            improved |= offer_impact(target, &piece, &impact, best);
        }
    }
    if (improved) best->point = v3_scale(travel, best->fraction);
    return improved;
}

static bool improve_piece_hit(const visitor *mover, const carom_placed_shape *target, carom_hit *best) {
    bool improved = false;
    carom_piece_walk walk;
    begin_sweep_walk(&walk, target, mover);
    for (uint32_t index; carom_piece_walk_next(&walk, best->fraction, &index);) {
        const carom_piece piece = carom_piece_at(target->shape, index);
        const carom_sweep sweep = sweep_towards(mover, &piece);
        carom_impact impact;
        if (carom_sweep_impact(&sweep, best->fraction, &impact)) {
            improved |= offer_impact(target, &piece, &impact, best);
        }
    }
    return improved;
}

bool carom_improve_shape_hit(const carom_shape *shape, const carom_frame *frame, vec3s travel, float skin,
                             const carom_placed_shape *target, carom_hit *best) {
    bool improved = false;
    for (uint32_t i = 0; i < carom_piece_count(shape); i++) {
        const carom_piece piece = carom_piece_at(shape, i);
        const visitor mover = visitor_to(target, &piece, frame, travel, skin);
        improved |= improve_piece_hit(&mover, target, best);
    }
    return improved;
}

bool carom_piece_touches(const carom_piece *piece, const carom_frame *frame, vec3s travel,
                         const carom_placed_shape *target) {
    const visitor mover = visitor_to(target, piece, frame, travel, CAROM_CAST_SKIN);
    if (!aabb_overlap(aabb_sweep(aabb_grow(mover.bounds, mover.skin), mover.travel), target->shape->bounds)) {
        return false;
    }
    carom_piece_walk walk;
    begin_sweep_walk(&walk, target, &mover);
    for (uint32_t index; carom_piece_walk_next(&walk, 1, &index);) {
        const carom_piece other = carom_piece_at(target->shape, index);
        carom_sweep sweep = sweep_towards(&mover, &other);
        sweep.skin = mover.skin; /* only a tolerance here, so thin pieces need no less */
        if (carom_sweep_touches(&sweep)) return true;
    }
    return false;
}

static bool offer_nearest(const carom_placed_shape *target, const carom_piece *piece, const carom_nearest *nearest,
                          carom_closest *best) {
    const precedence own = {target->body, piece->part, piece->triangle};
    const precedence rival = {best->body, best->part, best->triangle};
    if (nearest->distance == best->distance ? !precedes(own, rival) : !(nearest->distance < best->distance)) {
        return false;
    }
    *best = (carom_closest){
        .body = target->body,
        .distance = nearest->distance,
        .point = frame_to_world(&target->frame, nearest->on_b),
        .own_point = frame_to_world(&target->frame, nearest->on_a),
        .normal = frame_rotate(&target->frame, v3_negate(nearest->normal)),
        .part = piece->part,
        .triangle = piece->triangle,
    };
    return true;
}

static bool improve_piece_closest(const visitor *asker, const carom_placed_shape *target, carom_closest *best) {
    const carom_probe probe = {CAROM_PROBE_DISTANCE, .box = aabb_grow(asker->bounds, asker->skin)};
    if (!aabb_overlap(aabb_grow(probe.box, max_of(best->distance, 0)), target->shape->bounds)) return false;

    bool improved = false;
    carom_piece_walk walk;
    carom_piece_walk_begin(&walk, target->shape, &probe);
    for (uint32_t index; carom_piece_walk_next(&walk, max_of(best->distance, 0), &index);) {
        const carom_piece piece = carom_piece_at(target->shape, index);
        const carom_nearest nearest =
            carom_convex_nearest(&asker->piece->convex, &asker->frame, &piece.convex, &piece.frame);
        improved |= offer_nearest(target, &piece, &nearest, best);
    }
    return improved;
}

bool carom_improve_closest(const carom_shape *shape, const carom_frame *frame, const carom_placed_shape *target,
                           carom_closest *best) {
    bool improved = false;
    for (uint32_t i = 0; i < carom_piece_count(shape); i++) {
        const carom_piece piece = carom_piece_at(shape, i);
        const visitor asker = visitor_to(target, &piece, frame, v3_zero(), CAROM_CAST_SKIN);
        improved |= improve_piece_closest(&asker, target, best);
    }
    return improved;
}
