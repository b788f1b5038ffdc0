/* The way out for a character or a vehicle whose shortest way out of something is barred. */
#ifndef CAROM_PHYSICS_QUERY_ESCAPE_H
#define CAROM_PHYSICS_QUERY_ESCAPE_H

#include "geometry/vector.h"

/* What lies at the end of a way: no room, room beyond something else, or room that nothing else bars. */
typedef enum carom_exit { CAROM_EXIT_NONE, CAROM_EXIT_BARRED, CAROM_EXIT_OPEN } carom_exit;
typedef carom_exit carom_exit_judge(vec3s way, const void *user);

/* The way, up or sideways, to the nearest open exit, or else to the nearest barred one, or else zero. It looks from
 * `nearest` out to a thousand times as far. */
vec3s carom_find_escape(float nearest, carom_exit_judge *judge, const void *user);

/* Takes up to `pace` off the start of a way, and returns that part. */
static inline vec3s carom_follow_escape(vec3s *way, float pace) {
    const vec3s part = v3_scale(*way, min_of(pace / v3_length(*way), 1));
    *way = v3_sub(*way, part);
    return part;
}

#endif
