#include "app/window/sandbox/input/keymap.h"

#include <stdio.h>
#include <string.h>

#include <GLFW/glfw3.h>

typedef struct rule {
    int key;            /* on a US keyboard, where the GLFW number of a key that types is its capital letter */
    const char *letter; /* the key that types this is preferred; NULL: it stays in its place */
    const char *label;  /* NULL: what the key types */
    bool control, shift;
} rule;

static const rule RULES[CAROM_ACTION_COUNT] = {
    [CAROM_ACTION_FORWARD] = {.key = GLFW_KEY_W},
    [CAROM_ACTION_LEFT] = {.key = GLFW_KEY_A},
    [CAROM_ACTION_BACK] = {.key = GLFW_KEY_S},
    [CAROM_ACTION_RIGHT] = {.key = GLFW_KEY_D},
    [CAROM_ACTION_DOWN] = {.key = GLFW_KEY_Q},
    [CAROM_ACTION_UP] = {.key = GLFW_KEY_E},
    [CAROM_ACTION_LAUNCH] = {.key = GLFW_KEY_SPACE, .label = "Space"},
    [CAROM_ACTION_CHOOSE_SPHERE] = {.key = GLFW_KEY_1, .label = "1"},
    [CAROM_ACTION_CHOOSE_BOX] = {.key = GLFW_KEY_2, .label = "2"},
    [CAROM_ACTION_CHOOSE_CAPSULE] = {.key = GLFW_KEY_3, .label = "3"},
    [CAROM_ACTION_CHOOSE_CYLINDER] = {.key = GLFW_KEY_4, .label = "4"},
    [CAROM_ACTION_CHOOSE_HULL] = {.key = GLFW_KEY_5, .label = "5"},
    [CAROM_ACTION_CHOOSE_COMPOUND] = {.key = GLFW_KEY_6, .label = "6"},
    [CAROM_ACTION_CHOOSE_RAY] = {.key = GLFW_KEY_GRAVE_ACCENT},
    [CAROM_ACTION_TAKE_BOMB] = {.key = GLFW_KEY_7, .label = "7"},
    [CAROM_ACTION_TAKE_VORTEX] = {.key = GLFW_KEY_8, .label = "8"},
    [CAROM_ACTION_TAKE_WATER] = {.key = GLFW_KEY_9, .label = "9"},
    [CAROM_ACTION_TAKE_WIND] = {.key = GLFW_KEY_0, .label = "0"},
    [CAROM_ACTION_TAKE_SPRING] = {.key = GLFW_KEY_MINUS},
    [CAROM_ACTION_TAKE_PUSH] = {.key = GLFW_KEY_EQUAL},
    [CAROM_ACTION_CLEAR_TOYS] = {.key = GLFW_KEY_BACKSPACE, .label = "Bksp"},
    [CAROM_ACTION_HELP] = {.key = GLFW_KEY_F1, .label = "F1"},
    [CAROM_ACTION_TIMINGS] = {.key = GLFW_KEY_F2, .label = "F2"},
    [CAROM_ACTION_WORKSHOP] = {.key = GLFW_KEY_F3, .label = "F3"},
    [CAROM_ACTION_HOME] = {.key = GLFW_KEY_HOME, .label = "Home"},
    [CAROM_ACTION_DISMISS] = {.key = GLFW_KEY_ESCAPE, .label = "Esc"},
    [CAROM_ACTION_PHYSICS] = {.key = GLFW_KEY_P, .letter = "p"},
    [CAROM_ACTION_STEP] = {.key = GLFW_KEY_PERIOD, .letter = "."},
    [CAROM_ACTION_STEP_BACK] = {.key = GLFW_KEY_COMMA, .letter = ","},
    [CAROM_ACTION_PREVIOUS_MARK] = {.key = GLFW_KEY_PAGE_UP, .label = "PgUp"},
    [CAROM_ACTION_NEXT_MARK] = {.key = GLFW_KEY_PAGE_DOWN, .label = "PgDn"},
    [CAROM_ACTION_TIMELINE] = {.key = GLFW_KEY_F5, .label = "F5"},
    [CAROM_ACTION_SLOW_MOTION] = {.key = GLFW_KEY_F6, .label = "F6"},
    [CAROM_ACTION_SHOW_FORCES] = {.key = GLFW_KEY_F9, .label = "F9"},
    [CAROM_ACTION_SHOW_TRAILS] = {.key = GLFW_KEY_F10, .label = "F10"},
    [CAROM_ACTION_SCREENSHOT] = {.key = GLFW_KEY_F12, .label = "F12"},
    [CAROM_ACTION_RESET] = {.key = GLFW_KEY_R, .letter = "r"},
    [CAROM_ACTION_WIREFRAME] = {.key = GLFW_KEY_F, .letter = "f"},
    [CAROM_ACTION_FILLED] = {.key = GLFW_KEY_G, .letter = "g"},
    [CAROM_ACTION_VOLUMES] = {.key = GLFW_KEY_B, .letter = "b"},
    [CAROM_ACTION_VOLUME_KIND] = {.key = GLFW_KEY_K, .letter = "k"},
    [CAROM_ACTION_VOLUME_SCOPE] = {.key = GLFW_KEY_O, .letter = "o"},
    [CAROM_ACTION_NORMALS] = {.key = GLFW_KEY_I, .letter = "i"},
    [CAROM_ACTION_FLASHLIGHT] = {.key = GLFW_KEY_L, .letter = "l"},
    [CAROM_ACTION_TEXTURES] = {.key = GLFW_KEY_T, .letter = "t"},
    [CAROM_ACTION_SHOW_CONTACTS] = {.key = GLFW_KEY_C, .letter = "c"},
    [CAROM_ACTION_SHOW_JOINTS] = {.key = GLFW_KEY_J, .letter = "j"},
    [CAROM_ACTION_SHOW_CENTERS] = {.key = GLFW_KEY_M, .letter = "m"},
    [CAROM_ACTION_SHOW_VELOCITIES] = {.key = GLFW_KEY_V, .letter = "v"},
    [CAROM_ACTION_SHOW_SLEEP] = {.key = GLFW_KEY_N, .letter = "n"},
    [CAROM_ACTION_SHOW_TREE] = {.key = GLFW_KEY_H, .letter = "h"},
    [CAROM_ACTION_SHOW_PROBE] = {.key = GLFW_KEY_X, .letter = "x"},
    [CAROM_ACTION_DRIVE] = {.key = GLFW_KEY_U, .letter = "u"},
    [CAROM_ACTION_WALK] = {.key = GLFW_KEY_U, .letter = "u", .shift = true},
    [CAROM_ACTION_VIEW] = {.key = GLFW_KEY_SLASH, .letter = "/"},
    [CAROM_ACTION_STICK_UP] = {.key = GLFW_KEY_UP, .label = "Up"},
    [CAROM_ACTION_STICK_DOWN] = {.key = GLFW_KEY_DOWN, .label = "Down"},
    [CAROM_ACTION_STICK_LEFT] = {.key = GLFW_KEY_LEFT, .label = "Left"},
    [CAROM_ACTION_STICK_RIGHT] = {.key = GLFW_KEY_RIGHT, .label = "Right"},
    [CAROM_ACTION_PUT_BACK] = {.key = GLFW_KEY_ENTER, .label = "Enter"},
    [CAROM_ACTION_COMPUTER_DRIVES] = {.key = GLFW_KEY_Y, .letter = "y"},
    [CAROM_ACTION_DROP_WAYPOINT] = {.key = GLFW_KEY_Z, .letter = "z"},
    [CAROM_ACTION_DELETE] = {.key = GLFW_KEY_DELETE, .label = "Del"},
    [CAROM_ACTION_CLEAR_ROUTE] = {.key = GLFW_KEY_END, .label = "End"},
    [CAROM_ACTION_SAVE_ROUTE] = {.key = GLFW_KEY_F7, .label = "F7"},
    [CAROM_ACTION_LOAD_ROUTE] = {.key = GLFW_KEY_F8, .label = "F8"},
    [CAROM_ACTION_EDITOR] = {.key = GLFW_KEY_TAB, .label = "Tab"},
    [CAROM_ACTION_PERSPECTIVE] = {.key = GLFW_KEY_KP_5, .label = "Num 5"},
    [CAROM_ACTION_TOP] = {.key = GLFW_KEY_KP_7, .label = "Num 7"},
    [CAROM_ACTION_FRONT] = {.key = GLFW_KEY_KP_1, .label = "Num 1"},
    [CAROM_ACTION_SIDE] = {.key = GLFW_KEY_KP_3, .label = "Num 3"},
    [CAROM_ACTION_FOUR_VIEWS] = {.key = GLFW_KEY_F4, .label = "F4"},
    [CAROM_ACTION_NEW] = {.key = GLFW_KEY_N, .letter = "n", .control = true},
    [CAROM_ACTION_OPEN] = {.key = GLFW_KEY_O, .letter = "o", .control = true},
    [CAROM_ACTION_SAVE] = {.key = GLFW_KEY_S, .letter = "s", .control = true},
    [CAROM_ACTION_UNDO] = {.key = GLFW_KEY_Z, .letter = "z", .control = true},
    [CAROM_ACTION_REDO] = {.key = GLFW_KEY_Y, .letter = "y", .control = true},
    [CAROM_ACTION_CUT] = {.key = GLFW_KEY_X, .letter = "x", .control = true},
    [CAROM_ACTION_COPY] = {.key = GLFW_KEY_C, .letter = "c", .control = true},
    [CAROM_ACTION_PASTE] = {.key = GLFW_KEY_V, .letter = "v", .control = true},
    [CAROM_ACTION_DUPLICATE] = {.key = GLFW_KEY_D, .letter = "d", .control = true},
    [CAROM_ACTION_MIRROR] = {.key = GLFW_KEY_M, .letter = "m", .control = true},
    [CAROM_ACTION_SELECT_ALL] = {.key = GLFW_KEY_A, .letter = "a", .control = true},
    [CAROM_ACTION_CONNECT] = {.key = GLFW_KEY_J, .letter = "j", .control = true},
    [CAROM_ACTION_BRACE] = {.key = GLFW_KEY_B, .letter = "b", .control = true},
    [CAROM_ACTION_PIN] = {.key = GLFW_KEY_P, .letter = "p", .control = true},
    [CAROM_ACTION_SNAP] = {.key = GLFW_KEY_G, .letter = "g", .control = true},
    [CAROM_ACTION_FRAME] = {.key = GLFW_KEY_F, .letter = "f", .control = true},
    [CAROM_ACTION_KEEP] = {.key = GLFW_KEY_K, .letter = "k", .control = true},
    [CAROM_ACTION_QUIT] = {.key = GLFW_KEY_Q, .letter = "q", .control = true},
};

/* The keys that type something and that every keyboard has, digits aside. */
static const char TYPING_KEYS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ,./;'[]-=";

enum { UNBOUND = 0 };

static carom_action bound_to(const carom_keymap *keymap, int key, bool control, bool shift) {
    for (carom_action action = 0; action < CAROM_ACTION_COUNT; action++) {
        const rule *own = &RULES[action];
        if (keymap->bindings[action].key == key && own->control == control && own->shift == shift) return action;
    }
    return CAROM_ACTION_NONE;
}

carom_action carom_keymap_action(const carom_keymap *keymap, int key, int modifiers) {
    const bool control = modifiers & GLFW_MOD_CONTROL;
    const carom_action shifted = bound_to(keymap, key, control, modifiers & GLFW_MOD_SHIFT);
    return shifted != CAROM_ACTION_NONE ? shifted : bound_to(keymap, key, control, false);
}

bool carom_action_only_shows(carom_action action) {
    return (action >= CAROM_ACTION_HELP && action <= CAROM_ACTION_DISMISS) ||
           (action >= CAROM_ACTION_WIREFRAME && action <= CAROM_ACTION_SHOW_PROBE);
}

static void bind_if_free(carom_keymap *keymap, carom_action action, int key) {
    const bool taken = bound_to(keymap, key, RULES[action].control, RULES[action].shift) != CAROM_ACTION_NONE;
    if (!taken && keymap->bindings[action].key == UNBOUND) keymap->bindings[action].key = key;
}

static void bind_by_letter(carom_keymap *keymap, carom_action action, carom_key_reader *read_key) {
    for (const char *key = TYPING_KEYS; *key; key++) {
        const char *typed = read_key(*key);
        if (typed && strcmp(typed, RULES[action].letter) == 0) bind_if_free(keymap, action, *key);
    }
}

static void write_label(carom_binding *binding, const rule *from, carom_key_reader *read_key) {
    const char us_label[] = {(char)binding->key, '\0'};
    const char *text = from->label ? from->label : read_key(binding->key);
    char *label = binding->label;
    const char *prefix = from->control ? "Ctrl+" : from->shift ? "Shift+" : "";
    snprintf(label, sizeof binding->label, "%s%s", prefix, text ? text : us_label);

    /* Keys are printed in capitals. toupper() would go by the locale. */
    char *first = label + strlen(prefix);
    if (*first >= 'a' && *first <= 'z') *first = (char)(*first - 'a' + 'A');
}

carom_keymap carom_keymap_for_layout(carom_key_reader *read_key) {
    carom_keymap keymap = {0};
    for (carom_action action = 0; action < CAROM_ACTION_COUNT; action++) {
        if (!RULES[action].letter) bind_if_free(&keymap, action, RULES[action].key);
    }
    for (carom_action action = 0; action < CAROM_ACTION_COUNT; action++) {
        if (RULES[action].letter) bind_by_letter(&keymap, action, read_key);
    }
    for (carom_action action = 0; action < CAROM_ACTION_COUNT; action++) {
        bind_if_free(&keymap, action, RULES[action].key);
    }
    for (carom_action action = 0; action < CAROM_ACTION_COUNT; action++) {
        for (const char *spare = TYPING_KEYS; *spare; spare++) {
            bind_if_free(&keymap, action, *spare);
        }
        write_label(&keymap.bindings[action], &RULES[action], read_key);
    }
    return keymap;
}
