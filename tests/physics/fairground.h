/* A scene with some of everything, and random things for a host to do to it. */
#ifndef CAROM_TESTS_PHYSICS_FAIRGROUND_H
#define CAROM_TESTS_PHYSICS_FAIRGROUND_H

#include "physics/fixture.h"

/* Every shape and joint, bounces, a break, sensors, kinematic bodies, structures, characters, and a stack that falls
 * asleep and is then hit. All of that has happened after this many steps. */
enum { FAIRGROUND_STEPS = 70 };
void build_fairground(carom_world *world);

/* Makes one edit, which depends only on the seed and the world's contents. It may be one that the world refuses. */
bool edit_at_random(carom_world *world, uint64_t seed, carom_error *error);

/* Wider than the world's hash: it also covers the events, the contacts, and what can be read of each body. */
uint64_t fingerprint(const carom_world *world);

#endif
