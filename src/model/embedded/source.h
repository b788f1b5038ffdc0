/* The colliders that a model's file holds. */
#ifndef CAROM_MODEL_EMBEDDED_SOURCE_H
#define CAROM_MODEL_EMBEDDED_SOURCE_H

#include <carom/collider.h>

#include "model/affine.h"
#include "model/file.h"

/* A mesh whose name marks it as a collider. */
typedef struct carom_named_collider {
    const char *name;
    carom_affine placement;
    const vec3s *corners; /* three a triangle */
    size_t triangle_count;
    bool ends_node; /* the meshes of one node are one collider */
} carom_named_collider;

typedef struct carom_collider_source {
    const carom_file *gltf; /* NULL for another format; if it has colliders, the named ones are left out */
    carom_affine root;      /* from its coordinates to the model's */
    const carom_named_collider *named;
    size_t named_count;
} carom_collider_source;

/* Gathers them into one collision model, which is NULL if there are none. False if they make no sense. */
bool carom_read_colliders(const carom_collider_source *source, carom_collision_model **found, carom_error *error);

#endif
