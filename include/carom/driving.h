/* Vehicles in a scene, steering for its scripts, and route files. */
#ifndef CAROM_DRIVING_H
#define CAROM_DRIVING_H

#include <carom/scene.h>

CAROM_BEGIN_DECLS

/* Adds a vehicle whose chassis is an entity, so it can carry an instance and is removed as any other is. `color` is
 * sRGB; NULL takes the next from a palette. Returns the zero handle on failure. */
carom_body carom_scene_add_vehicle(carom_scene *scene, const carom_vehicle_desc *desc, const vec3s *color,
                                   carom_error *error);

/* What the user asks of the scene's scripts, as with arrow keys: each from -1 to 1. It stays until it is set again, and
 * snapshots hold it. */
typedef struct carom_scene_input {
    float right, forward;
} carom_scene_input;

void carom_scene_set_input(carom_scene *scene, carom_scene_input input);
carom_scene_input carom_scene_get_input(const carom_scene *scene);

/* Returns the points of a route file, which pass carom_route_check(), for the caller to free(). NULL on failure. */
vec3s *carom_route_file_read(const char *path, size_t *count, carom_error *error);

/* On failure the vehicle keeps the route that it has. */
bool carom_route_load(carom_world *world, carom_body vehicle, const char *path, carom_error *error);

/* The file is replaced whole or not at all. A route that could not be loaded again is refused. */
bool carom_route_save(const carom_world *world, carom_body vehicle, const char *path, carom_error *error);

CAROM_END_DECLS
#endif
