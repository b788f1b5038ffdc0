/* Adding and removing force generators. */
#include <string.h>

#include "physics/edit/edit.h"

static const carom_force_state *find(const carom_world *world, carom_force force) {
    if (force.slot >= world->state.forces.count) return NULL;
    const carom_force_state *found = &world->state.forces.items[force.slot];
    return found->type && found->generation == force.generation ? found : NULL;
}

static bool check_handle(const carom_world *world, carom_force force, carom_error *error) {
    return find(world, force) || carom_fail_stale("force", force.slot, force.generation, error);
}

static bool check_parameters(const carom_force_type *type, const void *parameters, carom_error *error) {
    if (!type || !type->apply) return carom_fail(error, CAROM_ERROR_INVALID, "force: its type has no apply function");
    const char *name = type->name ? type->name : "unnamed";
    if (type->parameters_size > CAROM_FORCE_MAX_PARAMETERS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s force: its parameters take %zu bytes; at most %d fit", name,
                          type->parameters_size, CAROM_FORCE_MAX_PARAMETERS);
    }
    if (type->parameters_size > 0 && !parameters) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s force: its parameters are missing", name);
    }
    const char *fault = type->check ? type->check(parameters) : NULL;
    return !fault || carom_fail(error, CAROM_ERROR_INVALID, "%s force: %s", name, fault);
}

static void store_parameters(carom_force_state *force, const void *parameters) {
    if (force->type->parameters_size > 0) memmove(force->parameters, parameters, force->type->parameters_size);
}

/* While there are no generators, nothing keeps these up to date. */
static void forget_field_forces(carom_state *state) {
    for (size_t slot = 0; slot < state->records.count; slot++) {
        state->records.items[slot].field_force = v3_zero();
    }
    for (size_t slot = 0; slot < state->structures.particles.count; slot++) {
        state->structures.particles.items[slot].field_force = v3_zero();
    }
}

carom_force carom_force_create(carom_world *world, const carom_force_type *type, const void *parameters,
                               carom_error *error) {
    carom_state *state = &world->state;
    if (!check_parameters(type, parameters, error) || !carom_reserve_edit(world, error)) return (carom_force){0};
    carom_force_state force = {.type = type};
    store_parameters(&force, parameters);

    uint32_t slot = 0;
    while (slot < state->forces.count && state->forces.items[slot].type) {
        slot++;
    }
    if (slot == state->forces.count && !carom_add_item(&world->heap, &state->forces, (carom_force_state){0})) {
        carom_fail_memory(error, "adding a force");
        return (carom_force){0};
    }
    force.generation = carom_next_generation(state->forces.items[slot].generation);
    state->forces.items[slot] = force;
    if (state->ledger.force_count++ == 0) forget_field_forces(state);

    /* A passing force, such as a bomb, wakes only what it comes to reach. */
    if (!type->age) carom_wake_all(world);
    return (carom_force){slot, force.generation};
}

bool carom_force_remove(carom_world *world, carom_force force, carom_error *error) {
    if (!check_handle(world, force, error) || !carom_reserve_edit(world, error)) return false;
    world->state.forces.items[force.slot].type = NULL;
    if (--world->state.ledger.force_count == 0) carom_shed_entrained(world);
    carom_wake_all(world);
    return true;
}

/* The next step wakes the bodies on which this makes a difference. */
bool carom_force_set_parameters(carom_world *world, carom_force force, const void *parameters, carom_error *error) {
    if (!check_handle(world, force, error)) return false;
    carom_force_state *found = &world->state.forces.items[force.slot];
    if (!check_parameters(found->type, parameters, error)) return false;
    store_parameters(found, parameters);
    return true;
}

bool carom_force_exists(const carom_world *world, carom_force force) {
    return find(world, force) != NULL;
}

size_t carom_force_count(const carom_world *world) {
    return world->state.ledger.force_count;
}

carom_force carom_force_next(const carom_world *world, carom_force force) {
    const carom_state *state = &world->state;
    for (size_t slot = force.generation == 0 ? 0 : (size_t)force.slot + 1; slot < state->forces.count; slot++) {
        if (state->forces.items[slot].type) return (carom_force){(uint32_t)slot, state->forces.items[slot].generation};
    }
    return (carom_force){0};
}

const carom_force_type *carom_force_type_of(const carom_world *world, carom_force force) {
    const carom_force_state *found = find(world, force);
    return found ? found->type : NULL;
}

const void *carom_force_parameters(const carom_world *world, carom_force force) {
    const carom_force_state *found = find(world, force);
    return found ? found->parameters : NULL;
}
