/* Taking stock of each awake body once it has moved. */
#include "physics/contact/sweep/sweep.h"
#include "physics/motion/travel.h"

enum { BODIES_PER_RUN = 256, STRAYS_PER_RUN = 16 };

/* A body may sleep once no part of it has gone faster than this for a while. Small bodies must be slower. */
static const float quiet_speed = 0.02f;
static const float quiet_speed_over_reach = 0.2f;
static const float quiet_seconds = 0.5f;
static const float noise_speed = 2e-4f;

/* Beyond this, the arithmetic on boxes would overflow. */
static const float farthest = 1e15f;

static bool is_sound(const carom_motion *motion) {
    const float sum = v3_length2(motion->position) + v3_length2(motion->velocity) + v3_length2(motion->spin) +
                      quat_length2(motion->rotation);
    return sum < farthest * farthest;
}

static bool is_afloat(const carom_step *step, uint32_t slot) {
    const vec3s *field = carom_field_forces(step);
    const vec3s gravity = step->now->ledger.settings.gravity;
    return field && carom_is_afloat(field[slot], v3_scale(gravity, step->now->records.items[slot].mass));
}

static bool is_quiet(const carom_step *step, uint32_t slot, vec3s moved, vec3s acceleration) {
    const carom_motion *motion = &step->next.motions.items[slot];
    if (!step->now->ledger.settings.sleep || !carom_is(step->now, slot, CAROM_DYNAMIC)) return false;

    /* With nothing to rest on, stopping a body would be a hidden brake. */
    const bool afloat = is_afloat(step, slot);
    if (!afloat && !carom_island_of(&step->plan, slot)) {
        return v3_is_zero(motion->velocity) && v3_is_zero(motion->spin) && v3_is_zero(acceleration);
    }
    const float reach = step->now->colliders.items[slot].reach;
    const float speed = v3_length(moved) / step->dt + v3_length(motion->spin) * reach;
    return speed < min_of(afloat ? CAROM_QUIET_SPEED_AFLOAT : quiet_speed, quiet_speed_over_reach * reach);
}

/* A pole that has begun to topple is slow too. */
static bool is_gathering_speed(const carom_step *step, uint32_t slot) {
    const float reach2 = square(step->now->colliders.items[slot].reach);
    const carom_motion *before = &step->now->motions.items[slot];
    const carom_motion *after = &step->next.motions.items[slot];
    const float speed2 = v3_length2(after->velocity) + reach2 * v3_length2(after->spin);
    return speed2 > square(noise_speed) &&
           speed2 > 1.002f * (v3_length2(before->velocity) + reach2 * v3_length2(before->spin));
}

static carom_travel measure_travel(const carom_step *step, uint32_t slot) {
    const carom_collider *collider = &step->now->colliders.items[slot];
    const carom_motion *before = &step->now->motions.items[slot];
    const carom_motion *after = &step->next.motions.items[slot];
    carom_travel travel = {.box = step->now->travels.items[slot].box, .moved = carom_offset(before, after)};
    if (collider->radius == 0) {
        travel.turned =
            carom_turn_reach(collider, before->rotation, carom_turn_between(before->rotation, after->rotation));
    }
    return travel;
}

/* Completes a body's travel by looking ahead. */
static inline uint8_t conclude(carom_step *step, uint32_t slot, carom_travel travel) {
    const carom_state *now = step->now;
    const carom_collider *collider = &now->colliders.items[slot];
    const carom_island *island = carom_island_of(&step->plan, slot);
    if (island) travel.substeps = island->lasting_need;

    /* The host's forces last one step, but a field's will still be there. */
    const vec3s *field = carom_field_forces(step);
    vec3s acceleration = carom_is(now, slot, CAROM_DYNAMIC) ? now->ledger.settings.gravity : v3_zero();
    if (field) acceleration = v3_add_scaled(acceleration, field[slot], collider->inverse_mass);

    if (is_quiet(step, slot, travel.moved, acceleration)) {
        travel.quiet_time = now->travels.items[slot].quiet_time + (is_gathering_speed(step, slot) ? 0 : step->dt);
    }
    const bool reboxed =
        carom_foresee(collider, &step->next.motions.items[slot], acceleration, step->dt, false, &travel);
    step->next.travels.items[slot] = travel;
    if (reboxed) return CAROM_VERDICT_REBOXED;
    return travel.quiet_time >= quiet_seconds ? CAROM_VERDICT_DROWSY : 0;
}

static uint8_t settle(carom_step *step, uint32_t slot) {
    const carom_state *now = step->now;
    if (!is_sound(&step->next.motions.items[slot])) return CAROM_VERDICT_NOT_FINITE;
    const carom_travel travel = measure_travel(step, slot);
    const bool had_contacts = carom_island_of(&step->plan, slot) != NULL;
    if (carom_is(now, slot, CAROM_DYNAMIC) &&
        carom_strayed(&now->colliders.items[slot], &now->travels.items[slot], &travel, had_contacts)) {
        step->next.travels.items[slot].turned = CAROM_STRAYING;
        return CAROM_VERDICT_STRAYED;
    }
    return conclude(step, slot, travel);
}

static void find_setbacks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    for (size_t i = begin; i < end; i++) {
        step->setbacks.items[i] = carom_move_back_to_touch(step, step->next.awake.items[step->strays.items[i]]);
    }
}

static void settle_strays(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    for (size_t i = begin; i < end; i++) {
        const uint32_t slot = step->next.awake.items[step->strays.items[i]];
        const bool set_back = !v3_is_zero(step->setbacks.items[i]);
        if (set_back) carom_shift(&step->next.motions.items[slot], step->setbacks.items[i]);
        carom_travel travel = measure_travel(step, slot);
        if (set_back) travel.turned = CAROM_CUT_SHORT;
        carom_stop_at_obstacles(step, slot, &travel);
        step->next.verdicts.items[step->strays.items[i]] = conclude(step, slot, travel);
    }
}

/* All strays look at the others before any of them is moved. */
static bool sweep_strays(carom_step *step) {
    const carom_bytes *verdicts = &step->next.verdicts;
    carom_indices *strays = &step->strays;
    strays->count = 0;
    for (size_t i = 0; i < verdicts->count; i++) {
        if (verdicts->items[i] == CAROM_VERDICT_NOT_FINITE) return true;
        if (verdicts->items[i] == CAROM_VERDICT_STRAYED && !carom_add_item(step->heap, strays, (uint32_t)i))
            return false;
    }
    if (!carom_renew(step->heap, &step->setbacks, strays->count)) return false;
    carom_pool_run(step->pool, strays->count, STRAYS_PER_RUN, find_setbacks, step);
    carom_pool_run(step->pool, strays->count, STRAYS_PER_RUN, settle_strays, step);
    return true;
}

static void settle_run(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    carom_step *step = context;
    for (size_t i = begin; i < end; i++) {
        step->next.verdicts.items[i] = settle(step, step->next.awake.items[i]);
    }
}

bool carom_settle_bodies(carom_step *step) {
    carom_draft *next = &step->next;
    if (!carom_renew(step->heap, &next->verdicts, next->awake.count) ||
        !carom_renew(step->heap, &next->reboxed, next->awake.count)) {
        return false;
    }
    carom_pool_run(step->pool, next->awake.count, BODIES_PER_RUN, settle_run, step);
    if (!sweep_strays(step)) return false;

    size_t count = 0;
    for (size_t i = 0; i < next->awake.count; i++) {
        next->reboxed.items[count] = next->awake.items[i];
        count += next->verdicts.items[i] == CAROM_VERDICT_REBOXED;
    }
    next->reboxed.count = count;
    return true;
}
