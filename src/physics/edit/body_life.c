/* Making and removing bodies. */
#include <string.h>

#include "physics/character/crowd.h"
#include "physics/edit/edit.h"
#include "physics/vehicle/fleet.h"

carom_body_type carom_type_of(const carom_state *state, uint32_t slot) {
    if (carom_is(state, slot, CAROM_DYNAMIC)) return CAROM_BODY_DYNAMIC;
    return carom_is(state, slot, CAROM_KINEMATIC) ? CAROM_BODY_KINEMATIC : CAROM_BODY_STATIC;
}

void carom_set_type(carom_state *state, uint32_t slot, carom_body_type type) {
    state->ledger.kinematic_count -= carom_is(state, slot, CAROM_KINEMATIC);
    state->ledger.kinematic_count += type == CAROM_BODY_KINEMATIC;
    carom_set_flags(state, slot, CAROM_DYNAMIC, type == CAROM_BODY_DYNAMIC);
    carom_set_flags(state, slot, CAROM_KINEMATIC, type == CAROM_BODY_KINEMATIC);
    if (type != CAROM_BODY_DYNAMIC) state->records.items[slot].island = CAROM_NONE;
}

static carom_mass mass_of(const carom_body_desc *desc) {
    if (desc->distribution) return *desc->distribution;
    if (desc->mass > 0) return carom_mass_scaled(carom_shape_mass(desc->shape, 1), desc->mass);
    return carom_shape_mass(desc->shape, desc->density > 0 ? desc->density : CAROM_DEFAULT_DENSITY);
}

static bool check_desc(const carom_body_desc *desc, const char *what, carom_error *error) {
    const bool sound = carom_check_type(what, desc->type, desc->shape, error) &&
                       carom_check_pose(what, (carom_pose){desc->position, desc->rotation}, error) &&
                       carom_check_velocity(what, desc->type, desc->velocity, desc->angular_velocity, error) &&
                       carom_check_not_negative(what, "mass", desc->mass, error) &&
                       carom_check_not_negative(what, "density", desc->density, error) &&
                       carom_check_finite(what, "charge", desc->charge, error) &&
                       carom_check_damping(what, desc->damping, error) &&
                       (!desc->material || carom_check_material(what, *desc->material, error));
    if (!sound) return false;
    const carom_mass mass = mass_of(desc);
    return (desc->type != CAROM_BODY_DYNAMIC && !desc->distribution) || carom_check_mass(what, &mass, error);
}

/* The flags come last, so that a failure leaves them no room that the other arrays lack. */
static bool reserve_slots(carom_world *world, size_t slots) {
    carom_heap *heap = &world->heap;
    carom_state *state = &world->state;
    carom_draft *next = &world->step.next;
    return slots < CAROM_NONE / CAROM_TREE_WIDTH && carom_reserve_exactly(heap, &state->motions, slots) &&
           carom_reserve_exactly(heap, &state->travels, slots) &&
           carom_reserve_exactly(heap, &state->colliders, slots) &&
           carom_reserve_exactly(heap, &state->dynamics, slots) &&
           carom_reserve_exactly(heap, &state->records, slots) && carom_reserve_exactly(heap, &next->motions, slots) &&
           carom_reserve_exactly(heap, &next->travels, slots) && carom_reserve_exactly(heap, &state->flags, slots);
}

bool carom_world_reserve(carom_world *world, size_t bodies, size_t joints, carom_error *error) {
    const bool reserved =
        reserve_slots(world, bodies) && carom_reserve_exactly(&world->heap, &world->state.joints, joints);
    return reserved || carom_fail_memory(error, "making room for bodies and joints");
}

/* The flags grow as any array does, and the others follow them. */
static bool reserve_slot(carom_world *world) {
    carom_bytes *flags = &world->state.flags;
    if (world->state.free_slots.count > 0) return true;
    return carom_reserve_more(&world->heap, flags, 1) && reserve_slots(world, flags->capacity);
}

static uint32_t next_slot(const carom_state *state) {
    return state->free_slots.count > 0 ? state->free_slots.items[state->free_slots.count - 1]
                                       : (uint32_t)state->flags.count;
}

static uint32_t take_slot(carom_world *world) {
    carom_state *state = &world->state;
    const uint32_t slot = next_slot(state);
    if (state->free_slots.count > 0) {
        state->free_slots.count--;
        return slot;
    }
    carom_append(&state->flags, 0);
    carom_append(&state->records, (carom_body_record){0});
    carom_append(&state->colliders, (carom_collider){0});
    state->motions.count = state->travels.count = state->dynamics.count = slot + 1;
    world->step.next.motions.count = world->step.next.travels.count = slot + 1;
    return slot;
}

static uint32_t copy_name(carom_names *names, const char *name) {
    const size_t size = strlen(name) + 1;
    memcpy(&names->items[names->count], name, size);
    names->count += size;
    return (uint32_t)(names->count - size);
}

/* Stores a name, leaving behind those of removed bodies whenever the array has to grow. The name may be another
 * body's, so the old array goes last. */
static bool store_name(carom_world *world, const char *name, uint32_t *offset) {
    carom_state *state = &world->state;
    const size_t size = strlen(name) + 1;
    if (state->names.count + size <= state->names.capacity) {
        *offset = copy_name(&state->names, name);
        return true;
    }
    carom_names kept = {0};
    const size_t needed = state->names.count - state->ledger.unused_name_bytes + size;
    if (!carom_reserve(&world->heap, &kept, 2 * needed + state->flags.count)) return false;
    for (uint32_t slot = 0; slot < state->flags.count; slot++) {
        uint32_t *own = &state->records.items[slot].name;
        if (*own != CAROM_NONE) *own = copy_name(&kept, &state->names.items[*own]);
    }
    *offset = copy_name(&kept, name);
    carom_free(&world->heap, &state->names);
    state->names = kept;
    state->ledger.unused_name_bytes = 0;
    return true;
}

static void fill_slot(carom_state *state, uint32_t slot, const carom_body_desc *desc, uint32_t name) {
    static const carom_material plain = {.friction = CAROM_DEFAULT_FRICTION};
    static const carom_filter meets_all = {.layers = 1, .mask = CAROM_ALL_LAYERS};
    const uint32_t generation = carom_next_generation(state->colliders.items[slot].generation);
    state->records.items[slot] = (carom_body_record){
        .user = desc->user,
        .created_at = (uint32_t)state->ledger.steps,
        .name = name,
        .island = CAROM_NONE,
        .first_joint = CAROM_NONE,
        .charge = desc->charge,
    };
    state->colliders.items[slot] = (carom_collider){
        .shape = carom_shape_retain(desc->shape),
        .material = desc->material ? *desc->material : plain,
        .filter = desc->filter ? *desc->filter : meets_all,
        .generation = generation,
    };
    state->dynamics.items[slot] = (carom_dynamics){.damping = desc->damping};
    state->motions.items[slot] = (carom_motion){.velocity = desc->velocity, .spin = desc->angular_velocity};
    state->travels.items[slot] = (carom_travel){.box = aabb_empty()};
    carom_set_flags(state, slot, CAROM_LIVE, true);
    carom_set_flags(state, slot, CAROM_SENSOR, desc->sensor);
    carom_set_type(state, slot, desc->type);
    carom_place_body(state, slot, (carom_pose){desc->position, desc->rotation});
    const carom_mass mass = mass_of(desc);
    carom_fit_body(state, slot, &mass);
}

carom_body carom_body_create(carom_world *world, const carom_body_desc *desc, carom_error *error) {
    carom_state *state = &world->state;
    const carom_body none = {0};
    if (!check_desc(desc, carom_mention_body(desc->name, next_slot(state)).text, error) ||
        !carom_reserve_edit(world, error)) {
        return none;
    }
    uint32_t name = CAROM_NONE;
    if (!reserve_slot(world) || (desc->name && desc->name[0] != '\0' && !store_name(world, desc->name, &name))) {
        carom_fail_memory(error, "adding a body");
        return none;
    }
    const uint32_t slot = take_slot(world);
    fill_slot(state, slot, desc, name);
    state->ledger.body_count++;
    carom_disturb(world, slot);
    carom_refresh_body(world, slot);
    return carom_handle_of(state, slot);
}

bool carom_body_remove(carom_world *world, carom_body body, carom_error *error) {
    if (!carom_check_body(world, body, error) || !carom_reserve_edit(world, error)) return false;
    carom_state *state = &world->state;
    const uint32_t slot = body.slot;
    carom_body_record *record = &state->records.items[slot];
    carom_disturb(world, slot);
    while (record->first_joint != CAROM_NONE) {
        carom_unlink_joint(world, record->first_joint);
    }
    carom_forget_vehicle(state, slot);
    carom_forget_character(state, slot);
    carom_tree_remove(carom_tree_of(world, slot), slot);
    carom_shape_release(state->colliders.items[slot].shape);
    state->colliders.items[slot].shape = NULL;
    if (record->name != CAROM_NONE) state->ledger.unused_name_bytes += strlen(&state->names.items[record->name]) + 1;
    record->name = CAROM_NONE;

    state->ledger.roster_stale |= carom_is(state, slot, CAROM_AWAKE);
    carom_set_type(state, slot, CAROM_BODY_STATIC);
    carom_set_flags(state, slot, CAROM_LIVE | CAROM_AWAKE, false);
    state->ledger.body_count--;

    /* Pairs may name it until the next step has ended them. */
    carom_indices *list = record->created_at == (uint32_t)state->ledger.steps ? &state->free_slots : &state->retired;
    carom_append(list, slot);
    return true;
}
