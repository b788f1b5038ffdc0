/* Reading sticks. */
#include "physics/structure/edit/edit.h"

bool carom_stick_exists(const carom_world *world, carom_stick stick) {
    const carom_structure_state *state = &world->state.structures;
    return stick.slot < state->sticks.count && state->stick_records.items[stick.slot].live &&
           state->stick_records.items[stick.slot].generation == stick.generation;
}

size_t carom_stick_count(const carom_world *world) {
    return world->state.structures.sticks.count - world->state.structures.free_sticks.count;
}

static carom_stick handle_or_none(const carom_structure_state *state, uint32_t slot) {
    return slot == CAROM_NONE ? (carom_stick){0} : carom_stick_at(state, slot);
}

carom_stick carom_stick_next(const carom_world *world, carom_stick stick) {
    const carom_structure_state *state = &world->state.structures;
    for (size_t slot = stick.generation == 0 ? 0 : (size_t)stick.slot + 1; slot < state->sticks.count; slot++) {
        if (state->stick_records.items[slot].live) return carom_stick_at(state, (uint32_t)slot);
    }
    return (carom_stick){0};
}

carom_stick carom_stick_next_at(const carom_world *world, carom_particle particle, carom_stick stick) {
    const carom_structure_state *state = &world->state.structures;
    if (!carom_particle_exists(world, particle)) return (carom_stick){0};
    if (stick.generation == 0) return handle_or_none(state, state->particles.items[particle.slot].first_stick);
    if (!carom_stick_exists(world, stick)) return (carom_stick){0};
    const uint32_t *ends = state->sticks.items[stick.slot].ends;
    if (ends[0] != particle.slot && ends[1] != particle.slot) return (carom_stick){0};
    return handle_or_none(state, carom_next_stick_at(state, stick.slot, particle.slot));
}

carom_stick carom_stick_find(const carom_world *world, const char *name) {
    const carom_structure_state *state = &world->state.structures;
    return handle_or_none(state, carom_labels_find(&state->stick_labels, name));
}

bool carom_stick_get(const carom_world *world, carom_stick stick, carom_stick_info *info, carom_error *error) {
    if (!carom_stick_exists(world, stick)) return carom_fail_stale("stick", stick.slot, stick.generation, error);
    const carom_structure_state *state = &world->state.structures;
    const carom_stick_state *own = &state->sticks.items[stick.slot];
    const carom_stick_record *record = &state->stick_records.items[stick.slot];
    info->desc = (carom_stick_desc){
        .a = carom_particle_at(state, own->ends[0]),
        .b = carom_particle_at(state, own->ends[1]),
        .name = carom_labels_get(&state->stick_labels, stick.slot),
        .length = own->length,
        .limit = record->limit,
        .compliance = record->compliance,
        .damping = record->damping,
        .break_force = record->break_force,
        .yield_force = record->yield_force,
        .muscle = own->muscle,
        .radius = record->radius,
        .ghost = record->ghost,
        .broken = record->broken,
        .user = record->user,
    };
    info->ends[0] = state->motions.items[own->ends[0]].position;
    info->ends[1] = state->motions.items[own->ends[1]].position;
    info->radius = carom_stick_radius(state, stick.slot);
    info->force = own->load.force;
    return true;
}

float carom_stick_force(const carom_world *world, carom_stick stick) {
    return carom_stick_exists(world, stick) ? world->state.structures.sticks.items[stick.slot].load.force : 0;
}
