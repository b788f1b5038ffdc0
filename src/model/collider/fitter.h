/* Moves the vertices of hulls to lessen their error: the overshoot summed over their surface, plus the gap summed over
 * the model's. */
#ifndef CAROM_MODEL_COLLIDER_FITTER_H
#define CAROM_MODEL_COLLIDER_FITTER_H

#include "model/collider/dice.h"
#include "model/collider/polytope.h"
#include "model/collider/solid.h"

/* A point of the model that some hull should cover. */
typedef struct carom_target {
    vec3s point;
    float fallback; /* its gap if none of the hulls being fitted comes nearer */
} carom_target;

/* What the descent knows of one vertex. */
typedef struct carom_drift {
    vec3s force, momentum;
    float energy; /* the running mean of the force squared */
} carom_drift;

/* A hull that is being fitted. Set `hull` and `fixed`. */
typedef struct carom_mover {
    carom_polytope *hull;
    bool fixed;
    carom_drift drifts[CAROM_MAX_PART_VERTICES];
    carom_foothold sprout; /* where a spare vertex would go */
} carom_mover;

typedef struct carom_fitter {
    carom_solid *solid;
    carom_dice dice;
    uint32_t vertex_limit;
    float target_weight; /* the area that each stands for */
    CAROM_ARRAY(carom_target) targets;
} carom_fitter;

typedef struct carom_descent {
    uint32_t steps;
    uint32_t batch;              /* samples of each kind, for each hull and step */
    float first_rate, last_rate; /* about how far a vertex goes in a step */
    bool hiding;                 /* surface that is inside another of the hulls does not count */
} carom_descent;

/* Takes the steps from `begin` up to `end`, so that a long descent can be made in stretches. */
void carom_fitter_descend(carom_fitter *fitter, carom_mover *movers, size_t count, const carom_descent *descent,
                          uint32_t begin, uint32_t end);

/* The two kinds of error, in length times area. */
float carom_fitter_overshoot(carom_fitter *fitter, const carom_polytope *hull);
float carom_fitter_gap(const carom_fitter *fitter, const carom_polytope *const *hulls, size_t count);

#endif
