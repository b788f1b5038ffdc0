#include "physics/step.h"

/* A sleeping body wakes when the force on it changes by this share of the load that it fell asleep under. */
static const float waking_change = 0.05f;

void carom_field_free(carom_heap *heap, carom_field *field) {
    carom_free(heap, &field->bodies);
    carom_free(heap, &field->positions);
    carom_free(heap, &field->velocities);
    carom_free(heap, &field->forces);
    carom_free(heap, &field->masses);
    carom_free(heap, &field->charges);
    carom_free(heap, &field->charged);
    carom_free(heap, &field->index_of);
    carom_free(heap, &field->forces_by_slot);
}

static bool gather_bodies(carom_field *field, const carom_state *now, carom_heap *heap) {
    const size_t count = now->ledger.body_count;
    const size_t slots = now->flags.count;
    if (!carom_renew(heap, &field->bodies, count) || !carom_renew(heap, &field->positions, count) ||
        !carom_renew(heap, &field->velocities, count) || !carom_renew(heap, &field->forces, count) ||
        !carom_renew(heap, &field->masses, count) || !carom_renew(heap, &field->charges, count) ||
        !carom_renew(heap, &field->charged, count) || !carom_renew(heap, &field->index_of, slots) ||
        !carom_renew(heap, &field->forces_by_slot, slots)) {
        return false;
    }
    field->charged.count = 0;
    for (uint32_t slot = 0, index = 0; slot < slots; slot++) {
        if (!carom_is(now, slot, CAROM_LIVE)) continue;
        const carom_record *record = &now->records.items[slot];
        field->bodies.items[index] = carom_handle_of(now, slot);
        field->masses.items[index] = carom_is(now, slot, CAROM_DYNAMIC) ? record->mass.mass : 0;
        field->charges.items[index] = record->charge;
        if (record->charge != 0) carom_append(&field->charged, index);
        field->index_of.items[slot] = index++;
    }
    return true;
}

void carom_field_extrapolate(carom_field *field, const carom_state *now, float time) {
    for (size_t i = 0; i < field->bodies.count; i++) {
        const carom_motion *motion = &now->motions.items[field->bodies.items[i].slot];
        field->positions.items[i] = v3_add_scaled(motion->position, motion->velocity, time);
        field->velocities.items[i] = motion->velocity;
    }
}

typedef struct evaluation {
    const carom_state *now;
    carom_force_field view;
    vec3s *forces;
} evaluation;

static void evaluate_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const evaluation *job = context;
    for (size_t i = begin; i < end; i++) {
        job->forces[i] = v3_zero();
    }
    for (size_t i = 0; i < job->now->forces.count; i++) {
        const carom_force_state *force = &job->now->forces.items[i];
        if (force->type)
            force->type->apply(force->parameters, &job->view, begin, end, (carom_loads){.forces = job->forces});
    }
}

void carom_field_evaluate(carom_field *field, const carom_state *now, carom_pool *pool, float time) {
    const carom_force_field view = {
        .count = field->bodies.count,
        .bodies = field->bodies.items,
        .positions = field->positions.items,
        .velocities = field->velocities.items,
        .masses = field->masses.items,
        .charges = field->charges.items,
        .charged_count = field->charged.count,
        .charged = field->charged.items,
        .time = now->ledger.time + time,
    };
    carom_pool_run(pool, view.count, 128, evaluate_run, &(evaluation){now, view, field->forces.items});
}

static bool disturbs_sleep(const carom_state *now, uint32_t slot, vec3s force) {
    const carom_record *record = &now->records.items[slot];
    const vec3s load = v3_add_scaled(record->field_force, now->ledger.settings.gravity, record->mass.mass);
    return !(v3_length(v3_sub(force, record->field_force)) <= waking_change * v3_length(load));
}

bool carom_evaluate_forces(carom_step *step) {
    const carom_state *now = step->now;
    carom_field *field = &step->field;
    if (now->ledger.force_count == 0) return true;
    if (!gather_bodies(field, now, step->heap)) return false;
    carom_field_extrapolate(field, now, 0);
    carom_field_evaluate(field, now, step->pool, 0);

    for (size_t i = 0; i < field->bodies.count; i++) {
        const uint32_t slot = field->bodies.items[i].slot;
        const uint32_t island = now->records.items[slot].island;
        const vec3s force = carom_is(now, slot, CAROM_DYNAMIC) ? field->forces.items[i] : v3_zero();
        field->forces_by_slot.items[slot] = force;
        if (island != CAROM_NONE && disturbs_sleep(now, slot, force)) carom_rouse(step, island);
    }
    return true;
}
