#include <string.h>

#include "physics/character/crowd.h"
#include "physics/vehicle/fleet.h"
#include "physics/world.h"

/* FNV-1a, a word at a time, with a shift that carries the high bits back down. */
static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x100000001b3U;
    return hash ^ (hash >> 29);
}

static uint64_t mix_floats(uint64_t hash, const void *floats, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        uint32_t bits = 0;
        memcpy(&bits, (const char *)floats + offset, sizeof bits);
        hash = mix(hash, bits == 0x80000000U ? 0 : bits); /* the two zeros are one number */
    }
    return hash;
}

static uint64_t mix_structures(uint64_t hash, const carom_structure_state *state) {
    for (size_t slot = 0; slot < state->motions.count; slot++) {
        const carom_particle_motion *motion = &state->motions.items[slot];
        if (!motion->live) continue;
        hash = mix(hash, motion->bed == CAROM_NONE);
        hash = mix_floats(hash, motion, offsetof(carom_particle_motion, surprise));
    }
    for (size_t slot = 0; slot < state->sticks.count; slot++) {
        if (!state->stick_records.items[slot].live) continue;
        hash = mix(hash, state->stick_records.items[slot].broken);
        hash = mix_floats(hash, &state->sticks.items[slot].load, sizeof(carom_stick_load));
    }
    return hash;
}

uint64_t carom_world_hash(const carom_world *world) {
    const carom_state *state = &world->state;
    uint64_t hash = mix(0xcbf29ce484222325U, state->ledger.steps);
    for (uint32_t slot = 0; slot < state->flags.count; slot++) {
        if (!carom_is(state, slot, CAROM_LIVE)) continue;
        hash = mix(hash, carom_is(state, slot, CAROM_AWAKE));
        hash = mix_floats(hash, &state->motions.items[slot], sizeof(carom_motion));
    }
    for (size_t i = 0; i < state->joints.count; i++) {
        const carom_joint_state *joint = &state->joints.items[i];
        if (!joint->live) continue;
        hash = mix(hash, joint->broken);
        hash = mix_floats(hash, &joint->load, sizeof joint->load);
    }
    for (size_t i = 0; i < state->characters.count; i++) {
        const carom_stance *stance = &state->characters.items[i].stance;
        hash = mix_floats(mix(hash, stance->standing), stance, offsetof(carom_stance, ground));
    }
    return carom_hash_vehicles(state, mix_structures(hash, &state->structures), mix_floats);
}
