/* A sandbox with no studio around it. */
#ifndef CAROM_TESTS_WINDOW_OPENING_H
#define CAROM_TESTS_WINDOW_OPENING_H

#include "app/window/sandbox/sandbox.h"

#define FRAME (1.0 / 60 + 1e-7) /* one step's worth, whatever the rounding */

/* Opens a scene or a model, paused. The sandbox must not be moved afterwards. On failure there is nothing to close. */
bool open_sandbox(carom_sandbox *sandbox, const char *path, carom_viewport viewport, carom_error *error);

#endif
