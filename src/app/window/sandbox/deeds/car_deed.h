/* The deeds that concern a vehicle. */
#ifndef CAROM_WINDOW_CAR_DEED_H
#define CAROM_WINDOW_CAR_DEED_H

#include <carom/driving.h>

typedef enum carom_car_act {
    CAROM_CAR_ADD,     /* a standard car, at `pose` or the nearest place with room for it */
    CAROM_CAR_CONTROL, /* `controls` */
    CAROM_CAR_RESET,
    CAROM_CAR_HAND_OVER, /* to the computer */
    CAROM_CAR_TAKE_OVER,
    CAROM_CAR_ADD_WAYPOINT, /* at `pose.position` */
    CAROM_CAR_REMOVE_WAYPOINT,
    CAROM_CAR_CLEAR_ROUTE,
} carom_car_act;

typedef struct carom_car_deed {
    carom_car_act act;
    carom_body vehicle;
    carom_pose pose;
    carom_controls controls;
} carom_car_deed;

/* Sets `vehicle` to the one that it added or changed. */
bool carom_car_deed_carry_out(carom_scene *scene, const carom_car_deed *deed, carom_body *vehicle, carom_error *error);

#endif
