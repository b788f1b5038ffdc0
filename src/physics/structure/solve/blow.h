/* What takes the bounce out of a blow.
 *
 * Solved once in each substep, a rigid constraint is a very stiff spring, which would hand a blow back. So the part of
 * its load that is sudden also crushes it, as a dashpot in series would, and it regains its shape too slowly to throw
 * anything. A steady load crushes nothing. */
#ifndef CAROM_PHYSICS_STRUCTURE_SOLVE_BLOW_H
#define CAROM_PHYSICS_STRUCTURE_SOLVE_BLOW_H

/* A load is sudden beyond this many times that of the last step, and this strain on top. */
#define CAROM_BLOW_RATIO 2.0f
#define CAROM_BLOW_STRAIN 2e-5f

/* The dashpot's rate, over that at which all the mass behind the constraint would ring on it: 2 is critical damping
 * for one, and there are usually several side by side. */
#define CAROM_CRUSH_RATE 4.0f

#endif
