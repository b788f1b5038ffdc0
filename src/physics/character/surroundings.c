#include "physics/character/surroundings.h"

#include "geometry/sweep.h"
#include "geometry/wings.h"
#include "physics/contact/filter.h"
#include "physics/query/piece.h"
#include "physics/query/strands.h"

enum { MOST_PRESSURES = 16, PRESSURE_ROUNDS = 8 };

/* A body that is this many times as heavy as a character sweeps it along. A lighter one bounces off. */
static const float overwhelming_mass = 3;

/* A shape that is looking around, as one target sees it. */
typedef struct feeler {
    const carom_walker *walker;
    carom_convex convex;
    vec3s center, travel;
    void (*feel)(struct feeler *self, const carom_piece *piece);

    const carom_placed_shape *target;
    carom_frame frame; /* in the target's */
    float skin;
    const carom_triangle *triangle; /* if that is what the piece is */
} feeler;

static bool is_strand(const carom_placed_shape *target) {
    return (target->body.slot & CAROM_OTHER_STRAND) != 0;
}

static bool can_meet(const carom_walker *walker, const carom_placed_shape *target) {
    const carom_state *state = &walker->world->state;
    const carom_filter own = state->colliders.items[walker->character->slot].filter;
    if (target->sensor || target->body.slot == walker->character->slot) return false;
    if (is_strand(target)) {
        const carom_strand_entry entry = carom_entry_of(&state->structures, target->body.slot & ~CAROM_OTHER_STRAND);
        return !walker->riding && carom_filters_meet(own, state->structures.particles.items[entry.ends[0]].filter);
    }
    return !(walker->riding && carom_is(state, target->body.slot, CAROM_AWAKE)) &&
           carom_filters_meet(own, state->colliders.items[target->body.slot].filter);
}

/* How much nearer a body that nothing stops may come in the step; zero for any other. */
static float menace_of(const carom_walker *walker, const carom_placed_shape *target) {
    const carom_state *state = &walker->world->state;
    const uint32_t slot = target->body.slot;
    if (is_strand(target) || !carom_is(state, slot, CAROM_AWAKE) || carom_character_in(state, slot) ||
        state->colliders.items[slot].inverse_mass * overwhelming_mass * walker->character->physique.mass > 1) {
        return 0;
    }
    return v3_length(state->travels.items[slot].ahead) + state->travels.items[slot].turn_ahead;
}

static float feel_target(const carom_placed_shape *target, float fraction, void *user) {
    feeler *self = user;
    if (!can_meet(self->walker, target)) return fraction;
    const carom_frame upright = frame_at(self->center, quat_identity());
    self->target = target;
    self->frame = frame_relative(&target->frame, &upright);
    const carom_aabb bounds = carom_convex_bounds(&self->convex, &self->frame);
    self->skin = CAROM_CAST_SKIN + 2 * FLT_EPSILON * (aabb_magnitude(bounds) + aabb_magnitude(target->shape->bounds));

    const float reach = self->skin + (v3_is_zero(self->travel) ? menace_of(self->walker, target) : 0);
    const carom_probe probe = {CAROM_PROBE_SWEEP, aabb_grow(bounds, reach),
                               frame_unrotate(&target->frame, self->travel)};
    carom_piece_walk walk;
    carom_piece_walk_begin(&walk, target->shape, &probe);
    for (uint32_t index; carom_piece_walk_next(&walk, 1, &index);) {
        const carom_piece piece = carom_piece_at(target->shape, index);
        self->triangle = target->shape->mesh ? &target->shape->mesh->triangles[index] : NULL;
        self->feel(self, &piece);
    }
    return fraction;
}

static void feel_around(feeler *self) {
    const carom_walker *walker = self->walker;
    const vec3s half = v3_add(self->convex.half_size, v3_all(self->convex.radius + CAROM_CAST_SKIN));
    carom_world_lookup(walker->world, walker->origin, aabb_around(self->center, half), self->travel, feel_target, self);
    carom_strand_lookup(walker->world, walker->origin, aabb_around(self->center, half), self->travel, feel_target,
                        self);
}

static feeler capsule_at(const carom_walker *walker, vec3s feet) {
    const carom_physique *physique = &walker->character->physique;
    return (feeler){
        .walker = walker,
        .convex = {CAROM_CONVEX_CAPSULE, physique->radius, v3(0, physique->height / 2 - physique->radius, 0), {0}},
        .center = v3_add(feet, v3(0, physique->height / 2, 0)),
    };
}

/* Which of two pieces is taken in a tie, so that the order of the search never decides. */
static uint64_t rank_of(const feeler *self, const carom_piece *piece) {
    return (uint64_t)self->target->body.slot << 32 | (piece->part + piece->triangle);
}

/* ---- Sweeping ---- */

typedef struct sweeper {
    feeler feeler;
    carom_obstacle best[2]; /* the first, and the first that is level */
    uint64_t ranks[2];
} sweeper;

static void sweep_piece(feeler *self, const carom_piece *piece) {
    sweeper *search = (sweeper *)self;
    const carom_frame *frame = &self->target->frame;
    const carom_sweep sweep = {
        &self->convex, &piece->convex, &self->frame, &piece->frame, frame_unrotate(frame, self->travel), self->skin};
    carom_impact impact;
    if (!carom_sweep_impact(&sweep, 1, &impact)) return;
    const bool deepens = v3_dot(impact.normal, sweep.travel) < -1e-3f * v3_length(sweep.travel);
    if (impact.started_inside && self->convex.kind == CAROM_CONVEX_CAPSULE && (!deepens || self->walker->escaping)) {
        return;
    }

    const carom_obstacle found = {
        .found = true,
        .fraction = impact.fraction,
        .bump = {self->target->body, .point = frame_to_world(frame, impact.point),
                 .normal = frame_rotate(frame, impact.normal)},
    };
    for (int i = 0; i < (found.bump.normal.y >= self->walker->least_upright ? 2 : 1); i++) {
        const carom_obstacle *best = &search->best[i];
        const bool ties = found.fraction == best->fraction && rank_of(self, piece) < search->ranks[i];
        if (best->found && found.fraction >= best->fraction && !ties) continue;
        search->best[i] = found;
        search->ranks[i] = rank_of(self, piece);
    }
}

static carom_way run_sweep(feeler shape, vec3s travel) {
    sweeper search = {.feeler = shape};
    search.feeler.travel = travel;
    search.feeler.feel = sweep_piece;
    feel_around(&search.feeler);
    for (int i = 0; i < 2; i++) {
        carom_bump *bump = &search.best[i].bump;
        bump->spot = carom_take_spot(shape.walker->world, shape.walker->origin, bump->point, &bump->body);
    }
    return (carom_way){search.best[0], search.best[1]};
}

carom_way carom_feel_way(const carom_walker *walker, vec3s feet, vec3s travel) {
    return run_sweep(capsule_at(walker, feet), travel);
}

carom_obstacle carom_feel_with_point(const carom_walker *walker, vec3s from, vec3s travel) {
    const carom_convex speck = {.kind = CAROM_CONVEX_SPHERE, .radius = 5 * CAROM_CAST_SKIN};
    return run_sweep((feeler){.walker = walker, .convex = speck, .center = from}, travel).first;
}

/* ---- Pressure ---- */

/* It must move at least `distance` along `normal`. */
typedef struct demand {
    uint64_t rank;
    vec3s normal;
    float distance;
} demand;

typedef struct gauge {
    feeler feeler;
    demand demands[MOST_PRESSURES]; /* the lowest ranks, in order */
    int count;
    carom_pressure felt;
} gauge;

static void add_demand(gauge *search, demand added) {
    int place = 0;
    while (place < search->count && search->demands[place].rank < added.rank) {
        place++;
    }
    if (place == MOST_PRESSURES || (place < search->count && search->demands[place].rank == added.rank)) return;
    if (search->count < MOST_PRESSURES) search->count++;
    for (int i = search->count - 1; i > place; i--) {
        search->demands[i] = search->demands[i - 1];
    }
    search->demands[place] = added;
}

/* The shortest way out of one triangle may lead into the next. The way out of a surface is on its centre's side. */
static carom_nearest way_out_of(const feeler *self, const carom_piece *piece) {
    carom_nearest near = carom_convex_nearest(&piece->convex, &piece->frame, &self->convex, &self->frame);
    const carom_triangle *triangle = self->triangle;
    if (!triangle || near.distance > -self->skin || !carom_is_hidden_by_neighbour(triangle, near.normal)) return near;
    const float height = v3_dot(triangle->normal, v3_sub(self->frame.origin, triangle->corners[0]));
    near.normal = height < 0 ? v3_negate(triangle->normal) : triangle->normal;
    const float depth = carom_convex_reach(&self->convex, frame_unrotate(&self->frame, near.normal)) - fabsf(height);
    near.distance = -depth;
    return near;
}

static bool is_fixed(const carom_state *state, const carom_placed_shape *target) {
    const uint32_t slot = target->body.slot;
    return !is_strand(target) && !carom_is(state, slot, CAROM_DYNAMIC) && !carom_is(state, slot, CAROM_AWAKE) &&
           !carom_character_in(state, slot);
}

static void gauge_piece(feeler *self, const carom_piece *piece) {
    gauge *search = (gauge *)self;
    const carom_walker *walker = self->walker;
    const carom_state *state = &walker->world->state;
    const carom_nearest near = way_out_of(self, piece);
    const carom_bump bump = {self->target->body, .point = frame_to_world(&self->target->frame, near.on_a),
                             .normal = frame_rotate(&self->target->frame, near.normal)};
    const float overlap = -near.distance - self->skin / 2;
    const float most = CAROM_EASING_SPEED * state->ledger.settings.timestep;
    demand own = {rank_of(self, piece), bump.normal, min_of(overlap, most)};
    search->felt.depth = max_of(search->felt.depth, overlap);
    if (is_fixed(state, self->target)) search->felt.fixed_depth = max_of(search->felt.fixed_depth, overlap);

    if (!is_strand(self->target) && carom_character_in(state, bump.body.slot)) {
        /* Each of the two goes half way, and sideways. */
        const vec3s apart = v3_sub(self->center, self->target->frame.origin);
        if (near.normal.y * near.normal.y < 0.5f || overlap > self->convex.radius) {
            own.normal =
                v3_unit_or(v3(apart.x, 0, apart.z), v3(bump.body.slot < walker->character->slot ? 1 : -1, 0, 0));
        }
        own.distance /= 2;
    } else if (bump.normal.y >= walker->least_upright) {
        /* Ground lifts it straight up, so that a slope does not move it from its place. */
        own.normal = v3(0, 1, 0);
        own.distance = min_of(overlap / bump.normal.y, most);
    } else if (menace_of(walker, self->target) > 0 &&
               !carom_body_equal(bump.body, walker->character->stance.ground.body)) {
        own.distance += v3_dot(bump.normal, carom_travel_of(state, walker->origin, &bump));
    }
    if (own.distance > self->skin / 4) add_demand(search, own);
}

carom_pressure carom_feel_pressure(const carom_walker *walker, vec3s feet) {
    gauge search = {.feeler = capsule_at(walker, feet)};
    search.feeler.feel = gauge_piece;
    feel_around(&search.feeler);

    /* Demands that contradict each other are met half way, so that it does not shake between them. */
    vec3s shove = v3_zero();
    for (int round = 0; round < PRESSURE_ROUNDS; round++) {
        vec3s sum = v3_zero();
        float unmet = 0;
        for (const demand *each = search.demands; each < search.demands + search.count; each++) {
            const float lack = each->distance - v3_dot(each->normal, shove);
            if (lack <= 0) continue;
            sum = v3_add_scaled(sum, each->normal, lack);
            unmet++;
        }
        if (unmet > 0) shove = v3_add_scaled(shove, sum, 1 / unmet);
    }
    search.felt.shove = shove;
    return search.felt;
}

vec3s carom_travel_of(const carom_state *state, vec3s origin, const carom_bump *bump) {
    const float dt = state->ledger.settings.timestep;
    if (bump->spot.stick.generation != 0) {
        const uint32_t *ends = state->structures.sticks.items[bump->spot.stick.slot].ends;
        const vec3s a = state->structures.motions.items[ends[0]].velocity;
        return v3_scale(
            v3_add_scaled(a, v3_sub(state->structures.motions.items[ends[1]].velocity, a), bump->spot.along), dt);
    }
    if (bump->body.generation == 0) {
        return v3_scale(state->structures.motions.items[bump->spot.particle.slot].velocity, dt);
    }

    const carom_motion *motion = &state->motions.items[bump->body.slot];
    const vec3s arm = v3_add(v3_sub(v3_sub(origin, motion->position), motion->fine), bump->point);
    return v3_add_scaled(v3_sub(quat_rotate(quat_from_turn(v3_scale(motion->spin, dt)), arm), arm), motion->velocity,
                         dt);
}
