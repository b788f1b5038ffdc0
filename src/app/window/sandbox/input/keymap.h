/* Which key does what on the user's keyboard. Flying goes by where a key is, so that the hand rests the same way on
 * every layout. Commands go by what is printed on the key. */
#ifndef CAROM_WINDOW_KEYMAP_H
#define CAROM_WINDOW_KEYMAP_H

#include <stdbool.h>

typedef enum carom_action {
    CAROM_ACTION_FORWARD,
    CAROM_ACTION_LEFT,
    CAROM_ACTION_BACK,
    CAROM_ACTION_RIGHT,
    CAROM_ACTION_DOWN,
    CAROM_ACTION_UP,
    CAROM_ACTION_LAUNCH,
    CAROM_ACTION_CHOOSE_SPHERE, /* these six are in the order of carom_missile */
    CAROM_ACTION_CHOOSE_BOX,
    CAROM_ACTION_CHOOSE_CAPSULE,
    CAROM_ACTION_CHOOSE_CYLINDER,
    CAROM_ACTION_CHOOSE_HULL,
    CAROM_ACTION_CHOOSE_COMPOUND,
    CAROM_ACTION_CHOOSE_RAY,
    CAROM_ACTION_TAKE_BOMB, /* these six are in the order of carom_toy */
    CAROM_ACTION_TAKE_VORTEX,
    CAROM_ACTION_TAKE_WATER,
    CAROM_ACTION_TAKE_WIND,
    CAROM_ACTION_TAKE_SPRING,
    CAROM_ACTION_TAKE_PUSH,
    CAROM_ACTION_CLEAR_TOYS,
    CAROM_ACTION_HELP,
    CAROM_ACTION_TIMINGS,
    CAROM_ACTION_TIMELINE,
    CAROM_ACTION_SLOW_MOTION,
    CAROM_ACTION_SCREENSHOT,
    CAROM_ACTION_WORKSHOP,
    CAROM_ACTION_HOME,
    CAROM_ACTION_DISMISS,
    CAROM_ACTION_PHYSICS,
    CAROM_ACTION_STEP,
    CAROM_ACTION_STEP_BACK,
    CAROM_ACTION_PREVIOUS_MARK,
    CAROM_ACTION_NEXT_MARK,
    CAROM_ACTION_RESET,
    CAROM_ACTION_WIREFRAME,
    CAROM_ACTION_FILLED,
    CAROM_ACTION_VOLUMES,
    CAROM_ACTION_VOLUME_KIND,
    CAROM_ACTION_VOLUME_SCOPE,
    CAROM_ACTION_NORMALS,
    CAROM_ACTION_FLASHLIGHT,
    CAROM_ACTION_TEXTURES,
    CAROM_ACTION_SHOW_CONTACTS, /* these nine are in the order of carom_marker */
    CAROM_ACTION_SHOW_JOINTS,
    CAROM_ACTION_SHOW_CENTERS,
    CAROM_ACTION_SHOW_VELOCITIES,
    CAROM_ACTION_SHOW_FORCES,
    CAROM_ACTION_SHOW_TRAILS,
    CAROM_ACTION_SHOW_SLEEP,
    CAROM_ACTION_SHOW_TREE,
    CAROM_ACTION_SHOW_PROBE,
    CAROM_ACTION_DRIVE,
    CAROM_ACTION_WALK,
    CAROM_ACTION_VIEW,
    CAROM_ACTION_STICK_UP,
    CAROM_ACTION_STICK_DOWN,
    CAROM_ACTION_STICK_LEFT,
    CAROM_ACTION_STICK_RIGHT,
    CAROM_ACTION_PUT_BACK,
    CAROM_ACTION_COMPUTER_DRIVES,
    CAROM_ACTION_DROP_WAYPOINT,
    CAROM_ACTION_DELETE,
    CAROM_ACTION_CLEAR_ROUTE,
    CAROM_ACTION_SAVE_ROUTE,
    CAROM_ACTION_LOAD_ROUTE,
    CAROM_ACTION_EDITOR,
    CAROM_ACTION_PERSPECTIVE,
    CAROM_ACTION_TOP,
    CAROM_ACTION_FRONT,
    CAROM_ACTION_SIDE,
    CAROM_ACTION_FOUR_VIEWS,
    CAROM_ACTION_NEW,
    CAROM_ACTION_OPEN,
    CAROM_ACTION_SAVE,
    CAROM_ACTION_UNDO,
    CAROM_ACTION_REDO,
    CAROM_ACTION_CUT,
    CAROM_ACTION_COPY,
    CAROM_ACTION_PASTE,
    CAROM_ACTION_DUPLICATE,
    CAROM_ACTION_MIRROR,
    CAROM_ACTION_SELECT_ALL,
    CAROM_ACTION_CONNECT,
    CAROM_ACTION_BRACE,
    CAROM_ACTION_PIN,
    CAROM_ACTION_SNAP,
    CAROM_ACTION_FRAME,
    CAROM_ACTION_KEEP,
    CAROM_ACTION_QUIT,
    CAROM_ACTION_COUNT,
    CAROM_ACTION_NONE = CAROM_ACTION_COUNT,
} carom_action;

typedef struct carom_binding {
    int key;        /* a GLFW key, which names a place on a US keyboard */
    char label[16]; /* UTF-8, as help shows it */
} carom_binding;

typedef struct carom_keymap {
    carom_binding bindings[CAROM_ACTION_COUNT];
} carom_keymap;

/* What a key types, unshifted and in UTF-8, or NULL if that is not known. */
typedef const char *carom_key_reader(int key);

/* Every action gets a key of its own. A command whose letter the layout lacks, or has on a flying key, takes its US
 * place if that is free and otherwise a spare key. */
carom_keymap carom_keymap_for_layout(carom_key_reader *read_key);

/* `modifiers` are GLFW's. Shift counts only for a key that has an action with it. */
carom_action carom_keymap_action(const carom_keymap *keymap, int key, int modifiers);

/* Whether all that the sandbox does for it is to change how the scene is seen. */
bool carom_action_only_shows(carom_action action);

#endif
