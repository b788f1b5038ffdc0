/* The fly camera. */
#ifndef CAROM_WINDOW_FLIGHT_H
#define CAROM_WINDOW_FLIGHT_H

#include <carom/render.h>

#include "app/window/sandbox/input/input.h"

typedef struct carom_flight {
    carom_camera camera;
    float reach; /* m to what the camera was set to look at: the scale for its speed and for what it launches */
} carom_flight;

carom_flight carom_flight_start(carom_camera camera, vec3s subject);

/* Looks, zooms and flies for one frame. The turn goes by points, so it feels the same on any screen. */
void carom_flight_steer(carom_flight *flight, const carom_intent *intent, float units_per_point, float seconds);

#endif
