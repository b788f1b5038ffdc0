/* Making, changing, pushing and removing particles. */
#include <string.h>

#include "physics/structure/edit/edit.h"

static const float lightest = 1e-12f;

carom_particle_desc carom_default_particle(void) {
    return (carom_particle_desc){
        .mass = CAROM_DEFAULT_PARTICLE_MASS,
        .radius = CAROM_DEFAULT_PARTICLE_RADIUS,
        .friction = CAROM_DEFAULT_FRICTION,
        .filter = {.layers = 1, .mask = CAROM_ALL_LAYERS},
    };
}

static bool check_desc(const carom_world *world, const carom_particle_desc *desc, uint32_t slot, carom_error *error) {
    const carom_mention mention = carom_mention_named("particle", desc->name, slot);
    const char *what = mention.text;
    if (desc->mass > 0 && desc->mass < lightest) {
        return carom_fail(error, CAROM_ERROR_INVALID, "%s: mass must be at least %g", what, (double)lightest);
    }
    return carom_check_vector(what, "position", desc->position, error) &&
           carom_check_vector(what, "velocity", desc->velocity, error) &&
           carom_check_positive(what, "mass", desc->mass, error) &&
           carom_check_positive(what, "radius", desc->radius, error) &&
           carom_check_not_negative(what, "drag", desc->drag, error) &&
           carom_check_not_negative(what, "friction", desc->friction, error) &&
           carom_check_finite(what, "charge", desc->charge, error) &&
           (desc->body.generation == 0 || carom_check_body(world, desc->body, error)) &&
           carom_check_label(&world->state.structures.particle_labels, what, desc->name, slot, error);
}

static void fasten(carom_world *world, carom_particle_record *record, carom_body body, vec3s position) {
    if (carom_body_exists(world, record->body)) carom_wake_body(world, record->body.slot);
    record->body = body;
    if (body.generation == 0) return;
    const carom_pose pose = carom_body_pose(world, body);
    record->anchor = quat_unrotate(pose.rotation, v3_sub(position, pose.position));
    carom_wake_body(world, body.slot);
}

static void apply_desc(carom_world *world, uint32_t slot, const carom_particle_desc *desc, bool moves) {
    carom_particle_motion *motion = &world->state.structures.motions.items[slot];
    carom_particle_record *record = &world->state.structures.particles.items[slot];
    if (desc->pinned) record->entrained = 0;
    const float inverse_mass = desc->pinned ? 0 : 1 / (desc->mass + record->entrained);
    const bool refastens = !carom_body_equal(desc->body, record->body);
    const bool reshapes = desc->radius != motion->radius || desc->friction != record->friction ||
                          memcmp(&desc->filter, &record->filter, sizeof desc->filter) != 0;
    world->step.structures.layout_stale |=
        refastens || reshapes || inverse_mass != motion->inverse_mass || desc->mass != record->mass;
    world->step.structures.boxes_stale |= moves;

    if (moves || refastens) fasten(world, record, desc->body, desc->position);
    if (moves) {
        motion->position = desc->position;
        motion->fine = v3_zero();
    }
    motion->fresh |= moves || desc->radius != motion->radius;
    motion->pushed |= desc->drag > 0;
    motion->velocity = desc->velocity;
    motion->radius = desc->radius;
    motion->inverse_mass = inverse_mass;
    record->user = desc->user;
    record->mass = desc->mass;
    record->drag = desc->drag;
    record->friction = desc->friction;
    record->charge = desc->charge;
    record->filter = desc->filter;
    record->reaction = desc->pinned || desc->body.generation != 0 ? record->reaction : v3_zero();
    carom_disturb_strand(world, slot, slot, motion->radius);
}

carom_particle carom_particle_create(carom_world *world, const carom_particle_desc *desc, carom_error *error) {
    carom_heap *heap = &world->heap;
    carom_structure_state *state = &world->state.structures;
    const uint32_t slot = carom_vacant_slot(&state->free_particles, state->motions.count);
    if (!check_desc(world, desc, slot, error) || !carom_reserve_edit(world, error)) return (carom_particle){0};
    if (slot >= CAROM_MOST_STRUCTURE_SLOTS || !carom_reserve(heap, &state->motions, slot + 1) ||
        !carom_reserve(heap, &state->particles, slot + 1) ||
        !carom_labels_set(heap, &state->particle_labels, slot, desc->name)) {
        carom_fail_memory(error, "adding a particle");
        return (carom_particle){0};
    }

    uint32_t generation = 1;
    if (slot < state->motions.count) {
        generation = carom_next_generation(state->particles.items[slot].generation);
        state->free_particles.count--;
    } else {
        state->motions.count = state->particles.count = slot + 1;
    }
    state->motions.items[slot] = (carom_particle_motion){.bed = CAROM_NONE, .live = true};
    state->particles.items[slot] = (carom_particle_record){.generation = generation, .first_stick = CAROM_NONE};
    apply_desc(world, slot, desc, true);
    return carom_particle_at(state, slot);
}

bool carom_particle_set(carom_world *world, carom_particle particle, const carom_particle_desc *desc,
                        carom_error *error) {
    carom_structure_state *state = &world->state.structures;
    const uint32_t slot = particle.slot;
    if (!carom_check_particle(world, particle, error) || !check_desc(world, desc, slot, error) ||
        !carom_reserve_edit(world, error)) {
        return false;
    }
    if (!carom_labels_set(&world->heap, &state->particle_labels, slot, desc->name)) {
        return carom_fail_memory(error, "naming a particle");
    }
    const carom_particle_motion *motion = &state->motions.items[slot];
    carom_disturb_strand(world, slot, slot, motion->radius);
    apply_desc(world, slot, desc, !v3_is_zero(v3_sub(desc->position, motion->position)));
    return true;
}

bool carom_particle_remove(carom_world *world, carom_particle particle, carom_error *error) {
    carom_structure_state *state = &world->state.structures;
    const uint32_t slot = particle.slot;
    if (!carom_check_particle(world, particle, error) || !carom_reserve_edit(world, error)) return false;
    if (!carom_reserve_more(&world->heap, &state->free_particles, 1) ||
        !carom_reserve(&world->heap, &state->free_sticks, state->sticks.count)) {
        return carom_fail_memory(error, "removing a particle");
    }
    carom_particle_record *record = &state->particles.items[slot];
    carom_disturb_strand(world, slot, slot, state->motions.items[slot].radius);
    while (record->first_stick != CAROM_NONE) {
        carom_unlink_stick(world, record->first_stick);
    }
    fasten(world, record, (carom_body){0}, v3_zero());
    carom_remove_cages_of(state, slot);
    carom_labels_clear(&state->particle_labels, slot);
    state->motions.items[slot].live = false;
    carom_append(&state->free_particles, slot);
    world->step.structures.layout_stale = true;
    return true;
}

static bool check_push(const carom_world *world, carom_particle particle, const char *field, vec3s push,
                       carom_error *error) {
    if (!carom_check_particle(world, particle, error)) return false;
    if (v3_magnitude(push) < 1e9f && v3_finite(push)) return true; /* spares most calls the making of a mention */
    const char *name = carom_labels_get(&world->state.structures.particle_labels, particle.slot);
    return carom_check_vector(carom_mention_named("particle", name, particle.slot).text, field, push, error);
}

bool carom_particle_add_force(carom_world *world, carom_particle particle, vec3s force, carom_error *error) {
    if (!check_push(world, particle, "force", force, error)) return false;
    carom_structure_state *state = &world->state.structures;
    carom_particle_record *record = &state->particles.items[particle.slot];
    record->force = v3_add(record->force, force);
    state->motions.items[particle.slot].pushed = true;
    carom_wake_particle(world, particle.slot);
    return true;
}

bool carom_particle_add_impulse(carom_world *world, carom_particle particle, vec3s impulse, carom_error *error) {
    if (!check_push(world, particle, "impulse", impulse, error)) return false;
    carom_particle_motion *motion = &world->state.structures.motions.items[particle.slot];
    motion->velocity = v3_add_scaled(motion->velocity, impulse, motion->inverse_mass);
    carom_wake_particle(world, particle.slot);
    return true;
}
