/* Shorthands for experiments with vehicles, on the bench of physics/lab.h. */
#ifndef CAROM_TESTS_PHYSICS_VEHICLE_GARAGE_H
#define CAROM_TESTS_PHYSICS_VEHICLE_GARAGE_H

#include "physics/lab.h"

#define CAR_WEIGHT (1200 * LAB_GRAVITY)
#define CAR_HEIGHT 0.6f /* of its origin above the road */

/* Begins a case on a floor 4 km square, with the default friction. */
void begin_on_floor(const char *name);

carom_body add_vehicle(carom_vehicle_desc desc);
carom_body add_car(float x, float z, float yaw);
void control(carom_body car, carom_controls controls);
void hold_speed(carom_body car, float speed, float steering); /* sets the controls for the next step */
void hand_to_driver(carom_body car, const vec3s *points, size_t count);

carom_vehicle_info car_info(carom_body car);
carom_route_info route_info(carom_body car);
vec3s car_place(carom_body car);
float uprightness(carom_body car); /* 1 on its wheels, -1 on its roof */

/* A figure of eight, 80 m along X and 140 m along Z. */
void lay_figure_of_eight(vec3s *points, size_t count);

#endif
