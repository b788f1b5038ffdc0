/* The structures' draft becomes their state. */
#include "physics/world.h"

enum { ITEMS_PER_RUN = 2048 };

/* A stick that is crushed keeps this share of its length in any one step. */
static const float least_yielded_length = 0.05f;

static bool falls_asleep(const carom_step *step, const carom_cluster *cluster) {
    return carom_is_drowsy(cluster) &&
           (cluster->body == CAROM_NONE || carom_island_of(&step->plan, cluster->body)->falls_asleep);
}

bool carom_reserve_beds(carom_world *world) {
    const carom_structure_step *own = &world->step.structures;
    size_t sleepers = 0;
    for (size_t i = 0; i < own->clusters.count; i++) {
        sleepers += falls_asleep(&world->step, &own->clusters.items[i]);
    }
    return carom_reserve_more(&world->heap, &world->state.structures.beds, sleepers);
}

static void commit_sticks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_world *world = context;
    const carom_structure_step *own = &world->step.structures;
    for (size_t i = begin; i < end; i++) {
        const uint32_t slot = own->layout.sticks.items[i].slot;
        carom_stick_state *stick = &world->state.structures.sticks.items[slot];
        if (own->cluster_of.items[own->layout.structure_of.items[stick->ends[0]]] == CAROM_NONE) continue;
        const carom_stick_outcome *outcome = &own->outcomes.items[slot];
        stick->load = outcome->load;
        if (outcome->yielded == 0) continue;
        const float change =
            max_of(outcome->yielded, (least_yielded_length - 1) * min_of(stick->length, stick->load.length));
        stick->length += change;
        stick->load.length += change;
    }
}

/* ---- What holds a pinned or fastened particle ---- */

/* A pin balances all else that acts on its particle. */
static vec3s pin_reaction(const carom_state *state, uint32_t slot) {
    const carom_structure_state *structures = &state->structures;
    const carom_particle_record *record = &structures->particles.items[slot];
    vec3s load = v3_add_scaled(record->force, state->ledger.settings.gravity, record->mass);
    for (uint32_t stick = record->first_stick; stick != CAROM_NONE;
         stick = carom_next_stick_at(structures, stick, slot)) {
        const carom_stick_state *own = &structures->sticks.items[stick];
        const vec3s direction = v3_unit_or(carom_stick_span(structures, stick), v3_zero());
        load = v3_add_scaled(load, direction, own->ends[0] == slot ? own->load.force : -own->load.force);
    }
    return v3_negate(load);
}

static void add_touch_to_reactions(carom_structure_state *state, const carom_structure_touch *touch, float dt) {
    for (int end = 0; end < (touch->kind == CAROM_TOUCH_PAIR ? 4 : 2); end++) {
        const bool pinned = state->motions.items[touch->ends[end]].inverse_mass == 0;
        if (!pinned && touch->kind != CAROM_TOUCH_FASTENING) continue;
        const float share = end % 2 == 1 ? touch->shares[end / 2] : 1 - touch->shares[end / 2];
        vec3s *reaction = &state->particles.items[touch->ends[end]].reaction;
        *reaction = v3_add_scaled(*reaction, touch->impulse, (pinned && end < 2 ? -share : share) / dt);
    }
}

/* ---- Particles ---- */

static void commit_particles(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_world *world = context;
    const carom_structure_step *own = &world->step.structures;
    const vec3s *field_forces = carom_particle_forces(&world->step);
    for (size_t row = begin; row < end; row++) {
        const uint32_t slot = own->members.items[row];
        const carom_cluster *cluster = carom_cluster_with(own, slot);
        carom_particle_motion *motion = &world->state.structures.motions.items[slot];
        carom_particle_record *record = &world->state.structures.particles.items[slot];
        *motion = own->motions.items[row];
        motion->bed = CAROM_NONE;
        motion->quiet_time = cluster->quiet_time;
        motion->substeps = cluster->need;
        if (field_forces) record->field_force = field_forces[slot];
    }
}

/* Returns the largest surprise. */
static float finish_particles(carom_world *world) {
    const carom_structure_step *own = &world->step.structures;
    carom_structure_state *state = &world->state.structures;
    float surprise = 0;
    for (size_t i = 0; i < own->layout.fastened.count; i++) {
        const uint32_t slot = own->layout.fastened.items[i];
        if (state->motions.items[slot].bed == CAROM_NONE) state->particles.items[slot].reaction = v3_zero();
    }
    for (size_t row = 0; row < own->members.count; row++) {
        const uint32_t slot = own->members.items[row];
        carom_particle_motion *motion = &state->motions.items[slot];
        carom_particle_record *record = &state->particles.items[slot];
        surprise = max_of(surprise, motion->surprise);
        if (motion->inverse_mass == 0) record->reaction = pin_reaction(&world->state, slot);
        if (!motion->pushed) continue;
        record->force = v3_zero();
        motion->pushed = record->drag > 0;
    }
    for (size_t i = 0; i < own->touches.count; i++) {
        const carom_structure_touch *touch = &own->touches.items[i];
        if (!v3_is_zero(touch->impulse)) add_touch_to_reactions(state, touch, world->step.dt);
    }
    return surprise;
}

/* ---- Sleep ---- */

static carom_aabb put_to_bed(carom_world *world, const carom_cluster *cluster, uint32_t bed) {
    const carom_structure_step *own = &world->step.structures;
    carom_structure_state *state = &world->state.structures;
    const carom_slice rows = carom_rows_of(own, cluster);
    carom_aabb box = aabb_empty();
    for (uint32_t row = rows.first; row < rows.first + rows.count; row++) {
        const uint32_t slot = own->members.items[row];
        carom_particle_motion *motion = &state->motions.items[slot];
        motion->bed = bed;
        motion->velocity = v3_zero();
        motion->quiet_time = 0;
        float radius = motion->radius;
        for (uint32_t stick = state->particles.items[slot].first_stick; stick != CAROM_NONE;
             stick = carom_next_stick_at(state, stick, slot)) {
            radius = max_of(radius, state->stick_records.items[stick].radius);
        }
        box = aabb_union(box, aabb_around(motion->position, v3_all(1.5f * radius)));
    }
    return box;
}

static void commit_beds(carom_world *world) {
    const carom_structure_step *own = &world->step.structures;
    carom_structure_state *state = &world->state.structures;
    for (size_t bed = 0; bed < own->roused.count; bed++) {
        if (own->roused.items[bed]) state->beds.items[bed] = (carom_bed){0};
    }
    while (state->beds.count > 0 && !state->beds.items[state->beds.count - 1].in_use) {
        state->beds.count--;
    }
    uint32_t bed = 0;
    for (size_t i = 0; i < own->clusters.count; i++) {
        if (!falls_asleep(&world->step, &own->clusters.items[i])) continue;
        while (bed < state->beds.count && state->beds.items[bed].in_use) {
            bed++;
        }
        if (bed == state->beds.count) state->beds.count++;
        state->beds.items[bed] = (carom_bed){.box = put_to_bed(world, &own->clusters.items[i], bed), .in_use = true};
    }
}

void carom_commit_structures(carom_world *world) {
    carom_structure_step *own = &world->step.structures;
    carom_structure_state *state = &world->state.structures;
    if (own->any_awake) {
        carom_pool_run(world->step.pool, own->layout.sticks.count, ITEMS_PER_RUN, commit_sticks, world);
        carom_pool_run(world->step.pool, own->members.count, ITEMS_PER_RUN, commit_particles, world);
        own->drift = finish_particles(world);
        own->at_rest = false;
        carom_swap(&state->touches, &own->memories);
        carom_right_cages(state, &own->boxes_stale);
    }
    for (size_t i = 0; i < own->broken.count; i++) {
        state->stick_records.items[own->broken.items[i]].broken = true;
        state->sticks.items[own->broken.items[i]].load.force = 0;
        own->layout_stale = true;
    }
    if (own->layout.particles.count == 0) state->touches.count = 0;
    commit_beds(world);
}
