/* Moving the particles, and handing each batch to its kernel. */
#include "physics/structure/wide/rows.h"

static size_t batch_size(carom_batch_kind kind) {
    return kind < CAROM_BATCH_GROUND ? AT_LEVEL(carom_stick_batch_size)(kind) : AT_LEVEL(carom_touch_batch_size)(kind);
}

/* A group's sticks come before its touches. */
static void sweep_batches(const carom_structure_solver *solver, carom_batch_pass pass, size_t begin, size_t end) {
    size_t touches = end;
    while (touches > begin && solver->batches[touches - 1].kind >= CAROM_BATCH_GROUND) {
        touches--;
    }
    if (begin < touches) AT_LEVEL(carom_sweep_sticks)(solver, pass, &solver->batches[begin], &solver->batches[touches]);
    if (touches < end) AT_LEVEL(carom_sweep_touches)(solver, pass, &solver->batches[touches], &solver->batches[end]);
}

/* Verlet's method in its leapfrog form: a velocity is the mean over a substep. */
static void advance_particles(const carom_structure_solver *solver, size_t begin, size_t end) {
    const float drift = solver->done > 0 ? solver->h : 0;
    const bool kicks = solver->done < (float)solver->substeps;
    const quad three_of_four = {1, 1, 1, 0};
    carom_particle_row *rows = solver->rows;
    const carom_particle_drive *drives = solver->drives;
    for (size_t i = begin; i < end; i++) {
        quad *shift = (quad *)&rows[i].shift;
        quad *velocity = (quad *)&rows[i].velocity;
        *shift += *velocity * drift;
        if (kicks) *velocity = (*velocity + *(const quad *)&drives[i] * three_of_four) * drives[i].decay;
    }
}

const carom_structure_kernels AT_LEVEL(carom_structure_kernels) = {
    .batch_size = batch_size,
    .sweep_batches = sweep_batches,
    .advance_particles = advance_particles,
    .fit_leaves = AT_LEVEL(carom_fit_leaves),
    .fit_parents = AT_LEVEL(carom_fit_parents),
    .find_pairs = AT_LEVEL(carom_find_strand_pairs),
};
