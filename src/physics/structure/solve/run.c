/* A small group stays on one thread. A large one is shared, colour by colour, and does the same arithmetic. */
#include "physics/structure/solve/run.h"

#include "physics/structure/solve/stiffness.h"

enum { ROWS_PER_RUN = 2048, ITEMS_PER_RUN = 512, RUNS_PER_THREAD = 4, FEWEST_ITEMS_TO_SHARE = 8000 };

/* Creep follows its load by no more than this share in a substep, to stay stable. */
static const float fastest_creep = 0.1f;

static void load_rows(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_structure_run *run = context;
    const carom_structure_step *own = &run->step->structures;
    const carom_state *now = run->step->now;
    for (size_t row = run->group->rows.first + begin; row < run->group->rows.first + end; row++) {
        const uint32_t slot = own->members.items[row];
        const carom_particle_motion *motion = &now->structures.motions.items[slot];
        const vec3s acceleration = carom_particle_acceleration(now, carom_particle_forces(run->step), slot);
        const float drag = motion->pushed && motion->inverse_mass > 0 ? now->structures.particles.items[slot].drag : 0;
        own->rows.items[row] = (carom_particle_row){.inverse_mass = motion->inverse_mass, .velocity = motion->velocity};
        own->drives.items[row] =
            (carom_particle_drive){v3_scale(acceleration, run->solver.h), carom_decay(drag, run->solver.h)};
    }
}

static void advance_rows(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_structure_run *run = context;
    const size_t first = run->group->rows.first;
    run->step->kernels->structures->advance_particles(&run->solver, first + begin, first + end);
}

static void sweep_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const carom_structure_run *run = context;
    run->step->kernels->structures->sweep_batches(&run->solver, run->pass, run->first_batch + begin,
                                                  run->first_batch + end);
}

static void sweep_batches(carom_structure_run *run, carom_batch_pass pass) {
    const carom_structure_group *group = run->group;
    run->pass = pass;
    run->first_batch = group->first_batch;
    if (!run->pool) {
        sweep_run(run, 0, group->batch_count, 0);
        return;
    }
    const size_t shortest = ITEMS_PER_RUN / run->step->kernels->lanes;
    for (uint32_t i = 0; i < group->phases.count; i++) {
        const carom_phase *phase = &run->step->structures.phases.items[group->phases.first + i];
        const size_t count = group->first_batch + phase->end - run->first_batch;
        const size_t even = carom_run_count(count, RUNS_PER_THREAD * (size_t)run->step->threads);
        const size_t shared_length = even > shortest ? even : shortest;
        carom_pool_run(run->pool, count, phase->serial ? count : shared_length, sweep_run, run);
        run->first_batch += count;
    }
}

static bool is_worth_sharing(const carom_structure_group *group) {
    return group->items.count >= FEWEST_ITEMS_TO_SHARE;
}

void carom_begin_structure_run(carom_structure_run *run, carom_step *step, uint32_t group, const carom_solver *bodies,
                               carom_pool *pool) {
    const carom_structure_step *own = &step->structures;
    *run = (carom_structure_run){.step = step, .group = &own->groups.items[group], .bodies = bodies};
    run->pool = is_worth_sharing(run->group) ? pool : NULL;
    const float h = step->dt / (float)run->group->substeps;
    run->solver = (carom_structure_solver){
        .now = step->now,
        .crowding = own->layout.crowding.items,
        .tugging = own->layout.tugging.items,
        .row_of = own->row_of.items,
        .backing = own->backing.items,
        .items = own->items.items,
        .batches = own->batches.items,
        .rows = own->rows.items,
        .drives = own->drives.items,
        .lanes = own->lanes.items,
        .touches = own->touches.items,
        .outcomes = own->outcomes.items,
        .substeps = run->group->substeps,
        .h = h,
        .creep_ratio = run->group->large ? CAROM_CREEP_RATIO_WHEN_LARGE : CAROM_CREEP_RATIO,
        .creep_pace = min_of(CAROM_CREEP_RATE * h, fastest_creep),
    };
    carom_pool_run(run->pool, run->group->rows.count, ROWS_PER_RUN, load_rows, run);
    sweep_batches(run, CAROM_BATCH_PREPARE);
    carom_sweep_grips(run, CAROM_BATCH_PREPARE);
}

/* The ground comes last and has the last word, so that nothing is pressed through it. */
void carom_take_structure_substep(carom_structure_run *run) {
    carom_pool_run(run->pool, run->group->rows.count, ROWS_PER_RUN, advance_rows, run);
    carom_sweep_grips(run, CAROM_BATCH_SOLVE);
    sweep_batches(run, CAROM_BATCH_SOLVE);
    run->solver.done++;
}

void carom_end_structure_run(carom_structure_run *run) {
    carom_pool_run(run->pool, run->group->rows.count, ROWS_PER_RUN, advance_rows, run);
    sweep_batches(run, CAROM_BATCH_STORE);
    carom_sweep_grips(run, CAROM_BATCH_STORE);
}

static void solve_group(carom_step *step, uint32_t group, carom_pool *pool) {
    carom_structure_run run;
    carom_begin_structure_run(&run, step, group, NULL, pool);
    for (uint32_t substep = 0; substep < run.group->substeps; substep++) {
        carom_take_structure_substep(&run);
    }
    carom_end_structure_run(&run);
}

static void solve_small_groups(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    for (size_t i = begin; i < end; i++) {
        const carom_structure_group *group = &step->structures.groups.items[i];
        if (!group->tied && !is_worth_sharing(group)) solve_group(step, (uint32_t)i, NULL);
    }
}

bool carom_solve_structures(carom_step *step) {
    for (uint32_t i = 0; i < step->structures.groups.count; i++) {
        const carom_structure_group *group = &step->structures.groups.items[i];
        if (!group->tied && is_worth_sharing(group)) solve_group(step, i, step->pool);
    }
    carom_pool_run(step->pool, step->structures.groups.count, 1, solve_small_groups, step);
    return true;
}
