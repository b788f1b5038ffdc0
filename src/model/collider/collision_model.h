/* What the makers of collision models share. */
#ifndef CAROM_MODEL_COLLIDER_COLLISION_MODEL_H
#define CAROM_MODEL_COLLIDER_COLLISION_MODEL_H

#include <carom/collider.h>

#include "base/error.h"

static inline bool carom_collision_fail_memory(carom_error *error) {
    return carom_fail_memory(error, "making a collision model");
}

/* Copies a mesh into a collision model that is empty. */
bool carom_collision_model_set_mesh(carom_collision_model *collision, const vec3s *vertices, size_t vertex_count,
                                    const uint32_t *triangles, size_t triangle_count, carom_error *error);

/* Gives a box, sphere or capsule the size and pose that hold its `points`. Leaves a hull as it is. */
void carom_fit_primitive(carom_shape_desc *desc, carom_pose *pose);

/* Passes on a collision model that was `made`. Otherwise destroys it, and names the model's file before the cause. */
static inline carom_collision_model *carom_collision_model_finish(carom_collision_model *collision, bool made,
                                                                  const carom_model *model, const carom_error *cause,
                                                                  carom_error *error) {
    if (made) return collision;
    carom_collision_model_destroy(collision);
    carom_set_error(error, cause->status, "%s: %s", model->path, cause->message);
    return NULL;
}

#endif
