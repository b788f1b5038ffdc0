#include "app/window/sandbox/input/gamepad.h"

#include <math.h>

#include <GLFW/glfw3.h>

#include "base/count.h"

static const float DEAD_ZONE = 0.12f, HALF_PULLED = 0.4f;

static const struct {
    int button;
    carom_action action;
} BUTTONS[] = {
    {GLFW_GAMEPAD_BUTTON_Y, CAROM_ACTION_DRIVE},
    {GLFW_GAMEPAD_BUTTON_B, CAROM_ACTION_PUT_BACK},
    {GLFW_GAMEPAD_BUTTON_X, CAROM_ACTION_DROP_WAYPOINT},
    {GLFW_GAMEPAD_BUTTON_BACK, CAROM_ACTION_COMPUTER_DRIVES},
    {GLFW_GAMEPAD_BUTTON_START, CAROM_ACTION_PHYSICS},
    {GLFW_GAMEPAD_BUTTON_DPAD_UP, CAROM_ACTION_WALK},
    {GLFW_GAMEPAD_BUTTON_DPAD_DOWN, CAROM_ACTION_VIEW},
    {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, CAROM_ACTION_CHOOSE_RAY},
    {GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, CAROM_ACTION_CHOOSE_SPHERE},
};

static float past_dead_zone(float value) {
    return copysignf(fmaxf(fabsf(value) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), value);
}

/* A trigger rests at -1. */
static float pull_of(const GLFWgamepadstate *state, int trigger) {
    return past_dead_zone((state->axes[trigger] + 1) / 2);
}

static vec2s tilt_of(const GLFWgamepadstate *state, int across, int down) {
    return (vec2s){{past_dead_zone(state->axes[across]), past_dead_zone(state->axes[down])}};
}

static carom_foot_input foot_input(const GLFWgamepadstate *state, const carom_input *before) {
    const vec2s left = tilt_of(state, GLFW_GAMEPAD_AXIS_LEFT_X, GLFW_GAMEPAD_AXIS_LEFT_Y);
    const vec2s right = tilt_of(state, GLFW_GAMEPAD_AXIS_RIGHT_X, GLFW_GAMEPAD_AXIS_RIGHT_Y);
    const bool firing = pull_of(state, GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER) > HALF_PULLED;
    return (carom_foot_input){
        .move = {{left.x, -left.y}},
        .turn = {{right.x * fabsf(right.x), right.y * fabsf(right.y)}}, /* finer near the middle, to aim with */
        .running = pull_of(state, GLFW_GAMEPAD_AXIS_LEFT_TRIGGER) > HALF_PULLED,
        .firing = firing,
        .jumped = state->buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS && !before->pad.hold,
        .fired = firing && !before->pad_firing,
    };
}

void carom_gamepad_feed(carom_input *input, const GLFWgamepadstate *state) {
    const uint32_t before = input->pad_buttons;
    input->pending.foot = state ? foot_input(state, input) : (carom_foot_input){0};
    input->pad_firing = input->pending.foot.firing;
    input->pad = (carom_stick_input){0};
    input->pad_buttons = 0;
    if (!state) return;

    input->pad = (carom_stick_input){
        .right = past_dead_zone(state->axes[GLFW_GAMEPAD_AXIS_LEFT_X]),
        .forward = pull_of(state, GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER) - pull_of(state, GLFW_GAMEPAD_AXIS_LEFT_TRIGGER),
        .hold = state->buttons[GLFW_GAMEPAD_BUTTON_A] == GLFW_PRESS,
    };
    for (size_t i = 0; i < CAROM_COUNT(BUTTONS); i++) {
        if (state->buttons[BUTTONS[i].button] != GLFW_PRESS) continue;
        input->pad_buttons |= 1U << i;
        if (!(before & 1U << i)) carom_input_press(input, BUTTONS[i].action);
    }
}

void carom_gamepad_poll(carom_input *input) {
    GLFWgamepadstate state;
    int joystick = GLFW_JOYSTICK_1;
    while (joystick <= GLFW_JOYSTICK_LAST && !glfwGetGamepadState(joystick, &state)) {
        joystick++;
    }
    carom_gamepad_feed(input, joystick <= GLFW_JOYSTICK_LAST ? &state : NULL);
}
