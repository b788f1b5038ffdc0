/* Being in a car. */
#ifndef CAROM_WINDOW_DRIVING_H
#define CAROM_WINDOW_DRIVING_H

#include "app/window/sandbox/sandbox.h"

extern const carom_ride_kind carom_driving;

/* Gets into the vehicle under the pointer, or else the nearest in view that no one drives, or else a new one. */
bool carom_driving_get_in(carom_sandbox *sandbox, carom_error *error);

/* Gives the user's car the route in a file. If that cannot be read, it keeps the one it has. */
bool carom_driving_load_route(carom_sandbox *sandbox, const char *path, carom_error *error);

#define CAROM_ROUTE_EXTENSION ".route.json"

#endif
