/* A wheel on its way through a step. */
#ifndef CAROM_PHYSICS_VEHICLE_WHEEL_H
#define CAROM_PHYSICS_VEHICLE_WHEEL_H

#include "physics/structure/prop.h"
#include "physics/vehicle/vehicle.h"

/* What lies under a wheel. Places are measured from the chassis's centre of mass. */
typedef struct carom_footing {
    carom_body body; /* zero on a structure */
    carom_spot spot;
    uint64_t rank; /* tells apart all bodies' pieces and all strands, and settles ties */
    float drop;    /* from the hard stop down to where the wheel touches; below zero if it is sunk in */
    vec3s point, normal;
} carom_footing;

/* A wheel at its hard stop, and how far down to look from there. */
typedef struct carom_wheel_sweep {
    uint32_t chassis;
    const carom_wheel_desc *wheel;
    vec3s center, up, axle;
    float length;
    uint64_t favourite; /* the rank of a footing that keeps the wheel unless another is clearly higher */
} carom_wheel_sweep;

bool carom_find_footing(const carom_world *world, const carom_wheel_sweep *sweep, carom_footing *footing);

/* One direction in which a wheel pushes the chassis, and the ground in reverse. */
typedef struct carom_wheel_axis {
    vec3s direction;
    vec3s arm_a, arm_b;   /* the torques of a unit impulse */
    vec3s spin_a, spin_b; /* and the spins that they cause */
    float mobility;
} carom_wheel_axis;

/* The constraint between the ground, a, and the chassis, b. Forces are in newtons, and gaps are along the normal. */
typedef struct carom_wheel_contact {
    bool found;
    carom_footing footing;
    vec3s from_ground; /* from its centre of mass to the point */
    float upright;     /* the cosine between the normal and the suspension */
    float spring_gap, stop_gap;
    float stiffness, damping, most_spring_force;
    float friction;
    float drive, brake, rolling_resistance; /* the last is a share of the load */
    float side_give;                        /* the speed of sideways slip, for a side force as large as the load */
    float side_share, roll_share;           /* of the friction: the most for cornering, and the least for the pedals */
    bool locked;

    /* The solver's: */
    carom_wheel_axis normal, roll, side;
    float inverse_mass_a, inverse_mass_b;
    float squeeze; /* of the spring as this substep began */
    float impulses[CAROM_WHEEL_ROWS];
    vec3s allowed; /* on a structure: how far the tyre has let the chassis move */
    float total;   /* along the normal, over the substeps so far */

    /* What it leaves: */
    float forces[CAROM_WHEEL_ROWS]; /* of the last substep; to begin with, the last step's */
    vec3s strayed;
    float roll_speed, side_speed, closed;
} carom_wheel_contact;

/* Solves a wheel that stands on a structure, as a carom_prop whose `user` is its contact. */
void carom_solve_wheel_prop(carom_grip *grip, const carom_structure_solver *solver, void *user);

/* A vehicle that takes part in the step. */
typedef struct carom_vehicle_draft {
    uint32_t index; /* among the state's vehicles */
    bool gives_up;  /* its driver wants it put back */
    carom_drive drive;
    carom_wheel_contact contacts[CAROM_MAX_WHEELS];
} carom_vehicle_draft;

/* suspension.c: before the solver, and after it. */
void carom_set_wheel_down(const carom_world *world, carom_vehicle_draft *draft, uint32_t wheel);
void carom_take_wheel_up(const carom_state *now, carom_vehicle_draft *draft, uint32_t wheel);

#endif
