/* Being on foot. */
#ifndef CAROM_WINDOW_WALKING_H
#define CAROM_WINDOW_WALKING_H

#include "app/window/sandbox/sandbox.h"

extern const carom_ride_kind carom_walking;

/* Takes over the character under the pointer, or else the nearest idle one in view, or else drops in a new one, which
 * goes again when the user leaves it. From a car, the new one stands beside that. */
bool carom_walking_set_out(carom_sandbox *sandbox, carom_error *error);

/* Whether the mouse should turn the view with no button held. */
bool carom_walking_holds_pointer(const carom_sandbox *sandbox);

/* The user's character while the camera is too close to see past it; otherwise zero. */
carom_body carom_walking_unseen(const carom_sandbox *sandbox);

#endif
