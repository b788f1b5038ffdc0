/* Taking one group through its substeps: on one thread, or shared among them colour by colour. Both ways do the same
 * arithmetic in the same order. */
#include "physics/solver/substeps.h"
#include "physics/structure/solve/run.h"

enum {
    LINKS_PER_RUN = 64,
    RUNS_PER_THREAD = 6,
    BODIES_PER_RUN = 512,
    MOST_BOUNCE_ROUNDS = 64, /* a blow passes at least this many balls in a substep */
    MOST_BOUNCE_WORK = 65536,
};

static const float contact_damping_ratio = 10;
static const float joint_damping_ratio = 3;
static const float overlap_recovery_rate = 12; /* 1/s: about what the fewest substeps give by themselves */

typedef struct group_run {
    carom_solver solver;
    const carom_kernels *kernels;
    const carom_group *group;
    const carom_section *sections; /* of all groups */
    carom_pool *pool;
    uint32_t threads;

    /* Of the present sweep: */
    int pass;
    size_t first_bundle;
    atomic_bool bounced;
} group_run;

static size_t row_count(const carom_group *group) {
    return 1 + (size_t)group->members.count + CAROM_MAX_LANES;
}

static size_t body_bundle_count(const carom_kernels *kernels, const carom_group *group) {
    return carom_run_count(group->members.count, kernels->lanes);
}

static size_t body_lane_bytes(const carom_kernels *kernels, const carom_group *group) {
    const size_t bytes = body_bundle_count(kernels, group) * kernels->body_bundle_size();
    return carom_run_count(bytes, CAROM_CACHE_LINE) * CAROM_CACHE_LINE;
}

size_t carom_group_bytes(const carom_kernels *kernels, const carom_group *group) {
    return row_count(group) * (sizeof(carom_body_row) + sizeof(carom_mass_row)) + body_lane_bytes(kernels, group) +
           group->lines * CAROM_CACHE_LINE;
}

/* `frequency` is in radians for each substep. */
static carom_softness softness(float frequency, float damping_ratio, float h) {
    const float resistance = frequency * (2 * damping_ratio + frequency);
    return (carom_softness){
        .bias_rate = frequency / (2 * damping_ratio + frequency) / h,
        .mass_scale = resistance / (1 + resistance),
    };
}

static void body_task(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const group_run *run = context;
    run->kernels->sweep_bodies(&run->solver, (carom_body_pass)run->pass, begin, end);
}

static void constraint_task(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    group_run *run = context;
    const size_t first = run->first_bundle;
    if (run->kernels->sweep_constraints(&run->solver, (carom_pass)run->pass, first + begin, first + end)) {
        atomic_store_explicit(&run->bounced, true, memory_order_relaxed);
    }
}

static void sweep_bodies(group_run *run, carom_body_pass pass) {
    run->pass = (int)pass;
    carom_pool_run(run->pool, body_bundle_count(run->kernels, run->group), BODIES_PER_RUN / run->kernels->lanes,
                   body_task, run);
}

static void sweep_bundles(group_run *run, carom_pool *pool, carom_pass pass, size_t begin, size_t end) {
    run->pass = (int)pass;
    run->first_bundle = begin;

    /* Long runs stream through memory best, and short ones share out most evenly. */
    const size_t shortest = LINKS_PER_RUN / run->kernels->lanes;
    const size_t even = (end - begin) / (RUNS_PER_THREAD * (size_t)run->threads);
    const size_t shared_length = even > shortest ? even : shortest;
    carom_pool_run(pool, end - begin, pool ? shared_length : end, constraint_task, run);
}

/* Passes that change no body need no order. They go colour by colour all the same, so that each bundle stays with
 * the thread that has it in its cache. */
static void sweep_section(group_run *run, const carom_section *section, carom_pass pass) {
    size_t done = section->begin;
    for (uint32_t color = 0; run->pool && color < section->color_count; color++) {
        sweep_bundles(run, run->pool, pass, done, section->color_ends[color]);
        done = section->color_ends[color];
    }
    if (done < section->end) sweep_bundles(run, NULL, pass, done, section->end);
}

/* Where the order is free, a pass goes backwards, and so begins with what the last one left in the cache. */
static void sweep_constraints(group_run *run, carom_pass pass) {
    const carom_slice sections = run->group->sections;
    const bool backwards = pass == CAROM_PASS_WARM || pass == CAROM_PASS_STORE;
    for (uint32_t i = 0; i < sections.count; i++) {
        sweep_section(run, &run->sections[sections.first + (backwards ? sections.count - 1 - i : i)], pass);
    }
}

/* One impact may set off the next, so this goes on until none is left or its share of work is spent. */
static void bounce(group_run *run) {
    const uint32_t affordable = 2 + MOST_BOUNCE_WORK / (run->group->links.count * run->group->substeps);
    for (uint32_t round = 0; round < MOST_BOUNCE_ROUNDS && round < affordable; round++) {
        run->solver.bounce_round = round;
        sweep_constraints(run, CAROM_PASS_BOUNCE);
        if (!atomic_exchange_explicit(&run->bounced, false, memory_order_relaxed)) return;
    }
}

static carom_solver solver_for(carom_step *step, const carom_group *group, const uint32_t *members,
                               unsigned char *memory) {
    const float h = step->dt / (float)group->substeps;
    const bool violent = (group->traits & CAROM_TRAIT_VIOLENT) != 0;
    unsigned char *masses = memory + row_count(group) * sizeof(carom_body_row);
    unsigned char *body_lanes = masses + row_count(group) * sizeof(carom_mass_row);
    return (carom_solver){
        .now = step->now,
        .field_forces = carom_field_forces(step),
        .field_torques = carom_field_torques(step),
        .joint_slots = step->plan.joint_slots.items,
        .next_motions = step->next.motions.items,
        .cells = &step->next.cells,
        .joint_loads = step->next.joint_loads.items,
        .vehicles = step->next.fleet.vehicles.items,
        .members = members,
        .member_count = group->members.count,
        .links = step->plan.links.items,
        .bundles = group->bundle_count > 0 ? &step->plan.bundles.items[group->first_bundle] : NULL,
        .follows_turning = (group->traits & ~(CAROM_TRAIT_DRIVEN | CAROM_TRAIT_GROUNDED)) != 0,
        .contacts_follow = violent || (group->traits & CAROM_TRAIT_SWINGING),
        .violent = violent,
        .h = h,
        .contact_softness = softness(CAROM_CONTACT_FREQUENCY, contact_damping_ratio, h),
        .ground_softness = softness(CAROM_GROUND_FREQUENCY, contact_damping_ratio, h),
        .joint_softness = softness(CAROM_JOINT_FREQUENCY, joint_damping_ratio, h),
        .overlap_forgiven =
            violent && group->substeps > CAROM_FEWEST_SUBSTEPS ? carom_decay(overlap_recovery_rate, step->dt) : 0,
        .rows = (carom_body_row *)memory,
        .masses = (carom_mass_row *)masses,
        .body_lanes = body_lanes,
        .constraint_lanes = body_lanes + body_lane_bytes(step->kernels, group),
    };
}

void carom_solve_group(carom_step *step, const carom_group *group, const uint32_t *members, unsigned char *memory,
                       carom_pool *pool) {
    group_run run = {.solver = solver_for(step, group, members, memory),
                     .kernels = step->kernels,
                     .group = group,
                     .sections = step->plan.sections.items,
                     .pool = pool,
                     .threads = step->threads};
    run.solver.rows[0] = (carom_body_row){0};
    run.solver.masses[0] = (carom_mass_row){.rotation = {0, 0, 0, 1}};

    sweep_bodies(&run, CAROM_BODIES_LOAD);
    sweep_constraints(&run, CAROM_PASS_PREPARE);
    carom_structure_run tied;
    if (group->structure_size > 0) carom_begin_structure_run(&tied, step, group->structures, &run.solver, pool);
    for (uint32_t substep = 0; substep < group->substeps; substep++) {
        if (group->traits & CAROM_TRAIT_JOINTED) sweep_constraints(&run, CAROM_PASS_AIM);
        if (group->traits & (CAROM_TRAIT_BOUNCY | CAROM_TRAIT_VIOLENT)) bounce(&run);
        sweep_bodies(&run, CAROM_BODIES_ACCELERATE);
        sweep_constraints(&run, CAROM_PASS_WARM);
        if (group->structure_size > 0) carom_take_structure_substep(&tied);
        sweep_constraints(&run, CAROM_PASS_PUSH);
        sweep_bodies(&run, CAROM_BODIES_MOVE);
        sweep_constraints(&run, CAROM_PASS_RELAX);
    }
    if (group->structure_size > 0) carom_end_structure_run(&tied);
    sweep_constraints(&run, CAROM_PASS_STORE);
    sweep_bodies(&run, CAROM_BODIES_STORE);
}
