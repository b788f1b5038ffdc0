/* A gamepad, as another way to work the stick and a few keys. */
#ifndef CAROM_WINDOW_GAMEPAD_H
#define CAROM_WINDOW_GAMEPAD_H

#include "app/window/sandbox/input/input.h"

struct GLFWgamepadstate;

/* Takes one reading, which is NULL if there is no gamepad. */
void carom_gamepad_feed(carom_input *input, const struct GLFWgamepadstate *state);

/* Reads the first gamepad that is plugged in. It sends no events, so call this for every frame. */
void carom_gamepad_poll(carom_input *input);

#endif
