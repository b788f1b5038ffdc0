/* Gathers the colliders that a model's file holds into one collision model. */
#ifndef CAROM_MODEL_EMBEDDED_COLLIDERS_H
#define CAROM_MODEL_EMBEDDED_COLLIDERS_H

#include "base/error.h"
#include "base/memory.h"
#include "model/embedded/source.h"

typedef CAROM_ARRAY(vec3s) carom_corners; /* three a triangle */

typedef struct carom_colliders {
    carom_heap heap;
    carom_collision_model *found; /* the convex ones */
    carom_corners loose;          /* the triangle meshes */
    carom_corners piece;          /* the collider that is being read */
    size_t triangle_count;        /* read so far */
    carom_error fault;            /* why a function here was false */
} carom_colliders;

bool carom_colliders_add_part(carom_colliders *colliders, const carom_shape_desc *desc, carom_pose pose);
bool carom_colliders_add_triangle(carom_colliders *colliders, const carom_affine *placement, const vec3s corners[3]);

/* Makes the triangles added so far into one collider: a mesh, or the tightest hull, box, sphere or capsule. */
bool carom_colliders_end_piece(carom_colliders *colliders, carom_shape_type type);

/* Those of KHR_physics_rigid_bodies. */
bool carom_colliders_read_gltf(carom_colliders *colliders, const carom_file *file, const carom_affine *placement);

#endif
