#include "physics/structure/edit/edit.h"

bool carom_check_particle(const carom_world *world, carom_particle particle, carom_error *error) {
    return carom_particle_exists(world, particle) ||
           carom_fail_stale("particle", particle.slot, particle.generation, error);
}

bool carom_check_label(const carom_labels *labels, const char *what, const char *name, uint32_t slot,
                       carom_error *error) {
    const uint32_t holder = carom_labels_find(labels, name);
    return holder == CAROM_NONE || holder == slot ||
           carom_fail(error, CAROM_ERROR_INVALID, "%s: that name is taken; no two may share one", what);
}

void carom_wake_particle(carom_world *world, uint32_t slot) {
    carom_structure_state *state = &world->state.structures;
    carom_particle_motion *motion = &state->motions.items[slot];
    motion->quiet_time = 0;
    if (motion->bed != CAROM_NONE) state->beds.items[motion->bed].stirred = true;
}

void carom_disturb_strand(carom_world *world, uint32_t a, uint32_t b, float radius) {
    const carom_particle_motion *motions = world->state.structures.motions.items;
    const carom_aabb box = aabb_include(aabb_around(motions[a].position, v3_zero()), motions[b].position);
    carom_wake_particle(world, a);
    carom_wake_particle(world, b);
    carom_wake_within(world, aabb_grow(box, 2 * radius));
}
