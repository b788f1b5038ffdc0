/* What each command is called, and when and by which key it can be given. */
#ifndef CAROM_WINDOW_COMMAND_TABLE_H
#define CAROM_WINDOW_COMMAND_TABLE_H

#include "app/window/editor/commands.h"

typedef enum carom_key_scope {
    CAROM_KEYLESS,
    CAROM_KEY_ANYWHERE,
    CAROM_KEY_IN_STUDIO,
    CAROM_KEY_IN_DESIGN,  /* in a test run the key is the sandbox's */
    CAROM_KEY_OF_SANDBOX, /* the command only presses it */
} carom_key_scope;

typedef enum carom_need {
    CAROM_NEEDS_NOTHING,
    CAROM_NEEDS_SELECTION,
    CAROM_NEEDS_BODIES, /* two or more */
    CAROM_NEEDS_COMPOUND,
    CAROM_NEEDS_FITTING, /* the selected body's model has been in the workshop */
    CAROM_NEEDS_PARTICLE,
    CAROM_NEEDS_PARTICLES, /* two or more, or a placed structure */
    CAROM_NEEDS_STRUCTURE,
    CAROM_NEEDS_UNDO,
    CAROM_NEEDS_REDO,
    CAROM_NEEDS_TEST,
} carom_need;

typedef struct carom_order_info {
    const char *label;
    carom_key_scope scope;
    carom_action action;
    bool shift;
    carom_need need;
    const char *help, *icon;
} carom_order_info;

extern const carom_order_info CAROM_ORDERS[CAROM_ORDER_COUNT];

#endif
