/* Sticks in lanes. Each substep solves every stick once, for the impulse that brings it to its length by the end of
 * the substep (Macklin et al., "Small Steps in Physics Simulation", 2019). docs/structures.md explains the rest. */
#include "physics/solver/kernels.h"
#include "physics/structure/muscle.h"
#include "physics/structure/solve/blow.h"
#include "physics/structure/wide/rows.h"

/* A misfit of more than this share of the length is taken up briskly, and a smaller one too gently to be felt. */
static const float slight_misfit = 1e-3f;
static const float brisk_rate = 8; /* 1/s */
static const float gentle_rate = 2;
static const float unnoticed_misfit = 1e-4f;

/* At a strain of one over this, a stick pulls along where it will be, which damps but cannot go wrong. */
static const float wariness = 20;

typedef struct rod_lanes {
    uint32_t a[LANES], b[LANES];
    wide3 span;  /* as the step began */
    wide length; /* that it then held to, creep aside */
    wide excess; /* the square of the span, less that of the length */
    wide growth; /* of the length, in a substep */
    wide gain;   /* the impulse for each metre of stretch */
    wide creep;
    wide impulse;     /* so far */
    wide least, most; /* impulse in a substep */
    wide breaking;    /* impulse over the step */
    wide ordinary;    /* impulse in a substep; what is beyond it is a blow */
    wide relief;      /* the share of a blow that crushes it */
    wide crush;
} rod_lanes;

typedef struct stick_lanes {
    rod_lanes rod;
    wide foresight;    /* the weight of the coming substep's change in stretch */
    wide hindsight;    /* and of the last one's */
    wide last_stretch; /* as that one began */
    wide creep_per_impulse;
    wide yielded;
} stick_lanes;

size_t AT_LEVEL(carom_stick_batch_size)(carom_batch_kind kind) {
    return kind == CAROM_BATCH_RODS ? sizeof(rod_lanes) : sizeof(stick_lanes);
}

/* ---- Setting out ---- */

/* A rigid stick gives with the square of the substep, so a change of substep would jolt it. Nor may it snap to its
 * length when it has just been placed. Both differences go into its misfit. */
static carom_stick_load carried_load(const carom_structure_solver *solver, uint32_t slot, bool fresh) {
    const carom_structure_state *state = &solver->now->structures;
    const carom_stick_record *record = &state->stick_records.items[slot];
    carom_stick_load load = state->sticks.items[slot].load;
    if (record->compliance > 0) return load;

    const float stretch = v3_length(carom_stick_span(state, slot)) - load.length - load.misfit - load.creep;
    const bool engaged = record->limit == CAROM_STICK_EXACT || (stretch > 0) == (record->limit == CAROM_STICK_MAX);
    if (fresh && engaged && fabsf(stretch) > unnoticed_misfit * load.length) {
        load.misfit += stretch;
    } else if (load.force != 0 && fabsf(stretch) < slight_misfit * load.length) {
        const float ratio = min_of(square(solver->h / load.h), 2.25f);
        load.misfit += (stretch + load.creep) * (1 - ratio);
        load.creep *= ratio;
    }
    return load;
}

static void set_bounds(rod_lanes *rod, int lane, const carom_stick_record *record, float h, float dt) {
    const float yielding = record->yield_force > 0 ? record->yield_force * h : FLT_MAX;
    rod->least[lane] = record->limit == CAROM_STICK_MAX ? 0 : -yielding;
    rod->most[lane] = record->limit == CAROM_STICK_MIN ? 0 : yielding;
    rod->breaking[lane] = record->break_force > 0 ? record->break_force * dt : FLT_MAX;
}

/* As the sticks take it to be. */
KERNEL wide mobility_of(const carom_structure_solver *solver, const carom_batch *batch, const rod_lanes *rod) {
    wide softening = splat(1);
    for (int lane = 0; lane < LANES; lane++) {
        const carom_stick_state *stick = &solver->now->structures.sticks.items[item_in_lane(solver, batch, lane)];
        softening[lane] = carom_softening(solver->tugging, stick->ends);
    }
    return softening * (read_particles(solver, rod->a).inverse_mass + read_particles(solver, rod->b).inverse_mass);
}

KERNEL void prepare_rods(const carom_structure_solver *solver, const carom_batch *batch, rod_lanes *rod) {
    const carom_structure_state *state = &solver->now->structures;
    const float dt = solver->now->ledger.settings.timestep;
    const float kept[2] = {carom_decay(gentle_rate, dt), carom_decay(brisk_rate, dt)};
    const void *a[LANES], *b[LANES];
    wide backing = splat(0);
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t slot = item_in_lane(solver, batch, lane);
        const carom_stick_state *stick = &state->sticks.items[slot];
        const carom_particle_motion *first = a[lane] = &state->motions.items[stick->ends[0]];
        const carom_particle_motion *second = b[lane] = &state->motions.items[stick->ends[1]];
        const bool fresh = first->fresh || second->fresh;
        const carom_stick_load load =
            fresh || stick->load.h != solver->h ? carried_load(solver, slot, fresh) : stick->load;
        const carom_stick_load next = {
            .length = carom_length_at(stick, solver->now->ledger.time + dt),
            .misfit = load.misfit * kept[fabsf(load.misfit) > slight_misfit * load.length],
            .h = solver->h,
        };
        solver->outcomes[slot] = (carom_stick_outcome){.load = next};
        rod->a[lane] = row_offset(solver, stick->ends[0]);
        rod->b[lane] = row_offset(solver, stick->ends[1]);
        rod->length[lane] = load.length + load.misfit;
        rod->growth[lane] = next.length + next.misfit;
        rod->creep[lane] = load.creep;
        rod->ordinary[lane] = CAROM_BLOW_RATIO * fabsf(load.force) * solver->h;
        /* What a stick does itself, by changing its length, is no blow. */
        const bool crushable =
            state->stick_records.items[slot].compliance == 0 && next.length == load.length && load.length > 0;
        backing[lane] = crushable ? solver->backing[solver->row_of[stick->ends[0]]] : 0;
        set_bounds(rod, lane, &state->stick_records.items[slot], solver->h, dt);
    }
    /* Particles that coincide must be parted in some direction. */
    const wide3 span = offset_between(a, b);
    rod->span = pick3(nonzero(span), span, splat3(v3(1e-9f, 0, 0)));
    rod->excess = dot(rod->span, rod->span) - rod->length * rod->length;
    rod->growth = (rod->growth - rod->length) / (float)solver->substeps;
    const wide mobility = mobility_of(solver, batch, rod);
    rod->gain = inverse(mobility * solver->h);
    rod->ordinary += CAROM_BLOW_STRAIN * rod->length * rod->gain;
    rod->relief = only(backing > 0, CAROM_CRUSH_RATE / (CAROM_CRUSH_RATE + root(backing * mobility)));
    rod->impulse = rod->crush = splat(0);
}

/* A spring or damper is explicit as far as that is stable, which is what makes it exact at rest. */
KERNEL void prepare_sticks(const carom_structure_solver *solver, const carom_batch *batch, stick_lanes *stick) {
    const carom_structure_state *state = &solver->now->structures;
    const float h = solver->h;
    wide compliance = splat(0), damping = splat(0), crowding = splat(0);
    for (int lane = 0; lane < LANES; lane++) {
        const uint32_t slot = item_in_lane(solver, batch, lane);
        const uint32_t *ends = state->sticks.items[slot].ends;
        const carom_stick_record *record = &state->stick_records.items[slot];
        compliance[lane] = record->compliance;
        damping[lane] = record->damping;
        crowding[lane] = solver->crowding[ends[0]] + solver->crowding[ends[1]] + TINY;
    }
    rod_lanes *rod = &stick->rod;
    const wide mobility = mobility_of(solver, batch, rod);
    const wide rigidity = within_unit(2 - 4 * compliance / (crowding * h * h));
    const wide explicit_damping = lesser(damping, 0.5f / (crowding * h)) * (1 - rigidity);
    stick->hindsight = compliance * explicit_damping / h;
    stick->foresight = rigidity + compliance * (damping - explicit_damping) / h;
    stick->creep_per_impulse = solver->creep_ratio * rigidity * mobility * h;
    stick->yielded = splat(0);
    rod->gain = h * inverse(compliance + stick->foresight * mobility * h * h);

    const wide size = length(rod->span) + TINY;
    const wide3 velocity = sub(read_particles(solver, rod->b).velocity, read_particles(solver, rod->a).velocity);
    stick->last_stretch = rod->excess / (size + rod->length) - h * dot(velocity, rod->span) / size + rod->growth;
}

/* ---- A substep ---- */

/* A stick now, and where its particles' velocities would take it in this substep. */
typedef struct outlook {
    particles a, b;
    wide3 span, change;
    wide excess;
    wide size_ahead, stretch_ahead; /* creep aside */
} outlook;

/* Differences of squares keep a stretch precise when it is far below the rounding of the length. */
KERNEL outlook look_ahead(const carom_structure_solver *solver, const rod_lanes *rod) {
    outlook seen = {.a = read_particles(solver, rod->a), .b = read_particles(solver, rod->b)};
    const wide3 shift = sub(seen.b.shift, seen.a.shift);
    seen.span = add(rod->span, shift);
    seen.change = scale(sub(seen.b.velocity, seen.a.velocity), splat(solver->h));
    seen.excess = rod->excess + dot(shift, add(rod->span, seen.span));

    const wide3 ahead = add(seen.span, seen.change);
    const wide excess_ahead = seen.excess + dot(seen.change, add(seen.span, ahead));
    seen.size_ahead = length(ahead) + TINY;
    seen.stretch_ahead = excess_ahead / (seen.size_ahead + rod->length) - rod->growth * (solver->done + 1) - rod->crush;
    return seen;
}

/* Pulling along the stick as it lies now keeps angular momentum and energy, as in SHAKE. */
KERNEL void pull(const carom_structure_solver *solver, rod_lanes *rod, const outlook *seen, wide doubt, wide per_metre,
                 wide impulse) {
    const wide relief = rod->relief * (impulse - lesser(greater(impulse, -rod->ordinary), rod->ordinary));
    rod->crush += relief * (seen->a.inverse_mass + seen->b.inverse_mass) * solver->h;
    impulse -= relief;

    const wide3 direction = add_scaled(seen->span, seen->change, doubt);
    push_particles(solver, rod->a, &seen->a, direction, impulse * per_metre);
    push_particles(solver, rod->b, &seen->b, direction, -impulse * per_metre);
    rod->impulse += impulse;
}

/* Once a stick has borne enough to break in this step, it bears no more. */
KERNEL wide bearable(const rod_lanes *rod, wide wanted) {
    return only(magnitude(rod->impulse) <= rod->breaking, lesser(greater(wanted, rod->least), rod->most));
}

KERNEL void solve_rods(const carom_structure_solver *solver, rod_lanes *rod, const outlook *seen) {
    const wide per_metre = 1 / seen->size_ahead;
    const wide impulse = bearable(rod, (seen->stretch_ahead - rod->creep) * rod->gain);
    const wide stretch = only(impulse != 0, seen->stretch_ahead - rod->creep);
    const wide doubt = lesser(wariness * magnitude(stretch) * per_metre, splat(1));
    rod->creep += (solver->creep_ratio * stretch - rod->creep) * solver->creep_pace;
    pull(solver, rod, seen, doubt, per_metre, impulse);
}

KERNEL void solve_sticks(const carom_structure_solver *solver, stick_lanes *stick) {
    rod_lanes *rod = &stick->rod;
    const outlook seen = look_ahead(solver, rod);
    const wide size = length(seen.span) + TINY;
    const wide stretch = seen.excess / (size + rod->length) - rod->growth * solver->done - rod->crush;
    const wide elastic = stretch - rod->creep - stick->yielded;
    const wide_mask engaged = pick(elastic > 0, rod->most, rod->least) != 0;
    const wide wanted = rod->gain * (elastic + stick->foresight * (seen.stretch_ahead - stretch) +
                                     only(engaged, stick->hindsight * (stretch - stick->last_stretch)));

    const wide impulse = bearable(rod, wanted);
    const wide flow = wanted - impulse;
    if (any(flow * impulse != 0)) stick->yielded += only(flow * impulse != 0, flow / rod->gain);
    stick->last_stretch = stretch;
    rod->creep += (stick->creep_per_impulse * impulse - rod->creep) * solver->creep_pace;

    const wide correction = magnitude(impulse) * (seen.a.inverse_mass + seen.b.inverse_mass) * solver->h;
    const wide doubt = lesser(wariness * lesser(stick->foresight, splat(1)) * correction / seen.size_ahead, splat(1));
    pull(solver, rod, &seen, doubt, 1 / (size + doubt * (seen.size_ahead - size) + TINY), impulse);
}

KERNEL void store(const carom_structure_solver *solver, const carom_batch *batch, const rod_lanes *rod) {
    const wide force = rod->impulse / solver->now->ledger.settings.timestep;
    for (int lane = 0; lane < batch->count; lane++) {
        carom_stick_outcome *outcome = &solver->outcomes[item_in_lane(solver, batch, lane)];
        outcome->load.misfit += rod->crush[lane];
        outcome->load.creep = rod->creep[lane];
        outcome->load.force = force[lane];
        if (batch->kind == CAROM_BATCH_STICKS) outcome->yielded = ((const stick_lanes *)rod)->yielded[lane];
    }
}

void AT_LEVEL(carom_sweep_sticks)(const carom_structure_solver *solver, carom_batch_pass pass, const carom_batch *begin,
                                  const carom_batch *end) {
    const carom_structure_solver own = *solver; /* which no write to a row can change */
    for (const carom_batch *batch = begin; pass == CAROM_BATCH_SOLVE && batch < end; batch++) {
        if (batch->kind == CAROM_BATCH_RODS) {
            rod_lanes *rod = lanes_of_batch(&own, batch);
            const outlook seen = look_ahead(&own, rod);
            solve_rods(&own, rod, &seen);
        } else {
            solve_sticks(&own, lanes_of_batch(&own, batch));
        }
    }
    for (const carom_batch *batch = begin; pass == CAROM_BATCH_PREPARE && batch < end; batch++) {
        prepare_rods(solver, batch, lanes_of_batch(solver, batch));
        if (batch->kind == CAROM_BATCH_STICKS) prepare_sticks(solver, batch, lanes_of_batch(solver, batch));
    }
    for (const carom_batch *batch = begin; pass == CAROM_BATCH_STORE && batch < end; batch++) {
        store(solver, batch, lanes_of_batch(solver, batch));
    }
}
