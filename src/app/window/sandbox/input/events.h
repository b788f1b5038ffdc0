/* The window's events, kept in order until they can be handled. Where a key should go depends on what the click before
 * it did, and ImGui sees one state a frame, so they are handed out in batches with a pass over the panels for each. */
#ifndef CAROM_WINDOW_EVENTS_H
#define CAROM_WINDOW_EVENTS_H

#include "base/memory.h"

typedef enum carom_input_type {
    CAROM_INPUT_KEY,
    CAROM_INPUT_BUTTON,
    CAROM_INPUT_CHARACTER,
    CAROM_INPUT_POINTER,
    CAROM_INPUT_WHEEL,
} carom_input_type;

typedef struct carom_input_event {
    carom_input_type type;
    int code;             /* GLFW's key or button, or a character */
    int state, modifiers; /* GLFW's */
    double x, y;          /* the pointer's place; the wheel's notches are `y` */
} carom_input_event;

/* All zero is empty. */
typedef struct carom_input_queue {
    carom_heap heap;
    CAROM_ARRAY(carom_input_event) events;
    size_t next;
    int passes_owed; /* with no event, for the panels to answer the last batch */
} carom_input_queue;

void carom_input_queue_push(carom_input_queue *queue, carom_input_event event);
void carom_input_queue_free(carom_input_queue *queue);

/* Whether another pass is needed before the frame is drawn. */
bool carom_input_queue_busy(const carom_input_queue *queue);

/* The events for one pass, valid until the next call or push: one press or release, or else a run of other events.
 * While `typing`, each repeat of a key counts as a press. */
const carom_input_event *carom_input_queue_take(carom_input_queue *queue, bool typing, size_t *count);

/* The press that was just taken comes again, once the panels have had their passes. */
void carom_input_queue_put_back(carom_input_queue *queue);

/* Whether it is a press or a release, rather than a repeat or a movement. */
bool carom_input_is_transition(const carom_input_event *event);

/* Forgets the pointer's movements that are still waiting. */
void carom_input_queue_drop_movements(carom_input_queue *queue);

#endif
