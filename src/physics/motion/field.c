/* Evaluating the force generators. */
#include "physics/world.h"

/* A sleeper wakes when the force on it changes by this share of the load that it fell asleep under. What floats is
 * under no load, and goes by a share of its lift. */
static const float waking_change = 0.05f, waking_change_afloat = 0.002f;

enum { ITEMS_PER_RUN = 128 };

typedef struct evaluation {
    const carom_state *now;
    carom_field_store *field;
    carom_force_field view;
} evaluation;

static evaluation begin_evaluation(carom_field_store *field, const carom_state *now, float time) {
    _Static_assert(offsetof(carom_world, state) == 0, "a world's state leads back to it");
    const carom_force_field view = {
        .count = field->bodies.count + field->particles.count,
        .body_count = field->bodies.count,
        .positions = field->positions.items,
        .velocities = field->velocities.items,
        .masses = field->masses.items,
        .entrained = field->entrained.items,
        .charges = field->charges.items,
        .radii = field->radii.items,
        .bodies = field->bodies.items,
        .bulks = field->bulks.items,
        .particles = field->particles.items,
        .charged_count = field->charged.count,
        .charged = field->charged.items,
        .time = now->ledger.time + time,
        .timestep = now->ledger.settings.timestep,
        .gravity = now->ledger.settings.gravity,
        .world = (const carom_world *)now,
    };
    return (evaluation){now, field, view};
}

static void add_generators(const evaluation *job, bool held, size_t begin, size_t end) {
    const carom_loads loads = {job->field->forces.items, job->field->torques.items, job->field->next_entrained.items};
    for (size_t i = 0; i < job->now->forces.count; i++) {
        const carom_force_state *force = &job->now->forces.items[i];
        if (force->type && force->type->held == held) {
            force->type->apply(force->parameters, &job->view, begin, end, loads);
        }
    }
}

static void evaluate_all(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const evaluation *job = context;
    carom_field_store *field = job->field;
    for (size_t i = begin; i < end; i++) {
        /* The solver lets gravity pull on the entrained fluid too, but the fluid around it bears that weight. */
        field->forces.items[i] = v3_add_scaled(v3_zero(), job->view.gravity, -field->entrained.items[i]);
        field->next_entrained.items[i] = 0;
        if (i < field->bodies.count) field->torques.items[i] = v3_zero();
    }
    add_generators(job, true, begin, end);
    for (size_t i = begin; i < end && i < field->bodies.count; i++) {
        field->held_forces.items[i] = field->forces.items[i];
    }
    add_generators(job, false, begin, end);
}

/* The torques that this adds up are not used: a body turns under those that were found for the whole step. */
static void evaluate_stage(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const evaluation *job = context;
    for (size_t i = begin; i < end; i++) {
        job->field->forces.items[i] = job->field->held_forces.items[i];
    }
    add_generators(job, false, begin, end);
}

void carom_field_evaluate(carom_field_store *field, const carom_state *now, carom_pool *pool, float time) {
    evaluation job = begin_evaluation(field, now, time);
    carom_pool_run(pool, job.view.body_count, ITEMS_PER_RUN, evaluate_stage, &job);
}

bool carom_force_wakes(vec3s before, vec3s now, vec3s weight) {
    const float load = v3_length(v3_add(before, weight));
    return !(v3_length(v3_sub(now, before)) <= max_of(waking_change * load, waking_change_afloat * v3_length(before)));
}

static bool disturbs_sleep(const carom_state *now, uint32_t slot, vec3s force) {
    const carom_body_record *record = &now->records.items[slot];
    return carom_force_wakes(record->field_force, force, v3_scale(now->ledger.settings.gravity, record->mass));
}

static void sort_loads_by_slot(carom_step *step) {
    carom_field_store *field = &step->field;
    for (size_t i = 0; i < field->bodies.count; i++) {
        const uint32_t slot = field->bodies.items[i].slot;
        const uint32_t island = step->now->records.items[slot].island;
        const bool moves = field->masses.items[i] > 0;
        const vec3s force = moves ? field->forces.items[i] : v3_zero();
        field->forces_by_slot.items[slot] = force;
        field->torques_by_slot.items[slot] = moves ? field->torques.items[i] : v3_zero();
        if (island != CAROM_NONE && disturbs_sleep(step->now, slot, force)) carom_rouse(step, island);
    }
    for (size_t k = 0, i = field->bodies.count; k < field->particles.count; k++, i++) {
        if (field->masses.items[i] > 0) {
            field->particle_forces.items[field->particles.items[k].slot] = field->forces.items[i];
        }
    }
}

bool carom_evaluate_forces(carom_step *step) {
    const carom_state *now = step->now;
    carom_field_store *field = &step->field;
    field->staged = false;
    if (now->ledger.force_count == 0) return true;
    if (!carom_field_gather(field, now, step->heap)) return false;
    for (size_t i = 0; i < now->forces.count; i++) {
        const carom_force_type *type = now->forces.items[i].type;
        field->staged |= type && !type->held;
    }
    evaluation job = begin_evaluation(field, now, step->dt / 2);
    carom_pool_run(step->pool, job.view.count, ITEMS_PER_RUN, evaluate_all, &job);
    sort_loads_by_slot(step);
    return true;
}

static bool ends_with_age(carom_force_state *force, float timestep, carom_event *event) {
    return force->type && force->type->age && !force->type->age(force->parameters, timestep, event);
}

bool carom_review_forces(carom_step *step) {
    for (size_t i = 0; i < step->now->forces.count; i++) {
        carom_force_state trial = step->now->forces.items[i];
        carom_event event = {0};
        if (ends_with_age(&trial, step->dt, &event) && !carom_add_item(step->heap, &step->next.events, event))
            return false;
    }
    return true;
}

void carom_age_forces(carom_state *state) {
    for (size_t i = 0; i < state->forces.count; i++) {
        if (!ends_with_age(&state->forces.items[i], state->ledger.settings.timestep, &(carom_event){0})) continue;
        state->forces.items[i].type = NULL;
        state->ledger.force_count--;
    }
}
