/* Stochastic gradient descent with Adam's scaling (Kingma and Ba, 2015), but one scale for each vertex, so that no axis
 * is favoured. The hull is built afresh after every step, which keeps it convex. */
#include "model/collider/fitter.h"

#include <string.h>

#include <cglm/struct/vec3.h>

enum { OVERSHOOT_SAMPLES = 300 };

#define SLIGHT 1e-4f   /* as a mean overshoot */
#define ROUNDING 3e-5f /* a smaller error is none */

static float allowance_for(const carom_polytope *hull) {
    return hull->thickened ? CAROM_LEAST_THICKNESS * 0.55f : ROUNDING;
}

/* Summed `exactly`, it is FLT_MAX unless it is slight. */
static float sum_overshoot(carom_fitter *fitter, const carom_polytope *hull, bool exactly) {
    const float area = carom_polytope_area(hull), allowance = allowance_for(hull);
    carom_dealer dealer = {OVERSHOOT_SAMPLES / (double)area, 0.5};
    float sum = 0;
    for (uint32_t face = 0, taken = 0; face < hull->face_count; face++) {
        vec3s corners[3], outwards;
        carom_polytope_corners(hull, face, corners);
        for (uint32_t share = dealer_share(&dealer, triangle_area(corners)); share > 0; share--) {
            const vec3s point = triangle_point(corners, triangle_spread(taken++));
            float distance = carom_solid_distance(fitter->solid, point, &outwards);
            if (exactly && distance > allowance) {
                distance = min_of(distance, v3_length(v3_sub(carom_solid_nearest(fitter->solid, point), point)));
            }
            sum += max_of(distance - allowance, 0);
            if (exactly && sum > SLIGHT * (float)OVERSHOOT_SAMPLES) return FLT_MAX;
        }
    }
    return sum * area / (float)OVERSHOOT_SAMPLES;
}

/* The quick distance is too great beside a crease, which matters only for a hull that may be perfect. */
float carom_fitter_overshoot(carom_fitter *fitter, const carom_polytope *hull) {
    const float estimate = sum_overshoot(fitter, hull, false);
    return estimate > 0 ? min_of(estimate, sum_overshoot(fitter, hull, true)) : 0;
}

float carom_fitter_gap(const carom_fitter *fitter, const carom_polytope *const *hulls, size_t count) {
    float sum = 0;
    for (size_t i = 0; i < fitter->targets.count; i++) {
        const carom_target *target = &fitter->targets.items[i];
        carom_foothold nearest = {.distance = target->fallback};
        for (size_t k = 0; k < count && nearest.distance > 0; k++) {
            carom_polytope_nearest(hulls[k], target->point, nearest.distance, &nearest);
        }
        sum += max_of(nearest.distance - ROUNDING, 0);
    }
    return sum * fitter->target_weight;
}

static void add_force(carom_mover *mover, uint32_t face, int corner, vec3s direction, float strength) {
    carom_drift *drift = &mover->drifts[mover->hull->faces[face][corner]];
    drift->force = v3_add_scaled(drift->force, direction, strength);
}

/* The hulls that may hide one another's surface. */
typedef struct company {
    const carom_polytope *hulls[CAROM_MAX_PARTS];
    size_t count;
} company;

static bool is_hidden(const company *others, vec3s point) {
    for (size_t i = 0; i < others->count; i++) {
        if (carom_polytope_holds(others->hulls[i], point, 0)) return true;
    }
    return false;
}

/* Surface that sticks out is pushed towards the model, and shrinks like a film in proportion to how far out it is. */
static void push_face(carom_fitter *fitter, carom_mover *mover, const company *others, uint32_t face,
                      carom_dealer *dealer, uint32_t *sample) {
    vec3s corners[3], outwards;
    carom_polytope_corners(mover->hull, face, corners);
    const vec3s normal = carom_polytope_normal(mover->hull, face);
    const float area = triangle_area(corners), weight = (float)(1 / dealer->per_area);
    float overshoot = 0;
    for (uint32_t share = dealer_share(dealer, area); share > 0; share--) {
        const vec3s weights = triangle_spread((*sample)++), point = triangle_point(corners, weights);
        const float distance = carom_solid_distance(fitter->solid, point, &outwards);
        if (distance <= allowance_for(mover->hull) || is_hidden(others, v3_add_scaled(point, normal, 5e-4f))) continue;
        overshoot += distance;
        for (int k = 0; k < 3; k++) {
            add_force(mover, face, k, outwards, -weight * weights.raw[k]);
        }
    }
    const float tension = overshoot * weight / max_of(area, weight / 4);
    for (int k = 0; k < 3 && overshoot > 0; k++) {
        add_force(mover, face, k, v3_cross(normal, v3_sub(corners[(k + 2) % 3], corners[(k + 1) % 3])), -tension / 2);
    }
}

/* A spike has too little area to count in the error, but things would catch on it. */
static void blunt_spikes(carom_fitter *fitter, carom_mover *mover, float limit, float weight) {
    for (uint32_t i = 0; i < mover->hull->vertex_count; i++) {
        vec3s outwards;
        if (carom_solid_distance(fitter->solid, mover->hull->vertices[i], &outwards) <= limit) continue;
        mover->drifts[i].force = v3_add_scaled(mover->drifts[i].force, outwards, -weight * 0.5f);
    }
}

static void push_in(carom_fitter *fitter, carom_mover *movers, size_t count, size_t index,
                    const carom_descent *descent) {
    const carom_polytope *hull = movers[index].hull;
    company others;
    others.count = 0;
    for (size_t i = 0; descent->hiding && i < count; i++) {
        if (i != index && aabb_overlap(hull->bounds, movers[i].hull->bounds)) {
            others.hulls[others.count++] = movers[i].hull;
        }
    }
    carom_dealer dealer = {descent->batch / (double)carom_polytope_area(hull), dice_share(&fitter->dice)};
    uint32_t sample = dice_bits(&fitter->dice);
    for (uint32_t face = 0; face < hull->face_count; face++) {
        push_face(fitter, &movers[index], &others, face, &dealer, &sample);
    }
    blunt_spikes(fitter, &movers[index], 2.0f * descent->first_rate, (float)(1 / dealer.per_area));
}

/* The index of the hull that is nearest, or `count` if the target has no gap that they can close. */
static size_t nearest_mover(const carom_mover *movers, size_t count, size_t guess, const carom_target *target,
                            carom_foothold *nearest) {
    size_t found = count;
    nearest->distance = target->fallback;
    for (size_t i = 0, at = guess; i < count && nearest->distance > 0; i++, at = at + 1 < count ? at + 1 : 0) {
        if (carom_polytope_nearest(movers[at].hull, target->point, nearest->distance, nearest)) found = at;
    }
    return found;
}

/* Each target that is not covered pulls the nearest face towards itself. */
static void pull_out(carom_fitter *fitter, carom_mover *movers, size_t count, const carom_descent *descent) {
    const size_t stride = fitter->targets.count / (descent->batch * count) + 1;
    const float weight = fitter->target_weight * (float)stride;
    size_t guess = 0;
    for (size_t i = dice_bits(&fitter->dice) % stride; i < fitter->targets.count; i += stride) {
        const carom_target *target = &fitter->targets.items[i];
        carom_foothold nearest;
        const size_t found = nearest_mover(movers, count, guess, target, &nearest);
        if (found == count) continue;
        guess = found;
        if (nearest.distance <= ROUNDING) continue;

        carom_mover *mover = &movers[found];
        const vec3s towards = v3_scale(v3_sub(target->point, nearest.point), 1 / nearest.distance);
        for (int k = 0; k < 3; k++) {
            add_force(mover, nearest.face, k, towards, weight * nearest.weights.raw[k]);
        }
        /* A new vertex is of most use where the gap is wide and the old ones are far. */
        nearest.distance *= 1 - glms_vec3_max(nearest.weights);
        if (nearest.distance > mover->sprout.distance) mover->sprout = nearest;
    }
}

static void advance(const carom_fitter *fitter, carom_mover *mover, float rate, uint32_t step, bool sprouting) {
    carom_polytope *hull = mover->hull;
    carom_seed seeds[CAROM_MAX_PART_VERTICES];
    carom_drift drifts[CAROM_MAX_PART_VERTICES];
    const float recent = max_of(1 / (float)(step + 1), 0.1f);
    uint32_t count = 0;
    for (; count < hull->vertex_count; count++) {
        carom_drift drift = mover->drifts[count];
        drift.momentum = v3_add_scaled(drift.momentum, v3_sub(drift.force, drift.momentum), max_of(recent, 0.4f));
        drift.energy += (v3_length2(drift.force) - drift.energy) * recent;
        drift.force = v3_zero();
        drifts[count] = drift;
        const float scale = rate / (sqrtf(drift.energy) + 0.1f * fitter->target_weight);
        seeds[count] =
            (carom_seed){.point = v3_add_scaled(hull->vertices[count], drift.momentum, scale), .name = count};
    }
    if (sprouting && count < fitter->vertex_limit && mover->sprout.distance > rate * 0.25f) {
        const vec3s normal = carom_polytope_normal(hull, mover->sprout.face);
        drifts[count] = drifts[hull->faces[mover->sprout.face][0]];
        seeds[count] = (carom_seed){.point = v3_add_scaled(mover->sprout.point, normal, rate), .name = count};
        count++;
    }
    mover->sprout.distance = 0;
    carom_polytope_build(hull, seeds, count, fitter->vertex_limit, 0);
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        mover->drifts[i] = drifts[hull->names[i]];
    }
}

void carom_fitter_descend(carom_fitter *fitter, carom_mover *movers, size_t count, const carom_descent *descent,
                          uint32_t begin, uint32_t end) {
    for (size_t i = 0; i < count && begin == 0; i++) {
        memset(movers[i].drifts, 0, movers[i].hull->vertex_count * sizeof(carom_drift));
        movers[i].sprout.distance = 0;
    }
    for (uint32_t step = begin; step < end; step++) {
        const float remaining = 1 - (float)(step + 1) / (float)descent->steps;
        const float rate = descent->last_rate + (descent->first_rate - descent->last_rate) * remaining * remaining;
        pull_out(fitter, movers, count, descent);
        for (size_t i = 0; i < count; i++) {
            if (!movers[i].fixed) push_in(fitter, movers, count, i, descent);
        }
        for (size_t i = 0; i < count; i++) {
            if (!movers[i].fixed) advance(fitter, &movers[i], rate, step, remaining > 0.2f);
        }
    }
}
