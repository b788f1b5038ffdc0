/* One group of particles on its way through its substeps. */
#ifndef CAROM_PHYSICS_STRUCTURE_SOLVE_RUN_H
#define CAROM_PHYSICS_STRUCTURE_SOLVE_RUN_H

#include "physics/step.h"

typedef struct carom_structure_run {
    carom_structure_solver solver;
    carom_step *step;
    const carom_structure_group *group;
    const carom_solver *bodies; /* that it is tied to, or NULL */
    carom_pool *pool;           /* NULL unless it is shared among the threads */

    /* Of the present sweep: */
    carom_batch_pass pass;
    size_t first_batch;
} carom_structure_run;

/* The bodies' rows must be loaded first. Each substep comes after their accelerations, and before they move. */
void carom_begin_structure_run(carom_structure_run *run, carom_step *step, uint32_t group, const carom_solver *bodies,
                               carom_pool *pool);
void carom_take_structure_substep(carom_structure_run *run);
void carom_end_structure_run(carom_structure_run *run);

/* Does a pass for the touches that are not in lanes. */
void carom_sweep_grips(const carom_structure_run *run, carom_batch_pass pass);

#endif
