/* The functions that a script may define, and one script's turn to run them. */
#ifndef CAROM_SCENE_SCRIPT_CALLBACKS_H
#define CAROM_SCENE_SCRIPT_CALLBACKS_H

#include "scene/script/program.h"

typedef CAROM_ARRAY(carom_event) carom_events;

/* Returns a bit for each that is defined, and warns of names that are nearly right. */
uint32_t carom_find_callbacks(lua_State *lua);

/* Whether one of these callbacks is for such an event. */
bool carom_callbacks_hear(uint32_t callbacks, carom_event_type type);

/* Moves `state` from the globals to the stack. */
void carom_take_state(lua_State *lua);

typedef struct carom_turn {
    carom_code *code;           /* whose host is ready */
    const carom_events *events; /* of the last step */
    const char *saved;          /* the memory that a scene file gave it to start from, or NULL */
    const carom_memory *before;
    carom_memory *after;
    carom_heap *heap;  /* of `after` */
    uint64_t ordinal;  /* of the script in its scene, which seeds its generator */
    bool left_a_trace; /* the result: it changed something outside `state`, which the guard has put back */
} carom_turn;

/* Whether the turn would call anything. */
bool carom_turn_has_work(const carom_turn *turn);

bool carom_turn_take(carom_turn *turn, carom_error *error);

#endif
