#include "app/window/sandbox/input/input.h"

#include <math.h>
#include <string.h>

#include <GLFW/glfw3.h>

static const float CLICK_TRAVEL = 4; /* window units */

void carom_input_press(carom_input *input, carom_action action) {
    carom_intent *pending = &input->pending;
    if (pending->press_count < CAROM_MAX_PRESSES) pending->presses[pending->press_count++] = action;
}

static bool pressed(const carom_input *input, carom_action action) {
    for (size_t i = 0; i < input->pending.press_count; i++) {
        if (input->pending.presses[i] == action) return true;
    }
    return false;
}

static void track_modifier(carom_input *input, int key, bool down) {
    if (key == GLFW_KEY_LEFT_SHIFT) input->shift[0] = down;
    if (key == GLFW_KEY_RIGHT_SHIFT) input->shift[1] = down;
    if (key == GLFW_KEY_LEFT_CONTROL) input->control[0] = down;
    if (key == GLFW_KEY_RIGHT_CONTROL) input->control[1] = down;
}

void carom_input_key(carom_input *input, int key, int state, int modifiers) {
    track_modifier(input, key, state != GLFW_RELEASE);
    if (state == GLFW_RELEASE) {
        const carom_action released = carom_keymap_action(&input->keymap, key, 0);
        if (released != CAROM_ACTION_NONE) input->held[released] = false;
        return;
    }

    input->strayed = INFINITY;

    /* Combinations with Alt and Super belong to the desktop. */
    if (input->typing || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER))) return;
    const carom_action action = carom_keymap_action(&input->keymap, key, modifiers);
    if (action == CAROM_ACTION_NONE) return;

    /* Only stepping repeats, and once a frame at most, or slow steps would pile up faster than they were taken. */
    if (state == GLFW_REPEAT && (action != CAROM_ACTION_STEP || pressed(input, action))) return;
    input->held[action] = true;
    carom_input_press(input, action);
}

void carom_input_pointer(carom_input *input, double x, double y) {
    if (!input->looking) {
        input->strayed += hypotf((float)x - input->pending.pointer.x, (float)y - input->pending.pointer.y);
        input->pending.pointer = (vec2s){{(float)x, (float)y}};
        return;
    }

    /* Capturing warps the pointer, and the first report may include that jump. It only says where to measure from. */
    if (input->look_anchored) {
        input->strayed += (float)hypot(x - input->look_x, y - input->look_y);
        input->pending.look.x += (float)(x - input->look_x);
        input->pending.look.y += (float)(y - input->look_y);
    }
    input->look_anchored = true;
    input->look_x = x;
    input->look_y = y;
}

void carom_input_wheel(carom_input *input, double notches) {
    input->pending.zoom += (float)notches;
}

void carom_input_look_button(carom_input *input, bool down) {
    input->looking = down;
    input->look_anchored = false;
}

void carom_input_menu_button(carom_input *input, bool down) {
    input->pending.menu_asked |= !down && input->strayed <= CLICK_TRAVEL;
    input->strayed = down ? 0 : INFINITY;
}

void carom_input_drag_button(carom_input *input, bool down) {
    input->pending.dragging = down;
    if (!down) return;
    input->pending.grabbed = true;
    input->pending.grab_pointer = input->pending.pointer;
}

void carom_input_lose_focus(carom_input *input) {
    input->strayed = INFINITY;
    memset(input->held, 0, sizeof input->held);
    memset(input->shift, 0, sizeof input->shift);
    memset(input->control, 0, sizeof input->control);
    carom_input_look_button(input, false);
    carom_input_drag_button(input, false);
}

/* A key that was tapped within the frame counts as held for it. */
static bool active(const carom_input *input, carom_action action) {
    return input->held[action] || pressed(input, action);
}

static float axis(const carom_input *input, carom_action negative, carom_action positive) {
    return (float)active(input, positive) - (float)active(input, negative);
}

/* The keys overrule the gamepad. */
static carom_stick_input read_stick(const carom_input *input) {
    const float right = axis(input, CAROM_ACTION_STICK_LEFT, CAROM_ACTION_STICK_RIGHT);
    const float forward = axis(input, CAROM_ACTION_STICK_DOWN, CAROM_ACTION_STICK_UP);
    return (carom_stick_input){
        .right = right != 0 ? right : input->pad.right,
        .forward = forward != 0 ? forward : input->pad.forward,
        .hold = input->shift[0] || input->shift[1] || input->pad.hold,
    };
}

/* Up and Down walk, and Left and Right turn, so that a keyboard alone will do. */
static carom_foot_input read_foot(const carom_input *input) {
    carom_foot_input foot = input->pending.foot;
    foot.move.y += axis(input, CAROM_ACTION_STICK_DOWN, CAROM_ACTION_STICK_UP);
    foot.turn.x += axis(input, CAROM_ACTION_STICK_LEFT, CAROM_ACTION_STICK_RIGHT);
    return foot;
}

carom_intent carom_input_take(carom_input *input) {
    carom_intent intent = input->pending;
    if (!input->typing && !input->control[0] && !input->control[1]) {
        intent.fly.x = axis(input, CAROM_ACTION_LEFT, CAROM_ACTION_RIGHT);
        intent.fly.y = axis(input, CAROM_ACTION_DOWN, CAROM_ACTION_UP);
        intent.fly.z = axis(input, CAROM_ACTION_BACK, CAROM_ACTION_FORWARD);
    }
    intent.stick = read_stick(input);
    intent.foot = read_foot(input);
    intent.fast = input->shift[0] || input->shift[1];
    intent.launching = input->held[CAROM_ACTION_LAUNCH];
    input->pending = (carom_intent){.pointer = intent.pointer, .dragging = intent.dragging};
    return intent;
}
