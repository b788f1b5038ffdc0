/* The hand that drags a structure. A force strong enough to lift a whole cloth would fling the one particle that it
 * acts on, so the hand is itself a pinned particle, tied on with an elastic stick that the solver keeps calm. It
 * lives in the world, and so in snapshots, for as long as the drag lasts. */
#ifndef CAROM_WINDOW_TETHER_H
#define CAROM_WINDOW_TETHER_H

#include <carom/particle.h>

/* Ties the hand on if need be, and moves it towards `target` over the next step. */
bool carom_tether_pull(carom_world *world, carom_particle held, vec3s target, carom_error *error);
bool carom_tether_cut(carom_world *world, carom_error *error);

/* Moves the whole of a particle's structure at once. */
bool carom_tether_shift(carom_world *world, carom_particle held, vec3s by, carom_error *error);

/* The mass of a particle and of all that sticks join to it, pins aside. */
bool carom_structure_mass(const carom_world *world, carom_particle particle, float *mass, carom_error *error);

#endif
