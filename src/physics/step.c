/* A step, stage by stage. */
#include "base/clock.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "physics/character/crowd.h"
#include "physics/edit/edit.h"
#include "physics/vehicle/fleet.h"
#include "physics/world.h"

const char *carom_stage_name(carom_stage stage) {
    static const char *const names[CAROM_STAGE_COUNT] = {"characters", "forces",  "pairs",  "contacts",
                                                         "structures", "islands", "colors", "solve",
                                                         "flight",     "settle",  "commit"};
    return (unsigned)stage < CAROM_STAGE_COUNT ? names[stage] : "";
}

typedef struct stopwatch {
    carom_stats *stats;
    const carom_pool *pool;
    double last_ms, last_shared_ms;
} stopwatch;

/* Books the time since the last lap to a stage, and passes on whether that stage went well. */
static bool lap(stopwatch *watch, carom_stage stage, bool success) {
    const double now = carom_clock_ms();
    const double shared = carom_pool_shared_ms(watch->pool);
    watch->stats->stage_ms[stage] += now - watch->last_ms;
    watch->stats->serial_ms[stage] += now - watch->last_ms - (shared - watch->last_shared_ms);
    watch->last_ms = now;
    watch->last_shared_ms = shared;
    return success;
}

static bool rebuild_if_worn(carom_world *world, carom_tree *tree) {
    if (tree->item_count == 0 || !carom_tree_is_worn(tree)) return true;
    carom_tree_entry *entries;
    if (!carom_borrow_tree_entries(world, tree->item_count, &entries)) return false;
    carom_tree_list(tree, entries);
    return carom_tree_build(&world->heap, tree, world->step.pool, entries, tree->item_count,
                            carom_boxes_of(&world->state));
}

static bool has_newly_roused(const carom_step *step) {
    return step->settled_rousals < step->next.roused.count;
}

/* A contact may wake a sleeping island, which has contacts of its own to find. */
static bool find_contacts(carom_step *step, stopwatch *watch) {
    do {
        if (!lap(watch, CAROM_STAGE_PAIRS, carom_enlist_roused(step) && carom_find_pairs(step)) ||
            !lap(watch, CAROM_STAGE_CONTACTS,
                 carom_update_contacts(step) && carom_rouse_touched(step) && carom_place_wheels(step)) ||
            !lap(watch, CAROM_STAGE_STRUCTURES, has_newly_roused(step) || carom_find_structure_touches(step))) {
            return false;
        }
    } while (has_newly_roused(step));
    return true;
}

static bool plan_solving(carom_step *step, stopwatch *watch) {
    return lap(watch, CAROM_STAGE_ISLANDS,
               carom_find_clusters(step) && carom_list_active_joints(step) && carom_find_islands(step)) &&
           lap(watch, CAROM_STAGE_COLORS,
               carom_group_islands(step) && carom_color_groups(step) && carom_group_clusters(step) &&
                   carom_batch_structures(step));
}

static bool draft_motion(carom_step *step, stopwatch *watch) {
    return lap(watch, CAROM_STAGE_FORCES,
               carom_begin_draft(step) && carom_begin_vehicles(step) && carom_evaluate_forces(step)) &&
           lap(watch, CAROM_STAGE_STRUCTURES, carom_begin_structures(step)) && find_contacts(step, watch) &&
           plan_solving(step, watch) &&
           lap(watch, CAROM_STAGE_SOLVE, carom_solve_islands(step) && carom_solve_structures(step)) &&
           lap(watch, CAROM_STAGE_FLIGHT, carom_fly_free_bodies(step)) &&
           lap(watch, CAROM_STAGE_SETTLE,
               carom_ease_overlaps(step) && carom_settle_bodies(step) && carom_settle_structures(step));
}

static bool draft_outcomes(carom_step *step, stopwatch *watch) {
    return lap(watch, CAROM_STAGE_SETTLE,
               carom_review_contacts(step) && carom_review_joints(step) && carom_review_vehicles(step) &&
                   carom_review_structures(step) && carom_review_forces(step) && carom_choose_sleepers(step));
}

static bool fail_not_finite(const carom_step *step, carom_mention what, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_NOT_FINITE, "%s: its motion is no longer finite in step %llu", what.text,
                      (unsigned long long)step->now->ledger.steps + 1);
}

static bool fail_crowded(const carom_step *step, carom_error *error) {
    return carom_fail(error, CAROM_ERROR_INVALID,
                      "more than %d pairs of things are near each other in step %llu; are thousands at one spot?",
                      CAROM_MOST_PAIRS, (unsigned long long)step->now->ledger.steps + 1);
}

static bool check_finite(const carom_step *step, carom_error *error) {
    const carom_draft *next = &step->next;
    unsigned verdicts = 0;
    for (size_t i = 0; i < next->awake.count; i++) {
        verdicts |= next->verdicts.items[i];
    }
    for (size_t i = 0; (verdicts & CAROM_VERDICT_NOT_FINITE) && i < next->awake.count; i++) {
        if (!(next->verdicts.items[i] & CAROM_VERDICT_NOT_FINITE)) continue;
        return fail_not_finite(step, carom_mention_of(step->now, next->awake.items[i]), error);
    }
    const uint32_t particle = carom_find_unsound_particle(&step->structures);
    if (particle == CAROM_NONE) return true;
    const char *name = carom_labels_get(&step->now->structures.particle_labels, particle);
    return fail_not_finite(step, carom_mention_named("particle", name, particle), error);
}

static bool take_step(carom_world *world, stopwatch *watch, carom_error *error) {
    carom_step *step = &world->step;
    const char *doing = "taking a step";

    if (!lap(watch, CAROM_STAGE_CHARACTERS, carom_plan_strides(world))) return carom_fail_memory(error, doing);

    /* The first phase: nothing that the world can show changes. */
    const bool tidy = rebuild_if_worn(world, &world->moving) && rebuild_if_worn(world, &world->still);
    if (!lap(watch, CAROM_STAGE_PAIRS, tidy) || !draft_motion(step, watch)) {
        return step->crowded ? fail_crowded(step, error) : carom_fail_memory(error, doing);
    }
    if (!check_finite(step, error)) return false;
    if (!draft_outcomes(step, watch) || !carom_reserve_commit(world)) return carom_fail_memory(error, doing);

    /* The second: nothing can fail. */
    carom_commit(world);
    return lap(watch, CAROM_STAGE_COMMIT, true);
}

static void abandon_draft(carom_world *world) {
    for (uint32_t slot = 0; slot < world->state.flags.count; slot++) {
        carom_mirror(world, slot);
    }
    world->step.plan.joints_stale = true;
    carom_abandon_strides(world);
}

/* Leaves the scratch marks as the next step expects to find them. */
static void clear_marks(carom_step *step) {
    for (size_t i = 0; i < step->next.roused.count; i++) {
        step->is_roused.items[step->next.roused.items[i]] = false;
    }
    step->next.roused.count = 0;
    step->crowded = false;
    carom_plan_clear(&step->plan);
}

bool carom_world_step(carom_world *world, carom_error *error) {
    carom_step *step = &world->step;
    carom_stats stats = {0};
    stopwatch watch = {&stats, step->pool, carom_clock_ms(), carom_pool_shared_ms(step->pool)};
    const uint64_t host_float_mode = carom_float_mode_swap(CAROM_STEP_FLOAT_MODE);
    carom_pool_hold(step->pool, true);

    const bool success = take_step(world, &watch, error);
    if (success) {
        stats.pairs = world->state.pairs.count;
        stats.contacts = step->plan.links.count - step->plan.joints.count + step->structures.touches.count;
        stats.islands = step->plan.islands.count;
        stats.awake_particles = step->structures.members.count;
        stats.most_substeps = step->plan.most_substeps;
        world->last_step = stats;
    } else {
        abandon_draft(world);
    }
    clear_marks(step);

    carom_pool_hold(step->pool, false);
    carom_float_mode_swap(host_float_mode);
    return success;
}
