/* Sweeping a wheel down its suspension, to find what it stands on.
 *
 * A tyre is a slice from the middle of a ball. The ball is cheap to sweep and its normal is exact, and it is nearly
 * always the answer. Only where it touches beyond the tread does the cylinder between the tyre's rims take over. */
#include "geometry/sweep.h"
#include "physics/contact/filter.h"
#include "physics/lookup.h"
#include "physics/query/piece.h"
#include "physics/query/strands.h"
#include "physics/vehicle/wheel.h"
#include "physics/world.h"

/* The cosine of the steepest thing that a wheel climbs. A wall is the chassis's business. */
static const float least_upright = 0.35f;

/* In radii. A parked wheel that touches two planks would otherwise press each down in turn, for ever. */
static const float favour = 0.01f;

typedef struct search {
    const carom_state *state;
    const carom_wheel_sweep *sweep;
    carom_convex ball, rims;
    carom_frame frame; /* of both, with the axle as its Y */
    carom_footing best;
    float best_score; /* its drop, less any favour */
} search;

/* The wheel as a target sees it. */
typedef struct approach {
    carom_frame frame;
    vec3s up;
    float length, skin;
} approach;

static bool touch(const carom_convex *wheel, const approach *from, const carom_piece *piece, carom_footing *footing) {
    const vec3s travel = v3_scale(from->up, -from->length);
    const carom_sweep sweep = {wheel, &piece->convex, &from->frame, &piece->frame, travel, from->skin};
    carom_impact impact;
    if (!carom_sweep_impact(&sweep, 1, &impact)) return false;
    *footing = (carom_footing){.drop = impact.fraction * from->length, .point = impact.point, .normal = impact.normal};
    if (impact.started_inside) {
        const float depth = carom_convex_nearest(wheel, &from->frame, &piece->convex, &piece->frame).distance;
        footing->drop = depth / max_of(v3_dot(impact.normal, from->up), least_upright);
    }
    return true;
}

static float furthest(const search *self) {
    return self->best_score + favour * self->ball.radius;
}

static bool stand_on(const search *self, const approach *from, const carom_piece *piece, carom_footing *footing) {
    if (!touch(&self->ball, from, piece, footing) || footing->drop > furthest(self)) return false;
    const float off_middle = self->ball.radius * fabsf(v3_dot(footing->normal, from->frame.axes.col[1]));
    if (off_middle > self->rims.half_size.y && !touch(&self->rims, from, piece, footing)) return false;
    return v3_dot(footing->normal, from->up) >= least_upright;
}

/* The order of the search varies with the world's history, so it must not settle a tie. */
static void offer(search *self, const carom_placed_shape *target, uint32_t piece, carom_footing footing) {
    footing.rank = ((uint64_t)target->body.slot << 32 | piece) + 1;
    const float score = footing.drop - (footing.rank == self->sweep->favourite ? favour * self->ball.radius : 0);
    if (score > self->best_score || (score == self->best_score && footing.rank > self->best.rank)) return;
    footing.body = target->body;
    footing.point = frame_to_world(&target->frame, footing.point);
    footing.normal = frame_rotate(&target->frame, footing.normal);
    self->best = footing;
    self->best_score = score;
}

static carom_filter filter_of(const carom_state *state, uint32_t slot) {
    if (!(slot & CAROM_OTHER_STRAND)) return state->colliders.items[slot].filter;
    const carom_strand_entry entry = carom_entry_of(&state->structures, slot & ~CAROM_OTHER_STRAND);
    return state->structures.particles.items[entry.ends[0]].filter;
}

static bool can_bear(const search *self, const carom_placed_shape *target) {
    return !target->sensor && target->body.slot != self->sweep->chassis &&
           carom_filters_meet(filter_of(self->state, self->sweep->chassis), filter_of(self->state, target->body.slot));
}

static float fraction_left(const search *self) {
    return clamp_to(furthest(self) / self->sweep->length + 1e-3f, 0, 1);
}

static float try_body(const carom_placed_shape *target, float fraction, void *user) {
    search *self = user;
    if (!can_bear(self, target)) return fraction;
    approach from = {.frame = frame_relative(&target->frame, &self->frame),
                     .up = frame_unrotate(&target->frame, self->sweep->up),
                     .length = self->sweep->length};
    const carom_aabb bounds = aabb_around(from.frame.origin, v3_all(self->ball.radius));
    from.skin = CAROM_CAST_SKIN + 2 * FLT_EPSILON * (aabb_magnitude(bounds) + aabb_magnitude(target->shape->bounds));

    const carom_probe probe = {CAROM_PROBE_SWEEP, aabb_grow(bounds, from.skin), v3_scale(from.up, -from.length)};
    carom_piece_walk walk;
    carom_piece_walk_begin(&walk, target->shape, &probe);
    for (uint32_t index; carom_piece_walk_next(&walk, fraction_left(self), &index);) {
        const carom_piece piece = carom_piece_at(target->shape, index);
        carom_footing footing;
        if (stand_on(self, &from, &piece, &footing)) offer(self, target, index, footing);
    }
    return fraction_left(self);
}

bool carom_find_footing(const carom_world *world, const carom_wheel_sweep *sweep, carom_footing *footing) {
    const carom_motion *chassis = &world->state.motions.items[sweep->chassis];
    const float radius = sweep->wheel->radius;
    const float half_width = min_of(sweep->wheel->width / 2, 0.7f * radius);
    search self = {
        .state = &world->state,
        .sweep = sweep,
        .ball = {.kind = CAROM_CONVEX_SPHERE, .radius = radius},
        .rims = {.kind = CAROM_CONVEX_CYLINDER,
                 .radius = sqrtf(square(radius) - square(half_width)),
                 .half_size = v3(0, half_width, 0)},
        .frame = {.axes.col = {sweep->up, sweep->axle, v3_cross(sweep->up, sweep->axle)},
                  .origin = v3_add(sweep->center, chassis->fine)},
        .best_score = sweep->length,
    };
    const carom_aabb box = aabb_around(self.frame.origin, v3_all(radius + CAROM_CAST_SKIN));
    const vec3s travel = v3_scale(sweep->up, -sweep->length);
    carom_world_lookup(world, chassis->position, box, travel, try_body, &self);
    carom_strand_lookup(world, chassis->position, box, travel, try_body, &self);
    if (self.best.rank == 0) return false;
    *footing = self.best;
    footing->spot = carom_take_spot(world, chassis->position, footing->point, &footing->body);
    footing->point = v3_sub(footing->point, chassis->fine);
    return true;
}
