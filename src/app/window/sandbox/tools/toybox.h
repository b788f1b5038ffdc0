/* The toys that the pointer can hold in place of the hand. Their size and strength follow the flight's reach and the
 * mass of what they touch, so that they suit the scene. */
#ifndef CAROM_WINDOW_TOYBOX_H
#define CAROM_WINDOW_TOYBOX_H

#include "app/window/sandbox/deeds/deed.h"
#include "base/memory.h"

typedef enum carom_toy {
    CAROM_TOY_NONE,
    CAROM_TOY_BOMB,
    CAROM_TOY_VORTEX,
    CAROM_TOY_WATER,
    CAROM_TOY_WIND,
    CAROM_TOY_SPRING,
    CAROM_TOY_PUSH,
    CAROM_TOY_COUNT,
} carom_toy;

/* From a press of the button to its release. */
typedef struct carom_toy_stroke {
    carom_toy toy;       /* none between strokes */
    carom_anchor anchor; /* what it began on */
    float mass;          /* of that; zero if it does not move */
    float depth;         /* of where it began, along the camera's forward axis */
    vec3s from, to;      /* where it began, and the pointer's place at that depth */
    carom_force force;   /* the one that it is shaping */
} carom_toy_stroke;

typedef struct carom_placed_toy {
    carom_force force;
    uint64_t step; /* at which it was put down */
    bool held;     /* a push that lasts only while the button is down */
} carom_placed_toy;

/* All zero is ready to use. */
typedef struct carom_toybox {
    carom_toy toy;
    carom_toy_stroke stroke;
    carom_heap heap;
    CAROM_ARRAY(carom_placed_toy) placed;
} carom_toybox;

/* The pointer in one frame. */
typedef struct carom_toy_hand {
    bool pressed, held;
    carom_sightline pressed_line, line;
    vec3s forward;
    float reach;
    bool running;
} carom_toy_hand;

/* Choosing the toy that is already in hand puts it away. */
void carom_toybox_choose(carom_toybox *box, carom_toy toy);
bool carom_toybox_use(carom_toybox *box, carom_doer doer, const carom_toy_hand *hand, carom_error *error);

/* Ends any push that the user is holding, or was at this moment of a replay. */
void carom_toybox_let_go(carom_toybox *box, carom_doer doer);

/* For when the future is cut off: forgets those that were placed in it, whose handles may be given out again. */
void carom_toybox_forget_after(carom_toybox *box, uint64_t step);

/* Takes the toys that the user has placed out of the scene. */
void carom_toybox_clear(carom_toybox *box, carom_doer doer);

/* For when the scene has gone, or gone back: frees its memory, and keeps only the choice of toy. */
void carom_toybox_forget(carom_toybox *box);

#endif
