/* Strands against the ground and against each other, in lanes. */
#include "physics/structure/wide/rows.h"

/* Most pairs are still apart, and are left alone for up to this many substeps. */
static const float longest_nap = 12;

typedef struct pad {
    wide gap;      /* the part of it that does not change in the step */
    wide forgiven; /* more overlap that is let be, for now */
    wide easing;   /* the most by which that shrinks in a substep */
    wide friction;
    wide3 slip; /* added to how far the two have moved, it is how far they are from where friction holds them */
    wide3 impulse;
} pad;

typedef struct ground_lanes {
    uint32_t rows[2][LANES];
    pad pad;
    wide share, gain;
    wide3 normal, ground_velocity;
} ground_lanes;

/* Two strands' nearest points are found again in every substep, so they slide over each other truly. */
typedef struct pair_lanes {
    wide next_look; /* the substep before which they cannot touch */
    wide last_look;
    uint32_t rows[4][LANES];
    pad pad;
    wide shares[2]; /* as the step began */
    wide3 apart, spans[2];
} pair_lanes;

size_t AT_LEVEL(carom_touch_batch_size)(carom_batch_kind kind) {
    return kind == CAROM_BATCH_GROUND ? sizeof(ground_lanes) : sizeof(pair_lanes);
}

static void prepare_pad(pad *own, int lane, const carom_structure_touch *touch, float gap, float h) {
    own->gap[lane] = gap + touch->memory.allowance;
    own->forgiven[lane] = touch->forgiven;
    own->easing[lane] = CAROM_EASING_RATE * touch->radius * h;
    own->friction[lane] = touch->friction;
    set_lane3(&own->slip, lane, touch->memory.slip);
    set_lane3(&own->impulse, lane, v3_zero());
}

/* Beside a pinned end a strand can hardly be moved at all, and trying would take a boundless force. */
KERNEL wide mobility_at(const particles *a, const particles *b, wide share) {
    const wide exact = a->inverse_mass * (1 - share) * (1 - share) + b->inverse_mass * share * share;
    return greater(exact, 0.02f * lesser(a->inverse_mass + b->inverse_mass, 1e6f * exact));
}

/* The second end goes first, because a particle is both ends and has all its share in the first. */
KERNEL void push_strand(const carom_structure_solver *solver, uint32_t rows[2][LANES], const particles ends[2],
                        wide share, wide3 impulse, float sign) {
    push_particles(solver, rows[1], &ends[1], impulse, sign * share);
    push_particles(solver, rows[0], &ends[0], impulse, sign * (1 - share));
}

/* How far the strand must be moved in this substep. Friction pulls back to where the two last held, within its cone,
 * so a load does not creep. */
KERNEL wide3 resist(const carom_structure_solver *solver, pad *own, wide3 normal, wide gap, wide3 shift, wide3 change) {
    const wide depth = positive_part(-(gap + own->gap + own->forgiven + dot(normal, change)));
    own->forgiven -= lesser(own->forgiven * solver->creep_pace, own->easing);

    const wide3 strayed = add(add(own->slip, shift), change);
    const wide3 sideways = sub_scaled(strayed, normal, dot(normal, strayed));
    const wide3 held = scale(sideways, lesser(own->friction * depth / (length(sideways) + TINY), splat(1)));
    own->slip = add(own->slip, sub(held, sideways));
    return sub(scale(normal, depth), held);
}

KERNEL void store_pad(const carom_structure_solver *solver, const carom_batch *batch, const pad *own, wide3 normal,
                      wide gap, wide3 shift) {
    const wide squeeze = positive_part(-(gap + own->gap + own->forgiven));
    const wide3 strayed = add(own->slip, shift);
    const wide3 slip = sub_scaled(strayed, normal, dot(normal, strayed));
    for (int lane = 0; lane < batch->count; lane++) {
        carom_structure_touch *touch = &solver->touches[item_in_lane(solver, batch, lane)];
        touch->memory.squeeze = squeeze[lane];
        touch->memory.slip = lane3(slip, lane);
        touch->impulse = lane3(own->impulse, lane);
    }
}

/* ---- The ground ---- */

KERNEL void prepare_ground(const carom_structure_solver *solver, const carom_batch *batch, ground_lanes *own) {
    for (int lane = 0; lane < LANES; lane++) {
        const carom_structure_touch *touch = &solver->touches[item_in_lane(solver, batch, lane)];
        const carom_motion *ground = &solver->now->motions.items[carom_touch_other(touch)];
        prepare_pad(&own->pad, lane, touch, touch->gap, solver->h);
        own->rows[0][lane] = row_offset(solver, touch->ends[0]);
        own->rows[1][lane] = row_offset(solver, touch->ends[1]);
        own->share[lane] = touch->shares[0];
        set_lane3(&own->normal, lane, touch->normal);
        set_lane3(&own->ground_velocity, lane, v3_add(ground->velocity, v3_cross(ground->spin, touch->arm)));
    }
    const particles ends[2] = {read_particles(solver, own->rows[0]), read_particles(solver, own->rows[1])};
    own->gain = inverse(mobility_at(&ends[0], &ends[1], own->share) * solver->h);
}

KERNEL void sweep_ground(const carom_structure_solver *solver, const carom_batch *batch, ground_lanes *own,
                         bool ending) {
    const particles ends[2] = {read_particles(solver, own->rows[0]), read_particles(solver, own->rows[1])};
    const wide3 moved = between(ends[0].shift, ends[1].shift, own->share);
    const wide3 shift = sub_scaled(moved, own->ground_velocity, splat(solver->done * solver->h));
    if (ending) {
        store_pad(solver, batch, &own->pad, own->normal, dot(own->normal, shift), shift);
        return;
    }
    const wide3 velocity = sub(between(ends[0].velocity, ends[1].velocity, own->share), own->ground_velocity);
    const wide3 move =
        resist(solver, &own->pad, own->normal, dot(own->normal, shift), shift, scale(velocity, splat(solver->h)));
    const wide3 impulse = scale(move, own->gain);
    push_strand(solver, own->rows, ends, own->share, impulse, 1);
    own->pad.impulse = add(own->pad.impulse, impulse);
}

/* ---- Pairs ---- */

KERNEL void prepare_pairs(const carom_structure_solver *solver, const carom_batch *batch, pair_lanes *own) {
    const void *motions[4][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        const carom_structure_touch *touch = &solver->touches[item_in_lane(solver, batch, lane)];
        prepare_pad(&own->pad, lane, touch, -touch->radius, solver->h);
        for (int end = 0; end < 4; end++) {
            own->rows[end][lane] = row_offset(solver, touch->ends[end]);
            motions[end][lane] = &solver->now->structures.motions.items[touch->ends[end]];
        }
        own->shares[0][lane] = touch->shares[0];
        own->shares[1][lane] = touch->shares[1];
    }
    own->next_look = splat(0);
    own->last_look = splat(-1);
    own->apart = offset_between(motions[2], motions[0]);
    own->spans[0] = offset_between(motions[0], motions[1]);
    own->spans[1] = offset_between(motions[2], motions[3]);
}

/* resist(), for the pairs that are due. One that has closed while it was left alone is eased apart. */
KERNEL wide3 look(const carom_structure_solver *solver, pair_lanes *own, wide_mask due, const approach *near,
                  wide3 shift, wide3 change) {
    pad seen = own->pad;
    const wide gap = near->distance + seen.gap;
    seen.forgiven = pick(own->last_look + 1 < solver->done, greater(seen.forgiven, -gap), seen.forgiven);
    const wide3 move = resist(solver, &seen, near->normal, near->distance, shift, change);
    const wide nap = lesser(gap / (2 * length(change) + 8 * seen.easing), splat(longest_nap));
    own->pad.forgiven = pick(due, seen.forgiven, own->pad.forgiven);
    own->pad.slip = pick3(due, seen.slip, own->pad.slip);
    own->next_look = pick(due, solver->done + nap, own->next_look);
    own->last_look = pick(due, splat(solver->done), own->last_look);
    return pick3(due, move, zero3());
}

KERNEL void sweep_pairs(const carom_structure_solver *solver, const carom_batch *batch, pair_lanes *own, bool ending) {
    const wide_mask due = own->next_look <= solver->done;
    if (!ending && !any(due)) return;
    particles ends[4];
    for (int end = 0; end < 4; end++) {
        ends[end] = read_particles(solver, own->rows[end]);
    }
    const approach near = nearest_approach(add(own->apart, sub(ends[0].shift, ends[2].shift)),
                                           add(own->spans[0], sub(ends[1].shift, ends[0].shift)),
                                           add(own->spans[1], sub(ends[3].shift, ends[2].shift)));
    const wide3 shift = sub(between(ends[0].shift, ends[1].shift, own->shares[0]),
                            between(ends[2].shift, ends[3].shift, own->shares[1]));
    if (ending) {
        store_pad(solver, batch, &own->pad, near.normal, near.distance, shift);
        return;
    }
    const wide3 velocity = sub(between(ends[0].velocity, ends[1].velocity, near.shares[0]),
                               between(ends[2].velocity, ends[3].velocity, near.shares[1]));
    const wide3 move = look(solver, own, due, &near, shift, scale(velocity, splat(solver->h)));
    if (!any(nonzero(move))) return;
    const wide mobility =
        mobility_at(&ends[0], &ends[1], near.shares[0]) + mobility_at(&ends[2], &ends[3], near.shares[1]);
    const wide3 impulse = scale(move, inverse(mobility * solver->h));
    push_strand(solver, own->rows, ends, near.shares[0], impulse, 1);
    push_strand(solver, own->rows + 2, ends + 2, near.shares[1], impulse, -1);
    own->pad.impulse = add(own->pad.impulse, impulse);
}

void AT_LEVEL(carom_sweep_touches)(const carom_structure_solver *solver, carom_batch_pass pass,
                                   const carom_batch *begin, const carom_batch *end) {
    for (const carom_batch *batch = begin; batch < end; batch++) {
        void *lanes = lanes_of_batch(solver, batch);
        if (batch->kind == CAROM_BATCH_GROUND && pass == CAROM_BATCH_PREPARE) {
            prepare_ground(solver, batch, lanes);
        } else if (batch->kind == CAROM_BATCH_GROUND) {
            sweep_ground(solver, batch, lanes, pass == CAROM_BATCH_STORE);
        } else if (pass == CAROM_BATCH_PREPARE) {
            prepare_pairs(solver, batch, lanes);
        } else {
            sweep_pairs(solver, batch, lanes, pass == CAROM_BATCH_STORE);
        }
    }
}
