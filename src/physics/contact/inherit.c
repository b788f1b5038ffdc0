/* Warm starting: the solver begins each step from the forces that it ended the last one with. */
#include "physics/contact/rebuild.h"
#include "physics/shape/shape.h"

static const float similar_direction = 0.9f;

/* The triangle under a body changes all the time, so only the parts of compounds have to match. */
static bool same_parts(const carom_manifold *one, const carom_manifold *other, const carom_collider *a,
                       const carom_collider *b) {
    return (one->features[0] == other->features[0] || a->shape->mesh) &&
           (one->features[1] == other->features[1] || b->shape->mesh);
}

/* Each point's force goes to the nearest new point, so the total is kept however the points have changed. */
static void hand_on(carom_manifold *heir, const carom_manifold *old, bool measure_on_a) {
    heir->friction_force = v3_add(heir->friction_force, old->friction_force);
    heir->twist_torque += old->twist_torque;
    for (const carom_manifold_point *from = old->points; from < old->points + old->count; from++) {
        carom_manifold_point *nearest = heir->points;
        float least = FLT_MAX;
        for (carom_manifold_point *to = heir->points; heir->count > 1 && to < heir->points + heir->count; to++) {
            const float distance2 =
                v3_length2(measure_on_a ? v3_sub(to->anchor_a, from->anchor_a) : v3_sub(to->anchor_b, from->anchor_b));
            if (distance2 < least) {
                least = distance2;
                nearest = to;
            }
        }
        nearest->force += from->force;
    }
}

void carom_inherit_forces(carom_manifold *fresh, uint32_t fresh_count, const carom_manifold *old, uint32_t old_count,
                          const carom_collider *a, const carom_collider *b) {
    for (; old_count > 0; old_count--, old = carom_manifold_after(old)) {
        carom_manifold *heir = NULL;
        float best = similar_direction;
        carom_manifold *candidate = fresh;
        for (uint32_t i = 0; i < fresh_count; i++, candidate = carom_manifold_after(candidate)) {
            const float likeness = v3_dot(candidate->normal, old->normal);
            if (likeness > best && same_parts(candidate, old, a, b)) {
                best = likeness;
                heir = candidate;
            }
        }
        if (heir) hand_on(heir, old, a->reach < b->reach);
    }
}
