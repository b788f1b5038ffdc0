/* Listing the bodies and particles for the force generators. */
#include <carom/integrator.h>

#include "physics/solver/substeps.h"
#include "physics/world.h"

void carom_field_free(carom_heap *heap, carom_field_store *field) {
    carom_free(heap, &field->bodies);
    carom_free(heap, &field->bulks);
    carom_free(heap, &field->particles);
    carom_free(heap, &field->positions);
    carom_free(heap, &field->velocities);
    carom_free(heap, &field->forces);
    carom_free(heap, &field->torques);
    carom_free(heap, &field->held_forces);
    carom_free(heap, &field->masses);
    carom_free(heap, &field->charges);
    carom_free(heap, &field->radii);
    carom_free(heap, &field->entrained);
    carom_free(heap, &field->next_entrained);
    carom_free(heap, &field->charged);
    carom_free(heap, &field->cage_of);
    carom_free(heap, &field->index_of);
    carom_free(heap, &field->index_of_particle);
    carom_free(heap, &field->forces_by_slot);
    carom_free(heap, &field->torques_by_slot);
    carom_free(heap, &field->particle_forces);
}

static bool make_room(carom_field_store *field, const carom_state *now, carom_heap *heap) {
    const size_t bodies = now->ledger.body_count, body_slots = now->flags.count;
    const size_t particle_slots = now->structures.motions.count;
    const size_t most = bodies + particle_slots;
    return carom_renew(heap, &field->bodies, bodies) && carom_renew(heap, &field->bulks, bodies) &&
           carom_renew(heap, &field->torques, bodies) && carom_renew(heap, &field->held_forces, bodies) &&
           carom_renew(heap, &field->particles, particle_slots) && carom_renew(heap, &field->positions, most) &&
           carom_renew(heap, &field->velocities, most) && carom_renew(heap, &field->forces, most) &&
           carom_renew(heap, &field->masses, most) && carom_renew(heap, &field->charges, most) &&
           carom_renew(heap, &field->radii, most) && carom_renew(heap, &field->charged, most) &&
           carom_renew(heap, &field->entrained, most) && carom_renew(heap, &field->next_entrained, most) &&
           carom_renew(heap, &field->cage_of, most) && carom_renew(heap, &field->index_of, body_slots) &&
           carom_renew(heap, &field->forces_by_slot, body_slots) &&
           carom_renew(heap, &field->torques_by_slot, body_slots) &&
           carom_renew(heap, &field->index_of_particle, particle_slots) &&
           carom_renew(heap, &field->particle_forces, particle_slots);
}

/* A force that is held through n semi-implicit substeps keeps energy if it is found this far into the step. Found at
 * the start, it would wind up whatever oscillates. The count is a guess, from what the last step needed. */
static float lead_time(const carom_settings *settings, uint32_t substeps) {
    return settings->timestep * (1 - 1 / (float)substeps) / 2;
}

static float body_lead_time(const carom_settings *settings, const carom_travel *travel) {
    if (travel->substeps == 0 && settings->integrator != &carom_semi_implicit_euler) return settings->timestep / 2;
    return lead_time(settings, settings->substeps > 0 ? settings->substeps : carom_round_substeps(travel->substeps));
}

static void gather_body(carom_field_store *field, const carom_state *now, uint32_t slot) {
    const uint32_t index = (uint32_t)field->bodies.count;
    const carom_body_record *record = &now->records.items[slot];
    const carom_collider *collider = &now->colliders.items[slot];
    const carom_motion *motion = &now->motions.items[slot];
    const float lead = body_lead_time(&now->ledger.settings, &now->travels.items[slot]);
    carom_append(&field->bodies, carom_handle_of(now, slot));
    field->index_of.items[slot] = index;
    field->positions.items[index] = v3_add_scaled(motion->position, motion->velocity, lead);
    field->velocities.items[index] = motion->velocity;
    field->masses.items[index] = carom_is(now, slot, CAROM_DYNAMIC) ? record->mass : 0;
    field->entrained.items[index] = record->entrained;
    field->cage_of.items[index] = CAROM_NONE;
    field->charges.items[index] = record->charge;
    field->radii.items[index] = collider->reach;
    field->bulks.items[index] = (carom_bulk){
        .shape = collider->shape,
        .center = collider->center,
        .rotation = quat_mul(quat_from_turn(v3_scale(motion->spin, lead)), motion->rotation),
        .angular_velocity = motion->spin,
        .inertia = record->inertia,
    };
    if (record->charge != 0) carom_append(&field->charged, index);
}

static void gather_particle(carom_field_store *field, const carom_state *now, uint32_t slot) {
    const uint32_t index = (uint32_t)(field->bodies.count + field->particles.count);
    const carom_particle_record *record = &now->structures.particles.items[slot];
    const carom_particle_motion *motion = &now->structures.motions.items[slot];
    const carom_settings *settings = &now->ledger.settings;
    const float lead = lead_time(settings, carom_round_substeps(max_of(motion->substeps, (float)settings->substeps)));
    carom_append(&field->particles, carom_particle_at(&now->structures, slot));
    field->index_of_particle.items[slot] = index;
    field->positions.items[index] = v3_add_scaled(motion->position, motion->velocity, lead);
    field->velocities.items[index] = motion->velocity;
    field->masses.items[index] = motion->inverse_mass > 0 ? record->mass : 0;
    field->entrained.items[index] = record->entrained;
    field->cage_of.items[index] = CAROM_NONE;
    field->charges.items[index] = record->charge;
    field->radii.items[index] = motion->radius;
    if (record->charge != 0) carom_append(&field->charged, index);
}

static void gather_cage(carom_field_store *field, const carom_structure_state *state, uint32_t slot) {
    const carom_cage_state *cage = &state->cages.items[slot];
    if (!cage->live || !carom_cage_is_whole(state, cage)) return;
    for (int i = 0; i < CAROM_CAGE_PARTICLES; i++) {
        field->cage_of.items[field->index_of_particle.items[cage->particles[i]]] = slot;
    }
}

bool carom_field_gather(carom_field_store *field, const carom_state *now, carom_heap *heap) {
    if (!make_room(field, now, heap)) return false;
    field->bodies.count = field->particles.count = field->charged.count = 0;
    for (uint32_t slot = 0; slot < now->flags.count; slot++) {
        if (carom_is(now, slot, CAROM_LIVE)) gather_body(field, now, slot);
    }
    for (uint32_t slot = 0; slot < now->structures.motions.count; slot++) {
        field->particle_forces.items[slot] = v3_zero();
        if (now->structures.motions.items[slot].live) gather_particle(field, now, slot);
    }
    for (uint32_t slot = 0; slot < now->structures.cages.count; slot++) {
        gather_cage(field, &now->structures, slot);
    }
    return true;
}

void carom_field_extrapolate(carom_field_store *field, const carom_state *now, float time) {
    for (size_t i = 0; i < field->bodies.count; i++) {
        const carom_motion *motion = &now->motions.items[field->bodies.items[i].slot];
        field->positions.items[i] = v3_add_scaled(motion->position, motion->velocity, time);
        field->velocities.items[i] = motion->velocity;
    }
    for (size_t k = 0; k < field->particles.count; k++) {
        const carom_particle_motion *motion = &now->structures.motions.items[field->particles.items[k].slot];
        field->positions.items[field->bodies.count + k] = v3_add_scaled(motion->position, motion->velocity, time);
    }
}

size_t carom_force_field_find(const carom_force_field *field, carom_body body, carom_particle particle) {
    const carom_field_store *own = &field->world->step.field;
    if (carom_body_exists(field->world, body)) return own->index_of.items[body.slot];
    return carom_particle_exists(field->world, particle) ? own->index_of_particle.items[particle.slot] : field->count;
}
