/* Gathers the window's events into what the user asked for in each frame. It is fed from callbacks, because polling
 * misses a tap that begins and ends between two frames. */
#ifndef CAROM_WINDOW_INPUT_H
#define CAROM_WINDOW_INPUT_H

#include <carom/base.h>

#include "app/window/sandbox/input/keymap.h"

enum { CAROM_MAX_PRESSES = 256 };

/* What the arrow keys or a gamepad ask of whatever the user is in. */
typedef struct carom_stick_input {
    float right, forward; /* -1 to 1 */
    bool hold;            /* Shift, or the gamepad's first button */
} carom_stick_input;

/* What they ask of someone on foot. */
typedef struct carom_foot_input {
    vec2s move; /* right and forward */
    vec2s turn; /* right and down */
    bool running, firing;
    bool jumped, fired; /* the button went down */
} carom_foot_input;

/* What happened since the frame before. */
typedef struct carom_intent {
    carom_action presses[CAROM_MAX_PRESSES]; /* in order */
    size_t press_count;
    vec3s fly; /* right, up and forward, each -1, 0 or 1 */
    bool fast;
    carom_stick_input stick;
    carom_foot_input foot;
    bool launching; /* the key is still down */
    vec2s look;     /* window units, right and down */
    float zoom;     /* notches of the wheel, inwards */
    vec2s pointer;  /* window units */
    bool grabbed;   /* the drag button went down, at `grab_pointer` */
    vec2s grab_pointer;
    bool dragging;   /* it is still down */
    bool menu_asked; /* the look button was clicked, with no look */
} carom_intent;

/* All zero, with a keymap, is ready to use. */
typedef struct carom_input {
    carom_keymap keymap;
    bool typing; /* a text field has the keyboard */
    bool held[CAROM_ACTION_COUNT];
    bool shift[2], control[2]; /* left and right */
    bool looking;              /* the pointer is captured; `pending.pointer` is where it returns to */
    bool look_anchored;
    double look_x, look_y; /* the captured pointer has no bounds, so it can outgrow a float */
    float strayed;         /* by the pointer since the look button went down; infinite after a key or a loss of focus */
    carom_stick_input pad; /* the gamepad's last reading */
    uint32_t pad_buttons;
    bool pad_firing;
    carom_intent pending;
} carom_input;

/* `key`, `state` and `modifiers` are GLFW's. */
void carom_input_key(carom_input *input, int key, int state, int modifiers);
void carom_input_pointer(carom_input *input, double x, double y);
void carom_input_wheel(carom_input *input, double notches);
void carom_input_look_button(carom_input *input, bool down);
void carom_input_menu_button(carom_input *input, bool down); /* the same one, whether or not it can look */
void carom_input_drag_button(carom_input *input, bool down);
void carom_input_lose_focus(carom_input *input);

/* As if the action's key were tapped: for the overlay's buttons. */
void carom_input_press(carom_input *input, carom_action action);

/* Hands over what has gathered, and starts on the next frame. */
carom_intent carom_input_take(carom_input *input);

#endif
