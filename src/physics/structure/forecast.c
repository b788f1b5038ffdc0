/* Setting out: which structures are awake, and where their particles are heading. */
#include "physics/step.h"

enum { PARTICLES_PER_RUN = 2048, MANY_PARTICLES = 2000 };

/* In radii. A forecast is trusted less after a surprise, but in a dense cloth much doubt would bring in every
 * neighbour. */
static const float least_slack = 0.1f;
static const float most_slack = 10;
static const float most_slack_when_dense = 0.4f;

void carom_structure_step_free(carom_heap *heap, carom_structure_step *own) {
    carom_structure_layout_free(heap, &own->layout);
    carom_free(heap, &own->tree.entries);
    carom_free(heap, &own->tree.kin);
    carom_free(heap, &own->tree.nodes);
    carom_free(heap, &own->forecasts);
    carom_free(heap, &own->roused);
    carom_free(heap, &own->props);
    carom_free(heap, &own->backing);
    carom_free(heap, &own->found);
    carom_free(heap, &own->touches);
    carom_free(heap, &own->cluster_of);
    carom_free(heap, &own->clusters);
    carom_free(heap, &own->clustered);
    carom_free(heap, &own->ties);
    carom_free(heap, &own->groups);
    carom_free(heap, &own->grouped);
    carom_free(heap, &own->members);
    carom_free(heap, &own->row_of);
    carom_free(heap, &own->items);
    carom_free(heap, &own->batches);
    carom_free(heap, &own->phases);
    carom_free(heap, &own->rows);
    carom_free(heap, &own->drives);
    carom_free(heap, &own->lanes);
    carom_free(heap, &own->motions);
    carom_free(heap, &own->outcomes);
    carom_free(heap, &own->broken);
    carom_free(heap, &own->memories);
}

static void rouse_by_forces(carom_step *step, const vec3s *forces) {
    const carom_structure_state *state = &step->now->structures;
    for (size_t slot = 0; slot < state->motions.count; slot++) {
        const carom_particle_motion *motion = &state->motions.items[slot];
        if (!motion->live || motion->bed == CAROM_NONE || motion->inverse_mass == 0) continue;
        const carom_particle_record *record = &state->particles.items[slot];
        const vec3s weight = v3_scale(step->now->ledger.settings.gravity, record->mass);
        step->structures.roused.items[motion->bed] |= carom_force_wakes(record->field_force, forces[slot], weight);
    }
}

static bool rouse_stirred(carom_step *step) {
    const carom_structure_state *state = &step->now->structures;
    carom_structure_step *own = &step->structures;
    if (!carom_renew(step->heap, &own->roused, state->beds.count)) return false;
    for (size_t bed = 0; bed < state->beds.count; bed++) {
        own->roused.items[bed] = state->beds.items[bed].stirred;
    }
    if (state->beds.count > 0 && carom_particle_forces(step)) rouse_by_forces(step, carom_particle_forces(step));

    for (size_t i = 0; i < own->layout.structures.count && !own->any_awake; i++) {
        const uint32_t particle = own->layout.particles.items[own->layout.structures.items[i].particles.first];
        own->any_awake = carom_bed_is_roused(own, state->motions.items[particle].bed);
    }
    return true;
}

static void forecast_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_step *step = context;
    const carom_structure_step *own = &step->structures;
    for (size_t i = begin; i < end; i++) {
        const uint32_t slot = own->layout.particles.items[i];
        const carom_particle_motion *motion = &step->now->structures.motions.items[slot];
        carom_forecast *forecast = &own->forecasts.items[slot];
        const float rounding = 2 * FLT_EPSILON * v3_magnitude(motion->position);
        *forecast = (carom_forecast){.position = motion->position, .slack = least_slack * motion->radius + rounding};
        if (!carom_bed_is_roused(own, motion->bed)) continue;

        const vec3s acceleration = carom_particle_acceleration(step->now, carom_particle_forces(step), slot);
        const bool dense =
            own->layout.structures.items[own->layout.structure_of.items[slot]].particles.count > MANY_PARTICLES;
        forecast->travel = v3_scale(v3_add_scaled(motion->velocity, acceleration, 0.5f * step->dt), step->dt);
        forecast->slack += min_of(motion->surprise, (dense ? most_slack_when_dense : most_slack) * motion->radius);
    }
}

bool carom_begin_structures(carom_step *step) {
    const carom_structure_state *state = &step->now->structures;
    carom_structure_step *own = &step->structures;
    own->any_awake = false;
    own->props.count = own->touches.count = 0;
    if (own->layout_stale) {
        own->boxes_stale = true;
        if (!carom_lay_out_structures(step->heap, &own->layout, state) ||
            !carom_list_strands(step->heap, &own->tree, state, &step->scratch) ||
            !carom_renew(step->heap, &own->forecasts, state->motions.count)) {
            return false;
        }
        own->layout_stale = false;
    }
    if (!rouse_stirred(step)) return false;
    if (own->at_rest && !own->any_awake && !own->boxes_stale) return true;

    own->boxes_stale = true;
    carom_pool_run(step->pool, own->layout.particles.count, PARTICLES_PER_RUN, forecast_run, step);
    if (!carom_fit_strand_tree(step->heap, &own->tree, own->forecasts.items, step->kernels->structures, step->pool,
                               &step->scratch)) {
        return false;
    }
    own->at_rest = !own->any_awake;
    own->boxes_stale = false;
    own->drift = 0;
    return true;
}
