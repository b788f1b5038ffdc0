/* Making, reading and changing characters. */
#include "physics/edit/edit.h"
#include "physics/character/crowd.h"

static const float jump_patience = 0.1f; /* s */

carom_physique carom_default_physique(void) {
    return (carom_physique){
        .height = 1.8f,
        .radius = 0.3f,
        .step_height = 0.3f,
        .max_slope = 0.785f,
        .mass = 80,
        .strength = 500,
        .jump_speed = 4.5f,
    };
}

static bool check_physique(const char *what, const carom_physique *physique, carom_error *error) {
    const bool sound = carom_check_positive(what, "height", physique->height, error) &&
                       carom_check_positive(what, "radius", physique->radius, error) &&
                       carom_check_not_negative(what, "step_height", physique->step_height, error) &&
                       carom_check_not_negative(what, "max_slope", physique->max_slope, error) &&
                       carom_check_positive(what, "mass", physique->mass, error) &&
                       carom_check_not_negative(what, "strength", physique->strength, error) &&
                       carom_check_not_negative(what, "jump_speed", physique->jump_speed, error);
    if (sound && physique->height < 2 * physique->radius) {
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "%s: height is %g; it must be at least twice the radius, which is %g", what,
                          (double)physique->height, (double)physique->radius);
    }
    if (sound && physique->max_slope >= CAROM_PI / 2) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: max_slope is %g; it is in radians, and must be below 1.57",
                          what, (double)physique->max_slope);
    }
    return sound;
}

static carom_shape *shape_for(const carom_world *world, const carom_physique *physique, carom_error *error) {
    const float clearance = carom_body_clearance(physique);
    const carom_shape_desc desc = {
        .type = CAROM_SHAPE_CAPSULE,
        .radius = physique->radius - clearance,
        .height = max_of(physique->height - 2 * physique->radius, 0.01f * clearance),
        .allocator = &world->heap.allocator,
    };
    return carom_shape_create(&desc, error);
}

static carom_pose pose_for(const carom_physique *physique, vec3s feet) {
    return (carom_pose){v3_add(feet, v3(0, carom_body_height(physique), 0)), quat_identity()};
}

/* Its body is put where its feet read back to the bit. */
static void refine_position(carom_world *world, const carom_character_state *character, vec3s feet) {
    carom_motion *motion = &world->state.motions.items[character->slot];
    motion->fine.y = (float)((double)feet.y + carom_body_height(&character->physique) - motion->position.y);
    carom_mirror(world, character->slot);
}

static vec3s feet_of(const carom_state *state, const carom_character_state *character) {
    const carom_motion *motion = &state->motions.items[character->slot];
    const double height = (double)motion->position.y - carom_body_height(&character->physique) + motion->fine.y;
    return v3(motion->position.x, (float)height, motion->position.z);
}

static void set_walk(carom_character_state *character, vec3s walk) {
    character->walk = v3(walk.x, 0, walk.z);
}

carom_body carom_character_create(carom_world *world, const carom_character_desc *desc, carom_error *error) {
    carom_state *state = &world->state;
    const carom_physique physique = desc->physique ? *desc->physique : carom_default_physique();
    const carom_mention what = carom_mention_named("character", desc->name, (uint32_t)state->characters.count);
    if (!check_physique(what.text, &physique, error) ||
        !carom_check_vector(what.text, "position", desc->position, error) ||
        !carom_check_vector(what.text, "walk", desc->walk, error) ||
        !carom_check_vector(what.text, "flight", desc->flight, error)) {
        return (carom_body){0};
    }
    if (!carom_reserve_more(&world->heap, &state->characters, 1)) {
        carom_fail_memory(error, "adding a character");
        return (carom_body){0};
    }
    const carom_body_desc body_desc = {
        .shape = shape_for(world, &physique, error),
        .type = CAROM_BODY_KINEMATIC,
        .name = desc->name,
        .position = pose_for(&physique, desc->position).position,
        .material = &(carom_material){0},
        .filter = desc->filter,
        .user = desc->user,
    };
    const carom_body body = body_desc.shape ? carom_body_create(world, &body_desc, error) : (carom_body){0};
    carom_shape_release(body_desc.shape);
    if (body.generation == 0) return body;

    carom_character_state character = {.slot = body.slot, .physique = physique, .stance.flight = desc->flight};
    set_walk(&character, desc->walk);
    refine_position(world, &character, desc->position);
    carom_append(&state->characters, character);
    state->records.items[body.slot].character = (uint32_t)state->characters.count;
    return body;
}

void carom_forget_character(carom_state *state, uint32_t slot) {
    const uint32_t number = state->records.items[slot].character;
    if (number == 0) return;
    state->records.items[slot].character = 0;
    for (size_t i = number; i < state->characters.count; i++) {
        state->characters.items[i - 1] = state->characters.items[i];
        state->records.items[state->characters.items[i].slot].character--;
    }
    state->characters.count--;
}

bool carom_character_exists(const carom_world *world, carom_body character) {
    return carom_body_exists(world, character) && carom_character_in(&world->state, character.slot);
}

size_t carom_character_count(const carom_world *world) {
    return world->state.characters.count;
}

carom_body carom_character_next(const carom_world *world, carom_body character) {
    const carom_state *state = &world->state;
    const bool starting = character.generation == 0;
    if (!starting && !carom_character_exists(world, character)) return (carom_body){0};

    /* Records count from 1, so the number of one character is the index of the next. */
    const size_t index = starting ? 0 : state->records.items[character.slot].character;
    return index < state->characters.count ? carom_handle_of(state, state->characters.items[index].slot)
                                           : (carom_body){0};
}

static carom_character_state *find(const carom_world *world, carom_body body, carom_error *error) {
    if (!carom_check_body(world, body, error)) return NULL;
    carom_character_state *character = carom_character_in(&world->state, body.slot);
    if (!character) {
        carom_set_error(error, CAROM_ERROR_INVALID, "%s is not a character",
                        carom_mention_of(&world->state, body.slot).text);
    }
    return character;
}

static carom_character_state *find_for(const carom_world *world, carom_body body, const char *field, vec3s value,
                                       carom_error *error) {
    carom_character_state *character = find(world, body, error);
    if (!character || carom_check_vector("", field, value, NULL)) return character;
    carom_check_vector(carom_mention_of(&world->state, body.slot).text, field, value, error);
    return NULL;
}

bool carom_character_get(const carom_world *world, carom_body character, carom_character_info *info,
                         carom_error *error) {
    const carom_character_state *own = find(world, character, error);
    if (!own) return false;
    const carom_stance *stance = &own->stance;
    const vec3s feet = feet_of(&world->state, own);
    const bool grounded = stance->standing || stance->wedged;
    *info = (carom_character_info){
        .physique = own->physique,
        .position = feet,
        .velocity = world->state.motions.items[own->slot].velocity,
        .walk = own->walk,
        .flight = stance->flight,
        .jumping = stance->jump_wish > 0,
        .grounded = grounded,
        .ground = stance->ground.body,
        .spot = stance->ground.spot,
        .point = grounded ? v3_add(feet, stance->ground.point) : v3_zero(),
        .normal = stance->ground.normal,
    };
    return true;
}

bool carom_character_set_walk(carom_world *world, carom_body character, vec3s walk, carom_error *error) {
    carom_character_state *own = find_for(world, character, "walk", walk, error);
    if (own) set_walk(own, walk);
    return own != NULL;
}

bool carom_character_set_position(carom_world *world, carom_body character, vec3s feet, carom_error *error) {
    carom_character_state *own = find_for(world, character, "position", feet, error);
    if (!own || !carom_body_set_pose(world, character, pose_for(&own->physique, feet), error)) return false;
    refine_position(world, own, feet);
    own->stance = (carom_stance){0};
    return true;
}

bool carom_character_set_physique(carom_world *world, carom_body character, carom_physique physique,
                                  carom_error *error) {
    carom_character_state *own = find(world, character, error);
    if (!own || !check_physique(carom_mention_of(&world->state, own->slot).text, &physique, error)) return false;
    const vec3s feet = feet_of(&world->state, own);
    if (physique.height != own->physique.height || physique.radius != own->physique.radius) {
        carom_shape *shape = shape_for(world, &physique, error);
        const bool reshaped = shape && carom_body_set_shape(world, character, shape, error);
        carom_shape_release(shape);
        if (!reshaped) return false;
        carom_place_body(&world->state, own->slot, pose_for(&physique, feet));
        carom_refresh_body(world, own->slot);
        own->physique = physique;
        refine_position(world, own, feet);
    }
    own->physique = physique;
    return true;
}

bool carom_character_set_flight(carom_world *world, carom_body character, vec3s flight, carom_error *error) {
    carom_character_state *own = find_for(world, character, "flight", flight, error);
    if (own) own->stance = (carom_stance){.flight = flight};
    return own != NULL;
}

bool carom_character_jump(carom_world *world, carom_body character, carom_error *error) {
    carom_character_state *own = find(world, character, error);
    if (own) own->stance.jump_wish = jump_patience;
    return own != NULL;
}
