/* Fluid that moves with a body or a particle: its added mass. The solver sees only that the thing is harder to move. */
#include "physics/edit/edit.h"

static void entrain_body(carom_state *state, uint32_t slot, float entrained) {
    if (state->records.items[slot].entrained == entrained) return;
    state->records.items[slot].entrained = entrained;
    const carom_mass mass = carom_mass_of(state, slot);
    carom_fit_body(state, slot, &mass);
}

static void entrain_particle(carom_world *world, uint32_t slot, float entrained) {
    carom_particle_record *record = &world->state.structures.particles.items[slot];
    carom_particle_motion *motion = &world->state.structures.motions.items[slot];
    if (record->entrained == entrained || motion->inverse_mass == 0) return;
    record->entrained = entrained;
    motion->inverse_mass = 1 / (record->mass + entrained);
    world->step.structures.layout_stale = true;
}

/* Sleepers keep what they have, as they keep the force that goes with it. */
void carom_commit_entrained(carom_world *world) {
    carom_state *state = &world->state;
    const carom_field_store *field = &world->step.field;
    if (state->ledger.force_count == 0) return;
    for (size_t i = 0; i < state->awake.count; i++) {
        const uint32_t slot = state->awake.items[i];
        entrain_body(state, slot, field->next_entrained.items[field->index_of.items[slot]]);
    }
    const carom_structure_step *structures = &world->step.structures;
    for (size_t i = 0; structures->any_awake && i < structures->members.count; i++) {
        const uint32_t slot = structures->members.items[i];
        entrain_particle(world, slot, field->next_entrained.items[field->index_of_particle.items[slot]]);
    }
}

void carom_shed_entrained(carom_world *world) {
    carom_state *state = &world->state;
    for (uint32_t slot = 0; slot < state->flags.count; slot++) {
        if (carom_is(state, slot, CAROM_LIVE)) entrain_body(state, slot, 0);
    }
    for (uint32_t slot = 0; slot < state->structures.motions.count; slot++) {
        if (state->structures.motions.items[slot].live) entrain_particle(world, slot, 0);
    }
}
