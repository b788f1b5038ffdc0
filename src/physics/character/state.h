/* What a world knows about a character. */
#ifndef CAROM_PHYSICS_CHARACTER_STATE_H
#define CAROM_PHYSICS_CHARACTER_STATE_H

#include <carom/character.h>

/* Where a character touches something. */
typedef struct carom_bump {
    carom_body body; /* zero on a structure */
    carom_spot spot;
    vec3s point;  /* from its feet */
    vec3s normal; /* towards it */
} carom_bump;

/* The part of a character that a step changes. */
typedef struct carom_stance {
    vec3s flight;
    vec3s escape;    /* what is left of its way out of something that it is trapped in */
    float jump_wish; /* how much longer it wants to jump, s */
    float load;      /* with which it presses on its ground, N */
    float back_load; /* and on what it stood on before that */
    carom_bump ground, back_ground;
    bool standing; /* on something that it can walk on */
    bool wedged;   /* held up between things too steep for that */
} carom_stance;

typedef struct carom_character_state {
    uint32_t slot; /* of its body */
    carom_physique physique;
    vec3s walk;
    carom_stance stance;
    uint64_t pushed_in; /* the last step, counting from 1, for which its forces were given out */
} carom_character_state;

enum { CAROM_MOST_PUSHES = 4 };

/* What a character does in a step. */
typedef struct carom_stride {
    carom_stance stance;
    vec3s walked; /* before its ground carried it */
    vec3s moved;
    vec3s body_velocity; /* as it was, in case the step fails */
    carom_bump pushes[CAROM_MOST_PUSHES];
    uint32_t push_count;
} carom_stride;

/* Its body is clear of the ground and of walls, so that being kinematic it never presses on them. */
static inline float carom_body_clearance(const carom_physique *physique) {
    return 0.1f * physique->radius;
}

/* From its feet up to the centre of its body. */
static inline float carom_body_height(const carom_physique *physique) {
    return physique->height / 2;
}

#endif
