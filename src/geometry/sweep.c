/* The signed distance between the shapes is a convex function of the fraction travelled. Newton's method therefore
 * closes in on a given distance from before it and never steps over, and once the distance stops falling it never
 * falls again. */
#include "geometry/sweep.h"

enum { MOST_STEPS = 48 };

/* In skins. */
#define TOUCH_TOLERANCE (1.0f / 16)
#define LOOK_PAST_END 100.0f

typedef struct moment {
    float fraction;
    carom_nearest nearest;
} moment;

static moment moment_at(const carom_sweep *sweep, float fraction) {
    carom_frame frame = *sweep->start;
    frame.origin = v3_add_scaled(frame.origin, sweep->travel, fraction);
    return (moment){fraction, carom_convex_nearest(sweep->mover, &frame, sweep->target, sweep->target_frame)};
}

/* The earliest that the shapes could be `distance` apart; infinite if they are not closing. */
static float newton_step(const carom_sweep *sweep, const moment *now, float distance) {
    const float closing = v3_dot(now->nearest.normal, sweep->travel);
    return closing > 0 ? now->fraction + (now->nearest.distance - distance) / closing : INFINITY;
}

/* Moves on until the shapes are within `tolerance` of being `distance` apart. False if that is not by `limit`. */
static bool advance(const carom_sweep *sweep, moment *now, float distance, float tolerance, float limit) {
    for (int step = 0; step < MOST_STEPS && now->nearest.distance > distance + tolerance; step++) {
        const float next = newton_step(sweep, now, distance);
        if (!(next <= limit)) return false;
        if (next == now->fraction) break;
        *now = moment_at(sweep, next);
    }
    return true;
}

bool carom_sweep_touches(const carom_sweep *sweep) {
    const float tolerance = TOUCH_TOLERANCE * sweep->skin;
    moment now = moment_at(sweep, 0);
    return advance(sweep, &now, tolerance / 2, tolerance / 2, 1);
}

/* Looking a little past the end lets even the shortest move tell heading in from sliding along. */
static bool goes_on_to_sink(const carom_sweep *sweep, moment *now) {
    const float limit = 1 + LOOK_PAST_END * sweep->skin / max_of(v3_magnitude(sweep->travel), 1e-30f);
    return advance(sweep, now, -2 * sweep->skin, sweep->skin, limit);
}

/* Where edges meet, a range of normals is equally true at the touch. The one that blocks is the one that is still
 * true once the shapes have sunk. */
static vec3s blocking_normal(const carom_sweep *sweep, const moment *touch, const moment *sunk) {
    const vec3s later = sunk->nearest.normal;
    const float gap_at_touch =
        sunk->nearest.distance + v3_dot(later, sweep->travel) * (sunk->fraction - touch->fraction);
    const bool true_at_touch = gap_at_touch >= touch->nearest.distance - TOUCH_TOLERANCE * sweep->skin;
    const bool differs = v3_dot(later, touch->nearest.normal) < 0.99f;
    return true_at_touch && differs ? later : touch->nearest.normal;
}

bool carom_sweep_impact(const carom_sweep *sweep, float limit, carom_impact *impact) {
    moment touch = moment_at(sweep, 0);
    if (touch.nearest.distance < -sweep->skin) {
        *impact = (carom_impact){0, touch.nearest.on_b, v3_negate(touch.nearest.normal), .started_inside = true};
        return true;
    }
    if (!advance(sweep, &touch, 0, TOUCH_TOLERANCE * sweep->skin, limit)) return false;
    moment sunk = touch;
    if (!goes_on_to_sink(sweep, &sunk)) return false;

    const float fraction = clamp_to(newton_step(sweep, &touch, 0), touch.fraction, sunk.fraction);
    if (fraction > limit) return false;

    const vec3s normal = blocking_normal(sweep, &touch, &sunk);
    *impact = (carom_impact){fraction, touch.nearest.on_b, v3_negate(normal), .started_inside = false};
    return true;
}
