/* Reading particles. */
#include "geometry/best_rotation.h"
#include "physics/structure/edit/edit.h"

bool carom_particle_exists(const carom_world *world, carom_particle particle) {
    const carom_structure_state *state = &world->state.structures;
    return particle.slot < state->motions.count && state->motions.items[particle.slot].live &&
           state->particles.items[particle.slot].generation == particle.generation;
}

size_t carom_particle_count(const carom_world *world) {
    return world->state.structures.motions.count - world->state.structures.free_particles.count;
}

carom_particle carom_particle_next(const carom_world *world, carom_particle particle) {
    const carom_structure_state *state = &world->state.structures;
    for (size_t slot = particle.generation == 0 ? 0 : (size_t)particle.slot + 1; slot < state->motions.count; slot++) {
        if (state->motions.items[slot].live) return carom_particle_at(state, (uint32_t)slot);
    }
    return (carom_particle){0};
}

carom_particle carom_particle_find(const carom_world *world, const char *name) {
    const carom_structure_state *state = &world->state.structures;
    const uint32_t slot = carom_labels_find(&state->particle_labels, name);
    return slot == CAROM_NONE ? (carom_particle){0} : carom_particle_at(state, slot);
}

bool carom_particle_get(const carom_world *world, carom_particle particle, carom_particle_info *info,
                        carom_error *error) {
    if (!carom_check_particle(world, particle, error)) return false;
    const carom_structure_state *state = &world->state.structures;
    const carom_particle_motion *motion = &state->motions.items[particle.slot];
    const carom_particle_record *record = &state->particles.items[particle.slot];
    info->desc = (carom_particle_desc){
        .name = carom_labels_get(&state->particle_labels, particle.slot),
        .position = motion->position,
        .velocity = motion->velocity,
        .mass = record->mass,
        .radius = motion->radius,
        .drag = record->drag,
        .friction = record->friction,
        .charge = record->charge,
        .pinned = motion->inverse_mass == 0,
        .filter = record->filter,
        .body = carom_body_exists(world, record->body) ? record->body : (carom_body){0},
        .user = record->user,
    };
    info->reaction = record->reaction;
    info->asleep = motion->bed != CAROM_NONE && !state->beds.items[motion->bed].stirred;
    return true;
}

vec3s carom_particle_position(const carom_world *world, carom_particle particle) {
    if (!carom_particle_exists(world, particle)) return v3_zero();
    return world->state.structures.motions.items[particle.slot].position;
}

vec3s carom_particle_velocity(const carom_world *world, carom_particle particle) {
    if (!carom_particle_exists(world, particle)) return v3_zero();
    return world->state.structures.motions.items[particle.slot].velocity;
}

versors carom_particle_rotation(const carom_world *world, carom_particle particle) {
    if (!carom_particle_exists(world, particle)) return quat_identity();
    const carom_structure_state *state = &world->state.structures;
    carom_rotation_fit fit = {0};
    for (uint32_t stick = state->particles.items[particle.slot].first_stick; stick != CAROM_NONE;
         stick = carom_next_stick_at(state, stick, particle.slot)) {
        const carom_stick_record *record = &state->stick_records.items[stick];
        if (record->broken) continue;
        carom_rotation_fit_add(&fit, v3_unit_or(record->placed, v3_zero()),
                               v3_unit_or(carom_stick_span(state, stick), v3_zero()));
    }
    return carom_best_rotation(&fit);
}
