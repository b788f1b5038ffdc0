/* The characters' part in a step. */
#include "physics/character/crowd.h"

#include "physics/character/stride.h"
#include "physics/character/surroundings.h"
#include "physics/edit/edit.h"

enum { CHARACTERS_PER_RUN = 16 };

/* It puts its weight down as it finds that the ground holds: first what would give that alone this acceleration, and
 * then this many times as much in each second. Its whole weight at once would fire a light plank away. */
static const float first_acceleration = 30;
static const float load_growth = 60;

/* It shifts its weight from one foot to the other over this many seconds. Between two planks it stands on the higher,
 * which its whole weight would at once make the lower. */
static const float shifting_time = 0.3f;

static void find_strides(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_world *world = context;
    for (size_t i = begin; i < end; i++) {
        carom_find_stride(world, &world->state.characters.items[i], &world->step.next.strides.items[i]);
    }
}

/* Zero for what cannot be moved. */
static float mass_of(const carom_state *state, const carom_bump *bump) {
    if (bump->spot.particle.generation != 0) return state->structures.particles.items[bump->spot.particle.slot].mass;
    if (bump->body.generation == 0 || !carom_is(state, bump->body.slot, CAROM_DYNAMIC)) return 0;
    return state->records.items[bump->body.slot].mass;
}

static void press(carom_world *world, const carom_bump *bump, vec3s point, vec3s force) {
    carom_stick_info stick;
    if (carom_stick_get(world, bump->spot.stick, &stick, NULL)) {
        carom_particle_add_force(world, stick.desc.a, v3_scale(force, 1 - bump->spot.along), NULL);
        carom_particle_add_force(world, stick.desc.b, v3_scale(force, bump->spot.along), NULL);
    } else if (bump->body.generation == 0) {
        carom_particle_add_force(world, bump->spot.particle, force, NULL);
    } else {
        carom_body_add_force(world, bump->body, force, &point, NULL);
    }
}

static bool is_same_ground(const carom_bump *a, const carom_bump *b) {
    if (!carom_body_equal(a->body, b->body) || !carom_stick_equal(a->spot.stick, b->spot.stick)) return false;
    return a->spot.stick.generation != 0 || carom_particle_equal(a->spot.particle, b->spot.particle);
}

/* What it stood on becomes its back ground, unless that is what it has stepped back onto. */
static void change_feet(const carom_stance *before, carom_stance *stance) {
    if (is_same_ground(&before->ground, &stance->ground)) return;
    stance->load = is_same_ground(&before->back_ground, &stance->ground) ? before->back_load : 0;
    stance->back_load = before->load;
    stance->back_ground = before->ground;
}

static bool can_reach_back(const carom_world *world, const carom_physique *physique, const carom_stance *stance) {
    const carom_bump *back = &stance->back_ground;
    const bool exists = carom_body_exists(world, back->body) || carom_particle_exists(world, back->spot.particle);
    return exists && stance->standing && v3_length(back->point) < 2 * physique->radius;
}

static void weigh(const carom_world *world, const carom_character_state *character, carom_stride *stride) {
    const carom_state *state = &world->state;
    const float dt = state->ledger.settings.timestep;
    const float weight = character->physique.mass * v3_length(state->ledger.settings.gravity);
    carom_stance *stance = &stride->stance;
    change_feet(&character->stance, stance);
    stance->back_ground.point = v3_sub(stance->back_ground.point, stride->walked);
    stance->back_load = max_of(stance->back_load - weight * dt / shifting_time, 0);
    if (!can_reach_back(world, &character->physique, stance)) stance->back_load = 0;

    const float mass = mass_of(state, &stance->ground);
    const float dared = mass * first_acceleration + stance->load * (1 + load_growth * dt);
    stance->load = mass > 0 ? min_of(dared, max_of(weight - stance->back_load, 0)) : 0;

    /* Light ground that springs up has not the momentum to throw it. */
    if (stance->standing && mass > 0 && stance->flight.y > 0) {
        stance->flight.y *= min_of(mass / character->physique.mass, 1);
    }
}

/* With the force that would slide the thing along at its own pace, as far as its strength goes. */
static void push(carom_world *world, const carom_character_state *character, vec3s feet, const carom_bump *bump) {
    const carom_state *state = &world->state;
    const float dt = state->ledger.settings.timestep;
    const vec3s direction = v3_unit_or(v3(-bump->normal.x, 0, -bump->normal.z), v3_zero());
    const float lag = v3_dot(direction, v3_add_scaled(character->walk, carom_travel_of(state, feet, bump), -1 / dt));
    const float friction = bump->body.generation != 0 ? state->colliders.items[bump->body.slot].material.friction : 0;
    const float acceleration = lag / dt + friction * v3_length(state->ledger.settings.gravity);
    const float force = min_of(mass_of(state, bump) * acceleration, character->physique.strength);
    vec3s point = v3_add(feet, bump->point);

    /* A body is pushed at the height of its centre, so that it slides and does not topple. */
    if (bump->body.generation != 0) point.y = state->motions.items[bump->body.slot].position.y;
    if (force > 0) press(world, bump, point, v3_scale(direction, force));
}

static void give_forces(carom_world *world, carom_character_state *character, const carom_stride *stride) {
    const carom_state *state = &world->state;
    if (character->pushed_in == state->ledger.steps + 1) return;
    character->pushed_in = state->ledger.steps + 1;
    const vec3s center = v3_add(state->motions.items[character->slot].position, stride->walked);
    const vec3s feet = v3_sub(center, v3(0, carom_body_height(&character->physique), 0));
    for (uint32_t i = 0; i < stride->push_count; i++) {
        push(world, character, feet, &stride->pushes[i]);
    }
    const carom_stance *stance = &stride->stance;
    const vec3s down = v3_unit_or(state->ledger.settings.gravity, v3_zero());
    if (stance->load > 0) {
        press(world, &stance->ground, v3_add(feet, stance->ground.point), v3_scale(down, stance->load));
    }
    if (stance->back_load > 0) {
        press(world, &stance->back_ground, v3_add(feet, stance->back_ground.point), v3_scale(down, stance->back_load));
    }
}

static void set_body_velocity(carom_world *world, uint32_t slot, vec3s velocity) {
    carom_motion *motion = &world->state.motions.items[slot];
    if (v3_is_zero(v3_sub(velocity, motion->velocity))) return;
    motion->velocity = velocity;
    carom_refresh_body(world, slot);
}

/* So that none of the edits can fail. A body may start or stop, and do the opposite if the step is abandoned. */
static bool reserve_edits(carom_world *world, size_t characters) {
    carom_heap *heap = &world->heap;
    carom_state *state = &world->state;
    const size_t slots = state->flags.count + 1;
    return carom_reserve_edit(world, NULL) && carom_reserve_more(heap, &state->awake, characters + 1) &&
           carom_reserve_more(heap, &state->pushed, (CAROM_MOST_PUSHES + 1) * characters + 1) &&
           carom_tree_reserve(heap, &world->moving, characters + 1, slots) &&
           carom_tree_reserve(heap, &world->still, characters + 1, slots);
}

bool carom_plan_strides(carom_world *world) {
    carom_state *state = &world->state;
    const size_t count = state->characters.count;
    world->step.next.strides.count = 0;
    if (count == 0) return true;
    if (!reserve_edits(world, count) || !carom_renew(&world->heap, &world->step.next.strides, count)) return false;
    carom_pool_run(world->step.pool, count, CHARACTERS_PER_RUN, find_strides, world);
    for (size_t i = 0; i < count; i++) {
        carom_character_state *character = &state->characters.items[i];
        carom_stride *stride = &world->step.next.strides.items[i];
        weigh(world, character, stride);
        give_forces(world, character, stride);
        set_body_velocity(world, character->slot, v3_scale(stride->moved, 1 / state->ledger.settings.timestep));
    }
    return true;
}

void carom_commit_strides(carom_world *world) {
    for (size_t i = 0; i < world->step.next.strides.count; i++) {
        world->state.characters.items[i].stance = world->step.next.strides.items[i].stance;
    }
}

void carom_abandon_strides(carom_world *world) {
    for (size_t i = 0; i < world->step.next.strides.count; i++) {
        set_body_velocity(world, world->state.characters.items[i].slot,
                          world->step.next.strides.items[i].body_velocity);
    }
}
