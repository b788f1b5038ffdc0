/* What a character can feel around it. Places are measured from where its feet were as the step began. */
#ifndef CAROM_PHYSICS_CHARACTER_SURROUNDINGS_H
#define CAROM_PHYSICS_CHARACTER_SURROUNDINGS_H

#include "physics/character/crowd.h"

typedef struct carom_walker {
    const carom_world *world;
    const carom_character_state *character;
    vec3s origin;        /* in the world */
    float least_upright; /* the Y of the normal of the steepest ground */
    bool riding;         /* it is being moved by what moves, which therefore cannot be in its way */
    bool escaping;       /* what it is already inside is not in its way */
} carom_walker;

typedef struct carom_obstacle {
    bool found;
    float fraction;
    carom_bump bump; /* its point is from the origin */
} carom_obstacle;

/* The first thing in the way, and the first that is level enough to stand on. An overlap is only in the way of a
 * move that would deepen it. */
typedef struct carom_way {
    carom_obstacle first, level;
} carom_way;

carom_way carom_feel_way(const carom_walker *walker, vec3s feet, vec3s travel);

/* The same for a point in place of the capsule. */
carom_obstacle carom_feel_with_point(const carom_walker *walker, vec3s from, vec3s travel);

#define CAROM_EASING_SPEED 3.0f /* m/s */

typedef struct carom_pressure {
    vec3s shove;       /* eases it out of what it overlaps, and keeps it ahead of what comes and will not be stopped */
    float depth;       /* of the deepest overlap */
    float fixed_depth; /* of the deepest with something that neither moves nor can be moved */
} carom_pressure;

carom_pressure carom_feel_pressure(const carom_walker *walker, vec3s feet);

/* How far the place where it touches something will move in the step. `point` is from `origin`. */
vec3s carom_travel_of(const carom_state *state, vec3s origin, const carom_bump *bump);

#endif
