/* Making a world, and its settings. */
#include "physics/world.h"

#include <carom/integrator.h>

#include "base/error.h"
#include "physics/character/crowd.h"
#include "physics/edit/edit.h"
#include "physics/vehicle/fleet.h"
#include "system/machine.h"

carom_settings carom_default_settings(void) {
    return (carom_settings){
        .gravity = {{0, -9.81f, 0}},
        .timestep = 1.0f / 60,
        .sleep = true,
        .integrator = &carom_semi_implicit_euler,
        .bounce_speed = 0.2f,
        .hit_speed = 0.5f,
    };
}

static bool check_settings(const carom_settings *settings, carom_error *error) {
    const char *what = "world";
    if (settings->substeps > CAROM_MAX_SUBSTEPS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "world: substeps is %u; it must be at most %d",
                          settings->substeps, CAROM_MAX_SUBSTEPS);
    }
    if (!settings->integrator || !settings->integrator->advance) {
        return carom_fail(error, CAROM_ERROR_INVALID,
                          "world: there is no integrator; start from carom_default_settings()");
    }
    return carom_check_vector(what, "gravity", settings->gravity, error) &&
           carom_check_positive(what, "timestep", settings->timestep, error) &&
           carom_check_not_negative(what, "bounce_speed", settings->bounce_speed, error) &&
           carom_check_not_negative(what, "hit_speed", settings->hit_speed, error);
}

static bool check_desc(const carom_world_desc *desc, carom_error *error) {
    if (desc->threads > CAROM_MAX_THREADS) {
        return carom_fail(error, CAROM_ERROR_INVALID, "world: threads is %u; it must be at most %d", desc->threads,
                          CAROM_MAX_THREADS);
    }
    if (!carom_simd_available(desc->simd)) {
        return carom_fail(error, CAROM_ERROR_SYSTEM, "this CPU has no %s; the best that it has is %s",
                          carom_simd_name(desc->simd), carom_simd_name(carom_kernels_for(CAROM_SIMD_AUTO)->level));
    }
    return !desc->settings || check_settings(desc->settings, error);
}

carom_world *carom_world_create(const carom_world_desc *desc, carom_error *error) {
    static const carom_world_desc defaults;
    if (!desc) desc = &defaults;
    if (!check_desc(desc, error)) return NULL;

    carom_heap heap = carom_heap_on(desc->allocator);
    carom_world *world = carom_allocate(&heap, sizeof *world);
    if (!world) {
        carom_fail_memory(error, "making a world");
        return NULL;
    }
    *world = (carom_world){.heap = heap};
    world->state.ledger.settings = desc->settings ? *desc->settings : carom_default_settings();

    carom_step *step = &world->step;
    step->world = world;
    step->now = &world->state;
    step->moving = &world->moving;
    step->still = &world->still;
    step->heap = &world->heap;
    step->kernels = carom_kernels_for(desc->simd);
    step->threads = desc->threads > 0 ? desc->threads : carom_usable_cores();
    if (step->threads > CAROM_MAX_THREADS) step->threads = CAROM_MAX_THREADS;
    step->pool = carom_pool_create(&world->heap, step->threads, error);
    if (!step->pool) {
        carom_world_destroy(world);
        return NULL;
    }
    return world;
}

static void free_draft(carom_heap *heap, carom_draft *draft) {
    carom_free(heap, &draft->motions);
    carom_free(heap, &draft->travels);
    carom_free(heap, &draft->awake);
    carom_free(heap, &draft->verdicts);
    carom_free(heap, &draft->roused);
    carom_free(heap, &draft->pairs);
    carom_free(heap, &draft->cells);
    carom_free(heap, &draft->joint_loads);
    carom_free(heap, &draft->broken_joints);
    carom_fleet_draft_free(heap, &draft->fleet);
    carom_free(heap, &draft->strides);
    carom_free(heap, &draft->events);
    carom_free(heap, &draft->reboxed);
    carom_free(heap, &draft->sleepers);
    carom_free(heap, &draft->island_sizes);
}

static void free_step(carom_heap *heap, carom_step *step) {
    carom_pool_destroy(heap, step->pool);
    free_draft(heap, &step->next);
    carom_free(heap, &step->is_roused);
    carom_free(heap, &step->seekers);
    carom_free(heap, &step->keys);

    carom_free(heap, &step->spare_pairs);
    carom_free(heap, &step->tallies);
    carom_free(heap, &step->fliers);
    carom_free(heap, &step->nudges);
    carom_free(heap, &step->strays);
    carom_free(heap, &step->setbacks);
    carom_free(heap, &step->scratch);
    carom_field_free(heap, &step->field);
    carom_plan_free(heap, &step->plan);
    carom_structure_step_free(heap, &step->structures);
}

void carom_world_destroy(carom_world *world) {
    if (!world) return;
    carom_heap *heap = &world->heap;
    free_step(heap, &world->step);
    carom_state_free(heap, &world->state);
    carom_tree_free(heap, &world->moving);
    carom_tree_free(heap, &world->still);
    carom_release(heap, world, sizeof *world);
}

carom_settings carom_world_settings(const carom_world *world) {
    return world->state.ledger.settings;
}

bool carom_world_set_settings(carom_world *world, const carom_settings *settings, carom_error *error) {
    if (!check_settings(settings, error) || !carom_reserve_edit(world, error)) return false;
    carom_state *state = &world->state;
    const carom_settings before = state->ledger.settings;
    state->ledger.settings = *settings;

    const bool same_gravity = v3_is_zero(v3_sub(before.gravity, settings->gravity));
    const bool same_laws = same_gravity && before.timestep == settings->timestep;
    if (!same_laws || !settings->sleep) carom_wake_all(world);
    if (same_laws) return true;
    for (uint32_t slot = 0; slot < state->flags.count; slot++) {
        if (carom_is(state, slot, CAROM_AWAKE)) carom_refresh_body(world, slot);
    }
    return true;
}

const carom_event *carom_world_events(const carom_world *world, size_t *count) {
    *count = world->state.events.count;
    return world->state.events.items;
}

carom_stats carom_world_stats(const carom_world *world) {
    const carom_state *state = &world->state;
    carom_stats stats = world->last_step;
    stats.steps = state->ledger.steps;
    stats.time = state->ledger.time;
    stats.threads = world->step.threads;
    stats.simd = world->step.kernels->level;
    stats.bodies = state->ledger.body_count;
    stats.awake_bodies = world->moving.item_count;
    stats.joints = state->ledger.joint_count;
    stats.particles = carom_particle_count(world);
    stats.sticks = carom_stick_count(world);
    stats.memory = world->heap.used;
    stats.peak_memory = world->heap.peak;
    return stats;
}

void carom_world_visit_tree(const carom_world *world,
                            void (*visit)(carom_aabb box, uint32_t depth, bool leaf, void *user), void *user) {
    carom_tree_visit(&world->still, visit, user);
    carom_tree_visit(&world->moving, visit, user);
}
