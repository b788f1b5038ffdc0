/* The studio's commands. Each is described once, for its key, its menu item, its button and the help. */
#ifndef CAROM_WINDOW_COMMANDS_H
#define CAROM_WINDOW_COMMANDS_H

#include "app/window/editor/looks.h"
#include "app/window/editor/studio.h"

typedef enum carom_order {
    CAROM_DO_NEW,
    CAROM_DO_NEW_STRUCTURE,
    CAROM_DO_OPEN,
    CAROM_DO_EXAMPLES,
    CAROM_DO_SAVE,
    CAROM_DO_SAVE_AS,
    CAROM_DO_EXPORT,
    CAROM_DO_QUIT,

    CAROM_DO_UNDO,
    CAROM_DO_REDO,
    CAROM_DO_CUT,
    CAROM_DO_COPY,
    CAROM_DO_PASTE,
    CAROM_DO_DUPLICATE,
    CAROM_DO_MIRROR,
    CAROM_DO_DELETE,
    CAROM_DO_SELECT_ALL,
    CAROM_DO_DESELECT,
    CAROM_DO_COMBINE,
    CAROM_DO_SEPARATE,
    CAROM_DO_REFIT,

    CAROM_DO_CONNECT,
    CAROM_DO_BRACE,
    CAROM_DO_PIN,
    CAROM_DO_FASTEN,
    CAROM_DO_UNPACK,
    CAROM_DO_MAP_MODEL,
    CAROM_DO_ATTACH_SCRIPT,

    CAROM_DO_SELECT, /* these six are in the order of carom_tool */
    CAROM_DO_MOVE,
    CAROM_DO_ROTATE,
    CAROM_DO_SCALE,
    CAROM_DO_STICKS,
    CAROM_DO_PLACE,
    CAROM_DO_SNAP,
    CAROM_DO_LOCAL_AXES,

    CAROM_DO_PERSPECTIVE, /* these four are in the order of carom_view_name */
    CAROM_DO_TOP,
    CAROM_DO_FRONT,
    CAROM_DO_SIDE,
    CAROM_DO_FOUR_VIEWS,
    CAROM_DO_FRAME,
    CAROM_DO_FIRST_VIEW,
    CAROM_DO_WIREFRAME,
    CAROM_DO_FILLED,
    CAROM_DO_VOLUMES,
    CAROM_DO_WORKSHOP,
    CAROM_DO_EDITOR,
    CAROM_DO_HELP,

    CAROM_DO_RUN,
    CAROM_DO_STEP,
    CAROM_DO_RETURN,
    CAROM_DO_KEEP,
    CAROM_ORDER_COUNT,
} carom_order;

/* A command as it stands now. */
typedef struct carom_offer {
    const char *label, *icon, *help; /* the last two may be NULL */
    carom_label key;                 /* empty if it has none */
    bool possible, on;
} carom_offer;

carom_offer carom_command_offer(const carom_studio *studio, carom_order order);
void carom_command_do(carom_studio *studio, carom_order order);

/* Does the command that has this key here and now. False if none has. */
bool carom_commands_obey(carom_studio *studio, carom_action action, bool shift);

/* A button with its tooltip, which does the command when clicked. Give `look` all but the label and the icon. */
void carom_command_button(carom_studio *studio, carom_order order, carom_ui_button look);

/* The lines of the menus of that name, in a menu or a dropdown. */
void carom_menus_list_additions(carom_studio *studio);
void carom_menus_list_mirrors(carom_studio *studio);

#endif
