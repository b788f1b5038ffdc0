/* How many substeps a cluster gets.
 *
 * Solved once in each substep, a rigid stick is a spring whose give is its ends' inverse masses times the square of
 * the substep. A cluster gets as many as keep its most loaded stick within a strain that steel would be proud of. */
#ifndef CAROM_PHYSICS_STRUCTURE_SOLVE_STIFFNESS_H
#define CAROM_PHYSICS_STRUCTURE_SOLVE_STIFFNESS_H

#include "physics/structure/step.h"

enum {
    CAROM_FEWEST_STRUCTURE_SUBSTEPS = 16,
    CAROM_SUBSTEPS_WHEN_LARGE = 64,
    CAROM_WORK_PER_CLUSTER = 400000, /* substeps times constraints */
};

#define CAROM_STICK_STRAIN 5e-5f

/* That spring would ring, so it is made to creep, as a standard linear solid does. These damp it best at 200 rad/s,
 * which is about where a structure with that strain rings. A large cloth cannot afford the give. */
#define CAROM_CREEP_RATIO 3.0f
#define CAROM_CREEP_RATIO_WHEN_LARGE 0.5f
#define CAROM_CREEP_RATE 100.0f /* 1/s */

/* `load` is a stick's force times its frailty. */
static inline float carom_need_of_stick(float load, float dt) {
    return dt * sqrtf((1 + CAROM_CREEP_RATIO) * load / CAROM_STICK_STRAIN);
}

static inline uint32_t carom_cluster_size(const carom_cluster *cluster) {
    return 1 + cluster->particle_count / 4 + cluster->stick_count + cluster->touch_count;
}

static inline bool carom_cluster_is_large(const carom_cluster *cluster) {
    return carom_cluster_size(cluster) > CAROM_WORK_PER_CLUSTER / CAROM_SUBSTEPS_WHEN_LARGE;
}

#endif
