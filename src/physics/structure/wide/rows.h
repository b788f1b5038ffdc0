/* Particles in lanes. A batch that is not full repeats its first constraint, which then writes the same thing twice. */
#ifndef CAROM_PHYSICS_STRUCTURE_WIDE_ROWS_H
#define CAROM_PHYSICS_STRUCTURE_WIDE_ROWS_H

#include "physics/solver/wide/algebra.h"
#include "physics/structure/kernels.h"

#define TINY 1e-20f /* keeps a divisor from being zero */

typedef struct particles {
    wide3 shift, velocity;
    wide inverse_mass;
} particles;

/* Rows are named by their offsets in bytes, which saves a multiplication for each. */
KERNEL uint32_t row_offset(const carom_structure_solver *solver, uint32_t particle) {
    return solver->row_of[particle] * (uint32_t)sizeof(carom_particle_row);
}

KERNEL particles read_particles(const carom_structure_solver *solver, const uint32_t offsets[LANES]) {
    const void *places[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        places[lane] = (const char *)solver->rows + offsets[lane];
    }
    const wide4 shift = gather(places, offsetof(carom_particle_row, shift));
    return (particles){xyz(shift), xyz(gather(places, offsetof(carom_particle_row, velocity))), shift.w};
}

/* Gives them an impulse of `amount` times `direction`. */
KERNEL void push_particles(const carom_structure_solver *solver, const uint32_t offsets[LANES], const particles *pushed,
                           wide3 direction, wide amount) {
    void *places[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        places[lane] = (char *)solver->rows + offsets[lane];
    }
    const wide3 velocity = add_scaled(pushed->velocity, direction, amount * pushed->inverse_mass);
    scatter(places, offsetof(carom_particle_row, velocity), with_w(velocity, splat(0)));
}

KERNEL uint32_t item_in_lane(const carom_structure_solver *solver, const carom_batch *batch, int lane) {
    return solver->items[batch->first + (uint32_t)(lane < batch->count ? lane : 0)];
}

KERNEL void *lanes_of_batch(const carom_structure_solver *solver, const carom_batch *batch) {
    return solver->lanes + (size_t)batch->line * CAROM_CACHE_LINE;
}

/* As carom_particle_offset(), given the addresses of their motions. */
KERNEL wide3 offset_between(const void *const a[LANES], const void *const b[LANES]) {
    const size_t position = offsetof(carom_particle_motion, position);
    const size_t fine = offsetof(carom_particle_motion, fine);
    return add(sub(xyz(gather(b, position)), xyz(gather(a, position))),
               sub(xyz(gather(b, fine)), xyz(gather(a, fine))));
}

KERNEL wide within_unit(wide x) {
    return lesser(positive_part(x), splat(1));
}

KERNEL wide3 between(wide3 a, wide3 b, wide share) {
    return add_scaled(a, sub(b, a), share);
}

/* Where two segments, either of which may be a point, come nearest. */
typedef struct approach {
    wide shares[2];
    wide3 normal; /* from the second towards the first */
    wide distance;
} approach;

/* `apart` leads from the start of the second to the start of the first. */
KERNEL approach nearest_approach(wide3 apart, wide3 first, wide3 second) {
    const wide3 across = cross(first, second);
    const wide per_first = 1 / (dot(first, first) + TINY);
    const wide crossing = within_unit(dot(cross(second, apart), across) / (dot(across, across) + TINY));
    const wide on_second = within_unit(dot(add_scaled(apart, first, crossing), second) / (dot(second, second) + TINY));
    const wide3 from_second = sub_scaled(apart, second, on_second);
    const wide on_first = within_unit(-dot(from_second, first) * per_first);

    const wide3 offset = add_scaled(from_second, first, on_first);
    const wide distance = length(offset);
    const wide3 normal = pick3(distance > 1e-12f, scale(offset, 1 / (distance + TINY)), splat3(v3(0, 1, 0)));
    return (approach){{on_first, on_second}, normal, distance};
}

/* The kernels of this level. */
size_t AT_LEVEL(carom_stick_batch_size)(carom_batch_kind kind);
size_t AT_LEVEL(carom_touch_batch_size)(carom_batch_kind kind);
void AT_LEVEL(carom_sweep_sticks)(const carom_structure_solver *solver, carom_batch_pass pass, const carom_batch *begin,
                                  const carom_batch *end);
void AT_LEVEL(carom_sweep_touches)(const carom_structure_solver *solver, carom_batch_pass pass,
                                   const carom_batch *begin, const carom_batch *end);
void AT_LEVEL(carom_fit_leaves)(carom_strand_tree *tree, const carom_forecast *forecasts, uint32_t begin, uint32_t end);
void AT_LEVEL(carom_fit_parents)(carom_strand_tree *tree, uint32_t level, uint32_t begin, uint32_t end);
void AT_LEVEL(carom_find_strand_pairs)(const carom_strand_tree *tree, const carom_forecast *forecasts, uint32_t begin,
                                       uint32_t end, carom_pair_visitor *visit, void *user);

#endif
