#include "physics/motion/travel.h"

#include "physics/shape/shape.h"

/* A box with room to spare lasts several steps before its pairs have to be looked for again. */
static const float spare_over_thickness = 0.025f;
static const float spare_steps = 5;
static const float most_spare_over_reach = 3;
static const float most_waste = 3; /* in area, against a fresh box */

/* Boxes are kept in the world's coordinates, which are coarse far from the origin. */
static float rounding_at(vec3s position) {
    return 2 * FLT_EPSILON * v3_magnitude(position);
}

/* Measured from the centre of mass. */
static carom_aabb bounds_while_turning(const carom_collider *collider, versors rotation, float turn_reach) {
    const carom_aabb any_way_round = aabb_around(v3_zero(), v3_all(collider->reach));
    if (collider->radius > 0) return any_way_round;
    const carom_frame frame = carom_shape_frame(collider, v3_zero(), rotation);
    const carom_aabb box = aabb_grow(carom_shape_bounds_in(collider->shape, &frame), turn_reach);
    return aabb_intersection(box, any_way_round);
}

bool carom_foresee(const carom_collider *collider, const carom_motion *motion, vec3s acceleration, float dt, bool renew,
                   carom_travel *travel) {
    /* Substeps of semi-implicit Euler fall a little further than the parabola's half: five eighths, with four. */
    travel->ahead = v3_scale(v3_add_scaled(motion->velocity, acceleration, 0.625f * dt), dt);
    travel->turn_ahead = carom_turn_reach(collider, motion->rotation, v3_scale(motion->spin, dt));

    const float margin = carom_contact_margin(collider->thickness) + rounding_at(motion->position);
    const carom_aabb bounds = bounds_while_turning(collider, motion->rotation, travel->turn_ahead);
    const carom_aabb needed = aabb_move(aabb_grow(aabb_sweep(bounds, travel->ahead), margin), motion->position);

    const float steps =
        min_of(spare_steps, most_spare_over_reach * collider->reach / (v3_length(travel->ahead) + 1e-12f));
    const float spare = spare_over_thickness * min_of(collider->thickness, collider->reach * 2);
    const carom_aabb fresh = aabb_grow(aabb_sweep(needed, v3_scale(travel->ahead, steps)), spare);
    const bool suits =
        aabb_contains(travel->box, needed) && aabb_half_area(travel->box) < most_waste * aabb_half_area(fresh);
    if (suits && !renew) return false;
    travel->box = fresh;
    return true;
}

void carom_foresee_rest(const carom_collider *collider, const carom_motion *motion, carom_travel *travel) {
    const carom_aabb bounds = bounds_while_turning(collider, motion->rotation, 0);
    const float rounding = rounding_at(motion->position) + 4 * FLT_EPSILON * collider->reach;
    *travel = (carom_travel){.box = aabb_move(aabb_grow(bounds, rounding), motion->position)};
}
