/* Cages: rigid boxes of particles and sticks, which never stay inside out. */
#ifndef CAROM_CAGE_H
#define CAROM_CAGE_H

#include <carom/stick.h>

CAROM_BEGIN_DECLS

typedef struct carom_cage {
    uint32_t slot, generation;
} carom_cage; /* all zero: no cage */

static inline bool carom_cage_equal(carom_cage a, carom_cage b) {
    return a.slot == b.slot && a.generation == b.generation;
}

enum { CAROM_CAGE_CORNERS = 8, CAROM_CAGE_CENTER = 8, CAROM_CAGE_PARTICLES = 9, CAROM_CAGE_STICKS = 32 };

/* Corner i is on the high side in X if bit 0 of i is set, in Y for bit 1, and in Z for bit 2. The centre is last. */
typedef struct carom_cage_info {
    carom_particle particles[CAROM_CAGE_PARTICLES];
    carom_pose pose; /* read back from the corners: their middle, and the rotation that fits them best */
    bool whole;      /* none of its sticks has broken, so that water and air meet it as a closed box */
} carom_cage_info;

/* Makes a cage of nine particles that are there already, whatever their sticks. A step that leaves its corners in
 * mirror image of that order turns them right side out again. Returns the zero handle on failure. */
carom_cage carom_cage_create(carom_world *world, const carom_particle particles[CAROM_CAGE_PARTICLES],
                             carom_error *error);

/* Leaves the particles. Removing one of them removes the cage too. */
bool carom_cage_remove(carom_world *world, carom_cage cage, carom_error *error);

bool carom_cage_exists(const carom_world *world, carom_cage cage);
size_t carom_cage_count(const carom_world *world);

/* The cage in the next slot after `cage`. Start from the zero handle, which is also returned at the end. */
carom_cage carom_cage_next(const carom_world *world, carom_cage cage);

bool carom_cage_get(const carom_world *world, carom_cage cage, carom_cage_info *info, carom_error *error);

CAROM_END_DECLS
#endif
