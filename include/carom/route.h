/* A vehicle's route, its laps, and the computer driver.
 *
 * A route is a loop of waypoints that closes from the last to the first, and may cross itself. Consecutive equal
 * points count as one. Whoever drives, a vehicle visits them in order. Its first lap starts at the first waypoint,
 * and a lap ends on coming back to it. */
#ifndef CAROM_ROUTE_H
#define CAROM_ROUTE_H

#include <carom/vehicle.h>

CAROM_BEGIN_DECLS

/* Zero means the default, which follows the vehicle's size. Those given are for the standard car. */
typedef struct carom_driver {
    bool enabled;          /* the computer drives, whenever there are two waypoints or more */
    float cruise_speed;    /* m/s that it keeps below; 25 */
    float waypoint_radius; /* m within which a waypoint is visited, whoever drives; 4, or less on a tiny route */
} carom_driver;

typedef struct carom_route_progress {
    uint32_t next; /* the waypoint to visit */
    bool lapping;  /* a lap has begun */
    uint32_t laps;
    uint32_t resets;          /* how often it has been put back, by its driver or by carom_vehicle_reset() */
    float lap_time;           /* s since this lap began */
    float last_lap, best_lap; /* s; zero before the first */
} carom_route_progress;

typedef struct carom_route_info {
    const vec3s *points; /* valid until the world next changes */
    size_t point_count;
    carom_driver driver; /* with the defaults filled in */
    carom_route_progress progress;
} carom_route_info;

static inline bool carom_computer_drives(const carom_route_info *route) {
    return route->driver.enabled && route->point_count >= 2;
}

bool carom_route_get(const carom_world *world, carom_body vehicle, carom_route_info *info, carom_error *error);

/* Fails, with the cause, unless the points are finite and at least two of them differ. */
bool carom_route_check(const vec3s *points, size_t count, carom_error *error);

/* Copies the points, which must pass carom_route_check(). This and the next three start the laps afresh. */
bool carom_route_set(carom_world *world, carom_body vehicle, const vec3s *points, size_t count, carom_error *error);

/* For laying a route down point by point. The new last one counts as the last visited. */
bool carom_route_add(carom_world *world, carom_body vehicle, vec3s point, carom_error *error);
bool carom_route_remove_last(carom_world *world, carom_body vehicle, carom_error *error);
bool carom_route_clear(carom_world *world, carom_body vehicle, carom_error *error);

/* A driver that is switched off, or loses its route, leaves the controls released. */
bool carom_route_set_driver(carom_world *world, carom_body vehicle, carom_driver driver, carom_error *error);

/* For taking up a saved race. */
bool carom_route_set_progress(carom_world *world, carom_body vehicle, carom_route_progress progress,
                              carom_error *error);

CAROM_END_DECLS
#endif
