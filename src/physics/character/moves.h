/* The moves that a stride is made of. Each returns where the feet end up. */
#ifndef CAROM_PHYSICS_CHARACTER_MOVES_H
#define CAROM_PHYSICS_CHARACTER_MOVES_H

#include "physics/character/surroundings.h"

/* It stands this far above the ground, in metres, so that nothing flush with the ground is in its way. */
#define CAROM_HOVER 5e-4f

/* In any direction, sliding along whatever it meets. */
vec3s carom_slide(const carom_walker *walker, vec3s feet, vec3s travel);

typedef struct carom_headway {
    vec3s feet;
    carom_bump walls[CAROM_MOST_PUSHES];
    uint32_t wall_count;
} carom_headway;

/* Horizontally, up whatever is gentle enough. Anything steeper is an upright wall, so it cannot be climbed. */
carom_headway carom_advance_level(const carom_walker *walker, vec3s feet, vec3s travel);

typedef struct carom_landing {
    vec3s feet;
    bool blocked;  /* by anything */
    bool standing; /* on `ground` */
    bool propped;  /* a hair above that, by something that it cannot stand on */
    carom_bump ground;
} carom_landing;

/* Straight down, by up to `distance`. It can stand on a gentle slope, and on the edge of one that is no higher than
 * `highest`. */
carom_landing carom_descend(const carom_walker *walker, vec3s feet, float distance, float highest);

#endif
