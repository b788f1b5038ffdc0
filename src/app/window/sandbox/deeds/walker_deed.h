/* The deeds that concern a character. */
#ifndef CAROM_WINDOW_WALKER_DEED_H
#define CAROM_WINDOW_WALKER_DEED_H

#include <carom/walking.h>

typedef enum carom_walker_act {
    CAROM_WALKER_ADD,  /* a standard character, with its feet at `vector` */
    CAROM_WALKER_WALK, /* at the velocity `vector` */
    CAROM_WALKER_JUMP,
    CAROM_WALKER_FACE,  /* along `vector` */
    CAROM_WALKER_PLACE, /* with its feet at `vector` */
} carom_walker_act;

typedef struct carom_walker_deed {
    carom_walker_act act;
    carom_body character;
    vec3s vector;
} carom_walker_deed;

/* Sets `character` to the one that it added or changed. */
bool carom_walker_deed_carry_out(carom_scene *scene, const carom_walker_deed *deed, carom_body *character,
                                 carom_error *error);

#endif
