/* What the rest of the engine calls to keep its vehicles going. */
#ifndef CAROM_PHYSICS_VEHICLE_FLEET_H
#define CAROM_PHYSICS_VEHICLE_FLEET_H

#include "physics/world.h"

/* The stages, in order. Each is false when out of memory. */
bool carom_begin_vehicles(carom_step *step);
bool carom_place_wheels(carom_step *step); /* in every round of contacts: for the vehicles that have woken since */
bool carom_review_vehicles(carom_step *step);
void carom_commit_vehicles(carom_world *world);

/* Solves a bundle of CAROM_LINK_WHEEL. */
void carom_solve_wheels(const carom_solver *solver, carom_pass pass, const carom_bundle *bundle);

void carom_fleet_draft_free(carom_heap *heap, carom_fleet_draft *fleet);

/* Wakes the vehicles whose wheels may reach into a box. */
void carom_wake_vehicles_in(carom_world *world, carom_aabb box);

/* For a body that is being removed, and may be a chassis. */
void carom_forget_vehicle(carom_state *state, uint32_t slot);

/* Passes `mix` the numbers by which two vehicles' futures may differ. */
uint64_t carom_hash_vehicles(const carom_state *state, uint64_t hash,
                             uint64_t (*mix)(uint64_t hash, const void *floats, size_t size));

#endif
