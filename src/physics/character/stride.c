#include "physics/character/stride.h"

#include "physics/character/moves.h"
#include "physics/query/escape.h"

enum { MOST_PACES = 64 };

/* A body that is lighter than this share of a character, and smaller than its radius, is kicked and not climbed. */
static const float trifling_mass = 0.125f;

typedef struct journey {
    carom_walker walker;
    const carom_physique *physique;
    carom_stride *stride;
    vec3s feet;
    float foothold; /* the height at which it touches its ground */
} journey;

static void stand(journey *self, const carom_landing *landing) {
    self->feet = landing->feet;
    self->foothold = landing->ground.point.y;
    self->stride->stance.ground = landing->ground;
    self->stride->stance.standing = true;
}

static float highest_step(const journey *self) {
    return self->foothold + self->physique->step_height + 2 * CAROM_HOVER;
}

static bool is_dynamic(const carom_state *state, const carom_bump *bump) {
    return bump->body.generation == 0 || carom_is(state, bump->body.slot, CAROM_DYNAMIC);
}

static void note_pushes(journey *self, const carom_headway *headway) {
    carom_stride *stride = self->stride;
    for (const carom_bump *wall = headway->walls; wall < headway->walls + headway->wall_count; wall++) {
        bool known = !is_dynamic(&self->walker.world->state, wall);
        for (uint32_t i = 0; i < stride->push_count; i++) {
            known |= carom_body_equal(stride->pushes[i].body, wall->body);
        }
        if (!known && stride->push_count < CAROM_MOST_PUSHES) stride->pushes[stride->push_count++] = *wall;
    }
}

/* ---- On the ground ---- */

static bool is_trifling(const journey *self, const carom_bump *bump) {
    if (bump->body.generation == 0) return false;
    const carom_collider *collider = &self->walker.world->state.colliders.items[bump->body.slot];
    return collider->inverse_mass * trifling_mass * self->physique->mass > 1 &&
           collider->reach < self->physique->radius;
}

/* Up, forwards and down again. True if that gets further than `plain` did, and ends on good ground. */
static bool step_over(journey *self, vec3s travel, const carom_headway *plain) {
    const carom_walker *walker = &self->walker;
    const vec3s up = v3(0, highest_step(self) + CAROM_HOVER - self->feet.y, 0);
    const carom_obstacle ceiling = carom_feel_way(walker, self->feet, up).first;
    const vec3s lifted = v3_add_scaled(self->feet, up, ceiling.found ? ceiling.fraction : 1);
    const carom_headway over = carom_advance_level(walker, lifted, travel);
    if (v3_dot(v3_sub(over.feet, plain->feet), travel) <= 1e-3f * v3_length2(travel)) return false;

    const carom_landing landing =
        carom_descend(walker, over.feet, over.feet.y - self->feet.y + self->physique->step_height, highest_step(self));
    if (!landing.standing || landing.propped || is_trifling(self, &landing.ground)) return false;
    note_pushes(self, &over);
    stand(self, &landing);
    return true;
}

/* No more than half a radius, so that it meets every stair. */
static void pace(journey *self, vec3s travel) {
    const carom_headway plain = carom_advance_level(&self->walker, self->feet, travel);
    if (plain.wall_count > 0 && self->physique->step_height > 0 && step_over(self, travel, &plain)) return;
    note_pushes(self, &plain);

    /* It keeps to the ground down any stair or slope that it could climb. */
    const float upright = self->walker.least_upright;
    const float rise = v3_length(travel) * sqrtf(1 - upright * upright) / upright;
    const float drop = rise + self->physique->step_height;
    const carom_landing landing = carom_descend(&self->walker, plain.feet, drop, highest_step(self) + rise);
    if (landing.standing) {
        stand(self, &landing);
    } else {
        self->feet = plain.feet;
        self->stride->stance.standing = false;
    }
}

static void walk(journey *self, vec3s travel) {
    const int paces = 1 + (int)min_of(2 * v3_length(travel) / self->physique->radius, MOST_PACES - 1);
    for (int done = 0; done < paces; done++) {
        if (!self->stride->stance.standing) {
            const vec3s rest = v3_scale(travel, (float)(paces - done) / (float)paces);
            self->feet = carom_advance_level(&self->walker, self->feet, rest).feet;
            return;
        }
        pace(self, v3_scale(travel, 1 / (float)paces));
    }
}

/* ---- In the air ---- */

static void fall(journey *self, float distance) {
    carom_stance *stance = &self->stride->stance;
    const vec3s from = self->feet;
    const carom_landing landing = carom_descend(
        &self->walker, from, distance, from.y + max_of(self->physique->step_height, 0.3f * self->physique->radius));
    if (landing.standing) {
        stand(self, &landing);
        return;
    }
    self->feet = landing.blocked ? carom_slide(&self->walker, from, v3(0, -distance, 0)) : landing.feet;
    stance->wedged = landing.blocked && from.y - self->feet.y < 0.01f * distance;
    if (stance->wedged) {
        stance->ground = landing.ground;
        stance->flight = v3_zero();
    }
}

static void fly(journey *self, vec3s walked, float dt) {
    carom_stance *stance = &self->stride->stance;
    const vec3s gravity = self->walker.world->state.ledger.settings.gravity;
    const vec3s travel = v3_add_scaled(walked, v3_add_scaled(stance->flight, gravity, dt / 2), dt);
    stance->flight = v3_add_scaled(stance->flight, gravity, dt);

    const carom_headway headway = carom_advance_level(&self->walker, self->feet, v3(travel.x, 0, travel.z));
    note_pushes(self, &headway);
    self->feet = headway.feet;
    for (uint32_t i = 0; i < headway.wall_count; i++) {
        const vec3s normal = v3_unit_or(v3(headway.walls[i].normal.x, 0, headway.walls[i].normal.z), v3_zero());
        stance->flight = v3_add_scaled(stance->flight, normal, -min_of(v3_dot(stance->flight, normal), 0));
    }
    if (travel.y <= 0) {
        fall(self, -travel.y);
        return;
    }
    const float before = self->feet.y;
    self->feet = carom_slide(&self->walker, self->feet, v3(0, travel.y, 0));
    if (self->feet.y - before < 0.5f * travel.y) stance->flight.y = min_of(stance->flight.y, 0);
}

/* ---- Inside something ---- */

static bool is_buried(const journey *self, float depth) {
    return depth > 0.1f * self->physique->radius;
}

/* The shortest way out is barred, or is through the underside of the world. */
static bool is_trapped(const journey *self, const carom_pressure *pressure, vec3s eased, float pace) {
    if (!is_buried(self, pressure->fixed_depth)) return false;
    if (v3_length(eased) < 0.25f * min_of(pressure->fixed_depth, pace)) return true;
    const vec3s abyss = v3(0, -100 * self->physique->height, 0);
    return eased.y < -0.5f * v3_length(eased) && !carom_feel_way(&self->walker, self->feet, abyss).first.found;
}

static carom_exit judge_exit(vec3s way, const void *user) {
    const journey *self = user;
    carom_walker walker = self->walker;
    walker.escaping = true;
    if (carom_feel_pressure(&walker, v3_add(self->feet, way)).fixed_depth > 0) return CAROM_EXIT_NONE;
    return carom_feel_way(&walker, self->feet, way).first.found ? CAROM_EXIT_BARRED : CAROM_EXIT_OPEN;
}

/* Yields to the pressure, or else glides through whatever traps it. True while it does that. */
static bool ease_out(journey *self, const carom_pressure *pressure, float dt) {
    carom_stance *stance = &self->stride->stance;
    const float pace = CAROM_EASING_SPEED * dt;
    if (pressure->fixed_depth <= 0) stance->escape = v3_zero();
    if (v3_is_zero(stance->escape)) {
        const vec3s eased = carom_slide(&self->walker, self->feet, pressure->shove);
        if (is_trapped(self, pressure, v3_sub(eased, self->feet), pace)) {
            stance->escape = carom_find_escape(self->physique->radius / 2, judge_exit, self);
        }
        if (v3_is_zero(stance->escape)) {
            self->feet = eased;
            return false;
        }
    }
    self->feet = v3_add(self->feet, carom_follow_escape(&stance->escape, pace));
    *stance = (carom_stance){.escape = stance->escape};
    return true;
}

/* ---- The whole stride ---- */

/* A series, because libm's cosine differs between machines. The slope that is just the limit counts as gentle. */
static float upright_of(float max_slope) {
    const versors turn = quat_from_turn(v3(max_slope + 1e-3f, 0, 0));
    return max_of(1 - 2 * turn.x * turn.x, 0.02f);
}

static void be_carried(journey *self, vec3s travel) {
    if (v3_is_zero(travel)) return;
    self->walker.riding = true;
    self->feet = carom_slide(&self->walker, self->feet, travel);
    self->walker.riding = false;
}

static void heed_jump(carom_stance *stance, const carom_physique *physique, float dt) {
    if (stance->jump_wish > 0 && (stance->standing || stance->wedged)) {
        stance->flight.y = max_of(stance->flight.y, 0) + physique->jump_speed;
        stance->jump_wish = 0;
        stance->standing = false;
    }
    stance->jump_wish = max_of(stance->jump_wish - dt, 0);
}

/* Makes the points that it touched relative to its feet, and lets its ground carry it. */
static void finish(journey *self, vec3s start, float dt) {
    const carom_state *state = &self->walker.world->state;
    const vec3s origin = state->motions.items[self->walker.character->slot].position;
    carom_stride *stride = self->stride;
    carom_stance *stance = &stride->stance;

    /* Whatever leaves the ground keeps the ground's velocity. */
    const vec3s carried = stance->standing ? carom_travel_of(state, origin, &stance->ground) : v3_zero();
    if (stance->standing) stance->flight = v3_scale(carried, 1 / dt);
    if (!stance->standing && !stance->wedged) stance->ground = (carom_bump){.point = self->feet};
    stance->ground.point = v3_sub(stance->ground.point, self->feet);
    for (uint32_t i = 0; i < stride->push_count; i++) {
        stride->pushes[i].point = v3_sub(stride->pushes[i].point, self->feet);
    }
    stride->walked = v3_sub(self->feet, start);
    be_carried(self, carried);
    stride->moved = v3_sub(self->feet, start);
}

void carom_find_stride(const carom_world *world, const carom_character_state *character, carom_stride *stride) {
    const carom_state *state = &world->state;
    const carom_motion *motion = &state->motions.items[character->slot];
    const float dt = state->ledger.settings.timestep;
    const vec3s start = v3_sub(motion->fine, v3(0, carom_body_height(&character->physique), 0));
    journey self = {
        .walker = {world, character, motion->position, .least_upright = upright_of(character->physique.max_slope)},
        .physique = &character->physique,
        .stride = stride,
        .feet = start,
        .foothold = start.y + character->stance.ground.point.y,
    };
    *stride = (carom_stride){.stance = character->stance, .body_velocity = motion->velocity};
    carom_stance *stance = &stride->stance;

    const carom_pressure pressure = carom_feel_pressure(&self.walker, start);
    if (ease_out(&self, &pressure, dt)) {
        stride->walked = stride->moved = v3_sub(self.feet, start);
        return;
    }
    heed_jump(stance, &character->physique, dt);
    stance->wedged = false;

    if (stance->standing) {
        walk(&self, v3_scale(character->walk, dt));
    } else if (is_buried(&self, pressure.depth) && pressure.shove.y > 0) {
        stance->flight = v3_zero();
        fall(&self, 0);
    } else {
        fly(&self, v3_scale(character->walk, dt), dt);
    }
    finish(&self, start, dt);
}
