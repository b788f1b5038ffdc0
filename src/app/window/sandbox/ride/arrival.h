/* Where the user joins a scene: in something that is there already, or on its ground. */
#ifndef CAROM_WINDOW_ARRIVAL_H
#define CAROM_WINDOW_ARRIVAL_H

#include "app/window/sandbox/sandbox.h"

/* A kind of thing that the user can take over. */
typedef struct carom_mount {
    bool (*exists)(const carom_world *world, carom_body body);
    carom_body (*next)(const carom_world *world, carom_body body);
    bool (*is_idle)(const carom_world *world, carom_body body);
} carom_mount;

/* The one under the pointer, or else the nearest idle one that is in view or right beside the camera, or else zero. */
carom_body carom_mount_in_view(const carom_sandbox *sandbox, const carom_mount *mount);

/* A point on the ground in the lower part of the view, or `clearance` off a wall there. Failing that, it is on top of
 * the middle of the scene, and with no ground at all it is in the air. */
vec3s carom_ground_in_view(const carom_sandbox *sandbox, float clearance);

/* Level with the underside of a body, and `clearance` to its left, or to its right if something is in the way. */
vec3s carom_ground_beside(const carom_sandbox *sandbox, carom_body body, float clearance);

#endif
