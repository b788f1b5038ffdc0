/* Building a pair's manifolds afresh, and noting what the solver needs to know about them. */
#include "physics/contact/rebuild.h"

#include "physics/solver/substeps.h"

/* Bodies meet fast if they close by more than this share of their thickness in a step. */
static const float fast_travel_over_thickness = 0.15f;
static const float most_swing_per_substep = 0.05f; /* rad */

static void apply_materials(const carom_state *now, carom_pair *pair, carom_manifold *manifold, uint32_t count) {
    const carom_collider *a = &now->colliders.items[pair->a];
    const carom_collider *b = &now->colliders.items[pair->b];
    const float restitution = max_of(a->material.restitution, b->material.restitution);
    const float rolling = max_of(a->material.rolling_resistance, b->material.rolling_resistance);
    carom_set_pair_flags(pair, CAROM_PAIR_BOUNCY, restitution > 0);

    for (; count > 0; count--, manifold = carom_manifold_after(manifold)) {
        manifold->friction = sqrtf(a->material.friction * b->material.friction);
        manifold->restitution = restitution;
        if (rolling > 0) manifold->rolling = rolling * 0.5f * carom_giving_thickness(a, b);
    }
}

/* Bodies that were placed inside each other are held from sinking further, but not pushed out: that would throw
 * them. contact/easing.c moves them apart instead. */
static void forgive_overlap(carom_step *step, carom_pair *pair, carom_manifold *manifold, uint32_t count) {
    const carom_state *now = step->now;
    const float thickness = carom_giving_thickness(&now->colliders.items[pair->a], &now->colliders.items[pair->b]);
    const float limit = (pair->flags & CAROM_PAIR_EASING ? 0.25f : 1.0f) * carom_contact_margin(thickness);
    float depth = 0;
    const carom_manifold *each = manifold;
    for (uint32_t i = 0; i < count; i++, each = carom_manifold_after(each)) {
        depth = max_of(depth, carom_depth_of(each));
    }
    carom_set_pair_flags(pair, CAROM_PAIR_EASING, depth > limit);
    if (depth <= limit) return;

    pair->overlap = depth;
    atomic_store_explicit(&step->easing, true, memory_order_relaxed);
    for (; count > 0; count--, manifold = carom_manifold_after(manifold)) {
        for (uint32_t i = 0; i < manifold->count; i++) {
            manifold->points[i].gap = max_of(manifold->points[i].gap, 0);
        }
    }
}

static bool is_ball_or_static(const carom_state *now, uint32_t slot) {
    if (!carom_is(now, slot, CAROM_DYNAMIC)) return !carom_is(now, slot, CAROM_KINEMATIC);
    return now->colliders.items[slot].is_ball;
}

static carom_link_kind kind_of(const carom_state *now, const carom_pair *pair, const carom_manifold *first) {
    const carom_link_kind kind = carom_kind_of_manifold(first);
    const bool is_round = kind == CAROM_LINK_ONE_POINT && first->restitution == 0 && is_ball_or_static(now, pair->a) &&
                          is_ball_or_static(now, pair->b);
    return is_round ? CAROM_LINK_ROUND : kind;
}

static bool meets_fast(const carom_state *now, const carom_pair *pair, vec3s normal) {
    const carom_collider *a = &now->colliders.items[pair->a];
    const carom_collider *b = &now->colliders.items[pair->b];
    if (a->is_ball && b->is_ball) return false;
    const carom_travel *first = &now->travels.items[pair->a];
    const carom_travel *second = &now->travels.items[pair->b];
    const float closing = v3_dot(v3_sub(first->ahead, second->ahead), normal) + first->turn_ahead + second->turn_ahead;
    return closing > fast_travel_over_thickness * carom_giving_thickness(a, b);
}

static bool is_slender(const carom_state *now, uint32_t slot) {
    return now->dynamics.items[slot].light_extra > CAROM_SLENDER * now->dynamics.items[slot].middle;
}

/* The forces that a slender body took one way round may be far too much for it another, so it starts afresh, with
 * substeps that are short beside the swing that it has or that the blow may give it. */
static void brace_for_swing(const carom_state *now, carom_pair *pair, carom_manifold *manifold, uint32_t count) {
    const carom_travel *travels = now->travels.items;
    const float closing = v3_dot(v3_sub(travels[pair->a].ahead, travels[pair->b].ahead), manifold->normal);
    const uint32_t slot = is_slender(now, pair->a) ? pair->a : pair->b;
    const float swing = (travels[slot].turn_ahead + max_of(closing, 0)) / now->colliders.items[slot].reach;
    pair->substeps =
        carom_pack_need(max_of(carom_unpack_need(pair->substeps), min_of(swing / most_swing_per_substep, 64)));

    for (; count > 0; count--, manifold = carom_manifold_after(manifold)) {
        manifold->twist_torque = 0;
        if (swing < most_swing_per_substep) continue;
        manifold->friction_force = v3_zero();
        for (uint32_t i = 0; i < manifold->count; i++) {
            manifold->points[i].force = 0;
        }
    }
}

void carom_rebuild_pair(carom_writer *writer, carom_pair *pair, const carom_manifold *old, float allowance) {
    const carom_state *now = writer->step->now;
    const carom_collider *a = &now->colliders.items[pair->a];
    const carom_collider *b = &now->colliders.items[pair->b];
    if (a->radius > 0 && b->radius > 0) {
        pair->slack = carom_collide_spheres(writer, pair, allowance);
    } else {
        pair->slack = carom_collide_shapes(writer, pair, allowance, old ? old->normal : v3_zero());
    }
    if (writer->full || writer->manifold_count == 0) {
        carom_set_pair_flags(pair, CAROM_PAIR_EASING, false);
        return;
    }

    carom_manifold *fresh = carom_manifold_at(&writer->step->next.cells, writer->first);
    apply_materials(now, pair, fresh, writer->manifold_count);
    pair->kind = (uint8_t)kind_of(now, pair, fresh);
    carom_set_pair_flags(pair, CAROM_PAIR_OVERLAPPED, carom_depth_of(fresh) > 0);
    if (old) carom_inherit_forces(fresh, writer->manifold_count, old, pair->manifold_count, a, b);
    if ((pair->flags & CAROM_PAIR_EASING) || carom_is(now, pair->a, CAROM_EDITED) ||
        carom_is(now, pair->b, CAROM_EDITED)) {
        forgive_overlap(writer->step, pair, fresh, writer->manifold_count);
    }
    const bool lopsided = carom_is_lopsided(a, b);
    const bool fast = meets_fast(now, pair, fresh->normal);
    carom_set_pair_flags(pair, CAROM_PAIR_VIOLENT, lopsided || fast);
    carom_set_pair_flags(pair, CAROM_PAIR_SWINGING, fast && (is_slender(now, pair->a) || is_slender(now, pair->b)));

    if (!(pair->flags & CAROM_PAIR_TOUCHING) && lopsided) {
        pair->substeps = carom_pack_need(carom_need_of_new_contact(now, pair->a, pair->b, fresh->normal));
    }
    if (pair->flags & CAROM_PAIR_SWINGING) brace_for_swing(now, pair, fresh, writer->manifold_count);
}
