/* Easing apart bodies that were placed inside each other. They are moved, never given speed, and each body's move
 * is capped however many others it is in, so that a heap of them does not explode. */
#include "physics/step.h"

static const float thicknesses_per_second = 1.2f;

/* The shortest way out of a building is often down through its floor, where a vehicle would wedge. So a buried one
 * goes up instead, and is not let fall back. */
static vec3s lift_if_buried(carom_step *step, uint32_t slot, float overlap, vec3s nudge) {
    const carom_state *now = step->now;
    if (now->records.items[slot].vehicle == 0 || overlap < now->colliders.items[slot].thickness / 2) return nudge;
    vec3s *velocity = &step->next.motions.items[slot].velocity;
    velocity->y = max_of(velocity->y, 0);
    return v3(nudge.x, fabsf(nudge.y), nudge.z);
}

static void add_nudges(carom_step *step, const carom_pair *pair) {
    const carom_collider *colliders = step->now->colliders.items;
    const carom_manifold *manifold = carom_manifold_at(&step->next.cells, pair->cell);
    vec3s way_out = v3_zero();
    for (uint32_t i = 0; i < pair->manifold_count; i++, manifold = carom_manifold_after(manifold)) {
        way_out = v3_add(way_out, manifold->normal);
    }
    const float mobility = colliders[pair->a].inverse_mass + colliders[pair->b].inverse_mass;
    way_out = v3_scale(v3_unit_or(way_out, v3(0, 1, 0)), pair->overlap / mobility);

    const uint32_t ends[2] = {pair->a, pair->b};
    for (int end = 0; end < 2; end++) {
        const float inverse_mass = colliders[ends[end]].inverse_mass;
        if (inverse_mass == 0) continue;
        vec3s *nudge = &step->nudges.items[step->plan.node_of.items[ends[end]]];
        const vec3s own = v3_scale(way_out, end == 0 ? -inverse_mass : inverse_mass);
        const bool alone = inverse_mass == mobility;
        *nudge = v3_add(*nudge, alone ? lift_if_buried(step, ends[end], pair->overlap, own) : own);
        carom_island_of(&step->plan, ends[end])->driven = true;
    }
}

bool carom_ease_overlaps(carom_step *step) {
    const carom_plan *plan = &step->plan;
    if (!atomic_load(&step->easing)) return true;
    if (!carom_renew(step->heap, &step->nudges, plan->nodes.count)) return false;
    for (size_t i = 0; i < plan->nodes.count; i++) {
        step->nudges.items[i] = v3_zero();
    }
    for (size_t i = 0; i < step->next.pairs.count; i++) {
        const carom_pair *pair = &step->next.pairs.items[i];
        if ((pair->flags & CAROM_PAIR_EASING) && pair->manifold_count > 0) add_nudges(step, pair);
    }
    for (size_t i = 0; i < plan->nodes.count; i++) {
        const uint32_t slot = plan->nodes.items[i].slot;
        const float wanted = v3_length(step->nudges.items[i]);
        const float allowed = thicknesses_per_second * step->now->colliders.items[slot].thickness * step->dt;
        if (wanted == 0) continue;
        carom_shift(&step->next.motions.items[slot], v3_scale(step->nudges.items[i], min_of(1, allowed / wanted)));
    }
    return true;
}
