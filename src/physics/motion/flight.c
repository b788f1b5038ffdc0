/* Moving the awake bodies that are in no island: kinematic ones, and dynamic ones in free flight. */
#include <string.h>

#include <carom/integrator.h>

#include "physics/solver/substeps.h"
#include "physics/step.h"

enum { BODIES_PER_RUN = 256 };

/* Bodies that one integrator advances together. */
typedef struct flight {
    carom_step *step;
    const uint32_t *slots;
    size_t count;
    vec3s *steady; /* the part of each one's acceleration that is the same all through the step */
    float time;    /* at which the present substep began */
} flight;

static uint32_t flight_substeps(const carom_step *step) {
    const uint32_t chosen = step->now->ledger.settings.substeps;
    return chosen > 0 ? chosen : CAROM_FEWEST_SUBSTEPS;
}

static size_t flight_bytes(const carom_step *step, size_t count) {
    const size_t own_arrays = 3; /* the steady accelerations, the positions and the velocities */
    return (own_arrays + step->now->ledger.settings.integrator->scratch_arrays) * count * sizeof(vec3s);
}

static void accelerate_steadily(const carom_system *system, const vec3s *positions, const vec3s *velocities, float time,
                                vec3s *accelerations) {
    (void)positions, (void)velocities, (void)time;
    const flight *group = system->context;
    memcpy(accelerations, group->steady, system->count * sizeof(vec3s));
}

static void accelerate_in_field(const carom_system *system, const vec3s *positions, const vec3s *velocities, float time,
                                vec3s *accelerations) {
    const flight *group = system->context;
    const carom_state *now = group->step->now;
    carom_field_store *field = &group->step->field;
    carom_field_extrapolate(field, now, group->time + time);
    for (size_t i = 0; i < group->count; i++) {
        const carom_motion *start = &now->motions.items[group->slots[i]];
        const uint32_t index = field->index_of.items[group->slots[i]];
        field->positions.items[index] = v3_add(start->position, v3_add(start->fine, positions[i]));
        field->velocities.items[index] = velocities[i];
    }
    carom_field_evaluate(field, now, group->step->pool, group->time + time);
    for (size_t i = 0; i < group->count; i++) {
        const vec3s force = field->forces.items[field->index_of.items[group->slots[i]]];
        accelerations[i] = v3_add_scaled(group->steady[i], force, now->dynamics.items[group->slots[i]].inverse_mass);
    }
}

static void apply_damping(const flight *group, vec3s *velocities, float h) {
    for (size_t i = 0; i < group->count; i++) {
        const float rate = group->step->now->dynamics.items[group->slots[i]].damping.linear;
        velocities[i] = v3_scale(velocities[i], carom_decay(rate, h));
    }
}

/* Moves the centres. `memory` holds flight_bytes(). */
static void fly(carom_step *step, const uint32_t *slots, size_t count, void *memory) {
    const carom_state *now = step->now;
    vec3s *arrays = memory;
    flight group = {step, slots, count, arrays, 0};
    const carom_system system = {
        .count = count,
        .positions = arrays + count,
        .velocities = arrays + 2 * count,
        .scratch = arrays + 3 * count,
        .accelerate = step->field.staged ? accelerate_in_field : accelerate_steadily,
        .context = &group,
    };
    const vec3s *held_forces = step->field.staged ? NULL : carom_field_forces(step);
    bool damped = false;
    for (size_t i = 0; i < count; i++) {
        group.steady[i] = carom_acceleration(now, held_forces, slots[i]);
        system.positions[i] = v3_zero();
        system.velocities[i] = now->motions.items[slots[i]].velocity;
        damped |= now->colliders.items[slots[i]].damped;
    }

    const uint32_t substeps = flight_substeps(step);
    const float h = step->dt / (float)substeps;
    for (uint32_t substep = 0; substep < substeps; substep++) {
        group.time = (float)substep * h;
        now->ledger.settings.integrator->advance(&system, h);
        if (damped) apply_damping(&group, system.velocities, h);
    }

    for (size_t i = 0; i < count; i++) {
        carom_motion *motion = &step->next.motions.items[slots[i]];
        motion->position = now->motions.items[slots[i]].position;
        motion->fine = now->motions.items[slots[i]].fine;
        motion->velocity = system.velocities[i];
        carom_shift(motion, system.positions[i]);
    }
}

static void move_kinematic(const carom_step *step, carom_motion *motion) {
    const versors turn = quat_from_turn(v3_scale(motion->spin, step->dt / CAROM_FEWEST_SUBSTEPS));
    for (int substep = 0; substep < CAROM_FEWEST_SUBSTEPS; substep++) {
        motion->rotation = quat_mul(turn, motion->rotation);
    }
    motion->rotation = quat_unit(motion->rotation);
    carom_shift(motion, v3_scale(motion->velocity, step->dt));
}

static bool is_in_flight(const carom_step *step, uint32_t slot) {
    return carom_is(step->now, slot, CAROM_DYNAMIC) && !carom_island_of(&step->plan, slot);
}

static size_t bytes_per_worker(const carom_step *step) {
    const carom_group spinners = {.members.count = BODIES_PER_RUN};
    const size_t to_turn = carom_group_bytes(step->kernels, &spinners);
    const size_t to_fly = flight_bytes(step, BODIES_PER_RUN);
    return to_turn > to_fly ? to_turn : to_fly;
}

static void fly_run(void *context, size_t begin, size_t end, uint32_t worker) {
    carom_step *step = context;
    const carom_state *now = step->now;
    uint32_t fliers[BODIES_PER_RUN];
    uint32_t spinners[BODIES_PER_RUN];
    size_t flier_count = 0;
    uint32_t spinner_count = 0;
    for (size_t i = begin; i < end; i++) {
        const uint32_t slot = step->next.awake.items[i];
        if (carom_island_of(&step->plan, slot)) continue;
        carom_motion *motion = &step->next.motions.items[slot];
        *motion = now->motions.items[slot];
        if (!carom_is(now, slot, CAROM_DYNAMIC)) {
            move_kinematic(step, motion);
            continue;
        }
        fliers[flier_count++] = slot;
        const vec3s torque = carom_torque(now, carom_field_torques(step), slot);
        if (!v3_is_zero(motion->spin) || !v3_is_zero(torque)) spinners[spinner_count++] = slot;
    }

    /* The solver does the turning, as for a group with no constraints. The integrator then sets the centres. */
    unsigned char *memory = step->scratch.items + worker * bytes_per_worker(step);
    const carom_group group = {.members.count = spinner_count, .substeps = flight_substeps(step)};
    if (spinner_count > 0) carom_solve_group(step, &group, spinners, memory, NULL);
    if (flier_count > 0 && !step->field.staged) fly(step, fliers, flier_count, memory);
}

/* In a field, each body's force may depend on where the others are at every stage, so all advance as one. */
static bool fly_in_field(carom_step *step) {
    const carom_indices *awake = &step->next.awake;
    carom_indices *fliers = &step->fliers;
    fliers->count = 0;
    if (!carom_reserve(step->heap, fliers, awake->count)) return false;
    for (size_t i = 0; i < awake->count; i++) {
        if (is_in_flight(step, awake->items[i])) carom_append(fliers, awake->items[i]);
    }
    if (!carom_renew(step->heap, &step->scratch, flight_bytes(step, fliers->count))) return false;
    if (fliers->count > 0) fly(step, fliers->items, fliers->count, step->scratch.items);
    return true;
}

bool carom_fly_free_bodies(carom_step *step) {
    if (!carom_renew(step->heap, &step->scratch, step->threads * bytes_per_worker(step))) return false;
    carom_pool_run(step->pool, step->next.awake.count, BODIES_PER_RUN, fly_run, step);
    return !step->field.staged || fly_in_field(step);
}
